/* One case's estimate, made with the commands that a user would type: offgauge-cc, run, scale and project. */
#ifndef OFFGAUGE_VALIDATE_PUBLISHED_ESTIMATE_H
#define OFFGAUGE_VALIDATE_PUBLISHED_ESTIMATE_H

#include "validate/published/cases.h"

struct published_setup {
    const char *commands; /* holds offgauge and offgauge-cc */
    const char *tables;   /* as for published_cases_load */
    const char *work;     /* keeps programs and profiles for the cases that follow */
    word_list changes;    /* KEY=VALUE, for each case's target */
};

/* Fills the case's estimate, or its failure. */
void published_estimate(struct arena *arena, const struct published_setup *setup,
                        struct published_case *item);

#endif
