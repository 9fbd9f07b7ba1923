/* Nests that the default mode must judge by their patterns: triangles, tiles, and scratch of changing size.
 */
#include "cases.h"

enum { SIDE = 300, TILE = 32 };

double grid[SIDE][SIDE], next[SIDE][SIDE], row[SIDE], line[8000];

static int tile_end(int start, int n)
{
    return start + TILE < n ? start + TILE : n;
}

CASE(triangles)
{
    int n = hidden(SIDE);
    // LOOP parallel written~717600
    for (int i = 0; i < n; i++) {
        for (int j = i + 1; j < n; j++) {
            double kept = grid[i][j];
            grid[i][j] = grid[j][i];
            grid[j][i] = kept;
        }
    }
    // LOOP sequential
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            grid[n - 1 - i][j] = grid[i][j];
}

CASE(tiles)
{
    int n = hidden(SIDE);
    // LOOP parallel written~720000
    for (int top = 0; top < n; top += TILE)
        // LOOP parallel
        for (int left = 0; left < n; left += TILE)
            for (int i = top, bottom = tile_end(top, n); i < bottom; i++)
                for (int j = left, right = tile_end(left, n); j < right; j++)
                    next[j][i] += grid[i][j];
}

CASE(scratch_of_changing_size)
{
    int n = hidden(SIDE);
    // LOOP parallel row.private
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++)
            row[j] = grid[i][j];
        for (int j = 0; j <= i; j++)
            next[i][j] = row[i - j];
    }
    // LOOP sequential|unknown subject=row
    for (int i = 0; i < n; i++) {
        if (i != 170)
            for (int j = 0; j < n; j++)
                row[j] = grid[i][j];
        for (int j = 0; j < n; j++)
            next[i][j] = row[n - 1 - j];
    }
}

CASE(cells_that_are_partly_full)
{
    static double atoms[512 * 64];
    static int filled[512];
    for (int cell = 0; cell < 512; cell++)
        filled[cell] = 13 + cell * cell % 7 * 3;
    for (int step = 0; step < 40; step++)
        // LOOP parallel
        for (int cell = 0; cell < hidden(512); cell++)
            for (int i = 0; i < filled[cell]; i++)
                atoms[64 * cell + i] += step;
}

APART static void shift(int by, int n)
{
    // LOOP sequential calls=200
    for (int i = 0; i < n; i++)
        line[i + by] = line[i] + 1;
}

CASE(one_call_in_many)
{
    for (int step = 0; step < 200; step++)
        shift(step == 137, hidden(4000));
}

int main(void)
{
    return 0;
}
