#include "profile/scale/sums.h"

#include <math.h>

enum { MOST_SUBSETS = 2500 }; /* of one size in one family; the dearest terms are left out to keep to it */

static const real ROUNDING = 1e-15L, COEFFICIENT_ROUNDING = 1e-14L, LARGEST_FRACTION = 1e12L;
/* A sum may be this much longer than values that are very short. */
static const double SPARE_BITS = 4;
/* A sum with a term for every run has been checked by none, so it must be much shorter than the values. */
static const double UNCHECKED_SHARE = 0.6;
/* Without two runs to check a sum, no term's share of it may grow more than this from the runs to the target.
 */
static const real MOST_GROWTH_IN_SHARE = 4;

struct search {
    const struct fractions *values;
    const struct points *points;
    double value_bits;
    struct squares squares;
    const struct term *end; /* of the terms to try */
    size_t wanted;          /* terms in the sum */
    struct formula *best;
};

bool nearly_equal(real one, real other)
{
    return fabsl(one - other) <= ROUNDING * fmaxl(fabsl(one), fabsl(other));
}

uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t rest = a % b;
        a = b, b = rest;
    }
    return a;
}

/* A common factor is free, both here and in a sum. */
static double bits_of_values(const struct fractions *values, const struct points *points)
{
    uint64_t factor = 0;
    for (size_t i = 0; i < points->count; i++)
        factor = common_divisor(factor, values->above[points->runs[i]]);
    double bits = 0;
    for (size_t i = 0; factor && i < points->count; i++)
        bits += log2(1 + (double)values->above[points->runs[i]] / (double)factor);
    return bits;
}

/* Moves *value to the simplest fraction within the tolerance, and gives that fraction's bits. */
static double make_fraction(real *value, real tolerance)
{
    real rest = fabsl(*value), above[2] = {0, 1}, below[2] = {1, 0};
    while (above[1] * below[1] < LARGEST_FRACTION) {
        real whole = roundl(rest), next[2] = {whole * above[1] + above[0], whole * below[1] + below[0]};
        above[0] = above[1], above[1] = next[0];
        below[0] = below[1], below[1] = next[1];
        if (fabsl(above[1] / below[1] - fabsl(*value)) <= tolerance) {
            *value = copysignl(above[1] / below[1], *value);
            return (double)log2l((1 + fabsl(above[1])) * fabsl(below[1]));
        }
        rest = 1 / (rest - whole);
    }
    return INFINITY;
}

static real largest_in_runs(const struct points *points, const real *column)
{
    real largest = 0;
    for (size_t i = 0; i < points->count; i++)
        largest = fmaxl(largest, fabsl(column[points->runs[i]]));
    return largest;
}

/* Makes the coefficients simple fractions of the main one, and gives their bits. */
static double simplify(const struct search *search, real *coefficients)
{
    const struct squares *squares = &search->squares;
    real sizes[COLUMN_LIMIT] = {0}, largest = largest_in_runs(search->points, search->values->at);
    size_t main = 0;
    for (size_t j = 0; j < squares->count; j++) {
        sizes[j] = largest_in_runs(search->points, squares->columns[j]);
        if (fabsl(coefficients[j]) * sizes[j] > fabsl(coefficients[main]) * sizes[main])
            main = j;
    }
    double bits = 0;
    real unit = coefficients[main];
    for (size_t j = 0; j < squares->count; j++) {
        coefficients[j] /= unit;
        bits += make_fraction(&coefficients[j], COEFFICIENT_ROUNDING * largest / (fabsl(unit) * sizes[j]));
    }
    for (size_t i = 0; i < search->points->count; i++) {
        size_t run = search->points->runs[i];
        if (fabsl(search->values->at[run]) == largest)
            unit = search->values->at[run] / squares_predict(squares, coefficients, run);
    }
    for (size_t j = 0; j < squares->count; j++)
        coefficients[j] *= unit;
    return bits;
}

/* Noise in the runs can be matched by a small, fast-growing term, which then takes over. */
static bool has_hidden_term(const struct search *search, const real *coefficients)
{
    const struct squares *squares = &search->squares;
    real total = fabsl(squares_predict(squares, coefficients, TARGET));
    for (size_t j = 0; j < squares->count; j++) {
        real seen = 0, share = fminl(1, fabsl(coefficients[j] * squares->columns[j][TARGET]) / total);
        for (size_t i = 0; i < search->points->count; i++) {
            size_t run = search->points->runs[i];
            seen = fmaxl(seen, fabsl(coefficients[j] * squares->columns[j][run] / search->values->at[run]));
        }
        if (share > MOST_GROWTH_IN_SHARE * seen)
            return true;
    }
    return false;
}

static bool turns_negative(const struct search *search, const real *coefficients)
{
    for (size_t i = 0; i < search->points->count; i++)
        if (search->values->at[search->points->runs[i]] < 0)
            return false;
    const real ALMOST_ZERO = -1e-6L;
    return squares_predict(&search->squares, coefficients, TARGET) < ALMOST_ZERO;
}

static double most_bits(const struct search *search)
{
    double share = search->wanted == search->points->count ? UNCHECKED_SHARE : 1;
    return fmin(search->best->bits, share * search->value_bits + SPARE_BITS);
}

static void consider(struct search *search, double bits)
{
    real coefficients[COLUMN_LIMIT];
    if (squares_solve(&search->squares, search->values->at, coefficients) > ROUNDING)
        return;
    bits += simplify(search, coefficients);
    if (!(bits < most_bits(search)) || turns_negative(search, coefficients) ||
        (search->wanted + 2 > search->points->count && has_hidden_term(search, coefficients)))
        return;
    search->best->bits = bits;
    for (size_t point = 0; point < POINTS; point++)
        search->best->at[point] = squares_predict(&search->squares, coefficients, point);
}

/* Each coefficient takes a bit at least. */
static void add_terms(struct search *search, const struct term *first, double bits)
{
    size_t missing = search->wanted - search->squares.count;
    if (!missing) {
        consider(search, bits);
        return;
    }
    for (const struct term *term = first; term + missing <= search->end; term++) {
        if (bits + term->bits * (double)missing + (double)search->wanted >= most_bits(search))
            return;
        if (!squares_add(&search->squares, term->at))
            continue;
        add_terms(search, term + 1, bits + term->bits);
        search->squares.count--;
    }
}

static size_t affordable_terms(size_t terms, size_t wanted)
{
    size_t count = wanted;
    for (size_t subsets = 1; count < terms; count++) {
        subsets = subsets * (count + 1) / (count + 1 - wanted);
        if (subsets > MOST_SUBSETS)
            break;
    }
    return count < terms ? count : terms;
}

void sums_search(family_list families, const struct fractions *values, const struct points *points,
                 struct formula *best)
{
    struct search search = {values, points, bits_of_values(values, points), .best = best};
    squares_start(&search.squares, points, NULL);
    for (search.wanted = 1; search.wanted <= points->count; search.wanted++)
        LIST_EACH (family, families) {
            /* An unusual family needs a run to check it. */
            if (search.wanted > family->most_terms || (family->bits > 0 && search.wanted == points->count))
                continue;
            search.end = family->terms.items + affordable_terms(family->terms.count, search.wanted);
            add_terms(&search, family->terms.items, family->bits);
        }
}
