/* The device and the probes in the file of offgauge-bench. Its validation kernels are left for scoring. */
#include "validate/calibrate/scan.h"
#include "validate/score/bench_results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double noisy_spread = 0.1;

static bool add_limits(struct scan *scan, const struct bench_device *device)
{
    const double values[FIGURE_COUNT] = {
        [FIGURE_UNITS] = device->compute_units,
        [FIGURE_TOP_CLOCK] = device->clock_hertz,
        [FIGURE_WARP_WIDTH] = device->warp_width,
        [FIGURE_UNIT_THREADS] = device->max_threads_per_unit,
        [FIGURE_BLOCK_THREADS] = device->max_threads_per_block,
        [FIGURE_UNIT_BLOCKS] = device->max_blocks_per_unit,
        [FIGURE_UNIT_REGISTERS] = device->registers_per_unit,
        [FIGURE_UNIT_SHARED] = device->shared_bytes_per_unit,
        [FIGURE_L2_SIZE] = device->l2_bytes,
        [FIGURE_MEMORY_SIZE] = device->memory_bytes,
        [FIGURE_MEMORY_CLOCK] = device->memory_clock_hertz,
        [FIGURE_BUS_BITS] = device->memory_bus_bits,
        [FIGURE_COPY_ENGINES] = device->copy_engines,
        [FIGURE_INTEGRATED] = device->integrated,
        [FIGURE_CONCURRENT] = device->concurrent_kernels,
        [FIGURE_COOPERATIVE] = NAN,
        [FIGURE_STARTUP] = device->startup_seconds,
    };
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
        if (!scan_add(scan, figure, values[figure], NAN))
            return false;
    return true;
}

static enum figure figure_of(const struct bench_result *result)
{
    for (enum figure figure = 0; figure < FIGURE_COUNT && result->kind == BENCH_PROBE; figure++)
        if (figure_kinds[figure].probe && strcmp(figure_kinds[figure].probe, result->name) == 0)
            return figure;
    return FIGURE_COUNT;
}

static bool add_probes(struct scan *scan, const struct bench_results *results)
{
    size_t missing = 0, noisy = 0;
    LIST_EACH (result, results->results) {
        enum figure figure = figure_of(result);
        if (figure == FIGURE_COUNT)
            continue;
        missing += result->status != BENCH_OK && result->status != BENCH_SKIPPED;
        noisy += result->hot.spread > noisy_spread;
        double rate = result->work / result->hot.seconds;
        if (result->status == BENCH_OK &&
            !scan_add(scan, figure, figure_kinds[figure].quantity == QUANTITY_SECONDS ? 1 / rate : rate,
                      result->bytes))
            return false;
    }
    word_list *notes = &scan_current(scan)->notes;
    if (missing)
        words_add(scan->arena, notes,
                  arena_format(scan->arena,
                               "probes that failed, gave wrong output or never ran are left out: %zu of them",
                               missing));
    if (noisy)
        words_add(
            scan->arena, notes,
            arena_format(
                scan->arena,
                "the times of %zu probes vary by more than %.0f%%; was the device busy with other work?",
                noisy, 100 * noisy_spread));
    return true;
}

static int ascending(const void *left, const void *right)
{
    double one = *(const double *)left, other = *(const double *)right;
    return (one > other) - (one < other);
}

static double median_clock(struct arena *arena, const struct bench_results *results)
{
    double *clocks = ARENA_NEW(arena, double, results->results.count + 1);
    size_t count = 0;
    LIST_EACH (result, results->results)
        if (result->status == BENCH_OK && result->clock_hertz > 0)
            clocks[count++] = result->clock_hertz;
    qsort(clocks, count, sizeof *clocks, ascending);
    return clocks[count / 2];
}

bool scan_bench(struct scan *scan)
{
    struct bench_results results;
    if (!bench_results_parse(scan->arena, scan->path, scan->contents, &results, scan->error) ||
        !bench_results_check_current(&results, scan->error) || !scan_device(scan, results.device.name, false))
        return false;
    struct survey *survey = scan_current(scan);
    survey->backend = plain_name(scan->arena, results.device.backend);
    survey->architecture = plain_name(scan->arena, results.device.architecture);
    survey->cpu = strcmp(results.device.type, "gpu") != 0;
    survey->asked_for = true;
    if (results.quick)
        words_add(
            scan->arena, &survey->notes,
            "its sizes are tiny (--quick), so only the device's limits are used, and none of its times");
    return add_limits(scan, &results.device) &&
           (results.quick || (add_probes(scan, &results) &&
                              scan_add(scan, FIGURE_CLOCK, median_clock(scan->arena, &results), NAN)));
}
