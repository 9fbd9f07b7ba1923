/* Targets, listed and shown in full. */
#ifndef OFFGAUGE_REPORT_TARGETS_H
#define OFFGAUGE_REPORT_TARGETS_H

#include "model/target.h"

#include <stdio.h>

struct listed_target {
    const char *short_name; /* empty where there is none */
    struct target target;
};

void targets_print_text(const struct listed_target *targets, size_t count, FILE *stream);
void targets_print_json(const struct listed_target *targets, size_t count, FILE *stream);
void targets_print_csv(const struct listed_target *targets, size_t count, FILE *stream);

/* A complete file, which loads as the same target. */
void target_print_yaml(const struct target *target, FILE *stream);
/* Every value in base units, with its source. */
void target_print_json(const struct target *target, FILE *stream);
void target_print_csv(const struct target *target, FILE *stream);

#endif
