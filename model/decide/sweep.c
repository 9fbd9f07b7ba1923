#include "model/decide/sweep_axis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HALVING_LIMIT = 24 };

/* A change is placed to within this ratio. */
static const double close_enough = 1.01;

struct sweeper {
    struct arena *arena;
    struct axis axis;
    struct sweep *sweep;
    struct error *error;
};

static bool project_freely(struct sweeper *sweeper, double value, struct projection *projection)
{
    struct scenario scenario;
    offload_list offloads;
    return axis_scenario(sweeper->arena, &sweeper->axis, value, &scenario, sweeper->error) &&
           offloads_find(sweeper->arena, scenario.program, sweeper->axis.request->offloads, &offloads,
                         sweeper->error) &&
           project(sweeper->arena, &scenario, offloads, projection, sweeper->error);
}

static double planned_gain(const struct projection *projection)
{
    return projection->scenario.program->host_seconds[PROFILE_ROOT] / projection->job.planned_seconds;
}

static void add_to_port(struct sweeper *sweeper, uint32_t loop)
{
    const struct projection *projection = &sweeper->sweep->projection;
    *LIST_PUSH(sweeper->arena, sweeper->sweep->port) = (struct swept_kernel){
        projection->scenario.program->loops.items[loop].source.place,
        projection->outcomes[loop].price.mapping, projection->outcomes[loop].price.teams};
}

/* At the end of the range where a port gains more; on a par, the upper. */
static bool choose_port(struct sweeper *sweeper)
{
    struct sweep *sweep = sweeper->sweep;
    double low = sweeper->axis.values.items[0],
           high = sweeper->axis.values.items[sweeper->axis.values.count - 1];
    struct projection at_low;
    if (!project_freely(sweeper, low, &at_low) || !project_freely(sweeper, high, &sweep->projection))
        return false;
    sweep->chosen_at = high;
    if (at_low.kernels.count && planned_gain(&at_low) > planned_gain(&sweep->projection)) {
        sweep->projection = at_low;
        sweep->chosen_at = low;
    }
    LIST_EACH (kernel, sweep->projection.kernels)
        add_to_port(sweeper, *kernel);
    sweep->worthwhile = sweep->port.count > 0;
    LIST_EACH (loop, sweep->projection.scenario.program->hottest)
        if (!sweep->port.count && sweep->projection.outcomes[*loop].priced)
            add_to_port(sweeper, *loop);
    return true;
}

static int place_against_loop(const void *place, const void *loop)
{
    return place_compare(place, &((const struct program_loop *)loop)->source.place);
}

/* A scaled profile may lack a loop that ran only at other sizes. */
static offload_list port_in(struct arena *arena, const struct sweep *sweep, const struct program *program)
{
    offload_list offloads = {0};
    for (size_t i = 0; i < sweep->port.count && program->loops.count; i++) {
        const struct swept_kernel *kernel = &sweep->port.items[i];
        const struct program_loop *loop = bsearch(&kernel->place, program->loops.items, program->loops.count,
                                                  sizeof *loop, place_against_loop);
        if (loop)
            *LIST_PUSH(arena, offloads) =
                (struct offload){(uint32_t)(loop - program->loops.items), kernel->mapping, kernel->teams};
    }
    return offloads;
}

static struct sweep_point point_of(double value, const struct projection *projection)
{
    struct sweep_point point = {value, projection->job, .has_bound = projection->kernels.count > 0};
    point.job.copies = (copy_list){0};
    point.job.pipelines = (pipeline_list){0};
    point.job.device_arrays = (index_list){0};
    double seconds[BOUND_COUNT] = {0};
    LIST_EACH (kernel, projection->kernels) {
        const struct kernel_estimate *estimate = &projection->outcomes[*kernel].price.estimate;
        seconds[estimate->bound] += estimate_seconds(estimate);
    }
    point.bound = bound_largest(seconds, BOUND_COMPUTE);
    return point;
}

static void note_warnings(struct sweeper *sweeper, const struct profile *profile)
{
    LIST_EACH (warning, profile->warnings) {
        bool known = false;
        LIST_EACH (earlier, sweeper->sweep->warnings)
            known |= strcmp(*earlier, *warning) == 0;
        if (!known)
            *LIST_PUSH(sweeper->arena, sweeper->sweep->warnings) = arena_string(sweeper->arena, *warning);
    }
}

static bool is_end(const struct axis *axis, double value)
{
    return value == axis->values.items[0] || value == axis->values.items[axis->values.count - 1];
}

static bool evaluate(struct sweeper *sweeper, double value, struct sweep_point *point)
{
    struct arena scratch = {0};
    struct projection projection = {0};
    bool done = axis_scenario(&scratch, &sweeper->axis, value, &projection.scenario, sweeper->error);
    if (done) {
        const struct scenario scenario = projection.scenario;
        offload_list offloads = port_in(&scratch, sweeper->sweep, scenario.program);
        if (offloads.count)
            done = project(&scratch, &scenario, offloads, &projection, sweeper->error);
        else
            projection.job = job_estimate_of(&scratch, &scenario, (kernel_list){0});
        if (is_end(&sweeper->axis, value))
            note_warnings(sweeper, scenario.program->profile);
    }
    if (done)
        *point = point_of(value, &projection);
    arena_free(&scratch);
    return done;
}

static int state_of(const struct sweep_point *point, enum change_kind kind)
{
    const int states[CHANGE_KIND_COUNT] = {[CHANGE_BREAK_EVEN] = point->job.speedup > 1,
                                           [CHANGE_WITH_STARTUP] = point->job.speedup_with_startup > 1,
                                           [CHANGE_BOUND] = (int)point->bound,
                                           [CHANGE_FIT] = point->job.fits};
    return states[kind];
}

/* Moves the two points together, keeping the first change above the lower one between them. */
static bool narrow(struct sweeper *sweeper, struct sweep_change *change)
{
    for (int i = 0; i < HALVING_LIMIT && change->above.value > close_enough * change->below.value; i++) {
        double value = axis_between(&sweeper->axis, change->below.value, change->above.value);
        struct sweep_point middle;
        if (value <= change->below.value || value >= change->above.value)
            break;
        if (!evaluate(sweeper, value, &middle))
            return false;
        bool as_below = state_of(&middle, change->kind) == state_of(&change->below, change->kind);
        *(as_below ? &change->below : &change->above) = middle;
    }
    return true;
}

static bool find_changes(struct sweeper *sweeper, enum change_kind kind, struct sweep_point low,
                         struct sweep_point high)
{
    for (int found = 0; found < BOUND_COUNT && state_of(&low, kind) != state_of(&high, kind); found++) {
        struct sweep_change change = {kind, low, high};
        if (!narrow(sweeper, &change))
            return false;
        *LIST_PUSH(sweeper->arena, sweeper->sweep->changes) = change;
        low = change.above;
    }
    return true;
}

bool sweep_target(struct arena *arena, const struct sweep_request *request, const struct target *target,
                  struct sweep *sweep, struct error *error)
{
    struct sweeper sweeper = {.arena = arena, .sweep = sweep, .error = error};
    *sweep = (struct sweep){.target = target};
    if (!axis_from(arena, request, target, &sweeper.axis, error) || !choose_port(&sweeper))
        return false;
    sweep->base_value = sweeper.axis.base_value;
    LIST_EACH (value, sweeper.axis.values)
        if (!evaluate(&sweeper, *value, LIST_PUSH(arena, sweep->points)))
            return false;
    for (int kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        for (size_t i = 1; i < sweep->points.count; i++)
            if (!find_changes(&sweeper, (enum change_kind)kind, sweep->points.items[i - 1],
                              sweep->points.items[i]))
                return false;
    return true;
}
