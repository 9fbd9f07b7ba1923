#include "validate/score/mismatch.h"

#include "validate/board.h"

#include <math.h>
#include <string.h>

static const double gibibyte = 1 << 30, mebibyte = 1 << 20;
/* Drivers keep some memory, and ECC takes a sixteenth of some. */
static const double memory_slack = 0.10, bandwidth_slack = 0.03;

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

/* As a list in words; NULL if no figure shows a difference. */
static const char *board_differences(struct arena *arena, const struct bench_device *device,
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

struct candidates {
    const char *best; /* the built-in target that has the device's figures and most of its name, or NULL */
    int words;
    bool stock; /* the target in use names a built-in one's board, so its words can be compared */
};

static struct candidates find_candidates(struct arena *arena, const struct bench_device *device,
                                         const struct target *target)
{
    struct candidates found = {0};
    for (const struct builtin_target *builtin = builtin_targets; builtin->name; builtin++) {
        struct target other;
        struct error unused;
        if (!target_load(arena, builtin->name, NULL, 0, &other, &unused))
            continue;
        const int words = board_shared_words(arena, &other, device->name);
        found.stock = found.stock || strcmp(other.board, target->board) == 0;
        if (words > found.words && !board_differences(arena, device, &other)) {
            found.best = builtin->name;
            found.words = words;
        }
    }
    return found;
}

/* Boards that differ only in their socket and power, as two 40 GB A100s do, are told apart by name. */
const char *board_mismatch(struct arena *arena, const struct bench_device *device,
                           const struct target *target)
{
    const struct candidates found = find_candidates(arena, device, target);
    const char *differences = board_differences(arena, device, target);
    if (!differences && !(found.stock && found.words > board_shared_words(arena, target, device->name)))
        return NULL;
    const char *advice = found.best ? arena_format(arena, "Try --target %s", found.best)
                                    : "Make a target for it with 'offgauge calibrate'";
    return arena_format(arena, "%s is not the exact board of %s (%s)%s%s. %s", device->name, target->name,
                        target->board, differences ? ": " : "", differences ? differences : "", advice);
}
