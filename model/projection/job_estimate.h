/* The whole job with a given set of priced kernels. */
#ifndef OFFGAUGE_MODEL_PROJECTION_JOB_ESTIMATE_H
#define OFFGAUGE_MODEL_PROJECTION_JOB_ESTIMATE_H

#include "model/projection/faults.h"
#include "model/projection/streams.h"

/* The job as one-off work and the iterations of program.step_node: time = once + steps x step. */
struct phases {
    double steps; /* 0 where there is no step loop: all is one-off work then */
    double cpu_once_seconds, cpu_step_seconds;
    double once_seconds, step_seconds;
};

/* Figures that need a CPU time are NAN without one. For an MPI job, host times are the slowest rank's and
 * device figures the busiest GPU's. */
struct job_estimate {
    /* projected = host + offloaded, and offloaded = kernel + launch + transfer - overlap. */
    double cpu_seconds, projected_seconds, speedup, host_seconds;
    double offloaded_seconds, kernel_seconds, launch_seconds, transfer_seconds;
    double fault_seconds;   /* the part of host_seconds that comes from the kernels' CPU time: see faults.h */
    double overlap_seconds; /* hidden by streams, or by options.hide_transfers */
    double result_seconds;  /* the part of the transfers that fetches the results of reductions */
    /* The likely range of projected_seconds and of offloaded_seconds. Measured times count as exact. */
    double low_seconds, high_seconds, offloaded_low_seconds, offloaded_high_seconds;
    double planned_seconds; /* known even without CPU times, but only fit to rank targets and choices */
    double startup_seconds, cold_seconds; /* paid once, and in none of the above */
    double speedup_with_startup;
    struct phases phases;

    copy_list copies; /* dearest first */
    pipeline_list pipelines;
    LIST(struct faults) faults;
    index_list device_arrays; /* those that the kernels need on the device, largest first */

    double device_bytes; /* on each GPU */
    bool fits;
    uint32_t gpus;       /* that the times are for: more than 1 only for an MPI job; 0 without kernels */
    double cards_needed; /* to hold all the data, if it can be split evenly; `gpus` where it fits */
};

/* It prices no kernel: its cost is one pass over the nodes, and over the code that touches the kernels'
 * arrays. No kernel may lie inside another. */
struct job_estimate job_estimate_of(struct arena *arena, const struct scenario *scenario,
                                    kernel_list kernels);

#endif
