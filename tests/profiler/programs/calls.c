/* Loops that call functions: in another file, recursive, known to us, and opaque. */
#include "cases.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double dot(const double *x, const double *y, int n), square(double x), library_scale(double x);
int next_number(void);
void library_clear(double *x), library_visit(void (*visit)(int), int i);

double a[64], b[64], result;
char names[8][16];

CASE(in_another_file)
{
    // LOOP parallel fp64=54 a.read=192 loaded=384 order:callees.c:6=6
    for (int i = 0; i < 6; i++)
        b[32 + i] = square(dot(a + 4 * i, b, 4));
    result = dot(a, b, 10);
    // LOOP sequential raw subject=state lines=callees.c:19,callees.c:19
    for (int i = 0; i < 6; i++)
        b[i] = next_number();
}

struct triple {
    double x, y, z;
} points[8];

double length(struct triple point);

CASE(structs_passed_by_value)
{
    // LOOP sequential raw subject=points lines=+1,+1
    for (int i = 1; i < 8; i++)
        points[i].x = length(points[i - 1]);
    // LOOP parallel points.read=192
    for (int i = 0; i < 8; i++)
        b[i] = length(points[i]);
}

static double halves(const double *x, int n)
{
    return n == 1 ? *x : halves(x, n / 2) + halves(x + n / 2, n - n / 2);
}

CASE(recursion_in_a_loop)
{
    // LOOP parallel fp64=28 a.read=256 loaded=256
    for (int i = 0; i < 4; i++)
        b[i] = halves(a + 8 * i, hidden(8));
}

static void sweep_halves(double *x, int n)
{
    // LOOP parallel calls=15 iterations=32 fp64=32 read=64
    for (int i = 0; i < n; i++)
        x[i] += 1;
    if (n > 1) {
        sweep_halves(x, n / 2);
        sweep_halves(x + n / 2, n / 2);
    }
}

static void visit_tree(int node, int depth)
{
    // LOOP calls=13 iterations=39 fp64=39
    for (int child = 1; child <= 3; child++) {
        a[3 * node + child] += 1;
        if (depth)
            visit_tree(3 * node + child, depth - 1);
    }
}

/* Only the calls below the first have a dependence. */
static void smooth_tree(double *x, int depth)
{
    // LOOP sequential|unknown calls=4 iterations=12
    for (int i = 0; i < 3; i++) {
        if (depth)
            smooth_tree(x + 8 * i, depth - 1);
        else
            x[i + 1] = x[i] + 1;
    }
}

CASE(loops_in_recursion)
{
    sweep_halves(a, hidden(8));
    visit_tree(0, hidden(2));
    smooth_tree(a, hidden(1));
}

double (*volatile traced_function)(double) = square, (*volatile opaque_function)(double) = library_scale;

CASE(through_pointers)
{
    double (*functions[])(double) = {traced_function, opaque_function};
    // LOOP parallel fp64=8
    for (int i = 0; i < 8; i++)
        b[i] = functions[0](a[i]);
    // LOOP unknown opaque
    for (int i = 0; i < 8; i++)
        b[i] = functions[i == 5](a[i]);
}

static void mark(int i)
{
    b[i] += 1;
}

static void extend(int i)
{
    b[i + 1] = b[i] + 1;
}

CASE(opaque_library)
{
    // LOOP unknown opaque subject=library_scale lines=+3,*
    for (int k = 0; k < 2; k++)
        // LOOP unknown opaque subject=library_scale call:library_scale=16
        for (int i = 0; i < 8; i++)
            b[8 * k + i] = library_scale(a[i]);
    // LOOP unknown opaque escape:b=0(8)
    for (int i = 0; i < 8; i++)
        library_clear(&b[i]);
    // LOOP sequential raw
    for (int i = 1; i < 8; i++)
        b[i] = library_scale(b[i - 1]);
    // LOOP parallel observed
    for (int i = 0; i < 8; i++)
        b[i] = a[i] < 0 ? library_scale(a[i]) : 0;
    // LOOP unknown fp64=8 b.written=64
    for (int i = 0; i < 8; i++)
        library_visit(mark, i);
    // LOOP sequential raw
    for (int i = 0; i < 8; i++)
        library_visit(extend, i);
}

CASE(input_output_and_state)
{
    // LOOP sequential io subject=printf lines=+1,* call:printf=3
    for (int i = 0; i < 3; i++)
        printf("%g\n", a[i]);
    // LOOP sequential io
    for (int i = 0; i < 3; i++)
        b[i] = getchar();
    // LOOP sequential
    for (int i = 0; i < 3; i++)
        putchar_unlocked('a' + i);
    // LOOP sequential state subject=rand
    for (int k = 0; k < 2; k++)
        // LOOP sequential state subject=rand lines=+1,*
        for (int i = 0; i < 3; i++)
            b[3 * k + i] = rand();
    // LOOP sequential state subject=drand48
    for (int i = 0; i < 3; i++)
        b[i] = drand48();
    // LOOP parallel observed
    for (int i = 0; i < 8; i++) {
        if (a[i] < 0)
            fprintf(stderr, "negative at %d\n", i);
        b[i] = a[i];
    }
}

CASE(known_functions)
{
    // LOOP parallel
    for (int i = 0; i < 8; i++)
        b[i] = exp(a[i]) + pow(a[i], b[i]) + atan2(a[i], 2) + erf(a[i]);
    // LOOP sequential raw|war
    for (int i = 0; i < 7; i++)
        names[i + 1][0] = (char)('a' + memcmp(names[i], names[0], (size_t)hidden(4)) % 2);
}

/* These pass values on through memory that only the library touches. */
CASE(known_functions_with_pointers)
{
    // LOOP sequential|unknown
    for (int i = 0; i < 7; i++)
        names[i + 1][0] = (char)('a' + strlen(names[i]));
    // LOOP sequential|unknown
    for (int i = 0; i < 7; i++)
        b[i + 1] = modf(a[i] + 0.5, &b[i + 8]) + b[i + 7];
    static int exponents[9];
    // LOOP sequential|unknown
    for (int i = 0; i < 8; i++)
        b[i] = frexp(a[i] + exponents[i], &exponents[i + 1]);
}

int main(void)
{
    return 0;
}
