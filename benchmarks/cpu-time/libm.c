/* Loops whose time is nearly all in the maths library. */
#include "timer.h"

#include <math.h>
#include <stdio.h>

enum { N = 100000, STEPS = REPEATS(30) };

static double x[N];

int main(void)
{
    double sum = 0;
    for (int step = 0; step < STEPS; step++) {
        TIMER_START();
        for (int i = 0; i < N; i++)
            x[i] = sin(i + step) * exp(-1e-5 * i);
        timer_stop();
        TIMER_START();
        for (int i = 0; i < N; i++)
            sum += pow(2 + x[i], 1.3);
        timer_stop();
    }
    printf("%g\n", sum);
    return 0;
}
