/* The tables of published GPU timings. README.md describes their columns. */
#ifndef OFFGAUGE_VALIDATE_PUBLISHED_CASES_H
#define OFFGAUGE_VALIDATE_PUBLISHED_CASES_H

#include "base/process.h"

struct published_case {
    const char *table; /* "applications" or "calibration" */
    const char *workload, *variant, *target, *class, *grade;
    const char *flags, *arguments, *ladder, *kernels, *timed;
    const char *repository, *path, *commit, *note;
    double repeats, measured_seconds, roofline_seconds;

    const char *target_source; /* the name or file to project on; the caller sets it */

    /* Filled by published_estimate. */
    double seconds;                   /* NAN if it failed */
    double low_seconds, high_seconds; /* its likely range; the same */
    const char *bound;                /* of the longest kernel */
    const char *failure;              /* NULL unless it failed */
};

typedef LIST(struct published_case) published_case_list;

/* Of the applications first. `folder` holds the tables and programs/. */
bool published_cases_load(struct arena *arena, const char *folder, published_case_list *cases,
                          struct error *error);

/* Empty words are dropped. */
word_list published_words(struct arena *arena, const char *text, const char *separators);

typedef LIST(word_list) size_list;

/* The runs for a ladder such as "n=8,16,24 m=2,4,6", each as NAME=VALUE words: every parameter in turn with
 * the others at their smallest, and then all one step up. */
size_list published_sizes(struct arena *arena, const char *ladder);

#endif
