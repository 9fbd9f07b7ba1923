#include "profile/scale/coverage.h"

#include "profile/scale/squares.h"

#include <math.h>

enum { FEWEST_VALUES = 3 };

static bool was_run(const struct ladder *ladder, const struct axis *axis, size_t point, size_t runs)
{
    for (size_t run = 0; run < runs && run < ladder->run_count; run++)
        if (axis->at[run] == axis->at[point])
            return true;
    return false;
}

const struct axis *coverage_short_axis(const struct ladder *ladder)
{
    for (const struct axis *axis = ladder->axes; axis < ladder->axes + ladder->axis_count; axis++) {
        size_t values = 0;
        for (size_t run = 0; run < ladder->run_count; run++)
            values += !was_run(ladder, axis, run, run);
        if (values < FEWEST_VALUES && !was_run(ladder, axis, TARGET, RUN_LIMIT))
            return axis;
    }
    return NULL;
}

/* Whether a column is, in the runs, a sum of those before it, and at the target is not. */
static bool breaks_rule(struct squares *squares, const real *column)
{
    const real TOLERANCE = 1e-6L;
    if (squares_add(squares, column))
        return false;
    real coefficients[COLUMN_LIMIT];
    squares_solve(squares, column, coefficients);
    real expected = squares_predict(squares, coefficients, TARGET);
    return fabsl(expected - column[TARGET]) > TOLERANCE * fmaxl(1, fabsl(column[TARGET]));
}

struct design {
    struct squares squares;
    real columns[1 + AXIS_LIMIT][POINTS];
};

/* Leaves the constant and the axes in `design`. Gives the first axis that breaks a rule of the runs. */
static const struct axis *add_axes(const struct ladder *ladder, bool logarithms, struct design *design)
{
    struct points points = {0};
    for (size_t run = 0; run < ladder->run_count; run++)
        points.runs[points.count++] = run;
    squares_start(&design->squares, &points, NULL);
    for (size_t point = 0; point < POINTS; point++)
        design->columns[0][point] = 1;
    squares_add(&design->squares, design->columns[0]);
    for (size_t i = 0; i < ladder->axis_count; i++) {
        const struct axis *axis = &ladder->axes[i];
        for (size_t point = 0; point < POINTS; point++)
            design->columns[1 + i][point] =
                logarithms ? logl(axis_positive(ladder, axis, point)) : axis->at[point];
        if (breaks_rule(&design->squares, design->columns[1 + i]))
            return axis;
    }
    return NULL;
}

/* With runs that change only one of two parameters at a time, a sum of them looks like their product. */
static bool changed_together(const struct ladder *ladder, const struct axis *one, const struct axis *other)
{
    for (size_t centre = 0; centre < ladder->run_count; centre++) {
        size_t off_both = 0;
        for (size_t run = 0; run < ladder->run_count; run++)
            off_both += one->at[run] != one->at[centre] && other->at[run] != other->at[centre];
        if (!off_both && one->at[TARGET] != one->at[centre] && other->at[TARGET] != other->at[centre])
            return false;
    }
    return true;
}

static void warn_of_pairs(struct arena *arena, struct ladder *ladder)
{
    for (const struct axis *one = ladder->axes; one < ladder->axes + ladder->axis_count; one++)
        for (const struct axis *other = one + 1; other < ladder->axes + ladder->axis_count; other++)
            if (!changed_together(ladder, one, other)) {
                *LIST_PUSH(arena, ladder->warnings) = arena_format(
                    arena,
                    "No run changes %s and %s together, so a count that is their sum may be taken for their "
                    "product. Add a run with every parameter one step up.",
                    one->name, other->name);
                return;
            }
}

bool coverage_check(struct arena *arena, struct ladder *ladder, struct error *error)
{
    struct design *design = ARENA_NEW(arena, struct design, 1);
    const struct axis *tied = add_axes(ladder, true, design);
    tied = tied ? tied : add_axes(ladder, false, design);
    if (tied) {
        error_set(error,
                  "too few runs: %s always changes in step with another parameter, so their effects cannot "
                  "be told apart",
                  tied->name);
        return error_hint(error, "add runs that change only %s, or ask for a size in the same proportions",
                          tied->name);
    }
    const struct axis *axis = coverage_short_axis(ladder);
    if (axis)
        *LIST_PUSH(arena, ladder->warnings) = arena_format(
            arena,
            "The runs have only two values of %s, too few to check how any loop grows with it. Profile two "
            "more.",
            axis->name);
    warn_of_pairs(arena, ladder);
    return true;
}
