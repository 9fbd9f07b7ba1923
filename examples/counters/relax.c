/* Markers in a program that any compiler builds: nested, in threads, and in a forked child. So that it can be
 * profiled on a machine without hardware counters, it also counts its own work as PAPI's software-defined
 * events. docs/counters.md has the commands. */
#include <offgauge.h>
#include <sde_lib.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CELLS = 1 << 20, STEPS = 20, PARTS = 4, CELLS_PER_LINE = 8 };

static double field[CELLS], source[CELLS];

static _Thread_local long long fused_operations, lines;

static long long read_fused_operations(void *unused)
{
    (void)unused;
    return fused_operations;
}

static long long read_lines(void *unused)
{
    (void)unused;
    return lines;
}

static void register_counters(void)
{
    papi_handle_t library = papi_sde_init("relax");
    papi_sde_register_counter_cb(library, "fma", PAPI_SDE_DELTA, PAPI_SDE_long_long, read_fused_operations,
                                 NULL);
    papi_sde_register_counter_cb(library, "lines", PAPI_SDE_DELTA, PAPI_SDE_long_long, read_lines, NULL);
}

static void relax(void)
{
    offgauge_begin("relax");
    offgauge_parallel(CELLS);
    offgauge_reads("source", source, sizeof source);
    offgauge_reads("field", field, sizeof field);
    offgauge_writes("field", field, sizeof field);
    for (int i = 0; i < CELLS; i++)
        field[i] = 0.5 * field[i] + source[i];
    fused_operations += CELLS;
    lines += 3 * CELLS / CELLS_PER_LINE;
    offgauge_end("relax");
}

static void fill(int first, int count)
{
    offgauge_begin("fill");
    for (int i = first; i < first + count; i++)
        source[i] = 1e-6 * i + 1;
    fused_operations += count;
    lines += count / CELLS_PER_LINE;
    offgauge_end("fill");
}

static double energy(void)
{
    double sum = 0;
    offgauge_begin("energy");
    for (int i = 0; i < CELLS; i++)
        sum += field[i] * field[i];
    fused_operations += CELLS;
    lines += CELLS / CELLS_PER_LINE;
    offgauge_end("energy");
    return sum;
}

int main(void)
{
    register_counters();
#pragma omp parallel for num_threads(PARTS)
    for (int part = 0; part < PARTS; part++)
        fill(part * (CELLS / PARTS), CELLS / PARTS);

    offgauge_begin("solve");
    for (int step = 0; step < STEPS; step++)
        relax();
    offgauge_end("solve");

    pid_t child = fork();
    if (child == 0)
        printf("energy %.6g\n", energy());
    return child == 0 || (child > 0 && waitpid(child, NULL, 0) == child) ? EXIT_SUCCESS : EXIT_FAILURE;
}
