/* C's array sections, from subscripts and from allocations. */
#include "model/decide/source/variables.h"

static struct span inside(const struct source *source, uint32_t open)
{
    return (struct span){open + 1, token_at(source, open)->partner - 1};
}

/* The subscript that every mention of the name has; empty, with `first` NO_TOKEN, if they differ. */
static struct span only_subscript(const struct source *source, struct span span, const char *name)
{
    struct span subscript = {0};
    for (; (span.first = first_mention(source, span, name)); span.first++) {
        uint32_t open = span.first + 1;
        if (!token_is(source, open, "[") || token_is(source, span.first - 1, "&") ||
            (subscript.first && !spans_alike(source, subscript, inside(source, open))))
            return (struct span){0};
        /* Without the declaration, a[i][j] may be rows behind a table of pointers. */
        if (token_is(source, token_skip(source, open), "[") && !declaration_of(source, name, span.first))
            return (struct span){0};
        subscript = inside(source, open);
    }
    return subscript;
}

static const char *as_operand(struct arena *arena, const struct source *source, struct span span)
{
    const char *text = span_text(arena, source, span);
    return span.first == span.last ? text : arena_format(arena, "(%s)", text);
}

/* An `if` may keep the loop inside a shorter array. */
static bool always_runs(const struct source *source, const struct loop_syntax *loop, uint32_t at)
{
    for (uint32_t before = loop->body.first; before < at; before++)
        if (token_among(source, before, "if ? continue switch && ||"))
            return false;
    return true;
}

const char *section_touched(struct arena *arena, const struct source *source, struct span statement,
                            const char *name)
{
    struct span subscript = only_subscript(source, statement, name);
    struct loop_syntax loop;
    if (!subscript.first)
        return NULL;
    if (keeps_value(source, subscript, statement))
        return arena_format(arena, "%s[%s:1]", name, span_text(arena, source, subscript));
    if (!loop_syntax_at(source, statement.first, &loop) || loop.whole.last != statement.last ||
        !loop.unit_step || !spans_alike(source, subscript, (struct span){loop.index, loop.index}) ||
        !keeps_value(source, loop.lower, statement) || !keeps_value(source, loop.upper, statement) ||
        !always_runs(source, &loop, first_mention(source, statement, name)))
        return NULL;
    const char *lower = span_text(arena, source, loop.lower), *upper = span_text(arena, source, loop.upper);
    if (loop.lower.first == loop.lower.last && token_is(source, loop.lower.first, "0"))
        return arena_format(arena, "%s[0:%s]", name, upper);
    return arena_format(arena, "%s[%s:%s - %s]", name, lower, upper, as_operand(arena, source, loop.lower));
}

/* Whether it is `sizeof *name`, `sizeof name[0]` or the size of the type that the name points to. */
static bool is_element_size(const struct source *source, struct span span, const char *name)
{
    if (!token_is(source, span.first++, "sizeof"))
        return false;
    if (token_at(source, span.first)->partner == span.last)
        span = inside(source, span.first);
    if (span.last == span.first + 1 && token_is(source, span.first, "*"))
        return token_is(source, span.last, name);
    if (token_is(source, span.first, name))
        return token_at(source, span.first + 1)->partner == span.last;
    const struct declaration *declared = declaration_of(source, name, span.first);
    return declared && declared->stars == 1 && declared->type && !token_find(source, span, "* [") &&
           token_is(source, span.last, token_at(source, declared->type)->text);
}

static const char *elements_in(struct arena *arena, const struct source *source, struct span bytes,
                               const char *name)
{
    bool product = !token_find(source, bytes, "+ - / % << >>");
    for (uint32_t at = bytes.first; product && at < bytes.last; at = token_skip(source, at)) {
        struct span left = {bytes.first, at - 1}, right = {at + 1, bytes.last};
        if (token_is(source, at, "*") && is_element_size(source, right, name))
            return span_text(arena, source, left);
        if (token_is(source, at, "*") && is_element_size(source, left, name))
            return span_text(arena, source, right);
    }
    return arena_format(arena, "%s / sizeof *%s", as_operand(arena, source, bytes), name);
}

static const char *elements_of_calloc(struct arena *arena, const struct source *source, struct span arguments,
                                      const char *name)
{
    uint32_t comma = token_find(source, arguments, ",");
    if (!comma)
        return NULL;
    struct span count = {arguments.first, comma - 1}, size = {comma + 1, arguments.last};
    if (is_element_size(source, size, name))
        return span_text(arena, source, count);
    return arena_format(arena, "%s * %s / sizeof *%s", as_operand(arena, source, count),
                        as_operand(arena, source, size), name);
}

/* Whether the pointer is given what the allocator at `call` returns, with only casts between. */
static bool receives(const struct source *source, uint32_t call, const char *name)
{
    uint32_t at = call;
    while (at > 1 && !token_among(source, at, "= ; + ? :"))
        at--;
    if (token_is(source, at - 1, "]"))
        at = token_at(source, at - 1)->partner - 1;
    return token_is(source, at - 1, name) && names_variable(source, at - 1);
}

struct allocation allocation_at(struct arena *arena, const struct source *source, uint32_t at,
                                const char *name)
{
    struct allocation found = {.zeroed = true};
    struct span statement = statement_around(source, at);
    const char *count = NULL;
    while (at < statement.last && !token_among(source, at, "malloc calloc aligned_alloc new"))
        at++;
    uint32_t open = token_find(source, (struct span){at, statement.last}, "( [");
    if (!open || !receives(source, at, name) || token_among(source, token_skip(source, open), "+ -"))
        return found;
    found.size = inside(source, open);
    if (token_is(source, at, "new")) {
        count = token_is(source, open, "[") ? span_text(arena, source, found.size) : NULL;
        found.zeroed = !token_is(source, token_skip(source, open), ";") ||
                       !token_among(source, open - 1, "double float int long short char unsigned");
    } else if (token_is(source, at, "calloc")) {
        count = elements_of_calloc(arena, source, found.size, name);
    } else {
        uint32_t comma = token_find(source, found.size, ",");
        found.size.first = comma ? comma + 1 : found.size.first;
        count = elements_in(arena, source, found.size, name);
        found.zeroed = false;
    }
    found.section = count ? arena_format(arena, "%s[0:%s]", name, count) : NULL;
    return found;
}
