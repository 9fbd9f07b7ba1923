version: 1
name: h200
board: NVIDIA H200 SXM 141 GB
extends: h100-sxm5

sources:
  - &fluidx3d "spec: ProjectPhysX/FluidX3D README (secondary)"
  - &torch "measured: zzc0721/torch-performance-test-data, torch.matmul at its best size"

memory_size: {value: 141 GiB, source: *fluidx3d}
dram_bandwidth: {value: 4800 GB/s, source: *fluidx3d}

board_power: {value: 700 W, source: "spec: stas00/ml-engineering, compute/accelerator (secondary)"}
gemm_fp32: {value: 51.34 TFLOP/s, source: *torch}
gemm_fp16: {value: 759.40 TFLOP/s, source: *torch}
gemm_bf16: {value: 790.29 TFLOP/s, source: *torch}
