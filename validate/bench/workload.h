/* A workload is a kernel with its sizes, its threads and its data. */
#ifndef OFFGAUGE_BENCH_WORKLOAD_H
#define OFFGAUGE_BENCH_WORKLOAD_H

#include "kernels/list.h"
#include "record.h"

enum {
    BENCH_ARRAY_LIMIT = 5,
    BENCH_BLOCK = 256, /* BLOCK_THREADS of kernels/portable.h */
    BENCH_STREAM_LIMIT = 8,
};

enum bench_element { ELEMENT_FP32, ELEMENT_FP64, ELEMENT_INT32, ELEMENT_INT64 };

enum bench_extent {
    EXTENT_NONE, /* ends a list of arrays */
    EXTENT_ONE,
    EXTENT_THREADS, /* n for each dimension */
    EXTENT_HALO,    /* n + 2 for each dimension */
    EXTENT_BLOCKS,
    EXTENT_M,
    EXTENT_N_PLUS_M,
    EXTENT_N_BY_M,
    EXTENT_TABLE,
};

enum bench_fill {
    FILL_OUTPUT,     /* zeros */
    FILL_RANDOM,     /* 0.5 to 1.5, or any bits */
    FILL_PLACES,     /* random places in the table */
    FILL_ROW_STARTS, /* of rows with 1 to 2m - 1 entries */
    FILL_BAND,       /* columns up to `table` after the diagonal, for such rows */
    FILL_CYCLE,      /* one random cycle through the table's 128-byte lines */
    FILL_CURSORS,    /* places on that cycle; also an output */
};

struct bench_array {
    enum bench_element element;
    enum bench_extent extent;
    enum bench_fill fill;
    int width; /* elements for each of the extent's; 0 is 1 */
};

enum bench_feature {
    FEATURE_FP64 = 1,
    FEATURE_FP16 = 2,
    FEATURE_ATOMIC64 = 4,
    FEATURE_FLOAT_ATOMICS = 8, /* in hardware */
};

struct bench_workload {
    const char *name;
    enum bench_kernel kernel;
    enum bench_kind kind;
    struct bench_sizes sizes; /* the largest; 0 for one that the kernel ignores */
    struct bench_array arrays[BENCH_ARRAY_LIMIT + 1];
    int block[3];   /* one for each dimension, innermost first; none is BENCH_BLOCK in one dimension */
    bool reduction; /* it runs on as many threads as the device holds */
    unsigned needs; /* features, besides what its arrays need */

    /* Probes. */
    const char *unit;
    double work_per_step; /* of a thread */
    bool per_unit;        /* n is for each compute unit */
    bool grows;           /* m doubles until a launch is long enough to time */
    bool periodic;        /* outputs repeat, so that a twin of bench_period threads gives them all */
    int last_table;       /* it runs again with the table doubled, up to this */
};

/* Ends with a zeroed row. */
extern const struct bench_workload bench_workloads[];
/* The pipeline runs with each of these; ends with 0. */
extern const int bench_pipeline_streams[];

/* NULL if there is none. */
const struct bench_workload *bench_workload_named(const char *name);

int bench_dimensions(const struct bench_workload *workload);
int bench_period(struct bench_sizes sizes);
bool bench_is_output(const struct bench_array *array);
size_t bench_element_size(enum bench_element element);
size_t bench_array_length(const struct bench_workload *workload, const struct bench_array *array,
                          struct bench_sizes sizes);
size_t bench_array_bytes(const struct bench_workload *workload, const struct bench_array *array,
                         struct bench_sizes sizes);

/* Gives each of the workload's arrays its first contents: the same on every machine. */
void bench_fill(const struct bench_workload *workload, struct bench_sizes sizes, void *const *arrays);

/* Runs a kernel's C twin. */
void bench_run_twin(enum bench_kernel kernel, void *const *arrays, struct bench_sizes sizes);

extern const char *const bench_kernel_functions[KERNEL_COUNT];
extern const int bench_kernel_arrays[KERNEL_COUNT];

#endif
