#include "model/projection/choice.h"

#include "model/projection/host_time.h"

#include <math.h>

enum { ROUND_LIMIT = 8 };

/* Estimates count this much more than measurements, so that a gain within their error moves no loop. */
static const double caution = 1.2;
/* Porting a loop is work: each must shorten the projected job by this share. */
static const double least_gain = 0.005;

struct search {
    struct selection selection;
    index_list best_first; /* the candidates, by what they gain if copies are left out */
    double effort_seconds; /* for each kernel */
};

static double objective(const struct search *search, struct selection_cost cost)
{
    return cost.host_seconds + caution * (cost.device_seconds + cost.copy_seconds) +
           search->effort_seconds * cost.kernels;
}

/* Keeps the changes since the last call if they are an improvement, and otherwise undoes them. */
static bool settle(struct search *search)
{
    struct selection *selection = &search->selection;
    double to_beat = objective(search, selection->kept_cost) * (1 - 1e-9);
    struct selection_cost with_free_copies = selection->cost;
    with_free_copies.copy_seconds = 0;
    bool better = objective(search, with_free_copies) < to_beat &&
                  objective(search, selection_cost(selection)) < to_beat;
    (better ? selection_keep : selection_undo)(selection);
    return better;
}

static bool try_dropping_each(struct search *search)
{
    bool improved = false;
    for (size_t i = search->best_first.count; i-- > 0;) {
        selection_drop(&search->selection, search->best_first.items[i]);
        improved |= settle(search);
    }
    return improved;
}

static bool try_adding_each(struct search *search)
{
    bool improved = false;
    LIST_EACH (candidate, search->best_first) {
        selection_add(&search->selection, *candidate);
        improved |= settle(search);
    }
    return improved;
}

/* Kernels that share an array hold each other on the device, even where all of them together lose. */
static bool try_dropping_arrays(struct search *search, const index_list *users)
{
    bool improved = false;
    for (size_t array = 0; array < search->selection.program->profile->arrays.count; array++) {
        if (users[array].count < 2)
            continue;
        LIST_EACH (candidate, users[array])
            selection_drop(&search->selection, *candidate);
        improved |= settle(search);
    }
    return improved;
}

static void improve(struct search *search, const index_list *users)
{
    for (int round = 0; round < ROUND_LIMIT; round++) {
        bool improved = try_dropping_each(search);
        improved |= try_adding_each(search);
        if (!improved && !try_dropping_arrays(search, users))
            return;
    }
}

static uint32_t candidate_at(const struct selection *selection, uint32_t node)
{
    return selection->candidates->of_loop[selection->program->loop_of[node]];
}

/* What offloading one context gains if copies are left out. */
static double gain_at(const struct selection *selection, uint32_t node)
{
    uint32_t index = candidate_at(selection, node);
    if (index == NO_LOOP)
        return 0;
    const struct candidate *candidate = &selection->candidates->list.items[index];
    double share =
        candidate->host_seconds > 0 ? selection->program->host_seconds[node] / candidate->host_seconds : 0;
    return fmax(0, share * (candidate->host_seconds - caution * price_seconds(&candidate->price)));
}

static bool has_chosen_rival(const struct selection *selection, uint32_t candidate)
{
    LIST_EACH (rival, selection->candidates->list.items[candidate].rivals)
        if (selection->chosen[*rival])
            return true;
    return false;
}

/* Every nest at its best level, whether it gains or not: the start from which copies are fewest. */
static void offload_everything(struct selection *selection)
{
    const struct profile *profile = selection->program->profile;
    double *gain_inside = ARENA_NEW(selection->arena, double, profile->nodes.count);
    for (uint32_t node = (uint32_t)profile->nodes.count; node-- > 1;)
        gain_inside[profile->nodes.items[node].parent] += fmax(gain_inside[node], gain_at(selection, node));
    for (uint32_t node = 1; node < profile->nodes.count; node++) {
        uint32_t candidate = candidate_at(selection, node);
        if (candidate != NO_LOOP && gain_at(selection, node) >= gain_inside[node] &&
            !has_chosen_rival(selection, candidate))
            selection_add(selection, candidate);
    }
    selection_keep(selection);
}

static index_list rank_candidates(struct arena *arena, const struct candidates *candidates)
{
    double *gains = ARENA_NEW(arena, double, candidates->list.count);
    index_list order = {0};
    for (uint32_t i = 0; i < candidates->list.count; i++) {
        gains[i] = candidates->list.items[i].host_seconds - price_seconds(&candidates->list.items[i].price);
        *LIST_PUSH(arena, order) = i;
    }
    sort_heaviest_first(order, gains);
    return order;
}

static index_list *users_of_arrays(struct arena *arena, const struct profile *profile,
                                   const struct candidates *candidates)
{
    index_list *users = ARENA_NEW(arena, index_list, profile->arrays.count);
    for (uint32_t i = 0; i < candidates->list.count; i++)
        LIST_EACH (array, candidates->list.items[i].arrays)
            *LIST_PUSH(arena, users[*array]) = i;
    return users;
}

struct selection choose_kernels(struct arena *arena, const struct scenario *scenario,
                                const struct candidates *candidates)
{
    const index_list *users = users_of_arrays(arena, scenario->program->profile, candidates);
    index_list best_first = rank_candidates(arena, candidates);
    struct search searches[] = {{selection_empty(arena, scenario, candidates), best_first, 0},
                                {selection_empty(arena, scenario, candidates), best_first, 0}};
    offload_everything(&searches[1].selection);
    double fastest_seconds = INFINITY;
    for (size_t i = 0; i < ARRAY_LENGTH(searches); i++) {
        improve(&searches[i], users);
        fastest_seconds = fmin(fastest_seconds, objective(&searches[i], searches[i].selection.cost));
    }
    for (size_t i = 0; i < ARRAY_LENGTH(searches); i++) {
        searches[i].effort_seconds = least_gain * fastest_seconds;
        improve(&searches[i], users);
    }
    bool second = objective(&searches[1], searches[1].selection.cost) <
                  objective(&searches[0], searches[0].selection.cost);
    return searches[second].selection;
}
