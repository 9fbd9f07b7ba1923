# It needs PAPI 7.2's libpfm. Each memory channel has two halves.
version: 1
pmus: [gnr]
heartbeat: INSTRUCTION_RETIRED
fp64_flops:
  - {event: "FP_ARITH_INST_RETIRED:SCALAR_DOUBLE", weight: 1}
  - {event: "FP_ARITH_INST_RETIRED:128B_PACKED_DOUBLE", weight: 2}
  - {event: "FP_ARITH_INST_RETIRED:256B_PACKED_DOUBLE", weight: 4}
  - {event: "FP_ARITH_INST_RETIRED:512B_PACKED_DOUBLE", weight: 8}
fp32_flops:
  - {event: "FP_ARITH_INST_RETIRED:SCALAR_SINGLE", weight: 1}
  - {event: "FP_ARITH_INST_RETIRED:128B_PACKED_SINGLE", weight: 4}
  - {event: "FP_ARITH_INST_RETIRED:256B_PACKED_SINGLE", weight: 8}
  - {event: "FP_ARITH_INST_RETIRED:512B_PACKED_SINGLE", weight: 16}
flops:
  - {event: "FP_ARITH_INST_RETIRED:SCALAR", weight: 1}
  - {event: "FP_ARITH_INST_RETIRED:128B_PACKED_DOUBLE", weight: 2}
  - {event: "FP_ARITH_INST_RETIRED:4_FLOPS", weight: 4}
  - {event: "FP_ARITH_INST_RETIRED:8_FLOPS", weight: 8}
  - {event: "FP_ARITH_INST_RETIRED:512B_PACKED_SINGLE", weight: 16}
loads:
  - {event: "MEM_INST_RETIRED:ALL_LOADS", weight: 1}
stores:
  - {event: "MEM_INST_RETIRED:ALL_STORES", weight: 1}
l2_bytes:
  - {event: "L1D:REPLACEMENT", weight: 64}
l3_bytes:
  - {event: "L2_LINES_IN:ALL", weight: 64}
  - {event: "L2_LINES_OUT:NON_SILENT", weight: 64}
dram_proxy_bytes:
  - {event: "OCR:READS_TO_CORE_DRAM", weight: 64}
dram_bytes:
  - {event: "gnr_unc_imc*::UNC_M_CAS_COUNT_SCH0:RD", weight: 64}
  - {event: "gnr_unc_imc*::UNC_M_CAS_COUNT_SCH0:WR", weight: 64}
  - {event: "gnr_unc_imc*::UNC_M_CAS_COUNT_SCH1:RD", weight: 64}
  - {event: "gnr_unc_imc*::UNC_M_CAS_COUNT_SCH1:WR", weight: 64}
