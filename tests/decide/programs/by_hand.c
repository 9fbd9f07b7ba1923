/* Loops that no directive ports as they stand. directives_test.c reads the comments in capitals. */
#include <stdio.h>
#include <stdlib.h>

enum { N = 512, WIDTH = 4 };

struct mesh {
    double *weights, *heights;
};

static int lowest(int n, const double *a)
{
    double least = 1e30;
    int where = -1;
    // HAS task position
    // LACKS pragma
    for (int i = 0; i < n; i++) // KERNEL
        if (a[i] < least) {
            least = a[i];
            where = i;
        }
    return where;
}

static void accumulate(int n, double *a)
{
    // HAS task dependence
    // LACKS pragma
    for (int i = 1; i < n; i++) // KERNEL
        a[i] += a[i - 1];
}

static void halve(int n, double *a)
{
    int i = 0;
    // HAS task not-counted
    while (i < n) // KERNEL
        a[i++] /= 2;
}

static double negate(int n, double *a)
{
    double last = 0;
    int to = 0;
    // HAS task carried
    for (int i = 0; i < n; i++) { // KERNEL
        last = -a[to];
        a[to++] = last;
        if (last > 1e30)
            // HAS task host-statement
            abort();
    }
    // HAS task live-out
    return last;
}

static int first_above(int n, const double *a, double limit)
{
    int found = -1;
    // LACKS pragma
    for (int i = 0; i < n; i++) // KERNEL
        if (a[i] > limit) {
            found = i;
            // HAS task jump
            break;
        }
    return found;
}

static double norms(int n, const double *a, double *largest)
{
    double sum = 0;
    // HAS task reduction
    for (int i = 0; i < n; i++) { // KERNEL
        sum += a[i];
        if (a[i] > *largest)
            *largest = a[i];
    }
    return sum;
}

#ifdef FIXED_SIZE
static double levels[N];
#else
static double (*levels) = NULL;
#endif

static void fill_levels(void)
{
    // HAS task map
    // LACKS levels)
    for (int i = 0; i < N; i++) // KERNEL
        levels[i] = i;
}

static void sum_rows(int n, double *const *rows, double *sums, double *scratch)
{
    // HAS task stored-pointer
    // HAS task scratch
    for (int i = 0; i < n; i++) { // KERNEL
        const double *row = rows[i];
        for (int j = 0; j < WIDTH; j++)
            scratch[j] = row[j] * row[j];
        sums[i] = scratch[i % WIDTH] + scratch[0];
    }
}

static void raise(int n, struct mesh *mesh)
{
    // HAS task old-region
#pragma omp parallel
    {
        // HAS task old-directive
#pragma omp for
        // HAS task map
        for (int i = 0; i < n; i++) // KERNEL
            mesh->heights[i] = mesh->weights[i] + 1;
    }
}

static double with_temporary(int n)
{
    // HAS task allocation
    double *squares = malloc(n * sizeof *squares);
    for (int i = 0; i < n; i++) // KERNEL
        squares[i] = (double)i * i;
    double last = squares[rand() % n];
    free(squares);
    return last;
}

static double march(struct mesh *mesh)
{
    double sum = 0;
    raise(N, mesh);
    // HAS task update-device
    for (int i = 1; i < N; i++)
        mesh->weights[i] += mesh->weights[i - 1];
    for (int step = 0; step < 3; step++) {
        raise(N, mesh);
        sum += with_temporary(N);
    }
    return sum;
}

__attribute__((noinline)) static void make_mesh(struct mesh *mesh)
{
    mesh->weights = malloc(N * sizeof(double));
    mesh->heights = malloc(N * sizeof(double));
}

int main(void)
{
    struct mesh mesh;
    make_mesh(&mesh);
    double *a = malloc(N * sizeof *a), *table = calloc(N, WIDTH * sizeof *table);
    double *scratch = malloc(WIDTH * sizeof *scratch), **rows = malloc(N * sizeof *rows);
    for (int i = 0; i < N; i++) {
        mesh.weights[i] = a[i] = (i * 37 + 11) % 101;
        rows[i] = table + i * WIDTH;
    }
    printf("%d\n", lowest(N, a));
    accumulate(N, a);
    halve(N, a);
    printf("%g\n", negate(N, a));
    sum_rows(N, rows, a, scratch);
    double unused = 0;
    levels = malloc(N * sizeof(double));
    fill_levels();
    printf("%d %g %g\n", first_above(N, a, 1e30), norms(N, a, &unused), levels[rand() % N]);
    printf("%g\n", march(&mesh));
    printf("%g %g\n", a[1], mesh.heights[N - 1]);
    return 0;
}
