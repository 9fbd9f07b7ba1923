/* Each loop is marked as taking the time or not, in every context. */
#include <stdio.h>

void burn(void);
void solve(int count);
void solve_more(int count);

static double values[64];

static inline void inlined(int count)
{
    for (int i = 0; i < count; i++) /* hot */
        burn();
}

int main(int argc, char **argv)
{
    (void)argv;
    int count = argc + 1;
    for (int i = 0; i < 32 * count; i++) /* cold */
        values[i] = i * 0.5;
    burn();
    burn();
    for (int step = 0; step < count; step++) { /* hot */
        solve(count);
        for (int i = 1; i < 32 * count; i++) /* cold */
            values[i] += values[i - 1];
        solve_more(count);
        inlined(count);
    }
    for (int step = 0; step < count; step++) { /* hot */
#pragma omp parallel for
        for (int i = 0; i < 2 * count; i++) /* hot */
            inlined(count);
    }
    printf("%g\n", values[63]);
    return 0;
}
