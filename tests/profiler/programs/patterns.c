/* Strides, trip counts, guards, the order of children, and the identity of arrays. */
#include "cases.h"

#include <stdlib.h>

double a[512], b[512], grid[12][10], cube[4][5][6], result;
float single[64];
int shuffled[16] = {5, 12, 7, 0, 14, 1, 9, 15, 6, 3, 13, 4, 11, 2, 8, 10};
struct particle {
    double x, v;
    int tag;
} particles[10];

CASE(strides)
{
    // LOOP load:b=40(24) store:single=252(-4) load:b.width=8 store:single.width=4
    for (int i = 0; i < 20; i++)
        single[63 - i] = (float)b[3 * i + 5];
    for (int i = 1; i < 9; i++)
        // LOOP load:grid=168(8,80) store:a=176(160,8) load:b=16(0,8) trips=9(0)
        for (int j = 2; j < 11; j++)
            a[20 * i + j] = grid[j][i] + b[j];
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 5; j++)
            // LOOP store:cube=0(240,48,16) load:a=800(-8,8,0) depth=3
            for (int k = 0; k < 6; k += 2)
                cube[i][j][k] = a[100 - i + j] * k;
    // LOOP load:particles*=8(24) store:particles*=0(24)
    for (int i = 0; i < 10; i++)
        particles[i].x = particles[i].v;
}

APART void copy(double *to, const double *from, int n)
{
    // LOOP store:to=64(256,8) load:from=0(128,8) store:to>a=320 load:from>b=320 path=caller trips=10(0)
    for (int i = 0; i < n; i++)
        to[i] = from[i];
}

APART double element(int i, int j)
{
    return grid[i][j];
}

CASE(strides_through_calls)
{
    for (int row = 0; row < 4; row++)
        copy(a + 8 + 32 * row, b + 16 * row, 10); // AT:caller
    for (int i = 0; i < 5; i++)
        // LOOP load:grid=8(80,8)
        for (int j = 1; j < 7; j++)
            a[j] = element(i, j);
}

CASE(irregular_strides)
{
    // LOOP load:b=*(x) load:shuffled=0(4) store:a=0(8) load:shuffled.stage=0 load:b.stage=1 stages=2
    for (int i = 0; i < 16; i++)
        a[i] = b[shuffled[i]];
    // LOOP load:b=8(~8)
    for (int i = 0; i < 40; i++)
        a[i] = b[(i + 1) % 40];
    // LOOP load:b=*(x)
    for (int i = 0; i < 20; i++)
        a[i] = b[i * i];
    // LOOP store:a=0(8)
    for (int i = 0; i < 16; i++)
        if (shuffled[i] % 2)
            a[i] = 1;
}

CASE(triangles)
{
    for (int i = 0; i < 10; i++)
        // LOOP trips=1(1) trips=1..10 store:grid=0(80,8)
        for (int j = 0; j <= i; j++)
            grid[i][j] = 1;
    for (int i = 0; i < 10; i++)
        // LOOP trips=9(-1) trips=0..9 store:grid=8(88,8) calls=10
        for (int j = i + 1; j < 10; j++)
            grid[i][j] = 1;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 3; j++)
            // LOOP trips=5(2,-1)
            for (int k = j; k < 2 * i + 5; k++)
                a[k] += 1;
    for (int i = 0; i < 16; i++)
        // LOOP trips=*(x) trips=0..15 iterations=120
        for (int j = 0; j < shuffled[i]; j++)
            a[j] += 1;
}

CASE(guards)
{
    for (int k = 0; k < 8; k++)
        // LOOP guard=1(1)..9(0)
        for (int j = 0; j < 10; j++)
            if (j > k)
                grid[k][j] += 1;
    int n = hidden(20);
    // LOOP guard=1()..18()
    for (int i = 0; i < n; i++)
        if (i > 0 && i < n - 1)
            a[i] += 1;
    // LOOP guards=0
    for (int i = 0; i < n; i++)
        if (i % 2)
            a[i] += 1;
    for (int k = 0; k < 16; k++)
        // LOOP guards=0
        for (int j = 0; j < n; j++)
            if (j > shuffled[k])
                a[j] += 1;
}

CASE(order_of_children)
{
    // LOOP order:first,third=4 order:first,second,third=2 store:single.after=first load:shuffled.after=none
    for (int step = 0; step < 6; step++) {
        int n = shuffled[step] + 1;
        for (int i = 0; i < n; i++) // AT:first
            a[i] += 1;
        single[step] = 1;
        if (step % 3 == 2)
            for (int i = 0; i < 4; i++) // AT:second
                b[i] += 1;
        for (int i = 0; i < 4; i++) // AT:third
            a[i] += b[i];
    }
}

CASE(swapped_pointers)
{
    double *old = calloc(30, sizeof *old);  // AT:old
    double *next = calloc(30, sizeof *old); // AT:next
    for (int step = 0; step < 5; step++) {
        // LOOP load:old=16(0,8) store:next=8(0,8) load:old>old=480 load:old>next=320 store:next>next=480
        // old.heap old.bytes=240 old.line=old next.line=next old.total_read=480 old.total_written=320
        for (int i = 1; i < 21; i++)
            next[i] = old[i + 1] + 1;
        double *kept = old;
        old = next;
        next = kept;
    }
    result = old[hidden(1)];
    free(old);
    free(next);
}

APART double *make_vector(size_t n)
{
    return calloc(n, sizeof(double));
}

CASE(one_allocator_for_several_arrays)
{
    double *left = make_vector(10), *right = make_vector(20), *fields[3];
    // LOOP path= left.bytes=80 right.bytes=160 left.written=80 right.read=80
    for (int i = 0; i < 10; i++)
        left[i] = right[i] + 1;
    for (int i = 0; i < hidden(3); i++)
        fields[i] = make_vector(8);
    // LOOP fields.written=64 fields#1.read=64 fields#2.read=64 fields#2.bytes=64
    for (int i = 0; i < 8; i++)
        fields[0][i] = fields[1][i] + fields[2][i];
    for (int i = 0; i < hidden(3); i++)
        free(fields[i]);
    free(left);
    free(right);
}

CASE(allocated_again_in_each_step)
{
    for (int step = 0; step < 20; step++) {
        double *work = make_vector(8);
        // LOOP work.calls=20 work.bytes=64 store:work=0(0,8)
        for (int i = 0; i < 8; i++)
            work[i] = 1;
        result = work[hidden(0)];
        free(work);
    }
}

CASE(rows_of_a_matrix)
{
    double *rows[100];
    for (int i = 0; i < 100; i++)
        rows[i] = make_vector(4);
    // LOOP parallel written=3200 *.pooled
    for (int i = 0; i < 100; i++)
        // LOOP store:*=*(*,8) written=32
        for (int j = 0; j < 4; j++)
            rows[i][j] = 1;
    for (int i = 0; i < 100; i++)
        free(rows[i]);
}

int main(void)
{
    return 0;
}
