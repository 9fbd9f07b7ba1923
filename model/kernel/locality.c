#include "model/kernel/locality.h"

#include "model/kernel/numbers.h"

/* Below this share of what exact patterns cover, a footprint in the profile is taken for a poor estimate. */
static const double DOUBTFUL_FOOTPRINT = 0.8;

/* What scales one flow's groups to the exact footprint in the profile: groups overlap, and guards and
 * triangles leave parts of a box out. */
struct flow_fit {
    double scale;
    double possible;  /* the most distinct bytes that its groups can touch */
    double proven;    /* about the fewest */
    double largest;   /* of its groups over the whole launch */
    double previous;  /* its footprint in the last box */
    double traffic;   /* if a cache held the box before that */
    double sum, most; /* of its groups in the box at hand */
};

struct analysis {
    const struct nest *nest;
    const struct grid *grid;
    const struct loop_schedule *schedules;
    group_list groups;
    struct locality locality;
    struct flow_fit *fits; /* [array * DIRECTION_COUNT + direction] */
    size_t flow_count;
    double wave_blocks;
};

static double ramp(const struct target *target, double capacity, double distance)
{
    if (capacity == 0 || distance >= capacity * target->cold_share)
        return 1;
    return fmax(0, ratio(distance / capacity - target->warm_share, target->cold_share - target->warm_share));
}

double locality_miss_share(const struct target *target, enum beyond cache, double distance)
{
    double share = ramp(target, target->l2_size, distance);
    return cache == BEYOND_L2 ? share : fmin(share, ramp(target, target->llc_size, distance));
}

/* A table that is read at random stays cached in proportion, however large it is. */
static double random_miss_share(const struct target *target, enum beyond cache, double distance)
{
    double capacity = cache == BEYOND_L2 ? target->l2_size : fmax(target->l2_size, target->llc_size);
    return 1 - fmin(1, capacity * (target->warm_share + target->cold_share) / 2 / fmax(1, distance));
}

static size_t flow_index(const struct group *group)
{
    return (size_t)group->leader->array * DIRECTION_COUNT + group->direction;
}

static struct flow *flow_at(const struct analysis *analysis, size_t index)
{
    return &analysis->locality.arrays[index / DIRECTION_COUNT].flows[index % DIRECTION_COUNT];
}

static struct coverage cover(const struct analysis *analysis, const struct group *group, struct box box)
{
    const struct target *target = analysis->nest->target;
    uint32_t granule = group->direction == DIRECTION_READ ? target->dram_granule : target->sector_size;
    return group_cover(analysis->nest, analysis->grid, group, box, granule);
}

static void add_repeat(const struct analysis *analysis, size_t flow, double bytes, double distance)
{
    for (enum beyond cache = 0; cache < BEYOND_COUNT; cache++)
        flow_at(analysis, flow)->repeated[cache] +=
            fmax(0, bytes) * locality_miss_share(analysis->nest->target, cache, distance);
}

static void add_random_repeat(const struct analysis *analysis, size_t flow, double bytes, double distance)
{
    for (enum beyond cache = 0; cache < BEYOND_COUNT; cache++)
        flow_at(analysis, flow)->repeated[cache] +=
            fmax(0, bytes) * random_miss_share(analysis->nest->target, cache, distance);
}

static void add_lockstep_repeat(const struct analysis *analysis, size_t flow, double bytes, double distance)
{
    add_repeat(analysis, flow, bytes, distance);
    for (enum beyond cache = 0; cache < BEYOND_COUNT; cache++)
        flow_at(analysis, flow)->lockstep[cache] +=
            fmax(0, bytes) * locality_miss_share(analysis->nest->target, cache, distance);
}

static void sum_whole_launch(struct analysis *analysis)
{
    const struct nest *nest = analysis->nest;
    LIST_EACH (group, analysis->groups) {
        struct flow *flow = flow_at(analysis, flow_index(group));
        struct flow_fit *fit = &analysis->fits[flow_index(group)];
        double bytes = cover(analysis, group, (struct box){0}).bytes;
        flow->footprint += bytes;
        double exact = group_cover(nest, analysis->grid, group, (struct box){0}, 1).bytes;
        flow->exact += exact;
        if (group->direction == DIRECTION_WRITE)
            flow->lines +=
                group_cover(nest, analysis->grid, group, (struct box){0}, nest->target->line_size).bytes;
        fit->largest = fmax(fit->largest, bytes);
        fit->possible += group->certain && group->one_array ? exact : group->moved;
        fit->proven = fmax(fit->proven, group->certain ? exact * group_activity(group) : 0);
    }
}

/* The sum over one family of arrays, in one direction. */
struct family_sum {
    double exact, possible;
};

/* What the groups lack of the known footprint goes to those that can touch more than they cover. A footprint
 * may be an estimate, so it does not overrule exact patterns. */
static double exact_scale(const struct flow *flow, double possible, const struct family_sum *family,
                          double known)
{
    if (known <= family->exact)
        return ratio(known, family->exact);
    double share = fmin(1, ratio(known - family->exact, family->possible - family->exact));
    return 1 + ratio(share * fmax(0, possible - flow->exact), flow->exact);
}

static void fit_flow(struct analysis *analysis, size_t index, const struct distinct_bytes *known,
                     const struct family_sum *family)
{
    const struct nest_array *array = &analysis->nest->arrays.items[index / DIRECTION_COUNT];
    struct flow *flow = flow_at(analysis, index);
    struct flow_fit *fit = &analysis->fits[index];
    if (array->private_bytes > 0) {
        double most = array->private_bytes *
                      fmin(analysis->grid->threads, analysis->wave_blocks * analysis->grid->block.threads);
        fit->scale = fmin(1, ratio(most, flow->footprint));
        flow->exact = flow->lines = flow->footprint = fit->scale * flow->footprint;
        return;
    }
    bool reads = index % DIRECTION_COUNT == DIRECTION_READ;
    double exact = reads ? known->read : known->written;
    double scale = exact > 0 ? exact_scale(flow, fit->possible, family, exact) : 1;
    double proven = fmin(fit->proven, array->bytes);
    if (scale * flow->exact < DOUBTFUL_FOOTPRINT * proven)
        scale = proven / flow->exact;
    flow->exact *= scale;
    double most = fmax(array->bytes, flow->exact) + analysis->nest->target->line_size;
    double footprint = clamp(flow->footprint * scale, flow->exact, most);
    fit->scale = ratio(footprint, flow->footprint);
    flow->footprint = footprint;
    flow->lines = clamp(flow->lines * scale, footprint, most);
    flow->first = reads && exact > 0
                      ? footprint * fmin(1, fmax(known->exposed, exact - known->written) / exact)
                      : footprint;
}

static size_t family_index(const struct analysis *analysis, size_t index)
{
    size_t family = analysis->nest->arrays.items[index / DIRECTION_COUNT].family;
    return family * DIRECTION_COUNT + index % DIRECTION_COUNT;
}

/* Arrays that trade places are fitted together, since a sample may have caught them in either role. */
static void fit_flows(struct arena *arena, struct analysis *analysis, const struct launch *launch)
{
    struct family_sum *families = ARENA_NEW(arena, struct family_sum, analysis->flow_count);
    for (size_t i = 0; i < analysis->flow_count; i++) {
        families[family_index(analysis, i)].exact += flow_at(analysis, i)->exact;
        families[family_index(analysis, i)].possible += analysis->fits[i].possible;
    }
    for (size_t i = 0; i < analysis->flow_count; i++) {
        size_t family = family_index(analysis, i);
        fit_flow(analysis, i, &launch->families[family / DIRECTION_COUNT], &families[family]);
    }
    for (size_t i = 0; i < analysis->nest->arrays.count; i++) {
        const struct flow *flows = analysis->locality.arrays[i].flows;
        analysis->locality.footprint +=
            fmax(flows[DIRECTION_READ].footprint, flows[DIRECTION_WRITE].footprint);
    }
}

/* Of the box that was measured last. */
static double box_bytes(const struct analysis *analysis, size_t index)
{
    const struct flow_fit *fit = &analysis->fits[index];
    double total = flow_at(analysis, index)->footprint;
    return fmin(total, fmax(fit->sum * fit->scale, fit->most * fmin(1, ratio(total, fit->largest))));
}

/* Groups are in the order of their loops. */
static size_t groups_before(group_list groups, uint32_t loop)
{
    size_t low = 0, high = groups.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (groups.items[middle].leader->loop < loop)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Sums the groups in a loop and inside it, and gives the bytes of all arrays. */
static double measure_box(struct analysis *analysis, uint32_t loop, struct box box)
{
    for (size_t i = 0; i < analysis->flow_count; i++)
        analysis->fits[i].sum = analysis->fits[i].most = 0;
    size_t end = groups_before(analysis->groups, analysis->nest->loops.items[loop].end);
    for (size_t i = groups_before(analysis->groups, loop); i < end; i++) {
        const struct group *group = &analysis->groups.items[i];
        struct flow_fit *fit = &analysis->fits[flow_index(group)];
        double bytes = cover(analysis, group, box).bytes;
        fit->sum += bytes;
        fit->most = fmax(fit->most, bytes);
    }
    double touched = 0;
    for (size_t i = 0; i < analysis->flow_count; i += DIRECTION_COUNT)
        touched += fmax(box_bytes(analysis, i + DIRECTION_READ), box_bytes(analysis, i + DIRECTION_WRITE));
    return touched;
}

/* What a wave touches in one of its threads' loops. */
struct loop_bytes {
    double iteration, whole;
};

/* Data that the iterations of a loop in a thread share moves again if one iteration of a wave does not fit,
 * unless they are in flight together. What they draw at random comes back only once they have drawn about all
 * of it. */
static void add_loop_repeats(struct analysis *analysis, const struct group *group, const double *wave,
                             const struct loop_bytes *loop_bytes)
{
    const struct nest *nest = analysis->nest;
    double iterations = analysis->grid->blocks / analysis->wave_blocks;
    for (uint32_t level = nest->first_level + nest->collapse; level < group->leader->levels; level++)
        iterations *= group->trips[level];
    flow_at(analysis, flow_index(group))->in_step +=
        cover(analysis, group, (struct box){wave, PROFILE_LEVELS, 0}).bytes * iterations;
    for (uint32_t i = group->leader->loop; !nest->loops.items[i].threaded; i = nest->loops.items[i].parent) {
        uint32_t level = nest->loops.items[i].node->depth - 1;
        double trips = group->trips[level], together = fmin(trips, analysis->schedules[i].in_flight);
        double alone = cover(analysis, group, (struct box){wave, level + 1, together - 1}).bytes / together;
        double in_loop = cover(analysis, group, (struct box){wave, level, 0}).bytes / trips;
        double bytes = (alone - in_loop) * iterations;
        if (group->leader->drawn_levels >> level & 1)
            add_random_repeat(
                analysis, flow_index(group), bytes,
                fmin(loop_bytes[i].whole, loop_bytes[i].iteration * ratio(in_loop * trips, alone)));
        else
            add_lockstep_repeat(analysis, flow_index(group), bytes, loop_bytes[i].iteration);
        iterations /= trips;
    }
}

static void analyse_threads(struct arena *arena, struct analysis *analysis, const double *wave)
{
    const struct nest *nest = analysis->nest;
    struct loop_bytes *loop_bytes = ARENA_NEW(arena, struct loop_bytes, nest->loops.count);
    for (uint32_t i = nest->collapse; i < nest->loops.count; i++) {
        uint32_t depth = nest->loops.items[i].node->depth;
        loop_bytes[i].iteration = measure_box(analysis, i, (struct box){wave, depth, 0});
        loop_bytes[i].whole = measure_box(analysis, i, (struct box){wave, depth - 1, 0});
    }
    double *streams = ARENA_NEW(arena, double, analysis->flow_count);
    LIST_EACH (group, analysis->groups) {
        add_loop_repeats(analysis, group, wave, loop_bytes);
        streams[flow_index(group)] +=
            cover(analysis, group, (struct box){.threads = wave}).streams * group->presence;
    }
    for (size_t i = 0; i < analysis->flow_count; i += DIRECTION_COUNT)
        analysis->locality.streams += fmax(streams[i + DIRECTION_READ], streams[i + DIRECTION_WRITE]);
}

/* Different loops of a thread that use the same data, and what a launch reads after writing it, need a whole
 * wave to fit. */
static double analyse_wave(struct analysis *analysis, const double *wave)
{
    double touched = measure_box(analysis, 0, (struct box){.threads = wave});
    double waves = analysis->grid->blocks / analysis->wave_blocks;
    bool has_loops = analysis->nest->loops.count > analysis->nest->collapse + 1;
    for (size_t i = 0; i < analysis->flow_count; i++) {
        struct flow_fit *fit = &analysis->fits[i];
        const struct flow *flow = flow_at(analysis, i);
        fit->previous = box_bytes(analysis, i);
        fit->traffic = fmax(flow->footprint, fit->previous * waves);
        double shared = has_loops ? (fit->sum - fit->previous) * waves : 0;
        add_repeat(analysis, i, fmax(0, shared) + flow->footprint - flow->first, touched);
    }
    return touched;
}

/* A cache that holds some waves misses only what the next wave adds to their footprint. The traffic that each
 * doubling saves is data that comes back at about that distance. */
static void analyse_waves(struct analysis *analysis, double distance)
{
    const struct grid *grid = analysis->grid;
    for (double blocks = analysis->wave_blocks; blocks < grid->blocks;) {
        double more = fmin(2 * blocks, grid->blocks), span[PROFILE_LEVELS];
        grid_span(analysis->nest, grid, more, span);
        bool last =
            more == grid->blocks || locality_miss_share(analysis->nest->target, BEYOND_LLC, distance) == 1;
        double touched = measure_box(analysis, 0, (struct box){.threads = span});
        for (size_t i = 0; i < analysis->flow_count; i++) {
            struct flow_fit *fit = &analysis->fits[i];
            double bytes = box_bytes(analysis, i), footprint = flow_at(analysis, i)->footprint;
            double traffic = bytes + (bytes - fit->previous) / (more - blocks) * (grid->blocks - more);
            traffic = last ? footprint : clamp(traffic, footprint, fit->traffic);
            add_repeat(analysis, i, fit->traffic - traffic, distance);
            fit->previous = bytes;
            fit->traffic = traffic;
        }
        blocks = last ? grid->blocks : more;
        distance = touched;
    }
}

struct locality locality_analyse(struct arena *arena, const struct nest *nest, const struct launch *launch,
                                 const struct grid *grid, const struct loop_schedule *schedules,
                                 group_list groups)
{
    size_t flows = nest->arrays.count * DIRECTION_COUNT;
    struct analysis analysis = {
        .nest = nest,
        .grid = grid,
        .schedules = schedules,
        .groups = groups,
        .locality.arrays = ARENA_NEW(arena, struct array_locality, nest->arrays.count),
        .fits = ARENA_NEW(arena, struct flow_fit, flows),
        .flow_count = flows,
        .wave_blocks = fmin(grid->blocks, grid->resident_blocks * nest->target->compute_units)};
    sum_whole_launch(&analysis);
    fit_flows(arena, &analysis, launch);
    double wave[PROFILE_LEVELS];
    grid_span(nest, grid, analysis.wave_blocks, wave);
    analyse_threads(arena, &analysis, wave);
    analyse_waves(&analysis, analyse_wave(&analysis, wave));
    return analysis.locality;
}

bool locality_drifting(struct arena *arena, const struct nest *nest, const struct locality *locality,
                       struct locality *drifting)
{
    bool differs = false;
    *drifting = *locality;
    drifting->arrays = ARENA_NEW(arena, struct array_locality, nest->arrays.count);
    for (size_t i = 0; i < nest->arrays.count; i++) {
        drifting->arrays[i] = locality->arrays[i];
        for (struct flow *flow = drifting->arrays[i].flows;
             flow < drifting->arrays[i].flows + DIRECTION_COUNT; flow++)
            for (enum beyond cache = 0; cache < BEYOND_COUNT; cache++) {
                differs = differs || flow->lockstep[cache] > 0;
                flow->repeated[cache] = fmax(0, flow->repeated[cache] - flow->lockstep[cache]);
            }
    }
    return differs;
}
