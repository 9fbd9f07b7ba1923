#include "profile/scale/doubts.h"

#include "profile/scale/coverage.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 5, MOST_RUNS_SHOWN = 5 };

/* A trend is doubtful past this spread too, and a guess past this miss. */
static const double DOUBTFUL_SPREAD = 0.25, GUESSED_MISS = 0.3;
/* Shares of the work: for a warning, for a refusal, and for a loop to take on a doubt from inside it. */
static const double WARNED_SHARE = 0.01, REFUSED_SHARE = 0.1, INHERITED_SHARE = 0.1;

/* Above 1 for a doubtful forecast. */
static double severity(struct uncertainty uncertainty)
{
    return fmax(uncertainty.miss / DOUBTFUL_MISS, uncertainty.spread / DOUBTFUL_SPREAD);
}

void concern_note(struct scaler *scaler, uint32_t node, const char *what, const struct series *series)
{
    struct concern *concern = &scaler->loops[node].concern;
    if (series->uncertainty.trend &&
        (!concern->what || severity(series->uncertainty) > severity(concern->series.uncertainty)))
        *concern = (struct concern){what, *series};
}

static const char *loop_name(struct arena *arena, const struct node *node)
{
    if (!node->depth)
        return "the code outside all loops";
    return arena_format(arena, "the loop at %s:%u in %s", basename(node->place.file), node->place.line,
                        node->place.function);
}

static const char *run_size(struct arena *arena, const struct ladder *ladder, size_t run)
{
    const char *text = "";
    for (size_t i = 0; i < ladder->axis_count; i++)
        text = arena_format(arena, "%s%s%s=%.15g", text, i ? " " : "", ladder->axes[i].name,
                            ladder->axes[i].at[run]);
    return text;
}

/* "12 at n=100, 90 at n=200" */
static const char *values_text(struct arena *arena, const struct ladder *ladder, const struct series *series)
{
    const char *text = "";
    for (size_t run = ladder->run_count < MOST_RUNS_SHOWN ? ladder->run_count : MOST_RUNS_SHOWN; run-- > 0;)
        if (!isnan(series->at[run]))
            text = arena_format(arena, "%s%s%.0f at %s", text, *text ? ", " : "", series->at[run],
                                run_size(arena, ladder, run));
    return text;
}

static bool is_absent_from_a_run(const struct ladder *ladder, const struct series *series)
{
    for (size_t run = 0; run < ladder->run_count; run++)
        if (!(series->at[run] != 0))
            return true;
    return false;
}

struct doubt {
    const char *problem, *advice;
};

static struct doubt describe(const struct scaler *scaler, uint32_t index)
{
    struct arena *arena = scaler->scratch;
    const struct ladder *ladder = scaler->ladder;
    const struct node *node = &scaler->scaled->nodes.items[index];
    const struct concern *concern = &scaler->loops[index].concern;
    struct uncertainty uncertainty = concern->series.uncertainty;
    const char *subject = arena_format(arena, "%s of %s (%s)", concern->what, loop_name(arena, node),
                                       values_text(arena, ladder, &concern->series));
    const struct axis *axis = coverage_short_axis(ladder);
    if (axis)
        return (struct doubt){arena_format(arena, "%s cannot be fitted from so few runs", subject),
                              arena_format(arena, "profile two more values of %s", axis->name)};
    if (is_absent_from_a_run(ladder, &concern->series))
        return (struct doubt){arena_format(arena, "%s are zero at some sizes only", subject),
                              "profile sizes that take the same path through the program as the real one"};
    if (uncertainty.miss <= DOUBTFUL_MISS)
        return (struct doubt){arena_format(arena, "%s fit several trends, %.0f %% apart at this size",
                                           subject, 100 * uncertainty.spread),
                              "add a run nearer to the real size"};
    return (struct doubt){
        arena_format(arena, "%s do not follow the fit: runs miss it by %.0f %%, and this size may by more",
                     subject, 100 * uncertainty.miss),
        node->data_exit
            ? "data decide when it ends: fix its number of iterations, or record that with --param"
            : "record whatever else sets them with --param, or add larger runs"};
}

/* A small loop can hold much of one run's work and, by a bad forecast, little of the target's. */
static double *work_shares(const struct scaler *scaler, const struct profile *profile)
{
    double *work = own_work(scaler->scratch, profile);
    for (size_t i = profile->nodes.count; i-- > 1;)
        work[profile->nodes.items[i].parent] += work[i];
    for (size_t i = profile->nodes.count; i-- > 0;)
        work[i] /= fmax(1, work[PROFILE_ROOT]);
    return work;
}

/* A doubt where it arises. */
struct origin {
    uint32_t node;
    double share;
    struct doubt doubt;
};

typedef LIST(struct origin) origin_list;

static bool is_guess(const struct scaler *scaler, uint32_t node)
{
    double miss = scaler->loops[node].concern.series.uncertainty.miss;
    return miss > (coverage_short_axis(scaler->ladder) ? DOUBTFUL_MISS : GUESSED_MISS);
}

/* The contexts of one source loop are reported as one. */
static void add_origin(struct scaler *scaler, origin_list *origins, struct origin origin)
{
    const struct node *nodes = scaler->scaled->nodes.items;
    LIST_EACH (known, *origins)
        if (place_compare(&nodes[known->node].place, &nodes[origin.node].place) == 0 &&
            is_guess(scaler, known->node) == is_guess(scaler, origin.node)) {
            known->share += origin.share;
            return;
        }
    *LIST_PUSH(scaler->scratch, *origins) = origin;
}

static const char *sentence(struct arena *arena, struct doubt doubt)
{
    return arena_format(arena, "The %s. To mend it, %s.", doubt.problem, doubt.advice);
}

static void inherit(struct node *node, const struct node *from)
{
    if (from->scaling > node->scaling) {
        node->scaling = from->scaling;
        node->doubt = from->doubt;
    }
}

static origin_list judge_loops(struct scaler *scaler)
{
    struct profile *scaled = scaler->scaled;
    const double *after = work_shares(scaler, scaled), *before = work_shares(scaler, scaler->nearest);
    origin_list origins = {0};
    for (uint32_t i = 0; i < scaled->nodes.count; i++) {
        struct node *node = &scaled->nodes.items[i], *parent = &scaled->nodes.items[node->parent];
        const struct concern *concern = &scaler->loops[i].concern;
        node->scaling = concern->what ? SCALING_TREND : SCALING_EXACT;
        if (node->parent != PROFILE_ROOT)
            inherit(node, parent);
        bool inherited =
            node->scaling == SCALING_DOUBTFUL && (is_guess(scaler, node->parent) || !is_guess(scaler, i));
        if (inherited || !concern->what || severity(concern->series.uncertainty) <= 1)
            continue;
        struct origin origin = {i, fmax(before[i], after[i]), describe(scaler, i)};
        node->scaling = SCALING_DOUBTFUL;
        node->doubt = sentence(scaler->arena, origin.doubt);
        add_origin(scaler, &origins, origin);
    }
    for (size_t i = scaled->nodes.count; i-- > 1;) {
        uint32_t parent = scaled->nodes.items[i].parent;
        if (after[i] >= INHERITED_SHARE * after[parent])
            inherit(&scaled->nodes.items[parent], &scaled->nodes.items[i]);
    }
    return origins;
}

static int larger_share_first(const void *a, const void *b)
{
    const struct origin *left = a, *right = b;
    if (left->share != right->share)
        return left->share > right->share ? -1 : 1;
    return (left->node > right->node) - (left->node < right->node);
}

/* The scaled profile has only the nearest run's loops. */
static void warn_of_lost_loops(struct scaler *scaler)
{
    for (size_t run = 1; run < scaler->ladder->run_count; run++) {
        const struct profile *profile = scaler->ladder->runs[run].profile;
        double *shares = work_shares(scaler, profile);
        for (size_t i = 0; i < scaler->nearest->nodes.count; i++)
            if (scaler->counterparts[run].nodes[i] != NO_RECORD)
                shares[scaler->counterparts[run].nodes[i]] = 0;
        for (size_t i = 1; i < profile->nodes.count; i++)
            if (shares[i] >= REFUSED_SHARE) {
                *LIST_PUSH(scaler->arena, scaler->scaled->warnings) =
                    arena_format(scaler->arena,
                                 "The scaled profile lacks %s, which does %.0f %% of the work at %s and does "
                                 "not run at %s. If "
                                 "it runs at the real size, profile only sizes at which it does.",
                                 loop_name(scaler->scratch, &profile->nodes.items[i]), 100 * shares[i],
                                 run_size(scaler->scratch, scaler->ladder, run),
                                 run_size(scaler->scratch, scaler->ladder, 0));
                return;
            }
    }
}

/* Loops over one list have one cause, which is told once. */
static bool repeats_earlier(const struct scaler *scaler, const struct origin *first,
                            const struct origin *origin)
{
    const double ROUNDING = 1e-3;
    struct uncertainty own = scaler->loops[origin->node].concern.series.uncertainty;
    for (; first < origin; first++)
        if (own.miss < 1 &&
            fabs(scaler->loops[first->node].concern.series.uncertainty.miss - own.miss) < ROUNDING * own.miss)
            return true;
    return false;
}

bool doubts_report(struct scaler *scaler, bool force, struct error *error)
{
    origin_list origins = judge_loops(scaler);
    if (origins.count)
        qsort(origins.items, origins.count, sizeof *origins.items, larger_share_first);
    size_t warned = 0, untold = 0;
    LIST_EACH (origin, origins) {
        if (!force && origin->share >= REFUSED_SHARE && is_guess(scaler, origin->node)) {
            error_set(error, "the %s", origin->doubt.problem);
            return error_hint(error, "%s; --force writes the profile anyway, with this doubt in it",
                              origin->doubt.advice);
        }
        if (origin->share < WARNED_SHARE)
            continue;
        if (warned == MOST_WARNINGS || repeats_earlier(scaler, origins.items, origin)) {
            untold++;
            continue;
        }
        *LIST_PUSH(scaler->arena, scaler->scaled->warnings) = scaler->scaled->nodes.items[origin->node].doubt;
        warned++;
    }
    if (untold)
        *LIST_PUSH(scaler->arena, scaler->scaled->warnings) = arena_format(
            scaler->arena, "The counts of %zu more loop%s are in doubt; offgauge loops marks them.", untold,
            untold > 1 ? "s" : "");
    warn_of_lost_loops(scaler);
    return true;
}
