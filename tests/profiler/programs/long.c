/* Loops too long, or called too often, for the default mode to trace them whole. It must still count exactly
 * and find what is regular. What is rare it may miss, but then its evidence must be `sampled`. */
#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 400000, SIDE = 640, RARE = 271829 };

double a[SIDE * SIDE], b[SIDE * SIDE], c[SIDE * SIDE], grid[SIDE][SIDE], next[SIDE][SIDE], result;
int places[N], counts[64];

CASE(streaming)
{
    // LOOP parallel iterations=400000 fp64=800000 loaded=6400000 stored=3200000 read~6400000 written~3200000
    // a.exposed=0 b.exposed~3200000 store:a=0(8) load:c=40(8)
    for (int i = 0; i < N; i++)
        a[i] = 3 * b[i] + c[i + 5];
    // LOOP parallel iterations=400000 places.written~1600000
    for (int i = 0; i < N; i++)
        places[i] = (int)(i * 7919L % N);
}

CASE(data_that_iterations_share)
{
    // LOOP parallel grid.read~3276768 next.written~3256352 b.read~5104
    for (int i = 1; i < SIDE - 1; i++)
        // LOOP parallel calls=638 iterations=407044 grid.read~15328 store:next=5128(5120,8) trips=638(0)
        for (int j = 1; j < SIDE - 1; j++)
            next[i][j] = b[j] * (grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1] + grid[i][j + 1]);
    // LOOP parallel grid.written~1640960 b.read~5120 iterations=640 fp64=205120
    for (int i = 0; i < SIDE; i++)
        // LOOP grid.written~5120 trips=1(1)
        for (int j = 0; j <= i; j++)
            grid[i][j] += b[j];
}

CASE(far_dependences)
{
    int n = hidden(N);
    // LOOP sequential raw subject=a a.touched~3200000
    for (int i = 0; i < n - n / 4; i++)
        a[i + n / 4] = a[i] + 1;
    // LOOP sequential war subject=a
    for (int i = 0; i < n - 123457; i++)
        a[i] = a[i + 123457] + 1;
    // LOOP sequential raw subject=a
    for (int i = 0; i < n / 2; i++)
        a[i + n / 2 - 1] = a[i] + 1;
    // LOOP parallel
    for (int i = 0; i < n / 2; i++)
        a[i + n / 2] = a[i] + 1;
    // LOOP sequential
    for (int i = 0; i < n; i++)
        a[i] = a[n - 1 - i] + 1;
    // LOOP sequential
    for (int i = 0; i < n; i++)
        a[i] /= a[RARE] + 1;
    // LOOP sequential
    for (int i = 1; i < n / 3; i++)
        a[3 * i] = a[2 * i + 100001] + 1;
    // LOOP sequential
    for (int i = 0; i < SIDE; i++)
        // LOOP parallel
        for (int j = 0; j < SIDE; j++)
            grid[i][j] = grid[j][i] + 1;
}

CASE(read_before_a_later_write)
{
    // LOOP sequential war grid.exposed~3266560
    for (int i = 0; i < SIDE - 2; i++) {
        for (int j = 0; j < SIDE; j++)
            grid[i][j] = next[i][j];
        for (int j = 0; j < SIDE; j++)
            grid[i][j] += grid[i + 2][j];
    }
}

CASE(index_guards)
{
    // LOOP b.written~1112 grid.read~711680
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            if (j > 500)
                b[j] += grid[i][j];
    // LOOP parallel grid.written~1635840
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            if (j > i)
                grid[i][j] = 1;
    // LOOP parallel grid.read~1635840
    for (int i = SIDE - 1; i >= 0; i--)
        for (int j = 0; j < SIDE; j++) {
            next[i][j] *= 3;
            if (j > i)
                next[i][j] += grid[i][j];
        }
}

CASE(rare_events)
{
    // LOOP sequential|unknown fp64=1
    for (int i = 1; i < N; i++) {
        if (places[i] == RARE)
            c[i] = a[i - 1] + 1;
        a[i] = b[i];
    }
    // LOOP sequential io call:printf=1
    for (int i = 0; i < N; i++) {
        if (places[i] == RARE)
            printf("%d\n", i);
        a[i] = b[i];
    }
    a[RARE] = -1;
    // LOOP sequential exit iterations=271830 fp64=271829
    for (int i = 0; i < N; i++) {
        if (a[i] < 0)
            break;
        c[i] = a[i] + 1;
    }
    // LOOP parallel a.written~3200000|sampled
    for (int i = 0; i < N; i++)
        a[places[i]] = a[places[i]] * 3 + 1;
    places[RARE] = places[7];
    // LOOP sequential|sampled
    for (int i = 0; i < N; i++)
        a[places[i]] = a[places[i]] * 3 + 1;
}

APART void shift(double *to, const double *from)
{
    // LOOP sequential|sampled calls=20000 iterations=320000 fp64=320000 written=128 trips=16..16
    for (int i = 0; i < 16; i++)
        to[i] = from[i] + 1;
}

CASE(one_call_of_many_overlaps)
{
    for (int k = 0; k < 20000; k++)
        shift(a + 1, k == 13579 ? a : b);
}

CASE(updates)
{
    // LOOP atomic subject=counts counts.written=256 counts.atomic
    for (int i = 0; i < N; i++)
        counts[places[i] % 64]++;
    double sum = 0;
    // LOOP reduction fp64=400000 a.read~3200000
    for (int i = 0; i < N; i++)
        sum += a[i];
    result = sum;
}

APART double through_scratch(double *row, int i)
{
    for (int j = 0; j < 4; j++)
        row[j] = b[i + j] + 1;
    return row[hidden(0)] + row[hidden(3)];
}

CASE(scratch)
{
    static double row[4];
    // LOOP parallel row.private row.written=32 row.exposed=0 a.written~800000 fp64=500000
    for (int i = 0; i < N / 4; i++)
        a[i] = through_scratch(row, i);
    // LOOP parallel call:malloc=50000 call:free=50000
    for (int i = 0; i < N / 8; i++) {
        double *fresh = malloc(4 * sizeof *fresh);
        a[i] = through_scratch(fresh, i);
        free(fresh);
    }
}

CASE(time_steps)
{
    double *old = a, *young = b;
    // LOOP sequential iterations=301 fp64=602000 a.written~16000 b.written~16000 c.written=80
    // order:sweep~298 order:sweep,report=*
    for (int step = 0; step < 301; step++) {
        // LOOP parallel calls=301 a.total_read~2416000 b.total_read~2400000
        for (int i = 0; i < 2000; i++) // AT:sweep
            young[i] = old[i] + 1;
        if (step % 100 == 77)
            // LOOP parallel|unknown calls=3 iterations=30
            for (int i = 0; i < 10; i++) // AT:report
                c[i] = young[i];
        double *kept = old;
        old = young;
        young = kept;
    }
}

CASE(copies_of_varying_length)
{
    // LOOP parallel loaded~1400000 stored~1400000 a.written~1400000
    for (size_t i = 0; i < N / 8; i++)
        memcpy(a + 8 * i, b + 8 * i, i % 8 * sizeof *a);
}

int main(void)
{
    return 0;
}
