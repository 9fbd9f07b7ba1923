#include "model/projection/run_length.h"

#include "profile/summary.h"

#include <math.h>

static const double largest_count = 0x1p62;

/* What happened at all still does. */
static void scale_count(uint64_t *count, double factor)
{
    if (*count)
        *count = (uint64_t)fmin(fmax(round((double)*count * factor), 1), largest_count);
}

/* The weights must still add up to the calls. */
static void scale_samples(struct arena *arena, struct node *node, double factor)
{
    LIST_OWN(arena, node->samples);
    uint64_t before = 0, after = 0;
    LIST_EACH (sample, node->samples) {
        uint64_t so_far = before += sample->weight;
        scale_count(&so_far, factor);
        sample->weight = so_far - after;
        after = so_far;
    }
}

static void scale_calls(struct arena *arena, struct node *node, double factor)
{
    scale_count(&node->calls, factor);
    scale_samples(arena, node, factor);
    LIST_OWN(arena, node->uses);
    LIST_EACH (use, node->uses) {
        uint64_t *counts[] = {&use->calls, &use->total.read, &use->total.written, &use->total.exposed,
                              &use->total.touched};
        for (size_t i = 0; i < ARRAY_LENGTH(counts); i++)
            scale_count(counts[i], factor);
    }
}

static void scale_access(struct arena *arena, struct access *access, double factor)
{
    scale_count(&access->bytes, factor);
    LIST_OWN(arena, access->arrays);
    LIST_EACH (share, access->arrays)
        scale_count(&share->bytes, factor);
}

static void scale_body(struct arena *arena, struct profile *profile, struct node *node, double factor,
                       bool outermost)
{
    scale_count(&node->iterations, factor);
    node->cpu_seconds *= factor;
    node->outside_seconds *= factor;
    LIST_OWN(arena, node->outside_calls);
    LIST_EACH (call, node->outside_calls) {
        scale_count(&call->count, factor);
        scale_count(&call->library.flops, factor);
        scale_count(&call->library.bytes_sent, factor);
        call->library.seconds *= factor;
    }
    struct segment *segments = profile->segments.items;
    LIST_EACH (segment, node->segments)
        if (!outermost || !segments[*segment].per_call)
            scale_count(&segments[*segment].count, factor);
    LIST_EACH (access, node->accesses)
        if (!outermost || !segments[profile->accesses.items[*access].segment].per_call)
            scale_access(arena, &profile->accesses.items[*access], factor);
    LIST_EACH (child, node->children) {
        scale_calls(arena, &profile->nodes.items[*child], factor);
        scale_body(arena, profile, &profile->nodes.items[*child], factor, false);
    }
}

static double largest_total(const struct profile *profile, uint32_t node)
{
    struct arena scratch = {0};
    struct work work = profile_work(&scratch, profile)[node];
    arena_free(&scratch);
    double total = (double)profile->nodes.items[node].iterations + (double)work.bytes_loaded +
                   (double)work.bytes_stored + (double)profile_library_work(profile, EFFECT_BLAS).flops;
    for (int op = 0; op < OP_COUNT; op++)
        total += 2 * (double)work.ops[op];
    return total;
}

bool scale_steps(struct arena *arena, struct profile *profile, uint32_t node, double factor)
{
    if (largest_total(profile, node) * factor > largest_count)
        return false;
    struct node *nodes = profile->nodes.items, *loop = &nodes[node];
    double more_seconds = loop->cpu_seconds * (factor - 1);
    scale_body(arena, profile, loop, factor, true);
    scale_count(&loop->fewest_trips, factor);
    scale_count(&loop->most_trips, factor);
    loop->trips.base = (int64_t)(loop->iterations / (loop->calls ? loop->calls : 1));
    for (loop->samples.count = 0; node != PROFILE_ROOT; nodes[node].samples.count = 0) {
        node = nodes[node].parent;
        nodes[node].cpu_seconds += more_seconds;
    }
    return true;
}
