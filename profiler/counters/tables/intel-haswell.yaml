# Haswell has no event that counts floating-point operations.
version: 1
pmus: [hsw, hsw_ep]
heartbeat: INSTRUCTION_RETIRED
loads:
  - {event: "MEM_UOPS_RETIRED:ALL_LOADS", weight: 1}
stores:
  - {event: "MEM_UOPS_RETIRED:ALL_STORES", weight: 1}
l2_bytes:
  - {event: "L1D:REPLACEMENT", weight: 64}
l3_bytes:
  - {event: "L2_LINES_IN:ALL", weight: 64}
  - {event: "L2_TRANS:L2_WB", weight: 64}
dram_bytes:
  - {event: "hswep_unc_imc*::UNC_M_CAS_COUNT:RD", weight: 64}
  - {event: "hswep_unc_imc*::UNC_M_CAS_COUNT:WR", weight: 64}
dram_proxy_bytes:
  - {event: "OFFCORE_RESPONSE_0:ANY_DATA:ANY_RFO:L3_MISS:SNP_ANY", weight: 64}
