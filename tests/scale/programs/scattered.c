/* Accesses, branches and trip counts that data decide. Usage: scattered N */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define KERNEL __attribute__((noinline)) static

enum { BAND = 200, LONGEST_ROW = 8 };

static long draw(long limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (long)((state >> 33) % limit);
}

KERNEL void anywhere(long n, double *to, const double *from, const int *index)
{
    for (long i = 0; i < n; i++) /* LOOP:anywhere */
        to[i] = from[index[i]];
}

KERNEL void banded(long n, double *to, const double *from, const int *index)
{
    for (long i = 0; i < n; i++) /* LOOP:banded */
        to[i] = from[index[i]];
}

KERNEL void records(long n, double *to, const double *from, const int *index)
{
    for (long i = 0; i < n; i++) /* LOOP:records */
        to[i] = from[index[i / 4] / 4 * 4 + i % 4];
}

KERNEL void ragged(long n, double *to, const int *index)
{
    for (long i = 0; i < n; i++) /* LOOP:ragged */
        for (int k = 0; k < index[i] % LONGEST_ROW; k++)
            to[i] = to[i] / 3 + k;
}

KERNEL void branching(long n, double *to, const double *from, const int *index)
{
    for (long i = 0; i < n; i++) /* LOOP:branching */
        if (index[i] % 3 == 0)
            to[i] = from[i] / (to[i] + 2);
}

int main(int argc, char **argv)
{
    long n = argc > 1 ? strtol(argv[1], NULL, 10) : 4096;
    double *a = calloc(n, sizeof *a), *b = calloc(n + BAND, sizeof *b);
    int *far = calloc(n, sizeof *far), *near = calloc(n, sizeof *near);
    for (long i = 0; i < n; i++)
        far[i] = (int)draw(n), near[i] = (int)(i + draw(BAND));
    anywhere(n, a, b, far);
    banded(n, a, b, near);
    records(n, a, b, far);
    ragged(n, a, far);
    branching(n, a, b, far);
    printf("%g\n", a[0]);
    free(a), free(b), free(far), free(near);
    return 0;
}
