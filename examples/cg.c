/* One loop that holds a port back. Every loop of this conjugate-gradient solver is parallel but the
 * compensated sum in careful_square(), which stays on the host and brings the residual back at every step.
 *
 *     offgauge analyze examples/cg.c --profile cg.profile -- [SIDE [STEPS]]
 *     offgauge plan cg.profile --target h100 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The five-point Laplacian of a square grid whose edges are held at zero. */
static void apply(long side, const double *restrict in, double *restrict out)
{
    for (long row = 1; row < side - 1; row++)
        for (long column = 1; column < side - 1; column++) {
            long at = row * side + column;
            out[at] = 4 * in[at] - in[at - 1] - in[at + 1] - in[at - side] - in[at + side];
        }
}

static double dot(long n, const double *a, const double *b)
{
    double sum = 0;
    for (long i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Kahan's sum: each term needs the rounding error of the one before. */
static double careful_square(long n, const double *a)
{
    double sum = 0, lost = 0;
    for (long i = 0; i < n; i++) {
        double term = a[i] * a[i] - lost, next = sum + term;
        lost = (next - sum) - term;
        sum = next;
    }
    return sum;
}

static void combine(long n, double keep, double *restrict to, double add, const double *restrict from)
{
    for (long i = 0; i < n; i++)
        to[i] = keep * to[i] + add * from[i];
}

int main(int argc, char **argv)
{
    long side = argc > 1 ? strtol(argv[1], NULL, 10) : 1024;
    long steps = argc > 2 ? strtol(argv[2], NULL, 10) : 60;
    if (side < 3 || side > 100000 || steps < 0) {
        fputs("usage: cg [SIDE [STEPS]]\n", stderr);
        return 2;
    }
    long cells = side * side;
    double *solution = calloc(cells, sizeof *solution);
    double *residual = calloc(cells, sizeof *residual);
    double *direction = calloc(cells, sizeof *direction);
    double *product = calloc(cells, sizeof *product);
    if (!solution || !residual || !direction || !product)
        abort();

    for (long row = 1; row < side - 1; row++)
        for (long column = 1; column < side - 1; column++)
            residual[row * side + column] = direction[row * side + column] = 1;
    double square = careful_square(cells, residual);
    for (long step = 0; step < steps && square > 0; step++) {
        apply(side, direction, product);
        double length = square / dot(cells, direction, product), last_square = square;
        combine(cells, 1, solution, length, direction);
        combine(cells, 1, residual, -length, product);
        square = careful_square(cells, residual);
        combine(cells, square / last_square, direction, 1, residual);
    }

    printf("centre: %.5g, residual: %.5g\n", solution[side / 2 * side + side / 2], sqrt(square));
    free(solution);
    free(residual);
    free(direction);
    free(product);
    return 0;
}
