/* What one tool's output says of one device. Values are in seconds, bytes and hertz. */
#ifndef OFFGAUGE_VALIDATE_CALIBRATE_SURVEY_H
#define OFFGAUGE_VALIDATE_CALIBRATE_SURVEY_H

#include "base/file.h"
#include "base/process.h"
#include "base/units.h"

enum { SURVEY_FILE_BYTES = 4 << 20, SURVEY_DEVICE_LIMIT = 256, SURVEY_FINDING_LIMIT = 4096 };

enum figure {
    /* As a driver reports them. */
    FIGURE_UNITS,
    FIGURE_TOP_CLOCK,
    FIGURE_FP32_LANES,
    FIGURE_WARP_WIDTH,
    FIGURE_UNIT_THREADS,
    FIGURE_BLOCK_THREADS,
    FIGURE_UNIT_BLOCKS,
    FIGURE_UNIT_REGISTERS,
    FIGURE_UNIT_SHARED,
    FIGURE_L2_SIZE,
    FIGURE_MEMORY_SIZE,
    FIGURE_MEMORY_CLOCK,
    FIGURE_BUS_BITS,
    FIGURE_COPY_ENGINES,
    FIGURE_INTEGRATED,
    FIGURE_CONCURRENT,
    FIGURE_COOPERATIVE,

    /* Timed: this and all that follow. */
    FIGURE_CLOCK,
    FIGURE_FP16,
    FIGURE_FP32,
    FIGURE_FP32_SCALAR,
    FIGURE_FP64,
    FIGURE_INT,
    FIGURE_INT_MULTIPLY,
    FIGURE_SPECIAL,
    FIGURE_CONVERT64,
    FIGURE_FP32_LATENCY,
    FIGURE_FP64_LATENCY,
    FIGURE_DIVIDE_LATENCY,
    FIGURE_SQRT_LATENCY,
    FIGURE_GEMM_FP64,
    FIGURE_GEMM_FP32,
    FIGURE_GEMM_TF32,
    FIGURE_GEMM_FP32_OR_TF32,
    FIGURE_GEMM_FP16,
    FIGURE_GEMM_FP16_ACC16,
    FIGURE_GEMM_BF16,
    FIGURE_L1_READ,
    FIGURE_READ,
    FIGURE_WRITE,
    FIGURE_ADD, /* two reads for each write */
    FIGURE_COPY,
    FIGURE_DRIVER_COPY,
    FIGURE_LOAD_LATENCY,
    FIGURE_ATOMIC32,
    FIGURE_ATOMIC64,
    FIGURE_ATOMIC_SAME,
    FIGURE_DISPATCH,
    FIGURE_LAUNCH_QUEUED,
    FIGURE_LAUNCH_BACKLOG,
    FIGURE_LAUNCH_SYNCED,
    FIGURE_STARTUP,
    FIGURE_PINNED_IN,
    FIGURE_PINNED_OUT,
    FIGURE_PAGEABLE_IN,
    FIGURE_PAGEABLE_OUT,
    FIGURE_COUNT
};

struct figure_kind {
    const char *name; /* in reports */
    enum quantity quantity;
    const char *probe; /* of offgauge-bench; NULL where there is none */
};

extern const struct figure_kind figure_kinds[FIGURE_COUNT];

struct finding {
    enum figure figure;
    double value;
    double bytes; /* of all the data that it was timed on; NAN where that is not known */
};

struct survey {
    const char *tool, *path;
    const char *device;       /* empty where the file names none */
    const char *backend;      /* "OpenCL", "CUDA" and so on, or empty */
    const char *architecture; /* "sm_86", "gfx90a", or empty */
    bool cpu;
    bool asked_for; /* someone chose this very device */
    LIST(struct finding) findings;
    word_list notes;
};

typedef LIST(struct survey) survey_list;

/* Accepts any bytes, and adds one survey for each tool whose results they hold. `path` is only for messages
 * and sources. `device` chooses among several, by number or by a part of the name; it may be NULL. */
bool surveys_read(struct arena *arena, const char *path, struct bytes contents, const char *device,
                  survey_list *surveys, struct error *error);

/* Of the findings on `least` to `most` bytes, that on the most; of equals, the last. One whose size is not
 * known counts as the largest there can be. NULL where there is none. */
const struct finding *survey_largest(const struct survey *survey, enum figure figure, double least,
                                     double most);

/* The largest one's value, or NAN. */
double survey_value(const struct survey *survey, enum figure figure);

#endif
