# A GPU with round numbers, so that the tests' expected values can be worked by hand. A cycle is a nanosecond.
version: 1
clock: 1 GHz
compute_units: 10
warp_width: 32
max_threads_per_unit: 1024
max_blocks_per_unit: 16
max_threads_per_block: 1024
registers_per_unit: 65536
max_registers_per_thread: 255
register_granule: 256
schedulers_per_unit: 4
dispatch_cycles: 2
block_turnaround: 100
warp_turnaround: 0
issue_rate: 4
fp32_lanes: 64
fp64_lanes: 8
int_lanes: 64
int_multiply_lanes: 32
special_lanes: 16
convert64_lanes: 8
pipe_efficiency: 1
fp32_latency: 4
fp64_latency: 20
divide_latency: 80
sqrt_latency: 60
loads_in_flight: 16
unroll: 4
divide_branches: true
line_size: 128 B
sector_size: 32 B
l1_size: 256 KiB
l1_latency: 20
l1_width: 128 B/cycle
l1_tags: 4
l1_request_cycles: 1
l1_banks: 32
port_read_width: 64 B/cycle
port_write_width: 32 B/cycle
l2_size: 4 MiB
l2_latency: 200
l2_read_width: 500 B/cycle
l2_write_width: 250 B/cycle
l2_partial_write_cost: 2
warm_share: 0.5
cold_share: 1
memory_size: 16 GiB
dram_bandwidth: 100 GB/s
dram_latency: 500
dram_granule: 64 B
dram_read_efficiency: 1
dram_write_efficiency: 1
dram_mix_cost: 0
dram_stream_cost: 0
atomic32_cycles: 1
atomic64_cycles: 2
atomic_same_address_cycles: 4
atomic_slices: 8
atomic_slice_span: 512 B
shortest_kernel: 1 us
launch_period: 5 us
launch_gap: 1 us
launch_sync: 10 us
startup_time: 100 ms
integrated: true
shared_per_unit: 64 KiB
max_shared_per_block: 64 KiB
shared_granule: 256 B
concurrent_kernels: true
cooperative_launch: true
