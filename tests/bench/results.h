/* For the tests of the bench and of validate: finding programs, and reading their JSON. */
#ifndef OFFGAUGE_TESTS_BENCH_RESULTS_H
#define OFFGAUGE_TESTS_BENCH_RESULTS_H

#include "tests/support/checks.h"
#include "tests/support/reading.h"

#define MOCK_BENCH "'" BUILD_DIR "/tests/bin/mock-bench'"

/* sandbox_enter, with the machine's GPUs hidden and PoCL as the only OpenCL driver. */
int sandbox_without_gpus(void **state);

/* The first entry with this name, of a bench's "results" or a validation's "kernels". */
json_t *entry_named(const json_t *report, const char *name);
size_t count_with_status(const json_t *report, const char *status);

#endif
