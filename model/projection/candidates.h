/* The loops that the automatic choice considers on one target, each with its price. */
#ifndef OFFGAUGE_MODEL_PROJECTION_CANDIDATES_H
#define OFFGAUGE_MODEL_PROJECTION_CANDIDATES_H

#include "model/projection/pricing.h"

/* Past these, those with the least time at stake are priced roughly. */
enum { MODELLED_CANDIDATES = 1000 };

struct candidate {
    uint32_t loop;
    struct price price;
    double host_seconds;
    bool in_steps; /* some of its calls are in the step loop */
    index_list arrays;
    index_list rivals; /* the candidates that lie inside it or around it in some context */
};

struct candidates {
    LIST(struct candidate) list; /* those with the most time at stake first */
    uint32_t *of_loop;           /* an index into the list, or NO_LOOP */
};

struct candidates find_candidates(struct arena *arena, const struct scenario *scenario);

/* Whether launching it at every call would by itself take longer than it does on the CPU. */
bool launches_outweigh(const struct scenario *scenario, const struct program_loop *loop);

#endif
