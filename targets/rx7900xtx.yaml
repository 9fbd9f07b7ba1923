version: 1
name: rx7900xtx
board: AMD Radeon RX 7900 XTX 24 GB

sources:
  - &rocm "spec: ROCm/ROCm, docs/reference/gpu-arch-specs.rst"
  - &isa "spec: AMD RDNA3 Instruction Set Architecture"
  - &rocminfo "spec: rocminfo of a 96-CU gfx1100, ROCm/hipBLASLt issue 831"
  - &metal "spec: philipturner/metal-benchmarks README (secondary)"
  - &braid "measured: mcelrath/braidinfer GFX1100_CACHE_HINTS.md; nanoseconds at 2.5 GHz"
  - &micro "fitted: to published microbenchmark timings"
  - &apps "fitted: by inspection of published application timings"
  - &guess "assumed: no published figure"
  - &wmma "derived: ROCm/amd_matrix_instruction_calculator, RDNA3"
  - &torch "measured: zzc0721/torch-performance-test-data, torch.matmul at its best size"

timed_kernels: {value: 2, source: "derived: grade-A application workloads on its family"}
clock: {value: 2500 MHz, source: "spec: boost clock, guru3d review (secondary)"}
compute_units: {value: 96, source: *rocm}
warp_width: {value: 32, source: *rocm}
max_threads_per_unit: {value: 1024, source: *rocminfo}
max_blocks_per_unit:
  value: 16
  source: "derived: 32 for each pair of CUs, AMD RDNA3 Instruction Set Architecture"
max_threads_per_block: {value: 1024, source: *isa}
registers_per_unit: {value: 98304, source: "derived: 768 KiB for each pair of CUs, ROCm gpu-arch-specs.rst"}
max_registers_per_thread: {value: 256, source: *isa}
register_granule: {value: 768, source: "derived: 24 for each thread, AMD RDNA3 Instruction Set Architecture"}
schedulers_per_unit: {value: 2, source: *rocminfo}
dispatch_cycles: {value: 1 cycle, source: *guess}
block_turnaround: {value: 300 cycles, source: *guess}
warp_turnaround: {value: 10 cycles, source: *guess}

issue_rate: {value: 2 /cycle, source: "derived: one instruction for each SIMD"}
fp32_lanes:
  value: 64 /cycle
  source: "derived: half the data sheet's dual-issue rate, which plain kernels do not reach in clpeak"
fp64_lanes: {value: 2 /cycle, source: *metal}
int_lanes: {value: 64 /cycle, source: *metal}
int_multiply_lanes: {value: 14 /cycle, source: *micro}
special_lanes:
  value: 16 /cycle
  source: "derived: a quarter of 64 lanes, AMD RDNA Architecture (second-hand)"
convert64_lanes: {value: 2 /cycle, source: "assumed: as fp64 arithmetic"}
pipe_efficiency: {value: 0.95, source: *micro}
fp32_latency: {value: 5 cycles, source: *guess}
fp64_latency: {value: 32 cycles, source: *guess}
divide_latency: {value: 80 cycles, source: *guess}
sqrt_latency: {value: 60 cycles, source: *guess}

loads_in_flight: {value: 16, source: *apps}
unroll: {value: 1, source: *apps}
merged_access_size: {value: 16 B, source: *micro}
divide_branches: {value: false, source: *guess}
scalar_unit: {value: true, source: "derived: the code that clang 22 emits for it"}

line_size: {value: 128 B, source: *metal}
sector_size: {value: 64 B, source: "assumed: the line size that rocminfo prints"}
l1_size: {value: 32 KiB, source: *rocm}
l1_latency: {value: 72 cycles, source: *braid}
l1_width: {value: 64 B/cycle, source: *metal}
l1_tags: {value: 1 /cycle, source: *guess}
l1_request_cycles: {value: 1 cycle, source: *guess}
port_read_width: {value: 64 B/cycle, source: *guess}
port_write_width: {value: 64 B/cycle, source: *guess}
l2_size: {value: 6 MiB, source: *rocm}
l2_latency: {value: 185 cycles, source: *braid}
l2_read_width: {value: 1300 B/cycle, source: "derived: 3253 GB/s on an RX 7900 XT (second-hand)"}
l2_write_width: {value: 1300 B/cycle, source: "assumed: as for reads"}
l2_partial_write_cost: {value: 1, source: *guess}
llc_size: {value: 96 MiB, source: *rocm}
llc_latency: {value: 425 cycles, source: *braid}
llc_bandwidth: {value: 1798 GB/s, source: "derived: a vector add over 24 MiB, zhangnju/tilelang_notebooks"}
warm_share: {value: 0.8, source: *guess}
cold_share: {value: 1.34, source: *micro}

memory_size: {value: 24 GiB, source: *rocm}
dram_bandwidth: {value: 960 GB/s, source: "spec: ProjectPhysX/FluidX3D README (secondary)"}
dram_latency: {value: 600 cycles, source: *braid}
dram_granule: {value: 128 B, source: "assumed: one line"}
dram_read_efficiency: {value: 0.96, source: *micro}
dram_write_efficiency: {value: 0.87, source: *micro}
dram_mix_cost: {value: 0.14, source: *micro}
dram_stream_cost: {value: 0.037, source: *micro}
dram_row_cost: {value: 128 B, source: "assumed: scattered 64-byte reads reach about half the peak"}
channel_span: {value: 256 B, source: "assumed: as on AMD Instinct"}
channel_conflict_limit:
  value: 13
  source: "derived: 16-byte loads 4 KiB apart reach 8.7 GB/s, mcelrath/braidinfer GFX1100_CACHE_HINTS.md"
page_size: {value: 2 MiB, source: "assumed: recalled from published microbenchmark studies, not checked"}
tlb_reach: {value: 64 MiB, source: "assumed: recalled from published microbenchmark studies, not checked"}
tlb_miss_cycles: {value: 1 cycle, source: "assumed: one request to the next level in each cycle"}
tlb_miss_latency: {value: 50 cycles, source: *guess}

atomic32_cycles: {value: 4 cycles, source: *guess}
atomic64_cycles: {value: 4 cycles, source: *guess}
atomic_same_address_cycles: {value: 2 cycles, source: *guess}
atomic_slices: {value: 32, source: *guess}
atomic_slice_span: {value: 128 B, source: *guess}

shortest_kernel: {value: 1.08 us, source: "measured: jdominick05/rdna3-decode-floor"}
launch_period: {value: 3.22 us, source: "measured: Kaden-Schutt/hipfire"}
launch_gap: {value: 0.5 us, source: *guess}
launch_sync: {value: 19.7 us, source: "derived: 21.08 us for a tiny kernel, Kaden-Schutt/hipfire"}
startup_time: {value: 200 ms, source: *guess}

integrated: {value: false, source: "spec: a discrete board"}
pageable_to_device:
  value: 14.54 GB/s
  source: "assumed: as krrishnarraj/clpeak measured on an A100; the host sets this rate"
pageable_from_device:
  value: 13.04 GB/s
  source: "assumed: as krrishnarraj/clpeak measured on an A100; the host sets this rate"
pinned_to_device:
  value: 28.4 GB/s
  source: "measured: rocm-bandwidth-test, ROCm/legacy-rocm-build issue 2253"
pinned_from_device:
  value: 29.0 GB/s
  source: "measured: rocm-bandwidth-test, ROCm/legacy-rocm-build issue 2253"
copy_latency: {value: 10 us, source: *guess}

shared_per_unit: {value: 64 KiB, source: "derived: 128 KiB for each pair of CUs, ROCm gpu-arch-specs.rst"}
max_shared_per_block: {value: 64 KiB, source: *isa}
shared_granule: {value: 1 KiB, source: *isa}
concurrent_kernels: {value: true, source: "assumed: recalled from the data sheet, not checked"}
cooperative_launch: {value: true, source: "assumed: recalled from HIP on Linux, not checked"}
copy_engines: {value: 2, source: "assumed: one for each direction"}
board_power: {value: 355 W, source: "spec: guru3d review (secondary)"}

peak_fp64:
  value: 0.96 TFLOP/s
  source: "spec: voidful/gpu-info-api (secondary); others give 1.92, which an RX 7700 XT's timing contradicts"
peak_fp32: {value: 61.4 TFLOP/s, source: "spec: with dual issue, guru3d review (secondary)"}
peak_fp16: {value: 122.8 TFLOP/s, source: "spec: RDNA 3, Wikipedia (secondary)"}
matrix_fp64: {value: 0, source: *wmma}
matrix_tf32: {value: 0, source: *wmma}
matrix_fp16: {value: 122.9 TFLOP/s, source: *wmma}
matrix_fp16_acc16: {value: 122.9 TFLOP/s, source: *wmma}
matrix_bf16: {value: 122.9 TFLOP/s, source: *wmma}
gemm_fp64: {value: 0.84 TFLOP/s, source: "assumed: the same share of its lanes' peak as the fp32 product"}
gemm_fp32: {value: 26.84 TFLOP/s, source: *torch}
gemm_fp16: {value: 105.43 TFLOP/s, source: *torch}
gemm_bf16: {value: 99.37 TFLOP/s, source: *torch}
