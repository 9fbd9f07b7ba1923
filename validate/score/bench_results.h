/* Reads the file that offgauge-bench writes: see docs/bench-format.md. */
#ifndef OFFGAUGE_VALIDATE_SCORE_BENCH_RESULTS_H
#define OFFGAUGE_VALIDATE_SCORE_BENCH_RESULTS_H

#include "base/file.h"
#include "validate/bench/record.h"

enum { BENCH_FILE_LIMIT = 4 << 20 };

struct bench_results {
    const char *path;
    const char *date, *sources_hash; /* empty where the file has none */
    bool quick;                      /* tiny sizes: the times say nothing about the device */
    struct bench_device device;
    LIST(struct bench_result) results; /* all that the run planned, whether or not it got to them */
};

/* Whether these bytes are meant to be such a file, even a damaged one. */
bool bench_results_recognise(struct bytes contents);

/* `path` is for messages. A result whose status is BENCH_OK has a hot time above zero. */
bool bench_results_parse(struct arena *arena, const char *path, struct bytes contents,
                         struct bench_results *results, struct error *error);

/* Fails for results of other kernels than this build's. */
bool bench_results_check_current(const struct bench_results *results, struct error *error);

#endif
