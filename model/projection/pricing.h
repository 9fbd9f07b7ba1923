/* The cost of one source loop as a kernel, over all its call contexts. */
#ifndef OFFGAUGE_MODEL_PROJECTION_PRICING_H
#define OFFGAUGE_MODEL_PROJECTION_PRICING_H

#include "model/projection/offload.h"
#include "model/projection/transfers.h"

/* Zeroed, these are the defaults. */
struct projection_options {
    enum port port;
    enum launch_mode launch;
    enum data_mode data;
    enum host_memory memory;
    uint32_t streams, launch_batch, ranks_per_gpu; /* 0 is 1 */
    bool hide_transfers;
};

/* What is being projected onto what. */
struct scenario {
    const struct program *program;
    const struct target *target;
    struct projection_options options;
};

enum pricing {
    PRICING_MODEL,    /* by the kernel model */
    PRICING_ROUGH,    /* by a roofline, for the smallest of very many loops */
    PRICING_LIBRARY,  /* a call of a GPU's BLAS */
    PRICING_COUNTERS, /* a bound for a counted region */
    PRICING_COUNT
};

/* For an MPI job, it is the busiest GPU's share. */
struct price {
    enum pricing method;
    struct mapping mapping;
    bool teams; /* see teams.h */
    struct kernel_estimate estimate;
    double result_seconds; /* for copying the results of reductions back after each launch */
};

struct priced_kernel {
    uint32_t loop;
    struct price price;
};

typedef LIST(struct priced_kernel) kernel_list;

/* `kernels` are the nodes of all the kernels, which decide what stays in the device's caches. While they are
 * not known, pass an empty list: all that the enclosing loop touches is then taken to be on the device. */
bool price_loop(const struct scenario *scenario, struct offload offload, index_list kernels,
                struct price *price, struct error *error);

/* With PRICING_ROUGH, at a small part of the cost. */
struct price price_roughly(const struct scenario *scenario, struct offload offload);

/* All that it costs but the copies of its arrays. */
double price_seconds(const struct price *price);

/* The part of price_seconds that falls to one of the loop's contexts. */
double price_in_context(const struct program *program, const struct priced_kernel *kernel, uint32_t node);

struct transfer_setting scenario_transfers(const struct scenario *scenario, const bool *is_kernel);

#endif
