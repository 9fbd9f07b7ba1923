#include "model/projection/choice.h"

#include "model/projection/job_estimate.h"
#include "model/projection/search.h"

#include <math.h>

/* Porting a loop is work: each must shorten the projected job by this share, */
static const double least_gain = 0.005;
/* or by less where there are so many that they would otherwise be asked for more than this together. */
static const double most_effort = 0.1;
/* A loop outside the steps must also gain this share of the time that it takes to start the device. */
static const double least_one_off_gain = 0.02;

static double objective_now(const struct search *search)
{
    return search_objective(search, search->selection.kept_cost);
}

static struct search *better_of(struct search searches[2])
{
    return &searches[objective_now(&searches[1]) < objective_now(&searches[0])];
}

static struct job_estimate job_found(struct arena *arena, const struct scenario *scenario,
                                     const struct search *search)
{
    return job_estimate_of(arena, scenario, selection_kernels(arena, &search->selection));
}

/* Of the projected job. A kernel in the steps is held against them alone, so that a long set-up in a short
 * trial run does not make it look needless. */
static double share_of_steps(const struct scenario *scenario, const struct search *search)
{
    struct arena scratch = {0};
    struct job_estimate job = job_found(&scratch, scenario, search);
    arena_free(&scratch);
    double share = job.phases.steps * job.phases.step_seconds / job.projected_seconds;
    return share > 0 ? share : 1;
}

/* From no kernels and from all. What a kernel must gain is known only once the job's time roughly is. */
static struct search search_with(struct arena *arena, const struct scenario *scenario,
                                 const struct candidates *candidates, const struct search_space *space,
                                 double copy_weight)
{
    struct search searches[2];
    for (size_t i = 0; i < ARRAY_LENGTH(searches); i++) {
        searches[i] =
            (struct search){selection_empty(arena, scenario, candidates), space, copy_weight, 0, 0, {0}};
        if (i)
            search_offload_everything(&searches[i]);
        search_improve(&searches[i]);
    }
    const struct search *fastest = better_of(searches);
    double effort_seconds = objective_now(fastest) *
                            fmin(least_gain, most_effort / fmax(fastest->selection.kept_cost.kernels, 1));
    double step_effort_seconds = effort_seconds * share_of_steps(scenario, fastest);
    for (size_t i = 0; i < ARRAY_LENGTH(searches); i++) {
        searches[i].effort_seconds =
            fmax(effort_seconds, least_one_off_gain * scenario->target->startup_time);
        searches[i].step_effort_seconds = step_effort_seconds;
        search_improve(&searches[i]);
    }
    search_explore(better_of(searches));
    return *better_of(searches);
}

static double objective_with_streams(const struct scenario *scenario, const struct search *search)
{
    struct arena scratch = {0};
    struct job_estimate job = job_found(&scratch, scenario, search);
    arena_free(&scratch);
    double seconds = job.planned_seconds + (ESTIMATE_CAUTION - 1) * job.offloaded_seconds;
    return seconds * (1 + fmin(least_gain * search->selection.kept_cost.kernels, most_effort));
}

/* What streams hide is no sum over the arrays, which the search needs. So it runs with copies counted in
 * full, by half and hardly at all, and the pipelines of each result are then worked out. */
struct selection choose_kernels(struct arena *arena, const struct scenario *scenario,
                                const struct candidates *candidates)
{
    static const double lighter_weights[] = {0.5, 0.1};
    struct search_space space = search_space_of(arena, scenario->program, candidates);
    struct search best = search_with(arena, scenario, candidates, &space, !scenario->options.hide_transfers);
    for (size_t i = 0; i < ARRAY_LENGTH(lighter_weights) && scenario->options.streams > 1; i++) {
        struct search other = search_with(arena, scenario, candidates, &space, lighter_weights[i]);
        if (objective_with_streams(scenario, &other) < objective_with_streams(scenario, &best))
            best = other;
    }
    return best.selection;
}
