offgauge_test(colour SOURCES ../../cli/highlight.c)
offgauge_test(manual)
offgauge_test(every_format)
