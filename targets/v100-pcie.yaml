version: 1
name: v100-pcie
board: NVIDIA V100 PCIe 16 GB
extends: v100-sxm2

sources:
  - &micro "fitted: to published microbenchmark timings"

clock: {value: 1380 MHz, source: "measured: krrishnarraj/clpeak, V100 PCIe"}
dram_read_efficiency: {value: 0.995, source: *micro}
dram_write_efficiency: {value: 0.97, source: *micro}

board_power: {value: 250 W, source: "spec: SebastianKuckuk/gpu-performance-engineering (secondary)"}
