/* A file of offgauge-bench for an invented A100 with round figures, on a clock of 1 GHz. */
#ifndef OFFGAUGE_TESTS_DEVICES_BENCH_FILE_H
#define OFFGAUGE_TESTS_DEVICES_BENCH_FILE_H

/* `l1_rate` is in bytes per second. L2 gives 4 TB/s. */
void write_bench_file(const char *path, double l1_rate);

#endif
