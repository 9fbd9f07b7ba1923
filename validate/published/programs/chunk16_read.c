/* Each thread adds 16 values and stores the sum. The values lie n apart and the sum replaces the first, or
 * they lie side by side (contiguous=1) and the sums go to their own array, which keeps threads independent.
 */
#include "workload.h"

enum { CHUNK = 16 };

KERNEL void read_coalesced(unsigned n, float *words)
{
    for (unsigned t = 0; t < n; t++) { /* LOOP:read_coalesced */
        float sum = 0;
        for (unsigned k = 0; k < CHUNK; k++)
            sum += words[k * n + t];
        words[t] = sum;
    }
}

KERNEL void read_contiguous(unsigned n, float *sums, const float *words)
{
    for (unsigned t = 0; t < n; t++) { /* LOOP:read_contiguous */
        float sum = 0;
        for (unsigned k = 0; k < CHUNK; k++)
            sum += words[t * CHUNK + k];
        sums[t] = sum;
    }
}

int main(int argc, char **argv)
{
    long n = argument(argc, argv, "n", 1 << 16), repeats = argument(argc, argv, "repeats", 3);
    long contiguous = argument(argc, argv, "contiguous", 0);
    float *words = allocate(n * CHUNK, sizeof *words), *sums = allocate(n, sizeof *sums);
    for (long i = 0; i < n * CHUNK; i++)
        words[i] = 0.7f;
    for (long r = 0; r < repeats; r++)
        if (contiguous)
            read_contiguous(n, sums, words);
        else
            read_coalesced(n, words);
    printf("%g\n", (double)(contiguous ? sums : words)[n - 1]);
    free(words), free(sums);
    return 0;
}
