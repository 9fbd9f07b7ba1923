/* What the steps of scaling share. Each step rewrites one kind of figure in `scaled`, which starts as a copy
 * of the nearest run and keeps its indices. */
#ifndef OFFGAUGE_PROFILE_SCALE_SCALER_H
#define OFFGAUGE_PROFILE_SCALE_SCALER_H

#include "profile/renumber.h"
#include "profile/scale/forecast.h"

#include <math.h>

enum { NO_RECORD = UINT32_MAX };

/* One record as each run has it; NULL in a run that lacks it. */
struct records {
    const void *in[RUN_LIMIT];
};

/* A forecast that a loop depends on. */
struct concern {
    const char *what; /* "iterations" */
    struct series series;
};

struct loop_series {
    struct series calls, iterations, most_trips;
    struct concern concern; /* the least certain */
};

struct scaler {
    struct arena *arena, *scratch; /* for the result, and for everything else */
    const struct ladder *ladder;
    const struct profile *nearest;
    struct profile *scaled;
    struct numbering counterparts[RUN_LIMIT]; /* each run's index for the nearest run's, or NO_RECORD */
    struct forecaster forecaster;
    struct loop_series *loops;
    struct series *segment_counts, *array_bytes;
    bool overflowed;
};

/* Fills `counterparts`. Fails if the runs are not of one program. */
bool scaler_match(struct scaler *scaler, struct error *error);

struct records node_records(const struct scaler *scaler, uint32_t index);
struct records segment_records(const struct scaler *scaler, uint32_t index);
struct records access_records(const struct scaler *scaler, uint32_t index);
struct records array_records(const struct scaler *scaler, uint32_t index);

/* A 64-bit member of each record; `absent` where there is none. That is 0 for a count, and else NAN. */
#define SERIES(scaler, records, type, member, absent) \
    series_at((scaler), &(records), offsetof(struct type, member), (absent))
struct series series_at(const struct scaler *scaler, const struct records *records, size_t offset,
                        double absent);

/* Entry by entry. A ratio to 0 is NAN. */
struct series series_product(const struct series *one, const struct series *other);
struct series series_ratio(const struct series *above, const struct series *below);

/* Rounded, and within what a profile can hold; past that, `overflowed` is set. */
uint64_t to_count(struct scaler *scaler, double value);
int64_t to_offset(struct scaler *scaler, double value);

/* 1 where there was nothing before. */
static inline double growth(double after, double before)
{
    return before > 0 ? after / before : 1;
}

static inline double series_growth(const struct series *series)
{
    return growth(series->at[TARGET], series->at[0]);
}

/* Of a loop's mean trip count. */
double trips_growth(const struct scaler *scaler, uint32_t node);

/* The node itself, if `depth` is its own. */
uint32_t ancestor_at(const struct profile *profile, uint32_t node, uint32_t depth);

/* Makes whole numbers in the proportions of `parts` that add up to `total`. */
void share_out(const double *parts, size_t count, uint64_t total, uint64_t *shares);

/* For each node of a profile, a measure of its own work: operations, and words moved. */
double *own_work(struct arena *arena, const struct profile *profile);

/* The steps, in the order in which they must run. */
void scale_counts(struct scaler *scaler);
void scale_verdicts(struct scaler *scaler);
void scale_patterns(struct scaler *scaler);
void scale_footprints(struct scaler *scaler);
void scale_samples(struct scaler *scaler);
void scale_windows(struct scaler *scaler);
void scale_outside_calls(struct scaler *scaler);
void scale_times(struct scaler *scaler);

#endif
