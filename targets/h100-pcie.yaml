version: 1
name: h100-pcie
board: NVIDIA H100 PCIe 80 GB (HBM2e)
extends: h100-sxm5

sources:
  - &whitepaper "spec: NVIDIA H100 Architecture whitepaper, tables 3 and 4 (second-hand)"
  - &micro "fitted: to published microbenchmark timings"
  - &torch "measured: zzc0721/torch-performance-test-data, torch.matmul at its best size"

clock: {value: 1755 MHz, source: *whitepaper}
compute_units: {value: 114, source: *whitepaper}
l2_far_latency: {value: 462 cycles, source: "measured: RRZE-HPC/gpu-benches, gpu-latency"}
dram_bandwidth: {value: 2039 GB/s, source: *whitepaper}
dram_latency: {value: 658 cycles, source: "measured: RRZE-HPC/gpu-benches, gpu-latency"}
dram_read_efficiency: {value: 0.99, source: *micro}
dram_write_efficiency: {value: 0.995, source: *micro}

board_power: {value: 350 W, source: *whitepaper}
peak_fp64: {value: 25.6 TFLOP/s, source: *whitepaper}
peak_fp32: {value: 51.2 TFLOP/s, source: *whitepaper}
peak_fp16: {value: 102.4 TFLOP/s, source: *whitepaper}
matrix_fp64: {value: 51.2 TFLOP/s, source: *whitepaper}
matrix_tf32: {value: 378 TFLOP/s, source: *whitepaper}
matrix_fp16: {value: 756 TFLOP/s, source: *whitepaper}
matrix_fp16_acc16: {value: 756 TFLOP/s, source: *whitepaper}
matrix_bf16: {value: 756 TFLOP/s, source: *whitepaper}
gemm_fp64: {value: 36.95 TFLOP/s, source: "assumed: the same share of its peak as the fp32 product"}
gemm_fp32: {value: 36.95 TFLOP/s, source: *torch}
gemm_tf32: {value: 240.43 TFLOP/s, source: *torch}
gemm_fp16: {value: 458.03 TFLOP/s, source: *torch}
gemm_bf16: {value: 495.93 TFLOP/s, source: *torch}
