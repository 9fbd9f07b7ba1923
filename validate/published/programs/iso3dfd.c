/* Sixteenth-order 3D wave step on n^3 points inside a halo of eight. */
#include "workload.h"

enum { RADIUS = 8 };

KERNEL void step(int n, const float *weight, const float *now, float *other, const float *speed)
{
    long line = n + 2 * RADIUS;
    int plane = line * line;
    for (int z = 0; z < n; z++) /* LOOP:step */
        for (int y = 0; y < n; y++)
            for (int x = 0; x < n; x++) {
                int at = (z + RADIUS) * plane + (y + RADIUS) * line + x + RADIUS;
                float laplacian = weight[0] * now[at];
                for (int r = 1; r <= RADIUS; r++)
                    laplacian += weight[r] * (now[at - r] + now[at + r] + now[at - r * line] +
                                              now[at + r * line] + now[at - r * plane] + now[at + r * plane]);
                other[at] = 2 * now[at] - other[at] + speed[at] * laplacian;
            }
}

int main(int argc, char **argv)
{
    long n = argument(argc, argv, "n", 32), repeats = argument(argc, argv, "repeats", 3);
    long line = n + 2 * RADIUS, cells = line * line * line;
    float *now = allocate(cells, sizeof *now), *other = allocate(cells, sizeof *other);
    float *speed = allocate(cells, sizeof *speed), *weight = allocate(RADIUS + 1, sizeof *weight);
    for (int r = 1; r <= RADIUS; r++)
        weight[r] = 1.0f / (r * r), weight[0] -= 6 * weight[r];
    for (long cell = 0; cell < cells; cell++)
        now[cell] = other[cell] = 1 + (cell & 7), speed[cell] = 0.01f;
    for (long r = 0; r < repeats; r++) {
        step(n, weight, now, other, speed);
        float *newest = other;
        other = now, now = newest;
    }
    printf("%g\n", now[RADIUS * (line * line + line + 1)]);
    free(now), free(other), free(speed), free(weight);
    return 0;
}
