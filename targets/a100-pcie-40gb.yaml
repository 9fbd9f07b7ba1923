version: 1
name: a100-pcie-40gb
board: NVIDIA A100 PCIe 40 GB
extends: a100-sxm4-40gb

dram_bandwidth: {value: 1555 GB/s, source: "spec: ProjectPhysX/FluidX3D README (secondary)"}
