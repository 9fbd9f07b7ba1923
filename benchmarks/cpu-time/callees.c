/* Loops whose work is in another file: one function from two callers, a tail call, a leaf, and a memset. */
#include "callees.h"
#include "timer.h"

#include <stdio.h>

enum { N = 1000, STEPS = REPEATS(16) };

static double matrix[N][N], scratch[N][N], x[N];

int main(void)
{
    double sum = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            matrix[i][j] = x[j] = 1 + (i + j) % 7;
    for (int step = 0; step < STEPS; step++) {
        TIMER_START();
        for (int i = 0; i < N; i++)
            sum += dot(matrix[i], x, N);
        timer_stop();
        TIMER_START();
        for (int i = 0; i < 2 * N; i++)
            sum += norm_squared(matrix[i / 2], N);
        timer_stop();
        TIMER_START();
        for (int i = 0; i < N; i++)
            for (int j = 1; j < N; j++)
                scratch[i][j] = limit(matrix[i][j - 1], matrix[i][j]);
        timer_stop();
        sum += scratch[step][1];
        TIMER_START();
        for (int i = 0; i < N; i++)
            clear(scratch[i], N);
        timer_stop();
    }
    printf("%g\n", sum);
    return 0;
}
