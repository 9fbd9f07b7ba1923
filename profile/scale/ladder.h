/* The sizes that were run, and the size that is wanted. */
#ifndef OFFGAUGE_PROFILE_SCALE_LADDER_H
#define OFFGAUGE_PROFILE_SCALE_LADDER_H

#include "profile/scale/scale.h"

enum {
    RUN_LIMIT = 64,
    AXIS_LIMIT = 5,
    TARGET = RUN_LIMIT, /* in a list with an entry for each run, the entry for the size that is wanted */
    POINTS,
};

/* A parameter that differs between the runs. */
struct axis {
    const char *name;
    double at[POINTS];
};

struct ladder {
    struct scale_run runs[RUN_LIMIT]; /* each of a different size, the nearest to the target first */
    size_t run_count;
    struct axis axes[AXIS_LIMIT];
    size_t axis_count;
    double weights[RUN_LIMIT];   /* 1 for the nearest run, and less for those further off */
    LIST(const char *) warnings; /* what these sizes cannot show */
};

/* Fails where the runs cannot tell anything about the size. */
bool ladder_build(struct arena *arena, const struct scale_request *request, struct ladder *ladder,
                  struct error *error);

/* Whether two runs agree on each axis whose bit is set. */
bool ladder_agree(const struct ladder *ladder, size_t one, size_t other, unsigned axes);

/* An axis's values with 0 and less moved up, so that they have logarithms. */
double axis_positive(const struct ladder *ladder, const struct axis *axis, size_t point);

/* NULL if there is none of that name. */
const struct parameter *parameter_find(const struct parameter *parameters, size_t count, const char *name);

#endif
