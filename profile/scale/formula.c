#include "profile/scale/formula.h"

#include "profile/scale/sums.h"

#include <math.h>

static const double LARGEST_EXACT = 0x1p53;
/* Of two formulae alike in length, the one with the likelier anchor wins. */
static const double BITS_PER_ANCHOR = 0.25;

struct problem {
    struct formula_finder *finder;
    struct fractions values;
    struct points points; /* the runs that have a value */
};

static bool is_whole(double value)
{
    return value == floor(value) && fabs(value) <= LARGEST_EXACT;
}

/* False where the series cannot be a multiple of the anchor. */
static bool divide(struct problem *problem, const struct series *series, const struct series *anchor)
{
    for (size_t run = 0; run < problem->finder->ladder->run_count; run++) {
        double above = series->at[run], below = anchor ? anchor->at[run] : 1;
        if (isnan(above) || (above == 0 && below == 0))
            continue;
        if (below == 0 || !is_whole(above) || !is_whole(below))
            return false;
        uint64_t whole = (uint64_t)fabs(above), factor = common_divisor(whole, (uint64_t)fabs(below));
        problem->values.above[run] = factor ? whole / factor : whole;
        problem->values.at[run] = (real)above / below;
        problem->points.runs[problem->points.count++] = run;
    }
    return problem->points.count > 1;
}

/* Keeps one run for each place on the axes. False if the values also depend on another axis. */
static bool project(const struct problem *problem, unsigned axes, struct points *kept)
{
    kept->count = 0;
    for (size_t i = 0; i < problem->points.count; i++) {
        size_t run = problem->points.runs[i], same = 0;
        while (same < kept->count && !ladder_agree(problem->finder->ladder, run, kept->runs[same], axes))
            same++;
        if (same == kept->count)
            kept->runs[kept->count++] = run;
        else if (!nearly_equal(problem->values.at[run], problem->values.at[kept->runs[same]]))
            return false;
    }
    return true;
}

static void search(const struct problem *problem, unsigned axes, const struct points *points,
                   struct formula *best)
{
    struct formula_finder *finder = problem->finder;
    if (!finder->families[axes].count)
        finder->families[axes] = families_for(finder->arena, finder->ladder, axes);
    if (points->count > 1)
        sums_search(finder->families[axes], &problem->values, points, best);
}

/* The runs that differ from `centre` on this axis alone, and the centre. */
static struct points line_through(const struct problem *problem, const struct points *points, size_t centre,
                                  unsigned other_axes)
{
    struct points line = {0};
    for (size_t i = 0; i < points->count; i++)
        if (ladder_agree(problem->finder->ladder, points->runs[i], centre, other_axes))
            line.runs[line.count++] = points->runs[i];
    return line;
}

/* The run with the longest lines through it. */
static size_t centre_of(const struct problem *problem, unsigned axes, const struct points *points)
{
    size_t centre = points->runs[0], most = 0;
    for (size_t i = 0; i < points->count; i++) {
        size_t reach = problem->values.at[points->runs[i]] != 0;
        for (unsigned axis = 1; axis <= axes; axis *= 2)
            if (axes & axis)
                reach *= line_through(problem, points, points->runs[i], axes & ~axis).count - 1;
        if (reach > most)
            most = reach, centre = points->runs[i];
    }
    return centre;
}

/* A product of one formula for each axis, such as (3 nx - 2)(3 ny - 2), has too many terms to find as a sum.
 */
static void search_product(const struct problem *problem, unsigned axes, const struct points *points,
                           struct formula *best)
{
    size_t centre = centre_of(problem, axes, points);
    struct formula product = {0};
    for (size_t point = 0; point < POINTS; point++)
        product.at[point] = problem->values.at[centre];
    for (unsigned axis = 1; axis <= axes; axis *= 2) {
        if (!(axes & axis))
            continue;
        struct points line = line_through(problem, points, centre, axes & ~axis);
        struct formula factor = {.bits = INFINITY};
        search(problem, axis, &line, &factor);
        product.bits += factor.bits;
        if (product.bits >= best->bits)
            return;
        for (size_t point = 0; point < POINTS; point++)
            product.at[point] *= factor.at[point] / problem->values.at[centre];
    }
    for (size_t i = 0; i < points->count; i++)
        if (!nearly_equal(product.at[points->runs[i]], problem->values.at[points->runs[i]]))
            return;
    *best = product;
}

/* Runs that differ only on the other axes have shown that those do not matter. */
static bool rules_out_others(const struct problem *problem, unsigned axes)
{
    const struct ladder *ladder = problem->finder->ladder;
    struct points without, with;
    project(problem, axes, &without);
    for (unsigned axis = 1; axis < 1U << ladder->axis_count; axis *= 2)
        if (!(axes & axis) && project(problem, axes | axis, &with) && with.count == without.count)
            return false;
    return true;
}

static void solve(const struct problem *problem, struct formula *best)
{
    size_t axis_count = problem->finder->ladder->axis_count;
    for (size_t used = 1; used <= axis_count; used++)
        for (unsigned axes = 1; axes < 1U << axis_count; axes++) {
            struct points points;
            if ((size_t)__builtin_popcount(axes) != used || !project(problem, axes, &points))
                continue;
            if (used > 1)
                search_product(problem, axes, &points, best);
            search(problem, axes, &points, best);
            if (rules_out_others(problem, axes))
                return;
        }
}

bool formula_forecast(struct formula_finder *finder, struct series *series, struct anchors anchors)
{
    struct formula best = {.bits = INFINITY};
    for (size_t i = 0; i <= ANCHOR_LIMIT; i++) {
        const struct series *anchor = anchors.items[i];
        struct problem problem = {.finder = finder};
        double before = best.bits -= BITS_PER_ANCHOR;
        if (divide(&problem, series, anchor))
            solve(&problem, &best);
        if (best.bits < before) {
            series->at[TARGET] = (double)(best.at[TARGET] * (anchor ? anchor->at[TARGET] : 1));
            series->uncertainty = anchor ? anchor->uncertainty : (struct uncertainty){0};
        }
        if (!anchor)
            break;
    }
    return isfinite(best.bits);
}
