version: 1
name: mi210
board: AMD Instinct MI210 64 GB

sources:
  - &rocm "spec: ROCm/ROCm, docs/reference/gpu-arch-specs.rst"
  - &latency "measured: RRZE-HPC/gpu-benches, gpu-latency"
  - &mt4g "measured: caps-tum/mt4g, sample results"
  - &micro "fitted: to published microbenchmark timings"
  - &apps "fitted: by inspection of published application timings"
  - &recalled "assumed: recalled from the data sheet, not checked"
  - &guess "assumed: no published figure"
  - &cdna2 "derived: operations per cycle in ROCm docs/conceptual/gpu-arch/mi250.md, at 1700 MHz"
  - &as_mi300x "assumed: the same share of its peak as on the MI300X"

timed_kernels: {value: 1, source: "derived: grade-A application workloads on its family"}
clock: {value: 1700 MHz, source: "spec: voidful/gpu-info-api (secondary)"}
compute_units: {value: 104, source: *rocm}
warp_width: {value: 64, source: *rocm}
max_threads_per_unit: {value: 2048, source: *recalled}
max_blocks_per_unit: {value: 32, source: *recalled}
max_threads_per_block: {value: 1024, source: *recalled}
registers_per_unit: {value: 131072, source: "derived: 512 KiB, ROCm gpu-arch-specs.rst"}
max_registers_per_thread: {value: 512, source: *recalled}
register_granule: {value: 512, source: *recalled}
schedulers_per_unit: {value: 4, source: *recalled}
dispatch_cycles: {value: 1.13 cycles, source: *micro}
block_turnaround: {value: 262 cycles, source: *micro}
warp_turnaround: {value: 10 cycles, source: *guess}

issue_rate: {value: 1 /cycle, source: "assumed: four SIMDs, each taking four cycles for an instruction"}
fp32_lanes:
  value: 64 /cycle
  source: "spec: ROCm/ROCm, docs/conceptual/gpu-arch/mi250.md; without packed instructions"
fp64_lanes: {value: 64 /cycle, source: "spec: ROCm/ROCm, docs/conceptual/gpu-arch/mi250.md"}
int_lanes: {value: 64 /cycle, source: "assumed: as fp32"}
int_multiply_lanes: {value: 32 /cycle, source: "derived: 9.9 Top/s in ProjectPhysX/OpenCL-Benchmark, rounded"}
special_lanes:
  value: 16 /cycle
  source: "derived: a quarter of 64 lanes, AMD RDNA Architecture (second-hand)"
convert64_lanes: {value: 16 /cycle, source: *guess}
pipe_efficiency: {value: 0.9, source: *guess}
fp32_latency: {value: 8 cycles, source: *guess}
fp64_latency: {value: 8 cycles, source: *guess}
divide_latency: {value: 80 cycles, source: *guess}
sqrt_latency: {value: 60 cycles, source: *guess}

loads_in_flight: {value: 16, source: *apps}
unroll: {value: 1, source: *apps}
merged_access_size: {value: 16 B, source: *micro}
divide_branches: {value: false, source: *guess}
scalar_unit: {value: true, source: "derived: the code that clang 22 emits for it"}

line_size: {value: 64 B, source: *mt4g}
sector_size: {value: 64 B, source: *mt4g}
l1_size: {value: 16 KiB, source: *rocm}
l1_latency: {value: 128 cycles, source: *latency}
l1_width: {value: 64 B/cycle, source: "derived: RRZE-HPC/gpu-benches, gpu-cache, rounded"}
l1_tags: {value: 1 /cycle, source: *guess}
l1_request_cycles: {value: 4 cycles, source: *guess}
l1_tag_banks: {value: 4, source: *apps}
l1_sets: {value: 4, source: "assumed: one for each bank of tags"}
port_read_width: {value: 64 B/cycle, source: *guess}
port_write_width: {value: 64 B/cycle, source: *guess}
l2_size: {value: 8 MiB, source: *rocm}
l2_latency: {value: 250 cycles, source: *latency}
l2_read_width: {value: 2700 B/cycle, source: "derived: 4583 GB/s in RRZE-HPC/gpu-benches, gpu-l2-cache"}
l2_write_width: {value: 1154 B/cycle, source: *micro}
l2_partial_write_cost: {value: 1, source: *guess}
warm_share: {value: 0.55, source: *micro}
cold_share: {value: 1.14, source: *micro}

memory_size: {value: 64 GiB, source: *rocm}
dram_bandwidth: {value: 1638 GB/s, source: "spec: ProjectPhysX/FluidX3D README (secondary)"}
dram_latency: {value: 695 cycles, source: *latency}
dram_granule: {value: 64 B, source: *mt4g}
dram_read_efficiency: {value: 0.86, source: *micro}
dram_write_efficiency: {value: 0.94, source: *micro}
dram_mix_cost: {value: 0.19, source: *micro}
dram_stream_cost: {value: 0.056, source: *micro}
dram_row_cost: {value: 128 B, source: "assumed: scattered 64-byte reads reach about half the peak"}
channel_span: {value: 256 B, source: "spec: ROCm Compute Profiler's documentation, L2 cache"}
channel_conflict_limit: {value: 2, source: "assumed: a hash spreads most strides, but it is not published"}
page_size: {value: 2 MiB, source: "assumed: recalled from published microbenchmark studies, not checked"}
tlb_reach: {value: 64 MiB, source: "assumed: recalled from published microbenchmark studies, not checked"}
tlb_miss_cycles: {value: 1 cycle, source: "assumed: one request to the next level in each cycle"}
tlb_miss_latency: {value: 50 cycles, source: *guess}

atomic32_cycles: {value: 3.2 cycles, source: *micro}
atomic64_cycles: {value: 5.4 cycles, source: *micro}
atomic_same_address_cycles: {value: 2.04 cycles, source: *micro}
atomic_slices: {value: 32, source: *guess}
atomic_slice_span: {value: 128 B, source: *guess}

shortest_kernel: {value: 1 us, source: *guess}
launch_period: {value: 2.11 us, source: "derived: RRZE-HPC/gpu-benches, gpu-small-kernels"}
launch_gap: {value: 0.82 us, source: *micro}
launch_sync:
  value: 5.7 us
  source: "derived: 6.66 us for an empty kernel on an MI250X, PETSc launch benchmark"
startup_time: {value: 200 ms, source: *guess}

integrated: {value: false, source: "spec: a discrete board"}
pageable_to_device: {value: 21.58 GB/s, source: "measured: krrishnarraj/clpeak, MI250X"}
pageable_from_device: {value: 21.59 GB/s, source: "measured: krrishnarraj/clpeak, MI250X"}
pinned_to_device: {value: 28.72 GB/s, source: "measured: ProjectPhysX/OpenCL-Benchmark; pinning not stated"}
pinned_from_device: {value: 28.51 GB/s, source: "measured: ProjectPhysX/OpenCL-Benchmark; pinning not stated"}
copy_latency: {value: 10 us, source: *guess}

shared_per_unit: {value: 64 KiB, source: *rocm}
max_shared_per_block: {value: 64 KiB, source: *recalled}
shared_granule: {value: 512 B, source: *recalled}
concurrent_kernels: {value: true, source: *recalled}
cooperative_launch: {value: true, source: *recalled}
copy_engines: {value: 2, source: "assumed: one for each direction"}
board_power: {value: 300 W, source: "spec: voidful/gpu-info-api (secondary)"}

peak_fp64: {value: 22.6 TFLOP/s, source: *cdna2}
peak_fp32: {value: 45.3 TFLOP/s, source: *cdna2}
peak_fp16: {value: 45.3 TFLOP/s, source: "assumed: packed, as fp32; 39.6 in ProjectPhysX/OpenCL-Benchmark"}
matrix_fp64: {value: 45.3 TFLOP/s, source: *cdna2}
matrix_tf32: {value: 0, source: "spec: not on this architecture"}
matrix_fp16: {value: 181 TFLOP/s, source: *cdna2}
matrix_bf16: {value: 181 TFLOP/s, source: *cdna2}
gemm_fp64: {value: 27.6 TFLOP/s, source: *as_mi300x}
gemm_fp32: {value: 27.6 TFLOP/s, source: "assumed: as fp64, which has the same matrix peak"}
gemm_fp16: {value: 92.5 TFLOP/s, source: *as_mi300x}
gemm_bf16: {value: 92.5 TFLOP/s, source: *as_mi300x}
