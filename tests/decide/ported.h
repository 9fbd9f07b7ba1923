/* Profiles a program of one file, and pastes a plan's directives into a copy of it, as a user would. */
#ifndef OFFGAUGE_TESTS_DECIDE_PORTED_H
#define OFFGAUGE_TESTS_DECIDE_PORTED_H

#include "tests/support/reading.h"

struct subject {
    const char *path; /* from the root of the source tree */
    const char *arguments;
    size_t fewest_kernels; /* 0: the kernels are the loops that a comment marks "KERNEL[,MAPPING]" */
};

/* The name of its copy in the sandbox. */
const char *subject_file(const struct subject *subject);
bool subject_is_fortran(const struct subject *subject);

/* Unless that is done already. Returns what the program printed. */
const char *subject_profile(const struct subject *subject);

/* The plan for one card. */
json_t *subject_plan(const struct subject *subject, const char *options);

/* All the plan's directives, and all its tasks. */
json_t *plan_directives(json_t *plan);
json_t *plan_tasks(json_t *plan);

/* Returns the name of a copy with the directives. */
const char *subject_port(const struct subject *subject, json_t *directives);

#endif
