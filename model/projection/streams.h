/* What streams hide: copy-in, kernels and copy-out as a pipeline. docs/transfers.md gives the formula. */
#ifndef OFFGAUGE_MODEL_PROJECTION_STREAMS_H
#define OFFGAUGE_MODEL_PROJECTION_STREAMS_H

#include "model/projection/pricing.h"

enum engine {
    ENGINE_COPY_IN,
    ENGINE_KERNELS,
    ENGINE_COPY_OUT,
    ENGINE_COPIES,  /* a single copy engine, for both directions */
    ENGINE_STREAMS, /* no engine is kept busy: more streams would be faster */
    ENGINE_COUNT
};

/* What one item takes at each stage. */
struct stages {
    double in_seconds, kernel_seconds, out_seconds;
    /* What the kernels would take if other streams' kernels filled the part of the device that they leave. */
    double crowded_seconds;
};

struct pipeline_time {
    double seconds;
    enum engine bound;
};

/* For `items` alike and independent items that are dealt to the streams in turn. */
struct pipeline_time pipeline_time(const struct target *target, struct stages stages, double items,
                                   uint32_t streams);

struct pipeline {
    /* A host loop whose iterations are the items, or a kernel whose launches are each cut into pieces. */
    uint32_t node;
    bool cut;
    double items; /* in each call */
    struct stages stages;
    enum engine bound;
    double serial_seconds, seconds; /* over all calls, on one stream and on all */
};

typedef LIST(struct pipeline) pipeline_list;

/* Those that save most together. `copies` are by call context, as array_copies gives them. */
pipeline_list find_pipelines(struct arena *arena, const struct scenario *scenario, kernel_list kernels,
                             copy_list copies);

#endif
