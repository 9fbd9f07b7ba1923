/* Rank 0 reads the number of steps, and then only waits for the others. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

double result;

static void iterate(void)
{
    for (int i = 0; i < 1000000; i++)
        result = 1 / (result + 2);
}

int main(int count, char **arguments)
{
    int rank = 0;
    long steps = 0;
    char line[16];
    MPI_Init(&count, &arguments);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0 && fgets(line, sizeof line, stdin))
        steps = strtol(line, NULL, 10);
    MPI_Bcast(&steps, 1, MPI_LONG, 0, MPI_COMM_WORLD);
    for (long step = 0; step < steps; step++) {
        if (rank)
            iterate();
        MPI_Barrier(MPI_COMM_WORLD);
    }
    if (rank == 0)
        printf("%ld steps\n", steps);
    MPI_Finalize();
    return steps ? 0 : 5;
}
