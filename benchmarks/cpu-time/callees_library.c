#include "callees.h"

double dot(const double *x, const double *y, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += x[i] * y[i];
    return sum;
}

double norm_squared(const double *x, int count)
{
    return dot(x, x, count);
}

double limit(double left, double right)
{
    return left * right > 0 ? 2 * left * right / (left + right) : 0;
}

void clear(double *x, int count)
{
    for (int i = 0; i < count; i++)
        x[i] = 0;
}
