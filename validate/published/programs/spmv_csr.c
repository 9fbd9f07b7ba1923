/* Sparse matrix-vector product in compressed rows, one thread per row, with about nnz randomly placed
 * entries. */
#include "workload.h"
#include <math.h>

KERNEL void multiply(size_t rows, const size_t *starts, const size_t *columns, const float *entries,
                     const float *x, float *y)
{
    for (size_t row = 0; row < rows; row++) { /* LOOP:multiply */
        float sum = 0;
        for (size_t e = starts[row], end = starts[row + 1]; e < end; e++)
            sum += entries[e] * x[columns[e]];
        y[row] = sum;
    }
}

/* The density left by a shuffle whose generator reaches only 2^31 cells; `from_end` runs from 0 to 1. */
static double density(double cells, double nnz, double from_end)
{
    double reach = fmin(cells, 0x1p31);
    return nnz / reach * exp(-fmin(from_end * cells, cells - reach) / reach);
}

int main(int argc, char **argv)
{
    size_t rows = argument(argc, argv, "rows", 1024), nnz = argument(argc, argv, "nnz", 1 << 16);
    long repeats = argument(argc, argv, "repeats", 3);
    size_t room = nnz + nnz / 64, count = 0;
    size_t *starts = allocate(rows + 1, sizeof *starts), *columns = allocate(room, sizeof *columns);
    float *entries = allocate(room, sizeof *entries), *x = allocate(rows, sizeof *x),
          *y = allocate(rows, sizeof *y);
    uint64_t state = 1;
    double total = 0;
    for (size_t row = 0; row < rows; row++) {
        /* Gaps between independently placed entries are geometric. */
        double gap_scale = 1 / log1p(-fmin(0.9, density((double)rows * rows, nnz, 1 - (row + 0.5) / rows)));
        for (size_t column = 0; count < room; column++) {
            column += (long)(gap_scale * log(1 - next_uniform(&state)));
            if (column >= rows)
                break;
            columns[count] = column, entries[count++] = 2;
        }
        starts[row + 1] = count, x[row] = 0.5f;
    }
    for (long r = 0; r < repeats; r++)
        multiply(rows, starts, columns, entries, x, y);
    for (size_t row = 0; row < rows; row++)
        total += y[row];
    printf("%.0f\n", total);
    free(starts), free(columns), free(entries), free(x), free(y);
    return 0;
}
