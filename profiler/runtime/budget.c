#include "profiler/runtime/budget.h"

#include "profiler/runtime/views.h"
#include "profiler/runtime/windows.h"

/* A traced event takes about a hundred times as long as an untraced one. */
enum {
    WORK_PER_ROUTINE_EVENT = 512,
    FIRST_ITERATIONS = 2, /* of every traced call: enough to show a stride */
    SHORT_CALL = 400,     /* events; cheaper to trace than to divert */
    DIVERSION_COST = 24,  /* events, and one more for every few pieces */
    OPENING_ALLOWANCE = 1 << 14,
    SAMPLE_ALLOWANCE = 1 << 16,
    WORK_PER_SAMPLE_EVENT = 2048,
    PAIR_ALLOWANCE = 1 << 21,   /* for two whole iterations, to tell whether storage is scratch */
    WHOLE_ALLOWANCE = 1 << 23,  /* for one loop at a time */
    SHORT_ALLOWANCE = 1 << 18,  /* where a whole call is known not to fit */
    THREAD_ALLOWANCE = 3 << 22, /* for all of them */
    WORK_PER_CHOSEN_EVENT = 1024,
    CALLS_ALLOWANCE = 1 << 19, /* for a thread to test calls that are too short to pay for it */
    WORK_PER_CALL_EVENT = 32,
    SAMPLES_PER_DOUBLING = 8,
    NOVELTIES_PURSUED = 2,
    RECURSION_ALLOWANCE = 1 << 16,
    WORK_PER_RECURSIVE_CALL = 1 << 16,
    SHADOW_CHUNKS_KEPT = 1 << 15,  /* about 32 MB, when a whole call begins */
    SHORT_OPERAND_BYTES = 1 << 12, /* as dear as the loop that it stands for */
    LARGEST_OPERAND_BYTES = 1 << 23,
};

static uint64_t work_of(const struct spending *spent)
{
    return spent->traced + spent->skipped;
}

static uint64_t routine_of(const struct spending *spent)
{
    return spent->traced - spent->chosen + spent->analysis;
}

/* Returns what the iteration that has ended cost, apart from what loops inside it chose to trace. */
static uint64_t settle(struct thread *thread, struct level *level)
{
    uint64_t cost = routine_of(&thread->spent) - routine_of(&level->at_iteration);
    if (level->chosen || level->in_sample)
        thread->spent.chosen += cost;
    if (level->in_sample && !level->chosen)
        level->sampled_events += cost;
    return cost;
}

static void forget_shadows(struct thread *thread)
{
    views_forget_shadows(thread);
    thread->blind_at = thread->now.clock;
    for (struct level *level = thread->levels + 1; level <= thread->level; level++)
        level->incomplete |= level->iterating, level->iteration_incomplete |= level->iterating;
}

static bool wants_pair(const struct loop *loop)
{
    return loop->leftover_store && !loop->compared_whole_iterations && !known_sequential(loop);
}

static bool grant(struct thread *thread, struct level *level, uint64_t allowance)
{
    if (thread->spent.chosen > THREAD_ALLOWANCE + work_of(&thread->spent) / WORK_PER_CHOSEN_EVENT)
        return false;
    level->whole_until = thread->spent.traced + allowance;
    return true;
}

static bool grant_whole_call(struct thread *thread, struct level *level)
{
    const struct loop *loop = level->loop;
    bool may_fit = !loop->traced_calls || loop->work / loop->traced_calls <= WHOLE_ALLOWANCE;
    return grant(thread, level, may_fit ? WHOLE_ALLOWANCE : SHORT_ALLOWANCE);
}

/* Returns whether the question is closed, which it also is if two iterations would not fit. */
static bool grant_pair(struct thread *thread, struct level *level)
{
    uint64_t index = thread->now.index[level->loop->depth - 1];
    if (level != thread->level || !index)
        return false;
    uint64_t cost = 2 * call_work(thread, level) / index;
    if (cost > PAIR_ALLOWANCE || grant(thread, level, PAIR_ALLOWANCE))
        return true;
    /* Whole calls may have used up the thread's allowance, and a verdict is worth more than they are. */
    if (thread->pair_events > PAIR_ALLOWANCE)
        return false;
    thread->pair_events += cost;
    level->whole_until = thread->spent.traced + PAIR_ALLOWANCE;
    return true;
}

static bool inside_whole_call(const struct thread *thread)
{
    for (const struct level *level = thread->levels + 1; level <= thread->level; level++)
        if (thread->spent.traced < level->whole_until)
            return true;
    return false;
}

void budget_begin_call(struct thread *thread, struct level *level)
{
    struct loop *loop = level->loop;
    level->at_call = level->at_iteration = thread->spent;
    level->chosen = level->in_sample = level->sampling_next = false;
    level->whole_until = loop->whole_left ? thread->spent.traced + loop->whole_left : 0;
    level->resuming = false;
    level->sampled_events = 0;
    bool fresh = !loop->traced_calls || (loop->irregular && !loop->traced_whole_once);
    if (fresh && thread->views->pool.used > SHADOW_CHUNKS_KEPT && !inside_whole_call(thread))
        forget_shadows(thread);
}

/* A loop that is known to be sequential needs no more than its children trace for themselves, and one whose
 * first iteration takes much of the allowance will not fit in it. */
static bool is_hopeless(const struct thread *thread, const struct level *level)
{
    const struct loop *loop = level->loop;
    bool has_children = loop->orders.count || level->children.count;
    return (known_sequential(loop) && has_children && !loop->novelties) ||
           (thread->now.index[loop->depth - 1] == 0 && call_work(thread, level) > WHOLE_ALLOWANCE / 8);
}

static bool wants_whole(struct thread *thread, struct level *level)
{
    struct loop *loop = level->loop;
    if (!loop->selected || is_hopeless(thread, level))
        level->whole_until = 0;
    else if (loop->irregular && !loop->traced_whole_once && !level->incomplete)
        loop->traced_whole_once = grant_whole_call(thread, level);
    else if (wants_pair(loop) && !loop->paired_once && level->incomplete)
        loop->paired_once = grant_pair(thread, level);
    if (loop->paired_once && !wants_pair(loop) && (!loop->irregular || !loop->traced_whole_once) &&
        !loop->novelties)
        level->whole_until = 0;
    return thread->spent.traced < level->whole_until;
}

static bool is_chosen(struct thread *thread, struct level *level)
{
    for (struct level *outer = thread->levels + 1; outer <= level; outer++)
        if (wants_whole(thread, outer))
            return true;
    return level->loop->selected &&
           level->loop->traced_events + thread->spent.traced - level->at_call.traced < OPENING_ALLOWANCE;
}

static bool is_short(const struct thread *thread, const struct level *level)
{
    const struct loop *loop = level->loop;
    return loop->work <= SHORT_CALL * loop->traced_calls &&
           call_work(thread, level) < (uint64_t)2 * SHORT_CALL;
}

/* The loops inside may be given other bounds or pointers in just one iteration. */
static bool tests_every_call(struct thread *thread, const struct level *level, uint64_t cost)
{
    uint64_t work = work_of(&thread->spent) - work_of(&level->at_iteration);
    if (!level->loop->selected || !known_sequential(level->loop) || cost * WORK_PER_CALL_EVENT > work ||
        cost * WORK_PER_ROUTINE_EVENT <= work || thread->call_events > CALLS_ALLOWANCE)
        return false;
    thread->call_events += cost;
    return true;
}

/* Enough to pay for the iteration that was traced last. Light iterations are traced ever more rarely. */
static uint64_t iterations_to_skip(const struct thread *thread, struct level *level, uint64_t index,
                                   uint64_t cost)
{
    uint64_t work = work_of(&thread->spent) - work_of(&level->at_iteration) + 1;
    if (cost * WORK_PER_ROUTINE_EVENT <= work)
        return 0;
    uint64_t count = (cost + DIVERSION_COST + level->loop->pieces.count / 4) * WORK_PER_ROUTINE_EVENT / work;
    if (count >= WINDOW_LANES && count < index / 2)
        count = index / 2;
    if (!budget_allows_samples(thread, level))
        return count;
    /* The calls of the loops inside differ, so their samples should be spread over all of this one. */
    if (level->loop->ragged && count > index / SAMPLES_PER_DOUBLING) {
        count = index / SAMPLES_PER_DOUBLING;
        level->sampling_next = true;
    }
    uint64_t to_window = windows_distance(level->loop, index);
    return count < to_window ? count : to_window;
}

uint64_t budget_iteration(struct thread *thread, struct level *level)
{
    uint64_t index = thread->now.index[thread->now.depth - 1], skip = 0;
    uint64_t cost = settle(thread, level);
    if (thread->views->pool.used > SHADOW_CHUNKS_LIMIT)
        forget_shadows(thread);
    level->chosen = is_chosen(thread, level);
    if (!level->chosen && !level->window && !level->resuming && index >= FIRST_ITERATIONS &&
        level->loop->site->divertible && !is_short(thread, level) && !tests_every_call(thread, level, cost))
        skip = iterations_to_skip(thread, level, index, cost);
    level->resuming = skip > 0;
    level->in_sample = !skip && level->sampling_next;
    level->sampling_next &= skip > 0;
    level->at_iteration = thread->spent;
    return skip;
}

void budget_end_call(struct thread *thread, struct level *level)
{
    struct loop *loop = level->loop;
    settle(thread, level);
    loop->work += call_work(thread, level);
    loop->traced_events += thread->spent.traced - level->at_call.traced;
    loop->sampled_events += level->sampled_events;
    bool unfinished = level->incomplete && level->whole_until > thread->spent.traced;
    loop->whole_left = unfinished ? level->whole_until - thread->spent.traced : 0;
}

bool budget_allows_samples(const struct thread *thread, const struct level *level)
{
    const struct loop *loop = level->loop;
    if (!loop->selected)
        return false;
    return thread->exhaustive ||
           loop->sampled_events + level->sampled_events <
               SAMPLE_ALLOWANCE + (loop->work + call_work(thread, level)) / WORK_PER_SAMPLE_EVENT;
}

bool budget_allows_estimate(const struct loop *loop)
{
    return loop->estimate_events < SAMPLE_ALLOWANCE + loop->work / WORK_PER_SAMPLE_EVENT;
}

bool budget_allows_range(struct thread *thread, uint64_t bytes)
{
    uint64_t cost = bytes / 16;
    bool allowed = thread->range_events + cost <
                   (uint64_t)OPENING_ALLOWANCE * 16 + work_of(&thread->spent) / WORK_PER_SAMPLE_EVENT;
    for (const struct level *level = thread->levels + 1; level <= thread->level; level++)
        allowed |= thread->spent.traced + thread->range_events + cost < level->whole_until;
    thread->range_events += allowed ? cost : 0;
    return allowed;
}

bool budget_allows_operand(struct thread *thread, uint64_t bytes)
{
    if (bytes > LARGEST_OPERAND_BYTES)
        return false;
    if (bytes > SHORT_OPERAND_BYTES)
        return budget_allows_range(thread, bytes);
    thread->spent.traced += bytes / sizeof(double);
    return true;
}

bool budget_skips_recursion(struct thread *thread, struct context *context)
{
    if (thread->exhaustive || !context->function->regions[0].divertible || inside_whole_call(thread))
        return false;
    if (context->traced_recursions >= RECURSION_ALLOWANCE + thread->spent.skipped / WORK_PER_RECURSIVE_CALL)
        return true;
    context->traced_recursions++;
    return false;
}

void budget_note_irregular(struct thread *thread, level_mask levels)
{
    EACH_LEVEL (l, levels)
        level_at(thread, l)->loop->irregular = true;
}

void budget_note_novelty(struct thread *thread)
{
    struct level *level = thread->level;
    if (level != thread->levels && level->loop->novelties < NOVELTIES_PURSUED)
        level->loop->novelties += grant_whole_call(thread, level);
}
