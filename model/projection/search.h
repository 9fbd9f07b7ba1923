/* A local search over sets of kernels. docs/projection.md explains it. */
#ifndef OFFGAUGE_MODEL_PROJECTION_SEARCH_H
#define OFFGAUGE_MODEL_PROJECTION_SEARCH_H

#include "model/projection/selection.h"

/* Estimates count this much more than measurements, so that a gain within their error moves no loop. */
#define ESTIMATE_CAUTION 1.2

/* What all searches among one set of candidates share. */
struct search_space {
    index_list best_first; /* the candidates, by what they gain if copies are left out */
    index_list *users;     /* the candidates that touch each array */
    double *gain_inside;   /* for each node: the most that the loops inside it gain, if copies are left out */
};

struct search_space search_space_of(struct arena *arena, const struct program *program,
                                    const struct candidates *candidates);

struct search {
    struct selection selection;
    const struct search_space *space;
    double copy_weight;                         /* the share of the copies' time that counts */
    double effort_seconds, step_effort_seconds; /* for each kernel outside the step loop, and in it */
    index_list journal;                         /* the flips of a trial that may yet be taken back */
};

/* What the search makes as small as it can. */
double search_objective(const struct search *search, struct selection_cost cost);

/* Takes every nest at its best level, whether it gains or not: the start from which copies are fewest. */
void search_offload_everything(struct search *search);

/* Until no move helps, or a fixed amount of work has been done. */
void search_improve(struct search *search);

/* The same with moves that lose at first, each followed by the best changes among its neighbours. */
void search_explore(struct search *search);

#endif
