#include "model/kernel/groups.h"

#include "model/kernel/numbers.h"

/* How many of the latest groups are tried for an access, so that huge loop bodies take linear time. */
enum { SEARCH_DISTANCE = 256 };
enum { RECORD_BYTES = 1024 }; /* irregular accesses that are further apart share nothing worth counting */

struct collector {
    struct arena *arena;
    const struct nest *nest;
    const struct launch *launch;
    const struct grid *grid;
    const double *divergence;
    const struct scatter *scatters;
    group_list groups;
};

/* Irregular accesses through one index have seen the same changes, where unrelated ones have not. */
static bool moves_alike(const struct nest_access *a, const struct nest_access *b, uint32_t level)
{
    const struct stride *left = &a->access->pattern.strides.items[level],
                        *right = &b->access->pattern.strides.items[level];
    return left->step == right->step && (!(a->drawn_levels >> level & 1) || left->matched == right->matched);
}

/* An irregular access's base may lie far outside its array, so the difference is taken before rounding. */
static double distance_between(const struct nest_access *from, const struct nest_access *to)
{
    return (double)(int64_t)((uint64_t)to->access->pattern.base - (uint64_t)from->access->pattern.base);
}

static bool belongs(const struct nest *nest, const struct group *group, const struct nest_access *access,
                    enum direction direction)
{
    const struct nest_access *leader = group->leader;
    if (group->direction != direction || leader->array != access->array || leader->loop != access->loop ||
        leader->levels != access->levels || leader->drawn_levels != access->drawn_levels ||
        group->lattice.member_count == LATTICE_MEMBERS ||
        (access->drawn_levels && fabs(distance_between(leader, access)) > RECORD_BYTES))
        return false;
    for (uint32_t level = nest->first_level; level < access->levels; level++)
        if (!moves_alike(leader, access, level))
            return false;
    return true;
}

static void add_levels(const struct collector *collector, struct group *group)
{
    const struct nest *nest = collector->nest;
    for (uint32_t level = 0; level < PROFILE_LEVELS; level++)
        group->trips[level] = 1;
    for (uint32_t i = group->leader->loop; i != NEST_NONE; i = nest->loops.items[i].parent) {
        const struct nest_loop *loop = &nest->loops.items[i];
        uint32_t level = loop->node->depth - 1;
        if (level >= group->leader->levels)
            continue;
        const struct stride *stride = &group->leader->access->pattern.strides.items[level];
        uint64_t step = stride->step < 0 ? -(uint64_t)stride->step : (uint64_t)stride->step;
        group->trips[level] =
            loop->threaded ? collector->grid->trips[i] : fmax(1, launch_trips(collector->launch, i));
        bool fixed_trips = i == 0 || loop->node->fewest_trips == loop->node->most_trips;
        group->certain = group->certain && fixed_trips;
        if (step && !(group->leader->drawn_levels >> level & 1))
            lattice_add_dimension(&group->lattice, (struct lattice_dimension){level, step});
    }
}

static struct group *group_for(struct collector *collector, const struct nest_access *access,
                               enum direction direction)
{
    group_list *groups = &collector->groups;
    for (size_t back = 1; back <= groups->count && back <= SEARCH_DISTANCE; back++)
        if (belongs(collector->nest, &groups->items[groups->count - back], access, direction))
            return &groups->items[groups->count - back];
    const struct distinct_bytes *family =
        &collector->launch->families[collector->nest->arrays.items[access->array].family];
    struct group *group = LIST_PUSH(collector->arena, *groups);
    *group =
        (struct group){.leader = access,
                       .scatter = &collector->scatters[access - collector->nest->accesses.items],
                       .direction = direction,
                       .lattice.members = ARENA_NEW(collector->arena, struct lattice_member, LATTICE_MEMBERS),
                       .divergence = collector->divergence[access->segment],
                       .reach = direction == DIRECTION_READ ? family->read : family->written,
                       .certain = true,
                       .one_array = true,
                       .presence = 1};
    group->lattice.alignment = access->drawn_levels ? group->scatter->alignment : 0;
    add_levels(collector, group);
    return group;
}

static void add_access(struct collector *collector, const struct nest_access *access,
                       enum direction direction)
{
    const struct pattern *pattern = &access->access->pattern;
    double start = (double)pattern->base;
    for (uint32_t level = 0; level < collector->nest->first_level; level++)
        start += (double)pattern->strides.items[level].step * (double)collector->launch->index[level];
    struct group *group = group_for(collector, access, direction);
    if (access->drawn_levels)
        start = (double)group->scatter->phase + distance_between(group->leader, access);
    lattice_add_member(&group->lattice, (struct lattice_member){start, access->bytes});
    group->certain = group->certain && pattern_exact(pattern);
    group->one_array = group->one_array && access->access->arrays.count <= 1;
    group->moved += collector->launch->segments[access->segment] * access->bytes;
    group->divergence = fmin(group->divergence, collector->divergence[access->segment]);
}

group_list groups_collect(struct arena *arena, const struct nest *nest, const struct launch *launch,
                          const struct grid *grid, const double *divergence, const struct scatter *scatters)
{
    struct collector collector = {arena, nest, launch, grid, divergence, scatters, {0}};
    LIST_EACH (access, nest->accesses) {
        if (access->kind == REQUEST_NONE || launch->segments[access->segment] == 0)
            continue;
        if (access->kind != REQUEST_STORE)
            add_access(&collector, access, DIRECTION_READ);
        if (access->kind != REQUEST_LOAD)
            add_access(&collector, access, DIRECTION_WRITE);
    }
    LIST_EACH (group, collector.groups) {
        if (nest->arrays.items[group->leader->array].private_bytes > 0)
            continue;
        double covered = group_cover(nest, grid, group, (struct box){0}, 1).bytes;
        group->presence = fmin(1, ratio(group->moved, covered));
    }
    return collector.groups;
}

double group_activity(const struct group *group)
{
    double bytes = 0;
    for (uint32_t i = 0; i < group->lattice.member_count; i++)
        bytes += group->lattice.members[i].bytes;
    for (uint32_t level = 0; level < PROFILE_LEVELS; level++)
        bytes *= group->trips[level];
    return fmin(1, ratio(group->moved, bytes));
}

double group_iterations(const struct nest *nest, const struct grid *grid, const struct group *group,
                        struct box box, double *iterations)
{
    for (uint32_t level = 0; level < PROFILE_LEVELS; level++)
        iterations[level] = level >= box.first_whole ? group->trips[level] : 1;
    if (box.more > 0)
        iterations[box.first_whole - 1] += box.more;
    double threads = 1;
    for (uint32_t i = 0; i < nest->collapse; i++) {
        double along = box.threads ? box.threads[i] : grid->trips[i];
        iterations[nest->first_level + i] = fmin(along, group->trips[nest->first_level + i]);
        threads *= along;
    }
    return threads;
}

/* The share of a binary search's steps that go to a granule of their own. Searches share their first steps,
 * and each takes its last ones within one granule. */
static double lone_steps(const struct nest *nest, const struct group *group, const double *iterations,
                         uint32_t granule)
{
    uint32_t own = group->leader->levels - 1;
    double searches = 1, steps = group->trips[own];
    for (uint32_t level = nest->first_level; level < own; level++)
        searches *= iterations[level];
    return clamp(steps - log2(fmax(1, granule / group->leader->bytes) * searches) + 1, 1, steps) / steps;
}

/* Each iteration of an irregular level draws the lattice that the regular levels cover. */
static double drawn_bytes(const struct nest *nest, const struct group *group, const double *iterations,
                          uint32_t granule)
{
    double bytes = lattice_cover(&group->lattice, iterations, granule).bytes;
    for (uint32_t level = 0; level < PROFILE_LEVELS; level++)
        bytes *= group->leader->drawn_levels >> level & 1 ? iterations[level] : 1;
    bytes *= group->scatter->bisects ? lone_steps(nest, group, iterations, granule) : 1;
    bool across_lanes = group->leader->drawn_levels >> (nest->first_level + nest->collapse - 1) & 1;
    double lane_bytes = lattice_cover(&group->lattice, iterations, 1).bytes;
    double distinct = fmax(group->scatter->lane_share,
                           ratio(lane_bytes, lattice_cover(&group->lattice, iterations, granule).bytes));
    return across_lanes ? bytes * fmin(1, distinct) : bytes;
}

/* Threads draw from a band that moves through the array with them, or from all of it if windows spread that
 * far. Each granule is drawn equally often in the end, which gives the share that some of the draws cover. */
static double cover_irregular(const struct nest *nest, const struct grid *grid, const struct group *group,
                              const double *iterations, double threads, uint32_t granule)
{
    double allocated = nest->arrays.items[group->leader->array].bytes;
    double exact = group->reach > 0 ? group->reach : fmax(allocated, group->leader->bytes);
    double inflation = clamp(granule / group->leader->bytes, 1, group->scatter->inflation);
    double reach = fmin(exact * inflation, fmax(allocated, exact) + granule - 1);
    double spread = fmin(reach, group->scatter->spread);
    double band = spread + (reach - spread) * threads / grid->threads;
    double repeats = fmax(1, drawn_bytes(nest, group, group->trips, granule) / reach);
    double drawn = fmin(1, drawn_bytes(nest, group, iterations, granule) / (repeats * band));
    return drawn < 1 ? band * -expm1(repeats * log1p(-drawn)) : band;
}

/* Threads that come later use the same local memory again. Lanes share its granules, so one that is indexed
 * irregularly is fetched if any of them draws it. */
static double cover_private(const struct nest *nest, const struct grid *grid, const struct group *group,
                            const double *iterations, double threads, uint32_t granule)
{
    double resident = grid->resident_blocks * grid->block.threads * nest->target->compute_units;
    double own = nest->arrays.items[group->leader->array].private_bytes;
    double bytes = lattice_cover(&group->lattice, iterations, 1).bytes;
    for (uint32_t level = nest->first_level + nest->collapse; level < PROFILE_LEVELS; level++)
        bytes *= group->leader->drawn_levels >> level & 1 ? iterations[level] : 1;
    if (group->leader->drawn_levels)
        bytes = own * -expm1(-bytes * fmax(1, granule / group->leader->bytes) / own);
    return fmin(own, bytes) * fmin(threads, resident);
}

struct coverage group_cover(const struct nest *nest, const struct grid *grid, const struct group *group,
                            struct box box, uint32_t granule)
{
    double iterations[PROFILE_LEVELS];
    double threads = group_iterations(nest, grid, group, box, iterations);
    if (nest->arrays.items[group->leader->array].private_bytes > 0)
        return (struct coverage){cover_private(nest, grid, group, iterations, threads, granule), 1};
    struct coverage coverage = {.streams = 1};
    if (group->leader->drawn_levels)
        coverage.bytes = cover_irregular(nest, grid, group, iterations, threads, granule);
    else
        coverage = lattice_cover(&group->lattice, iterations, granule);
    /* Lanes that a guard leaves idle here and there save bytes, but no granules. */
    coverage.bytes *= fmin(1, group->presence * clamp(granule / group->leader->bytes, 1, group->divergence));
    return coverage;
}
