#include "validate/score/doubts.h"

#include <math.h>
#include <string.h>

static const double gibibyte = 1 << 30, mebibyte = 1 << 20;
/* Drivers keep some memory, and ECC takes a sixteenth of some. */
static const double memory_slack = 0.10, bandwidth_slack = 0.03, clock_slack = 0.05, noisy_spread = 0.05;

/* False where the device's figure is unknown. */
static bool differs(double found, double expected, double slack)
{
    return fabs(found / expected - 1) > slack;
}

/* OpenCL counts pairs of CUs on RDNA, and EUs, of which a subslice has 8, on Intel. */
static bool units_differ(const struct bench_device *device, const struct target *target)
{
    const double ratio = device->compute_units / target->compute_units;
    const bool opencl = strcmp(device->backend, "opencl") == 0;
    return differs(ratio, 1, 0) && !(opencl && (ratio == 0.5 || ratio == 8));
}

static const char *add(struct arena *arena, const char *list, const char *found, double ours, double theirs)
{
    return arena_format(arena, "%s%s%.0f %s, not %.0f", list ? list : "it has ", list ? "; " : "", ours,
                        found, theirs);
}

const char *board_differences(struct arena *arena, const struct bench_device *device,
                              const struct target *target)
{
    const double bandwidth = 2 * device->memory_clock_hertz * device->memory_bus_bits / 8;
    const char *list = NULL;
    if (units_differ(device, target))
        list = add(arena, list, "compute units", device->compute_units, target->compute_units);
    if (!target->integrated && differs(device->memory_bytes, target->memory_size, memory_slack))
        list = add(arena, list, "GiB of memory", device->memory_bytes / gibibyte,
                   target->memory_size / gibibyte);
    if (bandwidth > 0 && differs(bandwidth, target->dram_bandwidth, bandwidth_slack))
        list = add(arena, list, "GB/s of memory bandwidth", bandwidth / 1e9, target->dram_bandwidth / 1e9);
    if (differs(device->l2_bytes, target->l2_size, memory_slack))
        list = add(arena, list, "MiB of L2", device->l2_bytes / mebibyte, target->l2_size / mebibyte);
    return list;
}

static void doubt_device(struct arena *arena, const struct scorecard *card, word_list *doubts)
{
    const struct bench_device *device = &card->results->device;
    const char *differences = board_differences(arena, device, card->target);
    if (strcmp(device->type, "gpu") != 0)
        words_add(arena, doubts,
                  arena_format(arena, "%s is %s device: the errors say nothing about the model's accuracy",
                               device->name, strcmp(device->type, "cpu") == 0 ? "a CPU" : "not a GPU"));
    else if (differences)
        words_add(arena, doubts,
                  arena_format(arena,
                               "%s is not the exact board of %s (%s): %s. Choose another from 'offgauge "
                               "targets', or make one with 'offgauge calibrate'",
                               device->name, card->target->name, card->target->board, differences));
    if (card->results->quick)
        words_add(arena, doubts,
                  "the sizes are tiny (--quick): the errors say nothing about the model's accuracy");
}

static bool is_shrunk(const struct score_row *row)
{
    return row->result.sizes.n < row->workload->sizes.n ||
           row->result.sizes.table < row->workload->sizes.table;
}

static void doubt_times(struct arena *arena, const struct scorecard *card, word_list *doubts)
{
    const double clock = card->target->clock;
    double furthest_clock = clock;
    size_t noisy = 0, shrunk = 0;
    LIST_EACH (row, card->rows) {
        if (row->state != ROW_SCORED)
            continue;
        noisy += row->result.hot.spread > noisy_spread;
        shrunk += is_shrunk(row);
        if (fabs(row->result.clock_hertz - clock) > fabs(furthest_clock - clock))
            furthest_clock = row->result.clock_hertz;
    }
    if (differs(furthest_clock, clock, clock_slack))
        words_add(
            arena, doubts,
            arena_format(arena,
                         "the cores ran some kernels at %.0f MHz, and the target has %.0f MHz; if the card "
                         "is capped or throttled, try --set clock=%.0fMHz",
                         furthest_clock / 1e6, clock / 1e6, furthest_clock / 1e6));
    if (noisy)
        words_add(arena, doubts,
                  arena_format(arena,
                               "%zu of the times have a spread above %.0f%%; was something else using the "
                               "GPU or the host?",
                               noisy, 100 * noisy_spread));
    if (shrunk)
        words_add(arena, doubts,
                  arena_format(arena,
                               "%zu of the kernels shrank to fit the memory, and may meet other bounds than "
                               "they are meant to",
                               shrunk));
}

word_list scorecard_doubts(struct arena *arena, const struct scorecard *card)
{
    word_list doubts = {0};
    doubt_device(arena, card, &doubts);
    if (scorecard_makes_claim(card))
        doubt_times(arena, card, &doubts);
    return doubts;
}
