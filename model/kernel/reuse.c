/* How much the device touches between two uses of an array, from one launch to a later one. */
#include "model/kernel/model.h"
#include "model/kernel/numbers.h"

/* Kernels that ran longer ago than this are not looked at. */
enum { KERNELS_REMEMBERED = 256 };

/* The innermost loop round `node` that calls it more than once, or the root. */
static uint32_t repeating_loop(const struct profile *profile, uint32_t node)
{
    uint32_t above = profile->nodes.items[node].parent;
    while (above != PROFILE_ROOT &&
           profile->nodes.items[above].iterations <= profile->nodes.items[above].calls)
        above = profile->nodes.items[above].parent;
    return above;
}

/* In a call that touches the array. */
static double mean_touched(const struct array_use *use)
{
    return ratio((double)use->total.touched, (double)use->calls);
}

static double touched_in(const struct node *node, uint32_t array)
{
    LIST_EACH (use, node->uses)
        if (use->array == array)
            return mean_touched(use);
    return 0;
}

static double call_footprint(const struct node *node)
{
    double bytes = 0;
    LIST_EACH (use, node->uses)
        bytes += (double)use->total.touched;
    return ratio(bytes, (double)node->calls);
}

enum mark { MARK_NONE, MARK_KERNEL, MARK_AROUND_KERNEL };

struct sequence {
    struct arena *arena;
    const struct profile *profile;
    uint8_t *marks; /* for each node; cleared once it has been visited */
    index_list order;
};

static void mark_kernel(struct sequence *sequence, uint32_t node)
{
    sequence->marks[node] = MARK_KERNEL;
    for (node = sequence->profile->nodes.items[node].parent; !sequence->marks[node];
         node = sequence->profile->nodes.items[node].parent)
        sequence->marks[node] = MARK_AROUND_KERNEL;
}

static void add_kernels_below(struct sequence *sequence, uint32_t id);

static void add_kernels(struct sequence *sequence, index_list nodes)
{
    LIST_EACH (id, nodes) {
        enum mark mark = sequence->marks[*id];
        sequence->marks[*id] = MARK_NONE;
        if (mark == MARK_KERNEL)
            *LIST_PUSH(sequence->arena, sequence->order) = *id;
        else if (mark == MARK_AROUND_KERNEL)
            add_kernels_below(sequence, *id);
    }
}

/* In the order in which the loop's commonest iteration reaches them, and then the others. */
static void add_kernels_below(struct sequence *sequence, uint32_t id)
{
    const struct node *node = &sequence->profile->nodes.items[id];
    struct child_order usual = {0};
    LIST_EACH (order, node->orders)
        usual = order->iterations > usual.iterations ? *order : usual;
    add_kernels(sequence, usual.children);
    add_kernels(sequence, node->children);
}

/* The kernels that run before the one at `node`, latest first, back to its own launch before. */
static index_list kernels_before(struct arena *arena, const struct profile *profile, uint32_t node,
                                 const uint32_t *kernels, size_t kernel_count)
{
    struct sequence sequence = {arena, profile, ARENA_NEW(arena, uint8_t, profile->nodes.count), {0}};
    for (size_t i = 0; i < kernel_count; i++)
        mark_kernel(&sequence, kernels[i]);
    mark_kernel(&sequence, node);
    uint32_t loop = repeating_loop(profile, node);
    add_kernels_below(&sequence, loop);
    size_t place = 0, count = sequence.order.count;
    while (place < count && sequence.order.items[place] != node)
        place++;
    size_t others = loop == PROFILE_ROOT || place == count ? place : count - 1;
    index_list before = {0};
    for (size_t back = 1; back <= others && back <= KERNELS_REMEMBERED; back++)
        *LIST_PUSH(arena, before) = sequence.order.items[(place + count - back) % count];
    return before;
}

/* The most that any of some kernels touches of each array. */
struct touched {
    double *arrays, total;
};

static double growth(const struct touched *touched, const struct node *kernel)
{
    double bytes = 0;
    LIST_EACH (use, kernel->uses)
        bytes += fmax(0, mean_touched(use) - touched->arrays[use->array]);
    return bytes;
}

static void touch(struct touched *touched, const struct node *kernel)
{
    touched->total += growth(touched, kernel);
    LIST_EACH (use, kernel->uses)
        touched->arrays[use->array] = fmax(touched->arrays[use->array], mean_touched(use));
}

/* Half way through the array, half of the earlier kernel and half of this one lie between its two uses. */
static void add_shared(struct arena *arena, struct reuse *reuse, const struct touched *between,
                       const struct node *earlier, const struct node *own)
{
    double distance = between->total + (growth(between, earlier) + growth(between, own)) / 2;
    LIST_EACH (use, own->uses) {
        double enough = mean_touched(use) / 2;
        if (between->arrays[use->array] <= enough && touched_in(earlier, use->array) > enough)
            *LIST_PUSH(arena, reuse->arrays) = (struct array_reuse){use->array, distance};
    }
}

struct reuse reuse_among(struct arena *arena, const struct profile *profile, uint32_t node,
                         const uint32_t *kernels, size_t kernel_count)
{
    struct arena scratch = {0};
    struct reuse reuse = {0};
    struct touched touched = {ARENA_NEW(&scratch, double, profile->arrays.count), 0};
    index_list before = kernels_before(&scratch, profile, node, kernels, kernel_count);
    LIST_EACH (earlier, before) {
        add_shared(arena, &reuse, &touched, &profile->nodes.items[*earlier], &profile->nodes.items[node]);
        touch(&touched, &profile->nodes.items[*earlier]);
    }
    reuse.cycle_bytes = touched.total + growth(&touched, &profile->nodes.items[node]);
    arena_free(&scratch);
    return reuse;
}

/* A kernel that walks through an array, a part for each launch, finds those parts no warmer than the whole.
 */
static double fresh_share(const struct node *kernel, const struct node *loop, uint32_t array)
{
    double own = touched_in(kernel, array), launches = ratio((double)kernel->calls, (double)loop->calls);
    return clamp(ratio(touched_in(loop, array) - own, (launches - 1) * own), 0, 1);
}

struct warmth *warmth_measure(struct arena *arena, const struct nest *nest, const struct reuse *reuse)
{
    const struct profile *profile = nest->profile;
    const struct node *kernel = nest->loops.items[0].node;
    const struct node *loop =
        &profile->nodes.items[repeating_loop(profile, (uint32_t)(kernel - profile->nodes.items))];
    struct warmth *warmth = ARENA_NEW(arena, struct warmth, nest->arrays.count);
    double others = kernel->calls > 1 ? fmax(0, reuse->cycle_bytes - call_footprint(kernel)) : INFINITY;
    double whole_loop = call_footprint(loop);
    for (size_t i = 0; i < nest->arrays.count; i++)
        warmth[i] = (struct warmth){others, fresh_share(kernel, loop, nest->arrays.items[i].id), whole_loop};
    LIST_EACH (recent, reuse->arrays) {
        uint32_t array = id_map_find(&nest->array_ids, recent->array);
        if (array != NEST_NONE)
            warmth[array] = (struct warmth){.others = recent->bytes - call_footprint(kernel)};
    }
    return warmth;
}
