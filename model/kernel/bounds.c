/* The bounds on one launch, in cycles, and how they combine. */
#include "model/kernel/model.h"
#include "model/kernel/numbers.h"

double request_port_cycles(const struct target *target, const struct request_cost *cost)
{
    double reads = cost->read_sectors * target->sector_size / target->port_read_width;
    return fmax(reads, cost->written_lines +
                           cost->written_sectors * target->sector_size / target->port_write_width) +
           cost->translations * target->tlb_miss_cycles;
}

static double l2_bound(const struct target *target, double read, double written)
{
    return fmax(read / target->l2_read_width, written / target->l2_write_width);
}

static double llc_bound(const struct target *target, double bytes)
{
    return target->llc_size > 0 ? bytes / target->llc_bandwidth * target->clock : 0;
}

double dram_stream_factor(const struct target *target, double streams)
{
    return 1 + target->dram_stream_cost * log2(fmax(1, streams));
}

static double dram_bound(const struct target *target, double read, double written, double streams)
{
    double bytes = read / target->dram_read_efficiency + written / target->dram_write_efficiency +
                   target->dram_mix_cost * fmin(read, written);
    return bytes / target->dram_bandwidth * target->clock * dram_stream_factor(target, streams);
}

static double latency_bound(const struct kernel_model *kernel, const struct grid *grid,
                            const struct waits *waits)
{
    if (kernel->nest.reduces_whole_grid)
        return waits->block + waits->longest + (grid->waves - 1) * waits->mean / kernel->nest.target->unroll;
    return grid->waves * waits->block + waits->longest + (grid->waves - 1) * waits->mean;
}

struct bounds bounds_direct(const struct kernel_model *kernel, const struct launch_model *launch,
                            const struct traffic *traffic, const struct demand *demand)
{
    const struct target *target = kernel->nest.target;
    const double *past_l2 = traffic->charged[BEYOND_L2], *past_llc = traffic->charged[BEYOND_LLC];
    return (struct bounds){
        .compute = instructions_cycles(target, &demand->instructions) * demand->imbalance,
        .l1 = demand->unit.l1_cycles,
        .port = request_port_cycles(target, &demand->unit),
        .l2 = l2_bound(target, demand->l2_read, demand->l2_written),
        .llc = llc_bound(target, past_l2[DIRECTION_READ] + past_l2[DIRECTION_WRITE]),
        .dram =
            dram_bound(target, past_llc[DIRECTION_READ], past_llc[DIRECTION_WRITE], launch->locality.streams),
        .atomics = demand->atomic_cycles + demand->block_atomics * target->atomic_same_address_cycles,
        .latency = latency_bound(kernel, &launch->grid, &demand->waits),
        .dispatch = launch->grid.started_blocks * target->dispatch_cycles,
        .ramp = demand->waits.ramp,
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

double bounds_throughput(const struct bounds *bounds)
{
    const double parts[] = {bounds->l1,   bounds->port,    bounds->l2,      bounds->llc,
                            bounds->dram, bounds->atomics, bounds->dispatch};
    return norm(parts, ARRAY_LENGTH(parts), THROUGHPUT_EXPONENT);
}

double bounds_combine(const struct bounds *bounds)
{
    double memory = bounds_throughput(bounds);
    return bounds->ramp +
           fmax(norm((double[]){memory, fmax(0, bounds->latency - bounds->ramp)}, 2, LATENCY_EXPONENT),
                norm((double[]){memory, bounds->compute}, 2, THROUGHPUT_EXPONENT));
}
