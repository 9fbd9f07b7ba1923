# The fp64 events have been reported to count half. Where the self-test finds that, `flops` takes over.
version: 1
pmus: [amd64_fam1ah_zen5]
fp64_flops:
  - {event: "RETIRED_SSE_AVX_FLOPS:FLOP_TYPE_SCALAR_DOUBLE", weight: 1}
  - {event: "RETIRED_SSE_AVX_FLOPS:FLOP_TYPE_PACKED_DOUBLE", weight: 1}
fp32_flops:
  - {event: "RETIRED_SSE_AVX_FLOPS:FLOP_TYPE_SCALAR_SINGLE", weight: 1}
  - {event: "RETIRED_SSE_AVX_FLOPS:FLOP_TYPE_PACKED_SINGLE", weight: 1}
flops:
  - {event: "RETIRED_SSE_AVX_FLOPS:ANY", weight: 1}
loads:
  - {event: "LS_DISPATCH:LD_DISPATCH:LD_ST_DISPATCH", weight: 1}
stores:
  - {event: "LS_DISPATCH:STORE_DISPATCH:LD_ST_DISPATCH", weight: 1}
l2_bytes:
  - {event: "REQUESTS_TO_L2_GROUP1:RD_BLK_L:RD_BLK_X:LS_RD_BLK_C_S", weight: 64}
l3_bytes:
  - {event: "CORE_TO_L2_CACHEABLE_REQUEST_ACCESS_STATUS:LS_RD_BLK_C", weight: 64}
  - {event: "L2_PREFETCH_HIT_L3:L1_DC_L2_HW_PF", weight: 64}
  - {event: "L2_PREFETCH_MISS_L3:L1_DC_L2_HW_PF", weight: 64}
dram_proxy_bytes:
  - {event: "L2_FILL_RESPONSE_SRC:DRAM_IO_NEAR:DRAM_IO_FAR", weight: 64}
