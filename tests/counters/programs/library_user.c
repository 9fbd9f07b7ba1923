extern long long fused;
void factorise(void);
void transform(void);
void integrate(void (*callback)(void));

enum { COUNT = 100000 };

double x[COUNT], y[COUNT];

static void update(void)
{
    for (int i = 0; i < COUNT; i++)
        y[i] = 3 * x[i] + y[i];
    fused += COUNT;
}

int main(void)
{
    factorise();
    for (int i = 0; i < 10000; i++)
        transform();
    integrate(update);
    return 0;
}
