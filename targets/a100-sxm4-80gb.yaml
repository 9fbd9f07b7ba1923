version: 1
name: a100-sxm4-80gb
board: NVIDIA A100 SXM4 80 GB

sources:
  - &whitepaper "spec: NVIDIA H100 Architecture whitepaper, tables 3 and 4 (second-hand)"
  - &cccl "spec: NVIDIA/cccl, cuda/__device/arch_traits.h"
  - &occupancy "spec: cuda_occupancy.h, CUDA 13.0"
  - &guide "spec: CUDA C++ guides, table of arithmetic throughput (second-hand)"
  - &nsight "spec: NVIDIA Nsight Compute 2025.3 Profiling Guide"
  - &fluidx3d "spec: ProjectPhysX/FluidX3D README (secondary)"
  - &latency "measured: RRZE-HPC/gpu-benches, gpu-latency"
  - &study "measured: CUDA Performance Study, H100 SXM5 (second-hand)"
  - &micro "fitted: to published microbenchmark timings"
  - &apps "fitted: by inspection of published application timings"
  - &recalled "assumed: recalled from the data sheet, not checked"
  - &guess "assumed: no published figure"
  - &superbench "measured: microsoft/superbenchmark test data, A100 SXM4 40 GB"
  - &torch "measured: zzc0721/torch-performance-test-data, torch.matmul at its best size"

timed_kernels: {value: 23, source: "derived: grade-A application workloads, Volta to Hopper"}
clock: {value: 1410 MHz, source: *whitepaper}
compute_units: {value: 108, source: *whitepaper}
warp_width: {value: 32, source: *whitepaper}
max_threads_per_unit: {value: 2048, source: *cccl}
max_blocks_per_unit: {value: 32, source: *cccl}
max_threads_per_block: {value: 1024, source: *whitepaper}
registers_per_unit: {value: 65536, source: *cccl}
max_registers_per_thread: {value: 255, source: *cccl}
register_granule: {value: 256, source: *occupancy}
schedulers_per_unit: {value: 4, source: *occupancy}
dispatch_cycles: {value: 1.04 cycles, source: *micro}
block_turnaround: {value: 272 cycles, source: *micro}
warp_turnaround: {value: 6.8 cycles, source: *micro}

issue_rate: {value: 4 /cycle, source: "derived: one instruction for each scheduler"}
fp32_lanes: {value: 64 /cycle, source: *whitepaper}
fp64_lanes: {value: 32 /cycle, source: *whitepaper}
int_lanes: {value: 64 /cycle, source: *whitepaper}
int_multiply_lanes: {value: 64 /cycle, source: *guide}
special_lanes: {value: 16 /cycle, source: *guide}
convert64_lanes: {value: 16 /cycle, source: *recalled}
register_read_rate: {value: 8 /cycle, source: *micro}
pipe_efficiency: {value: 0.995, source: *micro}
fp32_latency: {value: 4 cycles, source: *micro}
fp64_latency: {value: 8 cycles, source: *micro}
divide_latency: {value: 77 cycles, source: *study}
sqrt_latency: {value: 56 cycles, source: *study}

loads_in_flight: {value: 16, source: *apps}
unroll: {value: 4, source: *apps}
divide_branches: {value: true, source: *apps}

line_size: {value: 128 B, source: *nsight}
sector_size: {value: 32 B, source: *nsight}
l1_size: {value: 192 KiB, source: "spec: stas00/ml-engineering, compute/accelerator (secondary)"}
l1_latency: {value: 33 cycles, source: *latency}
l1_width: {value: 128 B/cycle, source: "derived: RRZE-HPC/gpu-benches, gpu-cache, rounded"}
l1_tags: {value: 4 /cycle, source: *apps}
l1_request_cycles: {value: 1 cycle, source: *guess}
l1_banks: {value: 32, source: *apps}
port_read_width: {value: 64 B/cycle, source: *guess}
port_write_width: {value: 32 B/cycle, source: *apps}
l2_size: {value: 40 MiB, source: *whitepaper}
l2_latency: {value: 206 cycles, source: *latency}
l2_far_latency: {value: 395 cycles, source: "measured: RRZE-HPC/gpu-benches, gpu-latency"}
l2_read_width: {value: 3830 B/cycle, source: "derived: 5405 GB/s in RRZE-HPC/gpu-benches, gpu-l2-cache"}
l2_write_width: {value: 1826 B/cycle, source: *micro}
l2_partial_write_cost: {value: 1.53, source: *micro}
warm_share: {value: 0.42, source: *micro}
cold_share: {value: 1.0, source: *micro}

memory_size: {value: 80 GiB, source: *fluidx3d}
dram_bandwidth: {value: 2039 GB/s, source: *fluidx3d}
dram_latency: {value: 552 cycles, source: *latency}
dram_granule: {value: 64 B, source: *micro}
dram_read_efficiency: {value: 0.89, source: *micro}
dram_write_efficiency: {value: 0.96, source: *micro}
dram_mix_cost: {value: 0.14, source: *micro}
dram_stream_cost: {value: 0.008, source: *micro}
dram_fill_size: {value: 165 B, source: *micro}
dram_row_cost: {value: 128 B, source: "assumed: scattered 64-byte reads reach about half the peak"}
page_size: {value: 2 MiB, source: "assumed: recalled from published microbenchmark studies, not checked"}
tlb_reach: {value: 32 MiB, source: "assumed: recalled from published microbenchmark studies, not checked"}
tlb_miss_cycles: {value: 1 cycle, source: "assumed: one request to the next level in each cycle"}
tlb_miss_latency: {value: 50 cycles, source: *guess}

atomic32_cycles: {value: 1.18 cycles, source: *micro}
atomic64_cycles: {value: 2.34 cycles, source: *micro}
atomic_same_address_cycles: {value: 3.48 cycles, source: *micro}
atomic_slices: {value: 80, source: *recalled}
atomic_slice_span: {value: 512 B, source: *micro}

shortest_kernel: {value: 0.9 us, source: "measured: an H100 trace in GindaChen/nsys-ai"}
launch_period: {value: 2.7 us, source: "derived: RRZE-HPC/gpu-benches, gpu-small-kernels"}
launch_gap: {value: 1.75 us, source: *micro}
launch_sync: {value: 8.6 us, source: *micro}
startup_time: {value: 200 ms, source: *guess}

integrated: {value: false, source: "spec: a discrete board"}
pageable_to_device: {value: 14.54 GB/s, source: "measured: krrishnarraj/clpeak, A100 SXM4 40 GB"}
pageable_from_device: {value: 13.04 GB/s, source: "measured: krrishnarraj/clpeak, A100 SXM4 40 GB"}
pinned_to_device: {value: 25.6 GB/s, source: "measured: microsoft/superbenchmark test data, A100 40 GB"}
pinned_from_device: {value: 24.3 GB/s, source: "measured: microsoft/superbenchmark test data, A100 40 GB"}
copy_latency:
  value: 10 us
  source: "assumed: between the 2.5 us (queued) and 30 us (waited for) published for a V100"

shared_per_unit: {value: 164 KiB, source: *cccl}
max_shared_per_block: {value: 163 KiB, source: "derived: the unit's, less what the driver reserves"}
shared_opt_in_above: {value: 48 KiB, source: "spec: deviceQuery output (second-hand)"}
shared_granule: {value: 128 B, source: *occupancy}
shared_reserved: {value: 1 KiB, source: *cccl}
concurrent_kernels: {value: true, source: *recalled}
cooperative_launch: {value: true, source: *recalled}
copy_engines: {value: 3, source: "spec: deviceQuery of an A100 PCIe 40 GB (second-hand)"}
board_power: {value: 400 W, source: "spec: stas00/ml-engineering, compute/accelerator (secondary)"}

peak_fp64: {value: 9.7 TFLOP/s, source: *whitepaper}
peak_fp32: {value: 19.5 TFLOP/s, source: *whitepaper}
peak_fp16: {value: 78 TFLOP/s, source: *whitepaper}
matrix_fp64: {value: 19.5 TFLOP/s, source: *whitepaper}
matrix_tf32: {value: 156 TFLOP/s, source: *whitepaper}
matrix_fp16: {value: 312 TFLOP/s, source: *whitepaper}
matrix_fp16_acc16: {value: 312 TFLOP/s, source: *whitepaper}
matrix_bf16: {value: 312 TFLOP/s, source: *whitepaper}
gemm_fp64: {value: 18.96 TFLOP/s, source: *superbench}
gemm_fp32: {value: 19.18 TFLOP/s, source: *torch}
gemm_tf32: {value: 127.9 TFLOP/s, source: *superbench}
gemm_fp16: {value: 258.74 TFLOP/s, source: *torch}
gemm_bf16: {value: 264.53 TFLOP/s, source: *torch}
