/* Finds the variables that a file declares, by the shape of its statements. */
#include "model/decide/source/reading.h"
#include "model/decide/source/statements.h"

enum { TYPE_TOKEN_LIMIT = 32 };

static const char *const c_qualifiers = "const volatile restrict __restrict __restrict__";

struct finder {
    struct arena *arena;
    struct source *source;
};

/* The token after a template's arguments, or NO_TOKEN if this is a comparison. */
static uint32_t skip_template(const struct source *source, uint32_t open)
{
    int depth = 0;
    for (uint32_t at = open; at < open + TYPE_TOKEN_LIMIT && !token_among(source, at, "; { ) ="); at++) {
        depth += token_is(source, at, "<") - token_is(source, at, ">") - 2 * token_is(source, at, ">>");
        if (depth <= 0)
            return at + 1;
    }
    return NO_TOKEN;
}

static bool ends_declarator(const struct source *source, uint32_t at)
{
    return token_among(source, at, "= , ; [ ( ) { :");
}

/* Where the first declarator starts, or NO_TOKEN if this is no declaration. */
static uint32_t skip_c_type(const struct source *source, uint32_t at, uint32_t *type)
{
    if (token_among(source, at, "return else do case goto delete new throw typedef using namespace class"))
        return NO_TOKEN;
    *type = NO_TOKEN;
    while (at && token_at(source, at)->word && !(*type && ends_declarator(source, at + 1))) {
        if (!token_among(source, at, c_qualifiers))
            *type = at;
        at = token_is(source, at + 1, "<") ? skip_template(source, at + 1) : at + 1;
        if (at && token_is(source, at, "::")) {
            *type = NO_TOKEN;
            at++;
        }
    }
    bool to_array = token_is(source, at, "(") && token_is(source, at + 1, "*") &&
                    token_is(source, token_skip(source, at), "[");
    return *type && (to_array || token_at(source, at)->word || token_among(source, at, "* & &&")) ? at
                                                                                                  : NO_TOKEN;
}

static bool add_c_declarator(struct finder *finder, uint32_t at, struct declaration declared)
{
    const struct source *source = finder->source;
    bool bracketed = token_is(source, at, "(");
    for (at += bracketed; token_among(source, at, "* & &&") || token_among(source, at, c_qualifiers); at++)
        declared.stars += token_is(source, at, "*");
    if (!token_at(source, at)->word || !ends_declarator(source, at + 1))
        return false;
    declared.name = declared.scope.first = at;
    declared.type = bracketed ? NO_TOKEN : declared.type;
    declared.array = token_is(source, at + 1, "[");
    if (declared.array && declared.parameter) {
        declared.array = false;
        declared.stars++;
    }
    *LIST_PUSH(finder->arena, finder->source->declarations) = declared;
    return true;
}

static void add_c_declaration(struct finder *finder, uint32_t first, struct declaration declared)
{
    const struct source *source = finder->source;
    uint32_t at = skip_c_type(source, first, &declared.type);
    while (at && add_c_declarator(finder, at, declared) && !declared.parameter) {
        while (at < declared.scope.last && !token_among(source, at, ", ; )") &&
               !token_at(source, at)->opens_block)
            at = token_skip(source, at);
        at = token_is(source, at, ",") ? at + 1 : NO_TOKEN;
    }
}

/* Those of a `for`, or a function's parameters. */
static void add_bracketed(struct finder *finder, uint32_t open)
{
    const struct source *source = finder->source;
    uint32_t close = token_at(source, open)->partner, body = close + 1;
    if (token_is(source, open - 1, "for")) {
        add_c_declaration(finder, open + 1,
                          (struct declaration){.scope = statement_from(source, open - 1), .local = true});
        return;
    }
    while (token_among(source, body, "const noexcept override mutable"))
        body++;
    if (!token_at(source, body)->opens_block || token_among(source, open - 1, "if while switch"))
        return;
    struct declaration declared = {.scope = block_span(source, body), .parameter = true};
    for (uint32_t at = open; at; at = token_find(source, (struct span){at + 1, close}, ","))
        add_c_declaration(finder, at + 1, declared);
}

static void find_c_declarations(struct finder *finder, struct span scope)
{
    const struct source *source = finder->source;
    struct declaration declared = {.scope = scope, .global = scope.first == NO_TOKEN};
    for (uint32_t at = scope.first + 1; at < scope.last; at++) {
        declared.local = token_at(source, at)->block != NO_TOKEN;
        if (token_among(source, at - 1, "; { }"))
            add_c_declaration(finder, at, declared);
        if (token_is(source, at, "(")) {
            add_bracketed(finder, at);
            bool header = token_is(source, at - 1, "for");
            at = header ? token_at(source, at)->partner : at;
        } else if (token_is(source, at, "{")) {
            find_c_declarations(finder, (struct span){at, token_at(source, at)->partner});
            at = token_at(source, at)->partner;
        }
    }
}

static bool is_dummy(const struct source *source, uint32_t name)
{
    uint32_t opener = token_at(source, name)->block;
    if (!token_at(source, opener)->opens_procedure)
        return false;
    for (uint32_t at = opener - 1; !token_is(source, at, ";"); at--)
        if (token_is(source, at, token_at(source, name)->text))
            return true;
    return false;
}

static void set_shape(const struct source *source, uint32_t open, struct declaration *declared)
{
    if (!token_is(source, open, "("))
        return;
    declared->array = true;
    declared->open_ended = token_is(source, token_at(source, open)->partner - 1, "*");
}

/* The token before its first name. */
static uint32_t skip_fortran_type(const struct source *source, struct span line)
{
    uint32_t colons = token_find(source, line, "::"), at = line.first + 1;
    if (colons)
        return colons;
    if (token_is(source, line.first, "double"))
        return at;
    if (token_is(source, at, "*"))
        return token_skip(source, at + 1) - 1;
    return token_is(source, at, "(") ? token_at(source, at)->partner : line.first;
}

static void add_fortran_declaration(struct finder *finder, struct span line, struct span scope)
{
    const struct source *source = finder->source;
    uint32_t before = skip_fortran_type(source, line);
    struct declaration common = {.type = line.first, .scope = scope, .global = scope.first == NO_TOKEN};
    uint32_t dimension = token_find(source, (struct span){line.first, before}, "dimension");
    if (dimension)
        set_shape(source, dimension + 1, &common);
    for (; before && token_at(source, before + 1)->word;
         before = token_find(source, (struct span){before + 1, line.last}, ",")) {
        struct declaration declared = common;
        declared.name = before + 1;
        declared.parameter = is_dummy(source, declared.name);
        declared.local = !declared.parameter && !declared.global;
        set_shape(source, declared.name + 1, &declared);
        *LIST_PUSH(finder->arena, finder->source->declarations) = declared;
    }
}

static void find_fortran_declarations(struct finder *finder)
{
    const struct source *source = finder->source;
    struct span scope = block_span(source, NO_TOKEN);
    for (struct span line = {0}; line.last + 1 < source->tokens.count;) {
        line =
            (struct span){line.last + 1, token_find(source, (struct span){line.last + 1, UINT32_MAX}, ";")};
        if (!token_among(
                source, line.first,
                "real integer logical complex double doubleprecision character type class dimension") ||
            token_at(source, line.last)->opens_block)
            continue;
        if (token_at(source, line.first)->block != scope.first)
            scope = block_span(source, token_at(source, line.first)->block);
        add_fortran_declaration(finder, line, scope);
    }
}

void find_declarations(struct arena *arena, struct source *source)
{
    struct finder finder = {arena, source};
    if (source_is_fortran(source))
        find_fortran_declarations(&finder);
    else
        find_c_declarations(&finder, block_span(source, NO_TOKEN));
}
