version: 1
name: mi250x
board: AMD Instinct MI250X, one die of two (64 GB)
extends: mi210

sources:
  - &micro "fitted: to published microbenchmark timings"

compute_units: {value: 110, source: "derived: half of 220, ROCm gpu-arch-specs.rst"}
dram_bandwidth: {value: 1640 GB/s, source: "derived: half of 3280 GB/s, stas00/ml-engineering"}
dram_read_efficiency: {value: 0.885, source: *micro}
dram_write_efficiency: {value: 0.965, source: *micro}

board_power: {value: 250 W, source: "derived: half of 500 W for both dies, stas00/ml-engineering"}
