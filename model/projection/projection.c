#include "model/projection/projection.h"

#include "model/projection/choice.h"
#include "model/projection/decisions.h"
#include "model/projection/host_time.h"

#include <math.h>

static offload_list chosen_offloads(struct arena *arena, const struct selection *selection)
{
    offload_list offloads = {0};
    for (uint32_t loop = 0; loop < selection->program->loops.count; loop++) {
        uint32_t index = selection->candidates->of_loop[loop];
        if (index != NO_LOOP && selection->chosen[index])
            *LIST_PUSH(arena, offloads) =
                (struct offload){loop, selection->candidates->list.items[index].price.mapping};
    }
    return offloads;
}

static index_list kernel_nodes(struct arena *arena, const struct program *program, offload_list offloads)
{
    index_list nodes = {0};
    LIST_EACH (offload, offloads)
        LIST_EACH (node, program->loops.items[offload->loop].source.nodes)
            *LIST_PUSH(arena, nodes) = *node;
    return nodes;
}

static bool same_cause(const struct program *program, const struct copy *a, const struct copy *b)
{
    bool same_host = a->host && b->host ? place_compare(a->host, b->host) == 0 : a->host == b->host;
    return same_host && a->direction == b->direction &&
           program->loop_of[a->kernel] == program->loop_of[b->kernel];
}

/* Adds one array's copies, those of different call contexts as one. */
static void add_copies(struct arena *arena, struct projection *projection, copy_list more)
{
    copy_list *copies = &projection->copies;
    size_t first = copies->count;
    LIST_EACH (copy, more) {
        size_t i = first;
        while (i < copies->count && !same_cause(projection->scenario.program, &copies->items[i], copy))
            i++;
        if (i == copies->count) {
            *LIST_PUSH(arena, *copies) = *copy;
            continue;
        }
        copies->items[i].count += copy->count;
        copies->items[i].bytes += copy->bytes;
        copies->items[i].seconds += copy->seconds;
    }
}

static void sort_copies(struct arena *arena, copy_list *copies)
{
    double *seconds = ARENA_NEW(arena, double, copies->count);
    index_list order = {0};
    for (uint32_t i = 0; i < copies->count; i++) {
        seconds[i] = copies->items[i].seconds;
        *LIST_PUSH(arena, order) = i;
    }
    sort_heaviest_first(order, seconds);
    copy_list sorted = {0};
    LIST_EACH (index, order)
        *LIST_PUSH(arena, sorted) = copies->items[*index];
    *copies = sorted;
}

static void find_copies(struct arena *arena, struct projection *projection, index_list nodes)
{
    const struct profile *profile = projection->scenario.program->profile;
    bool *is_kernel = ARENA_NEW(arena, bool, profile->nodes.count);
    LIST_EACH (node, nodes)
        is_kernel[*node] = true;
    struct transfer_setting setting = scenario_transfers(&projection->scenario, is_kernel);
    for (uint32_t array = 0; array < profile->arrays.count; array++) {
        copy_list copies = {0};
        array_copies(arena, &setting, array, &copies);
        add_copies(arena, projection, copies);
    }
    sort_copies(arena, &projection->copies);
}

/* Resident arrays are allocated whole and stay; otherwise only the largest launch's data must fit. The
 * profile keeps the size of the largest rank's array, and each rank has its own. */
static double device_bytes(struct arena *arena, const struct scenario *scenario, index_list nodes)
{
    const struct profile *profile = scenario->program->profile;
    bool *counted = ARENA_NEW(arena, bool, profile->arrays.count);
    double resident = 0, largest_launch = 0;
    LIST_EACH (node, nodes) {
        double launch = 0;
        LIST_EACH (use, profile->nodes.items[*node].uses) {
            if (use->sharing == SHARING_PRIVATE)
                continue;
            launch += (double)use->largest.touched;
            resident += counted[use->array] ? 0 : scenario->program->timelines[use->array].bytes;
            counted[use->array] = true;
        }
        largest_launch = fmax(largest_launch, launch);
    }
    resident *= fmax((double)profile->ranks.count, 1);
    return scenario->options.data == DATA_RESIDENT ? resident : largest_launch;
}

static bool add_kernel(struct projection *projection, struct offload offload, index_list nodes,
                       struct error *error)
{
    const struct program *program = projection->scenario.program;
    const struct program_loop *loop = &program->loops.items[offload.loop];
    struct loop_outcome *outcome = &projection->outcomes[offload.loop];
    struct price price;
    if (!price_loop(&projection->scenario, offload, nodes, &price, error))
        return false;
    double copy_seconds = 0;
    LIST_EACH (copy, projection->copies) {
        if (program->loop_of[copy->kernel] != offload.loop)
            continue;
        copy_seconds += copy->seconds;
        if (copy->seconds > outcome->dearest_copy.seconds)
            outcome->dearest_copy = *copy;
    }
    outcome->decision = DECISION_KERNEL;
    outcome->saves_copies = projection->automatic && price_seconds(&price) >= loop->host_seconds;
    outcome->unsafe_loop = loop_portable(loop)
                               ? collapse_obstacle(program, offload.loop, offload.mapping.collapse)
                               : offload.loop;
    outcome_price(outcome, projection->scenario.target, loop, price, copy_seconds);
    return true;
}

static void add_up(struct projection *projection)
{
    const struct program *program = projection->scenario.program;
    double moved_seconds = 0;
    projection->planned_seconds = program->host_seconds[PROFILE_ROOT];
    LIST_EACH (kernel, projection->kernels) {
        const struct loop_outcome *outcome = &projection->outcomes[*kernel];
        moved_seconds += program->loops.items[*kernel].source.cpu_seconds;
        projection->planned_seconds += outcome->total_seconds - program->loops.items[*kernel].host_seconds;
        projection->kernel_seconds += outcome->price.estimate.kernel_seconds;
        projection->launch_seconds += outcome->price.estimate.launch_seconds;
        projection->cold_seconds += outcome->price.estimate.cold_seconds;
        projection->transfer_seconds += outcome->transfer_seconds;
        projection->result_seconds += outcome->price.result_seconds;
    }
    projection->offloaded_seconds =
        projection->kernel_seconds + projection->launch_seconds + projection->transfer_seconds;
    projection->host_seconds =
        isnan(projection->cpu_seconds) ? NAN : fmax(0, projection->cpu_seconds - moved_seconds);
    projection->projected_seconds = projection->host_seconds + projection->offloaded_seconds;
    projection->speedup = projection->cpu_seconds / projection->projected_seconds;
    projection->startup_seconds = projection->kernels.count ? projection->scenario.target->startup_time : 0;
    projection->speedup_with_startup =
        projection->cpu_seconds /
        (projection->projected_seconds + projection->startup_seconds + projection->cold_seconds);
}

static bool add_kernels(struct arena *arena, struct projection *projection, offload_list offloads,
                        struct error *error)
{
    index_list nodes = kernel_nodes(arena, projection->scenario.program, offloads);
    find_copies(arena, projection, nodes);
    LIST_EACH (offload, offloads) {
        if (!add_kernel(projection, *offload, nodes, error))
            return false;
        *LIST_PUSH(arena, projection->kernels) = offload->loop;
    }
    add_up(projection);
    projection->device_bytes = device_bytes(arena, &projection->scenario, nodes);
    projection->fits = projection->device_bytes <= projection->scenario.target->memory_size;
    return true;
}

bool project(struct arena *arena, const struct scenario *scenario, offload_list offloads,
             struct projection *projection, struct error *error)
{
    const struct program *program = scenario->program;
    *projection = (struct projection){.scenario = *scenario,
                                      .automatic = offloads.count == 0,
                                      .outcomes = ARENA_NEW(arena, struct loop_outcome, program->loops.count),
                                      .cpu_seconds = program_cpu_seconds(program->profile)};
    for (size_t i = 0; i < program->loops.count; i++)
        projection->outcomes[i].other = projection->outcomes[i].unsafe_loop = NO_LOOP;
    struct candidates candidates = {0};
    struct selection selection = {0};
    if (projection->automatic) {
        candidates = find_candidates(arena, scenario);
        selection = choose_kernels(arena, scenario, &candidates);
        offloads = chosen_offloads(arena, &selection);
        projection->unexamined_loops = candidates.beyond_limit;
    }
    if (!add_kernels(arena, projection, offloads, error))
        return false;
    explain_decisions(arena, projection, projection->automatic ? &selection : NULL);
    return true;
}
