/* A set of candidates that are kernels, with the job's time kept up to date as the set changes. */
#ifndef OFFGAUGE_MODEL_PROJECTION_SELECTION_H
#define OFFGAUGE_MODEL_PROJECTION_SELECTION_H

#include "model/projection/candidates.h"

struct selection_cost {
    double host_seconds, device_seconds, copy_seconds, fault_seconds;
    double kernels, step_kernels; /* the second are those of them that run in the step loop */
};

struct array_cost {
    double seconds, kept_seconds, fault_seconds, kept_fault_seconds;
    bool stale, changed; /* since it was worked out, and since the selection was last kept */
};

struct selection {
    struct arena *arena;
    const struct candidates *candidates;
    const struct program *program;
    struct transfer_setting transfers;
    bool *chosen;    /* for each candidate */
    bool *is_kernel; /* for each node */
    struct array_cost *arrays;
    struct selection_cost cost, kept_cost; /* read the first through selection_cost */
    index_list flipped, changed_arrays;    /* since it was last kept */
    double work; /* the touches of arrays that it has gone through: a clock that is the same in every run */
};

/* The chosen candidates, in the order of their loops. */
kernel_list selection_kernels(struct arena *arena, const struct selection *selection);

/* With no kernels. */
struct selection selection_empty(struct arena *arena, const struct scenario *scenario,
                                 const struct candidates *candidates);

/* Adding one drops its rivals. */
void selection_add(struct selection *selection, uint32_t candidate);
void selection_drop(struct selection *selection, uint32_t candidate);

/* Whether it is chosen or not, with no regard for its rivals. */
void selection_flip(struct selection *selection, uint32_t index);

/* Works out again only the copies of the arrays that changes have touched. */
struct selection_cost selection_cost(struct selection *selection);

void selection_keep(struct selection *selection);
/* Goes back to where it was last kept. */
void selection_undo(struct selection *selection);

#endif
