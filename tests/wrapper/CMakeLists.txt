offgauge_test(rewrite LIBRARIES wrapper)
offgauge_test(builds)
