#include "model/kernel/code.h"

#include "model/kernel/numbers.h"

/* For each request, as nvcc emits them. A loop shares its addresses among the iterations that it unrolls. */
static const double ADDRESS_INSTRUCTIONS = 1.5, LOOP_ADDRESS_INSTRUCTIONS = 0.75;
enum { CONSTANT_UNROLL = 128 }; /* how far a loop with a constant trip count is unrolled */

struct segment_code *code_generate(struct arena *arena, const struct nest *nest)
{
    struct segment_code *code = ARENA_NEW(arena, struct segment_code, nest->segments.count);
    for (size_t i = 0; i < nest->segments.count; i++) {
        const struct segment *segment = nest->segments.items[i].segment;
        code[i].all = code[i].arithmetic = instructions_of_segment(nest->target, segment);
        instructions_add_op(&code[i].arithmetic, OP_BRANCH, -(double)segment->ops[OP_BRANCH]);
        code[i].chain_cycles = chain_cycles(nest->target, segment->chain);
    }
    LIST_EACH (access, nest->accesses) {
        if (access->scalar)
            continue;
        code[access->segment].all.counts[PIPE_ISSUE] += access->requests;
        double addressing =
            nest->loops.items[access->loop].threaded ? ADDRESS_INSTRUCTIONS : LOOP_ADDRESS_INSTRUCTIONS;
        instructions_add_op(&code[access->segment].all, OP_INT, addressing * access->requests);
    }
    return code;
}

static bool has_branching_math(const struct nest *nest, const struct nest_loop *loop)
{
    for (uint32_t i = loop->segments.first; i < loop->segments.end; i++) {
        const struct segment *segment = nest->segments.items[i].segment;
        const uint32_t *ops = segment->ops;
        if (segment->count && !segment->per_call &&
            (ops[OP_FP64_DIVIDE] || ops[OP_FP64_SQRT] || ops[OP_FP32_DIVIDE] || ops[OP_FP32_SQRT]))
            return nest->target->divide_branches;
    }
    return false;
}

/* A store that the port turns into a register or a reduction no longer holds loads back. */
static bool has_aliasing_store(const struct nest *nest, const struct nest_loop *loop)
{
    uint32_t end = nest->loops.items[loop->end - 1].accesses.end;
    for (uint32_t i = loop->accesses.first; i < end && loop->node->aliasing; i++)
        if (nest->accesses.items[i].kind == REQUEST_STORE || nest->accesses.items[i].kind == REQUEST_ATOMIC)
            return true;
    return false;
}

static bool iterations_overlap(const struct nest *nest, const struct nest_loop *loop)
{
    return !loop->node->data_exit && !loop->node->carried[OP_LOAD] && !has_aliasing_store(nest, loop) &&
           !has_branching_math(nest, loop);
}

static double loads_per_iteration(const struct nest *nest, const struct launch *launch, uint32_t index)
{
    const struct nest_loop *loop = &nest->loops.items[index];
    double loads = 0;
    for (uint32_t i = loop->accesses.first; i < nest->loops.items[loop->end - 1].accesses.end; i++) {
        const struct nest_access *access = &nest->accesses.items[i];
        if (access->kind == REQUEST_LOAD && access->levels >= loop->node->depth)
            loads += launch->segments[access->segment] * access->requests;
    }
    return ratio(loads, launch->loops[index].iterations);
}

/* Whether unrolling leaves no loop inside it. */
static bool straight(const struct nest *nest, const struct launch *launch,
                     const struct loop_schedule *schedules, uint32_t index)
{
    for (uint32_t i = index + 1; i < nest->loops.items[index].end; i++)
        if (!nest->loops.items[i].node->constant_trips || schedules[i].unroll < launch_trips(launch, i))
            return false;
    return true;
}

static struct loop_schedule schedule_loop(const struct nest *nest, const struct launch *launch,
                                          const struct loop_schedule *schedules, uint32_t index)
{
    const struct nest_loop *loop = &nest->loops.items[index];
    struct loop_schedule schedule = {.unroll = 1, .in_flight = 1};
    if (loop->threaded)
        return schedule;
    schedule.carried_cycles = chain_cycles(nest->target, loop->node->carried);
    if (loop->node->data_exit || !straight(nest, launch, schedules, index))
        return schedule;
    double trips = fmax(1, launch_trips(launch, index));
    schedule.unroll = fmin(trips, loop->node->constant_trips ? CONSTANT_UNROLL : nest->target->unroll);
    double loads = loads_per_iteration(nest, launch, index);
    if (iterations_overlap(nest, loop))
        schedule.in_flight =
            loads > 0 ? clamp(nest->target->loads_in_flight / loads, 1, schedule.unroll) : schedule.unroll;
    return schedule;
}

struct loop_schedule *code_schedule(struct arena *arena, const struct nest *nest, const struct launch *launch)
{
    struct loop_schedule *schedules = ARENA_NEW(arena, struct loop_schedule, nest->loops.count);
    for (uint32_t i = (uint32_t)nest->loops.count; i-- > 0;)
        schedules[i] = schedule_loop(nest, launch, schedules, i);
    for (uint32_t i = 0; i < nest->loops.count; i++) {
        const struct nest_loop *loop = &nest->loops.items[i];
        schedules[i].overlap =
            schedules[i].in_flight * (loop->threaded ? 1 : schedules[loop->parent].overlap);
    }
    return schedules;
}
