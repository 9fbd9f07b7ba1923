/* Two blocks that share a unit are played together, with their share of L1: the first stands for itself, and
 * the second for the other resident blocks. A loop's first iteration stands for itself, and the next few for
 * the rest. */
#include "model/kernel/replay.h"

#include "model/kernel/addresses.h"
#include "model/kernel/cache.h"
#include "model/kernel/code.h"
#include "model/kernel/numbers.h"

enum {
    BLOCKS = 2,
    MOST_BLOCK_WARPS = 32,
    MOST_PLACES = 4,     /* in the grid, to see several alignments */
    MOST_PIECES = 8,     /* of a memcpy */
    INNER_STEPS = 32,    /* after the first: enough to cross a line */
    OUTER_STEPS = 8,     /* enough to cross a sector */
    LOOP_BUDGET = 12000, /* requests, past which loops are cut shorter */
    PLACE_BUDGET = 1000, /* requests, past which no further place is played */
};

static const double USABLE_L1_SHARE = 0.9;
/* Of L1, what a table that is read at random keeps from the data that streams past. */
static const double TABLE_L1_SHARE = 0.5;

struct played_warp {
    struct warp warp;
    double weight;
};

struct replay {
    const struct nest *nest;
    const struct launch *launch;
    const double *divergence;
    const struct scatter *scatters;
    const struct loop_schedule *schedules;
    struct cache cache;
    struct played_warp warps[BLOCKS * MOST_BLOCK_WARPS];
    uint32_t warp_count;
    uint64_t *iterations; /* room for those of all the warps */
    uint32_t *steps;      /* that each loop is played for */
    uint64_t index[PROFILE_LEVELS];
    uint32_t stage;
    uint32_t batch; /* counts the groups of iterations that are in flight together */
    struct request_cost *sums;
    double *weights;
};

/* Shared data is written through. A thread's own stays in L1, and costs a write when it has to come in. */
static struct request_cost cost_of(struct replay *replay, const struct nest_access *access,
                                   const struct request_shape *shape, uint32_t warp)
{
    uint32_t burst = replay->nest->target->l1_size > 0 ? replay->batch * BLOCKS * MOST_BLOCK_WARPS + warp : 0;
    struct request_cost cost = {.l1_cycles =
                                    access->scalar ? 0 : request_l1_cycles(replay->nest->target, shape),
                                .same_address = shape->same_address,
                                .pages = request_pages(replay->nest->target, shape)};
    double through = 1;
    if (access->kind == REQUEST_LOAD || replay->nest->arrays.items[access->array].private_bytes > 0) {
        struct cache_outcome outcome = cache_load(&replay->cache, shape, burst);
        through = access->kind == REQUEST_LOAD ? 0 : ratio(outcome.missed_sectors, shape->sectors);
        cost.read_sectors = access->kind == REQUEST_LOAD ? outcome.missed_sectors : 0;
        cost.waits = outcome.waits;
    }
    cost.written_lines = through * shape->line_count;
    cost.written_sectors = through * shape->sectors;
    cost.partial_sectors = through * (shape->sectors - shape->whole_sectors);
    return cost;
}

void request_cost_add(struct request_cost *sum, const struct request_cost *cost, double weight)
{
    sum->l1_cycles += weight * cost->l1_cycles;
    sum->read_sectors += weight * cost->read_sectors;
    sum->waits += weight * cost->waits;
    sum->written_lines += weight * cost->written_lines;
    sum->written_sectors += weight * cost->written_sectors;
    sum->partial_sectors += weight * cost->partial_sectors;
    sum->same_address += weight * cost->same_address;
    sum->pages += weight * cost->pages;
    sum->translations += weight * cost->translations;
}

static void play_execution(struct replay *replay, const struct execution *execution, double weight)
{
    for (const struct played_warp *played = replay->warps; played < replay->warps + replay->warp_count;
         played++) {
        struct request request;
        addresses_fill(replay->nest, execution, &played->warp, &request);
        if (request.lanes == 0)
            continue;
        struct request_shape shape;
        request_coalesce(replay->nest->target, &request, &shape);
        struct request_cost cost = cost_of(replay, &replay->nest->accesses.items[execution->access], &shape,
                                           (uint32_t)(played - replay->warps));
        request_cost_add(&replay->sums[execution->access], &cost, weight * played->weight);
        replay->weights[execution->access] += weight * played->weight;
    }
}

static void play_access(struct replay *replay, uint32_t index, double weight)
{
    const struct nest_access *access = &replay->nest->accesses.items[index];
    if (access->requests == 0 ||
        (access->requests < 1 && replay->index[access->levels - 1] % whole(round(1 / access->requests)) != 0))
        return;
    replay->cache.moment += access->access->stage != replay->stage;
    replay->stage = access->access->stage;
    struct execution execution = {.access = index,
                                  .scatter = &replay->scatters[index],
                                  .index = replay->index,
                                  .divergence = replay->divergence[access->segment]};
    for (; execution.piece < fmin(MOST_PIECES, access->requests); execution.piece++)
        play_execution(replay, &execution, weight);
}

static bool per_call(const struct nest *nest, uint32_t access)
{
    return nest->segments.items[nest->accesses.items[access].segment].segment->per_call;
}

static void play_loop(struct replay *replay, uint32_t index, double weight);

/* An access that follows any inner loop is played after them all. */
static void play_iteration(struct replay *replay, uint32_t index, double weight)
{
    const struct nest *nest = replay->nest;
    const struct nest_loop *loop = &nest->loops.items[index];
    replay->cache.moment++;
    for (uint32_t i = loop->accesses.first; i < loop->accesses.end; i++)
        if (!per_call(nest, i) && nest->accesses.items[i].access->after == PROFILE_ROOT)
            play_access(replay, i, weight);
    for (uint32_t child = index + 1; child < loop->end; child = nest->loops.items[child].end)
        play_loop(replay, child, weight);
    for (uint32_t i = loop->accesses.first; i < loop->accesses.end; i++)
        if (!per_call(nest, i) && nest->accesses.items[i].access->after != PROFILE_ROOT)
            play_access(replay, i, weight);
}

static void play_loop(struct replay *replay, uint32_t index, double weight)
{
    const struct nest_loop *loop = &replay->nest->loops.items[index];
    for (uint32_t i = loop->accesses.first; i < loop->accesses.end; i++)
        if (per_call(replay->nest, i))
            play_access(replay, i, weight);
    uint32_t steps = replay->steps[index];
    double trips = loop->threaded ? 1 : fmax(steps, launch_trips(replay->launch, index));
    struct cache_arrivals before = replay->cache.arrivals;
    for (uint32_t step = 0; step < steps; step++) {
        replay->index[loop->node->depth - 1] = step;
        replay->batch += step % whole(replay->schedules[index].in_flight) == 0;
        if (step == 1)
            before = replay->cache.arrivals;
        play_iteration(replay, index, step == 0 ? weight : weight * (trips - 1) / (steps - 1));
    }
    cache_repeat(&replay->cache, &before, (trips - steps) / fmax(1, steps - 1));
}

/* Inner loops get their steps first. Gives the accesses that one call then plays. */
static double plan_steps(struct replay *replay, uint32_t index, double budget)
{
    const struct nest_loop *loop = &replay->nest->loops.items[index];
    double body = loop->accesses.end - loop->accesses.first;
    for (uint32_t child = index + 1; child < loop->end; child = replay->nest->loops.items[child].end) {
        uint32_t size = replay->nest->loops.items[child].end - child;
        body += plan_steps(replay, child, budget * size / (loop->end - index - 1));
    }
    bool innermost = loop->end == index + 1;
    uint32_t more = loop->threaded || body == 0 ? 0 : innermost ? INNER_STEPS : OUTER_STEPS;
    while (more > innermost && (more + 1) * body > budget)
        more /= 2;
    replay->steps[index] = (uint32_t)clamp(round(launch_trips(replay->launch, index)), 1, more + 1);
    return replay->steps[index] * body;
}

static uint32_t block_warps(const struct nest *nest, const struct grid *grid)
{
    return (uint32_t)fmin(MOST_BLOCK_WARPS, ceil((double)grid->block.threads / nest->target->warp_width));
}

static void add_block(struct replay *replay, const struct grid *grid, double block, double weight)
{
    const struct nest *nest = replay->nest;
    uint32_t width = nest->target->warp_width, warps = block_warps(nest, grid);
    for (uint32_t i = 0; i < warps; i++) {
        struct played_warp *played = &replay->warps[replay->warp_count];
        played->weight = weight;
        played->warp.number = whole(block) * warps + i;
        played->warp.lanes = 0;
        played->warp.iterations = replay->iterations + (size_t)replay->warp_count * width * nest->collapse;
        for (uint32_t lane = 0; lane < width; lane++)
            played->warp.lanes +=
                grid_locate(nest, grid, block, i * width + lane,
                            played->warp.iterations + (size_t)played->warp.lanes * nest->collapse);
        replay->warp_count += played->warp.lanes > 0;
    }
}

/* The golden ratio keeps the places from falling in step with the grid's rows. */
static void play_place(struct replay *replay, const struct grid *grid, uint32_t place)
{
    double units = replay->nest->target->compute_units, others = grid->resident_blocks - 1;
    double block = floor(fmod(0.3 + place * 0.6180339887, 1) * (grid->blocks - (others > 0 ? units : 0)));
    replay->warp_count = 0;
    add_block(replay, grid, block, 1);
    if (others > 0)
        add_block(replay, grid, block + units, others);
    cache_empty(&replay->cache);
    play_loop(replay, 0, 1);
}

/* The sample starts cold and is too short to fill L1 with a table that is read at random. */
static void credit_tables(const struct nest *nest, const struct launch *launch, struct request_cost *costs)
{
    for (size_t i = 0; i < nest->accesses.count; i++) {
        const struct nest_access *access = &nest->accesses.items[i];
        const struct nest_array *array = &nest->arrays.items[access->array];
        double table = launch->families[array->family].touched;
        if (!access->irregular || access->kind != REQUEST_LOAD || array->private_bytes > 0)
            continue;
        double missing = 1 - fmin(1, ratio(TABLE_L1_SHARE * nest->target->l1_size, table));
        double first_reads =
            ratio(table * nest->target->compute_units, launch->segments[access->segment] * access->bytes);
        missing = clamp(first_reads, missing, 1);
        costs[i].waits = fmin(costs[i].waits, missing * fmax(1, costs[i].read_sectors));
        costs[i].read_sectors *= missing;
    }
}

/* Windows hold only a search's last steps. Its first ones meet the same few lines every time, which stay in
 * L1, and its last ones stay within a sector. */
static void credit_search(const struct replay *replay, size_t index, struct request_cost *cost)
{
    const struct nest *nest = replay->nest;
    const struct nest_access *access = &nest->accesses.items[index];
    double steps = fmax(1, launch_trips(replay->launch, access->loop));
    double kept = log2(fmax(1, TABLE_L1_SHARE * nest->target->l1_size / nest->target->line_size));
    double close = log2(fmax(1, nest->target->sector_size / access->bytes));
    double lanes =
        nest->target->warp_width / replay->divergence[access->segment] * replay->scatters[index].lane_share;
    cost->waits = fmax(0, steps - kept - close) / steps;
    cost->read_sectors = cost->waits * lanes;
}

struct request_cost *replay_requests(struct arena *arena, const struct nest *nest,
                                     const struct launch *launch, const struct grid *grid,
                                     const double *divergence, const struct scatter *scatters)
{
    const struct target *target = nest->target;
    double blocks = fmin(BLOCKS, grid->resident_blocks), warps = blocks * block_warps(nest, grid);
    double lines =
        floor(USABLE_L1_SHARE * target->l1_size / target->line_size * blocks / grid->resident_blocks);
    struct replay replay = {
        .nest = nest,
        .launch = launch,
        .divergence = divergence,
        .scatters = scatters,
        .schedules = code_schedule(arena, nest, launch),
        .batch = 1,
        .iterations = ARENA_NEW(arena, uint64_t, whole(warps) * target->warp_width * nest->collapse),
        .steps = ARENA_NEW(arena, uint32_t, nest->loops.count),
        .sums = ARENA_NEW(arena, struct request_cost, nest->accesses.count),
        .weights = ARENA_NEW(arena, double, nest->accesses.count)};
    for (uint32_t level = 0; level < nest->first_level; level++)
        replay.index[level] = launch->index[level];
    double requests = warps * plan_steps(&replay, 0, LOOP_BUDGET / warps);
    replay.cache = cache_create(arena, lines, target->l1_sets ? target->l1_sets : 1, requests);
    uint32_t places = (uint32_t)clamp(ratio(PLACE_BUDGET, requests), 1, fmin(MOST_PLACES, grid->blocks));
    for (uint32_t place = 0; place < places; place++)
        play_place(&replay, grid, place);
    struct request_cost *costs = ARENA_NEW(arena, struct request_cost, nest->accesses.count);
    for (size_t i = 0; i < nest->accesses.count; i++)
        request_cost_add(&costs[i], &replay.sums[i], ratio(1, replay.weights[i]));
    credit_tables(nest, launch, costs);
    for (size_t i = 0; i < nest->accesses.count; i++)
        if (scatters[i].bisects && target->l1_size > 0)
            credit_search(&replay, i, &costs[i]);
    return costs;
}
