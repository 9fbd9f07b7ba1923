/* Least squares over a few runs, with columns that can be added and taken back one at a time. */
#ifndef OFFGAUGE_PROFILE_SCALE_SQUARES_H
#define OFFGAUGE_PROFILE_SCALE_SQUARES_H

#include "profile/scale/ladder.h"

enum { COLUMN_LIMIT = 8 };

/* It has the digits to tell a count of 10^13 from its neighbour after a solution. */
typedef long double real;

/* Some of a ladder's runs. */
struct points {
    size_t runs[RUN_LIMIT], count;
};

/* Columns and values are indexed by run, and columns have an entry for TARGET. They are borrowed. Lowering
 * `count` takes the last columns back. */
struct squares {
    const struct points *points;
    const real *weights; /* NULL for equal ones */
    size_t count;
    const real *columns[COLUMN_LIMIT];
    real basis[COLUMN_LIMIT][RUN_LIMIT];    /* orthonormal */
    real parts[COLUMN_LIMIT][COLUMN_LIMIT]; /* of each column, along each vector of the basis */
};

void squares_start(struct squares *squares, const struct points *points, const real *weights);

/* False, with nothing added, for a column that is a sum of the others or is not finite. */
bool squares_add(struct squares *squares, const real *column);

/* Fills a coefficient for each column, and gives the residual's length as a share of the values'. */
real squares_solve(const struct squares *squares, const real *values, real *coefficients);

real squares_predict(const struct squares *squares, const real *coefficients, size_t point);

#endif
