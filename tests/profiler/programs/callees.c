/* Instrumented apart from calls.c. */
double dot(const double *x, const double *y, int n)
{
    double sum = 0;
    // LOOP reduction function=dot contexts=2 calls=7 iterations=34 fp64=68 depth=1 read=160
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

double square(double x)
{
    return x * x;
}

int next_number(void)
{
    static int state = 1;
    state = state * 5 % 17;
    return state;
}

struct triple {
    double x, y, z;
};

double length(struct triple point)
{
    return point.x + point.y + point.z;
}
