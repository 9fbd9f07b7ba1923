/* Why a loop takes the time that it does on one GPU, and what would shorten it. */
#ifndef OFFGAUGE_MODEL_EXPLAIN_EXPLAIN_H
#define OFFGAUGE_MODEL_EXPLAIN_EXPLAIN_H

#include "model/explain/working.h"
#include "model/projection/pricing.h"

enum change {
    CHANGE_COLLAPSE,
    CHANGE_ORDER,
    CHANGE_BLOCK,
    CHANGE_LAYOUT,
    CHANGE_PADDING,
    CHANGE_RESTRICT,
    CHANGE_FP32,
    CHANGE_IDEAL,
    CHANGE_COUNT
};

/* A smaller one is within the model's error. */
static const double WORTHWHILE_GAIN = 1.05;

/* The best change of one kind. Only this kernel is priced with it. */
struct remedy {
    enum change change;
    struct mapping mapping;
    uint32_t lane_node;            /* CHANGE_ORDER: the loop that goes across lanes */
    index_list arrays;             /* CHANGE_LAYOUT and CHANGE_PADDING */
    uint32_t padding;              /* bytes for each row */
    const struct profile *profile; /* with the change */
    struct kernel_estimate estimate;
    double gain; /* the time without any change, over the time with it */
};

struct explanation {
    struct scenario scenario;
    struct offload offload;
    struct kernel_estimate estimate; /* as `project` gives it for the same kernels */
    uint32_t node;                   /* the call context that takes longest, which the working is of */
    uint32_t dependent_node;         /* the first of its threaded loops that is not known to allow threads, or
                                        PROFILE_ROOT */
    uint32_t shared_node; /* with teams, the shared loop that the working is of; else PROFILE_ROOT */
    struct working working;
    LIST(struct remedy) remedies; /* all that apply, each alone: by falling gain, and the ideal port last */
    LIST(struct remedy) sequence; /* worthwhile ones that keep the results, each on top of those before it */
};

/* Explains one of `offloads`, which together decide what stays in the device's caches. */
bool explain(struct arena *arena, const struct scenario *scenario, offload_list offloads,
             struct offload offload, struct explanation *explanation, struct error *error);

/* Fills the remedies. Part of explain; `kernels` are as for price_loop. */
void remedies_find(struct arena *arena, index_list kernels, struct explanation *explanation);

#endif
