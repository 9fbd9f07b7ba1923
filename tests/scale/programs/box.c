/* Counts that depend on three parameters at once. Usage: box NX NY STEPS */
#include <stdio.h>
#include <stdlib.h>

#define KERNEL __attribute__((noinline)) static

KERNEL void relax(long nx, long ny, double *to, const double *from)
{
    for (long y = 1; y <= ny; y++) /* LOOP:relax */
        for (long x = 1; x <= nx; x++) {
            long at = y * (nx + 2) + x;
            to[at] = 0.25 * (from[at - 1] + from[at + 1] + from[at - nx - 2] + from[at + nx + 2]);
        }
}

KERNEL void damp(long cells, double *grid)
{
    for (long i = 0; i < cells; i++) /* LOOP:damp */
        grid[i] *= 0.99;
}

KERNEL void warm_border(long nx, long ny, double *grid)
{
    for (long i = 0; i < 2 * (nx + ny); i++)
        grid[i] += 1;
}

int main(int argc, char **argv)
{
    if (argc < 4)
        return 2;
    long nx = strtol(argv[1], NULL, 10), ny = strtol(argv[2], NULL, 10), steps = strtol(argv[3], NULL, 10);
    long cells = (nx + 2) * (ny + 2);
    double *now = calloc(cells, sizeof *now), *next = calloc(cells, sizeof *next);
    for (long step = 0; step < steps; step++) {
        warm_border(nx, ny, now);
        relax(nx, ny, next, now);
        if (step > 0)
            damp(cells, next);
        double *swap = now;
        now = next, next = swap;
    }
    printf("%g\n", now[nx + 3]);
    free(now), free(next);
    return 0;
}
