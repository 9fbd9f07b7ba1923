#include "model/explain/rewrite.h"

#include <stdlib.h>

enum { COLUMN_ALIGNMENT = 32 }; /* rows */

/* Beyond this no offset is worked out, so that none can overflow. */
static const int64_t LARGEST_OFFSET = INT64_C(1) << 50;

static bool touches(const struct access *access, uint32_t array)
{
    LIST_EACH (share, access->arrays)
        if (share->array == array)
            return true;
    return access->array == array;
}

static bool related(const struct access *a, const struct access *b)
{
    return touches(a, b->array) || touches(b, a->array);
}

static bool within_reach(int64_t offset)
{
    return offset > -LARGEST_OFFSET && offset < LARGEST_OFFSET;
}

static bool regular_from(const struct access *access, uint32_t first_level)
{
    for (size_t level = first_level; level < access->pattern.strides.count; level++)
        if (!stride_regular(&access->pattern.strides.items[level]))
            return false;
    return access->width > 0;
}

static int busiest_first(const void *a, const void *b)
{
    const struct access *left = ((const struct strided_array *)a)->access,
                        *right = ((const struct strided_array *)b)->access;
    if (left->bytes != right->bytes)
        return left->bytes < right->bytes ? 1 : -1;
    return (left > right) - (left < right);
}

static bool listed(strided_list list, const struct access *access)
{
    LIST_EACH (known, list)
        if (related(known->access, access))
            return true;
    return false;
}

strided_list rewrite_candidates(struct arena *arena, const struct profile *profile, uint32_t node,
                                uint32_t level)
{
    strided_list strided = {0}, found = {0};
    bool *irregular = ARENA_NEW(arena, bool, profile->arrays.count);
    LIST_EACH (access, profile->accesses) {
        if (!profile_within(profile, profile->segments.items[access->segment].node, node))
            continue;
        irregular[access->array] |= !regular_from(access, profile->nodes.items[node].depth - 1);
        int64_t step = level < access->pattern.strides.count ? access->pattern.strides.items[level].step : 0;
        if (within_reach(step) && llabs(step) > access->width &&
            profile->arrays.items[access->array].bytes < (uint64_t)LARGEST_OFFSET)
            *LIST_PUSH(arena, strided) = (struct strided_array){access, llabs(step)};
    }
    if (strided.count)
        qsort(strided.items, strided.count, sizeof *strided.items, busiest_first);
    LIST_EACH (array, strided)
        if (!irregular[array->access->array] && !listed(found, array->access))
            *LIST_PUSH(arena, found) = *array;
    return found;
}

/* What a step of one row, and of one byte within a row, become. A `row` of 0 is the access's width. */
struct steps {
    int64_t row, byte;
};

static int64_t moved(int64_t offset, int64_t row_bytes, struct steps steps)
{
    return (int64_t)((uint64_t)(offset / row_bytes) * (uint64_t)steps.row +
                     (uint64_t)(offset % row_bytes) * (uint64_t)steps.byte);
}

static void move_access(struct arena *arena, struct access *access, int64_t row_bytes, struct steps steps)
{
    steps.row = steps.row ? steps.row : access->width;
    access->pattern.base = moved(access->pattern.base, row_bytes, steps);
    LIST_OWN(arena, access->pattern.strides);
    LIST_EACH (stride, access->pattern.strides)
        stride->step = moved(stride->step, row_bytes, steps);
}

static const struct profile *rearranged(struct arena *arena, const struct profile *profile,
                                        struct strided_array array, struct steps steps, int64_t bytes)
{
    struct profile changed = *profile;
    LIST_OWN(arena, changed.accesses);
    LIST_OWN(arena, changed.arrays);
    LIST_EACH (access, changed.accesses)
        if (related(access, array.access)) {
            move_access(arena, access, array.row_bytes, steps);
            changed.arrays.items[access->array].bytes = (uint64_t)bytes;
        }
    return arena_copy(arena, &changed, 1, sizeof changed);
}

static int64_t rows_of(const struct profile *profile, struct strided_array array)
{
    return ((int64_t)profile->arrays.items[array.access->array].bytes + array.row_bytes - 1) /
           array.row_bytes;
}

const struct profile *rewrite_transposed(struct arena *arena, const struct profile *profile,
                                         struct strided_array array)
{
    int64_t rows = (rows_of(profile, array) + COLUMN_ALIGNMENT - 1) / COLUMN_ALIGNMENT * COLUMN_ALIGNMENT;
    return rearranged(arena, profile, array, (struct steps){0, rows}, rows * array.row_bytes);
}

const struct profile *rewrite_padded(struct arena *arena, const struct profile *profile,
                                     struct strided_array array, int64_t padding)
{
    int64_t row_bytes = array.row_bytes + padding;
    return rearranged(arena, profile, array, (struct steps){row_bytes, 1},
                      rows_of(profile, array) * row_bytes);
}

static void add_to_sample(struct arena *arena, struct call_sample *sample, uint32_t node, uint32_t segment)
{
    LIST_OWN(arena, sample->segments);
    LIST_EACH (count, sample->nodes)
        if (count->node == node)
            *LIST_PUSH(arena, sample->segments) = (struct segment_count){segment, count->calls};
}

/* Empty, and run once in each call. */
static uint32_t add_hoisted_segment(struct arena *arena, struct profile *profile, uint32_t node)
{
    uint32_t segment = (uint32_t)profile->segments.count;
    *LIST_PUSH(arena, profile->segments) =
        (struct segment){.node = node, .count = profile->nodes.items[node].calls, .per_call = true};
    for (uint32_t above = node; above != PROFILE_ROOT; above = profile->nodes.items[above].parent) {
        LIST_OWN(arena, profile->nodes.items[above].samples);
        LIST_EACH (sample, profile->nodes.items[above].samples)
            add_to_sample(arena, sample, node, segment);
    }
    return segment;
}

static void restrict_loop(struct arena *arena, struct profile *profile, uint32_t index)
{
    uint32_t hoisted = add_hoisted_segment(arena, profile, index);
    struct node *node = &profile->nodes.items[index];
    node->aliasing = false;
    LIST_EACH (id, node->accesses) {
        struct access *access = &profile->accesses.items[*id];
        const struct stride *stride = &access->pattern.strides.items[node->depth - 1];
        bool always = profile->segments.items[access->segment].count == node->iterations;
        if (!always || !regular_from(access, node->depth - 1) || access->kind == ACCESS_ATOMIC)
            continue;
        access->stage = 0;
        if (stride->step == 0 && stride->matched == stride->seen)
            access->segment = hoisted;
    }
}

const struct profile *rewrite_restricted(struct arena *arena, const struct profile *profile, index_list loops)
{
    struct profile *changed = arena_copy(arena, profile, 1, sizeof *profile);
    LIST_OWN(arena, changed->nodes);
    LIST_OWN(arena, changed->segments);
    LIST_OWN(arena, changed->accesses);
    LIST_EACH (loop, loops)
        restrict_loop(arena, changed, *loop);
    profile_link(arena, changed);
    return changed;
}
