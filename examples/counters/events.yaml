# The counters that relax.c and relax.f90 keep themselves, for 'offgauge run --counters --events'.
version: 1
fp64_flops: [{event: "sde:::relax::fma", weight: 2}]
dram_bytes: [{event: "sde:::relax::lines", weight: 64}]
