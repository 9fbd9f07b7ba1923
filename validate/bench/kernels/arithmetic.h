/* Validation kernels that mostly compute. Sums have terms of one sign, and no branch depends on rounding, so
 * that a device's output can be compared with the twin's. */

/* Four series by Horner's rule. */
#define SERIES_KERNEL(name, real)                            \
    KERNEL void name(OUT(real) sums, IN(real) points, SIZES) \
    {                                                        \
        EACH (i) {                                           \
            const real x = 0.5f * points[i];                 \
            real a = 0, b = 0, c = 0, d = 0;                 \
            for (int k = 0; k < m; k++) {                    \
                a = a * x + 1;                               \
                b = b * x + 3;                               \
                c = c * x + 5;                               \
                d = d * x + 7;                               \
            }                                                \
            sums[i] = a + b + c + d;                         \
        }                                                    \
    }

SERIES_KERNEL(k_series_fp32, float)

KERNEL void k_potential(OUT(float) potentials, IN(float) points, IN(float) charges, SIZES)
{
    EACH (i) {
        const float x = points[i], y = points[n + i], z = points[2 * n + i];
        float sum = 0;
        for (int k = 0; k < m; k++) {
            const float dx = x - charges[k], dy = y - charges[m + k], dz = z - charges[2 * m + k];
            sum += charges[3 * m + k] / FP32(sqrt)(dx * dx + dy * dy + dz * dz + 0.01f);
        }
        potentials[i] = sum;
    }
}

KERNEL void k_hash(OUT(unsigned) hashes, IN(unsigned) keys, SIZES)
{
    EACH (i) {
        unsigned hash = keys[i];
        for (int k = 0; k < m; k++)
            hash = (hash ^ (hash >> 15)) * 0x2c1b3c6du + 1;
        hashes[i] = hash;
    }
}

/* Draws until one draw in 32 comes up, so neighbouring threads stop at very different times. */
KERNEL void k_rejection(OUT(unsigned) draws, IN(unsigned) seeds, SIZES)
{
    EACH (i) {
        unsigned state = seeds[i];
        for (int k = 0; k < m && state >> 27 != 0; k++)
            state = (state ^ (state >> 15)) * 0x2c1b3c6du + 1;
        draws[i] = state;
    }
}

KERNEL void k_recurrence(OUT(float) ends, IN(float) starts, SIZES)
{
    EACH (i) {
        const float drive = starts[i];
        float x = 0;
        for (int k = 0; k < m; k++)
            x = (0.25f - 0.125f * x) * x + drive;
        ends[i] = x;
    }
}

#if HAS_FP64
SERIES_KERNEL(k_series_fp64, double)

KERNEL void k_decay(OUT(double) sums, IN(double) rates, SIZES)
{
    EACH (i) {
        const double rate = rates[i];
        double sum = 0, age = 1;
        for (int k = 0; k < m; k++) {
            sum += exp(-rate * age) * log(rate + age);
            age += 0.25;
        }
        sums[i] = sum;
    }
}
#endif
