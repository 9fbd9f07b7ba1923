/* In each direction one side produces data and the other consumes it. A stretch of the program is summed up
 * by what it wants from the code before it and what it leaves for the code after it, and a copy is made where
 * the two meet. Amounts are means for one execution, so code that runs every tenth step wants a tenth of its
 * bytes a tenth of a time. A profile has sizes but no ranges: amounts are taken to overlap all they can. */
#include "model/projection/transfers.h"

#include "model/projection/ranks.h"

#include <math.h>

/* Read-only data of this size travels among a launch's arguments, if it comes from a record or a small table.
 */
static const double argument_bytes = 256, record_bytes = 4096;
/* Corners of a grid and a loop's last, cut iteration leave remainders that are not real. */
static const double nearly_all = 0.9;

struct amount {
    double bytes, times;
    uint32_t kernel;          /* on the device's side */
    const struct place *host; /* on the host's */
    uint32_t host_loop;
};

struct flow {
    struct amount wanted, left;
    double replaced_bytes; /* that it overwrites, so that their contents from before do not matter after it */
};

struct walk {
    const struct transfer_setting *setting;
    const struct timeline *timeline;
    uint32_t array;
    enum direction direction;
    struct arena *arena;
    copy_list *copies; /* NULL when only the time is wanted */
    double seconds;
    uint32_t node; /* in whose body or between whose iterations the copies now fall */
};

double copy_seconds(const struct target *target, enum direction direction, enum host_memory memory,
                    double count, double bytes)
{
    double pinned = direction == TO_DEVICE ? target->pinned_to_device : target->pinned_from_device;
    double pageable = direction == TO_DEVICE ? target->pageable_to_device : target->pageable_from_device;
    return count * target->copy_latency + bytes / (memory == MEMORY_PINNED ? pinned : pageable);
}

static uint32_t repeating_loop(const struct profile *profile, uint32_t node)
{
    const struct node *nodes = profile->nodes.items;
    while (node != PROFILE_ROOT && nodes[node].iterations <= nodes[node].calls)
        node = nodes[node].parent;
    return node;
}

static void record(struct walk *walk, struct amount total)
{
    const struct transfer_setting *setting = walk->setting;
    double share = fmin(fmax(setting->ranks_per_gpu, 1) / rank_count(setting->profile), 1);
    struct copy copy = {.array = walk->array,
                        .direction = walk->direction,
                        .kernel = total.kernel,
                        .host = total.host,
                        .host_loop = total.host_loop,
                        .count = fmax(1, round(share * total.times)),
                        .bytes = round(share * total.bytes)};
    if (copy.bytes <= 0)
        return;
    copy.seconds = copy_seconds(setting->target, walk->direction, setting->memory, copy.count, copy.bytes);
    walk->seconds += copy.seconds;
    if (!walk->copies)
        return;
    copy.loop = repeating_loop(setting->profile, walk->node);
    *LIST_PUSH(walk->arena, *walk->copies) = copy;
}

static struct amount scaled(struct amount amount, double factor)
{
    amount.bytes *= factor;
    amount.times *= factor;
    return amount;
}

/* One copy can serve both. It keeps the origin of the first, unless that is much the smaller. */
static struct amount joined(struct amount first, struct amount second, double most_bytes)
{
    struct amount sum = first.bytes >= second.bytes / 2 ? first : second;
    sum.bytes = fmin(first.bytes + second.bytes, most_bytes);
    sum.times = fmin(first.times + second.times, 1);
    return sum;
}

/* What comes much less often than the amount leaves it as it is in most executions. */
static void take(struct amount *amount, struct amount part)
{
    if (part.bytes >= nearly_all * amount->bytes)
        *amount = (struct amount){0};
    else if (part.times >= amount->times / 2)
        amount->bytes -= part.bytes;
}

/* Copies what is both left and wanted, at a point that is passed `passes` times, and takes it off both. */
static void meet(struct walk *walk, struct amount *left, struct amount *wanted, double passes)
{
    double bytes = fmin(left->bytes, wanted->bytes);
    if (bytes <= 0)
        return;
    const struct amount *device = walk->direction == TO_DEVICE ? wanted : left;
    const struct amount *host = walk->direction == TO_DEVICE ? left : wanted;
    struct amount copied = {bytes, fmin(left->times, wanted->times), device->kernel, host->host,
                            host->host_loop};
    record(walk, scaled(copied, passes));
    take(left, copied);
    take(wanted, copied);
}

/* What of an amount can lie outside the part of the array that a stretch overwrites. */
static struct amount beyond(const struct walk *walk, struct amount amount, const struct flow *stretch)
{
    if (!stretch->replaced_bytes)
        return amount;
    amount.bytes = fmin(amount.bytes, walk->timeline->reach_bytes - stretch->replaced_bytes);
    return amount.bytes > 0 ? amount : (struct amount){0};
}

static struct flow in_sequence(struct walk *walk, struct flow first, struct flow second, double passes)
{
    meet(walk, &first.left, &second.wanted, passes);
    return (struct flow){
        .wanted = joined(first.wanted, beyond(walk, second.wanted, &first), walk->timeline->bytes),
        .left = joined(second.left, beyond(walk, first.left, &second), walk->timeline->bytes),
        .replaced_bytes = fmax(first.replaced_bytes, second.replaced_bytes)};
}

/* `count` is a mean, and may be below 1. */
static struct flow repeated(struct walk *walk, struct flow once, double count, double passes)
{
    if (count <= 1)
        return (struct flow){scaled(once.wanted, count), scaled(once.left, count),
                             count >= nearly_all ? once.replaced_bytes : 0};
    struct flow spare = once;
    meet(walk, &spare.left, &spare.wanted, passes * (count - 1));
    struct amount wanted = beyond(walk, scaled(spare.wanted, count - 1), &once);
    struct amount left = beyond(walk, scaled(spare.left, count - 1), &once);
    return (struct flow){joined(once.wanted, wanted, walk->timeline->bytes),
                         joined(once.left, left, walk->timeline->bytes), once.replaced_bytes};
}

/* Code that runs wholly on one side, `executions` times. */
static struct flow one_sided(const struct walk *walk, bool on_device, struct amount read,
                             struct amount written, double executions)
{
    const struct amount none = {0};
    double share = 1 / fmax(executions, 1), most_bytes = walk->timeline->bytes;
    struct flow flow = {.replaced_bytes =
                            written.times >= nearly_all * executions ? share * written.bytes : 0};
    if (on_device == (walk->direction == TO_DEVICE))
        flow.wanted = joined(scaled(read, share), none, most_bytes);
    else
        flow.left = joined(scaled(written, share), none, most_bytes);
    return flow;
}

static const struct node *node_of(const struct walk *walk, const struct touch *touch)
{
    return &walk->setting->profile->nodes.items[touch->node];
}

/* The root stands for each rank's run. */
static double runs_of(const struct walk *walk, const struct touch *touch, bool of_body)
{
    const struct node *node = node_of(walk, touch);
    if (touch->node == PROFILE_ROOT)
        return rank_count(walk->setting->profile);
    return fmax((double)(of_body ? node->iterations : node->calls), 1);
}

static struct amount host_amount(const struct walk *walk, const struct touch *touch, struct traffic traffic,
                                 uint64_t use_bytes)
{
    struct amount amount = {traffic.bytes, traffic.times, .host = traffic.place};
    if (touch->use && (double)use_bytes > traffic.bytes)
        amount = (struct amount){(double)use_bytes, (double)touch->use->calls,
                                 .host = &node_of(walk, touch)->place};
    amount.host_loop = touch->is_loop ? touch->node : PROFILE_ROOT;
    return amount;
}

static struct flow host_flow(const struct walk *walk, const struct touch *touch)
{
    struct footprint total = touch->use ? touch->use->total : (struct footprint){0};
    return one_sided(walk, false, host_amount(walk, touch, touch->read, total.exposed),
                     host_amount(walk, touch, touch->written, total.written),
                     runs_of(walk, touch, !touch->is_loop));
}

static bool is_kernel(const struct walk *walk, const struct touch *touch)
{
    return touch->is_loop && walk->setting->is_kernel[touch->node];
}

/* What all launches of a kernel need copied in one direction, if nothing stays on the device. */
static struct amount kernel_amount(const struct walk *walk, const struct touch *touch,
                                   enum direction direction)
{
    const struct array_use *use = touch->use;
    if (!use || use->sharing == SHARING_PRIVATE ||
        (!use->total.written && (double)use->largest.touched <= argument_bytes &&
         walk->timeline->bytes <= record_bytes))
        return (struct amount){0};
    uint64_t bytes = direction == TO_DEVICE ? use->total.exposed : use->total.written;
    uint64_t largest = direction == TO_DEVICE ? use->largest.exposed : use->largest.written;
    if (!bytes)
        return (struct amount){0};
    /* An array that is read in some calls and written in the others is copied one way in each. */
    bool alternates = use->total.touched >= use->total.exposed + use->total.written &&
                      use->largest.touched < use->largest.exposed + use->largest.written;
    double times = alternates ? (double)bytes / fmax((double)largest, 1) : (double)use->calls;
    return (struct amount){(double)bytes, times, .kernel = touch->node};
}

static bool holds_kernel(const struct walk *walk, const struct touch *touch)
{
    for (const struct touch *end = &walk->timeline->touches.items[touch->end]; touch < end; touch++)
        if (is_kernel(walk, touch))
            return true;
    return false;
}

/* However often its body ran, a loop wants and leaves no more than its distinct bytes. */
static struct flow within_footprint(const struct walk *walk, const struct touch *touch, struct flow flow)
{
    if (!touch->use)
        return flow;
    const struct footprint *total = &touch->use->total;
    double calls = (double)node_of(walk, touch)->calls;
    if (!touch->read.bytes)
        flow.wanted.bytes = fmin(flow.wanted.bytes, total->exposed ? (double)total->read / calls : 0);
    if (!touch->written.bytes)
        flow.left.bytes = fmin(flow.left.bytes, (double)total->written / calls);
    return flow;
}

/* For one call of a loop, or one execution of the body that holds straight-line code. */
static struct flow flow_of(struct walk *walk, const struct touch *touch)
{
    const struct touch *touches = walk->timeline->touches.items;
    double calls = runs_of(walk, touch, false), iterations = runs_of(walk, touch, true);
    if (is_kernel(walk, touch))
        return one_sided(walk, true, kernel_amount(walk, touch, TO_DEVICE),
                         kernel_amount(walk, touch, FROM_DEVICE), calls);
    if (!holds_kernel(walk, touch))
        return host_flow(walk, touch);
    struct flow body = {0};
    for (const struct touch *inner = touch + 1; inner < &touches[touch->end]; inner = &touches[inner->end]) {
        struct flow part = flow_of(walk, inner);
        walk->node = touch->node;
        if (inner->is_loop)
            part = repeated(walk, part, (double)node_of(walk, inner)->calls / iterations, iterations);
        body = in_sequence(walk, body, part, iterations);
    }
    return within_footprint(walk, touch, repeated(walk, body, iterations / calls, calls));
}

/* Whether the first code to touch an allocation is a kernel that only writes it. */
static bool born_on_device(const struct walk *walk)
{
    enum storage storage = walk->setting->profile->arrays.items[walk->array].storage;
    if (storage != STORAGE_HEAP && storage != STORAGE_STACK)
        return false;
    LIST_EACH (touch, walk->timeline->touches) {
        if (is_kernel(walk, touch))
            return touch->use && !touch->use->total.exposed;
        if (!touch->is_loop)
            return false;
    }
    return false;
}

static void copy_resident(struct walk *walk)
{
    const struct touch *root = walk->timeline->touches.items;
    if (!root || !holds_kernel(walk, root))
        return;
    struct flow first_contents = {0};
    if (walk->direction == TO_DEVICE && !born_on_device(walk))
        first_contents.left = (struct amount){.bytes = walk->timeline->bytes, .times = 1};
    struct flow run = flow_of(walk, root);
    in_sequence(walk, first_contents, run, runs_of(walk, root, false));
}

static void copy_per_launch(struct walk *walk)
{
    LIST_EACH (touch, walk->timeline->touches)
        if (is_kernel(walk, touch)) {
            walk->node = node_of(walk, touch)->parent;
            record(walk, kernel_amount(walk, touch, walk->direction));
        }
}

static double walk_array(struct walk walk)
{
    if (walk.setting->target->integrated)
        return 0;
    walk.timeline = &walk.setting->timelines[walk.array];
    for (walk.direction = TO_DEVICE; walk.direction < DIRECTION_COUNT; walk.direction++)
        (walk.setting->data == DATA_RESIDENT ? copy_resident : copy_per_launch)(&walk);
    return walk.seconds;
}

void array_copies(struct arena *arena, const struct transfer_setting *setting, uint32_t array,
                  copy_list *copies)
{
    walk_array((struct walk){.setting = setting, .array = array, .arena = arena, .copies = copies});
}

double array_copy_seconds(const struct transfer_setting *setting, uint32_t array)
{
    return walk_array((struct walk){.setting = setting, .array = array});
}
