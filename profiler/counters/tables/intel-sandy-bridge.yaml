# Sandy and Ivy Bridge count floating-point instructions each time that they are issued, so those are left out.
version: 1
pmus: [snb, snb_ep, ivb, ivb_ep]
loads:
  - {event: "PAPI_LD_INS", weight: 1}
stores:
  - {event: "PAPI_SR_INS", weight: 1}
l2_bytes:
  - {event: "PAPI_L1_DCM", weight: 64}
dram_proxy_bytes:
  - {event: "PAPI_L3_TCM", weight: 64}
