#include "profile/scale/terms.h"

#include <math.h>
#include <stdlib.h>

enum {
    LARGEST_EXPONENT = 62, /* a parameter up to this may be a number of levels */
    MOST_TERMS = 5,
    MOST_STEP_TERMS = 2,
    MOST_MIXED_TERMS = 256,
};

/* v^power x (log2 v)^logs */
static const struct shape {
    int power, logs;
    double bits;
} shapes[] = {{0, 0, 0},  {1, 0, 1}, {2, 0, 2.5}, {0, 1, 3.5}, {3, 0, 4}, {1, 1, 4}, {2, 1, 5},
              {-1, 0, 5}, {4, 0, 6}, {3, 1, 6},   {0, 2, 7},   {1, 2, 7}, {5, 0, 9}, {6, 0, 9}};

static const double VARIABLE_BITS = 3, STEP_BITS = 5;

/* Block, tile and unrolling sizes. */
static const int divisors[] = {2,  3,  4,  5,  6,  7,  8,   9,   10,  12,  16,  20,  24,  25,   30,   32,
                               40, 48, 50, 64, 80, 96, 100, 128, 192, 200, 256, 500, 512, 1000, 1024, 4096};

static real floor_log2(real x)
{
    return x >= 1 ? (real)ilogbl(x) : NAN;
}

static real ceil_log2(real x)
{
    return x >= 1 ? floor_log2(x) + (x > ldexpl(1, ilogbl(x))) : NAN;
}

static real itself(real x)
{
    return x;
}

static real padded(real x)
{
    return exp2l(ceil_log2(x));
}

static real doubled(real x)
{
    return x <= LARGEST_EXPONENT ? exp2l(x) : NAN;
}

static real square_edge(real x)
{
    return floorl(sqrtl(x));
}

static real cube_edge(real x)
{
    real edge = roundl(cbrtl(x));
    return edge * edge * edge > x ? edge - 1 : edge;
}

static real cells_of_width(real x)
{
    return x > 0 && x < 1 ? roundl(1 / x) : NAN;
}

static int cheaper_first(const void *a, const void *b)
{
    const struct term *left = a, *right = b;
    if (left->bits != right->bits)
        return left->bits < right->bits ? -1 : 1;
    return (left->at[TARGET] > right->at[TARGET]) - (left->at[TARGET] < right->at[TARGET]);
}

static struct family powers_of(struct arena *arena, const struct axis *axis, real (*variable)(real),
                               real (*logarithm)(real))
{
    struct family family = {.bits = variable == itself ? 0 : VARIABLE_BITS, .most_terms = MOST_TERMS};
    for (const struct shape *shape = shapes; shape < shapes + ARRAY_LENGTH(shapes); shape++) {
        struct term *term = LIST_PUSH(arena, family.terms);
        term->bits = shape->bits;
        for (size_t point = 0; point < POINTS; point++) {
            real value = variable(axis->at[point]);
            term->at[point] = powl(value, shape->power) * powl(logarithm(value), shape->logs);
        }
    }
    return family;
}

/* Terms in the number of whole blocks, or of blocks begun, and in what the last block holds. */
static struct family blocks_of(struct arena *arena, const struct axis *axis, int divisor, bool round_up)
{
    static const struct {
        int blocks, size, rest;
        double bits;
    } products[] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 1}, {0, 1, 0, 1}, {2, 0, 0, 2},
                    {1, 1, 0, 2}, {3, 0, 0, 3}, {1, 2, 0, 3}, {2, 1, 0, 3}};
    struct family family = {.bits = STEP_BITS, .most_terms = MOST_STEP_TERMS};
    for (size_t i = 0; i < ARRAY_LENGTH(products); i++) {
        struct term *term = LIST_PUSH(arena, family.terms);
        term->bits = products[i].bits;
        for (size_t point = 0; point < POINTS; point++) {
            real size = axis->at[point], blocks = round_up ? ceill(size / divisor) : floorl(size / divisor);
            term->at[point] = powl(blocks, products[i].blocks) * powl(size, products[i].size) *
                              powl(size - (blocks - round_up) * divisor, products[i].rest);
        }
    }
    return family;
}

/* Where every run leaves the same remainder, blocks cannot be told from a straight line. */
static bool shows_blocks(const struct ladder *ladder, const struct axis *axis, int divisor)
{
    for (size_t run = 1; run < ladder->run_count; run++)
        if (fmod(axis->at[run] - axis->at[0], divisor) != 0)
            return true;
    return false;
}

static bool differs(const struct ladder *ladder, const struct axis *axis, real (*one)(real),
                    real (*other)(real))
{
    for (size_t run = 0; run < ladder->run_count; run++)
        if (one(axis->at[run]) != other(axis->at[run]))
            return true;
    return false;
}

static family_list families_of_axis(struct arena *arena, const struct ladder *ladder, const struct axis *axis)
{
    static real (*const variables[])(real) = {padded, doubled, square_edge, cube_edge, cells_of_width};
    family_list families = {0};
    *LIST_PUSH(arena, families) = powers_of(arena, axis, itself, ceil_log2);
    if (differs(ladder, axis, floor_log2, ceil_log2))
        *LIST_PUSH(arena, families) = powers_of(arena, axis, itself, floor_log2);
    for (size_t i = 0; i < ARRAY_LENGTH(variables); i++)
        if (isfinite(variables[i](axis->at[TARGET])) && differs(ladder, axis, variables[i], itself))
            *LIST_PUSH(arena, families) = powers_of(arena, axis, variables[i], ceil_log2);
    for (size_t i = 0; i < ARRAY_LENGTH(divisors); i++)
        if (shows_blocks(ladder, axis, divisors[i])) {
            *LIST_PUSH(arena, families) = blocks_of(arena, axis, divisors[i], false);
            *LIST_PUSH(arena, families) = blocks_of(arena, axis, divisors[i], true);
        }
    return families;
}

static struct family multiplied(struct arena *arena, const struct family *one, const struct family *other)
{
    struct family product = {.most_terms = COLUMN_LIMIT};
    product.terms.items = ARENA_NEW(arena, struct term, one->terms.count * other->terms.count);
    LIST_EACH (left, one->terms)
        LIST_EACH (right, other->terms) {
            struct term *term = &product.terms.items[product.terms.count++];
            term->bits = left->bits + right->bits;
            for (size_t point = 0; point < POINTS; point++)
                term->at[point] = left->at[point] * right->at[point];
        }
    qsort(product.terms.items, product.terms.count, sizeof *product.terms.items, cheaper_first);
    if (product.terms.count > MOST_MIXED_TERMS)
        product.terms.count = MOST_MIXED_TERMS;
    return product;
}

family_list families_for(struct arena *arena, const struct ladder *ladder, unsigned axes)
{
    family_list families = {0};
    for (size_t i = 0; i < ladder->axis_count; i++) {
        if (axes == 1U << i)
            return families_of_axis(arena, ladder, &ladder->axes[i]);
        if (!(axes >> i & 1))
            continue;
        struct family powers = powers_of(arena, &ladder->axes[i], itself, ceil_log2);
        if (families.count)
            *families.items = multiplied(arena, families.items, &powers);
        else
            *LIST_PUSH(arena, families) = powers;
    }
    return families;
}
