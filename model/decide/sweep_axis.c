#include "model/decide/sweep_axis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_DIGITS = 12 };

const char *sweep_axis_name(const struct sweep_request *request)
{
    return request->field ? request->field->key : request->scaling.size[request->scaling.size_count - 1].name;
}

static double possible(const struct axis *axis, double value)
{
    if (axis->request->field && axis->request->field->power_of_two && value > 0)
        return exp2(round(log2(value)));
    return axis->whole ? round(value) : value;
}

/* In equal ratios, unless the range starts at zero. */
static double along(double low, double high, double share)
{
    return low > 0 ? low * pow(high / low, share) : low + (high - low) * share;
}

double axis_between(const struct axis *axis, double low, double high)
{
    return possible(axis, along(low, high, 0.5));
}

static void find_base(struct axis *axis)
{
    const struct sweep_request *request = axis->request;
    if (request->field) {
        axis->base_value = target_number(axis->target, request->field);
        axis->whole = request->field->type == FIELD_WHOLE || request->field->quantity == QUANTITY_BYTES;
        return;
    }
    axis->whole = true;
    for (size_t i = 0; i < request->scaling.run_count; i++)
        LIST_EACH (parameter, request->scaling.runs[i].profile->parameters)
            if (strcmp(parameter->name, sweep_axis_name(request)) == 0) {
                axis->base_value = fmax(axis->base_value, parameter->value);
                axis->whole &= parameter->value == round(parameter->value);
            }
}

static double limit_of(const struct target_field *field, const char *text, double otherwise)
{
    struct error ignored;
    double value;
    return text && units_parse(text, field->quantity, &value, &ignored) ? value : otherwise;
}

static bool resolve(const struct axis *axis, struct axis_value given, double *value, struct error *error)
{
    const struct target_field *field = axis->request->field;
    *value = given.factor ? given.number * axis->base_value : given.number;
    if (given.factor && !(axis->base_value > 0)) {
        error_set(error, "%s has no %s to take factors of", axis->target->name,
                  sweep_axis_name(axis->request));
        return error_hint(error, "give --from and --to as values");
    }
    if (field && axis->request->clamp)
        *value = fmin(fmax(*value, limit_of(field, field->least, 0)), limit_of(field, field->most, INFINITY));
    return true;
}

static int rising(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static bool find_values(struct arena *arena, struct axis *axis, struct error *error)
{
    const struct sweep_request *request = axis->request;
    size_t count = request->points ? request->points : request->values.count;
    double *values = ARENA_NEW(arena, double, count);
    for (size_t i = 0; i < request->values.count; i++)
        if (!resolve(axis, request->values.items[i], &values[i], error))
            return false;
    if (request->points && !(values[0] < values[1])) {
        error_set(error, "--from (%g) is not below --to (%g) for %s", values[0], values[1],
                  axis->target->name);
        return error_hint(error, "a sweep runs upwards; --at gives single values");
    }
    const double low = values[0], high = values[count > 1];
    for (size_t i = 0; i < request->points; i++)
        values[i] = i + 1 == count ? high : along(low, high, (double)i / (double)(count - 1));
    qsort(values, count, sizeof *values, rising);
    for (size_t i = 0; i < count; i++)
        if (!i || possible(axis, values[i]) != possible(axis, values[i - 1]))
            *LIST_PUSH(arena, axis->values) = possible(axis, values[i]);
    return true;
}

static bool make_program(struct arena *arena, const struct axis *axis, const struct profile *profile,
                         const struct program **program, struct error *error)
{
    struct program *made = ARENA_NEW(arena, struct program, 1);
    *program = made;
    return program_assuming(arena, profile, &axis->request->what_if, made, error);
}

bool axis_from(struct arena *arena, const struct sweep_request *request, const struct target *target,
               struct axis *axis, struct error *error)
{
    *axis = (struct axis){.request = request, .target = target};
    find_base(axis);
    return find_values(arena, axis, error) &&
           (!request->field ||
            make_program(arena, axis, request->scaling.runs->profile, &axis->program, error));
}

static bool vary_target(struct arena *arena, const struct axis *axis, double value, struct scenario *scenario,
                        struct error *error)
{
    struct target *target = arena_copy(arena, axis->target, 1, sizeof *target);
    scenario->target = target;
    if (target_set_number(arena, target, axis->request->field, value, VALUE_DIGITS,
                          (struct value_source){"", SOURCE_ASSUMED, "--vary"}, error) &&
        target_follow_rates(arena, axis->target, target, error) && target_check(target, error))
        return true;
    struct error cause = *error;
    error_set(error, "--vary for %s: %s", target->name, cause.message);
    return error_hint(error, "choose another range with --from and --to, or change other values with --set");
}

static bool vary_size(struct arena *arena, const struct axis *axis, double value, struct scenario *scenario,
                      struct error *error)
{
    struct scale_request scaling = axis->request->scaling;
    struct parameter *size = arena_copy(arena, scaling.size, scaling.size_count, sizeof *size);
    struct profile *scaled = ARENA_NEW(arena, struct profile, 1);
    size[scaling.size_count - 1].value = value;
    scaling.size = size;
    return profile_scale(arena, &scaling, scaled, error) &&
           make_program(arena, axis, scaled, &scenario->program, error);
}

bool axis_scenario(struct arena *arena, const struct axis *axis, double value, struct scenario *scenario,
                   struct error *error)
{
    *scenario = (struct scenario){axis->program, axis->target, axis->request->options};
    return (axis->request->field ? vary_target : vary_size)(arena, axis, value, scenario, error);
}

bool sweep_check(struct arena *arena, const struct sweep_request *request, const struct target *target,
                 struct error *error)
{
    struct axis axis = {.request = request, .target = target};
    struct scenario scenario;
    find_base(&axis);
    if (!find_values(arena, &axis, error))
        return false;
    LIST_EACH (value, axis.values)
        if (request->field && !vary_target(arena, &axis, *value, &scenario, error))
            return false;
    return true;
}
