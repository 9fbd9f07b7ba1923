/* What a run of offgauge-bench finds. docs/bench-format.md describes the file that holds it.
 * The structs hold no pointers, so that they can pass between processes. */
#ifndef OFFGAUGE_BENCH_RECORD_H
#define OFFGAUGE_BENCH_RECORD_H

#include <stdbool.h>
#include <stddef.h>

#define BENCH_FORMAT "offgauge-bench"

enum { BENCH_FORMAT_VERSION = 1, BENCH_NAME_SIZE = 128, BENCH_NOTE_SIZE = 512 };

/* Text that is not known is empty, and a figure that is not known is NAN. */
struct bench_device {
    char backend[BENCH_NAME_SIZE]; /* "cuda" or "opencl" */
    char type[BENCH_NAME_SIZE];    /* "gpu", "cpu" or "other" */
    char name[BENCH_NAME_SIZE], vendor[BENCH_NAME_SIZE], driver[BENCH_NAME_SIZE], runtime[BENCH_NAME_SIZE];
    char architecture[BENCH_NAME_SIZE]; /* "sm_90", "gfx1100" */

    /* As the driver reports them. OpenCL's compute unit is an SM on NVIDIA, a CU on CDNA, a pair of CUs on
     * RDNA and an EU on Intel. */
    double compute_units, warp_width;
    double max_threads_per_unit, max_blocks_per_unit, max_threads_per_block, registers_per_unit;
    double shared_bytes_per_unit, shared_bytes_per_block, l2_bytes, memory_bytes, memory_bus_bits;
    double clock_hertz, memory_clock_hertz; /* the highest */
    double copy_engines;
    double integrated, concurrent_kernels; /* 0 or 1 */

    double startup_seconds; /* measured: from the first call of the driver to a usable device */
};

/* A member of struct bench_device, whose name is also its key in the file. */
struct bench_device_field {
    const char *key;
    size_t offset;
    enum { BENCH_FIELD_TEXT, BENCH_FIELD_FIGURE, BENCH_FIELD_FLAG } type;
};

/* Ends with a zeroed row. */
extern const struct bench_device_field bench_device_fields[];

enum bench_kind { BENCH_PROBE, BENCH_KERNEL, BENCH_PIPELINE, BENCH_KIND_COUNT };

enum bench_status {
    BENCH_NOT_RUN, /* the run ended before its turn */
    BENCH_OK,      /* timed, and its output was right; no other status has times */
    BENCH_SKIPPED, /* the device lacks what it needs */
    BENCH_FAILED,
    BENCH_WRONG, /* its output differs from the C twin's */
    BENCH_STATUS_COUNT
};

extern const char *const bench_kind_names[BENCH_KIND_COUNT];
extern const char *const bench_status_names[BENCH_STATUS_COUNT];

/* The arguments that every kernel takes. */
struct bench_sizes {
    int n;     /* threads along each dimension */
    int m;     /* steps in a thread */
    int table; /* elements of an array that threads share */
};

/* Of one launch, copy or pass. With no samples, it was not measured and the figures are NAN. */
struct bench_timing {
    double seconds; /* the median */
    double fastest_seconds;
    double spread; /* the standard deviation over the mean */
    int samples;
};

struct bench_result {
    char name[BENCH_NAME_SIZE];
    enum bench_kind kind;
    enum bench_status status;
    char note[BENCH_NOTE_SIZE]; /* why, unless the status is BENCH_OK */

    struct bench_sizes sizes; /* 0 where one does not apply */
    int streams;              /* of a pipeline */
    double bytes;             /* the data that it works on; tells the results of one probe apart */
    double work;              /* of a probe, in `unit`s: its rate is work / hot.seconds */
    char unit[BENCH_NAME_SIZE];

    struct bench_timing hot;  /* repeated back to back, so with the gap between queued launches */
    struct bench_timing cold; /* one launch after the caches were flushed */
    double clock_hertz;       /* of the cores, measured straight after `hot` */
};

/* With nothing known. */
struct bench_device bench_device_unknown(void);
struct bench_result bench_result_not_run(const char *name, enum bench_kind kind);

#endif
