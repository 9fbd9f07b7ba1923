#include "model/projection/team_part.h"

#include "model/projection/program.h"

#include <math.h>

/* One level of the nest moves outwards. */
struct interchange {
    struct arena *arena;
    struct profile *profile;
    uint32_t from, to;
};

static index_list list_of(struct arena *arena, uint32_t item)
{
    index_list list = {0};
    *LIST_PUSH(arena, list) = item;
    return list;
}

static uint64_t times(uint64_t count, double factor)
{
    return (uint64_t)fmin(round((double)count * factor), 0x1p62);
}

static void mark_arrays(const struct profile *profile, uint32_t node, bool *touched)
{
    LIST_EACH (access, profile->nodes.items[node].accesses)
        LIST_EACH (share, profile->accesses.items[*access].arrays)
            touched[share->array] = true;
    LIST_EACH (child, profile->nodes.items[node].children)
        mark_arrays(profile, *child, touched);
}

/* A team's scratch is one array for all its threads. Returns whether any array is still touched. */
static bool narrow_uses(struct arena *arena, struct profile *profile, const struct team_nest *nest)
{
    bool *touched = ARENA_NEW(arena, bool, profile->arrays.count), any = false;
    mark_arrays(profile, nest->outer, touched);
    for (uint32_t index = nest->team;; index = profile->nodes.items[index].parent) {
        struct node *node = &profile->nodes.items[index];
        size_t kept = 0;
        LIST_OWN(arena, node->uses);
        LIST_EACH (use, node->uses) {
            use->sharing = use->sharing == SHARING_PRIVATE ? SHARING_PLAIN : use->sharing;
            if (touched[use->array])
                node->uses.items[kept++] = *use;
        }
        node->uses.count = kept;
        node->samples.count = node->windows.count = 0;
        any |= kept > 0;
        if (index == nest->outer)
            return any;
    }
}

/* A pattern that lies outside the moving level gains it, as one along which it stands still. */
static void move_stride(const struct interchange *move, struct pattern *pattern)
{
    struct stride moving = {.seen = 1, .matched = 1};
    LIST_OWN(move->arena, pattern->strides);
    size_t from = move->from;
    if (from < pattern->strides.count) {
        moving = pattern->strides.items[from];
    } else {
        from = pattern->strides.count;
        (void)LIST_PUSH(move->arena, pattern->strides);
    }
    for (; from > move->to; from--)
        pattern->strides.items[from] = pattern->strides.items[from - 1];
    pattern->strides.items[move->to] = moving;
}

static void move_in_body(const struct interchange *move, const struct node *node)
{
    LIST_EACH (segment, node->segments)
        move->profile->segments.items[*segment].has_guard = false;
    LIST_EACH (index, node->accesses) {
        struct access *access = &move->profile->accesses.items[*index];
        move_stride(move, &access->pattern);
        access->conflict_levels &= (1u << move->to) - 1;
    }
    LIST_EACH (child, node->children) {
        move_stride(move, &move->profile->nodes.items[*child].trips);
        move_in_body(move, &move->profile->nodes.items[*child]);
    }
}

/* Every thread runs the sequential loop, and what the shared loop hoisted. */
static void repeat_in_threads(const struct interchange *move, struct node *node, double threads)
{
    node->depth++;
    node->calls = times(node->calls, threads);
    node->iterations = times(node->iterations, threads);
    node->aliasing = true; /* a barrier ends each iteration */
    move_stride(move, &node->trips);
    LIST_EACH (index, node->segments) {
        struct segment *segment = &move->profile->segments.items[*index];
        segment->count = times(segment->count, threads);
        segment->has_guard = false;
    }
}

static void take_body(const struct interchange *move, uint32_t index, struct node *shared, double threads)
{
    struct profile *profile = move->profile;
    struct node *node = &profile->nodes.items[index];
    LIST_EACH (id, shared->accesses) {
        struct access *access = &profile->accesses.items[*id];
        if (profile->segments.items[access->segment].per_call)
            access->bytes = times(access->bytes, threads);
    }
    LIST_OWN(move->arena, node->segments);
    LIST_EACH (id, shared->segments) {
        struct segment *segment = &profile->segments.items[*id];
        segment->count = segment->per_call ? times(segment->count, threads) : segment->count;
        segment->per_call = false;
        *LIST_PUSH(move->arena, node->segments) = *id;
    }
    node->accesses = shared->accesses;
    node->children = shared->children;
    LIST_EACH (child, node->children)
        profile->nodes.items[*child].parent = index;
    shared->segments = shared->accesses = (index_list){0};
}

static void move_outwards(struct arena *arena, struct profile *profile, uint32_t team, uint32_t index)
{
    struct node *nodes = profile->nodes.items, *shared = &nodes[index];
    struct interchange move = {arena, profile, shared->depth - 1, nodes[team].depth};
    double threads = (double)shared->iterations / (double)shared->calls;
    uint32_t innermost = shared->parent, outermost = nodes[team].children.items[0];
    shared->calls = nodes[outermost].calls;
    shared->iterations = times(shared->calls, threads);
    for (uint32_t node = innermost; node != team; node = nodes[node].parent)
        repeat_in_threads(&move, &nodes[node], threads);
    move_in_body(&move, shared);
    take_body(&move, innermost, shared, threads);
    shared->depth = move.to + 1;
    shared->trips.strides.count = move.to;
    shared->windows.count = 0;
    shared->live_words = nodes[outermost].live_words;
    shared->parent = team;
    shared->children = list_of(arena, outermost);
    nodes[outermost].parent = index;
    nodes[team].children = list_of(arena, index);
}

struct profile *team_shared_part(struct arena *arena, const struct team_nest *nest, uint32_t shared)
{
    struct profile *profile = profile_to_change(arena, nest->profile);
    struct node *nodes = profile->nodes.items;
    for (uint32_t node = shared; node != nest->outer; node = nodes[node].parent) {
        nodes[nodes[node].parent].children = list_of(arena, node);
        nodes[nodes[node].parent].accesses.count = 0;
    }
    if (nodes[shared].parent != nest->team)
        move_outwards(arena, profile, nest->team, shared);
    narrow_uses(arena, profile, nest);
    return profile;
}

struct profile *team_serial_part(struct arena *arena, const struct team_nest *nest)
{
    struct profile *profile = profile_to_change(arena, nest->profile);
    LIST_EACH (shared, nest->shared) {
        index_list *siblings = &profile->nodes.items[profile->nodes.items[*shared].parent].children,
                   kept = {0};
        LIST_EACH (sibling, *siblings)
            if (*sibling != *shared)
                *LIST_PUSH(arena, kept) = *sibling;
        *siblings = kept;
    }
    return narrow_uses(arena, profile, nest) ? profile : NULL;
}
