/* The whole job on one GPU: a pure function of a program, a target and the options. */
#ifndef OFFGAUGE_MODEL_PROJECTION_PROJECTION_H
#define OFFGAUGE_MODEL_PROJECTION_PROJECTION_H

#include "model/projection/job_estimate.h"

enum decision {
    DECISION_KERNEL,
    DECISION_INSIDE_KERNEL, /* see `other` */
    DECISION_NOT_PARALLEL,
    DECISION_UNDECIDED, /* the profile cannot tell whether it is parallel */
    DECISION_OBSTACLE,
    DECISION_EXCLUDED,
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
    /* What of its program_loop.host_seconds stays on the CPU. Where it launches kernels, that is only its own
     * code, without the loops inside it. */
    double left_seconds;
    double forced_seconds; /* of the copies that recur because it runs on the host */

    /* Kernels are priced, and so are the rejected candidates, as if each were added to the kernels. */
    bool priced;
    struct price price;
    bool few_threads; /* too few to fill the device */
    double transfer_seconds, total_seconds, speedup;
    double fault_seconds; /* the part of its CPU time that stays there: see faults.h */
    double cpu_flops_per_second, gpu_flops_per_second; /* the second over the kernel's time alone */
    struct copy dearest_copy;                          /* zeroed if it needs none */
};

struct projection {
    struct scenario scenario;
    bool automatic;
    struct loop_outcome *outcomes; /* for each loop of the program */
    index_list kernels;            /* loops: as they were named, or else by place */
    /* The same with their mappings. Given to project(), they are priced on another target with no search. */
    offload_list offloads;
    struct job_estimate job;
    /* Loops that might be kernels for all that the profile can tell, and that hold a notable share of the
     * projected job; hottest first. With any, the job may be faster than projected. */
    index_list undecided;
};

/* With no offloads it chooses the kernels itself. The result points into the scenario's program and target.
 */
bool project(struct arena *arena, const struct scenario *scenario, offload_list offloads,
             struct projection *projection, struct error *error);

/* The job with only these of the projection's priced loops as kernels, at the prices that they have there.
 * None may lie inside another. */
struct job_estimate projection_with(struct arena *arena, const struct projection *projection,
                                    index_list loops);

/* The job's projected_seconds with the same kernels, at three stages of a port. */
struct port_stages {
    double per_launch_seconds, resident_seconds; /* direct ports */
    double ideal_seconds;                        /* with resident data */
};

struct port_stages projection_stages(const struct projection *projection);

#endif
