/* What one launch asks of each part of the device. */
#include "model/kernel/model.h"
#include "model/kernel/numbers.h"

enum {
    THREAD_INSTRUCTIONS = 11,   /* to find its index, test it and end */
    DIMENSION_INSTRUCTIONS = 6, /* the same for each further dimension of its block */
    LOOP_INSTRUCTIONS = 2,      /* to step and compare, beside the branch */
    SHUFFLE_INSTRUCTIONS = 2,   /* for each word and each step of a block reduction */
};

static void add_thread_overhead(const struct nest *nest, const struct grid *grid, double warps,
                                struct instructions *sum)
{
    double started = warps * grid->started_blocks / grid->blocks;
    double numbered_as_one = nest->collapse - grid->block.dimensions;
    double starting = THREAD_INSTRUCTIONS + DIMENSION_INSTRUCTIONS * (grid->block.dimensions - 1.0);
    sum->counts[PIPE_ISSUE] += starting * started + LOOP_INSTRUCTIONS * (warps - started);
    instructions_add_op(sum, OP_INT_DIVIDE, numbered_as_one * warps);
    instructions_add_op(
        sum, OP_INT, started * nest->reduced_words * SHUFFLE_INSTRUCTIONS * log2(nest->target->warp_width));
}

struct instructions loop_instructions(const struct kernel_model *kernel, const struct launch_model *launch,
                                      uint32_t index, enum scope scope)
{
    const struct nest *nest = &kernel->nest;
    const struct nest_loop *loop = &nest->loops.items[index];
    struct instructions sum = {0};
    double branches = 0, iterations = launch->executions.loops[index].warps[scope];
    for (uint32_t i = loop->segments.first; i < loop->segments.end; i++) {
        double executions = launch->executions.segments[i].warps[scope];
        instructions_add(&sum, &kernel->code[i].all, executions);
        branches += executions * nest->segments.items[i].segment->ops[OP_BRANCH];
    }
    double tests = loop->threaded ? 0 : iterations / launch->schedules[index].unroll;
    instructions_add_op(&sum, OP_BRANCH, tests - fmin(branches, iterations));
    instructions_add_op(&sum, OP_INT, LOOP_INSTRUCTIONS * tests);
    sum.counts[PIPE_ISSUE] += 2 * launch->spills.loop_words[index] * iterations;
    if (index == 0)
        add_thread_overhead(nest, &launch->grid, iterations, &sum);
    return sum;
}

/* A warp stays on one scheduler, so the unit is as slow as the one that has the most. */
static double scheduler_imbalance(const struct target *target, const struct grid *grid)
{
    double warps = grid->unit_blocks * grid->block_warps, schedulers = target->schedulers_per_unit;
    return ceil(warps / schedulers) * schedulers / warps;
}

double requests_of(const struct launch_model *launch, const struct nest_access *access, enum scope scope)
{
    return launch->executions.segments[access->segment].warps[scope] * access->requests;
}

double spilled_words(const struct kernel_model *kernel, const struct launch_model *launch, enum scope scope)
{
    double words = 0;
    for (size_t i = 0; i < kernel->nest.loops.count; i++)
        words += launch->spills.loop_words[i] * launch->executions.loops[i].warps[scope];
    return words;
}

/* What L2 sees of a request. An atomic's share is in the atomics bound. */
static struct request_cost cost_in_l2(const struct launch_model *launch, const struct nest_access *access,
                                      struct request_cost cost)
{
    const struct conflict *conflicts = launch->conflicts[access->array].flows;
    double writes = access->kind == REQUEST_ATOMIC ? 0 : conflicts[DIRECTION_WRITE].channels;
    cost.read_sectors *= conflicts[DIRECTION_READ].channels;
    cost.written_sectors *= writes;
    cost.partial_sectors *= writes;
    return cost;
}

/* Sums over all accesses of one scope, and over spills. */
static struct request_cost total_cost(const struct kernel_model *kernel, const struct launch_model *launch,
                                      enum scope scope)
{
    struct request_cost sum = {0};
    for (size_t i = 0; i < kernel->nest.accesses.count; i++) {
        const struct nest_access *access = &kernel->nest.accesses.items[i];
        struct request_cost cost =
            scope == SCOPE_DEVICE ? cost_in_l2(launch, access, kernel->requests[i]) : kernel->requests[i];
        request_cost_add(&sum, &cost, requests_of(launch, access, scope));
    }
    request_cost_add(&sum, &launch->spills.load, spilled_words(kernel, launch, scope));
    request_cost_add(&sum, &launch->spills.store, spilled_words(kernel, launch, scope));
    return sum;
}

double distinct_bytes(const struct kernel_model *kernel, const struct launch_model *launch,
                      enum direction direction)
{
    double bytes = 0;
    for (size_t i = 0; i < kernel->nest.arrays.count; i++)
        if (kernel->nest.arrays.items[i].private_bytes == 0)
            bytes += launch->locality.arrays[i].flows[direction].exact;
    return bytes;
}

/* Integer atomics on one address merge within a warp, and floating-point ones take turns. */
static double atomic_cycles(const struct kernel_model *kernel, const struct launch_model *launch,
                            size_t index)
{
    const struct target *target = kernel->nest.target;
    const struct nest_access *access = &kernel->nest.accesses.items[index];
    const struct request_cost *cost = &kernel->requests[index];
    double bytes = launch->locality.arrays[access->array].flows[DIRECTION_WRITE].footprint;
    double slices = clamp(floor(bytes / target->atomic_slice_span), 1, target->atomic_slices);
    double sectors =
        cost->written_sectors * (access->width > 4 ? target->atomic64_cycles : target->atomic32_cycles);
    double turns = access->access->floating ? cost->same_address * target->atomic_same_address_cycles : 0;
    return fmax(sectors, turns) / slices;
}

static void count_atomics(const struct kernel_model *kernel, const struct launch_model *launch,
                          struct demand *demand)
{
    const struct nest *nest = &kernel->nest;
    for (size_t i = 0; i < nest->accesses.count; i++) {
        double requests = requests_of(launch, &nest->accesses.items[i], SCOPE_DEVICE);
        if (nest->accesses.items[i].kind != REQUEST_ATOMIC)
            continue;
        demand->atomic_requests += requests;
        demand->atomic_cycles += requests * atomic_cycles(kernel, launch, i);
    }
    /* A block reduction ends in one atomic. */
    if (nest->reduced_words)
        demand->block_atomics =
            launch->grid.started_blocks / (nest->reduces_whole_grid ? 1 : nest->target->atomic_slices);
}

static void count_l2(const struct kernel_model *kernel, const struct launch_model *launch,
                     struct demand *demand)
{
    const struct target *target = kernel->nest.target;
    struct request_cost sum = total_cost(kernel, launch, SCOPE_DEVICE);
    double written = sum.written_sectors + (target->l2_partial_write_cost - 1) * sum.partial_sectors;
    demand->l2_read =
        fmax(sum.read_sectors * target->sector_size, distinct_bytes(kernel, launch, DIRECTION_READ));
    demand->l2_written = fmax(written * target->sector_size, distinct_bytes(kernel, launch, DIRECTION_WRITE));
}

struct demand demand_count(const struct kernel_model *kernel, const struct launch_model *launch,
                           const struct traffic *traffic)
{
    struct demand demand = {.imbalance = scheduler_imbalance(kernel->nest.target, &launch->grid),
                            .unit = total_cost(kernel, launch, SCOPE_UNIT),
                            .waits = latency_measure(kernel, launch, traffic)};
    for (uint32_t i = 0; i < kernel->nest.loops.count; i++) {
        struct instructions part = loop_instructions(kernel, launch, i, SCOPE_UNIT);
        instructions_add(&demand.instructions, &part, 1);
    }
    count_l2(kernel, launch, &demand);
    count_atomics(kernel, launch, &demand);
    return demand;
}
