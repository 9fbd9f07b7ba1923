version: 1
name: rx7700xt
board: AMD Radeon RX 7700 XT 12 GB
extends: rx7900xtx

sources:
  - &micro "fitted: to published microbenchmark timings"
  - &recalled "assumed: recalled from the data sheet, not checked"

clock: {value: 2540 MHz, source: *recalled}
compute_units: {value: 54, source: "measured: ProjectPhysX/OpenCL-Benchmark"}
fp64_lanes: {value: 2.2 /cycle, source: *micro}
l2_size: {value: 2 MiB, source: *recalled}
llc_size: {value: 48 MiB, source: *recalled}
llc_bandwidth: {value: 900 GB/s, source: "assumed: in proportion to its size"}
memory_size: {value: 12 GiB, source: *recalled}
dram_bandwidth: {value: 432 GB/s, source: *recalled}
dram_read_efficiency: {value: 0.99, source: *micro}
dram_write_efficiency: {value: 0.9, source: *micro}

board_power: {value: 245 W, source: *recalled}
