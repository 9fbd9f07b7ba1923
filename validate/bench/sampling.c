#include "sampling.h"

#include <math.h>
#include <stdlib.h>

/* Ends the warm-up on a clock that stands still. */
enum { WARM_RUN_LIMIT = 200 };

/* The warm-up lets clocks rise, and lets one thread pass through a large cache. */
const struct sampling hot_sampling = {.warm_seconds = 0.15,
                                      .batch_seconds = 5e-3,
                                      .largest_batch = 2048,
                                      .fewest_samples = 5,
                                      .most_samples = SAMPLE_LIMIT,
                                      .stable_spread = 0.005,
                                      .most_seconds = 0.4};
const struct sampling single_sampling = {
    .largest_batch = 1, .fewest_samples = 5, .most_samples = 30, .stable_spread = 0.005, .most_seconds = 0.2};
const struct sampling quick_sampling = {.largest_batch = 1, .fewest_samples = 2, .most_samples = 2};

static bool warm_up(const struct sampling *sampling, timed_work *work, void *context, int *batch)
{
    double total = 0, seconds = 0;
    if (!work(context, 1, &seconds)) /* the first may be slow for reasons of its own */
        return false;
    *batch = 1;
    for (int run = 0; run < WARM_RUN_LIMIT && total < sampling->warm_seconds; run++) {
        if (!work(context, *batch, &seconds))
            return false;
        total += seconds;
        if (seconds < sampling->batch_seconds && *batch * 2 <= sampling->largest_batch)
            *batch *= 2;
    }
    return true;
}

static double spread_of(const double *samples, int count)
{
    double mean = 0, squares = 0;
    for (int i = 0; i < count; i++)
        mean += samples[i] / count;
    for (int i = 0; i < count; i++)
        squares += (samples[i] - mean) * (samples[i] - mean);
    return sqrt(squares / (count - 1)) / mean;
}

static bool enough(const struct sampling *sampling, const double *samples, int count, double total)
{
    if (count < sampling->fewest_samples)
        return false;
    return count >= sampling->most_samples || total >= sampling->most_seconds ||
           (count >= 2 * sampling->fewest_samples && spread_of(samples, count) < sampling->stable_spread);
}

static int by_value(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

bool sample(const struct sampling *sampling, timed_work *work, void *context, struct bench_timing *timing)
{
    double samples[SAMPLE_LIMIT], total = 0;
    int batch = 1, count = 0;
    if (!warm_up(sampling, work, context, &batch))
        return false;
    do {
        double seconds = 0;
        if (!work(context, batch, &seconds))
            return false;
        total += seconds;
        samples[count++] = seconds / batch;
    } while (count < SAMPLE_LIMIT && !enough(sampling, samples, count, total));
    qsort(samples, (size_t)count, sizeof *samples, by_value);
    *timing = (struct bench_timing){.seconds = (samples[(count - 1) / 2] + samples[count / 2]) / 2,
                                    .fastest_seconds = samples[0],
                                    .spread = spread_of(samples, count),
                                    .samples = count};
    return true;
}
