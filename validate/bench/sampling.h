/* Repeats something until its time is stable. */
#ifndef OFFGAUGE_BENCH_SAMPLING_H
#define OFFGAUGE_BENCH_SAMPLING_H

#include "record.h"

enum { SAMPLE_LIMIT = 100 };

/* Its seconds are those that the samples report, so what it does depends on nothing else. */
struct sampling {
    double warm_seconds;  /* discarded; at least one run is */
    double batch_seconds; /* a sample repeats the work until it lasts this long, */
    int largest_batch;    /* but no more often than this */
    int fewest_samples, most_samples;
    double stable_spread; /* stop once the spread is below this, after twice the fewest samples */
    double most_seconds;  /* and after this in any case */
};

extern const struct sampling hot_sampling, single_sampling, quick_sampling;

/* Does the work `count` times in a row, and gives the time of them all. */
typedef bool timed_work(void *context, int count, double *seconds);

/* False only if `work` was. */
bool sample(const struct sampling *sampling, timed_work *work, void *context, struct bench_timing *timing);

#endif
