version: 1
name: h200
board: NVIDIA H200 SXM 141 GB
extends: h100-sxm5

sources:
  - &fluidx3d "spec: ProjectPhysX/FluidX3D README (secondary)"

memory_size: {value: 141 GiB, source: *fluidx3d}
dram_bandwidth: {value: 4800 GB/s, source: *fluidx3d}
