/* A kernel's reductions and atomic updates. */
#include "model/decide/port/porting.h"

static const char *operation_of(const struct source *source, const struct declaration *declared,
                                enum update update)
{
    static const struct {
        const char *c, *fortran, *logical;
    } operations[UPDATE_COUNT] = {
        [UPDATE_ADD] = {"+", "+", "+"},         [UPDATE_MULTIPLY] = {"*", "*", "*"},
        [UPDATE_MIN] = {"min", "min", "min"},   [UPDATE_MAX] = {"max", "max", "max"},
        [UPDATE_AND] = {"&", "iand", ".and."},  [UPDATE_OR] = {"|", "ior", ".or."},
        [UPDATE_XOR] = {"^", "ieor", ".neqv."},
    };
    if (!source_is_fortran(source))
        return operations[update].c;
    return declared && token_is(source, declared->type, "logical") ? operations[update].logical
                                                                   : operations[update].fortran;
}

/* False unless the loop sets a scalar of that name that is declared outside it. */
static bool add_reduction(struct draft *draft, const char *variable, enum update update)
{
    const struct source *source = draft->source;
    uint32_t at = first_assignment(source, draft->body, variable);
    const struct declaration *declared = declaration_of(source, variable, at);
    if (!at || update == UPDATE_NONE || update == UPDATE_POSITION ||
        (declared && (declared->array || span_holds(draft->syntax.whole, declared->name))))
        return false;
    const char *name = token_at(source, at)->text;
    if (draft_settle(draft, name))
        return true;
    draft_clause(draft, (struct clause){CLAUSE_REDUCTION, name, operation_of(source, declared, update)});
    /* Before OpenMP 5.0 the result would stay on the device. */
    if (draft->porting->dialect == DIALECT_OPENMP)
        draft_clause(draft, (struct clause){CLAUSE_TO_FROM, name, NULL});
    return true;
}

static bool is_arithmetic(enum update update)
{
    return update != UPDATE_MIN && update != UPDATE_MAX;
}

/* `x op= y`, `x++` or `x = x op y`, with y one operand or of a tighter operator; in Fortran, `max(x, y)` too.
 */
static bool has_atomic_form(const struct source *source, struct span statement, enum update update)
{
    struct span text = {statement.first, statement.last - 1};
    uint32_t sign = token_find(source, text, "= += -= *= &= |= ^=");
    if (!sign)
        return token_among(source, text.first, "++ --") || token_among(source, text.last, "++ --");
    if (!token_is(source, sign, "="))
        return !token_find(source, text, ",");
    struct span target = {text.first, sign - 1};
    uint32_t length = sign - text.first;
    if (source_is_fortran(source) && token_among(source, sign + 1, "min max iand ior ieor"))
        return token_skip(source, sign + 2) == statement.last &&
               spans_alike(source, target, (struct span){sign + 3, sign + 2 + length});
    struct span rest = {sign + length + 2, text.last};
    return is_arithmetic(update) && spans_alike(source, target, (struct span){sign + 1, sign + length}) &&
           token_among(source, rest.first - 1, "+ - * & | ^") &&
           !token_find(source, rest, update == UPDATE_ADD ? "+ - ? ," : "+ - * / ? ,");
}

static void add_atomic(struct draft *draft, const struct access *access)
{
    struct porting *porting = draft->porting;
    const struct source *source = source_open(&porting->sources, access->place.file);
    uint32_t at = token_near(source, access->place.line, access->place.column);
    struct span statement = at ? statement_around(source, at) : (struct span){0};
    if (at && token_at(source, statement.first)->pragma_line)
        return;
    if (at && !access->result_used && starts_line(source, statement) &&
        has_atomic_form(source, statement, access->update))
        directive_at(porting->arena, &draft->port->directives, DIRECTIVE_ATOMIC, source,
                     token_at(source, statement.first)->line);
    else
        task_add(porting->arena, &draft->port->tasks, TASK_ATOMIC, access->place,
                 *access->variable ? access->variable : NULL);
}

/* A sampled run may have missed this update's own conflicts, so those of its array count too. */
static bool may_conflict(const struct draft *draft, const struct access *access)
{
    if (access->kind != ACCESS_STORE || access->update == UPDATE_NONE)
        return false;
    LIST_EACH (share, access->arrays) {
        const struct array_use *use = draft_use(draft, access, share->array);
        if (use && (use->sharing == SHARING_REDUCTION || use->sharing == SHARING_ATOMIC))
            return true;
    }
    return false;
}

void draft_updates(struct draft *draft)
{
    const struct profile *profile = draft->porting->profile;
    LIST_EACH (node, draft->loop->source.nodes)
        LIST_EACH (reduction, profile->nodes.items[*node].reductions)
            if (!add_reduction(draft, reduction->variable, reduction->update))
                draft_task(draft, TASK_REDUCTION, NO_TOKEN,
                           *reduction->variable ? reduction->variable : NULL);
    LIST_EACH (index, draft->accesses) {
        const struct access *access = &profile->accesses.items[*index];
        if (may_conflict(draft, access) && !(same_function(&access->place, &draft->loop->source.place) &&
                                             add_reduction(draft, access->variable, access->update)))
            add_atomic(draft, access);
    }
}
