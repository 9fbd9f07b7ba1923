/* Rank 0 has twice the cells of the others. With an argument, rank 1 aborts after the steps. */
#include <mpi.h>
#include <stdlib.h>

enum { CELLS = 20000, STEPS = 50, HALO = 16 };

static void relax(double *cells, int count)
{
    for (int i = 0; i < count; i++)
        cells[i] = 0.5 * cells[i] + 1;
}

int main(int argc, char **argv)
{
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int count = rank ? CELLS : 2 * CELLS;
    double *cells = calloc(count, sizeof *cells), halo[HALO], sum;
    for (int step = 0; step < STEPS; step++) {
        relax(cells, count);
        MPI_Sendrecv(cells, HALO, MPI_DOUBLE, (rank + 1) % size, 0, halo, HALO, MPI_DOUBLE,
                     (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Allreduce(cells, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    if (argc > 1 && rank == 1)
        MPI_Abort(MPI_COMM_WORLD, 5);
    MPI_Finalize();
    free(cells);
    return 0;
}
