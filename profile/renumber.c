#include "profile/renumber.h"

static void renumber_sample(struct call_sample *sample, const struct numbering *numbering)
{
    LIST_EACH (count, sample->nodes)
        count->node = numbering->nodes[count->node];
    LIST_EACH (count, sample->segments)
        count->segment = numbering->segments[count->segment];
    LIST_EACH (footprint, sample->arrays)
        footprint->array = numbering->arrays[footprint->array];
}

static void renumber_node(struct node *node, const struct numbering *numbering)
{
    node->parent = numbering->nodes[node->parent];
    LIST_EACH (use, node->uses)
        use->array = numbering->arrays[use->array];
    LIST_EACH (order, node->orders)
        LIST_EACH (child, order->children)
            *child = numbering->nodes[*child];
    LIST_EACH (sample, node->samples)
        renumber_sample(sample, numbering);
    LIST_EACH (window, node->windows) {
        LIST_EACH (lanes, window->segments)
            lanes->segment = numbering->segments[lanes->segment];
        LIST_EACH (lanes, window->accesses)
            lanes->access = numbering->accesses[lanes->access];
    }
}

void profile_renumber(struct profile *profile, const struct numbering *numbering)
{
    LIST_EACH (node, profile->nodes)
        renumber_node(node, numbering);
    LIST_EACH (segment, profile->segments)
        segment->node = numbering->nodes[segment->node];
    LIST_EACH (access, profile->accesses) {
        access->segment = numbering->segments[access->segment];
        access->array = numbering->arrays[access->array];
        access->after = numbering->nodes[access->after];
        LIST_EACH (share, access->arrays)
            share->array = numbering->arrays[share->array];
    }
}
