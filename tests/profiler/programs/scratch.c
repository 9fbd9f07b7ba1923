/* Storage is private when each iteration writes all that it then reads, and only the last iteration's values
 * are used afterwards. */
#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double in[8][4], out[8], result;

APART void load_row(double *row, int i, int n)
{
    for (int j = 0; j < n; j++)
        row[j] = in[i][j] + 1;
}

APART double sum_row(const double *row, int n)
{
    double sum = 0;
    for (int j = 0; j < n; j++)
        sum += row[j];
    return sum;
}

APART double with_own_stack(int i)
{
    double own[4];
    load_row(own, i, 4);
    return sum_row(own, 4);
}

CASE(on_the_stack)
{
    double outside[4];
    // LOOP parallel outside.private outside.stack outside.exposed=0 out.plain in.plain
    for (int i = 0; i < 8; i++) {
        load_row(outside, i, 4);
        out[i] = sum_row(outside, 4);
    }
    // LOOP parallel inside.private
    for (int i = 0; i < 8; i++) {
        double inside[4];
        load_row(inside, i, 4);
        out[i] = sum_row(inside, 4);
    }
    // LOOP parallel own.private
    for (int i = 0; i < 8; i++)
        out[i] = with_own_stack(i);
    // LOOP parallel sized.private
    for (int i = 0; i < 8; i++) {
        double sized[1 + i % 4];
        load_row(sized, i, 1 + i % 4);
        out[i] = sum_row(sized, 1 + i % 4);
    }
}

CASE(static_and_heap)
{
    static double fixed[4];
    double *shared = malloc(4 * sizeof *shared);
    // LOOP parallel fixed.private fixed.static shared.private shared.heap
    for (int i = 0; i < 8; i++) {
        load_row(fixed, i, 4);
        load_row(shared, i, 1 + i % 4);
        out[i] = sum_row(fixed, 4) + sum_row(shared, 1 + i % 4);
    }
    free(shared);
}

CASE(allocated_in_each_iteration)
{
    // LOOP parallel fresh.private call:calloc=8 call:free=8
    for (int i = 0; i < 8; i++) {
        double *fresh = calloc(4, sizeof *fresh);
        load_row(fresh, i, 2);
        out[i] = sum_row(fresh, 4);
        free(fresh);
    }
}

CASE(cleared_then_accumulated)
{
    static double sums[4];
    // LOOP parallel sums.private
    for (int i = 0; i < 8; i++) {
        memset(sums, 0, sizeof sums);
        // LOOP atomic|reduction
        for (int j = 0; j < 8; j++)
            sums[j % 3] += in[i][j / 2];
        out[i] = sum_row(sums, 4);
    }
}

CASE(last_values_used)
{
    static double row[4];
    // LOOP parallel row.private
    for (int i = 0; i < 8; i++) {
        load_row(row, i, 4);
        out[i] = sum_row(row, 4);
    }
    result = sum_row(row, 4);
}

CASE(early_values_used)
{
    static double row[4];
    // LOOP sequential waw subject=row lines=*,later
    for (int i = 0; i < 8; i++) {
        load_row(row, i, 4 - i / 2);
        out[i] = sum_row(row, 4 - i / 2);
    }
    result = row[3]; // AT:later
}

CASE(early_values_overwritten_before_use)
{
    static double row[4];
    // LOOP parallel
    for (int i = 0; i < 8; i++) {
        load_row(row, i, 4 - i / 2);
        out[i] = sum_row(row, 4 - i / 2);
    }
    load_row(row, 0, 4);
    result = sum_row(row, 4);
}

CASE(early_values_copied)
{
    static double row[4];
    // LOOP sequential waw
    for (int i = 0; i < 8; i++)
        load_row(row, i, 4 - i / 2);
    memcpy(out, row, (size_t)hidden(32));
}

CASE(early_values_written_to_a_file)
{
    static double row[4];
    // LOOP sequential waw
    for (int i = 0; i < 8; i++)
        load_row(row, i, 4 - i / 2);
    fwrite(row, sizeof row, 1, stdout);
}

CASE(early_values_survive_realloc)
{
    double *row = malloc(4 * sizeof *row);
    // LOOP sequential waw
    for (int i = 0; i < 8; i++)
        load_row(row, i, 4 - i / 2);
    row = realloc(row, 1 << 20);
    result = sum_row(row, 4);
    free(row);
}

CASE(part_is_stale)
{
    static double row[4];
    // LOOP sequential raw subject=row
    for (int i = 0; i < 8; i++) {
        load_row(row, i, i == 5 ? 3 : 4);
        out[i] = sum_row(row, 4);
    }
}

CASE(first_iteration_reads_what_came_before)
{
    static double row[4];
    // LOOP sequential war subject=row
    for (int i = 0; i < 8; i++) {
        if (i > 0)
            load_row(row, i, 4);
        out[i] = sum_row(row, 4);
    }
}

CASE(filled_on_first_use)
{
    static double table[4];
    // LOOP sequential raw
    for (int i = 0; i < 8; i++) {
        if (i == hidden(0))
            load_row(table, 0, 4);
        out[i] = sum_row(table, 4);
    }
}

double last_seen;

CASE(scalar_stored_by_some_iterations)
{
    // LOOP sequential|reduction
    for (int i = 0; i < 8; i++)
        if (i % 3 == hidden(0))
            last_seen = in[i][0];
    result = sum_row(&last_seen, 1);
}

CASE(block_handed_to_the_next_iteration)
{
    static double *blocks[9];
    blocks[0] = calloc(4, sizeof(double));
    // LOOP sequential raw
    for (int i = 0; i < 8; i++) {
        blocks[i + 1] = malloc(4 * sizeof(double));
        load_row(blocks[i + 1], i, 4);
        out[i] = sum_row(blocks[i], 4);
        free(blocks[i]);
    }
    free(blocks[8]);
}

CASE(blocks_that_outlive_the_loop_are_results)
{
    static double *rows[8];
    // LOOP parallel rows#7.plain|kept#7.plain
    for (int i = 0; i < 8; i++) {
        double *kept = malloc(4 * sizeof *kept);
        load_row(kept, i, 4);
        rows[i] = kept;
    }
    for (int i = 0; i < 8; i++) {
        out[i] = sum_row(rows[i], 4);
        free(rows[i]);
    }
}

int main(void)
{
    return 0;
}
