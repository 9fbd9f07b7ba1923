/* Finds the arrays that kernels need, and who else touches them. placement.c then places each one's region.
 */
#include "model/decide/port/residence.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct grouping {
    struct porting *porting;
    LIST(struct residence) residences;
    uint32_t *group_of; /* for each array: one more than an index into the list, or 0 */
};

static bool same_origin(const struct array *a, const struct array *b)
{
    return a->place.line && place_compare(&a->place, &b->place) == 0 && strcmp(a->name, b->name) == 0;
}

/* A function's allocations from all its callers share the directives in it. */
static struct residence *residence_of(struct grouping *grouping, uint32_t index)
{
    struct porting *porting = grouping->porting;
    const struct array *arrays = porting->profile->arrays.items;
    if (grouping->group_of[index])
        return &grouping->residences.items[grouping->group_of[index] - 1];
    struct residence *residence = LIST_PUSH(porting->arena, grouping->residences);
    *residence = (struct residence){
        .porting = porting, .array = &arrays[index], .region = {.array = index, .name = arrays[index].name}};
    for (uint32_t i = 0; i < porting->profile->arrays.count; i++) {
        if (i != index && !same_origin(&arrays[i], &arrays[index]))
            continue;
        grouping->group_of[i] = (uint32_t)grouping->residences.count;
        *LIST_PUSH(porting->arena, residence->arrays) = i;
        residence->region.bytes =
            fmax(residence->region.bytes, porting->projection->scenario.program->timelines[i].bytes);
    }
    return residence;
}

/* Scalars and Fortran's descriptors need no region, but a small C array may be reached through a pointer. */
static bool needs_region(struct porting *porting, const struct array_use *use)
{
    const struct array *array = &porting->profile->arrays.items[use->array];
    if (use->sharing == SHARING_PRIVATE)
        return false;
    if (!travels_as_argument(array, &(struct array_use){0}))
        return true;
    const struct source *source = source_open(&porting->sources, array->place.file);
    uint32_t line_end = token_near(source, array->place.line, UINT32_MAX);
    const struct declaration *declared = declaration_of(source, array->name, line_end);
    return declared && declared->array && array->bytes > sizeof(void *) && !source_is_fortran(source);
}

static void add_kernel(struct grouping *grouping, uint32_t node, bool hand_ported)
{
    struct porting *porting = grouping->porting;
    LIST_EACH (use, porting->profile->nodes.items[node].uses) {
        if (!needs_region(porting, use))
            continue;
        struct residence *residence = residence_of(grouping, use->array);
        if (hand_ported && residence->kernels.count && !residence->hand_ported)
            continue;
        *LIST_PUSH(porting->arena, residence->kernels) = node;
        residence->hand_ported = hand_ported;
        residence->device_writes |= use->total.written > 0;
    }
}

static void add_host_accesses(struct grouping *grouping, index_list ported)
{
    struct porting *porting = grouping->porting;
    const struct profile *profile = porting->profile;
    bool *on_device = ARENA_NEW(porting->arena, bool, profile->nodes.count);
    LIST_EACH (node, ported)
        on_device[*node] = true;
    for (uint32_t node = 0; node < profile->nodes.count; node++) {
        on_device[node] |= on_device[profile->nodes.items[node].parent];
        if (on_device[node])
            continue;
        LIST_EACH (access, profile->nodes.items[node].accesses)
            LIST_EACH (share, profile->accesses.items[*access].arrays)
                if (grouping->group_of[share->array])
                    *LIST_PUSH(porting->arena, residence_of(grouping, share->array)->host_accesses) = *access;
    }
}

static int by_place(const void *a, const void *b)
{
    const struct data_region *left = a, *right = b;
    int order = place_compare(&left->first, &right->first);
    order = order ? order : place_compare(&right->last, &left->last);
    order = order ? order : (int)left->obstacle - (int)right->obstacle;
    return order ? order : (left->array > right->array) - (left->array < right->array);
}

static bool share_kernel(const struct residence *a, const struct residence *b)
{
    LIST_EACH (kernel, a->kernels)
        if (holds_kernel(b, *kernel))
            return true;
    return false;
}

/* Pointers that trade places must both be mapped before they do, with one size, and be unmapped together. */
static bool has_swap_partner(const struct grouping *grouping, const struct residence *own)
{
    LIST_EACH (other, grouping->residences) {
        if (other == own || !other->swapped || other->source != own->source || !share_kernel(own, other))
            continue;
        uint32_t start = other->first.first > own->first.first ? other->first.first : own->first.first;
        if (other->section && other->swapped >= start && own->swapped >= start &&
            other->last.last == own->last.last &&
            strcmp(strchr(other->section, '['), strchr(own->section, '[')) == 0)
            return true;
    }
    return false;
}

static void describe_copy(struct residence *residence, host_use_list uses, const struct copy *copy)
{
    struct porting *porting = residence->porting;
    bool in = copy->direction == TO_DEVICE;
    struct host_use use = copy->host ? host_use_at(uses, copy->host) : (struct host_use){0};
    if (copy->host && (copy->loop != PROFILE_ROOT || use.inside))
        task_add(porting->arena, &porting->advice.data_tasks, in ? TASK_UPDATE_DEVICE : TASK_UPDATE_HOST,
                 *copy->host, *use.name ? use.name : residence->region.name);
    else
        *(in ? &residence->region.copied_in : &residence->region.copied_back) = true;
}

/* Where no directive can be written, the estimate's copies say what the port must do. They are those of a
 * card with a memory of its own, so that the port is right on any. */
static void describe_copies(struct grouping *grouping)
{
    struct porting *porting = grouping->porting;
    bool *is_kernel = ARENA_NEW(porting->arena, bool, porting->profile->nodes.count);
    LIST_EACH (kernel, porting->advice.kernels)
        LIST_EACH (node, porting->projection->scenario.program->loops.items[kernel->loop].source.nodes)
            is_kernel[*node] = true;
    struct transfer_setting setting = scenario_transfers(&porting->projection->scenario, is_kernel);
    struct target card = *setting.target;
    card.integrated = false;
    setting.target = &card;
    LIST_EACH (residence, grouping->residences) {
        if (residence->region.obstacle == MAP_WRITTEN)
            continue;
        copy_list copies = {0};
        residence->region.copied_in = !residence->device_writes;
        LIST_EACH (array, residence->arrays)
            array_copies(porting->arena, &setting, *array, &copies);
        host_use_list uses = host_uses_of(residence);
        LIST_EACH (copy, copies)
            describe_copy(residence, uses, copy);
    }
}

static bool allocates_at(const struct node *node, const struct place *place)
{
    LIST_EACH (call, node->outside_calls)
        if (call->effect == EFFECT_ALLOCATION && call->count > 1 && place_compare(&call->place, place) == 0)
            return true;
    return false;
}

/* Scratch whose allocating statement runs in a loop around one of its kernels. */
static void check_allocation(const struct residence *residence)
{
    struct porting *porting = residence->porting;
    const struct node *nodes = porting->profile->nodes.items;
    if (residence->region.obstacle != MAP_WRITTEN &&
        (residence->region.copied_in || residence->region.copied_back))
        return;
    LIST_EACH (holder, residence->holders)
        if (*holder != PROFILE_ROOT && allocates_at(&nodes[*holder], &residence->array->place))
            task_add(porting->arena, &porting->advice.data_tasks, TASK_ALLOCATION, residence->array->place,
                     NULL);
}

void plan_regions(struct porting *porting, index_list ported, index_list hand_ported)
{
    struct grouping grouping = {
        porting, .group_of = ARENA_NEW(porting->arena, uint32_t, porting->profile->arrays.count)};
    LIST_EACH (node, ported)
        add_kernel(&grouping, *node, false);
    LIST_EACH (node, hand_ported)
        add_kernel(&grouping, *node, true);
    add_host_accesses(&grouping, ported);
    LIST_EACH (residence, grouping.residences) {
        index_kernels(residence);
        place_region(residence);
    }
    LIST_EACH (residence, grouping.residences) {
        if (residence->region.obstacle == MAP_WRITTEN && residence->swapped &&
            !has_swap_partner(&grouping, residence))
            residence->region.obstacle = MAP_REPOINTED;
        if (residence->region.obstacle == MAP_WRITTEN)
            write_region(residence);
    }
    describe_copies(&grouping);
    LIST_EACH (residence, grouping.residences) {
        check_allocation(residence);
        *LIST_PUSH(porting->arena, porting->advice.regions) = residence->region;
    }
    if (porting->advice.regions.count)
        qsort(porting->advice.regions.items, porting->advice.regions.count, sizeof(struct data_region),
              by_place);
}
