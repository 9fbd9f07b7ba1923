/* Compiled without the wrapper. */
double library_scale(double x)
{
    return 2 * x;
}

void library_clear(double *x)
{
    *x = 0;
}

void library_visit(void (*visit)(int), int i)
{
    visit(i);
}
