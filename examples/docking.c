/* Bound by arithmetic in single precision, where a gaming card keeps up with a data-centre one. A probe is
 * tried at many positions against a molecule's atoms, and the lowest energy wins. With nbody.c, which needs
 * double precision, it makes the purchase study of docs/compare.md.
 *
 *     offgauge analyze examples/docking.c -- [POSITIONS [ATOMS [ROUNDS]]] */
#include <stdio.h>
#include <stdlib.h>

struct atom {
    float x, y, z, depth;
};

/* Each atom is a smooth well, a polynomial in the squared distance. */
static float lowest_energy(long positions, float height, long atoms, const struct atom *molecule)
{
    float lowest = 0;
    for (long position = 0; position < positions; position++) {
        float x = (float)(position % 512) / 512, y = (float)position / (float)positions, energy = 0;
        for (long i = 0; i < atoms; i++) {
            float dx = molecule[i].x - x, dy = molecule[i].y - y, dz = molecule[i].z - height;
            float near = 1 - (dx * dx + dy * dy + dz * dz) * 0.25F, cubed = near * near * near;
            float well = 1 + cubed * (2 - cubed * (3 - cubed * (4 - cubed * (5 - cubed * (6 - cubed)))));
            energy -= molecule[i].depth * cubed * well;
        }
        lowest = energy < lowest ? energy : lowest;
    }
    return lowest;
}

int main(int argc, char **argv)
{
    long positions = argc > 1 ? strtol(argv[1], NULL, 10) : 262144;
    long atoms = argc > 2 ? strtol(argv[2], NULL, 10) : 256;
    long rounds = argc > 3 ? strtol(argv[3], NULL, 10) : 3;
    if (positions < 1 || atoms < 1 || rounds < 0) {
        fputs("usage: docking [POSITIONS [ATOMS [ROUNDS]]]\n", stderr);
        return 2;
    }
    struct atom *molecule = calloc(atoms, sizeof *molecule);
    if (!molecule)
        abort();

    for (long i = 0; i < atoms; i++)
        molecule[i] = (struct atom){(float)(i % 7) / 7, (float)(i % 11) / 11, (float)(i % 13) / 13, 0.5F};
    for (long round = 0; round < rounds; round++) {
        float height = (float)round / (float)rounds;
        printf("lowest energy at height %.2f: %.3f\n", height,
               lowest_energy(positions, height, atoms, molecule));
    }
    free(molecule);
    return 0;
}
