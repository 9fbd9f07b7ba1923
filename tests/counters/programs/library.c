/* Stands for a library that was not instrumented. It counts what it claims to do. */
#include <sde_lib.h>

long long fused;

__attribute__((constructor)) static void register_counter(void)
{
    papi_sde_register_counter(papi_sde_init("demo"), "fma", PAPI_SDE_DELTA, PAPI_SDE_long_long, &fused);
}

void factorise(void)
{
    fused += 3000000;
}

void transform(void)
{
    fused += 50;
}

void integrate(void (*callback)(void))
{
    callback();
}
