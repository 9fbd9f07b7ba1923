offgauge_test(import SOURCES figures.c)
offgauge_test(calibrate SOURCES figures.c bench_file.c LIBRARIES validate)
offgauge_test(public_samples SOURCES figures.c)
