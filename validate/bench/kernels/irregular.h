/* Validation kernels whose addresses come from data. */

KERNEL void k_gather(OUT(float) picked, IN(int) places, IN(float) values, SIZES)
{
    EACH (i)
        picked[i] = values[places[i]];
}

/* Compressed sparse rows, a thread for each. */
KERNEL void k_sparse_product(OUT(float) y, IN(int) starts, IN(int) columns, IN(float) values, IN(float) x,
                             SIZES)
{
    EACH (i) {
        float sum = 0;
        for (int k = starts[i]; k < starts[i + 1]; k++)
            sum += values[k] * x[columns[k]];
        y[i] = sum;
    }
}

/* Each launch goes on from where the last one stopped. */
KERNEL void k_chase(OUT(int) cursors, IN(int) next, SIZES)
{
    EACH (i) {
        int at = cursors[i];
        for (int k = 0; k < m; k++)
            at = next[at];
        cursors[i] = at;
    }
}

KERNEL void k_histogram(OUT(unsigned) bins, IN(int) keys, SIZES)
{
    EACH (i)
        ATOMIC_ADD_U32(bins[keys[i]], 1u);
}

KERNEL void k_scatter_add(OUT(float) sums, IN(int) places, IN(float) values, SIZES)
{
    EACH (i)
        ATOMIC_ADD_FP32(sums[places[i]], values[i]);
}
