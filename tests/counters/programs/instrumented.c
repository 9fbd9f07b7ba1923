/* 2,000,000 operations of its own. For the counters, its argument names its work in the PMU double's script.
 */
#include <stdio.h>

void pmu_double_work(const char *name) __attribute__((weak));

enum { COUNT = 1000000 };

static double x[COUNT], y[COUNT];

int main(int count, char **words)
{
    x[count] = count;
    for (int i = 0; i < COUNT; i++)
        y[i] = 3 * x[i] + y[i];
    if (pmu_double_work)
        pmu_double_work(words[1]);
    printf("%g\n", y[2]);
    return 0;
}
