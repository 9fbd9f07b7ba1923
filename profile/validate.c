#include "profile/validate.h"

static bool tree_valid(const struct profile *profile)
{
    if (!profile->nodes.count || profile->nodes.items[PROFILE_ROOT].parent != PROFILE_ROOT)
        return false;
    for (size_t i = 1; i < profile->nodes.count; i++)
        if (profile->nodes.items[i].parent >= i)
            return false;
    LIST_EACH (segment, profile->segments)
        if (segment->node >= profile->nodes.count)
            return false;
    LIST_EACH (access, profile->accesses)
        if (access->segment >= profile->segments.count)
            return false;
    return true;
}

static bool is_child(const struct profile *profile, uint32_t child, uint32_t parent)
{
    return child != PROFILE_ROOT && child < profile->nodes.count &&
           profile->nodes.items[child].parent == parent;
}

static bool segment_within(const struct profile *profile, uint32_t segment, uint32_t node)
{
    return segment < profile->segments.count &&
           profile_within(profile, profile->segments.items[segment].node, node);
}

static bool sample_valid(const struct profile *profile, const struct call_sample *sample, uint32_t node)
{
    bool valid = sample->index.count + 1 == profile->nodes.items[node].depth;
    LIST_EACH (count, sample->nodes)
        valid = valid && count->node < profile->nodes.count && profile_within(profile, count->node, node);
    LIST_EACH (count, sample->segments)
        valid = valid && segment_within(profile, count->segment, node);
    LIST_EACH (footprint, sample->arrays)
        valid = valid && footprint->array < profile->arrays.count;
    return valid;
}

static bool window_valid(const struct profile *profile, const struct window *window, uint32_t node)
{
    bool valid = node != PROFILE_ROOT && window->index.count == profile->nodes.items[node].depth &&
                 window->lanes >= 1 && window->lanes <= WINDOW_LANES;
    LIST_EACH (lanes, window->segments)
        valid = valid && segment_within(profile, lanes->segment, node) &&
                (lanes->counts.count == 1 || lanes->counts.count == window->lanes);
    LIST_EACH (lanes, window->accesses)
        valid = valid && lanes->access < profile->accesses.count &&
                segment_within(profile, profile->accesses.items[lanes->access].segment, node) &&
                lanes->offsets.count == (size_t)window->lanes * WINDOW_STEPS;
    return valid;
}

static bool node_valid(const struct profile *profile, uint32_t index)
{
    const struct node *node = &profile->nodes.items[index];
    bool valid = node->cpu_seconds >= 0 &&
                 (index == PROFILE_ROOT || node->folded || node->trips.strides.count + 1 == node->depth);
    valid = valid && node->region.seconds_spread >= 0;
    LIST_EACH (reading, node->region.readings)
        valid = valid && reading->spread >= 0;
    LIST_EACH (use, node->uses)
        valid = valid && use->array < profile->arrays.count;
    LIST_EACH (order, node->orders)
        LIST_EACH (child, order->children)
            valid = valid && is_child(profile, *child, index);
    LIST_EACH (sample, node->samples)
        valid = valid && sample_valid(profile, sample, index);
    LIST_EACH (window, node->windows)
        valid = valid && window_valid(profile, window, index);
    return valid;
}

static bool segment_valid(const struct profile *profile, const struct segment *segment)
{
    uint32_t depth = profile->nodes.items[segment->node].depth;
    return !segment->has_guard || (segment->guard_first.strides.count + 1 == depth &&
                                   segment->guard_last.strides.count + 1 == depth);
}

static bool access_valid(const struct profile *profile, const struct access *access)
{
    uint32_t node = profile->segments.items[access->segment].node;
    bool valid = access->array < profile->arrays.count &&
                 access->pattern.strides.count == profile->nodes.items[node].depth &&
                 (access->after == PROFILE_ROOT || is_child(profile, access->after, node));
    LIST_EACH (share, access->arrays)
        valid = valid && share->array < profile->arrays.count;
    return valid;
}

const char *profile_validate(struct arena *arena, struct profile *profile)
{
    if (!tree_valid(profile))
        return "its loops do not form a tree";
    profile_link(arena, profile);
    LIST_EACH (node, profile->nodes)
        if (node->depth > PROFILE_LEVELS + (uint32_t)node->folded)
            return "its loops are nested too deeply";
    for (uint32_t i = 0; i < profile->nodes.count; i++)
        if (!node_valid(profile, i))
            return "a loop's record is inconsistent";
    LIST_EACH (segment, profile->segments)
        if (!segment_valid(profile, segment))
            return "a guard does not fit its loop";
    LIST_EACH (access, profile->accesses)
        if (!access_valid(profile, access))
            return "a memory access does not fit its loop";
    return NULL;
}
