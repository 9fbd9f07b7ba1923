/* Transfers that eat the gain. The loop in calibrate() is parallel and a GPU runs it many times faster, but
 * each batch is made on the host, used once and read back: copying it takes longer than the CPU's loop.
 *
 *     offgauge analyze examples/stream.c -- [SAMPLES [BATCHES]] */
#include <stdio.h>
#include <stdlib.h>

static void calibrate(long samples, const double *restrict background, double *restrict signal)
{
    for (long i = 0; i < samples; i++)
        signal[i] = 1.5 * signal[i] - background[i];
}

/* Stands for an instrument or a file: the samples arrive one after another. */
static unsigned acquire(long samples, double *background, double *signal, unsigned state)
{
    for (long i = 0; i < samples; i++) {
        state = state * 1664525U + 1013904223U;
        signal[i] = state >> 20;
        background[i] = state >> 26;
    }
    return state;
}

static double smooth(long samples, const double *signal, double level)
{
    for (long i = 0; i < samples; i++)
        level = 0.99 * level + 0.01 * signal[i];
    return level;
}

int main(int argc, char **argv)
{
    long samples = argc > 1 ? strtol(argv[1], NULL, 10) : 2000000;
    long batches = argc > 2 ? strtol(argv[2], NULL, 10) : 30;
    if (samples < 1 || batches < 0) {
        fputs("usage: stream [SAMPLES [BATCHES]]\n", stderr);
        return 2;
    }
    double *background = calloc(samples, sizeof *background);
    double *signal = calloc(samples, sizeof *signal);
    if (!background || !signal)
        abort();

    unsigned state = 1;
    double level = 0;
    for (long batch = 0; batch < batches; batch++) {
        state = acquire(samples, background, signal, state);
        calibrate(samples, background, signal);
        level = smooth(samples, signal, level);
    }

    printf("final level: %.4f\n", level);
    free(background);
    free(signal);
    return 0;
}
