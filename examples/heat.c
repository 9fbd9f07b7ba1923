/* A stencil that gains. The grids stay on the GPU from the first time step to the last, so copies cost
 * little and the GPU's bandwidth sets the pace.
 *
 *     offgauge analyze examples/heat.c -- [SIDE [STEPS]] */
#include <stdio.h>
#include <stdlib.h>

static void step(long side, const double *restrict now, double *restrict next)
{
    for (long row = 1; row < side - 1; row++)
        for (long column = 1; column < side - 1; column++) {
            long at = row * side + column;
            next[at] = 0.6 * now[at] + 0.1 * (now[at - 1] + now[at + 1] + now[at - side] + now[at + side]);
        }
}

int main(int argc, char **argv)
{
    long side = argc > 1 ? strtol(argv[1], NULL, 10) : 1024;
    long steps = argc > 2 ? strtol(argv[2], NULL, 10) : 150;
    if (side < 3 || side > 100000 || steps < 0) {
        fputs("usage: heat [SIDE [STEPS]]\n", stderr);
        return 2;
    }
    double *grid = malloc(side * side * sizeof *grid);
    double *spare = malloc(side * side * sizeof *spare);
    if (!grid || !spare)
        abort();

    for (long at = 0; at < side * side; at++)
        grid[at] = spare[at] = at < side ? 100 : 20; /* one hot edge */
    for (long time = 0; time < steps; time++) {
        step(side, grid, spare);
        double *newest = spare;
        spare = grid;
        grid = newest;
    }

    printf("temperature beside the hot edge: %.4f\n", grid[side + side / 2]);
    free(grid);
    free(spare);
    return 0;
}
