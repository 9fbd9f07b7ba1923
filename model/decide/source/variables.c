#include "model/decide/source/variables.h"

#include "model/decide/source/reading.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static int compare_name(const struct source *source, const struct declaration *declared, const char *name)
{
    return (source_is_fortran(source) ? strcasecmp : strcmp)(token_at(source, declared->name)->text, name);
}

static int by_name_and_scope(const void *a, const void *b, void *source)
{
    const struct declaration *left = a, *right = b;
    int order = compare_name(source, left, token_at(source, right->name)->text);
    if (order || left->scope.first == right->scope.first)
        return order ? order : (left->name > right->name) - (left->name < right->name);
    return left->scope.first > right->scope.first ? 1 : -1;
}

void sort_declarations(struct source *source)
{
    if (source->declarations.count)
        qsort_r(source->declarations.items, source->declarations.count, sizeof(struct declaration),
                by_name_and_scope, source);
}

const struct declaration *declaration_of(const struct source *source, const char *name, uint32_t at)
{
    const struct declaration *all = source->declarations.items;
    size_t low = 0, high = source->declarations.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = compare_name(source, &all[middle], name);
        if (order < 0 || (order == 0 && all[middle].scope.first <= at))
            low = middle + 1;
        else
            high = middle;
    }
    for (; low && compare_name(source, &all[low - 1], name) == 0; low--)
        if (span_holds(all[low - 1].scope, at))
            return &all[low - 1];
    return NULL;
}

bool names_variable(const struct source *source, uint32_t at)
{
    return token_at(source, at)->word &&
           !token_among(source, at - 1, source_is_fortran(source) ? "%" : ". -> ::");
}

uint32_t first_mention(const struct source *source, struct span span, const char *name)
{
    for (uint32_t at = span.first; at <= span.last; at++)
        if (token_is(source, at, name) && names_variable(source, at))
            return at;
    return NO_TOKEN;
}

bool is_assigned(const struct source *source, uint32_t at)
{
    if (!names_variable(source, at))
        return false;
    if (source_is_fortran(source))
        return token_is(source, at + 1, "=") && !token_among(source, at - 1, "( ,");
    if (token_among(source, at + 1, "++ --"))
        return true;
    if (token_among(source, at - 1, "++ --"))
        return !token_among(source, at + 1, "[ ( . ->");
    return token_among(source, at + 1, "= += -= *= /= %= &= |= ^= <<= >>=") && !token_is(source, at - 1, "*");
}

bool is_overwritten(const struct source *source, uint32_t at)
{
    if (!is_assigned(source, at) || !token_is(source, at + 1, "="))
        return false;
    uint32_t end = token_find(source, (struct span){at, UINT32_MAX}, "; , )");
    return !first_mention(source, (struct span){at + 1, end}, token_at(source, at)->text);
}

uint32_t first_assignment(const struct source *source, struct span span, const char *name)
{
    while ((span.first = first_mention(source, span, name)) && !is_assigned(source, span.first))
        span.first++;
    return span.first;
}

bool keeps_value(const struct source *source, struct span expression, struct span during)
{
    for (uint32_t at = expression.first; at <= expression.last; at++) {
        if (token_among(source, at, "++ -- = : ?"))
            return false;
        if (token_is(source, at, "sizeof")) {
            at = token_skip(source, at + 1 + token_is(source, at + 1, "*")) - 1;
            continue;
        }
        if (!token_at(source, at)->word)
            continue;
        const char *name = token_at(source, at)->text;
        const struct declaration *declared = declaration_of(source, name, at);
        if (token_is(source, at + 1, "(") || first_assignment(source, during, name) ||
            (declared && names_variable(source, at) &&
             (span_holds(during, declared->name) || declared->scope.last < during.last)))
            return false;
    }
    return true;
}
