version: 1
name: h100-nvl
board: NVIDIA H100 NVL 94 GB (one card)
extends: h100-sxm5

sources:
  - &recalled "assumed: recalled from the data sheet, not checked"
  - &as_pcie "assumed: the same share of its peak as on the H100 PCIe, which has a like power limit"

clock: {value: 1785 MHz, source: *recalled}
memory_size: {value: 94 GiB, source: *recalled}
dram_bandwidth: {value: 3900 GB/s, source: *recalled}

board_power: {value: 400 W, source: *recalled}
peak_fp64: {value: 30.2 TFLOP/s, source: *recalled}
peak_fp32: {value: 60.3 TFLOP/s, source: *recalled}
peak_fp16: {value: 120.6 TFLOP/s, source: *recalled}
matrix_fp64: {value: 60.3 TFLOP/s, source: *recalled}
matrix_tf32: {value: 417.5 TFLOP/s, source: *recalled}
matrix_fp16: {value: 835.5 TFLOP/s, source: *recalled}
matrix_fp16_acc16: {value: 835.5 TFLOP/s, source: *recalled}
matrix_bf16: {value: 835.5 TFLOP/s, source: *recalled}
gemm_fp64: {value: 43.5 TFLOP/s, source: *as_pcie}
gemm_fp32: {value: 43.5 TFLOP/s, source: *as_pcie}
gemm_tf32: {value: 266 TFLOP/s, source: *as_pcie}
gemm_fp16: {value: 506 TFLOP/s, source: *as_pcie}
gemm_bf16: {value: 548 TFLOP/s, source: *as_pcie}
