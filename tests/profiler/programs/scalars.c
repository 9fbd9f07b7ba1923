/* Values that pass from one iteration to the next in a variable, and loops whose end is not known. */
#include "cases.h"

double a[64] = {3, -1, 4, -1, 5, 9, -2, 6}, b[64], result;
int keep[64] = {0, 1, 1, 0, 1, 0, 0, 1}, links[8] = {3, 7, 5, 1, -1, 4, 0, 2}, outcome, bound;

CASE(recurrence)
{
    double x = 1;
    // LOOP sequential scalar subject=x lines=+1,+1
    for (int i = 0; i < 8; i++)
        x = x * 0.5 + a[i];
    result = x;
}

CASE(previous_value)
{
    double previous = 0;
    // LOOP sequential scalar subject=previous lines=+2,+1
    for (int i = 0; i < 8; i++) {
        b[i] = previous + 1;
        previous = a[i] * 3;
    }
}

CASE(held_until_replaced)
{
    double held = 0;
    // LOOP sequential scalar subject=held
    for (int i = 0; i < 8; i++) {
        if (keep[i])
            held = a[i];
        b[i] = held;
    }
}

CASE(temporary_and_last_value)
{
    double scaled = 0;
    int n = hidden(8);
    // LOOP parallel
    for (int i = 0; i < n; i++) {
        scaled = a[i] * 3;
        b[i] = scaled * scaled;
    }
    result = scaled;
}

CASE(last_match)
{
    int last = -1;
    // LOOP sequential|reduction
    for (int i = 0; i < 8; i++)
        if (a[i] < 0)
            last = i;
    outcome = last;
}

CASE(compaction)
{
    int count = 0;
    // LOOP sequential scalar subject=count
    for (int i = 0; i < 8; i++)
        if (keep[i])
            b[count++] = a[i];
    double *out = b;
    // LOOP sequential scalar subject=out
    for (int i = 0; i < 8; i++)
        if (keep[i])
            *out++ = a[i];
}

CASE(second_counter)
{
    int k = hidden(3), step = hidden(2);
    // LOOP parallel
    for (int i = 0; i < 8; i++) {
        b[k] = a[i];
        k += step;
    }
    outcome = k;
}

CASE(offsets_from_ragged_rows)
{
    int k = 0;
    // LOOP sequential scalar subject=k
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < links[i]; j++)
            b[k++] = a[j];
}

CASE(two_that_feed_each_other)
{
    double x = 1, y = 1;
    // LOOP sequential scalar
    for (int i = 0; i < 8; i++) {
        x += y;
        y += a[i];
    }
    result = x;
    // LOOP sequential scalar
    for (int i = 0; i < 8; i++) {
        double sum = x + y;
        x = y;
        y = sum;
    }
    result += y;
}

CASE(generator)
{
    unsigned seed = (unsigned)hidden(1);
    // LOOP sequential scalar subject=seed
    for (int i = 0; i < 8; i++) {
        seed = seed * 1664525 + 1013904223;
        b[i] = seed;
    }
}

CASE(pointer_chase)
{
    // LOOP sequential iterations=7 carried.load=1
    for (int at = hidden(0); at >= 0; at = links[at])
        b[at] = 1;
}

CASE(pointers_swapped)
{
    double *from = a + 16, *to = b;
    // LOOP sequential
    for (int step = 0; step < 4; step++) {
        // LOOP parallel
        for (int i = 0; i < 8; i++)
            to[i] = from[i] + 1;
        double *kept = from;
        from = to;
        to = kept;
    }
}

CASE(until_converged)
{
    double error = a[0];
    // LOOP sequential iterations=5
    while (error > 0.1)
        error /= 2;
    result = error;
}

CASE(bound_changes)
{
    int n = hidden(4);
    // LOOP sequential iterations=7
    for (int i = 0; i < n; i++) {
        n += keep[i];
        b[i] = 1;
    }
    bound = hidden(4);
    // LOOP sequential iterations=7
    for (int i = 0; i < bound; i++) {
        bound += keep[i];
        b[i] = 1;
    }
}

APART void lower_bound(int i)
{
    if (i == 5)
        bound = 6;
}

CASE(bound_changes_in_the_last_iteration)
{
    bound = hidden(20);
    // LOOP sequential iterations=6
    for (int i = 0; i < bound; i++) {
        b[i] = 1;
        lower_bound(i);
    }
}

APART void fill(int *to, const int *count)
{
    // LOOP parallel iterations=6
    for (int i = 0; i < *count; i++)
        to[i] = i;
}

CASE(bound_is_reloaded_but_stays)
{
    fill(keep + 32, &bound);
}

CASE(counter_changes)
{
    // LOOP sequential iterations=6
    for (int i = 0; i < 8; i++) {
        b[i] = 1;
        i += keep[i];
    }
}

CASE(flag_ends_the_loop)
{
    int found = 0;
    // LOOP sequential iterations=6
    for (int i = 0; i < 8 && !found; i++) {
        b[i] = 1;
        found = a[i] > 8;
    }
}

CASE(logical_operators)
{
    int all = 1, any = 0, first = 0;
    // LOOP reduction reduction:all=and
    for (int i = 0; i < 8; i++)
        all = all && a[i] * 2 > -9;
    // LOOP reduction reduction:any=or
    for (int i = 0; i < 8; i++)
        any = any || a[i] > 50 || a[i] < -50;
    // LOOP sequential scalar subject=first
    for (int i = 0; i < 8; i++)
        if (!first)
            first = links[i];
    // LOOP sequential scalar
    for (int i = 0; i < 8; i++)
        all = all && (b[i] = a[i]) < 8;
    // LOOP sequential scalar
    for (int i = 0; i < 8; i++)
        any = !any && a[i] > 0;
    outcome = all + any + first;
}

CASE(index_that_runs_through_a_nest)
{
    int n = hidden(4), k = 0;
    // LOOP parallel
    for (int i = 0; i < n; i++)
        // LOOP parallel store:b=0(32,8)
        for (int j = 0; j < n; j++)
            b[k++] = a[8 * i + j];
    double *next = b;
    // LOOP parallel b.written=384
    for (int i = 0; i < n; i++)
        for (int j = 0; j < 3; j++)
            for (int m = 0; m < n; m++)
                *next++ = a[8 * i + m];
    k = 0;
    // LOOP sequential scalar subject=k
    for (int i = 0; i < n; i++)
        if (keep[i])
            for (int j = 0; j < n; j++)
                b[k++] = a[j];
}

int main(void)
{
    return 0;
}
