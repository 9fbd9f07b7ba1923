#include "profiler/runtime/footprints.h"

#include "base/integers.h"
#include "profiler/runtime/budget.h"
#include "profiler/runtime/dependence.h"
#include "profiler/runtime/paint.h"

static uint64_t sum(uint64_t a, uint64_t b)
{
    return a + b;
}

static uint64_t difference(uint64_t a, uint64_t b)
{
    return a - b;
}

static inline struct footprint each(uint64_t (*combine)(uint64_t, uint64_t), struct footprint a,
                                    struct footprint b)
{
    return (struct footprint){combine(a.read, b.read), combine(a.written, b.written),
                              combine(a.exposed, b.exposed), combine(a.touched, b.touched)};
}

static struct footprint all(uint64_t bytes)
{
    return (struct footprint){bytes, bytes, bytes, bytes};
}

static struct footprint scaled(struct footprint bytes, uint64_t times, uint64_t over)
{
    return (struct footprint){scale(bytes.read, times, over), scale(bytes.written, times, over),
                              scale(bytes.exposed, times, over), scale(bytes.touched, times, over)};
}

static struct footprint fresh_so_far(const struct tally *tally, uint32_t level)
{
    struct footprint total = tally->fresh[0];
    for (uint32_t l = 1; l <= level; l++)
        total = each(sum, total, tally->fresh[l]);
    return total;
}

void footprints_join(struct thread *thread, struct tally *tally)
{
    for (uint32_t l = age_of(&thread->now, tally->touched_at).calls; l < thread->now.depth; l++) {
        struct level *level = level_at(thread, l);
        tally->levels[l] = (struct tally_level){.bytes = fresh_so_far(tally, l),
                                                .scratch = tally->born_at >= thread->now.call_start[l],
                                                .use = tally->levels[l].use};
        *LIST_PUSH(&thread->arena, level->touched) = tally;
    }
    tally->touched_at = thread->now.clock;
}

void footprints_collect(struct thread *thread)
{
    uint32_t l = thread->now.depth - 1;
    LIST_EACH (touched, thread->level->touched) {
        struct tally *tally = *touched;
        /* Storage that begins afresh in each iteration was counted as new each time. */
        tally->levels[l].bytes = each(
            smaller, each(difference, fresh_so_far(tally, l), tally->levels[l].bytes), all(tally->capacity));
    }
}

static struct footprint moved_by(const struct box *box, uint64_t bytes)
{
    bool reads = box->probe->site->kind != ACCESS_STORE;
    return (struct footprint){reads ? bytes : 0, box_stores(box) ? bytes : 0, reads ? bytes : 0, bytes};
}

/* A run-time length is taken at its mean. */
static uint64_t bytes_of(const struct box *box)
{
    const struct probe *probe = box->probe;
    if (box->kind != BOX_IRREGULAR || probe->site->bytes_counter == SITE_NONE)
        return box->executions * larger(probe->length, 1);
    return scale(probe->piece->context->counters[probe->site->bytes_counter], box->executions,
                 *probe->piece->count);
}

static bool used_in_call(const struct probe *probe, const struct tally *tally, uint64_t since)
{
    LIST_EACH (share, probe->shares)
        if (share->tally == tally)
            return share == probe->share || share->left_at > since;
    return false;
}

/* In a sequential loop, a load that follows a store in the code may come before it in time. */
static bool may_read_ahead(const struct box *box, const struct loop *loop)
{
    for (const struct loop *inner = box->probe->owner; !box_stores(box) && inner != loop->parent;
         inner = inner->parent)
        if (known_sequential(inner) && box->axes[inner->depth - loop->depth].step)
            return true;
    return false;
}

/* As the store of `a[i] += x` repeats its load. Both are in one piece of code, so they first ran close
 * together. */
static bool repeats_any(const struct box *box, const struct box *const *others, size_t count)
{
    enum { NEIGHBOURS = 1024 };
    for (size_t i = count > NEIGHBOURS ? count - NEIGHBOURS : 0; i < count; i++) {
        bool same = others[i]->probe->piece == box->probe->piece && others[i]->base == box->base &&
                    others[i]->width == box->width;
        for (uint32_t axis = 0; same && axis < box->axis_count; axis++)
            same = others[i]->axes[axis].step == box->axes[axis].step;
        if (same)
            return true;
    }
    return false;
}

/* Irregular accesses are taken to touch new bytes each time, until they fill the range that they were seen
 * in. The traced iterations need not reach the end of that range, least of all in a single pass over it. */
static struct footprint estimate_array(struct thread *thread, const struct tally *tally, box_list boxes,
                                       const struct box **regular)
{
    struct footprint moved = {0}, scattered = {0};
    int64_t lowest = INT64_MAX, highest = 0;
    size_t count = 0;
    bool out_of_order = false;
    LIST_EACH (box, boxes) {
        const struct probe *probe = box->probe;
        if (!used_in_call(probe, tally, thread->now.call_start[thread->now.depth - 1]))
            continue;
        struct footprint bytes = moved_by(box, bytes_of(box));
        if (box->kind != BOX_IRREGULAR) {
            if (repeats_any(box, regular, count))
                bytes.touched = 0;
            regular[count++] = box;
            out_of_order |= may_read_ahead(box, thread->level->loop);
            moved = each(sum, moved, bytes);
            continue;
        }
        scattered = each(sum, scattered, bytes);
        lowest = probe->traced && probe->lowest < lowest ? probe->lowest : lowest;
        highest = probe->traced && probe->highest > highest ? probe->highest : highest;
    }
    uint64_t steps = 0, range = highest > lowest ? (uint64_t)(highest - lowest) : tally->capacity;
    struct footprint painted = each(smaller, paint_boxes(regular, count, tally->reach, &steps), moved);
    if (out_of_order)
        painted.exposed = painted.read;
    thread->level->loop->estimate_events += steps / 4 + boxes.count / 4;
    return each(smaller,
                each(larger, painted,
                     each(smaller, scattered,
                          all(scattered.touched <= 2 * range ? range + range / 2 : range + range / 16))),
                all(tally->capacity));
}

static struct footprint total_of(const struct thread *thread)
{
    struct footprint total = {0};
    LIST_EACH (tally, thread->level->touched)
        total = each(sum, total, (*tally)->levels[thread->now.depth - 1].bytes);
    return total;
}

/* A call of the same work that was traced whole knows better than the guess about irregular accesses. */
static void hold_to_complete_call(struct thread *thread)
{
    const struct loop *loop = thread->level->loop;
    uint64_t work = call_work(thread, thread->level);
    if (work > loop->complete_work + loop->complete_work / 100)
        return;
    LIST_EACH (tally, thread->level->touched) {
        struct tally_level *own = &(*tally)->levels[loop->depth - 1];
        if (own->use && own->use->key.loop == loop && own->use->counted.touched)
            own->bytes = each(smaller, own->bytes, own->use->counted);
    }
    struct footprint total = total_of(thread);
    LIST_EACH (tally, thread->level->touched) {
        struct footprint *bytes = &(*tally)->levels[loop->depth - 1].bytes;
        if (total.read > loop->footprint_read)
            bytes->read = scale(bytes->read, loop->footprint_read, total.read);
        if (total.written > loop->footprint_written)
            bytes->written = scale(bytes->written, loop->footprint_written, total.written);
        bytes->exposed = smaller(bytes->exposed, bytes->read);
        bytes->touched = smaller(bytes->touched, bytes->read + bytes->written);
    }
}

void footprints_estimate(struct arena *arena, struct thread *thread, box_list boxes)
{
    const struct box **regular = ARENA_NEW(arena, const struct box *, boxes.count);
    bool irregular = false;
    LIST_EACH (box, boxes)
        irregular |= box->kind != BOX_EXACT;
    LIST_EACH (tally, thread->level->touched) {
        struct tally_level *own = &(*tally)->levels[thread->now.depth - 1];
        struct footprint estimate = estimate_array(thread, *tally, boxes, regular);
        /* A traced load looks exposed when the store before it was not traced. */
        own->bytes.exposed = smaller(own->bytes.exposed, estimate.exposed);
        own->bytes = each(larger, own->bytes, estimate);
    }
    if (irregular)
        hold_to_complete_call(thread);
}

static struct use *use_of(struct thread *thread, struct loop *loop, struct tally *tally)
{
    struct use *use = tally->levels[loop->depth - 1].use;
    if (use && use->key.loop == loop)
        return use;
    struct use_key key;
    memset(&key, 0, sizeof key); /* its bytes are hashed */
    key.loop = loop;
    key.tally = tally;
    HASH_FIND(hh, thread->use_table, &key, sizeof key, use);
    if (!use) {
        use = *LIST_PUSH(&thread->arena, loop->uses) = ARENA_NEW(&thread->arena, struct use, 1);
        use->key = key;
        use->value.array = tally->id;
        HASH_ADD(hh, thread->use_table, key, sizeof key, use);
    }
    return tally->levels[loop->depth - 1].use = use;
}

void footprints_record(struct thread *thread)
{
    const struct level *level = thread->level;
    struct loop *loop = level->loop;
    LIST_EACH (tally, level->touched) {
        const struct tally_level *own = &(*tally)->levels[loop->depth - 1];
        struct use *use = use_of(thread, loop, *tally);
        enum sharing sharing = own->scratch || own->renewed ? SHARING_PRIVATE : SHARING_PLAIN;
        array_use_add(&use->value, &(struct array_use){(*tally)->id, sharing, 1, own->bytes, own->bytes});
        if (!level->incomplete)
            use->counted = each(larger, use->counted, own->bytes);
    }
    struct footprint total = total_of(thread);
    uint64_t work = call_work(thread, level);
    loop->footprint_read = larger(loop->footprint_read, total.read);
    loop->footprint_written = larger(loop->footprint_written, total.written);
    loop->recorded_calls++;
    loop->recorded_work += work;
    loop->largest_recorded_work = larger(loop->largest_recorded_work, work);
    if (!level->incomplete)
        loop->complete_work = larger(loop->complete_work, work);
}

void footprints_export(struct arena *arena, const struct loop *loop, struct node *node)
{
    uint64_t work = 0;
    LIST_EACH (piece, loop->pieces)
        work += *(*piece)->count * (*piece)->site->events;
    node->footprint_read = loop->footprint_read;
    node->footprint_written = loop->footprint_written;
    LIST_EACH (recorded, loop->uses) {
        struct array_use use = (*recorded)->value;
        if (use.calls && loop->recorded_calls < node->calls) {
            use.calls = larger(scale(use.calls, node->calls, loop->recorded_calls), 1);
            use.total = each(smaller, scaled(use.total, work, larger(loop->recorded_work, 1)),
                             scaled(use.largest, use.calls, 1));
            use.total = each(larger, use.total, use.largest);
        }
        if (use.calls)
            *LIST_PUSH(arena, node->uses) = use;
    }
}
