/* Each listed zone of a padded 3D mesh adds an eighth of its volume to its eight nodes (atomically in the GPU
 * port). */
#include "workload.h"

KERNEL void scatter(long zones, const long *list, long row, long plane, double *node, const double *volume)
{
    for (long z = 0; z < zones; z++) { /* LOOP:scatter */
        long i = list[z];
        double share = volume[i] * 0.125;
        node[i] += share;
        node[i + 1] += share;
        node[i + row] += share;
        node[i + row + 1] += share;
        node[i + plane] += share;
        node[i + plane + 1] += share;
        node[i + plane + row] += share;
        node[i + plane + row + 1] += share;
    }
}

int main(int argc, char **argv)
{
    long edge = argument(argc, argv, "edge", 30), repeats = argument(argc, argv, "repeats", 3);
    long row = edge + 4, plane = row * row, cells = plane * row, zones = 0;
    double *node = allocate(cells, sizeof *node), *volume = allocate(cells, sizeof *volume);
    long *list = allocate(edge * edge * edge, sizeof *list);
    for (long k = 2; k < edge + 2; k++)
        for (long j = 2; j < edge + 2; j++)
            for (long i = 2; i < edge + 2; i++)
                list[zones++] = k * plane + j * row + i;
    for (long i = 0; i < cells; i++)
        volume[i] = 1;
    for (long r = 0; r < repeats; r++)
        scatter(zones, list, row, plane, node, volume);
    printf("%g\n", node[list[0]] + node[list[zones - 1]]);
    free(node), free(volume), free(list);
    return 0;
}
