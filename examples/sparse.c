/* Irregular access. In a sparse product with one thread for each row, neighbouring threads read far-apart
 * addresses and their rows differ in length, so a GPU gives much less than its bandwidth suggests.
 *
 *     offgauge analyze examples/sparse.c -- [ROWS [PRODUCTS]] */
#include <stdio.h>
#include <stdlib.h>

enum { SHORTEST_ROW = 8, LONGEST_ROW = 23 };

static void multiply(long rows, const int *start, const int *column, const double *value,
                     const double *restrict x, double *restrict y)
{
    for (long row = 0; row < rows; row++) {
        double sum = 0;
        for (int k = start[row]; k < start[row + 1]; k++)
            sum += value[k] * x[column[k]];
        y[row] = sum;
    }
}

static unsigned next_random(unsigned *state)
{
    *state = *state * 1664525U + 1013904223U;
    return *state >> 8;
}

/* Compressed rows, each of which averages some entries of the vector. */
static void fill_matrix(long rows, int *start, int *column, double *value)
{
    unsigned state = 1;
    for (long row = 0; row < rows; row++) {
        int length = SHORTEST_ROW + (int)(next_random(&state) % (LONGEST_ROW - SHORTEST_ROW + 1));
        start[row + 1] = start[row] + length;
        for (int k = start[row]; k < start[row + 1]; k++) {
            column[k] = (int)(next_random(&state) % rows);
            value[k] = 1.0 / length;
        }
    }
}

int main(int argc, char **argv)
{
    long rows = argc > 1 ? strtol(argv[1], NULL, 10) : 200000;
    long products = argc > 2 ? strtol(argv[2], NULL, 10) : 30;
    if (rows < 1 || rows > 1 << 24 || products < 0) {
        fputs("usage: sparse [ROWS [PRODUCTS]]\n", stderr);
        return 2;
    }
    int *start = calloc(rows + 1, sizeof *start);
    int *column = calloc(rows * LONGEST_ROW, sizeof *column);
    double *value = calloc(rows * LONGEST_ROW, sizeof *value);
    double *x = calloc(rows, sizeof *x);
    double *y = calloc(rows, sizeof *y);
    if (!start || !column || !value || !x || !y)
        abort();

    fill_matrix(rows, start, column, value);
    for (long row = 0; row < rows; row++)
        x[row] = (double)(row % 100);
    for (long product = 0; product < products; product++) {
        multiply(rows, start, column, value, x, y);
        double *newest = y;
        y = x;
        x = newest;
    }

    printf("first entry: %.6f\n", x[0]);
    free(start);
    free(column);
    free(value);
    free(x);
    free(y);
    return 0;
}
