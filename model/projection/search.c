#include "model/projection/search.h"

#include "model/projection/host_time.h"

#include <math.h>

enum { ROUND_LIMIT = 8 };

/* In selection.work, for each call of search_improve or search_explore. */
static const double most_work = 1e6;
/* Of the objective: less is rounding. */
static const double least_improvement = 1e-9;

static const struct candidate *candidate_of(const struct search *search, uint32_t index)
{
    return &search->selection.candidates->list.items[index];
}

/* What offloading one context gains if copies are left out. */
static double gain_at(const struct program *program, const struct candidates *candidates, uint32_t node)
{
    uint32_t index = candidates->of_loop[program->loop_of[node]];
    if (index == NO_LOOP)
        return 0;
    const struct candidate *candidate = &candidates->list.items[index];
    double share = candidate->host_seconds > 0 ? program->host_seconds[node] / candidate->host_seconds : 0;
    return fmax(0, share * (candidate->host_seconds - ESTIMATE_CAUTION * price_seconds(&candidate->price)));
}

struct search_space search_space_of(struct arena *arena, const struct program *program,
                                    const struct candidates *candidates)
{
    const struct profile *profile = program->profile;
    struct search_space space = {.users = ARENA_NEW(arena, index_list, profile->arrays.count),
                                 .gain_inside = ARENA_NEW(arena, double, profile->nodes.count)};
    double *gains = ARENA_NEW(arena, double, candidates->list.count);
    for (uint32_t i = 0; i < candidates->list.count; i++) {
        gains[i] = candidates->list.items[i].host_seconds - price_seconds(&candidates->list.items[i].price);
        *LIST_PUSH(arena, space.best_first) = i;
        LIST_EACH (array, candidates->list.items[i].arrays)
            *LIST_PUSH(arena, space.users[*array]) = i;
    }
    sort_heaviest_first(space.best_first, gains);
    for (uint32_t node = (uint32_t)profile->nodes.count; node-- > 1;)
        space.gain_inside[profile->nodes.items[node].parent] +=
            fmax(space.gain_inside[node], gain_at(program, candidates, node));
    return space;
}

double search_objective(const struct search *search, struct selection_cost cost)
{
    return cost.host_seconds + cost.fault_seconds +
           ESTIMATE_CAUTION * (cost.device_seconds + search->copy_weight * cost.copy_seconds) +
           search->effort_seconds * (cost.kernels - cost.step_kernels) +
           search->step_effort_seconds * cost.step_kernels;
}

static double objective_to_beat(const struct search *search)
{
    double kept = search_objective(search, search->selection.kept_cost);
    return kept - least_improvement * fabs(kept);
}

static void keep(struct search *search)
{
    LIST_EACH (flipped, search->selection.flipped)
        *LIST_PUSH(search->selection.arena, search->journal) = *flipped;
    selection_keep(&search->selection);
}

/* Keeps the changes since the last call if they are an improvement, and otherwise undoes them. */
static bool settle(struct search *search)
{
    struct selection *selection = &search->selection;
    struct selection_cost with_free_copies = selection->cost;
    with_free_copies.copy_seconds = with_free_copies.fault_seconds = 0;
    bool better = search_objective(search, with_free_copies) < objective_to_beat(search) &&
                  search_objective(search, selection_cost(selection)) < objective_to_beat(search);
    if (better)
        keep(search);
    else
        selection_undo(selection);
    return better;
}

static bool has_chosen_rival(struct search *search, uint32_t candidate)
{
    search->selection.work += (double)candidate_of(search, candidate)->rivals.count;
    LIST_EACH (rival, candidate_of(search, candidate)->rivals)
        if (search->selection.chosen[*rival])
            return true;
    return false;
}

/* Adds the best level of each nest inside the node. */
static void fill(struct search *search, uint32_t node)
{
    struct selection *selection = &search->selection;
    const struct program *program = selection->program;
    LIST_EACH (child, program->profile->nodes.items[node].children) {
        uint32_t candidate = selection->candidates->of_loop[program->loop_of[*child]];
        selection->work++;
        if (candidate != NO_LOOP &&
            gain_at(program, selection->candidates, *child) >= search->space->gain_inside[*child] &&
            !has_chosen_rival(search, candidate))
            selection_add(selection, candidate);
        else
            fill(search, *child);
    }
}

void search_offload_everything(struct search *search)
{
    fill(search, PROFILE_ROOT);
    selection_keep(&search->selection);
}

static void toggle(struct search *search, uint32_t candidate)
{
    (search->selection.chosen[candidate] ? selection_drop : selection_add)(&search->selection, candidate);
}

/* Puts the loops inside a kernel in its place. */
static void descend(struct search *search, uint32_t candidate)
{
    if (!search->selection.chosen[candidate] || !candidate_of(search, candidate)->rivals.count)
        return;
    selection_drop(&search->selection, candidate);
    const struct program *program = search->selection.program;
    LIST_EACH (node, program->loops.items[candidate_of(search, candidate)->loop].source.nodes)
        fill(search, *node);
}

/* Kernels that share an array hold each other on the device, even where all of them together lose. */
static void move_array_to_host(struct search *search, uint32_t array)
{
    LIST_EACH (candidate, search->space->users[array])
        selection_drop(&search->selection, *candidate);
}

static void move_array_to_device(struct search *search, uint32_t array)
{
    LIST_EACH (candidate, search->space->users[array])
        if (!has_chosen_rival(search, *candidate))
            selection_add(&search->selection, *candidate);
}

static const struct move {
    void (*make)(struct search *search, uint32_t subject);
    bool of_array;
} moves[] = {{toggle, false}, {descend, false}, {move_array_to_host, true}, {move_array_to_device, true}};

/* Tries each candidate that shares an array with one that the trial has flipped, and follows on from those
 * that help. `frozen` flips are those of the move itself, which undoing would only lead back from. */
static void repair(struct search *search, size_t frozen, double work_limit)
{
    struct selection *selection = &search->selection;
    struct arena scratch = {0};
    size_t *tried_at = ARENA_NEW(&scratch, size_t, selection->candidates->list.count);
    selection->work += (double)selection->candidates->list.count / 8;
    for (size_t i = 0; i < frozen; i++)
        tried_at[search->journal.items[i]] = SIZE_MAX;
    for (size_t i = 0; i < search->journal.count; i++) {
        const struct candidate *flipped = candidate_of(search, search->journal.items[i]);
        LIST_EACH (array, flipped->arrays)
            LIST_EACH (user, search->space->users[*array]) {
                if (tried_at[*user] >= search->journal.count || selection->work++ > work_limit)
                    continue;
                toggle(search, *user);
                settle(search);
                tried_at[*user] = search->journal.count;
            }
    }
    arena_free(&scratch);
}

static bool settle_after_repair(struct search *search, double work_limit)
{
    double to_beat = objective_to_beat(search);
    search->journal.count = 0;
    keep(search);
    repair(search, search->journal.count, work_limit);
    if (search_objective(search, search->selection.kept_cost) < to_beat)
        return true;
    LIST_EACH (flipped, search->journal)
        selection_flip(&search->selection, *flipped);
    selection_keep(&search->selection);
    return false;
}

static bool try_everywhere(struct search *search, struct move move, bool repairing, double work_limit)
{
    const struct search_space *space = search->space;
    size_t count = move.of_array ? search->selection.program->profile->arrays.count : space->best_first.count;
    bool improved = false;
    for (uint32_t i = 0; i < count && search->selection.work < work_limit; i++) {
        if (move.of_array && space->users[i].count < 2)
            continue;
        move.make(search, move.of_array ? i : space->best_first.items[i]);
        if (search->selection.flipped.count)
            improved |= repairing ? settle_after_repair(search, work_limit) : settle(search);
    }
    return improved;
}

static void try_moves(struct search *search, bool repairing)
{
    double work_limit = search->selection.work + most_work;
    bool improved = true;
    for (int round = 0; round < ROUND_LIMIT && improved; round++) {
        improved = false;
        for (size_t i = 0; i < ARRAY_LENGTH(moves); i++)
            improved |= try_everywhere(search, moves[i], repairing, work_limit);
    }
}

void search_improve(struct search *search)
{
    try_moves(search, false);
}

void search_explore(struct search *search)
{
    try_moves(search, true);
}
