offgauge_test(csv LIBRARIES report)
