#include "profiler/baseline/attribute.h"

#include "profile/summary.h"
#include "profiler/baseline/match.h"

#include <math.h>

enum { ENOUGH_SAMPLES = 20, WORD_BYTES = 8 }; /* with fewer samples, operations are the better guide */

struct tally {
    double seconds, samples;
};

static double operations_in(const struct work *work)
{
    double operations = (double)(work->bytes_loaded + work->bytes_stored) / WORD_BYTES;
    for (int op = 0; op < OP_COUNT; op++)
        operations += op == OP_INDEX || op == OP_BRANCH ? 0 : (double)work->ops[op];
    return operations;
}

static void add_share(struct tally *tally, const struct stack *stack, double share)
{
    tally->seconds += share * stack->seconds;
    tally->samples += share * (double)stack->samples;
}

/* The time, nested loops included, of the stacks that show their whole context and fit one node. */
static struct tally *tally_certain(struct arena *arena, const struct profile *profile,
                                   const struct stack *stacks, const struct match *matches, size_t count)
{
    struct tally *certain = ARENA_NEW(arena, struct tally, profile->nodes.count);
    for (size_t i = 0; i < count; i++)
        if (matches[i].nodes.count == 1 && !stacks[i].cut && !stacks[i].openmp_worker)
            add_share(&certain[matches[i].nodes.items[0]], &stacks[i], 1);
    for (size_t i = profile->nodes.count; i-- > 1;) {
        certain[profile->nodes.items[i].parent].seconds += certain[i].seconds;
        certain[profile->nodes.items[i].parent].samples += certain[i].samples;
    }
    return certain;
}

/* A worker runs what the main thread hands out, so the main thread's stacks speak for its own. Other stacks
 * that fit several nodes have no such witness. */
static void share_out(const struct stack *stack, index_list nodes, const struct tally *certain,
                      const struct node_time *times, struct tally *own)
{
    struct tally witness = {0};
    double operations = 0;
    LIST_EACH (node, nodes) {
        witness.seconds += certain[*node].seconds;
        witness.samples += certain[*node].samples;
        operations += times[*node].operations + 1; /* so that loops with none share equally */
    }
    bool witnessed = stack->openmp_worker && witness.samples >= ENOUGH_SAMPLES && witness.seconds > 0;
    LIST_EACH (node, nodes)
        add_share(&own[*node], stack,
                  witnessed ? certain[*node].seconds / witness.seconds
                            : (times[*node].operations + 1) / operations);
}

static void sum_up_tree(const struct profile *profile, const struct tally *own, struct node_time *times)
{
    for (size_t i = profile->nodes.count; i-- > 0;) {
        times[i].seconds += own[i].seconds;
        times[i].samples += (uint64_t)llround(own[i].samples);
        if (i != PROFILE_ROOT) {
            times[profile->nodes.items[i].parent].seconds += times[i].seconds;
            times[profile->nodes.items[i].parent].samples += times[i].samples;
        }
    }
}

struct attribution attribute_stacks(struct arena *arena, const struct profile *profile,
                                    struct sources *sources, const struct stack *stacks, size_t count)
{
    struct attribution result = {.nodes = ARENA_NEW(arena, struct node_time, profile->nodes.count)};
    const struct work *work = profile_work(arena, profile);
    for (size_t i = 0; i < profile->nodes.count; i++)
        result.nodes[i].operations = operations_in(&work[i]);

    struct matcher *matcher = matcher_create(arena, profile, sources);
    struct match *matches = ARENA_NEW(arena, struct match, count);
    for (size_t i = 0; i < count; i++) {
        matches[i] = matcher_find(matcher, &stacks[i]);
        result.doubtful_seconds += matches[i].doubtful ? stacks[i].seconds : 0;
    }
    const struct tally *certain = tally_certain(arena, profile, stacks, matches, count);
    struct tally *own = ARENA_NEW(arena, struct tally, profile->nodes.count);
    for (size_t i = 0; i < count; i++)
        share_out(&stacks[i], matches[i].nodes, certain, result.nodes, own);
    sum_up_tree(profile, own, result.nodes);
    return result;
}
