/* Loops whose counts are polynomials in n, or follow from whole-number division. Usage: shapes N */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KERNEL __attribute__((noinline)) static

KERNEL void triangle(long n, double *a, const double *b)
{
    for (long i = 0; i < n; i++) /* LOOP:triangle */
        for (long j = 0; j <= i; j++)
            a[i * n + j] += b[j * n + i];
}

KERNEL void guarded(long n, long k, double *a, const double *b)
{
    for (long j = 0; j < n; j++) /* LOOP:guarded */
        if (j > k)
            a[k * n + j] = b[k * n + j] / (b[j] + 2);
}

KERNEL void stencil(long n, double *a, const double *b)
{
    for (long i = 1; i < n - 1; i++) /* LOOP:stencil */
        for (long j = 1; j < n - 1; j++)
            a[i * n + j] = b[(i - 1) * n + j] + b[(i + 1) * n + j] + b[i * n + j - 1] + b[i * n + j + 1];
}

KERNEL void periodic(long n, double *a, const double *b)
{
    for (long i = 0; i < n; i++) /* LOOP:periodic */
        for (long j = 0; j < n; j++)
            a[i * n + j] = b[(i + 1) % n * n + j] - b[i * n + (j + 1) % n];
}

KERNEL void tiled(long n, double *a)
{
    for (long tile = 0; tile < n; tile += 16)
        for (long i = tile; i < tile + 16 && i < n; i++)
            for (long j = 0; j < n / 3; j++)
                a[i * n + j] *= 0.5;
}

KERNEL void small_square(long n, double *a)
{
    long edge = (long)sqrt((double)n);
    for (long i = 0; i < edge; i++)
        for (long j = 0; j < edge; j++)
            a[i * edge + j] += 1;
}

KERNEL void halving(long n, double *a)
{
    for (long i = 0; i < n; i++)
        for (long left = n; left > 1; left /= 2)
            a[i] += 1 / (double)left;
}

KERNEL void copy_rows(long n, double *a, const double *b)
{
    for (long i = 0; i < n; i++)
        memcpy(a + i * n, b + i * n, n * sizeof *a);
}

int main(int argc, char **argv)
{
    long n = argc > 1 ? strtol(argv[1], NULL, 10) : 100;
    double *a = calloc(n * n, sizeof *a), *b = calloc(n * n, sizeof *b);
    triangle(n, a, b);
    for (long k = 0; k < n; k++)
        guarded(n, k, a, b);
    stencil(n, a, b);
    periodic(n, b, a);
    tiled(n, a);
    small_square(n, a);
    halving(n, a);
    copy_rows(n, b, a);
    printf("%g\n", b[n + 1]);
    free(a), free(b);
    return 0;
}
