/* Whether a loop can take a directive as it is written, and how much of its nest the directive covers. */
#include "model/decide/port/porting.h"

#include "model/projection/teams.h"

#include <string.h>

static bool refuse(struct draft *draft, enum task_kind kind, const char *subject)
{
    draft_task(draft, kind, NO_TOKEN, subject);
    return false;
}

/* What the run showed, whatever has been assumed since. */
static bool seen_sequential(const struct draft *draft)
{
    const struct profile *measured = draft->porting->projection->scenario.program->measured;
    LIST_EACH (node, draft->loop->source.nodes)
        if (*node < measured->nodes.count &&
            measured->nodes.items[*node].verdict.parallelism == PARALLELISM_SEQUENTIAL)
            return true;
    return false;
}

static bool find_syntax(struct draft *draft)
{
    const struct place *place = &draft->loop->source.place;
    if (!draft->source->tokens.count)
        return refuse(draft, TASK_NO_SOURCE, NULL);
    if (!loop_syntax_at(draft->source, token_near(draft->source, place->line, place->column), &draft->syntax))
        return refuse(draft, TASK_NOT_A_LOOP, NULL);
    if (!draft->syntax.counted)
        return refuse(draft, TASK_NOT_COUNTED, NULL);
    return starts_line(draft->source, draft->syntax.whole) || refuse(draft, TASK_SHARED_LINE, NULL);
}

/* A reduction clause on the value would leave its position to whichever thread came last. */
static bool keeps_position(struct draft *draft)
{
    bool keeps = false;
    LIST_EACH (node, draft->loop->source.nodes)
        LIST_EACH (reduction, draft->porting->profile->nodes.items[*node].reductions)
            if (reduction->update == UPDATE_POSITION) {
                draft_task(draft, TASK_POSITION, NO_TOKEN, reduction->variable);
                keeps = true;
            }
    return keeps;
}

/* Whether a token lies in a loop or a switch inside the kernel's loop, which is what a break there ends. */
static bool is_nested(const struct draft *draft, uint32_t at)
{
    const struct source *source = draft->source;
    for (uint32_t outer = draft->syntax.body.first; outer < at; outer++) {
        struct loop_syntax loop;
        if (token_among(source, outer, "for while do") && loop_syntax_at(source, outer, &loop) &&
            loop.whole.last >= at)
            return true;
        if (token_is(source, outer, "switch") && statement_from(source, outer).last >= at)
            return true;
    }
    return false;
}

static bool is_jump(const struct draft *draft, uint32_t at)
{
    const struct source *source = draft->source;
    if (!source_is_fortran(source))
        return token_among(source, at, "goto return") ||
               (token_is(source, at, "break") && !is_nested(draft, at));
    if (token_is(source, at, "exit") && token_is(source, at + 1, ";"))
        return !is_nested(draft, at);
    return token_among(source, at, "exit go goto return") && !token_among(source, at + 1, "= (") &&
           token_among(source, at - 1, "; )");
}

static bool jumps_out(struct draft *draft)
{
    bool has_exit = false;
    LIST_EACH (node, draft->loop->source.nodes)
        has_exit |= draft->porting->profile->nodes.items[*node].data_exit;
    for (uint32_t at = draft->syntax.body.first; has_exit && at <= draft->syntax.body.last; at++)
        if (is_jump(draft, at)) {
            draft_task(draft, TASK_JUMP, at, NULL);
            return true;
        }
    return false;
}

static bool find_loop(struct draft *draft)
{
    if (draft->loop->region)
        return refuse(draft, TASK_COUNTED_REGION, NULL);
    if (draft->loop->routine)
        return refuse(draft, TASK_LIBRARY, draft->loop->routine);
    if (draft->porting->projection->outcomes[draft->port->loop].unsafe_loop != NO_LOOP ||
        seen_sequential(draft))
        return refuse(draft, TASK_DEPENDENCE, NULL);
    return !keeps_position(draft) && find_syntax(draft) && !jumps_out(draft);
}

/* Every compiler collapses a loop that is all of its parent's body, and whose bounds are fixed. */
static bool collapse_one_more(struct draft *draft)
{
    const struct source *source = draft->source;
    struct loop_syntax inner;
    if (!loop_syntax_at(source, draft->body.first, &inner) || !inner.counted ||
        inner.whole.last < draft->body.last)
        return false;
    LIST_EACH (index, draft->settled)
        if (first_mention(source, inner.header, *index))
            return false;
    draft_settle(draft, token_at(source, inner.index)->text);
    draft->body = inner.body;
    return true;
}

static void add_mapping(struct draft *draft)
{
    struct arena *arena = draft->porting->arena;
    const struct mapping *mapping = &draft->porting->projection->outcomes[draft->port->loop].price.mapping;
    draft_settle(draft, token_at(draft->source, draft->syntax.index)->text);
    draft->body = draft->syntax.body;
    for (draft->collapse = 1; draft->collapse < mapping->collapse && collapse_one_more(draft);)
        draft->collapse++;
    if (draft->collapse < mapping->collapse)
        draft_task(draft, TASK_COLLAPSE, NO_TOKEN, NULL);
    if (draft->collapse > 1)
        draft_clause(draft,
                     (struct clause){CLAUSE_COLLAPSE, arena_format(arena, "%u", draft->collapse), NULL});
    uint32_t threads = mapping->block[0];
    for (size_t i = 1; i < ARRAY_LENGTH(mapping->block) && mapping->block[i]; i++)
        threads *= mapping->block[i];
    if (threads)
        draft_clause(draft, (struct clause){CLAUSE_THREADS, arena_format(arena, "%u", threads), NULL});
}

/* Such statements never ran, or the loop would not be a kernel, but a device compiler meets them. */
static bool is_host_statement(const struct source *source, uint32_t at)
{
    if (!names_variable(source, at) || token_is(source, at + 1, "="))
        return false;
    if (source_is_fortran(source))
        return token_among(source, at, "return stop print write read") &&
               token_among(source, at - 1, "; ) error");
    return token_among(source, at, "return throw cout cerr") ||
           (token_among(source, at, "exit abort fprintf MPI_Abort") && token_is(source, at + 1, "("));
}

static void note_directive(struct draft *draft, enum task_kind kind, uint32_t line)
{
    struct place place = draft->loop->source.place;
    place.line = line;
    if (line)
        task_add(draft->porting->arena, &draft->port->tasks, kind, place, NULL);
}

/* Inside a parallel region, every one of the host's threads would launch the whole kernel. */
static void check_old_directives(struct draft *draft)
{
    const struct source *source = draft->source;
    const struct token *first = token_at(source, draft->syntax.whole.first);
    for (uint32_t at = draft->syntax.whole.first; at <= draft->body.first; at++)
        note_directive(draft, TASK_OLD_DIRECTIVE, token_at(source, at)->pragma_line);
    note_directive(draft, TASK_OLD_REGION, first->region_line);
    for (uint32_t block = first->block; block; block = token_at(source, block)->block)
        note_directive(draft, TASK_OLD_REGION, token_at(source, block)->pragma_line);
}

static void check_exits(struct draft *draft)
{
    for (uint32_t at = draft->syntax.whole.first; at <= draft->syntax.whole.last; at++)
        if (is_host_statement(draft->source, at)) {
            draft_task(draft, TASK_HOST_STATEMENT, at, token_at(draft->source, at)->text);
            return;
        }
    LIST_EACH (node, draft->loop->source.nodes)
        if (draft->porting->profile->nodes.items[*node].data_exit)
            draft_task(draft, TASK_HOST_STATEMENT, NO_TOKEN, NULL);
}

static bool is_header(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (dot[1] == 'h' || dot[1] == 'H');
}

/* OpenMP marks by itself the C functions that are compiled with the kernel. */
static void note_callee(struct draft *draft, const struct place *place)
{
    const struct place *own = &draft->loop->source.place;
    if (!*place->function || same_function(place, own))
        return;
    bool compiled_with =
        !source_is_fortran(draft->source) && (strcmp(place->file, own->file) == 0 || is_header(place->file));
    if (draft->porting->dialect == DIALECT_OPENACC || !compiled_with)
        draft_task(draft, TASK_CALLEE, NO_TOKEN, place->function);
}

static index_list shared_loops(const struct draft *draft)
{
    const struct projection *projection = draft->porting->projection;
    const struct price *price = &projection->outcomes[draft->port->loop].price;
    if (!price->teams)
        return (index_list){0};
    return team_loops(draft->porting->arena, projection->scenario.program, draft->port->loop,
                      price->mapping.collapse);
}

void draft_team_loops(struct draft *draft)
{
    index_list loops = shared_loops(draft);
    LIST_EACH (loop, loops) {
        struct draft inner = draft_of(draft->porting, draft->port, *loop);
        if (!find_syntax(&inner))
            continue;
        const struct directive *added =
            directive_at(draft->porting->arena, &draft->port->directives, DIRECTIVE_TEAM_LOOP, inner.source,
                         token_at(inner.source, inner.syntax.whole.first)->line);
        inner.directive = (size_t)(added - draft->port->directives.items);
        inner.body = inner.syntax.body;
        draft_settle(&inner, token_at(inner.source, inner.syntax.index)->text);
        draft_private(&inner);
    }
}

bool draft_loop(struct draft *draft)
{
    if (!find_loop(draft))
        return false;
    directive_at(draft->porting->arena, &draft->port->directives,
                 shared_loops(draft).count ? DIRECTIVE_TEAMS : DIRECTIVE_KERNEL, draft->source,
                 token_at(draft->source, draft->syntax.whole.first)->line);
    if (draft->loop->assumption == ASSUME_PARALLEL)
        draft_task(draft, TASK_ASSUMED, NO_TOKEN, NULL);
    add_mapping(draft);
    check_old_directives(draft);
    check_exits(draft);
    LIST_EACH (access, draft->accesses)
        note_callee(draft, &draft->porting->profile->accesses.items[*access].place);
    return true;
}
