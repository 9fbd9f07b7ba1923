#include "profile/summary.h"

#include <stdlib.h>
#include <string.h>

static void add_work(struct work *sum, const struct work *part)
{
    sum->fp64_flops += part->fp64_flops;
    sum->fp32_flops += part->fp32_flops;
    sum->bytes_loaded += part->bytes_loaded;
    sum->bytes_stored += part->bytes_stored;
    for (int op = 0; op < OP_COUNT; op++)
        sum->ops[op] += part->ops[op];
}

static uint64_t reading_or(const struct counted_region *region, enum counter_kind counter, uint64_t otherwise)
{
    const struct counter_reading *reading = region_reading(region, counter);
    return reading ? reading->value : otherwise;
}

static struct work *regions_work(struct arena *arena, const struct profile *profile)
{
    struct work *work = ARENA_NEW(arena, struct work, profile->nodes.count);
    for (size_t i = 1; i < profile->nodes.count; i++) {
        const struct node *node = &profile->nodes.items[i];
        uint64_t fp32 = reading_or(&node->region, COUNTER_FP32_FLOPS, 0);
        uint64_t either = reading_or(&node->region, COUNTER_FLOPS, 0);
        work[i].fp64_flops = reading_or(&node->region, COUNTER_FP64_FLOPS, either > fp32 ? either - fp32 : 0);
        work[i].fp32_flops = fp32;
        if (node->parent == PROFILE_ROOT)
            add_work(&work[PROFILE_ROOT], &work[i]);
    }
    return work;
}

struct work *profile_work(struct arena *arena, const struct profile *profile)
{
    if (profile_has_regions(profile))
        return regions_work(arena, profile);
    struct work *work = ARENA_NEW(arena, struct work, profile->nodes.count);
    LIST_EACH (segment, profile->segments) {
        struct work *own = &work[segment->node];
        own->fp64_flops += segment->count * segment->fp64_flops;
        own->fp32_flops += segment->count * segment->fp32_flops;
        for (int op = 0; op < OP_COUNT; op++)
            own->ops[op] += segment->count * segment->ops[op];
    }
    LIST_EACH (access, profile->accesses) {
        struct work *own = &work[profile->segments.items[access->segment].node];
        if (access->kind == ACCESS_LOAD || access->kind == ACCESS_ATOMIC)
            own->bytes_loaded += access->bytes;
        if (access->kind == ACCESS_STORE || access->kind == ACCESS_ATOMIC)
            own->bytes_stored += access->bytes;
    }
    for (size_t i = profile->nodes.count; i-- > 1;)
        add_work(&work[profile->nodes.items[i].parent], &work[i]);
    return work;
}

/* Calls that were too short to test say nothing either way, and nor do those left out of a sample. */
static int restriction(const struct verdict *verdict)
{
    static const int ranks[PARALLELISM_COUNT] = {[PARALLELISM_PARALLEL] = 1,
                                                 [PARALLELISM_REDUCTION] = 2,
                                                 [PARALLELISM_ATOMIC] = 3,
                                                 [PARALLELISM_UNKNOWN] = 4,
                                                 [PARALLELISM_SEQUENTIAL] = 5};
    return verdict->cause == CAUSE_ONE_ITERATION || (verdict->cause == CAUSE_UNTRACED && !verdict->first.line)
               ? 0
               : ranks[verdict->parallelism];
}

struct verdict verdict_combine(struct verdict a, struct verdict b)
{
    bool first = restriction(&a) >= restriction(&b);
    struct verdict kept = first ? a : b, other = first ? b : a;
    if (kept.parallelism != PARALLELISM_SEQUENTIAL && other.evidence < kept.evidence)
        kept.evidence = other.evidence;
    return kept;
}

/* One marker can begin regions of several names. */
static int node_compare(const struct profile *profile, const struct place *a, const struct place *b)
{
    int order = place_compare(a, b);
    return order || !profile_has_regions(profile) ? order : strcmp(a->function, b->function);
}

static int by_place(const void *a, const void *b, void *context)
{
    const struct profile *profile = context;
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    int order = node_compare(profile, &profile->nodes.items[left].place, &profile->nodes.items[right].place);
    return order ? order : (left > right) - (left < right);
}

/* An enclosing context of the same loop already includes this one's work. */
static bool inside_itself(const struct profile *profile, const struct node *node)
{
    for (uint32_t above = node->parent; above != PROFILE_ROOT; above = profile->nodes.items[above].parent)
        if (node_compare(profile, &profile->nodes.items[above].place, &node->place) == 0)
            return true;
    return false;
}

static void add_context(struct source_loop *loop, const struct profile *profile, const struct node *node,
                        const struct work *work)
{
    loop->calls += node->calls;
    loop->iterations += node->iterations;
    loop->verdict = verdict_combine(loop->verdict, node->verdict);
    if (!loop->marked_by && node->marked_by && *node->marked_by)
        loop->marked_by = node->marked_by;
    if (node->scaling > loop->scaling) {
        loop->scaling = node->scaling;
        loop->doubt = node->doubt;
    }
    if (inside_itself(profile, node))
        return;
    loop->measured = loop->measured && !node->folded;
    loop->has_footprints =
        loop->has_footprints || !(node->untraced || node->folded || profile_has_regions(profile));
    add_work(&loop->work, work);
    loop->cpu_seconds += node->cpu_seconds;
    loop->cpu_samples += node->cpu_samples;
    if (node->depth < loop->depth)
        loop->depth = node->depth;
    if (node->footprint_read > loop->footprint_read)
        loop->footprint_read = node->footprint_read;
    if (node->footprint_written > loop->footprint_written)
        loop->footprint_written = node->footprint_written;
}

source_loop_list profile_source_loops(struct arena *arena, const struct profile *profile)
{
    const struct work *work = profile_work(arena, profile);
    index_list order = {0};
    for (uint32_t i = 1; i < profile->nodes.count; i++)
        *LIST_PUSH(arena, order) = i;
    if (order.count)
        qsort_r(order.items, order.count, sizeof *order.items, by_place, (void *)profile);

    source_loop_list loops = {0};
    struct source_loop *loop = NULL;
    LIST_EACH (index, order) {
        const struct node *node = &profile->nodes.items[*index];
        if (!loop || node_compare(profile, &loop->place, &node->place) != 0) {
            loop = LIST_PUSH(arena, loops);
            *loop = (struct source_loop){
                .place = node->place, .depth = node->depth, .measured = true, .verdict = node->verdict};
        }
        *LIST_PUSH(arena, loop->nodes) = *index;
        add_context(loop, profile, node, &work[*index]);
    }
    return loops;
}

static uint64_t shape_volume(const struct library_work *work)
{
    return (work->m ? work->m : 1) * work->n * (work->k ? work->k : 1);
}

void library_work_add(struct library_work *sum, const struct library_work *more)
{
    sum->seconds += more->seconds;
    sum->sends |= more->sends;
    sum->bytes_sent += more->bytes_sent;
    sum->flops += more->flops;
    sum->counted_calls += more->counted_calls;
    if (shape_volume(more) > shape_volume(sum))
        sum->m = more->m, sum->n = more->n, sum->k = more->k;
}

struct library_work profile_library_work(const struct profile *profile, enum effect effect)
{
    struct library_work sum = {0};
    LIST_EACH (node, profile->nodes)
        LIST_EACH (call, node->outside_calls)
            if (call->effect == effect)
                library_work_add(&sum, &call->library);
    return sum;
}
