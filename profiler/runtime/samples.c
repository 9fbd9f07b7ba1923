#include "profiler/runtime/samples.h"

enum { LARGEST_SAMPLED_NEST = 1 << 14 };

void snapshot_take(struct thread *thread, const struct loop *loop, count_list *snapshot)
{
    snapshot->count = loop->pieces.count;
    if (snapshot->capacity < snapshot->count) {
        snapshot->capacity = 2 * snapshot->count;
        snapshot->items = ARENA_NEW(&thread->arena, uint64_t, snapshot->capacity);
    }
    for (size_t i = 0; i < snapshot->count; i++)
        snapshot->items[i] = *loop->pieces.items[i]->count;
}

void samples_begin_call(struct thread *thread, struct level *level)
{
    struct loop *loop = level->loop;
    if (*loop->calls > loop->samples.passed)
        strata_skip(&loop->samples, *loop->calls - loop->samples.passed);
    level->sample = strata_step(&thread->arena, &loop->samples);
    if (!level->sample && loop->traced_calls < *loop->calls)
        level->sample = strata_vacancy(&thread->arena, &loop->samples);
    if (loop->pieces.count > LARGEST_SAMPLED_NEST)
        level->sample = NULL;
    if (level->sample || !thread->exhaustive)
        snapshot_take(thread, loop, &level->before_call);
    thread->spent.analysis += loop->pieces.count / 16;
}

/* A loop's pieces begin with the one that counts its calls. */
static void count_loop(struct arena *arena, struct call_sample *sample, const struct piece *piece,
                       uint64_t count)
{
    const struct loop *loop = piece->context->loops[piece->site->region];
    if (loop && piece->count == loop->calls)
        *LIST_PUSH(arena, sample->nodes) = (struct node_count){loop->id, count, 0};
    if (loop && piece->count == loop->iterations && sample->nodes.count &&
        sample->nodes.items[sample->nodes.count - 1].node == loop->id)
        sample->nodes.items[sample->nodes.count - 1].iterations = count;
}

void samples_end_call(struct thread *thread, struct level *level)
{
    if (!level->sample)
        return;
    const struct loop *loop = level->loop;
    struct arena *arena = &level->sample->arena;
    struct call_sample *sample = level->sample->item = ARENA_NEW(arena, struct call_sample, 1);
    for (uint32_t l = 0; l + 1 < loop->depth; l++)
        *LIST_PUSH(arena, sample->index) = thread->now.index[l];
    for (size_t i = 0; i < loop->pieces.count; i++) {
        uint64_t count = count_since(loop, &level->before_call, i);
        if (!count)
            continue;
        *LIST_PUSH(arena, sample->segments) = (struct segment_count){loop->pieces.items[i]->id, count};
        count_loop(arena, sample, loop->pieces.items[i], count);
    }
    LIST_EACH (tally, level->touched)
        *LIST_PUSH(arena, sample->arrays) =
            (struct array_footprint){(*tally)->id, (*tally)->levels[loop->depth - 1].bytes};
}

static bool same_call(const struct call_sample *a, const struct call_sample *b)
{
    if (a->segments.count != b->segments.count || a->arrays.count != b->arrays.count)
        return false;
    for (size_t i = 0; i < a->segments.count; i++)
        if (a->segments.items[i].segment != b->segments.items[i].segment ||
            a->segments.items[i].count != b->segments.items[i].count)
            return false;
    for (size_t i = 0; i < a->arrays.count; i++)
        if (a->arrays.items[i].array != b->arrays.items[i].array ||
            memcmp(&a->arrays.items[i].bytes, &b->arrays.items[i].bytes, sizeof(struct footprint)) != 0)
            return false;
    return true;
}

static void add_sample(struct arena *arena, struct node *node, const struct call_sample *sample,
                       uint64_t weight)
{
    LIST_EACH (kept, node->samples) {
        if (same_call(kept, sample)) {
            kept->weight += weight;
            return;
        }
    }
    struct call_sample *copy = LIST_PUSH(arena, node->samples);
    *copy = *sample;
    copy->weight = weight;
    LIST_OWN(arena, copy->nodes);
    LIST_OWN(arena, copy->segments);
    LIST_OWN(arena, copy->arrays);
}

/* For each stratum, the nearest sample; NULL if there is none at all. */
static const struct call_sample *nearest(const struct strata *strata, uint64_t stratum)
{
    stratum = stratum < STRATA ? stratum : STRATA - 1;
    for (uint64_t distance = 0; distance < STRATA; distance++) {
        if (distance <= stratum && strata->slots[stratum - distance].item)
            return strata->slots[stratum - distance].item;
        if (stratum + distance < STRATA && strata->slots[stratum + distance].item)
            return strata->slots[stratum + distance].item;
    }
    return NULL;
}

void samples_export(struct arena *arena, const struct loop *loop, struct node *node)
{
    const struct strata *strata = &loop->samples;
    if (!strata->slots || !nearest(strata, 0) || loop->pieces.count > LARGEST_SAMPLED_NEST)
        return;
    for (uint64_t i = 0, given = 0; given < node->calls; i++) {
        uint64_t end = (i + 1) << strata->width_log2;
        end = i + 1 < STRATA && end < node->calls ? end : node->calls;
        add_sample(arena, node, nearest(strata, i), end - given);
        given = end;
    }
}
