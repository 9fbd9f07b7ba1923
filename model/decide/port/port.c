#include "model/decide/port/porting.h"

static void start_draft(struct porting *porting, struct kernel_port *port, struct draft *draft)
{
    *draft = draft_of(porting, port, port->loop);
    if (!draft_loop(draft))
        return;
    draft_updates(draft);
    draft_private(draft);
    draft_team_loops(draft);
}

static bool leaves_work(task_list tasks)
{
    LIST_EACH (task, tasks)
        if (task->kind != TASK_NARROW_UPDATE && task->kind != TASK_ALLOCATION)
            return true;
    return false;
}

static void finish(struct porting *porting)
{
    struct port_advice *advice = &porting->advice;
    advice->complete = !leaves_work(advice->data_tasks);
    LIST_EACH (region, advice->regions)
        advice->complete &= region->obstacle == MAP_WRITTEN;
    LIST_EACH (kernel, advice->kernels) {
        advice->complete &= !leaves_work(kernel->tasks);
        LIST_EACH (directive, kernel->directives)
            directive_spell(porting->arena, directive, porting->dialect);
    }
    LIST_EACH (directive, advice->data_directives)
        directive_spell(porting->arena, directive, porting->dialect);
    directives_sort(advice->data_directives);
}

struct port_advice port_advise(struct arena *arena, const struct projection *projection, index_list loops,
                               struct port_request request)
{
    const struct profile *profile = projection->scenario.program->profile;
    struct porting porting = {.arena = arena,
                              .projection = projection,
                              .profile = profile,
                              .dialect = request.dialect,
                              .sources = {.arena = arena, .folder = request.source_folder},
                              .has_region = ARENA_NEW(arena, bool, profile->arrays.count)};
    LIST_EACH (loop, loops)
        LIST_PUSH(arena, porting.advice.kernels)->loop = *loop;
    struct draft *drafts = ARENA_NEW(arena, struct draft, loops.count), *draft = drafts;
    index_list nodes = {0}, hand_ported = {0};
    LIST_EACH (kernel, porting.advice.kernels) {
        start_draft(&porting, kernel, draft);
        index_list *list = kernel->directives.count ? &nodes : &hand_ported;
        LIST_EACH (node, draft->loop->source.nodes)
            *LIST_PUSH(arena, *list) = *node;
        draft++;
    }
    if (projection->scenario.options.data == DATA_RESIDENT)
        plan_regions(&porting, nodes, hand_ported);
    for (size_t i = 0; i < loops.count; i++)
        if (drafts[i].port->directives.count)
            draft_maps(&drafts[i]);
    finish(&porting);
    return porting.advice;
}
