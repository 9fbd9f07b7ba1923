/* The bounds on one launch that come from throughput, in cycles, and how all bounds combine. */
#include "model/kernel/model.h"
#include "model/kernel/numbers.h"

enum {
    THREAD_INSTRUCTIONS = 8,  /* to find its index, test it and end */
    LOOP_INSTRUCTIONS = 2,    /* to step and compare, beside the branch */
    SHUFFLE_INSTRUCTIONS = 2, /* for each word and each step of a block reduction */
};

/* Bounds that are close to each other hinder each other. Both exponents were fitted on microbenchmarks. */
static const double THROUGHPUT_EXPONENT = 8.3, LATENCY_EXPONENT = 3.8;

static void add_thread_overhead(const struct nest *nest, const struct grid *grid, double warps,
                                struct instructions *sum)
{
    double started = warps * grid->started_blocks / grid->blocks;
    double numbered_as_one = nest->collapse - grid->block.dimensions;
    sum->counts[PIPE_ISSUE] += THREAD_INSTRUCTIONS * started + LOOP_INSTRUCTIONS * (warps - started);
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

static double compute_bound(const struct kernel_model *kernel, const struct launch_model *launch)
{
    struct instructions sum = {0};
    for (uint32_t i = 0; i < kernel->nest.loops.count; i++) {
        struct instructions part = loop_instructions(kernel, launch, i, SCOPE_UNIT);
        instructions_add(&sum, &part, 1);
    }
    return instructions_cycles(kernel->nest.target, &sum) *
           scheduler_imbalance(kernel->nest.target, &launch->grid);
}

static double requests_of(const struct launch_model *launch, const struct nest_access *access,
                          enum scope scope)
{
    return launch->executions.segments[access->segment].warps[scope] * access->requests;
}

/* Sums over all accesses of one scope. */
static struct request_cost total_cost(const struct kernel_model *kernel, const struct launch_model *launch,
                                      enum scope scope)
{
    struct request_cost sum = {0};
    for (size_t i = 0; i < kernel->nest.accesses.count; i++) {
        const struct nest_access *access = &kernel->nest.accesses.items[i];
        struct request_cost cost = kernel->requests[i];
        if (access->kind == REQUEST_ATOMIC && scope == SCOPE_DEVICE) /* L2's share is in the atomics bound */
            cost.partial_sectors = cost.written_sectors = 0;
        request_cost_add(&sum, &cost, requests_of(launch, access, scope));
    }
    return sum;
}

double request_port_cycles(const struct target *target, const struct request_cost *cost)
{
    double reads = cost->read_sectors * target->sector_size / target->port_read_width;
    return fmax(reads,
                cost->written_lines + cost->written_sectors * target->sector_size / target->port_write_width);
}

static double distinct_bytes(const struct kernel_model *kernel, const struct launch_model *launch,
                             enum direction direction)
{
    double bytes = 0;
    for (size_t i = 0; i < kernel->nest.arrays.count; i++)
        if (kernel->nest.arrays.items[i].private_bytes == 0)
            bytes += launch->locality.arrays[i].flows[direction].exact;
    return bytes;
}

static double l2_bound(const struct target *target, double read, double written)
{
    return fmax(read / target->l2_read_width, written / target->l2_write_width);
}

static double l2_direct(const struct kernel_model *kernel, const struct launch_model *launch)
{
    const struct target *target = kernel->nest.target;
    struct request_cost sum = total_cost(kernel, launch, SCOPE_DEVICE);
    double written = sum.written_sectors + (target->l2_partial_write_cost - 1) * sum.partial_sectors;
    return l2_bound(
        target, fmax(sum.read_sectors * target->sector_size, distinct_bytes(kernel, launch, DIRECTION_READ)),
        fmax(written * target->sector_size, distinct_bytes(kernel, launch, DIRECTION_WRITE)));
}

static double llc_bound(const struct target *target, double bytes)
{
    return target->llc_size > 0 ? bytes / target->llc_bandwidth * target->clock : 0;
}

static double dram_bound(const struct target *target, double read, double written, double streams)
{
    double bytes = read / target->dram_read_efficiency + written / target->dram_write_efficiency +
                   target->dram_mix_cost * fmin(read, written);
    return bytes / target->dram_bandwidth * target->clock *
           (1 + target->dram_stream_cost * log2(fmax(1, streams)));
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

static double atomics_bound(const struct kernel_model *kernel, const struct launch_model *launch)
{
    const struct nest *nest = &kernel->nest;
    double cycles = 0;
    for (size_t i = 0; i < nest->accesses.count; i++)
        if (nest->accesses.items[i].kind == REQUEST_ATOMIC)
            cycles += requests_of(launch, &nest->accesses.items[i], SCOPE_DEVICE) *
                      atomic_cycles(kernel, launch, i);
    /* A block reduction ends in one atomic. */
    double slices = nest->reduces_whole_grid ? 1 : nest->target->atomic_slices;
    if (nest->reduced_words)
        cycles += launch->grid.started_blocks * nest->target->atomic_same_address_cycles / slices;
    return cycles;
}

struct bounds bounds_direct(const struct kernel_model *kernel, const struct launch_model *launch,
                            const struct traffic *traffic)
{
    const struct target *target = kernel->nest.target;
    struct request_cost unit = total_cost(kernel, launch, SCOPE_UNIT);
    return (struct bounds){
        .compute = compute_bound(kernel, launch),
        .l1 = unit.l1_cycles,
        .port = request_port_cycles(target, &unit),
        .l2 = l2_direct(kernel, launch),
        .llc = llc_bound(target, traffic->read[BEYOND_L2] + traffic->written[BEYOND_L2]),
        .dram = dram_bound(target, traffic->read[BEYOND_LLC], traffic->written[BEYOND_LLC],
                           launch->locality.streams),
        .atomics = atomics_bound(kernel, launch),
        .latency = latency_direct(kernel, launch, traffic),
        .dispatch = launch->grid.started_blocks * target->dispatch_cycles,
    };
}

/* The source's arithmetic alone, on full warps that are spread evenly over as many units as they can fill. */
static double compute_ideal(const struct kernel_model *kernel, const struct launch_model *launch)
{
    const struct target *target = kernel->nest.target;
    struct instructions sum = {0};
    for (size_t i = 0; i < kernel->nest.segments.count; i++)
        instructions_add(&sum, &kernel->code[i].arithmetic, launch->launch->segments[i] / target->warp_width);
    sum.counts[PIPE_REGISTERS] = 0;
    return instructions_cycles(target, &sum) / fmin(target->compute_units, launch->grid.warps);
}

struct bounds bounds_ideal(const struct kernel_model *kernel, const struct launch_model *launch,
                           const struct traffic *traffic, const struct bounds *direct)
{
    const struct target *target = kernel->nest.target;
    double read = distinct_bytes(kernel, launch, DIRECTION_READ),
           written = distinct_bytes(kernel, launch, DIRECTION_WRITE);
    const double *past_l2 = traffic->compulsory[BEYOND_L2], *past_llc = traffic->compulsory[BEYOND_LLC];
    return (struct bounds){
        .compute = fmin(direct->compute, compute_ideal(kernel, launch)),
        .l1 = fmin(direct->l1, (read + written) / target->l1_width / target->compute_units),
        .l2 = fmin(direct->l2, l2_bound(target, read, written)),
        .llc = fmin(direct->llc, llc_bound(target, past_l2[DIRECTION_READ] + past_l2[DIRECTION_WRITE])),
        .dram =
            fmin(direct->dram, dram_bound(target, past_llc[DIRECTION_READ], past_llc[DIRECTION_WRITE], 1)),
        .latency = fmin(direct->latency, latency_ideal(kernel, launch)),
    };
}

static double norm(const double *values, size_t count, double exponent)
{
    double most = 0, sum = 0;
    for (size_t i = 0; i < count; i++)
        most = fmax(most, values[i]);
    for (size_t i = 0; i < count; i++)
        sum += pow(ratio(values[i], most), exponent);
    return most * pow(sum, 1 / exponent);
}

double bounds_combine(const struct bounds *bounds)
{
    const double parts[] = {bounds->l1,   bounds->port,    bounds->l2,      bounds->llc,
                            bounds->dram, bounds->atomics, bounds->dispatch};
    double memory = norm(parts, ARRAY_LENGTH(parts), THROUGHPUT_EXPONENT);
    return fmax(norm((double[]){memory, bounds->latency}, 2, LATENCY_EXPONENT),
                norm((double[]){memory, bounds->compute}, 2, THROUGHPUT_EXPONENT));
}
