/* Many loops of the kinds that a hydrodynamics code has on an unstructured mesh of hexahedra: gathers from
 * corners, scatters to them, and updates of lists of cells. The figures mean nothing. Usage: mesh EDGE */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CORNERS = 8, FIELDS = 12, STEPS = 10, MATERIALS = 4 };

struct mesh {
    int cells, points, *corners, *by_material;
    double *at_cells[FIELDS], *at_points[FIELDS];
};

#define STAGE __attribute__((always_inline)) static inline

STAGE void gather(const struct mesh *mesh, double *to, const double *x, const double *y)
{
    for (int cell = 0; cell < mesh->cells; cell++) {
        double xs[CORNERS], ys[CORNERS], sum = 0;
        for (int k = 0; k < CORNERS; k++) {
            xs[k] = x[mesh->corners[cell * CORNERS + k]];
            ys[k] = y[mesh->corners[cell * CORNERS + k]];
        }
        for (int k = 0; k < CORNERS; k++)
            for (int other = 0; other < CORNERS / 2; other++)
                sum += xs[k] * ys[other] - ys[k] * xs[other];
        to[cell] = cbrt(1 + fabs(sum));
    }
}

STAGE void update(const struct mesh *mesh, double *to, const double *from)
{
    int share = mesh->cells / MATERIALS;
    for (int material = 0; material < MATERIALS; material++)
        for (int i = 0; i < share; i++) {
            int cell = mesh->by_material[material * share + i];
            to[cell] = from[cell] > 1 ? sqrt(from[cell]) : from[cell] / (2 + material);
        }
}

STAGE void scatter(const struct mesh *mesh, double *to, const double *from)
{
    for (int point = 0; point < mesh->points; point++)
        to[point] *= 0.1;
    for (int cell = 0; cell < mesh->cells; cell++)
        for (int k = 0; k < CORNERS; k++)
            to[mesh->corners[cell * CORNERS + k]] += from[cell] / CORNERS;
}

/* Each use is nine more loops in the profile, since a loop is counted for each call context. */
#define PHYSICS(field)                                                                                    \
    gather(mesh, mesh->at_cells[field], mesh->at_points[field], mesh->at_points[((field) + 1) % FIELDS]); \
    update(mesh, mesh->at_cells[((field) + 1) % FIELDS], mesh->at_cells[field]);                          \
    scatter(mesh, mesh->at_points[((field) + 2) % FIELDS], mesh->at_cells[((field) + 1) % FIELDS])

static void step(const struct mesh *mesh)
{
    PHYSICS(0);
    PHYSICS(1);
    PHYSICS(2);
    PHYSICS(3);
    PHYSICS(4);
    PHYSICS(5);
    PHYSICS(6);
    PHYSICS(7);
    PHYSICS(8);
    PHYSICS(9);
    PHYSICS(10);
    PHYSICS(11);
}

static void connect(struct mesh *mesh, int edge)
{
    for (int cell = 0; cell < mesh->cells; cell++) {
        int x = cell % edge, y = cell / edge % edge, z = cell / edge / edge;
        for (int k = 0; k < CORNERS; k++)
            mesh->corners[cell * CORNERS + k] =
                ((z + k / 4) * (edge + 1) + y + k / 2 % 2) * (edge + 1) + x + k % 2;
        mesh->by_material[cell % MATERIALS * (mesh->cells / MATERIALS) + cell / MATERIALS] = cell;
    }
}

int main(int argc, char **argv)
{
    int edge = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 20;
    static struct mesh mesh;
    mesh.cells = edge * edge * edge;
    mesh.points = (edge + 1) * (edge + 1) * (edge + 1);
    mesh.corners = calloc((size_t)mesh.cells * CORNERS, sizeof *mesh.corners);
    mesh.by_material = calloc(mesh.cells, sizeof *mesh.by_material);
    for (int field = 0; field < FIELDS; field++) {
        mesh.at_cells[field] = calloc(mesh.cells, sizeof(double));
        mesh.at_points[field] = calloc(mesh.points, sizeof(double));
    }
    connect(&mesh, edge);
    for (int i = 0; i < STEPS; i++)
        step(&mesh);
    printf("%g\n", mesh.at_points[0][0]);
    return 0;
}
