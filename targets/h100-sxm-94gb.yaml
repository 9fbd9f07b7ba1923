version: 1
name: h100-sxm-94gb
board: NVIDIA H100 SXM5 94 GB (HBM2e)
extends: h100-sxm5

sources:
  - &micro "fitted: to published microbenchmark timings"
  - &recalled "assumed: recalled from the data sheet, not checked"

memory_size: {value: 94 GiB, source: *recalled}
dram_bandwidth: {value: 2400 GB/s, source: *recalled}
dram_read_efficiency: {value: 0.995, source: *micro}
dram_write_efficiency: {value: 0.995, source: *micro}
dram_mix_cost: {value: 0.25, source: *micro}

board_power: {value: 700 W, source: *recalled}
