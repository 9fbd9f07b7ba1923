version: 1
name: a100-pcie-80gb
board: NVIDIA A100 PCIe 80 GB
extends: a100-sxm4-80gb

sources:
  - &as_40gb "assumed: as on the A100 PCIe 40 GB"

dram_bandwidth: {value: 1935 GB/s, source: "spec: ProjectPhysX/FluidX3D README (secondary)"}

board_power: {value: 300 W, source: "spec: stas00/ml-engineering, compute/accelerator (secondary)"}
gemm_fp64: {value: 17.56 TFLOP/s, source: *as_40gb}
gemm_fp32: {value: 17.56 TFLOP/s, source: *as_40gb}
gemm_tf32: {value: 108.32 TFLOP/s, source: *as_40gb}
gemm_fp16: {value: 241.49 TFLOP/s, source: *as_40gb}
gemm_bf16:
  value: 252.9 TFLOP/s
  source: "measured: stas00/ml-engineering, best shape; memory size not stated"
