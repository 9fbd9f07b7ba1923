/* A 3x3 convolution with constant weights over the interior of an n x n image. */
#include "workload.h"

KERNEL void convolve(int n, float *out, const float *in)
{
    for (int i = 1; i < n - 1; i++) /* LOOP:convolve */
        for (int j = 1; j < n - 1; j++) {
            int here = i * n + j, above = here - n, below = here + n;
            out[here] = 0.03f * in[above - 1] + 0.11f * in[above] + 0.05f * in[above + 1] +
                        0.13f * in[here - 1] + 0.29f * in[here] + 0.14f * in[here + 1] +
                        0.06f * in[below - 1] + 0.12f * in[below] + 0.07f * in[below + 1];
        }
}

int main(int argc, char **argv)
{
    long n = argument(argc, argv, "n", 512), repeats = argument(argc, argv, "repeats", 1), cells = n * n;
    float *in = allocate(cells, sizeof *in), *out = allocate(cells, sizeof *out);
    for (long i = 0; i < cells; i++)
        in[i] = 0.5f;
    for (long r = 0; r < repeats; r++)
        convolve(n, out, in);
    printf("%g\n", out[n + 1] + out[cells - n - 2]);
    free(in), free(out);
    return 0;
}
