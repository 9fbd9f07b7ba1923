#include "profiler/runtime/conflicts.h"

#include "profiler/runtime/budget.h"
#include "profiler/runtime/dependence.h"
#include "profiler/runtime/overlap.h"
#include "profiler/runtime/paint.h"

enum { SEARCH_ALLOWANCE = 1 << 16, WORK_PER_SEARCH_STEP = 64 };
/* Every store is tested against every access, which in a loop round thousands of them must end somewhere. */
enum { PAIR_ALLOWANCE = 1 << 22 };

static bool moves_between_arrays(const struct thread *thread, const struct box *box)
{
    return box->probe->switched_at > thread->now.call_start[thread->now.depth - 1];
}

/* Storage that begins afresh in each iteration carries nothing. */
static bool is_own_storage(const struct thread *thread, const struct box *box)
{
    return box->probe->tally->born_at >= thread->now.call_start[thread->now.depth - 1] ||
           box->probe->tally->levels[thread->now.depth - 1].renewed;
}

static bool is_testable(const struct thread *thread, const struct box *box)
{
    return box->kind != BOX_IRREGULAR && box->observed && !moves_between_arrays(thread, box) &&
           !is_own_storage(thread, box);
}

static void doubt(struct loop *loop, const struct probe *store)
{
    if (!loop->doubted)
        loop->doubted = store;
}

/* What each iteration of an inner loop writes before it reads, each iteration of this one does too. */
static bool is_scratch_further_in(const struct loop *loop, const struct probe *store,
                                  const struct probe *other)
{
    for (const struct loop *inner = store->owner; inner != loop; inner = inner->parent)
        if (store->overwrites >> (inner->depth - 1) & 1 && loop_contains(inner, other->owner) &&
            inner->compared_whole_iterations && !inner->doubted && !known_sequential(inner))
            return true;
    return false;
}

struct cover {
    uint64_t inside, outside; /* bytes of a box that the stores reach, and that they do not */
    uint64_t stored;          /* in all iterations */
};

/* What the stores that stay in place do for a box in one iteration. */
static struct cover cover_of(struct thread *thread, const struct box *box, box_list boxes, int64_t iteration)
{
    struct arena scratch = {0};
    const struct box **slices = ARENA_NEW(&scratch, const struct box *, boxes.count + 1);
    const struct tally *tally = box->probe->tally;
    struct cover cover = {0};
    size_t count = 0;
    LIST_EACH (store, boxes) {
        if (store->probe->tally != tally || !box_stores(store))
            continue;
        cover.stored += store->executions * (uint64_t)store->width;
        if (is_testable(thread, store) && !store->axes[0].step)
            slices[count++] = box_slice(&scratch, store, iteration);
    }
    slices[count] = box_slice(&scratch, box, iteration);
    uint64_t steps = 0;
    cover.outside = paint_boxes(slices, count + 1, tally->reach, &steps).touched -
                    paint_boxes(slices, count, tally->reach, &steps).touched;
    cover.inside = paint_boxes(slices + count, 1, tally->reach, &steps).touched - cover.outside;
    thread->spent.analysis += steps / 4 + boxes.count;
    arena_free(&scratch);
    return cover;
}

/* Whether every iteration uses the storage in the same way, so that two whole ones show if it is scratch. */
static bool reuses_storage(struct thread *thread, const struct box *store, const struct box *other,
                           box_list boxes)
{
    bool fixed = !other->axes[0].step;
    int64_t trips = other->axes[0].trips;
    if (store->axes[0].step || (fixed && box_stores(other)) || other->kind != BOX_EXACT)
        return fixed && !store->axes[0].step;
    /* A store that some iterations skip must leave enough for each of them to read. */
    if (store->kind != BOX_EXACT) {
        struct cover first = cover_of(thread, other, boxes, 0);
        return fixed && (axis_steers(other, 0) || first.inside * (uint64_t)trips <= first.stored);
    }
    /* What is affine, and covered in the first iteration and the last, is covered in between. */
    return (fixed && !axis_steers(store, 0) && !axis_steers(other, 0)) ||
           (!cover_of(thread, other, boxes, trips - 1).outside && !cover_of(thread, other, boxes, 0).outside);
}

static void judge(struct thread *thread, const struct box *store, const struct box *other, box_list boxes,
                  enum overlap overlap)
{
    struct loop *loop = thread->level->loop;
    level_mask level = (level_mask)(1U << (loop->depth - 1));
    struct probe *one = store->probe, *two = other->probe;
    if (one->updates & two->updates & level && one->site->update == two->site->update) {
        one->conflicts |= level;
        two->conflicts |= box_stores(other) ? level : 0;
        loop->partly_tested |= overlap == OVERLAP_POSSIBLE;
    } else if (reuses_storage(thread, store, other, boxes) ||
               (box_stores(other) && reuses_storage(thread, other, store, boxes))) {
        if (!loop->compared_whole_iterations && !is_scratch_further_in(loop, one, two))
            doubt(loop, one);
    } else if (overlap == OVERLAP_POSSIBLE) {
        if (!loop->complete_work)
            doubt(loop, one);
    } else if (box_stores(other)) {
        dependence_found(thread, level, CAUSE_WRITE_AFTER_WRITE, one, two);
    } else if (overlap == OVERLAP_FIRST_EARLIER) {
        dependence_found(thread, level, CAUSE_READ_AFTER_WRITE, one, two);
    } else {
        dependence_found(thread, level, CAUSE_WRITE_AFTER_READ, two, one);
    }
}

/* Whether the last iteration overwrites all that the others wrote. */
static bool rewrites_all(const struct box *box)
{
    for (uint32_t axis = 1; axis < box->axis_count; axis++)
        if (box->axes[axis].trips_step[0] < 0)
            return false;
    return box->kind == BOX_EXACT && !box->axes[0].step;
}

static void test_store(struct thread *thread, const struct box *store, box_list boxes, int64_t *steps_left)
{
    const struct loop *loop = thread->level->loop;
    LIST_EACH (other, boxes) {
        if (other->probe->tally != store->probe->tally || (box_stores(other) && other < store) ||
            !is_testable(thread, other))
            continue;
        enum overlap overlap = boxes_overlap(store, other, steps_left);
        if (overlap != OVERLAP_NONE)
            judge(thread, store, other, boxes, overlap);
        if (known_sequential(loop))
            return;
    }
}

void conflicts_test(struct thread *thread, box_list boxes)
{
    struct loop *loop = thread->level->loop;
    int64_t allowed = SEARCH_ALLOWANCE + (int64_t)(call_work(thread, thread->level) / WORK_PER_SEARCH_STEP),
            steps_left = allowed, pairs_left = PAIR_ALLOWANCE + allowed;
    LIST_EACH (box, boxes) {
        struct probe *probe = box->probe;
        bool settled = is_own_storage(thread, box) || (is_testable(thread, box) && box->proven);
        if (!settled &&
            (box_stores(box) || probe->tally->unseen_store_at >= thread->now.call_start[loop->depth - 1]))
            loop->partly_tested = true;
        if (!box_stores(box) || known_sequential(loop))
            continue;
        if (probe->overwrites >> (loop->depth - 1) & 1 && !is_own_storage(thread, box) && !rewrites_all(box))
            leftovers_note(thread, probe->tally);
        if (!is_testable(thread, box))
            continue;
        pairs_left -= (int64_t)boxes.count;
        loop->partly_tested |= pairs_left < 0;
        if (pairs_left >= 0)
            test_store(thread, box, boxes, &steps_left);
        else if (!loop->complete_work)
            doubt(loop, probe);
    }
    thread->spent.analysis += (uint64_t)(allowed - steps_left);
}
