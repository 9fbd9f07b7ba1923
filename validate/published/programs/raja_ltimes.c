/* Moments of an angular flux: phi(z,g,m) += the sum over directions d of ell(m,d) psi(z,g,d), summed in phi.
 */
#include "workload.h"

KERNEL void moments(long nz, long ng, long nm, long nd, double *phi, const double *ell, const double *psi)
{
    for (long z = 0; z < nz; z++) /* LOOP:moments */
        for (long g = 0; g < ng; g++)
            for (long m = 0; m < nm; m++)
                for (long d = 0; d < nd; d++)
                    phi[(z * ng + g) * nm + m] += ell[m * nd + d] * psi[(z * ng + g) * nd + d];
}

int main(int argc, char **argv)
{
    long nz = argument(argc, argv, "nz", 100), ng = argument(argc, argv, "ng", 32);
    long nm = argument(argc, argv, "nm", 25), nd = argument(argc, argv, "nd", 6);
    long repeats = argument(argc, argv, "repeats", 3);
    double *phi = allocate(nz * ng * nm, sizeof *phi), *psi = allocate(nz * ng * nd, sizeof *psi);
    double *ell = allocate(nm * nd, sizeof *ell);
    for (long i = 0; i < nz * ng * nd; i++)
        psi[i] = 0.5;
    for (long i = 0; i < nm * nd; i++)
        ell[i] = 0.25;
    for (long r = 0; r < repeats; r++)
        moments(nz, ng, nm, nd, phi, ell, psi);
    printf("%g\n", phi[0] + phi[nz * ng * nm - 1]);
    free(phi), free(psi), free(ell);
    return 0;
}
