/* The energy update of a Lagrangian hydrodynamics step: six loops over fifteen arrays. Every zone expands, so
 * the branches that compute an artificial viscosity are present but never taken. */
#include "workload.h"

#include <math.h>

typedef struct {
    double *energy, *old_energy, *work, *expansion;
    double *pressure, *old_pressure, *half_pressure, *viscosity, *old_viscosity;
    double *half_compression, *volume, *bulk, *bulk_slope, *linear, *quadratic;
    double density, energy_cut, energy_floor, viscosity_cut;
} material;

static inline double shock_viscosity(const material *m, long i, double volume, double pressure)
{
    double speed_squared =
        (m->bulk_slope[i] * m->energy[i] + volume * volume * m->bulk[i] * pressure) / m->density;
    double speed = speed_squared > 1e-36 ? sqrt(speed_squared) : 1e-18;
    return speed * m->linear[i] + m->quadratic[i];
}

static inline double clamped(const material *m, double energy)
{
    energy = fabs(energy) < m->energy_cut ? 0 : energy;
    return energy < m->energy_floor ? m->energy_floor : energy;
}

KERNEL void predict(long n, const material *given)
{
    material m = *given;
    for (long i = 0; i < n; i++) /* LOOP:predict */
        m.energy[i] = m.old_energy[i] - 0.5 * m.expansion[i] * (m.old_pressure[i] + m.old_viscosity[i]) +
                      0.5 * m.work[i];
}

KERNEL void half_viscosity(long n, const material *given)
{
    material m = *given;
    for (long i = 0; i < n; i++) /* LOOP:half_viscosity */
        m.viscosity[i] = m.expansion[i] > 0
                             ? 0
                             : shock_viscosity(&m, i, 1 / (1 + m.half_compression[i]), m.half_pressure[i]);
}

KERNEL void half_correct(long n, const material *given)
{
    material m = *given;
    for (long i = 0; i < n; i++) { /* LOOP:half_correct */
        double old_stress = m.old_pressure[i] + m.old_viscosity[i],
               half_stress = m.half_pressure[i] + m.viscosity[i];
        m.energy[i] += 0.5 * m.expansion[i] * (3 * old_stress - 4 * half_stress);
    }
}

KERNEL void add_work(long n, const material *given)
{
    material m = *given;
    for (long i = 0; i < n; i++) /* LOOP:add_work */
        m.energy[i] = clamped(&m, m.energy[i] + 0.5 * m.work[i]);
}

KERNEL void full_correct(long n, const material *given)
{
    material m = *given;
    for (long i = 0; i < n; i++) { /* LOOP:full_correct */
        double shock = m.expansion[i] > 0 ? 0 : shock_viscosity(&m, i, m.volume[i], m.pressure[i]);
        double old_stress = m.old_pressure[i] + m.old_viscosity[i],
               half_stress = m.half_pressure[i] + m.viscosity[i];
        double stress = 7 * old_stress - 8 * half_stress + (m.pressure[i] + shock);
        m.energy[i] = clamped(&m, m.energy[i] - stress * m.expansion[i] / 6);
    }
}

KERNEL void full_viscosity(long n, const material *given)
{
    material m = *given;
    for (long i = 0; i < n; i++) /* LOOP:full_viscosity */
        if (m.expansion[i] <= 0) {
            double shock = shock_viscosity(&m, i, m.volume[i], m.pressure[i]);
            m.viscosity[i] = fabs(shock) < m.viscosity_cut ? 0 : shock;
        }
}

static double *filled(long n, double value)
{
    double *array = allocate(n, sizeof *array);
    for (long i = 0; i < n; i++)
        array[i] = value;
    return array;
}

int main(int argc, char **argv)
{
    long n = argument(argc, argv, "n", 1 << 16), repeats = argument(argc, argv, "repeats", 3);
    material m = {
        .energy = filled(n, 0),
        .old_energy = filled(n, 2),
        .work = filled(n, 0.3),
        .expansion = filled(n, 0.1),
        .pressure = filled(n, 0.6),
        .old_pressure = filled(n, 0.4),
        .half_pressure = filled(n, 0.5),
        .viscosity = filled(n, 0),
        .old_viscosity = filled(n, 0.2),
        .half_compression = filled(n, 0.1),
        .volume = filled(n, 1),
        .bulk = filled(n, 0.7),
        .bulk_slope = filled(n, 0.7),
        .linear = filled(n, 0.1),
        .quadratic = filled(n, 0.2),
        .density = 1,
        .energy_cut = 1e-6,
        .energy_floor = -10,
        .viscosity_cut = 1e-6,
    };
    for (long r = 0; r < repeats; r++) {
        predict(n, &m);
        half_viscosity(n, &m);
        half_correct(n, &m);
        add_work(n, &m);
        full_correct(n, &m);
        full_viscosity(n, &m);
    }
    printf("%g\n", m.energy[0] + m.energy[n - 1] + m.viscosity[n - 1]);
    free(m.energy), free(m.old_energy), free(m.work), free(m.expansion), free(m.pressure),
        free(m.old_pressure);
    free(m.half_pressure), free(m.viscosity), free(m.old_viscosity), free(m.half_compression), free(m.volume);
    free(m.bulk), free(m.bulk_slope), free(m.linear), free(m.quadratic);
    return 0;
}
