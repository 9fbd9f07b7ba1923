version: 1
name: h100-nvl
board: NVIDIA H100 NVL 94 GB (one card)
extends: h100-sxm5

sources:
  - &recalled "assumed: recalled from the data sheet, not checked"

clock: {value: 1785 MHz, source: *recalled}
memory_size: {value: 94 GiB, source: *recalled}
dram_bandwidth: {value: 3900 GB/s, source: *recalled}
