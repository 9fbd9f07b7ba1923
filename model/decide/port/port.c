#include "model/decide/port/porting.h"

static void gather_accesses(struct draft *draft, uint32_t index)
{
    const struct profile *profile = draft->porting->profile;
    const struct node *node = &profile->nodes.items[index];
    LIST_EACH (access, node->accesses)
        if (profile->segments.items[profile->accesses.items[*access].segment].count)
            *LIST_PUSH(draft->porting->arena, draft->accesses) = *access;
    LIST_EACH (child, node->children)
        gather_accesses(draft, *child);
}

static void start_draft(struct porting *porting, struct kernel_port *port, struct draft *draft)
{
    const struct program_loop *loop = &porting->projection->scenario.program->loops.items[port->loop];
    *draft = (struct draft){.porting = porting,
                            .port = port,
                            .loop = loop,
                            .source = source_open(&porting->sources, loop->source.place.file)};
    LIST_EACH (node, loop->source.nodes)
        gather_accesses(draft, *node);
    if (!draft_loop(draft))
        return;
    draft_updates(draft);
    draft_private(draft);
}

static bool leaves_work(task_list tasks)
{
    LIST_EACH (task, tasks)
        if (task->kind != TASK_NARROW_UPDATE)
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
