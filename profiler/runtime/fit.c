#include "profiler/runtime/fit.h"

void fit_start(struct arena *arena, struct fit *fit, uint32_t depth)
{
    *fit = (struct fit){.depth = depth, .levels = ARENA_NEW(arena, struct fit_level, depth)};
    for (uint32_t l = 0; l < depth; l++)
        fit->levels[l].anchor_index = ARENA_NEW(arena, uint64_t, depth - l);
}

void fit_forget(struct fit *fit)
{
    fit->observed_at = 0;
    for (uint32_t l = 0; l < fit->depth; l++)
        fit->levels[l] = (struct fit_level){.anchor_index = fit->levels[l].anchor_index};
}

static void vote(struct fit_level *level, int64_t step)
{
    if (step != level->latest && level->measured_at > level->changed_at)
        level->changed_at = level->measured_at;
    level->latest = step;
    if (!level->votes && step != level->stride.step)
        level->stride.step = step, level->stride.matched = 0;
    if (step == level->stride.step)
        level->stride.matched++, level->votes++;
    else
        level->votes--;
}

/* The inner indices may differ between the two observations, as under `if (j > i)`. Arithmetic wraps. */
static void measure(struct fit *fit, uint32_t l, const struct position *now, int64_t value)
{
    struct fit_level *level = &fit->levels[l];
    uint64_t change = (uint64_t)value - (uint64_t)level->anchor;
    for (uint32_t inner = l + 1; inner < fit->depth; inner++)
        change -= (uint64_t)fit->levels[inner].latest * (now->index[inner] - level->anchor_index[inner - l]);
    int64_t distance = (int64_t)(now->index[l] - level->anchor_index[0]);
    level->stride.seen++;
    if (distance == 1)
        vote(level, (int64_t)change);
    else if (distance > 0 && (int64_t)change % distance == 0)
        vote(level, (int64_t)change / distance);
    else
        level->changed_at = now->clock;
    level->measured_at = now->clock;
}

/* Twice in one iteration, as by recursion. */
static void note_repeat(struct fit_level *level, const struct position *now)
{
    level->stride.seen++;
    level->changed_at = now->clock;
}

void fit_observe_slowly(struct fit *fit, const struct position *now, int64_t value)
{
    uint32_t changed = fit->depth;
    while (changed > 0 && now->iteration_start[changed - 1] > fit->observed_at)
        changed--;
    if (changed < fit->depth && fit->observed_at >= now->call_start[changed])
        measure(fit, changed, now, value);
    else if (changed > 0 && fit->observed_at && value != fit->value)
        note_repeat(&fit->levels[changed - 1], now);
    for (uint32_t l = changed; l < fit->depth; l++) {
        fit->levels[l].stepped = l == changed && fit->observed_at >= now->call_start[l];
        fit->levels[l].anchor = value;
        for (uint32_t inner = l; inner < fit->depth; inner++)
            fit->levels[l].anchor_index[inner - l] = now->index[inner];
    }
    fit->value = value;
    fit->observed_at = now->clock;
}

bool fit_exact(const struct fit *fit, uint32_t from)
{
    for (uint32_t l = from; l < fit->depth; l++)
        if (fit->levels[l].stride.matched != fit->levels[l].stride.seen)
            return false;
    return true;
}

bool fit_regular(const struct fit *fit, uint32_t from)
{
    for (uint32_t l = from; l < fit->depth; l++)
        if (!stride_regular(&fit->levels[l].stride))
            return false;
    return true;
}

bool fit_steady(const struct fit *fit, uint32_t level, uint64_t since)
{
    return fit->levels[level].measured_at >= since && fit->levels[level].changed_at < since;
}

struct pattern fit_pattern(struct arena *arena, const struct fit *fit)
{
    struct pattern pattern = {0};
    uint64_t base = (uint64_t)fit->value;
    for (uint32_t l = 0; l < fit->depth; l++) {
        *LIST_PUSH(arena, pattern.strides) = fit->levels[l].stride;
        base -= (uint64_t)fit->levels[l].stride.step * fit->levels[l].anchor_index[0];
        /* A periodic boundary makes the very last step the odd one. */
        if (fit->levels[l].stepped && stride_regular(&fit->levels[l].stride))
            base -= (uint64_t)fit->levels[l].latest - (uint64_t)fit->levels[l].stride.step;
    }
    pattern.base = (int64_t)base;
    return pattern;
}
