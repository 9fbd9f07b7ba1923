/* An FFT's butterflies and multigrid's V-cycles, whose number of levels grows. Usage: levels N, a power of
 * two */
#include <stdio.h>
#include <stdlib.h>

#define KERNEL __attribute__((noinline)) static

KERNEL void butterflies(long count, long half, double *to, const double *from)
{
    for (long t = 0; t < count / 2; t++) { /* LOOP:butterflies */
        long low = t / half * 2 * half + t % half;
        to[low] = from[low] + from[low + half];
        to[low + half] = from[low] - from[low + half];
    }
}

KERNEL void in_place(long count, double *x)
{
    for (long half = 1; half < count; half *= 2)
        for (long start = 0; start < count; start += 2 * half)
            for (long i = start; i < start + half; i++)
                x[i] = 0.5 * (x[i] + x[i + half]);
}

KERNEL void smooth(long n, double *to, const double *from)
{
    for (long i = 1; i < n; i++) /* LOOP:smooth */
        for (long j = 1; j < n; j++) {
            long at = i * (n + 1) + j;
            to[at] = 0.25 * (from[at - 1] + from[at + 1] + from[at - n - 1] + from[at + n + 1]);
        }
}

KERNEL void descend(long n, double *grid)
{
    for (long i = 0; i < n * n; i++)
        grid[i] *= 0.5;
    if (n > 2)
        descend(n / 2, grid);
    grid[0] += 1;
}

int main(int argc, char **argv)
{
    long n = argc > 1 ? strtol(argv[1], NULL, 10) : 64, cells = (n + 1) * (n + 1);
    double *a = calloc(cells, sizeof *a), *b = calloc(cells, sizeof *b);
    for (long half = 1; half < n * n; half *= 2)
        butterflies(n * n, half, a, b);
    in_place(n * n, a);
    for (int cycle = 0; cycle < 2; cycle++)
        for (long level = n; level >= 2; level /= 2)
            smooth(level, b, a);
    descend(n, b);
    printf("%g\n", b[0]);
    free(a), free(b);
    return 0;
}
