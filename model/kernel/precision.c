/* The profile that a program would have if its fp64 values were fp32. */
#include "model/kernel.h"

enum { WIDE = 8, PRECISION_OPS = OP_FP32_ADD - OP_FP64_ADD };

static bool is_fp64(const struct access *access)
{
    return access->floating && access->width == WIDE;
}

/* Block copies, and stores that clear or copy bits, say nothing of what an array holds. */
static bool holds_something_else(const struct access *access)
{
    return !is_fp64(access) && access->width > 0 &&
           (access->width < WIDE || (access->width == WIDE && access->kind != ACCESS_STORE));
}

static void mark_arrays(const struct access *access, bool *narrowed, bool value)
{
    narrowed[access->array] = value;
    LIST_EACH (share, access->arrays)
        narrowed[share->array] = value;
}

static bool *find_fp64_arrays(struct arena *arena, const struct profile *profile)
{
    bool *narrowed = ARENA_NEW(arena, bool, profile->arrays.count);
    LIST_EACH (access, profile->accesses)
        if (is_fp64(access))
            mark_arrays(access, narrowed, true);
    LIST_EACH (access, profile->accesses)
        if (holds_something_else(access))
            mark_arrays(access, narrowed, false);
    return narrowed;
}

static void narrow_ops(uint32_t ops[OP_COUNT])
{
    for (int op = OP_FP64_ADD; op < OP_FP32_ADD; op++) {
        ops[op + PRECISION_OPS] += ops[op];
        ops[op] = 0;
    }
    ops[OP_CONVERT32] += ops[OP_CONVERT64];
    ops[OP_CONVERT64] = 0;
}

static void narrow_segment(struct segment *segment)
{
    narrow_ops(segment->ops);
    narrow_ops(segment->chain);
    segment->fp32_flops += segment->fp64_flops;
    segment->fp64_flops = 0;
}

static void narrow_access(struct arena *arena, struct access *access)
{
    access->width /= 2;
    access->bytes /= 2;
    access->pattern.base /= 2;
    LIST_OWN(arena, access->pattern.strides);
    LIST_EACH (stride, access->pattern.strides)
        stride->step /= 2;
    LIST_OWN(arena, access->arrays);
    LIST_EACH (share, access->arrays)
        share->bytes /= 2;
}

static struct footprint halved(struct footprint bytes)
{
    return (struct footprint){bytes.read / 2, bytes.written / 2, bytes.exposed / 2, bytes.touched / 2};
}

static uint64_t scaled(uint64_t bytes, double after, double before)
{
    return after < before ? (uint64_t)((double)bytes * (after / before)) : bytes;
}

static void narrow_uses(struct arena *arena, struct node *node, const bool *narrowed)
{
    double read[2] = {0}, written[2] = {0}; /* before and after */
    LIST_OWN(arena, node->uses);
    LIST_EACH (use, node->uses) {
        read[0] += (double)use->total.read;
        written[0] += (double)use->total.written;
        if (narrowed[use->array]) {
            use->total = halved(use->total);
            use->largest = halved(use->largest);
        }
        read[1] += (double)use->total.read;
        written[1] += (double)use->total.written;
    }
    node->footprint_read = scaled(node->footprint_read, read[1], read[0]);
    node->footprint_written = scaled(node->footprint_written, written[1], written[0]);
}

static void narrow_samples(struct arena *arena, struct node *node, const bool *narrowed)
{
    LIST_OWN(arena, node->samples);
    LIST_EACH (sample, node->samples) {
        LIST_OWN(arena, sample->arrays);
        LIST_EACH (footprint, sample->arrays)
            if (narrowed[footprint->array])
                footprint->bytes = halved(footprint->bytes);
    }
}

static void narrow_window(struct arena *arena, const struct profile *profile, struct window *window,
                          const bool *narrowed)
{
    LIST_OWN(arena, window->accesses);
    LIST_EACH (lanes, window->accesses) {
        if (!narrowed[profile->accesses.items[lanes->access].array])
            continue;
        LIST_OWN(arena, lanes->offsets);
        LIST_EACH (offset, lanes->offsets)
            *offset = *offset < 0 ? *offset : *offset / 2;
    }
}

/* The share of the arithmetic in each node and below it that is fp64. */
static double *fp64_shares(struct arena *arena, const struct profile *profile)
{
    double *wide = ARENA_NEW(arena, double, profile->nodes.count);
    double *all = ARENA_NEW(arena, double, profile->nodes.count);
    LIST_EACH (segment, profile->segments)
        for (int op = 0; op < OP_INDEX; op++) {
            all[segment->node] += segment->ops[op];
            wide[segment->node] += op < OP_FP32_ADD ? segment->ops[op] : 0;
        }
    for (size_t i = profile->nodes.count; i-- > 1;) {
        all[profile->nodes.items[i].parent] += all[i];
        wide[profile->nodes.items[i].parent] += wide[i];
        wide[i] = all[i] > 0 ? wide[i] / all[i] : 0;
    }
    wide[PROFILE_ROOT] = 0;
    return wide;
}

/* The profile does not say which live values are fp64, so they are taken to be as common as its operations.
 */
static void narrow_node(struct arena *arena, struct node *node, double fp64_share)
{
    narrow_ops(node->carried);
    node->live_words -= (uint32_t)(node->live_words * fp64_share / (1 + fp64_share));
    LIST_OWN(arena, node->reductions);
    LIST_EACH (reduction, node->reductions)
        if (reduction->floating && reduction->width == WIDE)
            reduction->width /= 2;
}

struct profile profile_as_fp32(struct arena *arena, const struct profile *profile)
{
    struct profile narrow = *profile;
    const bool *narrowed = find_fp64_arrays(arena, profile);
    const double *shares = fp64_shares(arena, profile);
    LIST_OWN(arena, narrow.arrays);
    for (size_t i = 0; i < narrow.arrays.count; i++)
        narrow.arrays.items[i].bytes /= narrowed[i] ? 2 : 1;
    LIST_OWN(arena, narrow.segments);
    LIST_EACH (segment, narrow.segments)
        narrow_segment(segment);
    LIST_OWN(arena, narrow.accesses);
    LIST_EACH (access, narrow.accesses)
        if (narrowed[access->array])
            narrow_access(arena, access);
    LIST_OWN(arena, narrow.nodes);
    LIST_EACH (node, narrow.nodes) {
        narrow_node(arena, node, shares[node - narrow.nodes.items]);
        narrow_uses(arena, node, narrowed);
        narrow_samples(arena, node, narrowed);
        LIST_OWN(arena, node->windows);
        LIST_EACH (window, node->windows)
            narrow_window(arena, profile, window, narrowed);
    }
    return narrow;
}
