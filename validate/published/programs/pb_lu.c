/* The launches of an LU factorisation, two per pivot. As in the GPU port, the threads cover the trailing size
 * rounded up to whole blocks but are numbered from 0, so many are idle and the result is not a true
 * factorisation. */
#include "workload.h"

KERNEL void scale_row(int n, int k, int columns, float *a)
{
    for (int j = 0; j < columns; j++) /* LOOP:scale_row */
        if (j > k)
            a[k * n + j] /= a[k * n + k];
}

KERNEL void eliminate(int n, int k, int rows, int columns, float *a)
{
    for (int i = 0; i < rows; i++) /* LOOP:eliminate */
        for (int j = 0; j < columns; j++)
            if (i > k && j > k)
                a[i * n + j] -= a[i * n + k] * a[k * n + j];
}

static int whole_blocks(int count, int block, int limit)
{
    int rounded = (count + block - 1) / block * block;
    return rounded < limit ? rounded : limit;
}

int main(int argc, char **argv)
{
    long n = argument(argc, argv, "n", 256), repeats = argument(argc, argv, "repeats", 1), cells = n * n;
    float *a = allocate(cells, sizeof *a);
    for (long i = 0; i < cells; i++)
        a[i] = 0.25f / n;
    for (long i = 0; i < n; i++)
        a[i * n + i] = 1;
    for (long r = 0; r < repeats; r++)
        for (int k = 0; k < n - 1; k++) {
            int trailing = n - 1 - k;
            scale_row(n, k, whole_blocks(trailing, 256, n), a);
            eliminate(n, k, whole_blocks(trailing, 8, n), whole_blocks(trailing, 32, n), a);
        }
    printf("%g\n", a[n / 2 * (n + 1)]);
    free(a);
    return 0;
}
