/* Operations by type, dependent chains, and what a compiler may assume about aliasing. */
#include "cases.h"

#include <math.h>

double a[16], b[16], c[16], d[16], result;
float x[16], y[16];
int whole[16], divisors[16];
long wide[16];
_Complex double waves[16], phases[16];

CASE(arithmetic)
{
    // LOOP ops.fused=10 ops.add=0 ops.multiply=0 fp64=20 three_register_ops=1 ops.branch=10|ops.branch=11
    for (int i = 0; i < 10; i++)
        a[i] = b[i] * c[i] + d[i];
    // LOOP ops.fused=10 three_register_ops=0
    for (int i = 0; i < 10; i++) {
        double product = b[i] * 3;
        a[i] = c[i] - product;
    }
    // LOOP ops.add=20 ops.multiply=10 ops.divide=10 ops.fused=0 fp64=40 chain.add=1 chain.multiply=1
    // chain.divide=1
    for (int i = 0; i < 10; i++)
        a[i] = (b[i] + c[i]) * (b[i] - d[i]) / c[i];
    // LOOP ops.fused32=10 ops.divide32=10 fp32=30 fp64=0 ops.convert64=0
    for (int i = 0; i < 10; i++)
        x[i] = (x[i] * 3 + y[i]) / y[i];
    // LOOP ops.multiply=10 ops.convert64=20 fp64=10 fp32=0
    for (int i = 0; i < 10; i++)
        x[i] = (float)(y[i] * 0.1);
    // LOOP ops.compare=10 fp64=0
    for (int i = 0; i < 10; i++)
        a[i] = fmax(-b[i], fabs(c[i]));
}

CASE(flops_are_those_of_the_source)
{
    // LOOP fp64=30 ops.add=10
    for (int i = 0; i < 10; i++)
        a[i] = (b[i] + c[i]) * (b[i] + c[i]);
    double k = b[hidden(0)];
    // LOOP fp64=20 ops.divide=1
    for (int i = 0; i < 10; i++)
        a[i] = b[i] * (k / 3);
    // LOOP parallel fp64=60
    for (int i = 0; i < 10; i++)
        waves[i] *= phases[i];
    typedef double four __attribute__((vector_size(32), aligned(8)));
    // LOOP parallel fp64=16 ops.add=16 loaded=256
    for (int i = 0; i < 4; i++)
        ((four *)a)[i] += ((four *)b)[i];
}

CASE(mathematical_functions)
{
    // LOOP ops.sqrt=10 ops.exp=10 ops.log=10 ops.trig=20 ops.pow=10 ops.math=10 fp64=60
    for (int i = 0; i < 10; i++)
        a[i] = sqrt(b[i]) + exp(b[i]) + log(b[i]) + sin(b[i]) + cos(c[i]) + pow(b[i], c[i]) + erf(b[i]);
    // LOOP ops.sqrt32=10 ops.exp32=10 ops.sqrt=0 ops.exp=0 chain.sqrt32=1 chain.exp32=1
    for (int i = 0; i < 10; i++)
        x[i] = expf(sqrtf(y[i]));
}

CASE(integers)
{
    // LOOP ops.int_divide=10 ops.int_multiply=10 fp64=0
    for (int i = 0; i < 10; i++)
        whole[i] = whole[i] * divisors[i] / (divisors[i] + 1);
    // LOOP ops.int_divide=0
    for (int i = 0; i < 10; i++)
        whole[i] /= 7;
    // LOOP ops.int64_multiply=10
    for (int i = 0; i < 10; i++)
        wide[i] *= wide[i];
}

CASE(carried_chains)
{
    double sum = 0, value = 1;
    // LOOP carried.fused=1 carried.divide=0 chain.divide=1
    for (int i = 0; i < 10; i++)
        sum += a[i] / b[i] * c[i];
    // LOOP carried.add=1 carried.divide=1 carried.sqrt=1
    for (int i = 0; i < 10; i++)
        value = sqrt(value + a[i]) / b[i];
    // LOOP carried.fused=0 chain.fused=3
    for (int i = 0; i < 10; i++)
        a[i] = ((b[i] * 3 + 2) * b[i] + 5) * b[i] + 7;
    result = sum + value;
}

APART void may_alias(double *to, const double *from, int n)
{
    // LOOP parallel aliasing=yes
    for (int i = 0; i < n; i++)
        to[i] = from[i] + 1;
}

APART void restricted(double *restrict to, const double *restrict from, int n)
{
    // LOOP parallel aliasing=no
    for (int i = 0; i < n; i++)
        to[i] = from[i] + 1;
}

APART void types_differ(double *to, const int *from, int n)
{
    // LOOP aliasing=no
    for (int i = 0; i < n; i++)
        to[i] = from[i];
}

APART void in_place(double *values, int n)
{
    // LOOP aliasing=no
    for (int i = 0; i < n; i++)
        values[i] += 1;
}

APART void sum_kept_in_memory(double *sum, const double *from, int n)
{
    // LOOP aliasing=yes stored=80
    for (int i = 0; i < n; i++)
        *sum += from[i];
}

APART void sum_kept_in_a_register(double *restrict sum, const double *restrict from, int n)
{
    // LOOP reduction aliasing=no loaded=88 stored=8
    for (int i = 0; i < n; i++)
        *sum += from[i];
}

CASE(aliasing)
{
    may_alias(a, b, 10);
    restricted(a, b, 10);
    types_differ(a, whole, 10);
    in_place(a, 10);
    sum_kept_in_memory(a, b, 10);
    sum_kept_in_a_register(a, b, 10);
}

int main(void)
{
    return 0;
}
