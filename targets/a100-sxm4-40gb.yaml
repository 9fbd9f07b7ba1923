version: 1
name: a100-sxm4-40gb
board: NVIDIA A100 SXM4 40 GB
extends: a100-sxm4-80gb

sources:
  - &whitepaper "spec: NVIDIA H100 Architecture whitepaper, tables 3 and 4 (second-hand)"
  - &micro "fitted: to published microbenchmark timings"
  - &superbench "measured: microsoft/superbenchmark test data, A100 SXM4 40 GB"

memory_size: {value: 40 GiB, source: *whitepaper}
dram_bandwidth: {value: 1555 GB/s, source: *whitepaper}
dram_latency: {value: 575 cycles, source: "measured: RRZE-HPC/gpu-benches, gpu-latency"}
dram_read_efficiency: {value: 0.93, source: *micro}
dram_write_efficiency: {value: 0.995, source: *micro}

board_power: {value: 400 W, source: *whitepaper}
gemm_fp32: {value: 18.36 TFLOP/s, source: *superbench}
gemm_fp16: {value: 279.5 TFLOP/s, source: *superbench}
gemm_bf16:
  value: 271.2 TFLOP/s
  source: "measured: stas00/ml-engineering, best shape; memory size not stated"
