/* A projection as a plan of work: steps, directives, and what still limits the job. See docs/plan.md. */
#ifndef OFFGAUGE_MODEL_DECIDE_PLAN_H
#define OFFGAUGE_MODEL_DECIDE_PLAN_H

#include "model/decide/port/port.h"
#include "model/decide/steps.h"

/* A loop that stays on the host and costs the ported job a notable share, by itself or in copies. */
struct holdback {
    uint32_t loop;
    double
        host_seconds; /* NAN without CPU times; of a loop around kernels, only its code outside inner loops */
    double copy_seconds; /* of the copies that it forces again and again */
    index_list arrays;   /* that those move */
    /* The job if the loop were rewritten to run on threads, with the same work; NAN if that gains nothing, or
     * the loop does what no GPU can. */
    double rewritten_seconds;
};

struct plan {
    const struct projection *projection;
    step_list steps;
    size_t advised_steps;    /* the first of them, which `port` is for */
    struct port_advice port; /* its kernels are in the order of the steps */
    /* At the least, what the copies at the ends of the data regions take beyond the estimate's transfers. */
    double unpriced_copy_seconds;
    enum dialect dialect;
    LIST(struct holdback) holdbacks; /* after the last step; dearest first */
};

struct plan_request {
    struct port_request port;
    size_t last_step; /* to advise on; 0, or more than there are, is all */
};

struct plan plan_from(struct arena *arena, const struct projection *projection, struct plan_request request);

#endif
