/* Volumes of the hexahedral zones of a padded 3D mesh, as three triple products of corner differences. */
#include "workload.h"

typedef struct {
    double x, y, z;
} vector;

static inline vector plus(vector a, vector b)
{
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vector minus(vector a, vector b)
{
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline double triple(vector a, vector b, vector c)
{
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
}

static inline vector point(const double *x, const double *y, const double *z, long i)
{
    return (vector){x[i], y[i], z[i]};
}

KERNEL void volumes(long first, long end, long row, long plane, double *volume, const double *x,
                    const double *y, const double *z, double scale)
{
    for (long i = first; i < end; i++) { /* LOOP:volumes */
        vector near = point(x, y, z, i), far = point(x, y, z, i + plane + row + 1);
        /* The face diagonals that leave the near corner, and those that reach the far one. */
        vector near_xy = minus(point(x, y, z, i + row + 1), near);
        vector near_xz = minus(point(x, y, z, i + plane + 1), near);
        vector near_yz = minus(point(x, y, z, i + plane + row), near);
        vector far_yz = minus(far, point(x, y, z, i + 1));
        vector far_xz = minus(far, point(x, y, z, i + row));
        vector far_xy = minus(far, point(x, y, z, i + plane));
        volume[i] = scale * (triple(plus(far_yz, near_yz), far_xz, near_xy) +
                             triple(plus(far_xz, near_xz), far_xy, near_yz) +
                             triple(plus(far_xy, near_xy), far_yz, near_xz));
    }
}

int main(int argc, char **argv)
{
    long edge = argument(argc, argv, "edge", 26), repeats = argument(argc, argv, "repeats", 3);
    long row = edge + 4, plane = row * row, cells = plane * row;
    long first = plane + row + 1, last = (edge + 2) * first;
    double *x = allocate(cells, sizeof *x), *y = allocate(cells, sizeof *y), *z = allocate(cells, sizeof *z);
    double *volume = allocate(cells, sizeof *volume);
    for (long k = 0; k < row; k++)
        for (long j = 0; j < row; j++)
            for (long i = 0; i < row; i++) {
                long here = k * plane + j * row + i;
                x[here] = i, y[here] = j, z[here] = k;
            }
    for (long r = 0; r < repeats; r++)
        volumes(first, last + 1, row, plane, volume, x, y, z, 1.0 / 12);
    printf("%g\n", volume[first] + volume[last]);
    free(x), free(y), free(z), free(volume);
    return 0;
}
