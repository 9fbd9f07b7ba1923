#include "model/projection/selection.h"

#include "model/projection/faults.h"

struct selection selection_empty(struct arena *arena, const struct scenario *scenario,
                                 const struct candidates *candidates)
{
    const struct program *program = scenario->program;
    bool *is_kernel = ARENA_NEW(arena, bool, program->profile->nodes.count);
    struct selection_cost cost = {.host_seconds = program->host_seconds[PROFILE_ROOT]};
    return (struct selection){.arena = arena,
                              .candidates = candidates,
                              .program = program,
                              .transfers = scenario_transfers(scenario, is_kernel),
                              .chosen = ARENA_NEW(arena, bool, candidates->list.count),
                              .is_kernel = is_kernel,
                              .arrays = ARENA_NEW(arena, struct array_cost, program->profile->arrays.count),
                              .cost = cost,
                              .kept_cost = cost};
}

static void flip_marks(struct selection *selection, uint32_t index)
{
    uint32_t loop = selection->candidates->list.items[index].loop;
    selection->chosen[index] = !selection->chosen[index];
    LIST_EACH (node, selection->program->loops.items[loop].source.nodes)
        selection->is_kernel[*node] = selection->chosen[index];
}

void selection_flip(struct selection *selection, uint32_t index)
{
    const struct candidate *candidate = &selection->candidates->list.items[index];
    selection->work += (double)(candidate->arrays.count + 1);
    flip_marks(selection, index);
    *LIST_PUSH(selection->arena, selection->flipped) = index;
    double sign = selection->chosen[index] ? 1 : -1;
    selection->cost.host_seconds -= sign * candidate->host_seconds;
    selection->cost.device_seconds += sign * price_seconds(&candidate->price);
    selection->cost.kernels += sign;
    selection->cost.step_kernels += candidate->in_steps ? sign : 0;
    LIST_EACH (array, candidate->arrays) {
        struct array_cost *cost = &selection->arrays[*array];
        if (!cost->changed)
            *LIST_PUSH(selection->arena, selection->changed_arrays) = *array;
        cost->changed = cost->stale = true;
    }
}

void selection_drop(struct selection *selection, uint32_t candidate)
{
    if (selection->chosen[candidate])
        selection_flip(selection, candidate);
}

void selection_add(struct selection *selection, uint32_t candidate)
{
    if (selection->chosen[candidate])
        return;
    selection->work += (double)selection->candidates->list.items[candidate].rivals.count;
    LIST_EACH (rival, selection->candidates->list.items[candidate].rivals)
        selection_drop(selection, *rival);
    selection_flip(selection, candidate);
}

struct selection_cost selection_cost(struct selection *selection)
{
    LIST_EACH (array, selection->changed_arrays) {
        struct array_cost *cost = &selection->arrays[*array];
        if (!cost->stale)
            continue;
        double seconds = array_copy_seconds(&selection->transfers, *array);
        selection->cost.copy_seconds += seconds - cost->seconds;
        selection->work += (double)selection->program->timelines[*array].touches.count;
        cost->seconds = seconds;
        seconds = array_faults(selection->program, &selection->transfers, *array).seconds;
        selection->cost.fault_seconds += seconds - cost->fault_seconds;
        cost->fault_seconds = seconds;
        cost->stale = false;
    }
    return selection->cost;
}

static struct array_cost settled(double seconds, double fault_seconds)
{
    return (struct array_cost){seconds, seconds, fault_seconds, fault_seconds, false, false};
}

void selection_keep(struct selection *selection)
{
    selection->kept_cost = selection_cost(selection);
    LIST_EACH (array, selection->changed_arrays) {
        struct array_cost *cost = &selection->arrays[*array];
        *cost = settled(cost->seconds, cost->fault_seconds);
    }
    selection->flipped.count = selection->changed_arrays.count = 0;
}

void selection_undo(struct selection *selection)
{
    LIST_EACH (candidate, selection->flipped)
        flip_marks(selection, *candidate);
    LIST_EACH (array, selection->changed_arrays) {
        struct array_cost *cost = &selection->arrays[*array];
        *cost = settled(cost->kept_seconds, cost->kept_fault_seconds);
    }
    selection->cost = selection->kept_cost;
    selection->flipped.count = selection->changed_arrays.count = 0;
}

kernel_list selection_kernels(struct arena *arena, const struct selection *selection)
{
    kernel_list kernels = {0};
    for (uint32_t loop = 0; loop < selection->program->loops.count; loop++) {
        uint32_t index = selection->candidates->of_loop[loop];
        if (index != NO_LOOP && selection->chosen[index])
            *LIST_PUSH(arena, kernels) =
                (struct priced_kernel){loop, selection->candidates->list.items[index].price};
    }
    return kernels;
}
