/* A pipeline. Frames of 16-bit pixels are read from a file, searched for photon clusters and written out,
 * so each frame is copied in and its result back: streams hide the copies behind the kernels. A histogram
 * for each pixel stays on the GPU and is read once, at the end.
 *
 *     offgauge analyze examples/detector.c [-DWINDOW=3|5|7|9] [-DREAL=float|double] \
 *         --profile detector.profile -- [SIDE [FRAMES]]
 *     offgauge project detector.profile --target h100 --host-memory pinned --streams 4 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef WINDOW
#define WINDOW 3 /* the side of a cluster, in pixels */
#endif
#ifndef REAL
#define REAL float
#endif

enum { REACH = WINDOW / 2, PEDESTAL = 1000, THRESHOLD = 100, RECORDED_FRAMES = 4 };
enum { PIXEL_BINS = 16, PIXEL_BIN_WIDTH = 32, SPECTRUM_BINS = 256, SPECTRUM_BIN_WIDTH = 8 };

/* A cluster is a window whose centre is its brightest pixel and above the threshold. */
static void find_clusters(long side, const uint16_t *restrict frame, const REAL *restrict pedestal,
                          REAL *restrict energy, unsigned *restrict spectrum)
{
    for (long row = REACH; row < side - REACH; row++)
        for (long column = REACH; column < side - REACH; column++) {
            long at = row * side + column;
            REAL centre = (REAL)frame[at] - pedestal[at], total = 0, peak = 0;
            for (long down = -REACH; down <= REACH; down++)
                for (long across = -REACH; across <= REACH; across++) {
                    long near = at + down * side + across;
                    REAL signal = (REAL)frame[near] - pedestal[near];
                    total += signal;
                    peak = signal > peak ? signal : peak;
                }
            int found = centre > THRESHOLD && centre >= peak;
            energy[at] = found ? total : 0;
            if (found)
                spectrum[(long)total / SPECTRUM_BIN_WIDTH % SPECTRUM_BINS]++;
        }
}

static void count_levels(long pixels, const uint16_t *restrict frame, unsigned *restrict histogram)
{
    for (long at = 0; at < pixels; at++) {
        long bin = (frame[at] - PEDESTAL) / PIXEL_BIN_WIDTH;
        histogram[(bin < PIXEL_BINS ? bin : PIXEL_BINS - 1) * pixels + at]++;
    }
}

/* Stands for the detector: noise, and a photon in about one pixel of 256. */
static FILE *record_frames(long pixels, uint16_t *frame)
{
    FILE *file = tmpfile();
    unsigned state = 1;
    for (int recorded = 0; file && recorded < RECORDED_FRAMES; recorded++) {
        for (long at = 0; at < pixels; at++) {
            state = state * 1664525U + 1013904223U;
            frame[at] = (uint16_t)(PEDESTAL + (state >> 20 & 7) + (state >> 24 ? 0 : 300));
        }
        if (fwrite(frame, sizeof *frame, pixels, file) != (size_t)pixels)
            abort();
    }
    return file;
}

int main(int argc, char **argv)
{
    long side = argc > 1 ? strtol(argv[1], NULL, 10) : 400;
    long frames = argc > 2 ? strtol(argv[2], NULL, 10) : 200;
    if (side < WINDOW || side > 10000 || frames < 0) {
        fputs("usage: detector [SIDE [FRAMES]]\n", stderr);
        return 2;
    }
    long pixels = side * side;
    uint16_t *frame = calloc(pixels, sizeof *frame);
    REAL *pedestal = calloc(pixels, sizeof *pedestal);
    REAL *energy = calloc(pixels, sizeof *energy);
    unsigned *histogram = calloc(PIXEL_BINS * pixels, sizeof *histogram);
    unsigned *spectrum = calloc(SPECTRUM_BINS, sizeof *spectrum);
    if (!frame || !pedestal || !energy || !histogram || !spectrum)
        abort();
    FILE *input = record_frames(pixels, frame), *output = fopen("/dev/null", "wb");
    if (!input || !output)
        abort();

    for (long at = 0; at < pixels; at++)
        pedestal[at] = PEDESTAL;
    for (long number = 0; number < frames; number++) {
        if (number % RECORDED_FRAMES == 0 && fseek(input, 0, SEEK_SET) != 0)
            abort();
        if (fread(frame, sizeof *frame, pixels, input) != (size_t)pixels)
            abort();
        find_clusters(side, frame, pedestal, energy, spectrum);
        count_levels(pixels, frame, histogram);
        fwrite(energy, sizeof *energy, pixels, output);
    }

    fwrite(histogram, sizeof *histogram, PIXEL_BINS * pixels, output);
    unsigned photons = 0;
    for (int bin = 0; bin < SPECTRUM_BINS; bin++)
        photons += spectrum[bin];
    printf("%u photons; the first pixel was dark in %u frames\n", photons, histogram[0]);
    fclose(input);
    fclose(output);
    free(frame);
    free(pedestal);
    free(energy);
    free(histogram);
    free(spectrum);
    return 0;
}
