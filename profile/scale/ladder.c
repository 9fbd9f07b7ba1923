#include "profile/scale/ladder.h"

#include "profile/scale/coverage.h"
#include "profile/scale/label.h"

#include <math.h>
#include <string.h>

static const char RUN_HINT[] =
    "profile four sizes, each as in: offgauge run --param n=256 -o n256.profile -- "
    "./app 256";

const struct parameter *parameter_find(const struct parameter *parameters, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(parameters[i].name, name) == 0)
            return &parameters[i];
    return NULL;
}

static const struct parameter *recorded(const struct scale_run *run, const char *name)
{
    return parameter_find(run->profile->parameters.items, run->profile->parameters.count, name);
}

bool ladder_agree(const struct ladder *ladder, size_t one, size_t other, unsigned axes)
{
    for (size_t i = 0; i < ladder->axis_count; i++)
        if (axes >> i & 1 && ladder->axes[i].at[one] != ladder->axes[i].at[other])
            return false;
    return true;
}

double axis_positive(const struct ladder *ladder, const struct axis *axis, size_t point)
{
    double least = axis->at[TARGET];
    for (size_t run = 0; run < ladder->run_count; run++)
        least = fmin(least, axis->at[run]);
    return least > 0 ? axis->at[point] : axis->at[point] - least + 1;
}

static bool check_run(const struct scale_run *run, struct error *error)
{
    const struct profile *profile = run->profile;
    if (profile_is_scaled(profile)) {
        error_in(error, run->file, "this profile is itself scaled, so it is no evidence");
        return error_hint(error, "leave it out, and give only the profiles of real runs");
    }
    if (profile->partial) {
        error_in(error, run->file, "this run failed or was cut short, so its counts are too low");
        return error_hint(error, "run it again, or leave it out");
    }
    if (profile_has_regions(profile) || !profile->segments.count) {
        error_in(error, run->file, "this profile has no counts of loops to fit");
        return error_hint(error, "build the program with offgauge-cc, and profile it with offgauge run");
    }
    if (!profile->parameters.count) {
        error_in(error, run->file, "this run was made without --param, so its size is not known");
        return error_hint(error, "%s", RUN_HINT);
    }
    return true;
}

static bool check_alike(const struct scale_run *run, const struct scale_run *other, struct error *error)
{
    LIST_EACH (parameter, other->profile->parameters)
        if (!recorded(run, parameter->name)) {
            error_in(error, run->file, "this run does not record %s, and %s does", parameter->name,
                     other->file);
            return error_hint(error, "give every run the same --param names");
        }
    if (run->profile->ranks.count != other->profile->ranks.count) {
        error_in(error, run->file, "this run has another number of MPI ranks than %s", other->file);
        return error_hint(error, "keep the ranks the same, and change only the problem's size");
    }
    return true;
}

static bool check_names(struct arena *arena, const struct scale_request *request, struct error *error)
{
    const struct profile *profile = request->runs->profile;
    for (size_t i = 0; i < request->size_count; i++)
        if (!recorded(request->runs, request->size[i].name)) {
            error_set(error, "the runs record no parameter named '%s'", request->size[i].name);
            return error_hint(error, "%s has %s", request->runs->file,
                              parameters_text(arena, profile->parameters.items, profile->parameters.count));
        }
    return true;
}

static bool check_runs(struct arena *arena, const struct scale_request *request, struct error *error)
{
    if (!request->run_count || request->run_count > RUN_LIMIT) {
        error_set(error, "%zu profiles were given, and the limit is 2 to %d", request->run_count, RUN_LIMIT);
        error_hint(error, "four sizes of each parameter are enough");
        return false;
    }
    for (size_t i = 0; i < request->run_count; i++)
        if (!check_run(&request->runs[i], error))
            return false;
    for (size_t i = 1; i < request->run_count; i++)
        if (!check_alike(&request->runs[i], request->runs, error) ||
            !check_alike(request->runs, &request->runs[i], error))
            return false;
    return check_names(arena, request, error);
}

static bool too_few_runs(const struct profile *profile, const struct parameter *only, struct error *error)
{
    const struct node *busiest = &profile->nodes.items[profile->nodes.count - 1];
    for (size_t i = 1; i < profile->nodes.count; i++)
        if (profile->nodes.items[i].iterations > busiest->iterations)
            busiest = &profile->nodes.items[i];
    error_set(error,
              "too few runs: %s=%.15g is the only size, which cannot show how the loop at %s:%u, or any "
              "other, grows with %s",
              only->name, only->value, basename(busiest->place.file), busiest->place.line, only->name);
    return error_hint(error, "profile three more values of %s, each with --param %s=VALUE", only->name,
                      only->name);
}

static bool add_axis(struct ladder *ladder, const struct scale_request *request,
                     const struct parameter *first, struct error *error)
{
    struct axis axis = {.name = first->name};
    bool varies = false;
    for (size_t run = 0; run < ladder->run_count; run++) {
        axis.at[run] = recorded(&ladder->runs[run], first->name)->value;
        varies = varies || axis.at[run] != first->value;
    }
    const struct parameter *wanted = parameter_find(request->size, request->size_count, first->name);
    if (!varies)
        return !wanted || wanted->value == first->value || too_few_runs(request->runs->profile, first, error);
    if (!wanted) {
        error_set(error, "%s differs between the runs, and no value is asked for", first->name);
        return error_hint(error, "add --to %s=VALUE", first->name);
    }
    if (ladder->axis_count == AXIS_LIMIT) {
        error_set(error, "more than %d parameters differ between the runs", AXIS_LIMIT);
        return error_hint(error, "keep the others at their real values in every run");
    }
    axis.at[TARGET] = wanted->value;
    ladder->axes[ladder->axis_count++] = axis;
    return true;
}

static bool check_target(const struct ladder *ladder, struct error *error)
{
    for (const struct axis *axis = ladder->axes; axis < ladder->axes + ladder->axis_count; axis++) {
        bool positive = true;
        for (size_t run = 0; run < ladder->run_count; run++)
            positive = positive && axis->at[run] > 0;
        if (positive && !(axis->at[TARGET] > 0)) {
            error_set(error, "%s=%.15g is not a size", axis->name, axis->at[TARGET]);
            return error_hint(error, "give a value above 0, as every run has");
        }
    }
    return true;
}

static double distance(const struct ladder *ladder, size_t run)
{
    double sum = 0;
    for (const struct axis *axis = ladder->axes; axis < ladder->axes + ladder->axis_count; axis++)
        sum += fabs(log(axis_positive(ladder, axis, run) / axis_positive(ladder, axis, TARGET)));
    return sum;
}

/* So that the order in which profiles are given makes no difference. */
static bool comes_before(const struct ladder *ladder, size_t one, size_t other)
{
    const double ROUNDING = 1e-9;
    double nearer = distance(ladder, other) - distance(ladder, one);
    if (fabs(nearer) > ROUNDING)
        return nearer > 0;
    for (const struct axis *axis = ladder->axes; axis < ladder->axes + ladder->axis_count; axis++)
        if (axis->at[one] != axis->at[other])
            return axis->at[one] > axis->at[other];
    return strcmp(ladder->runs[one].file, ladder->runs[other].file) < 0;
}

static void sort_runs(struct arena *arena, struct ladder *ladder)
{
    size_t order[RUN_LIMIT] = {0};
    const struct ladder given = *ladder;
    for (size_t run = 0; run < given.run_count; run++) {
        size_t place = run;
        for (; place > 0 && comes_before(&given, run, order[place - 1]); place--)
            order[place] = order[place - 1];
        order[place] = run;
    }
    ladder->run_count = 0;
    for (size_t i = 0; i < given.run_count; i++) {
        if (i > 0 && ladder_agree(&given, order[i], order[i - 1], ~0U)) {
            *LIST_PUSH(arena, ladder->warnings) =
                arena_format(arena, "%s was left out of the scaling, because %s has the same size.",
                             given.runs[order[i]].file, ladder->runs[ladder->run_count - 1].file);
            continue;
        }
        for (size_t axis = 0; axis < given.axis_count; axis++)
            ladder->axes[axis].at[ladder->run_count] = given.axes[axis].at[order[i]];
        ladder->weights[ladder->run_count] =
            exp((distance(&given, order[0]) - distance(&given, order[i])) / 2);
        ladder->runs[ladder->run_count++] = given.runs[order[i]];
    }
}

bool ladder_build(struct arena *arena, const struct scale_request *request, struct ladder *ladder,
                  struct error *error)
{
    if (!check_runs(arena, request, error))
        return false;
    *ladder = (struct ladder){.run_count = request->run_count};
    memcpy(ladder->runs, request->runs, request->run_count * sizeof *request->runs);
    const struct profile *first = request->runs->profile;
    for (size_t i = 0; i < first->parameters.count; i++)
        if (!add_axis(ladder, request, &first->parameters.items[i], error))
            return false;
    if (!ladder->axis_count)
        return too_few_runs(first, first->parameters.items, error);
    if (!check_target(ladder, error))
        return false;
    sort_runs(arena, ladder);
    return coverage_check(arena, ladder, error);
}
