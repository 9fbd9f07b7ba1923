version: 1
name: mi300x
board: AMD Instinct MI300X 192 GB
extends: mi210

sources:
  - &rocm "spec: ROCm/ROCm, docs/reference/gpu-arch-specs.rst"
  - &latency "measured: RRZE-HPC/gpu-benches, gpu-latency"
  - &mt4g "measured: caps-tum/mt4g, sample results"
  - &micro "fitted: to published microbenchmark timings"
  - &guess "assumed: no published figure"
  - &cdna3 "derived: operations per cycle in ROCm docs/conceptual/gpu-arch/mi300.md, at 2100 MHz"

clock: {value: 2100 MHz, source: "spec: voidful/gpu-info-api (secondary)"}
compute_units: {value: 304, source: *rocm}
dispatch_cycles: {value: 1.11 cycles, source: *micro}
block_turnaround: {value: 279 cycles, source: *micro}
issue_rate: {value: 2 /cycle, source: "assumed: packed instructions count as two"}
fp32_lanes: {value: 128 /cycle, source: "spec: ROCm/ROCm, docs/conceptual/gpu-arch/mi300.md"}
fp64_lanes: {value: 64 /cycle, source: "spec: ROCm/ROCm, docs/conceptual/gpu-arch/mi300.md"}
int_multiply_lanes: {value: 47 /cycle, source: *micro}
pipe_efficiency: {value: 0.81, source: *micro}
line_size: {value: 128 B, source: *mt4g}
sector_size: {value: 64 B, source: *guess}
l1_size: {value: 32 KiB, source: *rocm}
l1_latency: {value: 118 cycles, source: *latency}
l2_size: {value: 32 MiB, source: *rocm}
l2_partitions: {value: 8, source: "derived: 4 MiB on each of 8 dies, ROCm gpu-arch-specs.rst"}
l2_latency: {value: 213 cycles, source: *latency}
l2_read_width: {value: 7340 B/cycle, source: "derived: 15424 GB/s in caps-tum/mt4g"}
l2_write_width: {value: 4802 B/cycle, source: *micro}
llc_size: {value: 256 MiB, source: *rocm}
llc_latency: {value: 456 cycles, source: *latency}
llc_bandwidth: {value: 5798 GB/s, source: *mt4g}
warm_share: {value: 0.8, source: *guess}
cold_share: {value: 1.6, source: *guess}
memory_size: {value: 192 GiB, source: *rocm}
dram_bandwidth: {value: 5300 GB/s, source: "spec: ProjectPhysX/FluidX3D README (secondary)"}
dram_latency: {value: 886 cycles, source: *latency}
dram_granule: {value: 128 B, source: *mt4g}
dram_read_efficiency: {value: 0.79, source: *micro}
dram_write_efficiency: {value: 0.94, source: *micro}
dram_mix_cost: {value: 0.29, source: *micro}
dram_stream_cost: {value: 0.014, source: *micro}
atomic32_cycles: {value: 4 cycles, source: *guess}
atomic64_cycles: {value: 4 cycles, source: *guess}
atomic_same_address_cycles: {value: 2 cycles, source: *guess}
atomic_slices: {value: 128, source: *guess}
launch_period: {value: 2.1 us, source: *guess}
launch_gap: {value: 0.5 us, source: *guess}
launch_sync: {value: 7.3 us, source: *micro}
pageable_to_device: {value: 14.1 GB/s, source: "measured: krrishnarraj/clpeak, MI300X"}
pageable_from_device: {value: 14.1 GB/s, source: "assumed: as in the other direction"}
pinned_to_device: {value: 55.05 GB/s, source: "measured: krrishnarraj/clpeak, MI300X"}
pinned_from_device: {value: 56.45 GB/s, source: "measured: krrishnarraj/clpeak, MI300X"}

board_power: {value: 750 W, source: "spec: voidful/gpu-info-api (secondary)"}
peak_fp64: {value: 81.7 TFLOP/s, source: *cdna3}
peak_fp32: {value: 163.4 TFLOP/s, source: *cdna3}
peak_fp16: {value: 163.4 TFLOP/s, source: "assumed: packed, as fp32; 141.3 in ProjectPhysX/OpenCL-Benchmark"}
matrix_fp64: {value: 163.4 TFLOP/s, source: *cdna3}
matrix_tf32: {value: 653.7 TFLOP/s, source: *cdna3}
matrix_fp16: {value: 1307.4 TFLOP/s, source: *cdna3}
matrix_bf16: {value: 1307.4 TFLOP/s, source: *cdna3}
gemm_fp64: {value: 99.6 TFLOP/s, source: "measured: krrishnarraj/clpeak, MI300X"}
gemm_fp32: {value: 99.6 TFLOP/s, source: "assumed: as fp64, which has the same matrix peak"}
gemm_fp16: {value: 668.4 TFLOP/s, source: "assumed: as bf16"}
gemm_bf16: {value: 668.4 TFLOP/s, source: "measured: stas00/ml-engineering, best shape"}
