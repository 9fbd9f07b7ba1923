/* OpenMP loops keep their source form, and are judged by what they do and not by their pragma. */
#include <omp.h>

double a[64], grid[8][8], result;
int bins[8] = {0, 1, 1, 3, 1, 0, 2, 3}, counts[4];

int main(void)
{
    double sum = 0;
#pragma omp parallel for collapse(2) schedule(dynamic)
    // LOOP parallel calls=1 iterations=8 fp64=64 depth=1 function=main
    for (int i = 0; i < 8; i++)
        // LOOP parallel calls=8 iterations=64 store:grid=0(64,8)
        for (int j = 0; j < 8; j++)
            grid[i][j] += omp_get_thread_num();
#pragma omp parallel for reduction(+ : sum)
    // LOOP reduction subject=sum iterations=64
    for (int i = 0; i < 64; i++)
        sum += a[i];
#pragma omp parallel for
    // LOOP atomic subject=counts
    for (int i = 0; i < 8; i++) {
#pragma omp atomic
        counts[bins[i]]++;
    }
#pragma omp parallel for simd
    // LOOP sequential raw
    for (int i = 1; i < 64; i++)
        a[i] = a[i - 1] + 1;
#pragma omp parallel
    {
        // LOOP iterations=64 fp64=64
        for (int i = omp_get_thread_num(); i < 64; i += omp_get_num_threads())
            a[i] += 1;
    }
    result = sum;
    return 0;
}
