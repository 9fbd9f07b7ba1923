#include "profiler/counters/memory_rate.h"

#include "profiler/counters/known_work.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RATE_TRIALS = 5, RATE_STREAMS = 4 };

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* One word of each line, in several streams, which keeps the most lines in flight. */
__attribute__((no_sanitize("address", "undefined"))) static void touch_lines(const volatile char *data,
                                                                             size_t bytes)
{
    size_t part = bytes / RATE_STREAMS;
    for (size_t offset = 0; offset < part; offset += KNOWN_LINE_BYTES)
        for (size_t stream = 0; stream < RATE_STREAMS; stream++)
            (void)data[stream * part + offset];
}

double memory_read_rate(void)
{
    size_t bytes = known_sweep_bytes();
    char *data = malloc(bytes);
    if (!data)
        return INFINITY;
    double best = 0;
    memset(data, 1, bytes);
    for (int trial = 0; trial < RATE_TRIALS; trial++) {
        known_flush(data, bytes);
        double start = thread_seconds();
        touch_lines(data, bytes);
        best = fmax(best, (double)bytes / (thread_seconds() - start));
    }
    free(data);
    return best;
}
