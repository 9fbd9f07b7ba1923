/* Loops in an old style, whose port needs nothing but directives. All sums are of small whole numbers, so
 * that their order does not matter. directives_test.c reads the comments in capitals. */
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 48, CELLS = SIDE * SIDE, BINS = 16, STEPS = 3 };

static int histogram[BINS];

static double twice(double x)
{
    return 2 * x;
}

static void blur(int n, const double *from, double *to)
{
    int i, j, k;
    double near[3], sum;
    // HAS collapse(2)
    // HAS private(k, sum, near)
    for (i = 0; i < n; i++) // KERNEL,collapse=2
        for (j = 1; j < n - 1; j++) {
            for (k = 0; k < 3; k++)
                near[k] = from[i * n + j + k - 1];
            sum = near[0] + twice(near[1]) + near[2];
            to[i * n + j] = (long)sum % 97;
        }
}

static double survey(int count, const double *values)
{
    double total = 0, largest = -1;
    long flags = 0;
    // HAS reduction(+: total)
    // HAS reduction(max: largest)
    // HAS reduction(|: flags)
    // HAS values[0:count]
    for (int i = 0; i < count; i++) { // KERNEL
        total += values[i];
        largest = values[i] > largest ? values[i] : largest;
        flags |= 1L << (long)values[i] % 40;
    }
    return total + largest + (double)flags;
}

static void count_values(int count, const double *values)
{
    for (int i = 0; i < count; i++) // KERNEL
        // HAS atomic update
        histogram[(int)values[i] % BINS]++;
}

static void shift_rows(int n, const double *from, double *to)
{
    double value;
    // HAS target teams distribute
    // LACKS parallel
    for (int i = 0; i < n; i++) { // KERNEL,teams
        double offset = from[i * n + 1];
        // HAS omp parallel for private(value)
        // LACKS offset
        for (int j = 0; j < n; j++) {
            value = from[i * n + j] + offset;
            to[i * n + j] = value;
        }
    }
}

int main(void)
{
    double *grid = malloc(CELLS * sizeof *grid);
    double *spare = (double *)calloc(CELLS, sizeof(double));
    double seen = 0;
    for (int i = 0; i < CELLS; i++)
        grid[i] = i % 13;
    // HAS enter data map(to:
    // HAS grid[0:CELLS]
    for (int step = 0; step < STEPS; step++) {
        seen += step; blur(SIDE, grid, spare);
        // HAS update from(spare[step + 1:1])
        // HAS update to(spare[step + 1:1])
        spare[step + 1] += 5;
        shift_rows(SIDE, spare, grid);
        count_values(CELLS, grid);
        // LACKS update
        seen += survey(CELLS, grid);
    }
    printf("%.0f %.0f %d %d\n", seen, grid[CELLS - 2], histogram[0], histogram[BINS - 1]);
    free(grid);
    free(spare);
    return 0;
}
