/* The bound from a thread's own waiting: its chain of operations and its stages of loads, wave after wave. */
#include "model/kernel/model.h"
#include "model/kernel/numbers.h"

enum {
    STAGE_LIMIT = 16,    /* later stages are priced as the last */
    BRANCH_CYCLES = 12,  /* for each test of a loop's exit */
    SHUFFLE_CYCLES = 30, /* for each step of a block reduction */
};

/* The loads that a warp issues together, and then waits for. */
struct stage {
    double own_cycles; /* that they hold L1 or the link to L2 */
    double past_l1;    /* the chance that one of them goes so far */
    double far;        /* the chance that they are first touches, which the near half of L2 has no copy of */
    double lines;      /* that they ask L2 for */
    double past[BEYOND_COUNT];
    double untranslated;
};

struct thread {
    const struct kernel_model *kernel;
    const struct launch_model *launch;
    const struct traffic *traffic;
};

static bool waits_for(const struct nest_access *access)
{
    return access->requests > 0 &&
           (access->kind == REQUEST_LOAD || (access->kind == REQUEST_ATOMIC && access->access->result_used));
}

static uint32_t stage_of(const struct nest_access *access)
{
    return access->access->stage < STAGE_LIMIT ? access->access->stage : STAGE_LIMIT - 1;
}

/* Threads in step all wait for a first touch, whichever of them made it. Scattered lanes each take their
 * chance. */
static double chance_beyond(const struct thread *thread, uint32_t index, enum beyond cache)
{
    const struct nest_access *access = &thread->kernel->nest.accesses.items[index];
    const struct flow *reads = &thread->launch->locality.arrays[access->array].flows[DIRECTION_READ];
    double share = fmin(1, ratio(thread->traffic->arrays[access->array].read[cache], reads->in_step));
    if (!access->irregular)
        return share;
    return 1 - pow(1 - share, fmax(1, thread->kernel->requests[index].read_sectors));
}

/* Half of all lines belong to the far half of a split L2. The near half keeps a copy of what is read, so only
 * first touches go there. */
static double chance_far(const struct thread *thread, uint32_t index, double overlap)
{
    const struct nest_access *access = &thread->kernel->nest.accesses.items[index];
    const struct flow *reads = &thread->launch->locality.arrays[access->array].flows[DIRECTION_READ];
    return fmin(1, overlap * ratio(reads->footprint * thread->traffic->arrays[access->array].not_near +
                                       reads->repeated[BEYOND_L2],
                                   reads->in_step));
}

/* Neighbouring streams cross sectors in the same iteration, so chances do not add up over accesses. */
static void add_load(const struct thread *thread, uint32_t index, double overlap, struct stage *stage)
{
    const struct target *target = thread->kernel->nest.target;
    const struct nest_access *access = &thread->kernel->nest.accesses.items[index];
    const struct request_cost *cost = &thread->kernel->requests[index];
    double requests = overlap * access->requests;
    double past_l1 = access->kind == REQUEST_ATOMIC ? 1 : fmin(1, requests * cost->waits);
    stage->own_cycles += requests * fmax(cost->l1_cycles, request_port_cycles(target, cost));
    stage->past_l1 = fmax(stage->past_l1, past_l1);
    stage->far = fmax(stage->far, fmin(past_l1, chance_far(thread, index, overlap)));
    stage->lines +=
        requests * fmax(1, cost->read_sectors * target->sector_size / target->line_size) * (past_l1 > 0);
    stage->untranslated = fmax(stage->untranslated, fmin(1, requests * cost->translations));
    for (enum beyond cache = 0; cache < BEYOND_COUNT; cache++) {
        double chance = chance_beyond(thread, index, cache) * overlap;
        stage->past[cache] = fmax(stage->past[cache], fmin(past_l1, chance));
    }
}

/* A block's warps reach a stage together, so each waits behind half of the others. */
static double stage_cycles(const struct target *target, const struct grid *grid, const struct stage *stage)
{
    double llc_latency = target->llc_size > 0 ? target->llc_latency : target->l2_latency;
    double far_hits = fmax(0, stage->far - stage->past[BEYOND_L2]) * (1 - exp2(-stage->lines));
    return stage->own_cycles * (grid->block_warps + 1) / 2 + target->l1_latency +
           stage->untranslated * target->tlb_miss_latency +
           far_hits * clamp(target->l2_far_latency - target->l2_latency, 0,
                            target->dram_latency - target->l2_latency) +
           stage->past_l1 * (target->l2_latency - target->l1_latency) +
           stage->past[BEYOND_L2] * (llc_latency - target->l2_latency) +
           stage->past[BEYOND_LLC] * (target->dram_latency - llc_latency);
}

/* Of the code between two inner loops, or of what was hoisted out of a loop. Each stage is waited for as
 * often as its most frequent load runs. */
static double stretch_cycles(const struct thread *thread, struct range accesses, double overlap,
                             enum scope scope)
{
    const struct nest *nest = &thread->kernel->nest;
    struct stage stages[STAGE_LIMIT] = {0};
    double executions[STAGE_LIMIT] = {0}, cycles = 0;
    for (uint32_t i = accesses.first; i < accesses.end; i++) {
        const struct nest_access *access = &nest->accesses.items[i];
        double count = thread->launch->executions.segments[access->segment].warps[scope];
        if (!waits_for(access) || count == 0)
            continue;
        add_load(thread, i, overlap, &stages[stage_of(access)]);
        executions[stage_of(access)] = fmax(executions[stage_of(access)], count);
    }
    for (int i = 0; i < STAGE_LIMIT; i++)
        cycles += executions[i] / overlap * stage_cycles(nest->target, &thread->launch->grid, &stages[i]);
    return cycles;
}

static bool same_stretch(const struct nest_access *a, const struct nest_access *b)
{
    return a->levels == b->levels && a->access->after == b->access->after;
}

static double waiting_cycles(const struct thread *thread, uint32_t index, enum scope scope)
{
    const struct nest_access *accesses = thread->kernel->nest.accesses.items;
    const struct nest_loop *loop = &thread->kernel->nest.loops.items[index];
    double cycles = 0;
    for (struct range stretch = {loop->accesses.first, 0}; stretch.first < loop->accesses.end;
         stretch.first = stretch.end) {
        stretch.end = stretch.first + 1;
        while (stretch.end < loop->accesses.end &&
               same_stretch(&accesses[stretch.first], &accesses[stretch.end]))
            stretch.end++;
        bool hoisted = accesses[stretch.first].levels < loop->node->depth;
        cycles +=
            stretch_cycles(thread, stretch, hoisted ? 1 : thread->launch->schedules[index].overlap, scope);
    }
    return cycles;
}

/* Iterations in flight share their chain, but for the part that one hands to the next. */
static double dependent_cycles(const struct kernel_model *kernel, const struct launch_model *launch,
                               uint32_t index, enum scope scope)
{
    const struct nest_loop *loop = &kernel->nest.loops.items[index];
    const struct loop_schedule *schedule = &launch->schedules[index];
    double iterations = launch->executions.loops[index].warps[scope], chain = 0;
    for (uint32_t i = loop->segments.first; i < loop->segments.end; i++)
        chain += launch->executions.segments[i].warps[scope] * kernel->code[i].chain_cycles;
    double carried = iterations * schedule->carried_cycles;
    double cycles =
        fmax(0, chain - carried) / schedule->overlap + carried * schedule->in_flight / schedule->overlap;
    return cycles + (loop->threaded ? 0 : iterations / schedule->unroll * BRANCH_CYCLES);
}

/* Spilled words come back a few at a time. */
static double spill_cycles(const struct thread *thread, uint32_t index, enum scope scope)
{
    const struct target *target = thread->kernel->nest.target;
    const struct spills *spills = &thread->launch->spills;
    double loads = spills->loop_words[index] * thread->launch->executions.loops[index].warps[scope];
    return loads / target->loads_in_flight *
           (target->l1_latency + spills->load.waits * (target->l2_latency - target->l1_latency));
}

static double loading_cycles(const struct thread *thread, uint32_t index, enum scope scope)
{
    return waiting_cycles(thread, index, scope) + spill_cycles(thread, index, scope);
}

static double working_cycles(const struct thread *thread, uint32_t index, enum scope scope)
{
    const struct target *target = thread->kernel->nest.target;
    struct instructions instructions = loop_instructions(thread->kernel, thread->launch, index, scope);
    double issue = instructions_cycles(target, &instructions) * target->schedulers_per_unit;
    return fmax(issue, dependent_cycles(thread->kernel, thread->launch, index, scope));
}

/* No pipe and no cache has work until the first block has started and its first loads are back. */
static double ramp_cycles(const struct thread *thread)
{
    const struct nest *nest = &thread->kernel->nest;
    struct stage first = {0};
    bool loads = false;
    for (uint32_t i = 0; i < nest->accesses.count; i++)
        if (waits_for(&nest->accesses.items[i]) &&
            thread->launch->launch->segments[nest->accesses.items[i].segment] > 0) {
            add_load(thread, i, 1, &first);
            loads = true;
        }
    first.own_cycles = 0;
    return nest->target->block_turnaround +
           (loads ? stage_cycles(nest->target, &thread->launch->grid, &first) : 0);
}

struct waits latency_measure(const struct kernel_model *kernel, const struct launch_model *launch,
                             const struct traffic *traffic)
{
    const struct target *target = kernel->nest.target;
    const struct grid *grid = &launch->grid;
    struct thread thread = {kernel, launch, traffic};
    struct waits waits = {.block = target->block_turnaround + target->warp_turnaround * grid->block_warps,
                          .ramp = ramp_cycles(&thread)};
    if (kernel->nest.reduced_words)
        waits.block += SHUFFLE_CYCLES * log2(grid->block.threads);
    for (uint32_t i = 0; i < kernel->nest.loops.count; i++) {
        double loading = loading_cycles(&thread, i, SCOPE_WARP);
        waits.loading += loading;
        waits.longest += loading + working_cycles(&thread, i, SCOPE_WARP);
        waits.mean += (loading_cycles(&thread, i, SCOPE_DEVICE) + working_cycles(&thread, i, SCOPE_DEVICE)) /
                      grid->warps;
    }
    return waits;
}

/* Prefetching hides all loads but the first, and only what iterations hand on stays in order. */
double latency_ideal(const struct kernel_model *kernel, const struct launch_model *launch)
{
    double longest = 0;
    for (size_t i = 0; i < kernel->nest.loops.count; i++)
        longest = fmax(longest,
                       launch->executions.loops[i].warps[SCOPE_WARP] * launch->schedules[i].carried_cycles);
    return longest + kernel->nest.target->l2_latency;
}
