/* A BLAS that is not built with the wrapper. What it computes does not matter. */
void cblas_dgemm(void)
{
}
void dgemm_(void)
{
}
void cblas_dgemv(void)
{
}
void cblas_daxpy(void)
{
}
