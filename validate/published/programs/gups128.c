/* Random XOR updates of a large table (a power of two long) by a handful of threads. */
#include "workload.h"

#ifndef RESTRICT
#define RESTRICT restrict
#endif

KERNEL void fill(int words, uint64_t *table)
{
    for (int i = 0; i < words; i++) /* LOOP:fill */
        table[i] = i;
}

KERNEL void update(int threads, uint64_t updates, uint64_t mask, uint64_t *RESTRICT table,
                   uint64_t *RESTRICT states)
{
    for (int t = 0; t < threads; t++) /* LOOP:update */
        for (uint64_t u = 0; u < updates; u++) {
            uint64_t next = states[t] << 1 ^ (states[t] >> 63 ? 7 : 0);
            states[t] = next;
            table[next & mask] ^= next;
        }
}

int main(int argc, char **argv)
{
    int words = argument(argc, argv, "table", 1 << 20), threads = argument(argc, argv, "threads", 128);
    long updates = argument(argc, argv, "updates_per_thread", 1 << 12),
         repeats = argument(argc, argv, "repeats", 1);
    uint64_t *table = allocate(words, sizeof *table), *states = allocate(threads, sizeof *states);
    uint64_t seed = 1;
    for (long r = 0; r < repeats; r++) {
        for (int t = 0; t < threads; t++) {
            next_uniform(&seed);
            states[t] = seed;
        }
        fill(words, table);
        update(threads, updates, words - 1, table, states);
    }
    printf("%llu\n", (unsigned long long)table[states[0] & (words - 1)]);
    free(table), free(states);
    return 0;
}
