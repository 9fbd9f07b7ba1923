#include "model/explain/working.h"

#include "model/kernel/model.h"
#include "model/kernel/numbers.h"

#include <stdlib.h>

struct sheet {
    struct arena *arena;
    struct working *working;
    const struct target *target;
    struct kernel_model kernel;
    struct launch_model launch;
    struct traffic traffic;
    struct demand demand;
    struct bounds bounds;
    const char *throughputs; /* the names of the steps that bounds_throughput combines */
};

static void begin(struct sheet *sheet, const char *title, enum bound bound, double cycles)
{
    *LIST_PUSH(sheet->arena, sheet->working->sections) =
        (struct section){.title = title, .bound = bound, .seconds = cycles / sheet->target->clock};
}

static struct section *current(struct sheet *sheet)
{
    return &sheet->working->sections.items[sheet->working->sections.count - 1];
}

static void counted(struct sheet *sheet, const char *name, double value, enum step_unit unit,
                    const char *meaning)
{
    struct section *section = current(sheet);
    *LIST_PUSH(sheet->arena, section->steps) = (struct step){name, value, unit, .meaning = meaning};
}

static void derived(struct sheet *sheet, const char *name, double value, enum step_unit unit,
                    const char *formula)
{
    struct section *section = current(sheet);
    *LIST_PUSH(sheet->arena, section->steps) = (struct step){name, value, unit, .formula = formula};
}

static void throughput(struct sheet *sheet, const char *name, double cycles, const char *formula)
{
    derived(sheet, name, cycles, STEP_CYCLES, formula);
    sheet->throughputs = arena_format(sheet->arena, "%s, %s", sheet->throughputs, name);
}

static void work_threads(struct sheet *sheet)
{
    const struct grid *grid = &sheet->launch.grid;
    begin(sheet, "Threads", BOUND_COUNT, NAN);
    counted(sheet, "threads", grid->threads, STEP_COUNT, "iterations of the loops that are threads");
    counted(sheet, "blocks", grid->blocks, STEP_COUNT,
            arena_format(sheet->arena, "of %u threads", grid->block.threads));
    counted(sheet, "registers", grid->block.registers, STEP_COUNT, "for each thread, estimated");
    if (sheet->launch.spills.words > 0)
        counted(sheet, "spilled", sheet->launch.spills.words, STEP_COUNT,
                "more words, which go to local memory");
    counted(sheet, "fitting", grid->block.occupancy.blocks_per_unit, STEP_COUNT,
            "blocks that one unit holds");
    derived(sheet, "unit_blocks", grid->unit_blocks, STEP_COUNT, "ceil(blocks / compute_units)");
    derived(sheet, "waves", grid->waves, STEP_RATIO,
            grid->waves == ceil(grid->unit_blocks / grid->resident_blocks) ? "ceil(unit_blocks / fitting)"
                                                                           : "unit_blocks / fitting + 0.5");
}

static void work_compute(struct sheet *sheet)
{
    static const struct {
        const char *name, *meaning, *cycles;
    } pipes[PIPE_COUNT] = {
        [PIPE_ISSUE] = {"issued", "warp instructions on the busiest unit", "issued / issue_rate"},
        [PIPE_FP32] = {"fp32", "of them on the fp32 pipe", "fp32 * warp_width / fp32_lanes"},
        [PIPE_FP64] = {"fp64", "of them on the fp64 pipe", "fp64 * warp_width / fp64_lanes"},
        [PIPE_INT] = {"integer", "of them on the integer pipe", "integer * warp_width / int_lanes"},
        [PIPE_INT_MULTIPLY] = {"products", "of them multiply integers",
                               "products * warp_width / int_multiply_lanes"},
        [PIPE_SPECIAL] = {"special", "of them are special functions", "special * warp_width / special_lanes"},
        [PIPE_CONVERT64] = {"conversions", "of them convert fp64",
                            "conversions * warp_width / convert64_lanes"},
        [PIPE_REGISTERS] = {"operands", "32-bit registers that they read", "operands / register_read_rate"},
    };
    begin(sheet, "arithmetic", BOUND_COMPUTE, sheet->bounds.compute);
    const char *terms = NULL;
    for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++) {
        double count = sheet->demand.instructions.counts[pipe];
        if (terms && (count <= 0 || (pipe == PIPE_REGISTERS && sheet->target->register_read_rate == 0)))
            continue;
        counted(sheet, pipes[pipe].name, count, STEP_COUNT, pipes[pipe].meaning);
        terms = terms ? arena_format(sheet->arena, "%s, %s", terms, pipes[pipe].cycles) : pipes[pipe].cycles;
    }
    counted(sheet, "imbalance", sheet->demand.imbalance, STEP_RATIO,
            "its busiest scheduler's warps, over the mean");
    derived(sheet, "compute", sheet->bounds.compute, STEP_CYCLES,
            arena_format(sheet->arena, "max(%s) / pipe_efficiency * imbalance", terms));
}

static void work_l1(struct sheet *sheet)
{
    double requests = 2 * spilled_words(&sheet->kernel, &sheet->launch, SCOPE_UNIT);
    LIST_EACH (access, sheet->kernel.nest.accesses)
        requests += requests_of(&sheet->launch, access, SCOPE_UNIT);
    begin(sheet, "a unit's load and store path", BOUND_L1, sheet->bounds.l1);
    counted(sheet, "requests", requests, STEP_COUNT, "by the busiest unit's warps");
    counted(sheet, "request_cycles", ratio(sheet->bounds.l1, requests), STEP_CYCLES,
            "for each: see the accesses");
    throughput(sheet, "l1", sheet->bounds.l1, "requests * request_cycles");
}

static void work_l2(struct sheet *sheet)
{
    const struct request_cost *unit = &sheet->demand.unit;
    double sector = sheet->target->sector_size;
    const char *link = "max(fetched / port_read_width, lines_sent + sent / port_write_width)";
    begin(sheet, "L2, and a unit's link to it", BOUND_L2, fmax(sheet->bounds.l2, sheet->bounds.port));
    counted(sheet, "fetched", unit->read_sectors * sector, STEP_BYTES, "that miss the busiest unit's L1");
    counted(sheet, "sent", unit->written_sectors * sector, STEP_BYTES, "that it writes, in whole sectors");
    counted(sheet, "lines_sent", unit->written_lines, STEP_COUNT, "that those writes touch, a cycle each");
    if (unit->translations > 0) {
        counted(sheet, "translations", unit->translations, STEP_COUNT,
                "of addresses, that it has to ask for");
        link = arena_format(sheet->arena, "%s + translations * tlb_miss_cycles", link);
    }
    throughput(sheet, "link", sheet->bounds.port, link);
    counted(sheet, "l2_read", sheet->demand.l2_read, STEP_BYTES, "by all units, times channel conflicts");
    counted(sheet, "l2_written", sheet->demand.l2_written, STEP_BYTES,
            "likewise, with the cost of partial sectors");
    throughput(sheet, "l2", sheet->bounds.l2, "max(l2_read / l2_read_width, l2_written / l2_write_width)");
}

static void work_llc(struct sheet *sheet)
{
    const double *bytes = sheet->traffic.charged[BEYOND_L2];
    begin(sheet, "the last-level cache", BOUND_LLC, sheet->bounds.llc);
    counted(sheet, "past_l2", bytes[DIRECTION_READ] + bytes[DIRECTION_WRITE], STEP_BYTES,
            "read and written, times channel conflicts");
    throughput(sheet, "llc", sheet->bounds.llc, "past_l2 / llc_bandwidth * clock");
}

static void work_dram(struct sheet *sheet)
{
    const struct traffic *traffic = &sheet->traffic;
    const double *charged = traffic->charged[BEYOND_LLC];
    double moved = traffic->read[BEYOND_LLC] + traffic->written[BEYOND_LLC];
    double conflicts = ratio(charged[DIRECTION_READ] + charged[DIRECTION_WRITE], moved);
    begin(sheet, "device memory", BOUND_DRAM, sheet->bounds.dram);
    counted(sheet, "footprint", sheet->launch.locality.footprint, STEP_BYTES, "that the launch touches");
    if (conflicts > 1)
        counted(sheet, "conflicts", conflicts, STEP_RATIO,
                "for idle channels and barely used rows; included below");
    double lockstep = 0;
    for (size_t i = 0; i < sheet->kernel.nest.arrays.count; i++)
        lockstep += fmin(sheet->launch.locality.arrays[i].flows[DIRECTION_READ].lockstep[BEYOND_LLC],
                         traffic->arrays[i].read[BEYOND_LLC]);
    if (lockstep > 0)
        counted(sheet, "evicted", lockstep, STEP_BYTES,
                "read again, as one iteration of a wave overflows the cache; included below");
    counted(sheet, "read", charged[DIRECTION_READ], STEP_BYTES, "that no cache holds, in whole granules");
    counted(sheet, "written", charged[DIRECTION_WRITE], STEP_BYTES, "that no cache keeps, in whole sectors");
    counted(sheet, "streams", fmax(1, sheet->launch.locality.streams), STEP_RATIO,
            "places that a wave works through");
    throughput(sheet, "dram", sheet->bounds.dram,
               "(read / dram_read_efficiency + written / dram_write_efficiency + dram_mix_cost * min(read, "
               "written)) / dram_bandwidth * clock * (1 + dram_stream_cost * log2(streams))");
}

static void work_atomics(struct sheet *sheet)
{
    const struct demand *demand = &sheet->demand;
    begin(sheet, "updates that conflict", BOUND_ATOMICS, sheet->bounds.atomics);
    counted(sheet, "updates", demand->atomic_requests, STEP_COUNT, "atomic requests by all warps");
    counted(sheet, "update_cycles", ratio(demand->atomic_cycles, demand->atomic_requests), STEP_CYCLES,
            "for each, over the slices in use");
    counted(sheet, "block_updates", demand->block_atomics, STEP_COUNT,
            "that end a reduction's blocks, in turn");
    throughput(sheet, "atomics", sheet->bounds.atomics,
               "updates * update_cycles + block_updates * atomic_same_address_cycles");
}

static void work_latency(struct sheet *sheet)
{
    const struct waits *waits = &sheet->demand.waits;
    begin(sheet, "each warp's own waiting", BOUND_LATENCY, sheet->bounds.latency);
    counted(sheet, "block_start", waits->block, STEP_CYCLES, "to start a block, and for its reductions");
    counted(sheet, "loading", waits->loading, STEP_CYCLES, "that the longest warp waits for loads");
    counted(sheet, "working", waits->longest - waits->loading, STEP_CYCLES,
            "for its instructions, or their chain");
    counted(sheet, "mean_warp", waits->mean, STEP_CYCLES, "both together, for the mean warp");
    derived(sheet, "latency", sheet->bounds.latency, STEP_CYCLES,
            sheet->kernel.nest.reduces_whole_grid
                ? "block_start + loading + working + (waves - 1) * mean_warp / unroll"
                : "waves * block_start + loading + working + (waves - 1) * mean_warp");
}

static void work_dispatch(struct sheet *sheet)
{
    begin(sheet, "starting blocks", BOUND_DISPATCH, sheet->bounds.dispatch);
    throughput(sheet, "dispatch", sheet->bounds.dispatch,
               sheet->kernel.nest.reduces_whole_grid
                   ? "min(blocks, fitting * compute_units) * dispatch_cycles"
                   : "blocks * dispatch_cycles");
}

static void work_total(struct sheet *sheet, enum launch_mode mode)
{
    double cycles = bounds_combine(&sheet->bounds), correction = sheet->kernel.launches.correction;
    double seconds = cycles * correction / sheet->target->clock + sheet->target->shortest_kernel;
    begin(sheet, "Together, where norm(p, ...) is the p-th root of the sum of p-th powers", BOUND_COUNT, NAN);
    derived(sheet, "traffic", bounds_throughput(&sheet->bounds), STEP_CYCLES,
            arena_format(sheet->arena, "norm(%g%s)", THROUGHPUT_EXPONENT, sheet->throughputs));
    counted(sheet, "ramp", sheet->bounds.ramp, STEP_CYCLES, "until the first loads are back");
    derived(sheet, "all", cycles, STEP_CYCLES,
            arena_format(sheet->arena,
                         "ramp + max(norm(%g, traffic, max(0, latency - ramp)), norm(%g, traffic, compute))",
                         LATENCY_EXPONENT, THROUGHPUT_EXPONENT));
    if (correction != 1)
        counted(sheet, "sampling", correction, STEP_RATIO,
                "all launches' work, over that of the sampled ones");
    derived(sheet, "kernel", seconds, STEP_SECONDS,
            correction != 1 ? "all * sampling / clock + shortest_kernel" : "all / clock + shortest_kernel");
    const char *synced = sheet->kernel.nest.reduces_whole_grid ? "2 * launch_sync" : "launch_sync";
    derived(sheet, "launch", launch_seconds(&sheet->kernel.nest, mode, seconds), STEP_SECONDS,
            mode == LAUNCH_SYNCED ? synced : "max(launch_gap, launch_period - kernel)");
}

static double expense(const struct access_working *access)
{
    return access->requests * (access->l1_cycles + access->l2_sectors);
}

static int dearest_first(const void *a, const void *b)
{
    const struct access_working *left = a, *right = b;
    if (expense(left) != expense(right))
        return expense(left) < expense(right) ? 1 : -1;
    return (left->access > right->access) - (left->access < right->access);
}

static void list_accesses(struct sheet *sheet)
{
    static const char *const kinds[] = {
        [REQUEST_LOAD] = "load", [REQUEST_STORE] = "store", [REQUEST_ATOMIC] = "atomic"};
    const struct nest *nest = &sheet->kernel.nest;
    struct working *working = sheet->working;
    uint32_t level = nest->first_level + nest->across_lanes;
    LIST_EACH (access, nest->accesses) {
        const struct request_cost *cost = &sheet->kernel.requests[access - nest->accesses.items];
        double requests = requests_of(&sheet->launch, access, SCOPE_DEVICE);
        double stride =
            level < access->levels ? (double)access->access->pattern.strides.items[level].step : 0;
        if (requests > 0)
            *LIST_PUSH(sheet->arena, working->accesses) =
                (struct access_working){.access = access->access,
                                        .kind = kinds[access->kind],
                                        .lane_stride = access->drawn_levels >> level & 1 ? NAN : stride,
                                        .requests = requests,
                                        .l1_cycles = cost->l1_cycles,
                                        .l2_sectors = cost->read_sectors + cost->written_sectors};
    }
    if (working->accesses.count)
        qsort(working->accesses.items, working->accesses.count, sizeof *working->accesses.items,
              dearest_first);
}

bool working_of(struct arena *arena, const struct profile *profile, const struct target *target,
                const struct kernel_request *request, struct working *working, struct error *error)
{
    struct sheet sheet = {.arena = arena, .working = working, .target = target, .throughputs = ""};
    if (!kernel_model_build(arena, profile, target, request, &sheet.kernel, error))
        return false;
    const struct launch *launch = &sheet.kernel.launches.launches.items[sheet.kernel.launches.heaviest];
    sheet.launch = launch_model_build(arena, &sheet.kernel, launch);
    sheet.traffic = traffic_count(arena, &sheet.kernel, &sheet.launch,
                                  warmth_measure(arena, &sheet.kernel.nest, &request->reuse));
    sheet.demand = demand_count(&sheet.kernel, &sheet.launch, &sheet.traffic);
    sheet.bounds = bounds_direct(&sheet.kernel, &sheet.launch, &sheet.traffic, &sheet.demand);
    *working = (struct working){.launches = launch->weight};
    work_threads(&sheet);
    work_compute(&sheet);
    work_l1(&sheet);
    work_l2(&sheet);
    if (target->llc_size > 0)
        work_llc(&sheet);
    work_dram(&sheet);
    if (sheet.bounds.atomics > 0)
        work_atomics(&sheet);
    work_latency(&sheet);
    work_dispatch(&sheet);
    work_total(&sheet, request->launch);
    list_accesses(&sheet);
    return true;
}
