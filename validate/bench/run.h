/* Carries out a plan. The device is only ever used by a child process: a CUDA error can spoil a process for
 * good, and a driver can crash or hang. After any of these a new child goes on with the next task. */
#ifndef OFFGAUGE_BENCH_RUN_H
#define OFFGAUGE_BENCH_RUN_H

#include "plan.h"

struct run {
    const char *wanted_device; /* NULL for the first GPU */
    bool quick;
    double memory_bytes;    /* the most that a measurement may use */
    double timeout_seconds; /* for one task */
    struct plan plan;       /* gets the results */

    bool opened; /* `device` is known */
    struct bench_device device;
    int finished; /* tasks, whatever their status */
};

struct observer {
    void (*opened)(const struct run *run);
    /* After each task; the run stops if it gives false. */
    bool (*finished)(const struct run *run, void *context);
    void *context;
};

/* Gives an exit status: done if every task had its turn. */
int run_plan(struct run *run, const struct observer *observer);

#endif
