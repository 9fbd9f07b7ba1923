version: 1
name: w7800
board: AMD Radeon PRO W7800 32 GB
extends: rx7900xtx

sources:
  - &recalled "assumed: recalled from the data sheet, not checked"

clock: {value: 2525 MHz, source: *recalled}
compute_units: {value: 70, source: *recalled}
llc_size: {value: 64 MiB, source: *recalled}
llc_bandwidth: {value: 1200 GB/s, source: "assumed: in proportion to its size"}
memory_size: {value: 32 GiB, source: *recalled}
dram_bandwidth: {value: 576 GB/s, source: *recalled}

board_power: {value: 260 W, source: *recalled}
