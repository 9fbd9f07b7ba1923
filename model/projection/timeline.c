#include "model/projection/timeline.h"

#include "model/projection/libraries.h"

#include <math.h>

struct builder {
    struct arena *arena;
    const struct profile *profile;
    struct timeline *timelines;
    double message_bytes;
    /* For each node. */
    uint32_t *next_sibling; /* in running order; PROFILE_ROOT after the last */
    bool *ordered;
    index_list *accesses_after; /* its parent's accesses that follow it */
};

static void place_after(struct builder *builder, uint32_t **link, uint32_t child)
{
    if (!builder->ordered[child]) {
        builder->ordered[child] = true;
        builder->next_sibling[child] = **link;
        **link = child;
    }
    *link = &builder->next_sibling[child];
}

/* Merges the orders of all iterations into one that has each child once, and returns its first. */
static uint32_t order_children(struct builder *builder, const struct node *node)
{
    uint32_t first = PROFILE_ROOT, *link = &first;
    LIST_EACH (order, node->orders) {
        link = &first;
        LIST_EACH (child, order->children)
            place_after(builder, &link, *child);
    }
    while (*link != PROFILE_ROOT)
        link = &builder->next_sibling[*link];
    LIST_EACH (child, node->children)
        if (!builder->ordered[*child])
            place_after(builder, &link, *child);
    return first;
}

/* The index of the touch for a loop that is being visited, added with those around it if it is new. */
static uint32_t loop_touch(struct builder *builder, struct timeline *timeline, uint32_t node)
{
    if (timeline->touches.count) {
        const struct touch *touches = timeline->touches.items;
        uint32_t open = (uint32_t)timeline->touches.count - 1;
        while (open && !(touches[open].is_loop && touches[open].node == node))
            open = touches[open].parent;
        if (touches[open].node == node)
            return open;
    }
    uint32_t parent =
        node == PROFILE_ROOT ? 0 : loop_touch(builder, timeline, builder->profile->nodes.items[node].parent);
    *LIST_PUSH(builder->arena, timeline->touches) =
        (struct touch){.node = node, .is_loop = true, .parent = parent};
    return (uint32_t)timeline->touches.count - 1;
}

/* Accesses with no loop between them that touches the array count as one touch. */
static struct touch *code_touch(struct builder *builder, struct timeline *timeline, uint32_t node)
{
    uint32_t parent = loop_touch(builder, timeline, node);
    struct touch *last = &timeline->touches.items[timeline->touches.count - 1];
    if (!last->is_loop && last->parent == parent)
        return last;
    struct touch *touch = LIST_PUSH(builder->arena, timeline->touches);
    *touch = (struct touch){.node = node, .parent = parent};
    return touch;
}

static void add_traffic(struct traffic *sum, struct traffic more)
{
    if (more.bytes > sum->bytes)
        sum->place = more.place;
    sum->bytes += more.bytes;
    sum->times = fmax(sum->times, more.times);
}

static bool is_escape(const struct access *access)
{
    return access->kind == ACCESS_ESCAPE || access->kind == ACCESS_ESCAPE_READ;
}

static void add_access(struct touch *touch, enum access_kind kind, struct traffic traffic)
{
    if (kind != ACCESS_STORE)
        add_traffic(&touch->read, traffic);
    if (kind != ACCESS_LOAD && kind != ACCESS_ESCAPE_READ)
        add_traffic(&touch->written, traffic);
}

static void note_share(struct builder *builder, const struct access *access, const struct array_share *share)
{
    const struct segment *segment = &builder->profile->segments.items[access->segment];
    struct timeline *timeline = &builder->timelines[share->array];
    double part =
        access->bytes ? (double)share->bytes / (double)access->bytes : 1 / (double)access->arrays.count;
    struct traffic traffic = {(double)share->bytes, part * (double)segment->count, &access->place};
    enum access_kind kind = access->kind;
    if (is_escape(access)) {
        struct escape escape = escape_of(builder->profile, access, builder->message_bytes);
        traffic.bytes = traffic.times * fmin(escape.most_bytes, timeline->bytes);
        kind = escape.kind;
    }
    if (traffic.bytes <= 0 || traffic.times <= 0)
        return;
    timeline->reach_bytes = fmax(timeline->reach_bytes, traffic.bytes / traffic.times);
    struct touch *touch = code_touch(builder, timeline, segment->node);
    add_access(touch, kind, traffic);
    while (is_escape(access) && touch != timeline->touches.items) {
        touch = &timeline->touches.items[touch->parent];
        add_access(touch, kind, traffic);
    }
}

static void note_accesses(struct builder *builder, index_list accesses)
{
    LIST_EACH (index, accesses) {
        const struct access *access = &builder->profile->accesses.items[*index];
        LIST_EACH (share, access->arrays)
            note_share(builder, access, share);
    }
}

static void visit(struct builder *builder, uint32_t index)
{
    const struct node *node = &builder->profile->nodes.items[index];
    LIST_EACH (use, node->uses) {
        struct timeline *timeline = &builder->timelines[use->array];
        uint32_t touch = loop_touch(builder, timeline, index);
        timeline->touches.items[touch].use = use;
    }
    index_list first_accesses = {0};
    LIST_EACH (access, node->accesses) {
        uint32_t after = builder->profile->accesses.items[*access].after;
        index_list *list = after == PROFILE_ROOT ? &first_accesses : &builder->accesses_after[after];
        *LIST_PUSH(builder->arena, *list) = *access;
    }
    note_accesses(builder, first_accesses);
    for (uint32_t child = order_children(builder, node); child; child = builder->next_sibling[child]) {
        visit(builder, child);
        note_accesses(builder, builder->accesses_after[child]);
    }
}

static void measure_arrays(const struct profile *profile, struct timeline *timelines)
{
    LIST_EACH (node, profile->nodes)
        LIST_EACH (use, node->uses)
            timelines[use->array].reach_bytes =
                fmax(timelines[use->array].reach_bytes, (double)use->largest.touched);
    for (size_t i = 0; i < profile->arrays.count; i++) {
        const struct array *array = &profile->arrays.items[i];
        timelines[i].bytes =
            fmax(array->storage == STORAGE_FOREIGN ? 0 : (double)array->bytes, timelines[i].reach_bytes);
    }
}

static void mark_ends(struct timeline *timeline)
{
    for (uint32_t i = (uint32_t)timeline->touches.count; i-- > 0;) {
        struct touch *touch = &timeline->touches.items[i], *parent = &timeline->touches.items[touch->parent];
        if (!touch->end)
            touch->end = i + 1;
        if (!parent->end)
            parent->end = touch->end;
    }
}

struct timeline *array_timelines(struct arena *arena, const struct profile *profile)
{
    struct builder builder = {.arena = arena,
                              .profile = profile,
                              .timelines = ARENA_NEW(arena, struct timeline, profile->arrays.count),
                              .message_bytes = mean_message_bytes(profile),
                              .next_sibling = ARENA_NEW(arena, uint32_t, profile->nodes.count),
                              .ordered = ARENA_NEW(arena, bool, profile->nodes.count),
                              .accesses_after = ARENA_NEW(arena, index_list, profile->nodes.count)};
    measure_arrays(profile, builder.timelines);
    visit(&builder, PROFILE_ROOT);
    for (size_t i = 0; i < profile->arrays.count; i++)
        mark_ends(&builder.timelines[i]);
    return builder.timelines;
}
