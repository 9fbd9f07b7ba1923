/* Validation kernels with regular accesses. Each is written as a first port would be. */

KERNEL void k_triad(OUT(float) a, IN(float) b, IN(float) c, SIZES)
{
    EACH (i)
        a[i] = b[i] + 0.4f * c[i];
}

/* One member of each of n structs of m members. */
KERNEL void k_strided(OUT(float) member, IN(float) structs, SIZES)
{
    EACH (i) {
        const int first = i * m;
        member[i] = 2 * structs[first];
    }
}

KERNEL void k_transpose(OUT(float) to, IN(float) from, SIZES)
{
    EACH_2D (y, x)
        to[x * n + y] = from[y * n + x];
}

KERNEL void k_stencil_2d(OUT(float) next, IN(float) old, SIZES)
{
    const int row = n + 2;
    EACH_2D (y, x) {
        const int at = (y + 1) * row + x + 1;
        next[at] = 0.6f * old[at] + 0.1f * (old[at - 1] + old[at + 1] + old[at - row] + old[at + row]);
    }
}

KERNEL void k_matrix_product(OUT(float) c, IN(float) a, IN(float) b, SIZES)
{
    EACH_2D (y, x) {
        float sum = 0;
        for (int k = 0; k < n; k++)
            sum += a[y * n + k] * b[k * n + x];
        c[y * n + x] = sum;
    }
}

KERNEL void k_filter(OUT(float) filtered, IN(float) samples, IN(float) weights, SIZES)
{
    EACH (i) {
        float sum = 0;
        for (int k = 0; k < m; k++)
            sum += weights[k] * samples[i + k];
        filtered[i] = sum;
    }
}

KERNEL void k_row_sums(OUT(float) sums, IN(float) matrix, SIZES)
{
    EACH (i) {
        float sum = 0;
        for (int k = 0; k < m; k++)
            sum += matrix[i * m + k];
        sums[i] = sum;
    }
}

KERNEL void k_column_sums(OUT(float) sums, IN(float) matrix, SIZES)
{
    EACH (i) {
        float sum = 0;
        for (int k = 0; k < m; k++)
            sum += matrix[k * n + i];
        sums[i] = sum;
    }
}

/* With no restrict, so that each store holds back the next iteration's loads. */
KERNEL void k_running_sums(GLOBAL float *sums, GLOBAL const float *matrix, SIZES)
{
    EACH (i) {
        float sum = 0;
        for (int k = 0; k < m; k++) {
            sum += matrix[k * n + i];
            sums[k * n + i] = sum;
        }
    }
}

KERNEL void k_number(OUT(unsigned) numbers, SIZES)
{
    EACH (i)
        numbers[i] = (unsigned)i + 1;
}

#if HAS_FP64
KERNEL void k_stencil_3d(OUT(double) next, IN(double) old, SIZES)
{
    const int row = n + 2, plane = row * row;
    EACH_3D (z, y, x) {
        const int at = (z + 1) * plane + (y + 1) * row + x + 1;
        next[at] = 0.4 * old[at] + 0.1 * (old[at - 1] + old[at + 1] + old[at - row] + old[at + row] +
                                          old[at - plane] + old[at + plane]);
    }
}
#endif

#if HAS_FP64 && HAS_ATOMIC64
KERNEL void k_dot(OUT(double) total, IN(double) a, IN(double) b, SIZES)
{
    double sum = 0;
    EACH_IN_TURN (i)
        sum += a[i] * b[i];
    ADD_OVER_THREADS(total[0], sum);
}
#endif
