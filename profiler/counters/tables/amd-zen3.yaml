# The precisions cannot be told apart, and libpfm has no events for the memory controllers.
version: 1
pmus: [amd64_fam19h_zen3]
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
  - {event: "L2_PREFETCH_HIT_L3:L2_HW_PREFETCHER:L1_HW_PREFETCHER", weight: 64}
  - {event: "L2_PREFETCH_MISS_L3:L2_HW_PREFETCHER:L1_HW_PREFETCHER", weight: 64}
dram_proxy_bytes:
  - {event: "ANY_DATA_CACHE_FILLS_FROM_SYSTEM:MEM_IO_LCL:MEM_IO_RMT", weight: 64}
  - {event: "L2_PREFETCH_MISS_L3:L2_HW_PREFETCHER", weight: 64}
