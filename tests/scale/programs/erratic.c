/* A loop that runs as long as the Collatz sequence from N does. Usage: erratic N WORK_IN_EACH_STEP */
#include <stdio.h>
#include <stdlib.h>

enum { CELLS = 4096 };
static double cells[CELLS];

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    long n = strtol(argv[1], NULL, 10), work = strtol(argv[2], NULL, 10);
    for (long pass = 0; pass < n; pass++) /* LOOP:steady */
        for (long i = 0; i < CELLS; i++)
            cells[i] += 1;
    for (long x = n; x != 1; x = x % 2 ? 3 * x + 1 : x / 2) /* LOOP:erratic */
        for (long i = 0; i < work; i++)
            cells[i] *= 0.5;
    printf("%g\n", cells[0]);
    return 0;
}
