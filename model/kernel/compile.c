/* What a port and its compiler make of each access: a register, a reduction, an atomic or a wider request. */
#include "model/kernel/nest.h"
#include "model/kernel/numbers.h"

enum {
    BASE_REGISTERS = 16,    /* addresses, indices and temporaries, beside the live values */
    WIDEST_REQUEST = 16,    /* bytes for one lane */
    FULL_UNROLL_TRIPS = 64, /* a longer loop keeps its index, so its arrays cannot be registers */
    MERGE_DISTANCE = 16,    /* how many accesses ahead a neighbour is looked for */
};

static const struct stride *stride_at(const struct nest_access *access, uint32_t level)
{
    return &access->access->pattern.strides.items[level];
}

static const struct array_use *use_in(const struct nest_loop *loop, uint32_t array)
{
    LIST_EACH (use, loop->node->uses)
        if (use->array == array)
            return use;
    return NULL;
}

static void find_private_arrays(struct nest *nest)
{
    for (uint32_t i = 0; i < nest->collapse; i++)
        LIST_EACH (use, nest->loops.items[i].node->uses) {
            uint32_t array = id_map_find(&nest->array_ids, use->array);
            if (array != NEST_NONE && use->sharing == SHARING_PRIVATE) {
                nest->arrays.items[array].private_bytes = fmax(1, (double)use->largest.touched);
                nest->arrays.items[array].in_registers = true;
            }
        }
}

/* Whether unrolling leaves a constant offset. */
static bool statically_indexed(const struct nest *nest, const struct nest_access *access)
{
    for (uint32_t i = access->loop; i != NEST_NONE; i = nest->loops.items[i].parent) {
        const struct nest_loop *loop = &nest->loops.items[i];
        const struct stride *stride = stride_at(access, loop->node->depth - 1);
        bool unrolled =
            !loop->threaded && loop->node->constant_trips && loop->node->most_trips <= FULL_UNROLL_TRIPS;
        if (!unrolled && (stride->step != 0 || stride->matched != stride->seen))
            return false;
    }
    return true;
}

double nest_loop_registers(const struct nest_loop *loop)
{
    return (double)BASE_REGISTERS + loop->node->live_words;
}

static void assign_registers(struct nest *nest)
{
    double most = nest->target->max_registers_per_thread;
    double words = fmin(most, nest_loop_registers(nest_lane_loop(nest)));
    find_private_arrays(nest);
    LIST_EACH (access, nest->accesses)
        if (!statically_indexed(nest, access))
            nest->arrays.items[access->array].in_registers = false;
    LIST_EACH (array, nest->arrays) {
        double needed = ceil(array->private_bytes / 4);
        array->in_registers = array->in_registers && words + needed <= most;
        words += array->in_registers ? needed : 0;
    }
    nest->registers = (uint32_t)words;
}

/* What an update needs so that threads can do it together. A conflict that is not a reduction is an atomic.
 */
static enum sharing update_sharing(const struct nest *nest, const struct nest_access *access)
{
    enum sharing needed = SHARING_PLAIN;
    if (access->access->update == UPDATE_NONE || nest->arrays.items[access->array].private_bytes > 0)
        return needed;
    for (uint32_t i = 0; i < nest->collapse; i++) {
        const struct array_use *use = use_in(&nest->loops.items[i], access->access->array);
        enum sharing sharing = use ? use->sharing : SHARING_PLAIN;
        bool conflicts = access->access->conflict_levels >> (nest->first_level + i) & 1;
        if (sharing == SHARING_ATOMIC || (conflicts && sharing != SHARING_REDUCTION))
            return SHARING_ATOMIC;
        if (conflicts)
            needed = SHARING_REDUCTION;
    }
    return needed;
}

static void add_reduction(struct nest *nest, uint32_t width, bool whole_grid)
{
    nest->reduced_words += width > 4 ? 2 : 1;
    nest->reduces_whole_grid = nest->reduces_whole_grid || whole_grid;
}

static enum request_kind choose_kind(struct nest *nest, const struct nest_access *access)
{
    enum access_kind kind = access->access->kind;
    const struct segment *segment = nest->segments.items[access->segment].segment;
    if (segment->count == 0 || nest->arrays.items[access->array].in_registers)
        return REQUEST_NONE;
    if (kind == ACCESS_ATOMIC)
        return REQUEST_ATOMIC;
    enum sharing sharing = update_sharing(nest, access);
    if (kind == ACCESS_LOAD)
        return sharing == SHARING_PLAIN ? REQUEST_LOAD : REQUEST_NONE;
    if (kind != ACCESS_STORE || (access->loop == 0 && segment->per_call))
        return REQUEST_NONE;
    if (sharing == SHARING_REDUCTION) {
        add_reduction(nest, access->access->width, access->access->conflict_levels >> nest->first_level & 1);
        return REQUEST_NONE;
    }
    return sharing == SHARING_ATOMIC ? REQUEST_ATOMIC : REQUEST_STORE;
}

static void size_requests(const struct nest *nest, struct nest_access *access)
{
    double executions = (double)nest->segments.items[access->segment].segment->count;
    uint32_t width = access->access->width;
    access->bytes = width ? width : fmax(1, ratio((double)access->access->bytes, executions));
    access->width = (uint32_t)fmin(WIDEST_REQUEST, ceil(access->bytes));
    access->requests = access->kind == REQUEST_NONE ? 0 : ceil(access->bytes / access->width);
}

/* Outside the lane loop there are no windows to do better with, so a stride that holds more often than not is
 * used: a short periodic loop wraps too often to count as regular. */
static void find_irregular_levels(const struct nest *nest, struct nest_access *access)
{
    uint32_t lane_level = nest->first_level + nest->collapse - 1;
    for (uint32_t level = nest->first_level; level < access->levels; level++) {
        const struct stride *stride = stride_at(access, level);
        if (!stride_regular(stride) && (level >= lane_level || stride->matched <= stride->seen / 2))
            access->drawn_levels |= 1u << level;
    }
    access->irregular = access->drawn_levels >> lane_level != 0;
}

/* The compiler must see that no thread has an address of its own, and that no store before it may change it.
 */
static bool is_scalar(const struct nest *nest, const struct nest_access *access)
{
    if (!nest->target->scalar_unit || access->kind != REQUEST_LOAD || access->drawn_levels ||
        access->width < 4 || nest->arrays.items[access->array].private_bytes > 0)
        return false;
    for (uint32_t i = access->loop; i != NEST_NONE; i = nest->loops.items[i].parent) {
        const struct nest_loop *loop = &nest->loops.items[i];
        const struct stride *stride = stride_at(access, loop->node->depth - 1);
        if (loop->threaded ? stride->step != 0 || stride->matched != stride->seen : loop->node->aliasing)
            return false;
    }
    return true;
}

static bool mergeable(const struct nest_access *access)
{
    return access->requests == 1 && !access->irregular && access->kind != REQUEST_ATOMIC;
}

static bool follows(const struct nest_access *leader, const struct nest_access *other)
{
    if (!mergeable(other) || other->segment != leader->segment || other->array != leader->array ||
        other->kind != leader->kind || other->access->stage != leader->access->stage ||
        (uint64_t)other->access->pattern.base != (uint64_t)leader->access->pattern.base + leader->width)
        return false;
    for (uint32_t level = 0; level < leader->levels; level++)
        if (stride_at(leader, level)->step != stride_at(other, level)->step)
            return false;
    return true;
}

static void merge_neighbours(struct nest *nest, size_t index)
{
    struct nest_access *leader = &nest->accesses.items[index];
    for (size_t i = index + 1; i < nest->accesses.count && i <= index + MERGE_DISTANCE; i++) {
        struct nest_access *other = &nest->accesses.items[i];
        if (follows(leader, other) && leader->width + other->width <= nest->target->merged_access_size) {
            leader->width += other->width;
            other->requests = 0;
        }
    }
}

/* Only an unrolled loop has neighbours to merge. */
static void merge_iterations(const struct nest *nest, struct nest_access *access)
{
    const struct nest_loop *loop = &nest->loops.items[access->loop];
    if (loop->threaded || !loop->node->constant_trips || loop->node->aliasing ||
        access->levels != loop->node->depth || stride_at(access, access->levels - 1)->step != access->width)
        return;
    uint32_t fitting = nest->target->merged_access_size / access->width;
    uint32_t together = (uint32_t)clamp((double)loop->node->most_trips, 1, fmax(1, fitting));
    access->width *= together;
    access->requests = 1.0 / together;
}

void nest_compile(struct nest *nest)
{
    assign_registers(nest);
    for (uint32_t i = 0; i < nest->collapse; i++)
        LIST_EACH (reduction, nest->loops.items[i].node->reductions)
            add_reduction(nest, reduction->width, i == 0);
    LIST_EACH (access, nest->accesses) {
        access->kind = choose_kind(nest, access);
        size_requests(nest, access);
        find_irregular_levels(nest, access);
        access->scalar = is_scalar(nest, access);
    }
    for (size_t i = 0; i < nest->accesses.count; i++)
        if (mergeable(&nest->accesses.items[i])) {
            merge_neighbours(nest, i);
            merge_iterations(nest, &nest->accesses.items[i]);
        }
}
