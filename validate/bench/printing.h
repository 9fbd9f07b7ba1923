/* A run's results as JSON, as CSV and for people. */
#ifndef OFFGAUGE_BENCH_PRINTING_H
#define OFFGAUGE_BENCH_PRINTING_H

#include "run.h"

#include <stdio.h>

/* The results file: see docs/bench-format.md. */
void print_json(const struct run *run, FILE *stream);
void print_csv(const struct run *run, FILE *stream);

void print_device(const struct run *run, FILE *stream);
/* One line for the task that finished last. */
void print_progress(const struct run *run, FILE *stream);
void print_summary(const struct run *run, const char *path, FILE *stream);

/* The number of tasks with this status. */
int count_status(const struct run *run, enum bench_status status);

#endif
