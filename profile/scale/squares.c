/* Modified Gram-Schmidt. */
#include "profile/scale/squares.h"

#include <math.h>

/* Less than this share of a column, once the others are taken out, is rounding. */
static const real INDEPENDENT_SHARE = 1e-11L;

void squares_start(struct squares *squares, const struct points *points, const real *weights)
{
    squares->points = points;
    squares->weights = weights;
    squares->count = 0;
}

static real dot(const real *a, const real *b, size_t count)
{
    real sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Splits values into their parts along the basis and the rest. Gives the rest's share of their length. */
static real split(const struct squares *squares, const real *values, real *parts, real *rest)
{
    size_t count = squares->points->count;
    for (size_t i = 0; i < count; i++) {
        size_t run = squares->points->runs[i];
        rest[i] = squares->weights ? squares->weights[run] * values[run] : values[run];
    }
    real whole = dot(rest, rest, count);
    for (size_t j = 0; j < squares->count; j++) {
        parts[j] = dot(squares->basis[j], rest, count);
        for (size_t i = 0; i < count; i++)
            rest[i] -= parts[j] * squares->basis[j][i];
    }
    return whole > 0 ? sqrtl(dot(rest, rest, count) / whole) : 0;
}

bool squares_add(struct squares *squares, const real *column)
{
    size_t added = squares->count, count = squares->points->count;
    if (added == COLUMN_LIMIT || !isfinite(column[TARGET]))
        return false;
    real *vector = squares->basis[added];
    if (!(split(squares, column, squares->parts[added], vector) > INDEPENDENT_SHARE))
        return false;
    real length = squares->parts[added][added] = sqrtl(dot(vector, vector, count));
    for (size_t i = 0; i < count; i++)
        vector[i] /= length;
    squares->columns[squares->count++] = column;
    return true;
}

real squares_solve(const struct squares *squares, const real *values, real *coefficients)
{
    real rest[RUN_LIMIT], residual = split(squares, values, coefficients, rest);
    for (size_t j = squares->count; j-- > 0;) {
        for (size_t later = j + 1; later < squares->count; later++)
            coefficients[j] -= squares->parts[later][j] * coefficients[later];
        coefficients[j] /= squares->parts[j][j];
    }
    return residual;
}

real squares_predict(const struct squares *squares, const real *coefficients, size_t point)
{
    real sum = 0;
    for (size_t j = 0; j < squares->count; j++)
        sum += coefficients[j] * squares->columns[j][point];
    return sum;
}
