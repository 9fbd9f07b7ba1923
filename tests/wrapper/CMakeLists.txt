offgauge_test(rewrite LIBRARIES wrapper)
