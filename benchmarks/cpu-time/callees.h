#ifndef OFFGAUGE_BENCHMARKS_CALLEES_H
#define OFFGAUGE_BENCHMARKS_CALLEES_H

double dot(const double *x, const double *y, int count);
double norm_squared(const double *x, int count);
double limit(double left, double right);
void clear(double *x, int count);

#endif
