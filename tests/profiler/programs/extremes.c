/* A minimum or maximum that is kept together with its position. */
#include "cases.h"

#include <math.h>

double a[8] = {3, 1, 4, 1, 5, 9, 2, 6}, b[8] = {2, 7, 0, 8, 2, 8, 0, 8}, grid[4][4] = {{1, 2}, {0, 3}},
       result;
int whole[8] = {3, 1, 4, 1, 5, 9, 2, 6}, records[8];

CASE(with_an_index)
{
    double least = 100;
    int where = -1;
    // LOOP reduction reduction:least=min reduction:where=position
    for (int i = 0; i < 8; i++)
        if (a[i] < least) {
            least = a[i];
            where = i;
        }
    result += least + where;
}

CASE(under_a_condition)
{
    double least = 100;
    int where = -1;
    // LOOP reduction reduction:least=min reduction:where=position
    for (int i = 0; i < 8; i++) {
        double step = 1 / a[i];
        if (b[i] != 0 && step < least) {
            least = step;
            where = whole[i];
        }
    }
    result += least + where;
}

CASE(of_integers)
{
    int most = 0, where = -1;
    // LOOP reduction reduction:most=max reduction:where=position
    for (int i = 0; i < 8; i++)
        if (whole[i] > most) {
            most = whole[i];
            where = i;
        }
    result += most + where;
}

CASE(over_a_nest)
{
    double most = 0;
    int row = -1, column = -1;
    // LOOP reduction reduction:most=max reduction:row=position reduction:column=position
    for (int i = 0; i < 4; i++)
        // LOOP reduction
        for (int j = 0; j < 4; j++)
            if (grid[i][j] > most) {
                most = grid[i][j];
                row = i;
                column = j;
            }
    result += most + row * column;
}

CASE(the_position_is_looked_at)
{
    double most = 0;
    int where = -1;
    // LOOP sequential
    for (int i = 0; i < 8; i++) {
        if (a[i] > most) {
            most = a[i];
            where = i;
        }
        records[i] = where;
    }
    result += most;
}

CASE(replacements_are_counted)
{
    double most = 0;
    int count = 0;
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        if (a[i] > most) {
            most = a[i];
            count++;
        }
    result += most + count;
}

CASE(the_runner_up_is_kept)
{
    double most = 0, before = 0;
    // LOOP sequential
    for (int i = 0; i < 8; i++)
        if (a[i] > most) {
            before = most;
            most = a[i];
        }
    result += most - before;
}

CASE(another_test_sets_the_position)
{
    int most = 0, where = -1;
    // LOOP sequential
    for (int i = 0; i < 8; i++) {
        if (i + 2 > most)
            where = i;
        most = whole[i] > most ? whole[i] : most;
    }
    result += most + where;
}

CASE(the_position_is_also_reset)
{
    double most = 0;
    int where = -1;
    // LOOP sequential
    for (int i = 0; i < 8; i++) {
        if (a[i] > most) {
            most = a[i];
            where = i;
        }
        if (b[i] == 0)
            where = -1;
    }
    result += most + where;
}

#define LARGER(x, y) ((x) > (y) ? (x) : (y))

CASE(computed_twice)
{
    double error = 0;
    float narrow = 0;
    int where = 0;
    // LOOP reduction reduction:error=max
    for (int i = 0; i < 8; i++)
        if (fabs(a[i] - b[i]) > error)
            error = fabs(a[i] - b[i]);
    // LOOP reduction reduction:error=max
    for (int i = 0; i < 8; i++)
        error = LARGER(sqrt(a[i] * 9 + b[i]), error);
    // LOOP reduction reduction:error=max reduction:where=position
    for (int i = 0; i < 8; i++)
        if (a[i] * 3 > error) {
            error = a[i] * 3;
            where = i;
        }
    // LOOP reduction reduction:narrow=max
    for (int i = 0; i < 8; i++)
        if (a[i] > narrow)
            narrow = (float)a[i];
    // LOOP sequential scalar subject=error
    for (int i = 0; i < 8; i++)
        if (a[i] - b[i] < error)
            error = b[i] - a[i];
    result = error + narrow + where;
}

int main(void)
{
    return 0;
}
