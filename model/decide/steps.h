/* The order in which to port a projection's kernels. */
#ifndef OFFGAUGE_MODEL_DECIDE_STEPS_H
#define OFFGAUGE_MODEL_DECIDE_STEPS_H

#include "model/projection/projection.h"

/* Loops that are ported together, because only together do they shorten the job by much. */
struct plan_step {
    index_list loops;        /* by place */
    struct job_estimate job; /* with this step and all before it done */
};

typedef LIST(struct plan_step) step_list;

/* Each kernel is in one step, and the last step's job is the projection's. */
step_list order_steps(struct arena *arena, const struct projection *projection);

#endif
