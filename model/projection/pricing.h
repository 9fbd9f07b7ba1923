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
};

/* What is being projected onto what. */
struct scenario {
    const struct program *program;
    const struct target *target;
    struct projection_options options;
};

struct price {
    struct mapping mapping;
    struct kernel_estimate estimate;
    double result_seconds; /* for copying the results of reductions back after each launch */
};

/* `kernels` are the nodes of all the kernels, which decide what stays in the device's caches. While they are
 * not known, pass an empty list: all that the enclosing loop touches is then taken to be on the device. */
bool price_loop(const struct scenario *scenario, struct offload offload, index_list kernels,
                struct price *price, struct error *error);

/* With the fastest collapse that keeps the loop's meaning. False if the target cannot run it. */
bool price_best(const struct scenario *scenario, uint32_t loop, struct price *price);

/* All that it costs but the copies of its arrays. */
double price_seconds(const struct price *price);

/* The first of the inner loops that `collapse` gives threads to whose iterations depend on each other, or
 * NO_LOOP. */
uint32_t collapse_obstacle(const struct program *program, uint32_t loop, uint32_t collapse);

struct transfer_setting scenario_transfers(const struct scenario *scenario, const bool *is_kernel);

#endif
