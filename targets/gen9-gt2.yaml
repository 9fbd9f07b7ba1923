version: 1
name: gen9-gt2
board: Intel UHD Graphics 630 (Gen9 GT2, 24 EUs), DDR4-2400

sources:
  - &metal "spec: philipturner/metal-benchmarks README (secondary)"
  - &intel "spec: Intel, The Compute Architecture of Intel Processor Graphics Gen9"
  - &micro "fitted: to published microbenchmark timings"
  - &apps "fitted: by inspection of published application timings"
  - &guess "assumed: no published figure"
  - &recalled "assumed: recalled from the data sheet, not checked"
  - &absent "spec: not on this architecture"

timed_kernels: {value: 3, source: "derived: grade-A application workloads on its family"}
clock: {value: 1150 MHz, source: "spec: the default of Intel Advisor for gen9_gt2"}
compute_units: {value: 3, source: *intel}
warp_width: {value: 16, source: "assumed: the compiler picks 8, 16 or 32"}
max_threads_per_unit: {value: 896, source: "derived: 8 EUs x 7 hardware threads x 16"}
max_blocks_per_unit: {value: 56, source: "derived: one for each hardware thread"}
max_threads_per_block: {value: 256, source: "assumed: recalled from the data sheet, not checked"}
registers_per_unit: {value: 57344, source: "derived: 4 KiB for each hardware thread"}
max_registers_per_thread: {value: 64, source: "derived: 4 KiB for each hardware thread"}
register_granule: {value: 1024, source: "derived: 4 KiB for each hardware thread"}
schedulers_per_unit: {value: 8, source: *intel}
dispatch_cycles: {value: 4 cycles, source: *guess}
block_turnaround: {value: 300 cycles, source: *guess}
warp_turnaround: {value: 10 cycles, source: *guess}

issue_rate: {value: 8 /cycle, source: "derived: one instruction for each EU"}
fp32_lanes: {value: 64 /cycle, source: *intel}
fp64_lanes: {value: 16 /cycle, source: *intel}
int_lanes: {value: 64 /cycle, source: *intel}
int_multiply_lanes: {value: 22 /cycle, source: *micro}
special_lanes: {value: 16 /cycle, source: *guess}
convert64_lanes: {value: 16 /cycle, source: "assumed: as fp64 arithmetic"}
pipe_efficiency: {value: 0.99, source: *micro}
fp32_latency: {value: 8 cycles, source: *guess}
fp64_latency: {value: 16 cycles, source: *guess}
divide_latency: {value: 30 cycles, source: *apps}
sqrt_latency: {value: 30 cycles, source: *apps}

loads_in_flight: {value: 16, source: *apps}
unroll: {value: 1, source: *apps}
merged_access_size: {value: 16 B, source: *micro}
divide_branches: {value: false, source: *guess}

line_size: {value: 64 B, source: *metal}
sector_size: {value: 64 B, source: *metal}
l1_width: {value: 64 B/cycle, source: *intel}
l1_tags: {value: 1 /cycle, source: *guess}
l1_request_cycles: {value: 1 cycle, source: *guess}
port_read_width: {value: 64 B/cycle, source: *intel}
port_write_width: {value: 64 B/cycle, source: *intel}
l2_size: {value: 512 KiB, source: *intel}
l2_latency: {value: 120 cycles, source: *apps}
l2_read_width: {value: 192 B/cycle, source: *intel}
l2_write_width: {value: 192 B/cycle, source: "assumed: as for reads"}
l2_partial_write_cost: {value: 1, source: *guess}
llc_size: {value: 4 MiB, source: "assumed: shared with the CPU, and 2 to 8 MiB by model"}
llc_latency: {value: 250 cycles, source: *guess}
llc_bandwidth: {value: 73.6 GB/s, source: "derived: 64 B for each cycle, Intel's Gen9 paper"}
warm_share: {value: 0.8, source: *guess}
cold_share: {value: 1.6, source: *guess}

memory_size: {value: 16 GiB, source: "assumed: the host's memory; set it for your machine"}
dram_bandwidth: {value: 38.4 GB/s, source: "assumed: two channels of DDR4-2400; set it for your machine"}
dram_latency: {value: 400 cycles, source: *apps}
dram_granule: {value: 64 B, source: "assumed: one line"}
dram_read_efficiency: {value: 0.76, source: *micro}
dram_write_efficiency: {value: 0.87, source: *micro}
dram_mix_cost: {value: 0.05, source: *micro}
dram_stream_cost: {value: 0.077, source: *micro}
dram_row_cost: {value: 128 B, source: "assumed: scattered 64-byte reads reach about half the peak"}

atomic32_cycles: {value: 4 cycles, source: *guess}
atomic64_cycles: {value: 4 cycles, source: *guess}
atomic_same_address_cycles: {value: 2 cycles, source: *guess}
atomic_slices: {value: 4, source: "assumed: one for each bank of its cache"}
atomic_slice_span: {value: 128 B, source: *guess}

shortest_kernel: {value: 1 us, source: *guess}
launch_period: {value: 10 us, source: *guess}
launch_gap: {value: 4 us, source: *guess}
launch_sync: {value: 33 us, source: "derived: 29 to 35 us from queued to started, krrishnarraj/clpeak"}
startup_time: {value: 200 ms, source: *guess}

integrated: {value: true, source: *intel}

shared_per_unit: {value: 64 KiB, source: *intel}
max_shared_per_block: {value: 64 KiB, source: *recalled}
shared_granule: {value: 1 KiB, source: *recalled}
max_sharing_blocks: {value: 16, source: "derived: 16 barriers in each subslice, Intel's Gen9 paper"}
concurrent_kernels: {value: false, source: "assumed: one engine runs all kernels"}
cooperative_launch: {value: false, source: "assumed: OpenCL has no barrier over a grid"}
board_power: {value: 15 W, source: "assumed: a nominal share of the CPU package, as for the Iris Pro 580"}

peak_fp64: {value: 0.1104 TFLOP/s, source: "derived: 96 for each cycle, Intel's Gen9 paper"}
peak_fp32: {value: 0.4416 TFLOP/s, source: "derived: 384 for each cycle, Intel's Gen9 paper"}
peak_fp16: {value: 0.8832 TFLOP/s, source: "derived: 768 for each cycle, Intel's Gen11 paper"}
matrix_fp64: {value: 0, source: *absent}
matrix_tf32: {value: 0, source: *absent}
matrix_fp16: {value: 0, source: *absent}
matrix_fp16_acc16: {value: 0, source: *absent}
matrix_bf16: {value: 0, source: *absent}
gemm_fp64: {value: 0.077 TFLOP/s, source: *guess}
gemm_fp32: {value: 0.31 TFLOP/s, source: *guess}
