/* Bound by arithmetic. Many stars move in the field of a few hundred heavy bodies, which stay in cache, so
 * a GPU's rate in double precision decides: data-centre cards pull far ahead of gaming cards.
 *
 *     offgauge analyze examples/nbody.c -- [STARS [HEAVY_BODIES [STEPS]]] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct vector {
    double x, y, z;
};

static const double softening = 1e-2, time_step = 1e-5;

static void advance(long stars, struct vector *restrict position, struct vector *restrict velocity,
                    long bodies, const struct vector *restrict heavy)
{
    for (long i = 0; i < stars; i++) {
        struct vector here = position[i], speed = velocity[i];
        for (long j = 0; j < bodies; j++) {
            double dx = heavy[j].x - here.x, dy = heavy[j].y - here.y, dz = heavy[j].z - here.z;
            double squared = dx * dx + dy * dy + dz * dz + softening;
            double pull = time_step / (squared * sqrt(squared));
            speed.x += pull * dx;
            speed.y += pull * dy;
            speed.z += pull * dz;
        }
        velocity[i] = speed;
        position[i] = (struct vector){here.x + time_step * speed.x, here.y + time_step * speed.y,
                                      here.z + time_step * speed.z};
    }
}

static void scatter(long count, struct vector *points)
{
    for (long i = 0; i < count; i++)
        points[i] =
            (struct vector){(double)(i % 101) / 101, (double)(i % 103) / 103, (double)(i % 107) / 107};
}

int main(int argc, char **argv)
{
    long stars = argc > 1 ? strtol(argv[1], NULL, 10) : 131072;
    long bodies = argc > 2 ? strtol(argv[2], NULL, 10) : 256;
    long steps = argc > 3 ? strtol(argv[3], NULL, 10) : 3;
    if (stars < 1 || bodies < 1 || steps < 0) {
        fputs("usage: nbody [STARS [HEAVY_BODIES [STEPS]]]\n", stderr);
        return 2;
    }
    struct vector *position = calloc(stars, sizeof *position);
    struct vector *velocity = calloc(stars, sizeof *velocity);
    struct vector *heavy = calloc(bodies, sizeof *heavy);
    if (!position || !velocity || !heavy)
        abort();

    scatter(stars, position);
    scatter(bodies, heavy);
    for (long step = 0; step < steps; step++)
        advance(stars, position, velocity, bodies, heavy);

    printf("first star's velocity: %.6f %.6f %.6f\n", velocity[0].x, velocity[0].y, velocity[0].z);
    free(position);
    free(velocity);
    free(heavy);
    return 0;
}
