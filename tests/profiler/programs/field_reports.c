/* Inputs on which users have seen other tools fail. */
#include <math.h>
#include <stdio.h>

struct state {
    double g[100];
} state;
double a[2000], b[2000], v[100];
int indices[2000], counts[16];

__attribute__((noinline)) void gather_through_a_struct(struct state *p)
{
    // LOOP parallel fp64=100 ops.exp=100 load:v=*(x) load:indices=0(4) v.read=400 state.written=800
    for (int i = 0; i < 100; i++)
        p->g[i] += exp(v[indices[i]]);
}

int main(void)
{
    for (int i = 0; i < 2000; i++)
        indices[i] = i * 23 % 50;
    // LOOP parallel fp64=0 fp32=0 loaded=16000 stored=16000
    for (int i = 0; i < 2000; i++)
        a[i] = b[i];
    // LOOP atomic fp64=0 fp32=0 loaded=16000 stored=8000
    for (int i = 0; i < 2000; i++)
        counts[indices[i] % 16]++;
    gather_through_a_struct(&state);
    double sum = 0;
#pragma omp parallel for reduction(+ : sum) num_threads(8)
    // LOOP sequential io subject=printf calls=1 iterations=2000 fp64=2000 call:printf=2000
    for (int i = 0; i < 2000; i++) {
        sum += a[i];
        printf("%d\n", i);
    }
    return sum != 0;
}
