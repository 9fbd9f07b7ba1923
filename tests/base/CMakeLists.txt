offgauge_test(arena)
offgauge_test(error)
offgauge_test(file)
