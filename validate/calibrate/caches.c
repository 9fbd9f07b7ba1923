/* The caches' rates and latencies, from probes that ran at many sizes. */
#include "validate/calibrate/deriving.h"

#include <math.h>

enum level { LEVEL_L1, LEVEL_L2, LEVEL_LLC, LEVEL_MEMORY, LEVEL_COUNT };

/* Two levels that are closer than this factor were not told apart. */
static const double distinct = 1.05;
/* A level shows on data of at most this share of its size, and at least this multiple of the level before. */
static const double held_share = 0.25, spilled_multiple = 2;

struct ladder {
    enum figure figure;
    const char *keys[LEVEL_COUNT]; /* NULL where the level sets nothing */
    double scales[LEVEL_COUNT];    /* from the figure to the key */
    struct evidence rungs[LEVEL_COUNT];
};

/* Of a latency, the least data that the caches cannot hold, since more of it also misses in address
 * translation. */
static struct evidence memory_rung(const struct deriver *deriver, enum figure figure, double least)
{
    struct evidence near = evidence_within(deriver, figure, least, spilled_multiple * least);
    return figure == FIGURE_LOAD_LATENCY && near.survey ? near
                                                        : evidence_within(deriver, figure, least, INFINITY);
}

static void find_rungs(const struct deriver *deriver, struct ladder *ladder)
{
    const struct target *target = deriver->target;
    /* The least data of a probe is too much for a quarter of some L1s. */
    const double sizes[] = {target->l1_size, target->l2_size, target->llc_size},
                 shares[] = {2 * held_share, held_share, held_share};
    double least = 0;
    for (enum level level = 0; level < LEVEL_MEMORY; level++) {
        ladder->rungs[level] = evidence_within(deriver, ladder->figure, least, shares[level] * sizes[level]);
        least = fmax(least, spilled_multiple * sizes[level]);
    }
    ladder->rungs[LEVEL_MEMORY] = memory_rung(deriver, ladder->figure, least);
}

static void mark_unresolved(struct deriver *deriver, const char *key)
{
    derive_set(deriver, key, derive_value(deriver->target, key), SOURCE_ASSUMED,
               arena_format(deriver->arena,
                            "unresolved, since the measured cache levels are out of order; as on %s",
                            deriver->result->base.name));
}

/* Where two levels are out of order, either may be wrong, so neither cache is used. */
static void climb(struct deriver *deriver, const struct ladder *ladder)
{
    static const char *const names[LEVEL_COUNT] = {"L1", "L2", "the last-level cache", "memory"};
    const struct evidence *rungs = ladder->rungs;
    bool unresolved[LEVEL_COUNT] = {false};
    for (enum level inner = 0; inner < LEVEL_MEMORY; inner++)
        for (enum level outer = inner + 1; outer < LEVEL_COUNT; outer++) {
            double step = rungs[inner].value / rungs[outer].value;
            if (!((ladder->figure == FIGURE_LOAD_LATENCY ? 1 / step : step) < distinct))
                continue;
            derive_warn(deriver, "%s and %s are out of order, so they are unresolved: %s, against %s",
                        names[inner], names[outer], evidence_text(deriver, rungs[inner]),
                        evidence_text(deriver, rungs[outer]));
            unresolved[inner] = true;
            unresolved[outer] = outer != LEVEL_MEMORY;
        }
    for (enum level level = 0; level < LEVEL_COUNT; level++)
        if (ladder->keys[level] && unresolved[level])
            mark_unresolved(deriver, ladder->keys[level]);
        else if (ladder->keys[level])
            derive_from(deriver, ladder->keys[level], rungs[level].value * ladder->scales[level],
                        rungs[level]);
}

void derive_cache_rates(struct deriver *deriver)
{
    const struct target *target = deriver->target;
    const struct evidence none = {.value = NAN};
    struct ladder reads = {FIGURE_READ,
                           {"l1_width", "l2_read_width", "llc_bandwidth"},
                           .scales = {1 / target->clock / target->compute_units, 1 / target->clock, 1}};
    struct ladder writes = {FIGURE_WRITE, {NULL, "l2_write_width"}, .scales = {0, 1 / target->clock}};
    find_rungs(deriver, &reads);
    find_rungs(deriver, &writes);
    reads.rungs[LEVEL_L1] = target->l1_size > 0 ? evidence_for(deriver, FIGURE_L1_READ) : none;
    writes.rungs[LEVEL_L1] = writes.rungs[LEVEL_LLC] = none;
    climb(deriver, &reads);
    climb(deriver, &writes);
}

void derive_cache_latencies(struct deriver *deriver)
{
    const struct target *target = deriver->target, *base = &deriver->result->base;
    double clock = target->clock;
    struct ladder ladder = {FIGURE_LOAD_LATENCY,
                            {"l1_latency", "l2_latency", "llc_latency", "dram_latency"},
                            .scales = {clock, clock, clock, clock}};
    find_rungs(deriver, &ladder);
    climb(deriver, &ladder);
    if (base->l2_far_latency > 0 && target->l2_latency != base->l2_latency)
        derive_set(deriver, "l2_far_latency", base->l2_far_latency * target->l2_latency / base->l2_latency,
                   SOURCE_ASSUMED,
                   arena_format(deriver->arena, "that of %s, scaled by l2_latency", base->name));
}
