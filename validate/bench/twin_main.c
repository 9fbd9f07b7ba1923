/* The program that `offgauge validate` profiles: twin WORKLOAD N M TABLE LAUNCHES. */
#include "workload.h"

#include <stdio.h>
#include <stdlib.h>

enum { ARGUMENT_COUNT = 6, ALIGNMENT = 256 }; /* as device memory is aligned */

static int number(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

int main(int argc, char **argv)
{
    const struct bench_workload *workload = argc == ARGUMENT_COUNT ? bench_workload_named(argv[1]) : NULL;
    if (!workload) {
        fputs("usage: twin WORKLOAD N M TABLE LAUNCHES\n", stderr);
        return 2;
    }
    const struct bench_sizes sizes = {number(argv[2]), number(argv[3]), number(argv[4])};
    void *arrays[BENCH_ARRAY_LIMIT] = {0};
    bool allocated = true;
    for (int i = 0; i < BENCH_ARRAY_LIMIT && workload->arrays[i].extent; i++) {
        size_t bytes = bench_array_bytes(workload, &workload->arrays[i], sizes);
        arrays[i] = aligned_alloc(ALIGNMENT, (bytes / ALIGNMENT + 1) * ALIGNMENT);
        allocated = allocated && arrays[i];
    }
    if (allocated) {
        bench_fill(workload, sizes, arrays);
        for (int launches = number(argv[5]); launches > 0; launches--)
            bench_run_twin(workload->kernel, arrays, sizes);
    } else {
        fprintf(stderr, "there is not enough memory for the twin of %s\n", workload->name);
    }
    for (int i = 0; i < BENCH_ARRAY_LIMIT; i++)
        free(arrays[i]);
    return !allocated;
}
