/* Add one while copying, with a stride on each side; the two arrays trade roles after each launch. */
#include "workload.h"

KERNEL void increment(long n, real *restrict to, long stride_write, const real *restrict from,
                      long stride_read)
{
    for (long i = 0; i < n; i++) /* LOOP:increment */
        to[i * stride_write] = from[i * stride_read] + 1;
}

int main(int argc, char **argv)
{
    long n = argument(argc, argv, "n", 1 << 18), repeats = argument(argc, argv, "repeats", 3);
    long stride_read = argument(argc, argv, "stride_read", 2);
    long stride_write = argument(argc, argv, "stride_write", 1);
    long length = n * (stride_read > stride_write ? stride_read : stride_write);
    real *from = allocate(length, sizeof *from), *to = allocate(length, sizeof *to);
    for (long r = 0; r < repeats; r++) {
        increment(n, to, stride_write, from, stride_read);
        real *written = to;
        to = from, from = written;
    }
    printf("%g\n", (double)(from[0] + from[(n - 1) * stride_write]));
    free(from), free(to);
    return 0;
}
