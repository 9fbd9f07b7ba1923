/* One figure of a profile: its value in each run, and its forecast. */
#ifndef OFFGAUGE_PROFILE_SCALE_SERIES_H
#define OFFGAUGE_PROFILE_SCALE_SERIES_H

#include "profile/scale/ladder.h"

/* All zero for an exact forecast. Errors are shares of the value. */
struct uncertainty {
    bool trend;    /* no formula gives the runs exactly */
    double miss;   /* how far a run lies from the trend of the others, typically */
    double spread; /* how far apart, at the target, are the trends that fit about as well */
};

struct series {
    double at[POINTS]; /* NAN in a run that has no such figure */
    struct uncertainty uncertainty;
};

/* A trend that misses by more is doubtful. */
static const double DOUBTFUL_MISS = 0.05;

enum { ANCHOR_LIMIT = 6 };

/* Figures already forecast, that another may be a simple multiple of: a loop's calls, for its iterations.
 * The likeliest comes first. */
struct anchors {
    const struct series *items[ANCHOR_LIMIT + 1]; /* NULL ends them */
};

static inline struct uncertainty uncertainty_join(struct uncertainty a, struct uncertainty b)
{
    return (struct uncertainty){a.trend || b.trend, a.miss > b.miss ? a.miss : b.miss,
                                a.spread > b.spread ? a.spread : b.spread};
}

#endif
