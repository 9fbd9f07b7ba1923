/* What the driver reports, and what follows from the architecture. */
#include "validate/calibrate/deriving.h"

#include <math.h>

enum { KIB = 1024 };

static void take(struct deriver *deriver, const char *key, enum figure figure)
{
    struct evidence evidence = evidence_for(deriver, figure);
    derive_from(deriver, key, evidence.value, evidence);
}

void derive_architecture(struct deriver *deriver)
{
    const struct capability *capability = capability_of(&deriver->device);
    if (!capability || deriver->result->likeness != BOARD_OTHER)
        return;
    const char *read =
        arena_format(deriver->arena, "%s in NVIDIA/cccl, cuda/__device/arch_traits.h", capability->name);
    const char *recalled =
        arena_format(deriver->arena, "%s, as recalled from the CUDA C++ Programming Guide", capability->name);
    derive_set(deriver, "max_threads_per_unit", capability->threads, SOURCE_SPEC, read);
    derive_set(deriver, "max_blocks_per_unit", capability->blocks, SOURCE_SPEC, read);
    derive_set(deriver, "shared_per_unit", KIB * capability->shared, SOURCE_SPEC, read);
    derive_set(deriver, "max_shared_per_block", KIB * capability->block_shared, SOURCE_SPEC, read);
    derive_set(deriver, "shared_reserved", KIB * capability->reserved, SOURCE_SPEC, read);
    derive_set(deriver, "l1_size", KIB * capability->l1, SOURCE_DERIVED, recalled);
    derive_set(deriver, "fp32_lanes", capability->fp32_lanes, SOURCE_DERIVED, recalled);
    derive_set(deriver, "fp64_lanes", capability->fp64_lanes, SOURCE_DERIVED, recalled);
    derive_set(deriver, "convert64_lanes", fmin(deriver->target->convert64_lanes, capability->fp64_lanes),
               SOURCE_DERIVED, recalled);
}

/* L2 is built in slices, so a larger chip has more of it. */
static void follow_units(struct deriver *deriver)
{
    static const char *const keys[] = {"l2_read_width", "l2_write_width", "atomic_slices"};
    const struct target *base = &deriver->result->base;
    double factor = (double)deriver->target->compute_units / base->compute_units;
    for (size_t i = 0; i < ARRAY_LENGTH(keys) && factor != 1; i++)
        derive_set(deriver, keys[i], fmax(1, factor * derive_value(base, keys[i])), SOURCE_ASSUMED,
                   arena_format(deriver->arena, "that of %s, scaled by the count of units", base->name));
}

void derive_size(struct deriver *deriver)
{
    derive_from(deriver, "compute_units", survey_units(&deriver->device),
                evidence_for(deriver, FIGURE_UNITS));
    follow_units(deriver);
    take(deriver, "clock", FIGURE_TOP_CLOCK);
    take(deriver, "fp32_lanes", FIGURE_FP32_LANES);
    take(deriver, "l2_size", FIGURE_L2_SIZE);
    take(deriver, "memory_size", FIGURE_MEMORY_SIZE);
    struct evidence clock = evidence_for(deriver, FIGURE_MEMORY_CLOCK);
    derive_from(deriver, "dram_bandwidth", 2 * clock.value * evidence_for(deriver, FIGURE_BUS_BITS).value / 8,
                clock);
    take(deriver, "copy_engines", FIGURE_COPY_ENGINES);
    take(deriver, "concurrent_kernels", FIGURE_CONCURRENT);
    take(deriver, "cooperative_launch", FIGURE_COOPERATIVE);
    /* A base without a link has no figures for one. */
    if (!deriver->target->integrated)
        take(deriver, "integrated", FIGURE_INTEGRATED);
}

void derive_threads(struct deriver *deriver)
{
    const struct target *target = deriver->target;
    /* OpenCL does not say what a unit holds, and its other limits could contradict the base's. */
    if (!evidence_for(deriver, FIGURE_UNIT_THREADS).survey)
        return;
    take(deriver, "warp_width", FIGURE_WARP_WIDTH);
    take(deriver, "max_threads_per_unit", FIGURE_UNIT_THREADS);
    take(deriver, "max_threads_per_block", FIGURE_BLOCK_THREADS);
    take(deriver, "max_blocks_per_unit", FIGURE_UNIT_BLOCKS);
    take(deriver, "registers_per_unit", FIGURE_UNIT_REGISTERS);
    take(deriver, "shared_per_unit", FIGURE_UNIT_SHARED);
    if (target->max_shared_per_block > target->shared_per_unit)
        derive_set(deriver, "max_shared_per_block", (double)target->shared_per_unit - target->shared_reserved,
                   SOURCE_DERIVED, "the unit's, less what the driver reserves");
}
