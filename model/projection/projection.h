/* The whole job on one GPU: a pure function of a program, a target and the options. */
#ifndef OFFGAUGE_MODEL_PROJECTION_PROJECTION_H
#define OFFGAUGE_MODEL_PROJECTION_PROJECTION_H

#include "model/projection/pricing.h"

enum decision {
    DECISION_KERNEL,
    DECISION_INSIDE_KERNEL, /* see `other` */
    DECISION_NOT_PARALLEL,
    DECISION_OBSTACLE,
    DECISION_NOT_NAMED,
    DECISION_OTHER_LEVEL, /* `other` is a kernel inside it, or around it in some of its calls */
    DECISION_TOO_SMALL,
    DECISION_LAUNCHES,
    DECISION_FEW_THREADS,
    DECISION_SLOWER,
    DECISION_TRANSFERS,
    DECISION_SMALL_GAIN,
    DECISION_COUNT
};

/* Figures that need a CPU time are NAN without one. */
struct loop_outcome {
    enum decision decision;
    uint32_t other; /* a loop, or NO_LOOP */
    bool holds_kernel;
    bool saves_copies; /* a chosen kernel that would not be worth it for its own time */
    /* For a kernel, the first loop that it gives threads to although it is not portable; or NO_LOOP. */
    uint32_t unsafe_loop;

    /* Kernels are priced, and so are the rejected candidates, as if each were added to the kernels. */
    bool priced;
    struct price price;
    bool few_threads; /* too few to fill the device */
    double transfer_seconds, total_seconds, speedup;
    double cpu_flops_per_second, gpu_flops_per_second; /* the second over the kernel's time alone */
    struct copy dearest_copy;                          /* zeroed if it needs none */
};

struct projection {
    struct scenario scenario;
    bool automatic;
    struct loop_outcome *outcomes; /* for each loop of the program */
    index_list kernels;            /* loops: as they were named, or else by place */
    copy_list copies;              /* dearest first */
    size_t unexamined_loops;       /* that the automatic choice had no room for */

    /* projected = host + offloaded, and offloaded = kernel + launch + transfer. */
    double cpu_seconds, projected_seconds, speedup, host_seconds;
    double offloaded_seconds, kernel_seconds, launch_seconds, transfer_seconds;
    double result_seconds;  /* the part of the transfers that fetches the results of reductions */
    double planned_seconds; /* known even without CPU times, but only fit to rank targets */
    double startup_seconds, cold_seconds; /* paid once, and in none of the above */
    double speedup_with_startup;

    double device_bytes; /* if all the kernels' arrays are on the device together */
    bool fits;
};

/* With no offloads it chooses the kernels itself. The result points into the scenario's program and target.
 */
bool project(struct arena *arena, const struct scenario *scenario, offload_list offloads,
             struct projection *projection, struct error *error);

#endif
