version: 1
name: h100-pcie
board: NVIDIA H100 PCIe 80 GB (HBM2e)
extends: h100-sxm5

sources:
  - &whitepaper "spec: NVIDIA H100 Architecture whitepaper, tables 3 and 4 (second-hand)"
  - &micro "fitted: to published microbenchmark timings"

clock: {value: 1755 MHz, source: *whitepaper}
compute_units: {value: 114, source: *whitepaper}
dram_bandwidth: {value: 2039 GB/s, source: *whitepaper}
dram_latency: {value: 658 cycles, source: "measured: RRZE-HPC/gpu-benches, gpu-latency"}
dram_read_efficiency: {value: 0.99, source: *micro}
dram_write_efficiency: {value: 0.995, source: *micro}
