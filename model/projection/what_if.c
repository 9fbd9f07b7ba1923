#include "model/projection/what_if.h"

#include "model/projection/host_time.h"
#include "model/projection/ranks.h"
#include "model/projection/run_length.h"

#include <math.h>

/* The profile that is being changed, and its program as it was measured. */
struct change {
    struct arena *arena;
    const struct what_if *what_if;
    const struct program *program;
    struct profile *profile;
    enum assumption *assumptions; /* for each loop */
    struct error *error;
};

bool what_if_scales_cpu(const struct what_if *what_if)
{
    return what_if->cpu_speedup || what_if->cpu_loop_speedup || what_if->steps || what_if->step_factor;
}

static void assume_verdict(struct verdict *verdict, enum assumption assumption)
{
    const struct place nowhere = {.file = "", .function = ""};
    bool threads = verdict_allows_threads(verdict);
    if (assumption == ASSUME_PARALLEL && !threads)
        *verdict =
            (struct verdict){PARALLELISM_PARALLEL, verdict->evidence, CAUSE_NONE, "", nowhere, nowhere};
    if (assumption == ASSUME_DEPENDENT && verdict->parallelism != PARALLELISM_SEQUENTIAL)
        *verdict =
            (struct verdict){PARALLELISM_SEQUENTIAL, verdict->evidence, CAUSE_NONE, "", nowhere, nowhere};
}

static bool assume_loops(struct change *change)
{
    const struct program *program = change->program;
    const struct offload_request **named_by =
        ARENA_NEW(change->arena, const struct offload_request *, program->loops.count);
    LIST_EACH (assumed, change->what_if->loops) {
        const struct offload_request *request = &assumed->request;
        index_list loops;
        if (!loops_named(change->arena, program, request, &loops, change->error))
            return false;
        LIST_EACH (loop, loops) {
            if (named_by[*loop] && change->assumptions[*loop] != assumed->assumption) {
                error_set(change->error, "%s '%s' contradicts %s '%s'", request->option, request->text,
                          named_by[*loop]->option, named_by[*loop]->text);
                return error_hint(change->error, "keep one of them");
            }
            if (assumed->assumption == ASSUME_PARALLEL &&
                !loop_can_be_priced(&program->loops.items[*loop], request, change->error))
                return false;
            named_by[*loop] = request;
            change->assumptions[*loop] = assumed->assumption;
        }
    }
    for (uint32_t node = 1; node < program->profile->nodes.count; node++)
        assume_verdict(&change->profile->nodes.items[node].verdict,
                       change->assumptions[program->loop_of[node]]);
    return true;
}

/* Children come after their parents, so each node's saving is known before it is handed up. */
static void speed_up_parallel_loops(struct change *change, double speedup)
{
    struct node *nodes = change->profile->nodes.items;
    size_t count = change->profile->nodes.count;
    bool *on_threads = ARENA_NEW(change->arena, bool, count);
    double *saved = ARENA_NEW(change->arena, double, count);
    for (uint32_t node = 1; node < count; node++) {
        const struct program_loop *loop = &change->program->loops.items[change->program->loop_of[node]];
        on_threads[node] = on_threads[nodes[node].parent] || verdict_allows_threads(&nodes[node].verdict);
        on_threads[node] |= loop->routine || (loop->region && loop_portable(loop));
    }
    for (size_t node = count; node-- > 0;) {
        if (on_threads[node])
            saved[node] = nodes[node].cpu_seconds * (1 - 1 / speedup);
        nodes[node].cpu_seconds = fmax(0, nodes[node].cpu_seconds - saved[node]);
        saved[nodes[node].parent] += node ? saved[node] : 0;
    }
}

static bool speed_up_cpu(struct change *change)
{
    const struct what_if *what_if = change->what_if;
    if ((what_if->cpu_speedup || what_if->cpu_loop_speedup) && isnan(program_cpu_seconds(change->profile))) {
        error_set(change->error, "the profile has no CPU times to speed up");
        return error_hint(change->error, "profile again with 'offgauge run --baseline'");
    }
    if (what_if->cpu_loop_speedup)
        speed_up_parallel_loops(change, what_if->cpu_loop_speedup);
    if (what_if->cpu_speedup)
        LIST_EACH (node, change->profile->nodes)
            node->cpu_seconds /= what_if->cpu_speedup;
    return true;
}

/* A loop that is named stands for its heaviest context. */
static bool find_step_node(const struct change *change, uint32_t *step_node)
{
    const struct program *program = change->program;
    *step_node = program->step_node;
    index_list loops;
    if (!change->what_if->step_loop.text)
        return true;
    if (!loops_named(change->arena, program, &change->what_if->step_loop, &loops, change->error))
        return false;
    index_list nodes = program->loops.items[loops.items[0]].source.nodes;
    *step_node = nodes.items[0];
    LIST_EACH (node, nodes)
        if (program->host_seconds[*node] > program->host_seconds[*step_node])
            *step_node = *node;
    return true;
}

static bool change_steps(struct change *change, uint32_t step_node)
{
    const struct what_if *what_if = change->what_if;
    if (!what_if->steps && !what_if->step_factor)
        return true;
    double steps = (double)change->profile->nodes.items[step_node].iterations / rank_count(change->profile);
    if (step_node == PROFILE_ROOT || steps <= 0) {
        error_set(change->error, "--steps: no host loop repeats the program's parallel work");
        return error_hint(change->error, "name the loop over the steps with --step-loop FILE:LINE");
    }
    double factor = fmax(round(what_if->steps ? what_if->steps : what_if->step_factor * steps), 1) / steps;
    if (scale_steps(change->arena, change->profile, step_node, factor))
        return true;
    error_set(change->error, "--steps: a run of %.3g steps has more operations than can be counted",
              factor * steps);
    return error_hint(change->error, "ask for fewer; the report gives the time of one step");
}

static bool check_regions(const struct change *change)
{
    const struct what_if *what_if = change->what_if;
    if (!profile_has_regions(change->profile) || !(what_if->fp32 || what_if->steps || what_if->step_factor))
        return true;
    error_set(change->error, "%s cannot change the readings of counted regions",
              what_if->fp32 ? "--fp64-as-fp32" : "--steps");
    return error_hint(change->error, "profile a build made with offgauge-cc, which records the loops");
}

bool program_assuming(struct arena *arena, const struct profile *profile, const struct what_if *what_if,
                      struct program *program, struct error *error)
{
    struct program measured = *program = program_from(arena, profile);
    if (!what_if->loops.count && !what_if->fp32 && !what_if_scales_cpu(what_if) && !what_if->step_loop.text)
        return true;
    struct change change = {arena,
                            what_if,
                            &measured,
                            profile_to_change(arena, measured.profile),
                            ARENA_NEW(arena, enum assumption, measured.loops.count),
                            error};
    uint32_t step_node;
    if (!check_regions(&change) || !assume_loops(&change) || !speed_up_cpu(&change) ||
        !find_step_node(&change, &step_node) || !change_steps(&change, step_node))
        return false;
    if (what_if->fp32)
        *change.profile = profile_as_fp32(arena, change.profile);
    *program = program_describe(arena, change.profile, change.assumptions);
    program->measured = profile;
    if (what_if->step_loop.text || what_if->steps || what_if->step_factor)
        program->step_node = step_node;
    return true;
}
