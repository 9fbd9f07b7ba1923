#include "model/projection/program.h"

#include "model/projection/host_time.h"

/* For each node, the first outside call in it or below it. */
static const struct outside_call **find_obstacles(struct arena *arena, const struct profile *profile)
{
    const struct outside_call **found = ARENA_NEW(arena, const struct outside_call *, profile->nodes.count);
    for (size_t i = profile->nodes.count; i-- > 1;) {
        const struct node *node = &profile->nodes.items[i];
        if (node->outside_calls.count)
            found[i] = node->outside_calls.items;
        if (found[i])
            found[node->parent] = found[i];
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
        if (!loop->obstacle)
            loop->obstacle = obstacles[*node];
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

struct program program_from(struct arena *arena, const struct profile *profile)
{
    struct program program = {.profile = profile,
                              .loop_of = ARENA_NEW(arena, uint32_t, profile->nodes.count),
                              .host_seconds = planning_host_seconds(arena, profile),
                              .unlooped_seconds = unlooped_seconds(profile),
                              .timelines = array_timelines(arena, profile)};
    source_loop_list sources = profile_source_loops(arena, profile);
    program.loop_of[PROFILE_ROOT] = NO_LOOP;
    LIST_EACH (source, sources) {
        LIST_EACH (node, source->nodes)
            program.loop_of[*node] = (uint32_t)program.loops.count;
        LIST_PUSH(arena, program.loops)->source = *source;
    }
    const struct outside_call **obstacles = find_obstacles(arena, profile);
    for (uint32_t i = 0; i < program.loops.count; i++)
        describe_loop(arena, &program, i, obstacles);
    rank_loops(arena, &program);
    return program;
}

bool verdict_allows_threads(const struct verdict *verdict)
{
    return verdict->parallelism != PARALLELISM_UNKNOWN && verdict->parallelism != PARALLELISM_SEQUENTIAL;
}

bool loop_portable(const struct program_loop *loop)
{
    return loop->source.measured && loop->traced && !loop->obstacle &&
           verdict_allows_threads(&loop->source.verdict);
}
