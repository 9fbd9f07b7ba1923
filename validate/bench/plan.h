/* The list of what a run measures. */
#ifndef OFFGAUGE_BENCH_PLAN_H
#define OFFGAUGE_BENCH_PLAN_H

#include "measure.h"

enum { TASK_LIMIT = 256 };

struct plan {
    int count;
    struct task tasks[TASK_LIMIT];
};

/* Everything, with the validation kernels first and the library, which is the likeliest to fail, last. */
void plan_make(struct plan *plan, bool quick);

/* Keeps the tasks whose name matches one of the shell patterns, or whose kind is one. Gives a pattern that
 * matches nothing, or NULL. */
const char *plan_select(struct plan *plan, const char *const *patterns, int pattern_count);

#endif
