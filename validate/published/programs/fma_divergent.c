/* Of n x stride threads, one in every `stride` runs a long chain of dependent multiply-adds and the rest
 * idle. The store is behind a test that never holds. */
#include "workload.h"

enum { CHAIN = 65536 };

KERNEL void chain(unsigned long threads, unsigned long stride, real *restrict values, real factor,
                  real offset)
{
    for (unsigned long t = 0; t < threads; t++) /* LOOP:chain */
        if (t % stride == 0) {
            real v = values[t];
            for (int k = 0; k < CHAIN; k++)
                v = factor * v + offset;
            if (v == 0)
                values[t] = v;
        }
}

int main(int argc, char **argv)
{
    long n = argument(argc, argv, "n", 256), stride = argument(argc, argv, "stride", 4);
    long threads = n * stride, repeats = argument(argc, argv, "repeats", 3);
    real *values = allocate(threads, sizeof *values);
    for (long t = 0; t < threads; t++)
        values[t] = 1;
    for (long r = 0; r < repeats; r++)
        chain(threads, stride, values, (real)0.5, 1);
    printf("%g\n", (double)(values[0] + values[threads - stride]));
    free(values);
    return 0;
}
