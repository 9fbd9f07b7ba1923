/* y = alpha A x + beta B x in one row walk. Both running sums live in arrays. */
#include "workload.h"

KERNEL void row_walk(int n, float *y, float *t, const float *a, const float *b, const float *x, float alpha,
                     float beta)
{
    for (int i = 0; i < n; i++) { /* LOOP:row_walk */
        for (int j = 0; j < n; j++) {
            t[i] += a[i * n + j] * x[j];
            y[i] += b[i * n + j] * x[j];
        }
        y[i] = alpha * t[i] + beta * y[i];
    }
}

int main(int argc, char **argv)
{
    long n = argument(argc, argv, "n", 512), repeats = argument(argc, argv, "repeats", 1);
    float *a = allocate(n * n, sizeof *a), *b = allocate(n * n, sizeof *b);
    float *x = allocate(n, sizeof *x), *y = allocate(n, sizeof *y), *t = allocate(n, sizeof *t);
    for (long i = 0; i < n * n; i++)
        a[i] = 0.5f, b[i] = 0.25f;
    for (long i = 0; i < n; i++)
        x[i] = 0.125f;
    for (long r = 0; r < repeats; r++)
        row_walk(n, y, t, a, b, x, 1.5f, 0.75f);
    printf("%g\n", y[0] + y[n - 1]);
    free(a), free(b), free(x), free(y), free(t);
    return 0;
}
