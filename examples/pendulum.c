/* A loop that cannot be offloaded. It takes all the time, but each step needs the one before it, so there
 * is nothing to share among threads. The report names the variable and the lines that tie them together.
 *
 *     offgauge analyze examples/pendulum.c -- [STEPS] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void swing(long steps, double *angle)
{
    const double stiffness = 1e-6;
    for (long i = 2; i < steps; i++) {
        double coasting = 2 * angle[i - 1] - angle[i - 2];
        angle[i] = coasting - stiffness * sin(angle[i - 1]);
    }
}

int main(int argc, char **argv)
{
    long steps = argc > 1 ? strtol(argv[1], NULL, 10) : 12000000;
    if (steps < 2) {
        fputs("usage: pendulum [STEPS]\n", stderr);
        return 2;
    }
    double *angle = calloc(steps, sizeof *angle);
    if (!angle)
        abort();

    angle[0] = angle[1] = 1;
    swing(steps, angle);

    printf("final angle: %.6f\n", angle[steps - 1]);
    free(angle);
    return 0;
}
