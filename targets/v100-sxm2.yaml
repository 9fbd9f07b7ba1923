version: 1
name: v100-sxm2
board: NVIDIA V100 SXM2 16 GB

sources:
  - &whitepaper "spec: NVIDIA H100 Architecture whitepaper, tables 3 and 4 (second-hand)"
  - &volta_table "spec: NVIDIA Ampere Architecture In-Depth, comparison table (second-hand)"
  - &cccl "spec: NVIDIA/cccl, cuda/__device/arch_traits.h"
  - &occupancy "spec: cuda_occupancy.h, CUDA 13.0"
  - &guide "spec: CUDA C++ guides, table of arithmetic throughput (second-hand)"
  - &nsight "spec: NVIDIA Nsight Compute 2025.3 Profiling Guide"
  - &latency "measured: RRZE-HPC/gpu-benches, gpu-latency"
  - &study "measured: CUDA Performance Study, H100 SXM5 (second-hand)"
  - &micro "fitted: to published microbenchmark timings"
  - &apps "fitted: by inspection of published application timings"
  - &recalled "assumed: recalled from the data sheet, not checked"
  - &guess "assumed: no published figure"
  - &absent "spec: not on this architecture"
  - &torch "measured: zzc0721/torch-performance-test-data, torch.matmul at its best size"

timed_kernels: {value: 23, source: "derived: grade-A application workloads, Volta to Hopper"}
clock: {value: 1530 MHz, source: *volta_table}
compute_units: {value: 80, source: "spec: SebastianKuckuk/gpu-performance-engineering (secondary)"}
warp_width: {value: 32, source: *whitepaper}
max_threads_per_unit: {value: 2048, source: *cccl}
max_blocks_per_unit: {value: 32, source: *cccl}
max_threads_per_block: {value: 1024, source: *whitepaper}
registers_per_unit: {value: 65536, source: *cccl}
max_registers_per_thread: {value: 255, source: *cccl}
register_granule: {value: 256, source: *occupancy}
schedulers_per_unit: {value: 4, source: *occupancy}
dispatch_cycles: {value: 1.2 cycles, source: *micro}
block_turnaround: {value: 340 cycles, source: *micro}
warp_turnaround: {value: 8.5 cycles, source: *micro}

issue_rate: {value: 4 /cycle, source: "derived: one instruction for each scheduler"}
fp32_lanes: {value: 64 /cycle, source: *volta_table}
fp64_lanes: {value: 32 /cycle, source: *volta_table}
int_lanes: {value: 64 /cycle, source: *volta_table}
int_multiply_lanes: {value: 64 /cycle, source: *guide}
special_lanes: {value: 16 /cycle, source: *guide}
convert64_lanes: {value: 16 /cycle, source: *recalled}
register_read_rate: {value: 8 /cycle, source: *micro}
pipe_efficiency: {value: 0.98, source: *guess}
fp32_latency: {value: 4 cycles, source: *micro}
fp64_latency: {value: 8 cycles, source: *micro}
divide_latency: {value: 77 cycles, source: *study}
sqrt_latency: {value: 56 cycles, source: *study}

loads_in_flight: {value: 16, source: *apps}
unroll: {value: 4, source: *apps}
divide_branches: {value: true, source: *apps}

line_size: {value: 128 B, source: *nsight}
sector_size: {value: 32 B, source: *nsight}
l1_size: {value: 128 KiB, source: *recalled}
l1_latency: {value: 28 cycles, source: *latency}
l1_width: {value: 128 B/cycle, source: "derived: RRZE-HPC/gpu-benches, gpu-cache, rounded"}
l1_tags: {value: 4 /cycle, source: *apps}
l1_request_cycles: {value: 1 cycle, source: *guess}
l1_banks: {value: 32, source: *apps}
port_read_width: {value: 64 B/cycle, source: *guess}
port_write_width: {value: 32 B/cycle, source: *apps}
l2_size: {value: 6 MiB, source: *volta_table}
l2_latency: {value: 212 cycles, source: *latency}
l2_read_width:
  value: 1650 B/cycle
  source: "derived: 2276 GB/s at 1380 MHz in RRZE-HPC/gpu-benches, gpu-cache"
l2_write_width: {value: 1000 B/cycle, source: *guess}
l2_partial_write_cost: {value: 1.53, source: *micro}
warm_share: {value: 0.6, source: *guess}
cold_share: {value: 1.16, source: *guess}

memory_size: {value: 16 GiB, source: *recalled}
dram_bandwidth: {value: 900 GB/s, source: *volta_table}
dram_latency: {value: 434 cycles, source: *latency}
dram_granule: {value: 64 B, source: *micro}
dram_read_efficiency: {value: 0.98, source: *micro}
dram_write_efficiency: {value: 0.95, source: *micro}
dram_mix_cost: {value: 0.15, source: *micro}
dram_stream_cost: {value: 0.007, source: *micro}
dram_fill_size: {value: 165 B, source: *micro}
dram_row_cost: {value: 128 B, source: "assumed: scattered 64-byte reads reach about half the peak"}
page_size: {value: 2 MiB, source: "assumed: recalled from published microbenchmark studies, not checked"}
tlb_reach: {value: 32 MiB, source: "assumed: recalled from published microbenchmark studies, not checked"}
tlb_miss_cycles: {value: 1 cycle, source: "assumed: one request to the next level in each cycle"}
tlb_miss_latency: {value: 50 cycles, source: *guess}

atomic32_cycles: {value: 1.18 cycles, source: *micro}
atomic64_cycles: {value: 2.34 cycles, source: *micro}
atomic_same_address_cycles: {value: 3.48 cycles, source: *micro}
atomic_slices: {value: 48, source: *guess}
atomic_slice_span: {value: 512 B, source: *micro}

shortest_kernel: {value: 0.9 us, source: "measured: an H100 trace in GindaChen/nsys-ai"}
launch_period: {value: 4.86 us, source: "measured: PETSc launch benchmark (second-hand)"}
launch_gap: {value: 1 us, source: *guess}
launch_sync:
  value: 11.9 us
  source: "derived: 12.83 us for an empty kernel, PETSc launch benchmark (second-hand)"
startup_time: {value: 200 ms, source: *guess}

integrated: {value: false, source: "spec: a discrete board"}
pageable_to_device: {value: 12.06 GB/s, source: "measured: krrishnarraj/clpeak, V100 PCIe"}
pageable_from_device: {value: 10.64 GB/s, source: "measured: krrishnarraj/clpeak, V100 PCIe"}
pinned_to_device: {value: 12.4 GB/s, source: "measured: microsoft/superbenchmark test data"}
pinned_from_device: {value: 12.4 GB/s, source: "assumed: as in the other direction"}
copy_latency:
  value: 10 us
  source: "assumed: between the 2.5 us (queued) and 30 us (waited for) published for a V100"

shared_per_unit: {value: 96 KiB, source: *cccl}
max_shared_per_block: {value: 96 KiB, source: "derived: the unit's, less what the driver reserves"}
shared_opt_in_above: {value: 48 KiB, source: "spec: deviceQuery output (second-hand)"}
shared_granule: {value: 256 B, source: *occupancy}
shared_reserved: {value: 0 B, source: *cccl}
concurrent_kernels: {value: true, source: *recalled}
cooperative_launch: {value: true, source: *recalled}
copy_engines: {value: 2, source: "spec: an Nsight Systems export from a V100 SXM2 16 GB"}
board_power: {value: 300 W, source: *recalled}

peak_fp64: {value: 7.8 TFLOP/s, source: *volta_table}
peak_fp32: {value: 15.7 TFLOP/s, source: *volta_table}
peak_fp16: {value: 31.4 TFLOP/s, source: *volta_table}
matrix_fp64: {value: 0, source: *absent}
matrix_tf32: {value: 0, source: *absent}
matrix_fp16: {value: 125 TFLOP/s, source: *volta_table}
matrix_fp16_acc16: {value: 125 TFLOP/s, source: *volta_table}
matrix_bf16: {value: 0, source: *absent}
gemm_fp64: {value: 6.99 TFLOP/s, source: "assumed: the same share of its peak as the fp32 product"}
gemm_fp32: {value: 14.06 TFLOP/s, source: *torch}
gemm_fp16: {value: 94.84 TFLOP/s, source: *torch}
