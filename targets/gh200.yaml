version: 1
name: gh200
board: NVIDIA GH200 Grace Hopper 96 GB (HBM3)
extends: h100-sxm5

sources:
  - &recalled "assumed: recalled from the data sheet, not checked"

memory_size: {value: 96 GiB, source: *recalled}
dram_bandwidth: {value: 4023 GB/s, source: *recalled}
pageable_to_device:
  value: 300 GB/s
  source: "assumed: NVLink-C2C, recalled as 450 GB/s each way; not measured"
pageable_from_device:
  value: 250 GB/s
  source: "assumed: NVLink-C2C, recalled as 450 GB/s each way; not measured"
pinned_to_device:
  value: 350 GB/s
  source: "assumed: NVLink-C2C, recalled as 450 GB/s each way; not measured"
pinned_from_device:
  value: 290 GB/s
  source: "assumed: NVLink-C2C, recalled as 450 GB/s each way; not measured"

board_power:
  value: 700 W
  source: "assumed: the GPU as an H100 SXM5; the module shares a limit with its CPU"
