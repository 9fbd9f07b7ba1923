version: 1
name: a100-pcie-40gb
board: NVIDIA A100 PCIe 40 GB
extends: a100-sxm4-40gb

sources:
  - &torch "measured: zzc0721/torch-performance-test-data, torch.matmul at its best size"

dram_bandwidth: {value: 1555 GB/s, source: "spec: ProjectPhysX/FluidX3D README (secondary)"}

board_power: {value: 250 W, source: "spec: nvidia-smi output (second-hand)"}
gemm_fp64: {value: 17.56 TFLOP/s, source: "assumed: the same share of its peak as the fp32 product"}
gemm_fp32: {value: 17.56 TFLOP/s, source: *torch}
gemm_tf32: {value: 108.32 TFLOP/s, source: *torch}
gemm_fp16: {value: 241.49 TFLOP/s, source: *torch}
gemm_bf16: {value: 234.14 TFLOP/s, source: *torch}
