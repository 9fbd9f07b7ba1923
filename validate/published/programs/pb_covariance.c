/* Covariance of the columns of an n x n table, one thread per row of the triangle, sums kept in the outputs.
 * The GPU port's grid centres only the first quarter of the rows, and so does this. */
#include "workload.h"

KERNEL void column_means(int n, float *mean, const float *table, float samples)
{
    for (int j = 0; j < n; j++) { /* LOOP:column_means */
        mean[j] = 0;
        for (int i = 0; i < n; i++)
            mean[j] += table[i * n + j];
        mean[j] /= samples;
    }
}

KERNEL void centre(int n, int rows, float *table, const float *mean)
{
    for (int i = 0; i < rows; i++) /* LOOP:centre */
        for (int j = 0; j < n; j++)
            table[i * n + j] -= mean[j];
}

KERNEL void column_products(int n, float *s, const float *table)
{
    for (int a = 0; a < n; a++) /* LOOP:column_products */
        for (int b = a; b < n; b++) {
            s[a * n + b] = 0;
            for (int i = 0; i < n; i++)
                s[a * n + b] += table[i * n + a] * table[i * n + b];
            s[b * n + a] = s[a * n + b];
        }
}

int main(int argc, char **argv)
{
    long n = argument(argc, argv, "n", 128), repeats = argument(argc, argv, "repeats", 1), cells = n * n;
    float *table = allocate(cells, sizeof *table), *s = allocate(cells, sizeof *s),
          *mean = allocate(n, sizeof *mean);
    uint64_t state = 1;
    for (long i = 0; i < cells; i++)
        table[i] = next_uniform(&state);
    for (long r = 0; r < repeats; r++) {
        column_means(n, mean, table, n);
        centre(n, n / 4, table, mean);
        column_products(n, s, table);
    }
    printf("%g\n", s[0] + s[cells - 2]);
    free(table), free(s), free(mean);
    return 0;
}
