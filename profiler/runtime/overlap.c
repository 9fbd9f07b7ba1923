#include "profiler/runtime/overlap.h"

enum { STEPS_PER_SEARCH = 1 << 12 };

/* step times a whole number from low to high. The step is positive. */
struct term {
    int64_t step, low, high;
    int iteration_of; /* 1 or 2: it is that box's own iteration, times `sign` */
    int sign;
};

/* The sum of the terms must lie from low to high. */
struct equation {
    struct term terms[2 * PROFILE_LEVELS];
    int count;
    int64_t low, high;
    int64_t rest_low[2 * PROFILE_LEVELS + 1], rest_high[2 * PROFILE_LEVELS + 1],
        rest_divisor[2 * PROFILE_LEVELS + 1];
    int64_t iteration[3];
    int64_t steps_left;
};

static int64_t floor_divide(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    while (b) {
        int64_t rest = a % b;
        a = b, b = rest;
    }
    return a;
}

/* Keeps the terms in falling order of step, and joins those of one step. */
static void add_term(struct equation *equation, int64_t step, int64_t low, int64_t high, int iteration_of)
{
    struct term term = step < 0 ? (struct term){-step, -high, -low, iteration_of, -1}
                                : (struct term){step, low, high, iteration_of, 1};
    if (!step)
        return;
    int at = 0;
    for (; at < equation->count && equation->terms[at].step >= term.step; at++) {
        struct term *other = &equation->terms[at];
        if (other->step == term.step && !other->iteration_of && !iteration_of) {
            other->low += term.low, other->high += term.high;
            return;
        }
    }
    memmove(&equation->terms[at + 1], &equation->terms[at], (size_t)(equation->count++ - at) * sizeof term);
    equation->terms[at] = term;
}

static bool search(struct equation *equation, int at, int64_t low, int64_t high)
{
    if (at == equation->count)
        return low <= 0 && high >= 0 && equation->iteration[1] != equation->iteration[2];
    if (floor_divide(high, equation->rest_divisor[at]) * equation->rest_divisor[at] < low)
        return false;
    const struct term *term = &equation->terms[at];
    int64_t first = -floor_divide(equation->rest_high[at + 1] - low, term->step);
    int64_t last = floor_divide(high - equation->rest_low[at + 1], term->step);
    for (int64_t x = first > term->low ? first : term->low; x <= last && x <= term->high; x++) {
        equation->iteration[term->iteration_of] = term->sign * x;
        if (--equation->steps_left < 0 ||
            search(equation, at + 1, low - x * term->step, high - x * term->step))
            return true;
    }
    return false;
}

static enum overlap solve(struct equation *equation, int64_t *steps_left)
{
    int count = equation->count;
    equation->rest_low[count] = equation->rest_high[count] = equation->rest_divisor[count] = 0;
    for (int at = count; at-- > 0;) {
        const struct term *term = &equation->terms[at];
        equation->rest_low[at] = equation->rest_low[at + 1] + term->step * term->low;
        equation->rest_high[at] = equation->rest_high[at + 1] + term->step * term->high;
        equation->rest_divisor[at] = common_divisor(term->step, equation->rest_divisor[at + 1]);
    }
    equation->steps_left = STEPS_PER_SEARCH;
    bool found = search(equation, 0, equation->low, equation->high);
    *steps_left -= STEPS_PER_SEARCH - equation->steps_left + 1;
    if (!found || equation->steps_left < 0)
        return found ? OVERLAP_POSSIBLE : OVERLAP_NONE;
    return equation->iteration[1] < equation->iteration[2] ? OVERLAP_FIRST_EARLIER : OVERLAP_SECOND_EARLIER;
}

/* Some iterations of a box's first axis. */
struct part {
    const struct box *box;
    int64_t first, last;
};

static struct part whole(const struct box *box)
{
    return (struct part){box, 0, box->axes[0].trips - 1};
}

/* The inner axes, each at its longest. False if the part is empty. */
static bool add_inner_axes(struct equation *equation, struct part part, int sign)
{
    int64_t most[PROFILE_LEVELS];
    for (uint32_t axis = 1; axis < part.box->axis_count; axis++) {
        const struct axis *own = &part.box->axes[axis];
        most[axis] = own->trips + own->trips_step[0] * (own->trips_step[0] > 0 ? part.last : part.first);
        for (uint32_t outer = 1; outer < axis; outer++)
            most[axis] += own->trips_step[outer] > 0 ? own->trips_step[outer] * (most[outer] - 1) : 0;
        if (most[axis] <= 0)
            return false;
        add_term(equation, sign * own->step, 0, most[axis] - 1, 0);
    }
    return true;
}

/* The first's offset less the second's must be less than a width either way. */
static bool begin(struct equation *equation, struct part first, struct part second)
{
    int64_t gap = second.box->base - first.box->base;
    equation->count = 0;
    equation->low = gap - first.box->width + 1;
    equation->high = gap + second.box->width - 1;
    equation->iteration[1] = first.first == first.last ? first.first : -1;
    equation->iteration[2] = second.first == second.last ? second.first : -2;
    return add_inner_axes(equation, first, 1) && add_inner_axes(equation, second, -1);
}

/* As if both were rectangular. */
static enum overlap parts_overlap(struct part first, struct part second, int64_t *steps_left)
{
    struct equation equation;
    if (!begin(&equation, first, second))
        return OVERLAP_NONE;
    add_term(&equation, first.box->axes[0].step, first.first, first.last, 1);
    add_term(&equation, -second.box->axes[0].step, second.first, second.last, 2);
    return solve(&equation, steps_left);
}

/* Likewise. Where the steps agree, only the distance between the iterations matters. */
static enum overlap bounds_overlap(struct part first, struct part second, int64_t *steps_left)
{
    int64_t step = first.box->axes[0].step;
    if (step != second.box->axes[0].step)
        return parts_overlap(first, second, steps_left);
    for (int later = 0; later < 2; later++) {
        struct part ahead = later ? first : second, behind = later ? second : first;
        int64_t nearest = ahead.first > behind.last ? ahead.first - behind.last : 1;
        struct equation equation;
        if (ahead.last <= behind.first || !begin(&equation, first, second))
            continue;
        add_term(&equation, later ? step : -step, nearest, ahead.last - behind.first, 0);
        enum overlap found = solve(&equation, steps_left);
        if (found != OVERLAP_NONE)
            return found == OVERLAP_POSSIBLE ? found : later ? OVERLAP_SECOND_EARLIER : OVERLAP_FIRST_EARLIER;
    }
    return OVERLAP_NONE;
}

static bool rectangular_in_each_iteration(const struct box *box)
{
    for (uint32_t axis = 1; axis < box->axis_count; axis++)
        if (axis_steers(box, axis))
            return false;
    return true;
}

/* For triangles: halves the longer part until the bounds are apart, or each is one iteration. */
static enum overlap triangles_overlap(struct part first, struct part second, int64_t *steps_left)
{
    enum overlap found = bounds_overlap(first, second, steps_left);
    struct part *longer = first.last - first.first >= second.last - second.first ? &first : &second;
    if (found == OVERLAP_NONE)
        return found;
    bool single = longer->first == longer->last;
    if (single && rectangular_in_each_iteration(first.box) && rectangular_in_each_iteration(second.box))
        return found;
    if (single || *steps_left < 0)
        return OVERLAP_POSSIBLE;
    int64_t last = longer->last;
    longer->last = longer->first + (last - longer->first) / 2;
    found = triangles_overlap(first, second, steps_left);
    *longer = (struct part){longer->box, longer->last + 1, last};
    if (found != OVERLAP_NONE)
        return found;
    return triangles_overlap(first, second, steps_left);
}

enum overlap boxes_overlap(const struct box *first, const struct box *second, int64_t *steps_left)
{
    if (first->axes[0].trips < 2 || second->axes[0].trips < 2)
        return OVERLAP_NONE;
    enum overlap found = first->rectangular && second->rectangular
                             ? bounds_overlap(whole(first), whole(second), steps_left)
                             : triangles_overlap(whole(first), whole(second), steps_left);
    if (found == OVERLAP_NONE || (first->kind == BOX_EXACT && second->kind == BOX_EXACT))
        return found;
    bool same_tiles = first->untiled && second->untiled && first->tile == second->tile;
    return same_tiles && boxes_overlap(first->untiled, second->untiled, steps_left) == OVERLAP_NONE
               ? OVERLAP_NONE
               : OVERLAP_POSSIBLE;
}
