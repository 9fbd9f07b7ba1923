# Desktop and mobile Skylake to Comet Lake, which have no 512-bit vectors.
version: 1
pmus: [skl]
heartbeat: INSTRUCTION_RETIRED
fp64_flops:
  - {event: "FP_ARITH_INST_RETIRED:SCALAR_DOUBLE", weight: 1}
  - {event: "FP_ARITH_INST_RETIRED:128B_PACKED_DOUBLE", weight: 2}
  - {event: "FP_ARITH_INST_RETIRED:256B_PACKED_DOUBLE", weight: 4}
fp32_flops:
  - {event: "FP_ARITH_INST_RETIRED:SCALAR_SINGLE", weight: 1}
  - {event: "FP_ARITH_INST_RETIRED:128B_PACKED_SINGLE", weight: 4}
  - {event: "FP_ARITH_INST_RETIRED:256B_PACKED_SINGLE", weight: 8}
flops:
  - {event: "FP_ARITH_INST_RETIRED:SCALAR_DOUBLE:SCALAR_SINGLE", weight: 1}
  - {event: "FP_ARITH_INST_RETIRED:128B_PACKED_DOUBLE", weight: 2}
  - {event: "FP_ARITH_INST_RETIRED:128B_PACKED_SINGLE:256B_PACKED_DOUBLE", weight: 4}
  - {event: "FP_ARITH_INST_RETIRED:256B_PACKED_SINGLE", weight: 8}
loads:
  - {event: "MEM_INST_RETIRED:ALL_LOADS", weight: 1}
stores:
  - {event: "MEM_INST_RETIRED:ALL_STORES", weight: 1}
l2_bytes:
  - {event: "L1D:REPLACEMENT", weight: 64}
l3_bytes:
  - {event: "L2_LINES_IN:ALL", weight: 64}
  - {event: "L2_TRANS:L2_WB", weight: 64}
dram_proxy_bytes:
  - {event: "LONGEST_LAT_CACHE:MISS", weight: 64}
