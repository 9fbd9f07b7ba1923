/* Finds the node of a profile that a stack was running in.
 *
 * Any loop whose lines hold one of the frames is a candidate, and the one whose calls the stack bears out
 * best wins. No exact correspondence is asked for, since an optimised build drops frames (tail calls), adds
 * them (recursion, OpenMP regions) and starts stacks in the middle (OpenMP workers). */
#ifndef OFFGAUGE_PROFILER_BASELINE_MATCH_H
#define OFFGAUGE_PROFILER_BASELINE_MATCH_H

#include "profiler/baseline/stacks.h"

struct matcher;

struct match {
    index_list nodes; /* all that fit equally well, and never a folded one; the root if it is in no loop */
    bool doubtful;    /* the stack was cut short outside all loops, or lacks a loop that encloses its own */
};

/* The profile must be linked. */
struct matcher *matcher_create(struct arena *arena, const struct profile *profile, struct sources *sources);
struct match matcher_find(struct matcher *matcher, const struct stack *stack);

#endif
