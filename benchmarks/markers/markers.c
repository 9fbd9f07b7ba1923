/* Times a pair of markers against a pair of calls of a shared library's function that does next to nothing.
 */
#include <offgauge.h>

#include <errno.h>
#include <stdio.h>
#include <time.h>

enum { PAIRS = 20000000, TRIALS = 9 };

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double markers_seconds(void)
{
    double start = thread_seconds();
    for (int i = 0; i < PAIRS; i++) {
        offgauge_begin("region");
        offgauge_end("region");
    }
    return thread_seconds() - start;
}

static double calls_seconds(void)
{
    int *(*volatile call)(void) = __errno_location;
    double start = thread_seconds();
    for (int i = 0; i < PAIRS; i++) {
        call();
        call();
    }
    return thread_seconds() - start;
}

int main(void)
{
    double markers = 1e9, calls = 1e9;
    for (int trial = 0; trial < TRIALS; trial++) {
        double marked = markers_seconds(), called = calls_seconds();
        markers = marked < markers ? marked : markers;
        calls = called < calls ? called : calls;
    }
    printf("begin and end: %.1f ns, %.2f times two empty library calls\n", 1e9 * markers / PAIRS,
           markers / calls);
    return 0;
}
