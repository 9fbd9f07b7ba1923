/* Calls, iterations and flops under each kind of control flow. */
#include "cases.h"

double a[100], b[100], grid[10][10], result;
float single[100];
int marks[100] = {[7] = 1};

CASE(plain_for)
{
    // LOOP parallel calls=1 iterations=100 fp64=200 fp32=0 loaded=800 stored=800 function=plain_for end=+2
    // constant_trips=yes data_exit=no depth=1
    for (int i = 0; i < 100; i++) {
        a[i] = 3 * b[i] + 1;
    }
}

CASE(downwards_in_steps)
{
    int n = hidden(99);
    // LOOP parallel calls=1 iterations=15 fp32=15 fp64=0 loaded=60 stored=60 constant_trips=no
    for (int i = n; i > 0; i -= 7)
        single[i] /= 3;
}

CASE(while_and_do)
{
    int i = 0, n = hidden(12);
    // LOOP parallel calls=1 iterations=12 fp64=12
    while (i < n) {
        a[i] = b[i] - 1;
        i++;
    }
    // LOOP calls=1 iterations=1 fp64=1
    do {
        a[i] = b[i] - 1;
    } while (++i < n);
    // LOOP parallel calls=1 iterations=11 fp64=11
    do {
        a[i] = b[i] - 1;
    } while (++i < 2 * n);
}

CASE(made_with_goto)
{
    int i = 0, n = hidden(9);
// LOOP parallel calls=1 iterations=9 fp64=9
again:
    a[i] = b[i] * 3;
    if (++i < n)
        goto again;
}

CASE(with_continue)
{
    // LOOP parallel calls=1 iterations=30 fp64=20 stored=160
    for (int i = 0; i < 30; i++) {
        if (i % 3 == 0)
            continue;
        a[i] = b[i] + 2;
    }
}

CASE(while_with_two_back_edges)
{
    int i = 0, n = hidden(20);
    // LOOP calls=1 iterations=20 fp64=19 contexts=1 depth=1
    while (i < n) {
        if (marks[i]) {
            i++;
            continue;
        }
        a[i] = b[i] + 2;
        i++;
    }
}

CASE(with_break)
{
    // LOOP sequential exit lines=+2,*|lines=+3,* calls=1 iterations=8 fp64=15 data_exit=yes
    for (int i = 0; i < 100; i++) {
        a[i] = b[i] + 2;
        if (marks[i])
            break;
        b[i] = a[i] * 3;
    }
}

CASE(break_comes_first)
{
    // LOOP sequential exit calls=1 iterations=8 fp64=7
    for (int i = 0;; i++) {
        if (marks[i])
            break;
        a[i] = b[i] * 3;
    }
}

CASE(condition_reads_data)
{
    int i = 0;
    // LOOP sequential exit calls=1 iterations=7 fp64=7
    while (!marks[i]) {
        a[i] = b[i] * 3;
        i++;
    }
}

CASE(condition_in_two_parts)
{
    int n = hidden(100);
    // LOOP sequential exit calls=1 iterations=7 fp64=7
    for (int i = 0; i < n && !marks[i]; i++)
        a[i] = b[i] * 3;
}

CASE(exit_never_taken)
{
    // LOOP parallel observed calls=1 iterations=50 fp64=50 data_exit=yes
    for (int i = 10; i < 60; i++) {
        if (marks[i])
            break;
        a[i] = b[i] * 3;
    }
}

CASE(return_from_a_nest)
{
    // LOOP sequential exit calls=1 iterations=3 fp64=7
    for (int i = 0; i < 10; i++)
        // LOOP sequential exit calls=3 iterations=8 fp64=7 trips=2..3 depth=2
        for (int j = 0; j < 3; j++) {
            if (marks[3 * i + j])
                return;
            grid[i][j] += 1;
        }
}

CASE(break_ends_only_the_inner_loop)
{
    // LOOP parallel calls=1 iterations=5 fp64=25
    for (int i = 0; i < 5; i++)
        // LOOP sequential exit calls=5 iterations=30 trips=4..8
        for (int j = 0; j < 10; j++) {
            if (marks[i + j])
                break;
            grid[i][j] += 1;
        }
}

CASE(goto_continues_the_outer_loop)
{
    // LOOP parallel calls=1 iterations=4 fp64=17
    for (int i = 0; i < 4; i++) {
        // LOOP calls=4 iterations=15 fp64=14
        for (int j = 0; j < 4; j++) {
            if (marks[5 * i + j])
                goto next;
            grid[i][j] += 1;
        }
        a[i] = b[i] + 1;
    next:;
    }
}

CASE(zero_trips)
{
    int none = hidden(0);
    // LOOP absent|iterations=0 absent|fp64=0
    for (int i = 0; i < none; i++)
        a[i] = b[i] + 1;
    // LOOP calls=1 iterations=5 fp64=10
    for (int i = 0; i < 5; i++)
        // LOOP parallel calls=5 iterations=10 trips=0..4
        for (int j = 0; j < i; j++)
            grid[i][j] += 1;
}

CASE(with_switch)
{
    // LOOP parallel calls=1 iterations=12 fp64=12
    for (int i = 0; i < 12; i++) {
        switch (i % 4) {
        case 0:
            a[i] += 1;
            /* falls through */
        case 1:
            b[i] *= 3;
            break;
        case 2:
            continue;
        default:
            grid[0][i / 4] -= 2;
        }
    }
}

/* A compiler computes both sides and selects; the source computes one. */
CASE(conditional_expression)
{
    // LOOP parallel iterations=10 fp64=11
    for (int i = 0; i < 10; i++) {
        double x = b[i];
        a[i] = marks[i] ? x * 3 + 1 : x - 2;
    }
}

CASE(loops_that_compilers_replace)
{
    // LOOP parallel iterations=100 stored=800 loaded=0
    for (int i = 0; i < 100; i++)
        a[i] = 0;
    // LOOP parallel iterations=100 stored=800 loaded=800
    for (int i = 0; i < 100; i++)
        b[i] = a[i];
    // LOOP parallel iterations=2 fp64=2
    for (int i = 0; i < 2; i++)
        a[i] += 1;
}

CASE(other_kinds_of_counter)
{
    unsigned n = (unsigned)hidden(40);
    // LOOP parallel iterations=40 fp64=40
    for (unsigned i = n; i-- > 0;)
        a[i] += 1;
    // LOOP parallel iterations=40 fp64=40
    for (double *p = a; p != a + n; p++)
        *p += 1;
    // LOOP parallel iterations=20 fp64=20
    for (int low = 0, high = (int)n - 1; low < high; low++, high--)
        a[low] = a[high] + 1;
    // LOOP parallel iterations=40 fp64=40
    for (unsigned char i = 0; i < n; i++)
        a[i] += 1;
    // LOOP parallel iterations=14 fp64=14
    for (unsigned long i = 0; i <= n; i += (unsigned long)hidden(3))
        a[i] += 1;
}

int main(void)
{
    return 0;
}
