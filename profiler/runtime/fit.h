/* Fits a value, observed as loops run, to an affine function of their indices. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_FIT_H
#define OFFGAUGE_PROFILER_RUNTIME_FIT_H

#include "profile/profile.h"

/* Where a thread is in its loops. A call and its first iteration start at the same time. */
struct position {
    uint64_t clock;
    uint32_t depth;
    uint64_t call_start[PROFILE_LEVELS], iteration_start[PROFILE_LEVELS], index[PROFILE_LEVELS];
};

/* A level's step is measured between the first observations of two of its iterations. */
struct fit_level {
    int64_t anchor;         /* the value at the first observation of the latest iteration */
    uint64_t *anchor_index; /* and the indices then, from this level inwards */
    struct stride stride;
    uint64_t votes; /* Boyer and Moore's majority count for stride.step */
    int64_t latest;
    bool stepped; /* in the current call */
    uint64_t measured_at,
        changed_at; /* when `latest` was last measured, and when last a different step was */
};

struct fit {
    uint32_t depth;
    uint64_t observed_at; /* 0: never */
    int64_t value;
    struct fit_level *levels;
};

/* Over the outermost `depth` levels. */
void fit_start(struct arena *arena, struct fit *fit, uint32_t depth);
void fit_forget(struct fit *fit);
void fit_observe_slowly(struct fit *fit, const struct position *now, int64_t value);

static inline void fit_observe(struct fit *fit, const struct position *now, int64_t value)
{
    uint32_t inner = fit->depth - 1;
    if (fit->depth && fit->observed_at >= now->call_start[inner]) {
        struct fit_level *level = &fit->levels[inner];
        if (now->index[inner] == level->anchor_index[0] + 1 && value - level->anchor == level->latest &&
            level->latest == level->stride.step && level->votes) {
            level->anchor = fit->value = value;
            level->anchor_index[0]++;
            level->stride.seen++, level->stride.matched++, level->votes++;
            fit->observed_at = level->measured_at = now->clock;
            return;
        }
    }
    fit_observe_slowly(fit, now, value);
}

/* Whether every step so far agreed, or nearly every one, from level `from` inwards. */
bool fit_exact(const struct fit *fit, uint32_t from);
bool fit_regular(const struct fit *fit, uint32_t from);

/* Whether a level's step has been measured since a time, and was `latest` each time. */
bool fit_steady(const struct fit *fit, uint32_t level, uint64_t since);

struct pattern fit_pattern(struct arena *arena, const struct fit *fit);

#endif
