version: 1
name: gen9-gt4e
board: Intel Iris Pro 580 (Gen9 GT4e, 72 EUs), DDR4-2133
extends: gen9-gt2

sources:
  - &micro "fitted: to published microbenchmark timings"
  - &database "spec: a GPU specification database (secondary)"

clock: {value: 950 MHz, source: "spec: a GPU specification database (secondary)"}
compute_units: {value: 9, source: "derived: 72 EUs, 8 in each subslice"}
l2_size: {value: 1536 KiB, source: "derived: three slices of 512 KiB"}
l2_read_width: {value: 576 B/cycle, source: "derived: three slices of 192 B for each cycle"}
l2_write_width: {value: 576 B/cycle, source: "assumed: as for reads"}
llc_size: {value: 128 MiB, source: "spec: eDRAM, WikiChip (secondary)"}
llc_bandwidth: {value: 51.2 GB/s, source: "derived: 32 B at 1.6 GHz, Intel's Gen9 paper"}
dram_bandwidth: {value: 34.1 GB/s, source: "assumed: two channels of DDR4-2133; set it for your machine"}
dram_read_efficiency: {value: 0.81, source: *micro}
dram_write_efficiency: {value: 0.94, source: *micro}

board_power:
  value: 15 W
  source: "spec: a nominal share of the CPU package, a GPU specification database (secondary)"
peak_fp64: {value: 0.2736 TFLOP/s, source: *database}
peak_fp32: {value: 1.094 TFLOP/s, source: *database}
peak_fp16: {value: 2.189 TFLOP/s, source: *database}
