/* Dependences through memory, and loops that only look as if they had one. */
#include "cases.h"

#include <stdlib.h>
#include <string.h>

double a[256], b[256], c[256], grid[16][16];
float single[64];
char text[64];
int permutation[8] = {5, 2, 7, 0, 1, 6, 3, 4}, repeated[8] = {5, 2, 7, 0, 1, 6, 2, 4};
struct pair {
    float left, right;
} pairs[32];
struct flags {
    unsigned low : 4, high : 4;
} flags[8];

CASE(read_after_write)
{
    // LOOP sequential raw subject=a lines=+2,+1 observed|proven
    for (int i = 2; i < 50; i++) {
        c[i] = a[i - 2];
        a[i] = b[i];
    }
    // LOOP sequential raw subject=a lines=+1,+1
    for (int i = 1; i < 50; i++)
        a[i] = a[i - 1] + b[i];
}

CASE(write_after_read)
{
    // LOOP sequential war subject=a lines=+2,+1
    for (int i = 0; i < 50; i++) {
        a[i] = b[i];
        c[i] = a[i + 1];
    }
}

/* The earlier iteration's read must not be forgotten when the later one reads too. */
CASE(write_after_two_reads)
{
    // LOOP sequential war subject=a lines=+1,+2
    for (int i = 0; i < 50; i++) {
        c[i] = a[i + 1];
        a[i] = a[i] * 3 + 1;
    }
}

double scattered[8], shifted[64];

CASE(write_after_write)
{
    // LOOP sequential waw subject=scattered lines=+1,+3
    for (int i = 0; i < 8; i++)
        scattered[repeated[i]] = b[i];
    for (int i = 0; i < 8; i++)
        c[i] = scattered[i];
    // LOOP sequential waw subject=shifted
    for (int i = 0; i < 50; i++) {
        shifted[i] = b[i];
        shifted[i + 1] = c[i];
    }
    a[0] = shifted[hidden(20)];
}

APART void set_ends(double *to, const double *from, int n)
{
    // LOOP sequential waw subject=to
    for (int i = 0; i < n; i++) {
        to[i] = from[i];
        to[i] += from[i + 1];
        to[i + 1] = 0;
    }
}

/* The store that leaves each result is not one of the two that collide. */
CASE(write_after_write_and_again)
{
    set_ends(shifted, b, 20);
    a[0] = shifted[hidden(10)];
}

CASE(far_apart)
{
    int n = hidden(256);
    // LOOP sequential raw subject=a
    for (int i = 0; i <= n / 2 - 1; i++)
        a[i + n / 2 - 1] = a[i];
    // LOOP parallel
    for (int i = 0; i < n / 2; i++)
        a[i + n / 2] = a[i];
    // LOOP sequential raw|war
    for (int i = 0; i < n; i++)
        a[i] = a[n - 1 - i];
    // LOOP parallel
    for (int i = 0; i < n / 2; i++) {
        double kept = a[i];
        a[i] = a[n - 1 - i];
        a[n - 1 - i] = kept;
    }
}

CASE(one_element_is_shared)
{
    // LOOP sequential raw
    for (int i = 0; i < 20; i++)
        a[i] = a[i] / a[0];
    // LOOP sequential war
    for (int i = 0; i < 20; i++)
        a[i] = a[i] / a[19];
    // LOOP parallel
    for (int i = 0; i < 20; i++)
        a[i] = a[i] / a[hidden(20)];
    // LOOP sequential raw|war
    for (int i = 0; i < 20; i++)
        a[i] += a[3];
}

CASE(neighbours_in_one_word)
{
    // LOOP parallel
    for (int i = 0; i < 64; i++)
        single[i] = single[i] * 3 + 1;
    // LOOP parallel
    for (int i = 0; i < 63; i += 2)
        text[i] = text[i + 1];
    // LOOP sequential raw subject=text
    for (int i = 1; i < 64; i++)
        text[i] = (char)(text[i - 1] * 3);
    // LOOP parallel
    for (int i = 1; i < 32; i++)
        pairs[i].left = pairs[i - 1].right;
    // LOOP sequential raw subject=pairs*
    for (int i = 1; i < 32; i++)
        pairs[i].right = pairs[i - 1].right + 1;
    // LOOP parallel
    for (int i = 0; i < 8; i++)
        flags[i].low = flags[i].high;
}

CASE(widths_differ)
{
    // LOOP sequential raw
    for (int i = 1; i < 20; i++)
        a[i] = ((unsigned char *)a)[8 * i - 1];
    // LOOP sequential war
    for (int i = 0; i < 20; i++)
        ((char *)b)[8 * i + 3] = (char)b[i + 1];
}

CASE(block_copies_overlap)
{
    size_t bytes = (size_t)hidden(128);
    // LOOP sequential raw subject=grid
    for (int i = 1; i < 16; i++)
        memcpy(grid[i], grid[i - 1], bytes);
    // LOOP sequential war subject=pairs
    for (int i = 0; i < 31; i++)
        pairs[i] = pairs[i + 1];
    // LOOP parallel
    for (int i = 0; i < 16; i++)
        memmove(grid[i], grid[i] + 1, bytes - 8);
}

CASE(each_level_has_its_own_verdict)
{
    // LOOP sequential raw
    for (int i = 1; i < 16; i++)
        // LOOP parallel
        for (int j = 0; j < 15; j++)
            grid[i][j] = grid[i - 1][j + 1];
    // LOOP parallel
    for (int i = 0; i < 16; i++)
        // LOOP sequential raw
        for (int j = 1; j < 16; j++)
            grid[i][j] = grid[i][j - 1] + 1;
    // LOOP parallel
    for (int i = 0; i < 16; i++)
        // LOOP parallel
        for (int j = 0; j < i; j++)
            grid[i][j] = grid[j][i];
    // LOOP sequential
    for (int i = 0; i < 16; i++)
        // LOOP parallel
        for (int j = 0; j < 16; j++)
            grid[i][j] = grid[j][i] + 1;
}

APART void shift(double *to, const double *from, int n)
{
    // LOOP sequential raw calls=3 contexts=3
    for (int i = 0; i < n; i++)
        to[i] = from[i] + 1;
}

CASE(one_call_overlaps)
{
    shift(a, b, 20);
    shift(a + 19, a, 20);
    shift(a, a, 20);
}

CASE(only_one_of_many_calls_conflicts)
{
    for (int k = 0; k < 100; k++)
        // LOOP sequential war calls=100
        for (int i = 0; i < 8; i++)
            a[i] = a[i + (k == 61 ? 7 : 8)] + 1;
}

CASE(indirect)
{
    // LOOP parallel observed
    for (int i = 0; i < 8; i++)
        a[permutation[i]] = a[permutation[i]] * 3 + b[i];
    // LOOP sequential raw
    for (int i = 0; i < 8; i++)
        a[repeated[i]] = a[repeated[i]] * 3 + b[i];
}

CASE(conflict_behind_a_branch)
{
    int never = hidden(-1), once = hidden(17);
    // LOOP parallel observed
    for (int i = 1; i < 30; i++) {
        if (i == never)
            c[i] = a[i - 1];
        a[i] = b[i];
    }
    // LOOP sequential raw lines=+3,+2
    for (int i = 1; i < 30; i++) {
        if (i == once)
            c[i] = a[i - 1];
        a[i] = b[i];
    }
}

CASE(one_iteration_shows_nothing)
{
    int n = hidden(1);
    // LOOP unknown|sequential
    for (int i = 0; i < n; i++)
        a[i + 1] = a[i] + 1;
}

CASE(values_move_with_realloc)
{
    double *growing = calloc(1, sizeof *growing);
    // LOOP sequential
    for (size_t i = 1; i < 6; i++) {
        growing = realloc(growing, 4096 * i);
        growing[i] = growing[i - 1] + 1;
    }
    a[0] = growing[5];
    free(growing);
}

_Thread_local double per_thread[16];

CASE(other_kinds_of_storage)
{
    int n = hidden(16);
    double fixed[16] = {1}, variable[n];
    variable[0] = 1;
    // LOOP sequential raw subject=fixed
    for (int i = 1; i < n; i++)
        fixed[i] = fixed[i - 1] * 3;
    // LOOP sequential raw subject=variable
    for (int i = 1; i < n; i++)
        variable[i] = variable[i - 1] * 3;
    // LOOP sequential raw subject=per_thread
    for (int i = 1; i < n; i++)
        per_thread[i] = per_thread[i - 1] + 3;
    a[0] = fixed[n - 1] + variable[n - 1];
    char *foreign = strdup(n ? "sixteen letters." : "");
    // LOOP sequential raw subject=foreign
    for (int i = 1; i < n; i++)
        foreign[i] = (char)(foreign[i - 1] + 1);
    text[0] = foreign[n - 1];
    free(foreign);
}

CASE(generators_with_their_own_state)
{
    // LOOP parallel
    for (int i = 0; i < 8; i++) {
        unsigned seed = (unsigned)i;
        a[i] = rand_r(&seed);
    }
    unsigned short state[3] = {1, 2, 3};
    // LOOP sequential raw subject=state
    for (int i = 0; i < 8; i++)
        a[i] = erand48(state);
}

CASE(freeing_what_another_iteration_read)
{
    static double *rows[5];
    for (int i = 0; i < 5; i++)
        rows[i] = calloc(4, sizeof(double));
    // LOOP sequential war
    for (int i = 0; i < hidden(4); i++) {
        a[i] = rows[i + 1][0];
        free(rows[i]);
    }
    free(rows[4]);
}

struct matrix {
    int rows;
    double *values;
} *matrix;

CASE(named_by_its_owner_and_not_by_a_cursor)
{
    matrix = malloc(sizeof *matrix);
    matrix->values = malloc(64);
    double *cursor = matrix->values;
    // LOOP parallel matrix->values.written=64
    for (int i = 0; i < 8; i++)
        *cursor++ = i;
}

int main(void)
{
    return 0;
}
