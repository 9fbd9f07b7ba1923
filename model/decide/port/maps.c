/* A kernel's own map clauses. Where the source shows an array's extent they are whole, and hold with or
 * without a data region; otherwise they name the pointer and rest on the region. */
#include "model/decide/port/porting.h"

#include <string.h>

/* What the kernel does with the arrays that it knows by one name. */
struct named_use {
    bool read_first, written, partly_written, aliased, pooled, on_heap, in_region, small;
};

/* An access through a Fortran descriptor may have no name but its array's. */
static const char *variable_of(const struct draft *draft, const struct access *access)
{
    return *access->variable ? access->variable : draft->porting->profile->arrays.items[access->array].name;
}

static bool goes_by(const struct draft *draft, const struct access *access, const char *name)
{
    return strcmp(variable_of(draft, access), name) == 0 &&
           same_function(&access->place, &draft->loop->source.place);
}

static bool has_other_name(const struct draft *draft, uint32_t array, const char *name)
{
    LIST_EACH (index, draft->accesses) {
        const struct access *access = &draft->porting->profile->accesses.items[*index];
        LIST_EACH (share, access->arrays)
            if (share->array == array && !goes_by(draft, access, name))
                return true;
    }
    return false;
}

static void add_share(const struct draft *draft, const struct access *access, uint32_t index,
                      struct named_use *named)
{
    const struct array *array = &draft->porting->profile->arrays.items[index];
    const struct array_use *use = draft_use(draft, access, index);
    if (!use || (source_is_fortran(draft->source) && travels_as_argument(array, use)))
        return;
    bool stored = access->kind != ACCESS_LOAD;
    named->read_first |= !stored && use->total.exposed;
    named->written |= stored;
    named->partly_written |= stored && use->total.written < use->calls * array->bytes;
    named->aliased |= use->total.written && has_other_name(draft, index, variable_of(draft, access));
    named->on_heap |= array->storage == STORAGE_HEAP;
    named->pooled |= array->pooled;
    named->in_region &= draft->porting->has_region[index];
    named->small = false;
}

static struct named_use use_of_name(const struct draft *draft, const char *name)
{
    struct named_use named = {.in_region = true, .small = true};
    LIST_EACH (index, draft->accesses) {
        const struct access *access = &draft->porting->profile->accesses.items[*index];
        if (goes_by(draft, access, name))
            LIST_EACH (share, access->arrays)
                add_share(draft, access, share->array, &named);
    }
    return named;
}

static enum clause_kind direction_of(struct named_use named)
{
    if (!named.written && !named.aliased)
        return CLAUSE_TO;
    return named.read_first || named.partly_written || named.aliased ? CLAUSE_TO_FROM : CLAUSE_FROM;
}

static bool is_fortran_array(const struct source *source, uint32_t at, const struct declaration *declared)
{
    uint32_t after = token_is(source, at + 1, "(") ? token_skip(source, at + 1) : at + 1;
    return !token_is(source, after, "%") &&
           (declared ? declared->array && !declared->open_ended : after > at + 1);
}

/* In C++ a name that is not declared in sight may be a member, and one without a star a container. */
static bool is_plain_pointer(const struct source *source, const struct declaration *declared)
{
    if (source->language == LANGUAGE_C && !declared)
        return true;
    return declared && declared->stars == 1 && !declared->array &&
           (declared->local || declared->parameter || declared->global);
}

/* False if no clause can name it. */
static bool add_map(struct draft *draft, const char *variable)
{
    struct arena *arena = draft->porting->arena;
    const struct source *source = draft->source;
    uint32_t at = first_mention(source, draft->syntax.whole, variable);
    const struct declaration *declared = declaration_of(source, variable, at);
    if (!at || (declared && span_holds(draft->syntax.whole, declared->name)))
        return false;
    struct named_use named = use_of_name(draft, variable);
    const char *name = token_at(source, at)->text, *section = NULL;
    if (named.small || named.pooled)
        return named.small;
    if (source_is_fortran(source))
        section = is_fortran_array(source, at, declared) ? name : NULL;
    else if (declared && declared->array && !declared->stars && (declared->local || declared->global))
        section = named.on_heap ? NULL : name; /* or else this is the side of an #if that was not built */
    else if (is_plain_pointer(source, declared))
        section = section_touched(arena, source, draft->syntax.whole, name);
    if (section)
        draft_clause(draft, (struct clause){direction_of(named), section, NULL});
    else if (named.in_region && !source_is_fortran(source) && declared && is_plain_pointer(source, declared))
        draft_clause(draft, (struct clause){CLAUSE_PRESENT,
                                            arena_format(arena, "%s[0:%d]", name,
                                                         draft->porting->dialect == DIALECT_OPENACC),
                                            NULL});
    return section || (named.in_region && (source_is_fortran(source) || is_plain_pointer(source, declared)));
}

static bool needs_mapping(const struct draft *draft, const struct access *access, uint32_t index)
{
    const struct array_use *use = draft_use(draft, access, index);
    return use && use->sharing != SHARING_PRIVATE &&
           !travels_as_argument(&draft->porting->profile->arrays.items[index], use);
}

/* A pointer that the loop takes from a table, as in `row = rows[i]`: it is an address on the host. */
static bool is_stored_pointer(const struct draft *draft, const char *name)
{
    const struct source *source = draft->source;
    uint32_t at = first_mention(source, draft->body, name);
    if (!at || source_is_fortran(source) || !token_is(source, at + 1, "="))
        return false;
    struct span value = {at + 2, token_find(source, (struct span){at, draft->body.last}, "; ,") - 1};
    return token_is(source, value.last, "]") && !token_find(source, value, "& + - ?");
}

/* Whether the loop names a variable from outside it that has no clause. */
static bool lacks_clause(const struct draft *draft, const char *name)
{
    uint32_t at = first_mention(draft->source, draft->syntax.whole, name);
    const struct declaration *declared = declaration_of(draft->source, name, at);
    return at && !draft_settled(draft, name) &&
           !(declared && span_holds(draft->syntax.whole, declared->name));
}

/* What a callee touches has another name there, and is safe only in a data region or under the kernel's name.
 */
static void check_mapped(struct draft *draft, const struct access *access, const bool *mapped)
{
    bool own = same_function(&access->place, &draft->loop->source.place);
    const char *name = variable_of(draft, access);
    LIST_EACH (share, access->arrays) {
        if (!needs_mapping(draft, access, share->array))
            continue;
        bool unmapped = own ? !mapped[share->array] || lacks_clause(draft, name)
                            : !mapped[share->array] && !draft->porting->has_region[share->array];
        if (own && is_stored_pointer(draft, name))
            draft_task(draft, TASK_STORED_POINTER, NO_TOKEN, name);
        else if (unmapped)
            draft_task(draft, TASK_MAP, NO_TOKEN, *name ? name : NULL);
    }
}

static bool is_member_among(name_list names, const char *member)
{
    LIST_EACH (name, names) {
        const char *last = strrchr(*name, '>') ? strrchr(*name, '>') : strrchr(*name, '.');
        if (last && strcmp(last + 1, member) == 0)
            return true;
    }
    return false;
}

/* A container's own words and its elements are two arrays, 'x' and 'mesh->x', but one thing to map. */
static void merge_members(struct arena *arena, struct task *task)
{
    name_list kept = {0};
    LIST_EACH (name, task->subjects)
        if (!is_member_among(task->subjects, *name))
            *LIST_PUSH(arena, kept) = *name;
    task->subjects = kept;
}

void draft_maps(struct draft *draft)
{
    const struct profile *profile = draft->porting->profile;
    struct arena scratch = {0};
    bool *mapped = ARENA_NEW(&scratch, bool, profile->arrays.count);
    LIST_EACH (index, draft->accesses) {
        const struct access *access = &profile->accesses.items[*index];
        if (!same_function(&access->place, &draft->loop->source.place))
            continue;
        if (!draft_settled(draft, variable_of(draft, access)) && add_map(draft, variable_of(draft, access)))
            draft_settle(draft, variable_of(draft, access));
        LIST_EACH (share, access->arrays)
            mapped[share->array] |= draft_settled(draft, variable_of(draft, access));
    }
    LIST_EACH (index, draft->accesses)
        check_mapped(draft, &profile->accesses.items[*index], mapped);
    LIST_EACH (task, draft->port->tasks)
        if (task->kind == TASK_MAP)
            merge_members(draft->porting->arena, task);
    arena_free(&scratch);
}
