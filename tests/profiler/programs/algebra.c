/* Loops round BLAS calls, whose effects follow from their arguments. */
#include "cases.h"

enum { ROWS = 101, COLUMNS = 102, PLAIN = 111, TRANSPOSED = 112 };

void cblas_dgemm(int, int, int, int, int, int, double, const double *, int, const double *, int, double,
                 double *, int);
void dgemm_(const char *, const char *, const int *, const int *, const int *, const double *, const double *,
            const int *, const double *, const int *, const double *, double *, const int *);
void cblas_dgemv(int, int, int, int, double, const double *, int, const double *, int, double, double *, int);
void cblas_daxpy(int, double, const double *, int, double *, int);

double a[8][6], b[12], c[8][8], wide[2][32], x[9][6], scratch[2], y[2];

CASE(products)
{
    // LOOP parallel a.read=384 b.read=96 c.written=512 c.read=0
    for (int i = 0; i < 8; i++)
        cblas_dgemm(ROWS, PLAIN, PLAIN, 2, 4, 3, 1, a[i], 3, b, 4, 0, c[i], 4);
    // LOOP sequential subject=c
    for (int i = 0; i < 8; i++)
        cblas_dgemm(ROWS, PLAIN, PLAIN, 2, 4, 3, 1, a[i], 3, b, 4, 1, c[0], 4);
    // LOOP parallel wide.written=512
    for (int i = 0; i < 32; i += 4)
        cblas_dgemm(ROWS, PLAIN, TRANSPOSED, 2, 4, 3, 1, a[0], 3, b, 3, 1, &wide[0][i], 32);
    // LOOP sequential subject=wide
    for (int i = 0; i < 24; i += 3)
        cblas_dgemm(ROWS, PLAIN, TRANSPOSED, 2, 4, 3, 1, a[0], 3, b, 3, 1, &wide[0][i], 32);
}

CASE(fortran_names)
{
    int m = 4, n = 2, k = 3, leading = 32;
    double one = 1;
    // LOOP parallel wide.written=512 b.read=96
    for (int i = 0; i < 32; i += 4)
        dgemm_("t", "n", &m, &n, &k, &one, b, &k, a[0], &k, &one, &wide[0][i], &leading);
}

CASE(vectors)
{
    // LOOP sequential subject=x
    for (int i = 0; i < 8; i++)
        cblas_daxpy(6, 2, x[i], 1, x[i + 1], 1);
    // LOOP parallel x.written=432
    for (int i = 0; i < 6; i++)
        cblas_daxpy(9, 2, b, -1, &x[0][i], 6);
    // LOOP parallel scratch.written=16 x.written=192
    for (int i = 0; i < 8; i++) {
        cblas_dgemv(COLUMNS, PLAIN, 2, 3, 1, a[i], 2, x[i], 1, 0, scratch, 1);
        cblas_dgemv(COLUMNS, TRANSPOSED, 2, 3, 1, a[i], 2, scratch, 1, 0, x[i], 1);
    }
}

int main(void)
{
    return 0;
}
