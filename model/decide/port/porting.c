#include "model/decide/port/porting.h"

#include <string.h>
#include <strings.h>

enum { ARGUMENT_BYTES = 256 };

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

struct draft draft_of(struct porting *porting, struct kernel_port *port, uint32_t loop)
{
    struct draft draft = {porting, port, .loop = &porting->projection->scenario.program->loops.items[loop]};
    draft.source = source_open(&porting->sources, draft.loop->source.place.file);
    LIST_EACH (node, draft.loop->source.nodes)
        gather_accesses(&draft, *node);
    return draft;
}

void task_add(struct arena *arena, task_list *tasks, enum task_kind kind, struct place place,
              const char *subject)
{
    struct task *task = NULL;
    place.column = 0;
    LIST_EACH (known, *tasks)
        if (known->kind == kind && place_compare(&known->place, &place) == 0)
            task = known;
    if (!task) {
        task = LIST_PUSH(arena, *tasks);
        *task = (struct task){.kind = kind, .place = place};
    }
    if (!subject)
        return;
    LIST_EACH (known, task->subjects)
        if (strcmp(*known, subject) == 0)
            return;
    *LIST_PUSH(arena, task->subjects) = subject;
}

void draft_task(struct draft *draft, enum task_kind kind, uint32_t at, const char *subject)
{
    struct place place = draft->loop->source.place;
    if (at != NO_TOKEN)
        place.line = token_at(draft->source, at)->line;
    task_add(draft->porting->arena, &draft->port->tasks, kind, place, subject);
}

void draft_clause(struct draft *draft, struct clause clause)
{
    directive_add(draft->porting->arena, &draft->port->directives.items[draft->directive], clause);
}

bool draft_settled(const struct draft *draft, const char *name)
{
    LIST_EACH (known, draft->settled)
        if ((source_is_fortran(draft->source) ? strcasecmp : strcmp)(*known, name) == 0)
            return true;
    return false;
}

bool draft_settle(struct draft *draft, const char *name)
{
    bool settled = draft_settled(draft, name);
    if (!settled)
        *LIST_PUSH(draft->porting->arena, draft->settled) = name;
    return settled;
}

bool same_function(const struct place *a, const struct place *b)
{
    return strcmp(a->function, b->function) == 0 && strcmp(a->file, b->file) == 0;
}

place_list call_chain(struct arena *arena, const struct profile *profile, uint32_t node)
{
    if (node == PROFILE_ROOT)
        return (place_list){0};
    const struct node *own = &profile->nodes.items[node];
    place_list chain = call_chain(arena, profile, own->parent);
    LIST_EACH (call, own->path)
        *LIST_PUSH(arena, chain) = call;
    *LIST_PUSH(arena, chain) = &own->place;
    return chain;
}

bool travels_as_argument(const struct array *array, const struct array_use *use)
{
    bool variable = array->storage == STORAGE_STACK || array->storage == STORAGE_STATIC;
    return variable && array->bytes <= ARGUMENT_BYTES && !use->total.written;
}

const struct array_use *draft_use(const struct draft *draft, const struct access *access, uint32_t array)
{
    const struct program *program = draft->porting->projection->scenario.program;
    const struct node *nodes = program->profile->nodes.items;
    uint32_t node = program->profile->segments.items[access->segment].node;
    while (node != PROFILE_ROOT && &program->loops.items[program->loop_of[node]] != draft->loop)
        node = nodes[node].parent;
    LIST_EACH (use, nodes[node].uses)
        if (use->array == array)
            return use;
    return NULL;
}
