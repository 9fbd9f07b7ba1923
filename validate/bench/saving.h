/* The results file, which is whole at every moment. Both calls say on standard error what is wrong. */
#ifndef OFFGAUGE_BENCH_SAVING_H
#define OFFGAUGE_BENCH_SAVING_H

#include "run.h"

/* Ask before the run. It changes nothing. */
bool results_can_save(const char *path);

bool results_save(const struct run *run, const char *path);

#endif
