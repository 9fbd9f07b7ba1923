version: 1
name: a100-pcie-80gb
board: NVIDIA A100 PCIe 80 GB
extends: a100-sxm4-80gb

dram_bandwidth: {value: 1935 GB/s, source: "spec: ProjectPhysX/FluidX3D README (secondary)"}
