/* Calls BLAS by its C and Fortran names. */
void cblas_dgemm(int, int, int, int, int, int, double, const double *, int, const double *, int, double,
                 double *, int);
void sgemv_(const char *, const int *, const int *, const float *, const float *, const int *, const float *,
            const int *, const float *, float *, const int *);
void daxpy_(const int *, const double *, const double *, const int *, double *, const int *);
float cblas_sdot(int, const float *, int, const float *, int);

double a[2 * 4], b[4 * 3], c[2 * 3];
float matrix[5 * 6], x[6], y[5];

static void accumulate(void)
{
    int one = 1, length = 6;
    double alpha = 2;
    for (int i = 0; i < 100000; i++)
        daxpy_(&length, &alpha, b, &one, c, &one);
}

static void decay(void)
{
    for (int i = 0; i < 1000000; i++)
        x[0] = x[0] / 2 + 1;
}

int main(void)
{
    int one = 1, rows = 5, columns = 6;
    float alpha = 1;
    cblas_dgemm(101, 111, 111, 2, 3, 4, 1, a, 4, b, 3, 0, c, 3);
    sgemv_("N", &rows, &columns, &alpha, matrix, &rows, x, &one, &alpha, y, &one);
    accumulate();
    decay();
    return (int)cblas_sdot(5, x, 1, y, 1);
}
