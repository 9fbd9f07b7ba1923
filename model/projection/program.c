#include "model/projection/program.h"

#include "model/projection/host_time.h"
#include "model/projection/libraries.h"
#include "model/projection/ranks.h"
#include "model/region.h"

/* Who assumes a loop parallel vouches for what it calls, short of input, output and libraries. */
static bool blocks_assumed_loop(const struct outside_call *call)
{
    return call->effect == EFFECT_IO || call->effect == EFFECT_MPI || call->effect == EFFECT_BLAS;
}

static const struct outside_call *graver(const struct outside_call *known, const struct outside_call *call)
{
    return !known || (call && blocks_assumed_loop(call) && !blocks_assumed_loop(known)) ? call : known;
}

/* For each node, an outside call in it or below it. */
static const struct outside_call **find_obstacles(struct arena *arena, const struct profile *profile)
{
    const struct outside_call **found = ARENA_NEW(arena, const struct outside_call *, profile->nodes.count);
    for (size_t i = profile->nodes.count; i-- > 1;) {
        const struct node *node = &profile->nodes.items[i];
        const struct outside_call *own = NULL;
        LIST_EACH (call, node->outside_calls)
            own = graver(own, call);
        found[i] = graver(own, found[i]);
        found[node->parent] = graver(found[i], found[node->parent]);
    }
    return found;
}

static bool inside_loop(const struct program *program, uint32_t node, uint32_t loop)
{
    while (node != PROFILE_ROOT) {
        node = program->profile->nodes.items[node].parent;
        if (program->loop_of[node] == loop)
            return true;
    }
    return false;
}

static bool mostly_traced(const struct profile *profile, index_list nodes)
{
    const double most_untraced_share = 0.1;
    double all = 0, untraced = 0;
    LIST_EACH (index, nodes) {
        const struct node *node = &profile->nodes.items[*index];
        all += (double)node->iterations;
        untraced += node->untraced ? (double)node->iterations : 0;
    }
    return untraced <= most_untraced_share * all;
}

static void describe_region(struct program_loop *loop, const struct profile *profile, uint32_t node)
{
    loop->region = profile->nodes.items[node].region.name;
    if (!loop->region_unpriceable)
        loop->region_unpriceable = region_unpriceable(profile, node);
    if (!loop->region_unportable)
        loop->region_unportable = region_unportable(profile, node);
}

/* By its verdict alone. A region is taken to be parallel unless something speaks against it. */
static bool allows_threads(const struct program_loop *loop)
{
    if (loop->region && loop->assumption != ASSUME_PARALLEL && loop->assumption != ASSUME_DEPENDENT)
        return !loop->region_unportable;
    return verdict_allows_threads(&loop->source.verdict);
}

static void describe_loop(struct arena *arena, struct program *program, uint32_t index,
                          const struct outside_call **obstacles)
{
    struct program_loop *loop = &program->loops.items[index];
    index_list outermost = {0};
    double heaviest = -1;
    LIST_EACH (node, loop->source.nodes) {
        if (inside_loop(program, *node, index))
            continue;
        *LIST_PUSH(arena, outermost) = *node;
        if (profile_has_regions(program->profile))
            describe_region(loop, program->profile, *node);
        const struct outside_call *routine = routine_of(&program->profile->nodes.items[*node]);
        if (routine)
            loop->routine = routine->callee;
        else
            loop->obstacle = graver(loop->obstacle, obstacles[*node]);
        if (program->host_seconds[*node] > heaviest) {
            heaviest = program->host_seconds[*node];
            loop->parent = program->loop_of[program->profile->nodes.items[*node].parent];
        }
    }
    loop->source.nodes = outermost;
    loop->traced = mostly_traced(program->profile, outermost);
    loop->host_seconds = loop_sum(&loop->source, program->host_seconds);
    loop->cpu_seconds = loop_cpu_seconds(program->profile, &loop->source);
}

static void rank_loops(struct arena *arena, struct program *program)
{
    double *weights = ARENA_NEW(arena, double, program->loops.count);
    for (uint32_t i = 0; i < program->loops.count; i++) {
        weights[i] = program->loops.items[i].host_seconds;
        *LIST_PUSH(arena, program->hottest) = i;
    }
    sort_heaviest_first(program->hottest, weights);
}

static double unlooped_seconds(const struct profile *profile)
{
    double seconds = program_cpu_seconds(profile);
    LIST_EACH (child, profile->nodes.items[PROFILE_ROOT].children)
        seconds -= profile->nodes.items[*child].cpu_seconds;
    return seconds < 0 ? 0 : seconds;
}

static void hold_back_excluded(struct arena *arena, struct program *program)
{
    const struct node *nodes = program->profile->nodes.items;
    bool *inside = ARENA_NEW(arena, bool, program->profile->nodes.count);
    bool *around = ARENA_NEW(arena, bool, program->profile->nodes.count);
    LIST_EACH (loop, program->loops)
        LIST_EACH (node, loop->source.nodes)
            inside[*node] = around[*node] = loop->assumption == ASSUME_EXCLUDED;
    for (size_t node = 1; node < program->profile->nodes.count; node++)
        inside[node] |= inside[nodes[node].parent];
    for (size_t node = program->profile->nodes.count; node-- > 1;)
        around[nodes[node].parent] |= around[node];
    LIST_EACH (loop, program->loops) {
        bool always_inside = true;
        LIST_EACH (node, loop->source.nodes) {
            always_inside &= inside[*node];
            loop->held_back |= around[*node];
        }
        loop->held_back |= always_inside;
    }
}

/* A loop that runs once is looked into. One whose iterations could be threads ends the search. */
static uint32_t find_step_node(struct arena *arena, const struct program *program)
{
    const struct node *nodes = program->profile->nodes.items;
    bool *parallel = ARENA_NEW(arena, bool, program->profile->nodes.count);
    double *parallel_seconds = ARENA_NEW(arena, double, program->profile->nodes.count);
    LIST_EACH (loop, program->loops)
        LIST_EACH (node, loop->source.nodes)
            parallel[*node] = !loop->obstacle && allows_threads(loop);
    for (size_t node = program->profile->nodes.count; node-- > 1;) {
        if (parallel[node])
            parallel_seconds[node] = program->host_seconds[node];
        parallel_seconds[nodes[node].parent] += parallel_seconds[node];
    }
    for (uint32_t node = PROFILE_ROOT;;) {
        uint32_t heaviest = PROFILE_ROOT;
        LIST_EACH (child, nodes[node].children)
            if (parallel_seconds[*child] > (heaviest ? parallel_seconds[heaviest] : 0))
                heaviest = *child;
        if (!heaviest || parallel[heaviest])
            return PROFILE_ROOT;
        if (nodes[heaviest].iterations > nodes[heaviest].calls)
            return heaviest;
        node = heaviest;
    }
}

struct program program_describe(struct arena *arena, const struct profile *profile,
                                const enum assumption *assumptions)
{
    struct program program = {.profile = profile,
                              .measured = profile,
                              .loop_of = ARENA_NEW(arena, uint32_t, profile->nodes.count),
                              .host_seconds = planning_host_seconds(arena, profile),
                              .nominal_seconds = nominal_host_seconds(arena, profile),
                              .unlooped_seconds = unlooped_seconds(profile),
                              .timelines = array_timelines(arena, profile)};
    source_loop_list sources = profile_source_loops(arena, profile);
    program.loop_of[PROFILE_ROOT] = NO_LOOP;
    for (uint32_t i = 0; i < sources.count; i++) {
        LIST_EACH (node, sources.items[i].nodes)
            program.loop_of[*node] = i;
        *LIST_PUSH(arena, program.loops) = (struct program_loop){
            .source = sources.items[i], .assumption = assumptions ? assumptions[i] : ASSUME_NOTHING};
    }
    const struct outside_call **obstacles = find_obstacles(arena, profile);
    for (uint32_t i = 0; i < program.loops.count; i++)
        describe_loop(arena, &program, i, obstacles);
    rank_loops(arena, &program);
    hold_back_excluded(arena, &program);
    program.step_node = find_step_node(arena, &program);
    return program;
}

struct profile *profile_to_change(struct arena *arena, const struct profile *profile)
{
    struct profile *copy = arena_copy(arena, profile, 1, sizeof *profile);
    LIST_OWN(arena, copy->nodes);
    LIST_OWN(arena, copy->segments);
    LIST_OWN(arena, copy->accesses);
    return copy;
}

struct program program_from(struct arena *arena, const struct profile *profile)
{
    const struct profile *own = profile;
    if (profile->ranks.count || profile_library_work(profile, EFFECT_BLAS).flops) {
        struct profile *changed = profile_to_change(arena, profile);
        give_routines_nodes(arena, changed);
        take_slowest_rank(arena, changed);
        own = changed;
    }
    struct program program = program_describe(arena, own, NULL);
    program.measured = profile;
    return program;
}

bool verdict_allows_threads(const struct verdict *verdict)
{
    return verdict->parallelism != PARALLELISM_UNKNOWN && verdict->parallelism != PARALLELISM_SEQUENTIAL;
}

bool loop_obstructed(const struct program_loop *loop)
{
    return loop->obstacle && (loop->assumption != ASSUME_PARALLEL || blocks_assumed_loop(loop->obstacle));
}

bool loop_portable(const struct program_loop *loop)
{
    return loop->source.measured && loop->traced && !loop_obstructed(loop) && !loop->held_back &&
           allows_threads(loop);
}

bool loop_undecided(const struct program_loop *loop)
{
    const struct verdict *verdict = &loop->source.verdict;
    if (loop->held_back || verdict->parallelism == PARALLELISM_SEQUENTIAL ||
        verdict->cause == CAUSE_ONE_ITERATION || (loop->obstacle && blocks_assumed_loop(loop->obstacle)))
        return false;
    if (loop->region)
        return loop->region_unpriceable != NULL;
    return verdict->parallelism == PARALLELISM_UNKNOWN || !loop->traced || !loop->source.measured;
}
