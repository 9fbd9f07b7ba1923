/* Balanced, lopsided and serial loops, and two callers of one parallel loop. */
#include "timer.h"

#include <math.h>
#include <stdio.h>

enum { N = 1000, STEPS = REPEATS(10) };

static double a[N][N], b[N][N];

static void smooth(int rows)
{
#pragma omp parallel for
    for (int i = 1; i < rows; i++)
        for (int j = 1; j < N; j++)
            b[i][j] = (a[i][j] + a[i - 1][j]) / (1 + a[i][j - 1]);
}

int main(void)
{
    double sum = 0;
    for (int step = 0; step < STEPS; step++) {
        TIMER_START();
#pragma omp parallel for collapse(2)
        for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++)
                a[i][j] = sqrt(b[i][j] + i + j);
        timer_stop();
        TIMER_START();
#pragma omp parallel for schedule(static) reduction(+ : sum)
        for (int i = 0; i < N; i++)
            for (int j = 0; j < i; j++)
                sum += log(1 + a[i][j]);
        timer_stop();
        TIMER_START();
        for (int i = 1; i < N; i++)
            for (int j = 1; j < N; j++)
                a[i][j] = 0.5 * (a[i][j - 1] + a[i - 1][j]);
        timer_stop();
        TIMER_START();
        for (int sweep = 0; sweep < 2; sweep++)
            smooth(N);
        timer_stop();
        TIMER_START();
        for (int sweep = 0; sweep < 20; sweep++)
            smooth(N / 20);
        timer_stop();
    }
    printf("%g\n", sum);
    return 0;
}
