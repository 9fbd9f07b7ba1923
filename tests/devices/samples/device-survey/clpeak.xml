<?xml version="1.0" encoding="utf-8"?>
<clpeak format_version="2">
  <run backend="ROCm" device="AMD Instinct MI210">
    <category name="fp_compute">
      <test name="half_precision_compute" unit="gflops"><metric name="half" status="unsupported"/></test>
      <test name="rocblas-fp" unit="tflops"><metric name="fp64">30.5</metric></test>
    </category>
    <category name="latency">
      <test name="kernel_launch_latency" unit="us"><metric name="roundtrip">12.5</metric></test>
    </category>
  </run>
  <run backend="OpenCL" device="gfx90a:sramecc+:xnack-">
    <category name="latency">
      <test name="kernel_launch_latency" unit="us"><metric name="roundtrip">30.5</metric></test>
    </category>
  </run>
</clpeak>
