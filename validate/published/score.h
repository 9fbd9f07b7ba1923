/* How close estimates come to the published times. Errors are averaged for each workload first, so that a
 * long sweep of one kernel does not outweigh the others. */
#ifndef OFFGAUGE_VALIDATE_PUBLISHED_SCORE_H
#define OFFGAUGE_VALIDATE_PUBLISHED_SCORE_H

#include "validate/published/cases.h"

/* Both are shares. A case that failed is 100 % wrong. */
struct published_accuracy {
    double mean_error, within_double;
};

/* Of the cases of one table and grade; with `class` or `target` set, of only those among them. */
struct published_score {
    const char *table, *grade, *class, *target;
    size_t cases, failed;
    struct published_accuracy estimate, roofline;
    double within_range; /* the share of published times in their estimate's likely range */
};

static inline bool published_is_whole(const struct published_score *score)
{
    return !score->class && !score->target;
}

typedef LIST(struct published_score) published_score_list;

/* For each table and grade: the whole, then each class, then each target. */
published_score_list published_scores(struct arena *arena, published_case_list cases);

#endif
