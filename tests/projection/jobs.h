/* Small jobs, built by hand, that several tests project. Their arrays have ten million doubles. */
#ifndef OFFGAUGE_TESTS_PROJECTION_JOBS_H
#define OFFGAUGE_TESTS_PROJECTION_JOBS_H

#include "tests/projection/sketch.h"
#include "tests/support/reading.h"

enum { CELLS = 10000000, ARRAY_BYTES = 8 * CELLS };
enum { INPUT_LINE = 10, STEP_LINE = 20, STREAM_LINE = 30, OUTPUT_LINE = 90 };
enum { INPUT_NODE = 1, STEP_NODE, STREAM_NODE };
enum { X, Y }; /* the arrays */

/* An H100 whose link has round figures: 10 GB/s and 10 us, so that one array takes 8.01 ms. */
#define CARD                                                                                 \
    "--target h100 --set pageable_to_device=10GB/s --set pageable_from_device=10GB/s --set " \
    "copy_latency=10us"

/* The host fills x and y in 0.1 s, and each of `steps` steps streams x into y in 10 ms. The job is not
 * finished: a test can add to the step before it calls job_output. */
struct profile streaming_job(uint64_t steps);

/* The host reads an array at the end, in 0.1 s. The times of the step loop and the job follow from the rest.
 */
void job_output(struct profile *profile, uint32_t array);

/* Saves the profile, and gives the first projection of `offgauge project` with these options. */
json_t *projected(struct profile *profile, const char *options);

/* Of a loop that is not a kernel. */
void assert_decision(json_t *projection, int line, const char *decision);
size_t kernel_count(json_t *projection);

#endif
