/* The variables of which each of a kernel's threads needs its own. A profile holds no scalars that live in
 * registers, so these come from the source. */
#include "model/decide/port/porting.h"

static bool declared_inside(const struct draft *draft, const struct declaration *declared)
{
    return declared && span_holds(draft->syntax.whole, declared->name);
}

/* The token at which the function next reads what the loop left in a variable, or NO_TOKEN. */
static uint32_t read_afterwards(const struct draft *draft, const char *name,
                                const struct declaration *declared)
{
    const struct source *source = draft->source;
    struct span rest = {draft->syntax.whole.last + 1,
                        function_around(source, draft->syntax.whole.first).last};
    uint32_t next = first_mention(source, rest, name);
    if (!next)
        return declared && declared->parameter && source_is_fortran(source) ? rest.last : NO_TOKEN;
    return is_overwritten(source, next) || declaration_of(source, name, next) != declared ? NO_TOKEN : next;
}

static void add_scalar(struct draft *draft, const char *name, const struct declaration *declared)
{
    uint32_t first = first_mention(draft->source, draft->body, name);
    bool passed = !is_assigned(draft->source, first) && token_is(draft->source, first - 1, "&");
    if (!is_overwritten(draft->source, first) && !passed) {
        draft_task(draft, TASK_CARRIED, NO_TOKEN, name);
        return;
    }
    draft_clause(draft, (struct clause){CLAUSE_PRIVATE, name, NULL});
    uint32_t read = read_afterwards(draft, name, declared);
    if (read)
        draft_task(draft, TASK_LIVE_OUT, read, name);
}

/* Whether the profile saw the variable's memory shared among the iterations. */
static bool is_shared_memory(const struct draft *draft, const struct declaration *declared)
{
    const struct profile *profile = draft->porting->profile;
    LIST_EACH (index, draft->accesses) {
        const struct access *access = &profile->accesses.items[*index];
        const struct array *array = &profile->arrays.items[access->array];
        const struct array_use *use = draft_use(draft, access, access->array);
        bool named = token_is(draft->source, declared->name, array->name) ||
                     token_is(draft->source, declared->name, access->variable);
        if (named && use && use->sharing != SHARING_PRIVATE)
            return true;
    }
    return false;
}

static bool is_argument(const struct source *source, uint32_t at)
{
    return token_among(source, at - 1, "( ,") && token_among(source, at + 1, ") ,");
}

static bool sets_element(const struct source *source, uint32_t at)
{
    uint32_t after = at + 1;
    while (token_among(source, after, "[ ("))
        after = token_skip(source, after);
    return token_is(source, at - 1, "&") || token_among(source, after, "= += -= *= /=");
}

static bool sets_member(const struct source *source, uint32_t at)
{
    uint32_t after = at + 1;
    while (token_is(source, after, source_is_fortran(source) ? "%" : "."))
        after = token_among(source, after + 2, "[ (") ? token_skip(source, after + 2) : after + 2;
    return after > at + 1 && token_among(source, after, "= += -= *= /=");
}

/* Whether a local variable may be changed there in a way that is no assignment to its name. */
static bool may_be_changed(const struct draft *draft, uint32_t at, const struct declaration *declared)
{
    const struct source *source = draft->source;
    if (declared->array)
        return is_argument(source, at) || sets_element(source, at);
    if (sets_member(source, at))
        return !token_is(source, declared->name - 1, "&");
    if (source_is_fortran(source))
        return is_argument(source, at) && token_is(source, statement_around(source, at).first, "call");
    if (token_is(source, at - 1, "&"))
        return token_among(source, at - 2, "( , =") && !token_among(source, at + 1, "[ ->");
    bool never_set = token_among(source, declared->name + 1, ", ;") &&
                     !first_assignment(source, declared->scope, token_at(source, at)->text);
    return source->language == LANGUAGE_CXX && is_argument(source, at) && never_set;
}

/* Whether it has an initialiser, or is named between its declaration and the loop. */
static bool may_have_value(const struct draft *draft, const struct declaration *declared)
{
    const struct source *source = draft->source;
    uint32_t after = declared->name + 1;
    while (token_is(source, after, source_is_fortran(source) ? "(" : "["))
        after = token_skip(source, after);
    return !token_among(source, after, ", ;") ||
           first_mention(source, (struct span){after, draft->syntax.whole.first},
                         token_at(source, declared->name)->text);
}

static void add_if_assigned(struct draft *draft, uint32_t at)
{
    const char *name = token_at(draft->source, at)->text;
    if (!is_assigned(draft->source, at) || draft_settled(draft, name))
        return;
    const struct declaration *declared = declaration_of(draft->source, name, at);
    if (declared_inside(draft, declared) || (declared && declared->array))
        return;
    draft_settle(draft, name);
    add_scalar(draft, name, declared);
}

/* Arguments that a callee fills, and small arrays and structs that the compiler kept in registers. */
static void add_if_changed(struct draft *draft, uint32_t at)
{
    const char *name = token_at(draft->source, at)->text;
    if (!names_variable(draft->source, at) || draft_settled(draft, name))
        return;
    const struct declaration *declared = declaration_of(draft->source, name, at);
    if (!declared || !declared->local || declared_inside(draft, declared) ||
        !may_be_changed(draft, at, declared) || is_shared_memory(draft, declared))
        return;
    draft_settle(draft, name);
    draft_clause(
        draft,
        (struct clause){may_have_value(draft, declared) ? CLAUSE_FIRST_PRIVATE : CLAUSE_PRIVATE, name, NULL});
}

/* Whether a variable on the stack belongs to the kernel's function or a caller, and not to a callee. */
static bool outlives_iteration(const struct draft *draft, const struct array *array)
{
    LIST_EACH (node, draft->loop->source.nodes) {
        place_list chain = call_chain(draft->porting->arena, draft->porting->profile, *node);
        LIST_EACH (place, chain)
            if (same_function(*place, &array->place))
                return true;
    }
    return false;
}

/* Scratch arrays that the profile saw. A clause can only name one that is itself the variable. */
static void add_scratch(struct draft *draft, const struct access *access)
{
    const struct source *source = draft->source;
    const struct array *array = &draft->porting->profile->arrays.items[access->array];
    const struct array_use *use = draft_use(draft, access, access->array);
    if (!use || use->sharing != SHARING_PRIVATE)
        return;
    bool own = same_function(&access->place, &draft->loop->source.place);
    uint32_t at = first_mention(source, draft->body, own ? access->variable : array->name);
    const char *name = at ? token_at(source, at)->text : *array->name ? array->name : access->variable;
    const struct declaration *declared = at ? declaration_of(source, name, at) : NULL;
    bool nameable = declared && !declared->open_ended && (declared->array || !declared->stars) &&
                    (source_is_fortran(source) || array->storage != STORAGE_HEAP);
    if (array->storage == STORAGE_STACK &&
        (declared_inside(draft, declared) || !outlives_iteration(draft, array)))
        return;
    if (draft_settle(draft, name))
        return;
    if (nameable && !declared_inside(draft, declared))
        draft_clause(draft, (struct clause){CLAUSE_PRIVATE, name, NULL});
    else
        draft_task(draft, TASK_SCRATCH, NO_TOKEN, *name ? name : NULL);
}

static bool profile_stores_at(const struct draft *draft, uint32_t line)
{
    LIST_EACH (index, draft->accesses) {
        const struct access *access = &draft->porting->profile->accesses.items[*index];
        if (access->kind != ACCESS_LOAD && access->place.line == line)
            return true;
    }
    return false;
}

/* `*result = ...` in every iteration, which the compiler dropped or kept in a register. */
static void check_unseen_store(struct draft *draft, uint32_t at)
{
    const struct source *source = draft->source;
    const char *name = token_at(source, at)->text;
    if (token_is(source, at - 1, "*") && token_among(source, at + 1, "= += -= *= &= |= ^=") &&
        statement_around(source, at).first == at - 1 &&
        !declared_inside(draft, declaration_of(source, name, at)) &&
        !first_assignment(source, draft->body, name) && !profile_stores_at(draft, token_at(source, at)->line))
        draft_task(draft, TASK_REDUCTION, NO_TOKEN, name);
}

void draft_private(struct draft *draft)
{
    for (uint32_t at = draft->body.first; at <= draft->body.last; at++)
        add_if_assigned(draft, at);
    LIST_EACH (access, draft->accesses)
        add_scratch(draft, &draft->porting->profile->accesses.items[*access]);
    for (uint32_t at = draft->body.first; at <= draft->body.last; at++) {
        add_if_changed(draft, at);
        check_unseen_store(draft, at);
    }
}
