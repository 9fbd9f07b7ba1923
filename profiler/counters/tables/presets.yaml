# For every other processor. The self-test drops the presets that do not count what their names say.
version: 1
heartbeat: PAPI_TOT_INS
fp64_flops:
  - {event: "PAPI_DP_OPS", weight: 1}
fp32_flops:
  - {event: "PAPI_SP_OPS", weight: 1}
flops:
  - {event: "PAPI_FP_OPS", weight: 1}
loads:
  - {event: "PAPI_LD_INS", weight: 1}
stores:
  - {event: "PAPI_SR_INS", weight: 1}
l2_bytes:
  - {event: "PAPI_L1_DCM", weight: 64}
l3_bytes:
  - {event: "PAPI_L2_DCM", weight: 64}
dram_proxy_bytes:
  - {event: "PAPI_L3_TCM", weight: 64}
