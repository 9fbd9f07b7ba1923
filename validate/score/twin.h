/* The model's estimate for one of the bench's kernels, from a profile of its C twin. */
#ifndef OFFGAUGE_VALIDATE_SCORE_TWIN_H
#define OFFGAUGE_VALIDATE_SCORE_TWIN_H

#include "model/kernel.h"
#include "validate/bench/workload.h"

/* The twin runs twice, so that the model prices both a first launch and the steady state. */
enum { TWIN_LAUNCHES = 2 };

/* Of one launch, or of one pass through a pipeline. */
struct twin_estimate {
    double seconds;         /* like bench_result.hot: queued, with its gap, in the steady state */
    double cold_seconds;    /* like bench_result.cold; NAN for a pipeline */
    double control_seconds; /* a data-sheet roofline and 5 us; NAN for a pipeline, or without peaks */
    const char *bound;
};

/* The sizes of one launch: a pipeline gives each stream a part. */
struct bench_sizes twin_sizes(const struct bench_result *result);

/* The kernel's outermost loop; PROFILE_ROOT if it never ran. */
uint32_t twin_node(const struct profile *profile, const struct bench_workload *workload);

/* `profile` is of TWIN_LAUNCHES launches at twin_sizes. */
bool twin_estimate(const struct profile *profile, const struct target *target,
                   const struct bench_workload *workload, const struct bench_result *result,
                   struct twin_estimate *estimate, struct error *error);

/* Bit for bit. */
bool twin_estimates_equal(const struct twin_estimate *one, const struct twin_estimate *other);

#endif
