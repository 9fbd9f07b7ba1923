/* First touch (page faults), a stencil, and a copy that compilers turn into memcpy. */
#include "timer.h"

#include <stdio.h>
#include <stdlib.h>

enum { N = 1500, STEPS = REPEATS(12) };

int main(void)
{
    double (*a)[N] = malloc(sizeof(double[N][N])), (*b)[N] = malloc(sizeof(double[N][N]));
    TIMER_START();
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            a[i][j] = b[i][j] = i ^ j;
    timer_stop();
    for (int step = 0; step < STEPS; step++) {
        TIMER_START();
        for (int i = 1; i < N - 1; i++)
            for (int j = 1; j < N - 1; j++)
                b[i][j] = 0.25 * (a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1]);
        timer_stop();
        TIMER_START();
        for (int i = 1; i < N - 1; i++)
            for (int j = 1; j < N - 1; j++)
                a[i][j] = b[i][j];
        timer_stop();
    }
    printf("%g\n", a[N / 2][N / 2]);
    free(a);
    free(b);
    return 0;
}
