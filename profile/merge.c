#include "profile/merge.h"

#include "profile/keys.h"
#include "profile/regions.h"
#include "profile/renumber.h"
#include "profile/summary.h"
#include "profile/warnings.h"

#include <string.h>

/* For each node, so that a job's profile does not grow with its threads. */
enum { SAMPLE_LIMIT = 32 };

/* For records that start with their key. Those that `sum` lacks are numbered in order after its own. */
static uint32_t *match_keys(struct arena *arena, const void *sum, size_t sum_count, const void *part,
                            size_t part_count, size_t size)
{
    uint32_t *indices = keys_find(arena, part, part_count, sum, sum_count, size), next = (uint32_t)sum_count;
    for (size_t i = 0; i < part_count; i++)
        if (indices[i] == KEY_ABSENT)
            indices[i] = next++;
    return indices;
}

static void keep_larger(uint64_t *kept, uint64_t other)
{
    if (other > *kept)
        *kept = other;
}

static void merge_pattern(struct pattern *sum, const struct pattern *part)
{
    for (size_t level = 0; level < sum->strides.count && level < part->strides.count; level++) {
        struct stride *kept = &sum->strides.items[level], other = part->strides.items[level];
        if (kept->step == other.step)
            kept->matched += other.matched;
        else if (other.matched > kept->matched)
            kept->step = other.step, kept->matched = other.matched;
        kept->seen += other.seen;
    }
}

static void merge_array(struct arena *arena, struct array *sum, const struct array *part)
{
    (void)arena;
    keep_larger(&sum->bytes, part->bytes);
    if (!sum->name[0])
        sum->name = part->name;
}

static void merge_segment(struct arena *arena, struct segment *sum, const struct segment *part)
{
    (void)arena;
    sum->count += part->count;
    merge_pattern(&sum->guard_first, &part->guard_first);
    merge_pattern(&sum->guard_last, &part->guard_last);
    sum->has_guard = sum->has_guard && part->has_guard && sum->guard_first.base == part->guard_first.base &&
                     pattern_exact(&sum->guard_first);
}

static void merge_access(struct arena *arena, struct access *sum, const struct access *part)
{
    sum->bytes += part->bytes;
    sum->conflict_levels |= part->conflict_levels;
    merge_pattern(&sum->pattern, &part->pattern);
    LIST_EACH (share, part->arrays) {
        size_t i = 0;
        while (i < sum->arrays.count && sum->arrays.items[i].array != share->array)
            i++;
        if (i == sum->arrays.count)
            LIST_PUSH(arena, sum->arrays)->array = share->array;
        sum->arrays.items[i].bytes += share->bytes;
    }
}

static void merge_use(struct arena *arena, struct node *sum, const struct array_use *part)
{
    LIST_EACH (use, sum->uses) {
        if (use->array == part->array) {
            array_use_add(use, part);
            return;
        }
    }
    *LIST_PUSH(arena, sum->uses) = *part;
}

static void merge_order(struct arena *arena, struct node *sum, const struct child_order *part)
{
    size_t bytes = part->children.count * sizeof *part->children.items;
    LIST_EACH (order, sum->orders) {
        if (order->children.count == part->children.count &&
            (!bytes || memcmp(order->children.items, part->children.items, bytes) == 0)) {
            order->iterations += part->iterations;
            return;
        }
    }
    *LIST_PUSH(arena, sum->orders) = *part;
}

static void merge_outside_call(struct arena *arena, struct node *sum, const struct outside_call *part)
{
    LIST_EACH (call, sum->outside_calls) {
        if (place_compare(&call->place, &part->place) == 0 && strcmp(call->callee, part->callee) == 0) {
            call->count += part->count;
            library_work_add(&call->library, &part->library);
            return;
        }
    }
    *LIST_PUSH(arena, sum->outside_calls) = *part;
}

static void merge_samples(struct arena *arena, struct node *sum, const struct node *part)
{
    LIST_EACH (sample, part->samples) {
        if (sum->samples.count < SAMPLE_LIMIT)
            *LIST_PUSH(arena, sum->samples) = *sample;
        else
            sum->samples.items[(sample - part->samples.items) % SAMPLE_LIMIT].weight += sample->weight;
    }
    LIST_EACH (window, part->windows)
        if (sum->windows.count < SAMPLE_LIMIT)
            *LIST_PUSH(arena, sum->windows) = *window;
}

/* Every thread has a root. Their children ran in no known order, and are listed one thread after another. */
static void merge_root(struct arena *arena, struct node *sum, const struct node *part)
{
    LIST_EACH (order, part->orders) {
        if (!sum->orders.count)
            LIST_PUSH(arena, sum->orders)->iterations = 1;
        LIST_EACH (child, order->children)
            *LIST_PUSH(arena, sum->orders.items[0].children) = *child;
    }
}

static void merge_loop(struct arena *arena, struct node *sum, const struct node *part)
{
    if (part->calls && (!sum->calls || part->fewest_trips < sum->fewest_trips))
        sum->fewest_trips = part->fewest_trips;
    sum->calls += part->calls;
    sum->iterations += part->iterations;
    keep_larger(&sum->most_trips, part->most_trips);
    keep_larger(&sum->footprint_read, part->footprint_read);
    keep_larger(&sum->footprint_written, part->footprint_written);
    merge_pattern(&sum->trips, &part->trips);
    sum->verdict = verdict_combine(sum->verdict, part->verdict);
    LIST_EACH (use, part->uses)
        merge_use(arena, sum, use);
    LIST_EACH (order, part->orders)
        merge_order(arena, sum, order);
    merge_samples(arena, sum, part);
}

static void merge_node(struct arena *arena, struct node *sum, const struct node *part)
{
    sum->orders_incomplete |= part->orders_incomplete;
    sum->untraced &= part->untraced;
    sum->cpu_seconds += part->cpu_seconds;
    sum->outside_seconds += part->outside_seconds;
    sum->cpu_samples += part->cpu_samples;
    region_add(&sum->region, &part->region);
    if (!sum->marked_by || !*sum->marked_by)
        sum->marked_by = part->marked_by;
    LIST_EACH (call, part->outside_calls)
        merge_outside_call(arena, sum, call);
    if (part->depth == 0)
        merge_root(arena, sum, part);
    else
        merge_loop(arena, sum, part);
}

#define MATCH(list)                                                                            \
    match_keys(&scratch, sum->list.items, sum->list.count, part->list.items, part->list.count, \
               sizeof *sum->list.items)

#define MERGE(list, merge_one)                                                           \
    for (size_t i = 0; i < part->list.count; i++) {                                      \
        if (numbering.list[i] < sum->list.count)                                         \
            merge_one(arena, &sum->list.items[numbering.list[i]], &part->list.items[i]); \
        else                                                                             \
            *LIST_PUSH(arena, sum->list) = part->list.items[i];                          \
    }

void profile_merge(struct arena *arena, struct profile *sum, struct profile *part)
{
    struct arena scratch = {0};
    struct numbering numbering = {MATCH(arrays), MATCH(nodes), MATCH(segments), MATCH(accesses)};
    profile_renumber(part, &numbering);
    MERGE(arrays, merge_array)
    MERGE(nodes, merge_node)
    MERGE(segments, merge_segment)
    MERGE(accesses, merge_access)
    sum->partial |= part->partial;
    counting_add(arena, &sum->counting, &part->counting);
    LIST_EACH (warning, part->warnings)
        profile_warn_once(arena, sum, *warning);
    if (!sum->producer ||
        (sum->cpu.source == CPU_UNKNOWN &&
         part->nodes.items[PROFILE_ROOT].cpu_seconds > sum->nodes.items[PROFILE_ROOT].cpu_seconds / 2)) {
        sum->producer = part->producer;
        sum->cpu = part->cpu;
    }
    arena_free(&scratch);
}
