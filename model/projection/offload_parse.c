#include "base/prefix.h"
#include "model/projection/offload.h"

#include <ctype.h>
#include <string.h>

/* Reads a whole number from 1 up, and moves past it. */
static bool read_number(const char **cursor, uint32_t *number)
{
    const char *digit = *cursor;
    uint64_t value = 0;
    for (; isdigit((unsigned char)*digit) && value <= UINT32_MAX; digit++)
        value = value * 10 + (uint64_t)(*digit - '0');
    *number = (uint32_t)value;
    *cursor = digit;
    return value >= 1 && value <= UINT32_MAX;
}

static bool skip(const char **cursor, const char *prefix)
{
    bool found = starts_with(*cursor, prefix);
    if (found)
        *cursor += strlen(prefix);
    return found;
}

static bool at_field_end(const char *cursor)
{
    return *cursor == '\0' || *cursor == ',';
}

/* A file's name may hold colons and commas, so the line is at the first colon that can start one. */
static const char *read_place(struct arena *arena, const char *text, struct offload_request *request)
{
    if (skip(&text, "region=")) {
        request->region = text;
        return *text ? strchr(text, '\0') : NULL;
    }
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        const char *cursor = colon + 1;
        request->column = 0;
        if (colon > text && read_number(&cursor, &request->line) &&
            (!skip(&cursor, ":") || read_number(&cursor, &request->column)) && at_field_end(cursor)) {
            request->file = arena_format(arena, "%.*s", (int)(colon - text), text);
            return cursor;
        }
    }
    return NULL;
}

static bool read_block(const char **cursor, uint32_t *block)
{
    for (int i = 0; i < 3; i++) {
        if (!read_number(cursor, &block[i]))
            return false;
        if (!skip(cursor, "x") && !skip(cursor, "X"))
            return true;
    }
    return false;
}

/* Returns what is wrong, or NULL. */
static const char *read_field(const char **cursor, struct offload_request *request)
{
    struct mapping *mapping = &request->mapping;
    if (skip(cursor, "teams")) {
        request->teams = true;
        return at_field_end(*cursor) ? NULL : "teams takes no value";
    }
    if (skip(cursor, "collapse=")) {
        if (mapping->collapse)
            return "collapse is given twice";
        bool valid = read_number(cursor, &mapping->collapse) && at_field_end(*cursor);
        return valid ? NULL : "collapse must be a whole number from 1 up";
    }
    if (skip(cursor, "block=")) {
        if (mapping->block[0])
            return "block is given twice";
        bool valid = read_block(cursor, mapping->block) && at_field_end(*cursor);
        return valid ? NULL : "block must be one to three whole numbers from 1 up, joined by x";
    }
    return "only collapse=, block= and teams may follow the line";
}

bool offload_parse(struct arena *arena, const char *text, struct offload_request *request,
                   struct error *error)
{
    *request = (struct offload_request){.option = "--offload", .text = text};
    const char *cursor = read_place(arena, text, request);
    const char *fault = cursor ? NULL : "it does not start with FILE:LINE";
    while (!fault && skip(&cursor, ","))
        fault = read_field(&cursor, request);
    if (!fault && request->teams && request->mapping.block[1])
        fault = "a team's block has one dimension";
    if (!request->mapping.collapse)
        request->mapping.collapse = 1;
    if (!fault)
        return true;
    error_set(error, "--offload '%s': %s", text, fault);
    return error_hint(error, "the form is FILE:LINE[,collapse=N][,block=X[xY[xZ]]][,teams], as in "
                             "heat.c:12,collapse=2,block=32x8, or region=NAME for a marked region");
}

bool loop_name_parse(struct arena *arena, const char *option, const char *text,
                     struct offload_request *request, struct error *error)
{
    *request = (struct offload_request){.option = option, .text = text};
    const char *rest = read_place(arena, text, request);
    if (rest && !*rest)
        return true;
    error_set(error, "%s '%s' does not name a loop", option, text);
    return error_hint(error,
                      "the form is FILE:LINE[:COLUMN], as in heat.c:12, or region=NAME for a marked region");
}
