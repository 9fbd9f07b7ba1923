#include "profiler/baseline/statements.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum syntax { SYNTAX_C, SYNTAX_FREE_FORM, SYNTAX_FIXED_FORM };

enum line_kind {
    LINE_EMPTY, /* also comments, and directives that are not about a loop */
    LINE_STATEMENT,
    LINE_CONTINUATION,
    LINE_BEFORE_LOOP,
    LINE_AFTER_LOOP,
};

enum { CONTINUATION_COLUMN = 5 }; /* of fixed form, from 0 */

static const char blanks[] = " \t\r";

static enum syntax syntax_of(const char *path)
{
    static const char *const fixed[] = {".f", ".for", ".ftn", ".fpp", ".f77"};
    static const char *const free_form[] = {".f90", ".f95", ".f03", ".f08", ".f18"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < ARRAY_LENGTH(fixed); i++)
        if (strcasecmp(ending, fixed[i]) == 0)
            return SYNTAX_FIXED_FORM;
    for (size_t i = 0; ending && i < ARRAY_LENGTH(free_form); i++)
        if (strcasecmp(ending, free_form[i]) == 0)
            return SYNTAX_FREE_FORM;
    return SYNTAX_C;
}

static bool starts_in_any_case(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static bool has_word(const char *line, const char *word)
{
    for (const char *at = line; (at = strcasestr(at, word)); at++)
        if ((at == line || !is_word_character(at[-1])) && !is_word_character(at[strlen(word)]))
            return true;
    return false;
}

static enum line_kind directive_kind(const char *line)
{
    static const char *const loop_words[] = {"for",      "do",         "simd",     "loop",
                                             "taskloop", "distribute", "workshare"};
    for (size_t i = 0; i < ARRAY_LENGTH(loop_words); i++)
        if (has_word(line, loop_words[i]))
            return has_word(line, "end") ? LINE_AFTER_LOOP : LINE_BEFORE_LOOP;
    return LINE_EMPTY;
}

/* `*continued` says whether the line before ran on into this one, and then whether this one does. */
static enum line_kind c_kind(const char *line, enum line_kind before, bool *continued)
{
    const char *text = line + strspn(line, blanks), *backslash = strrchr(line, '\\');
    bool in_directive = *continued;
    *continued = (in_directive || *text == '#') && backslash && !backslash[1 + strspn(backslash + 1, blanks)];
    if (in_directive)
        return before;
    if ((*text == '#' && has_word(text, "pragma")) || starts_in_any_case(text, "_Pragma"))
        return strchr(text, ';') ? LINE_STATEMENT : directive_kind(text);
    bool comment = starts_in_any_case(text, "//") || (starts_in_any_case(text, "/*") && !strchr(text, ';'));
    return !*text || *text == '#' || comment ? LINE_EMPTY : LINE_STATEMENT;
}

static bool ends_with_ampersand(const char *text)
{
    char quote = 0, last = 0;
    for (; *text && (quote || *text != '!'); text++) {
        if (*text == quote)
            quote = 0;
        else if (!quote && (*text == '\'' || *text == '"'))
            quote = *text;
        if (!strchr(blanks, *text))
            last = *text;
    }
    return last == '&';
}

static bool has_continuation_mark(const char *line)
{
    return strspn(line, " ") == CONTINUATION_COLUMN && !strchr("0\t\r", line[CONTINUATION_COLUMN]);
}

static enum line_kind fortran_kind(const char *line, enum syntax syntax, enum line_kind before,
                                   bool *continued)
{
    const char *text = line + strspn(line, blanks);
    bool fixed = syntax == SYNTAX_FIXED_FORM;
    if (fixed && has_continuation_mark(line))
        return LINE_CONTINUATION;
    bool comment = *text == '!' || (fixed && *line && strchr("cC*", *line));
    if (comment && (starts_in_any_case(text + 1, "$omp") || starts_in_any_case(text + 1, "$acc")))
        return before == LINE_BEFORE_LOOP ? before : directive_kind(text);
    if (comment || !*text || *text == '#')
        return LINE_EMPTY;
    bool continues = *continued;
    *continued = ends_with_ampersand(text);
    if (continues)
        return LINE_CONTINUATION;
    return starts_in_any_case(text, "end do") ||
                   (starts_in_any_case(text, "enddo") && !is_word_character(text[5]))
               ? LINE_AFTER_LOOP
               : LINE_STATEMENT;
}

static index_list classify_lines(struct arena *arena, enum syntax syntax, const char *text)
{
    index_list kinds = {0};
    enum line_kind kind = LINE_EMPTY;
    bool continued = false;
    *LIST_PUSH(arena, kinds) = kind; /* there is no line 0 */
    char *rest = arena_string(arena, text);
    for (const char *line; (line = strsep(&rest, "\n"));) {
        kind = syntax == SYNTAX_C ? c_kind(line, kind, &continued)
                                  : fortran_kind(line, syntax, kind, &continued);
        *LIST_PUSH(arena, kinds) = kind;
    }
    return kinds;
}

index_list statements_map(struct arena *arena, const char *path, const char *text)
{
    struct arena scratch = {0};
    index_list kinds = classify_lines(&scratch, syntax_of(path), text), map = {0};
    uint32_t above = 0, below = 0;
    for (uint32_t line = 0; line < kinds.count; line++) {
        enum line_kind kind = kinds.items[line];
        above = kind == LINE_STATEMENT ? line : above;
        *LIST_PUSH(arena, map) =
            above && (kind == LINE_CONTINUATION || kind == LINE_AFTER_LOOP) ? above : line;
    }
    for (uint32_t line = (uint32_t)kinds.count; line-- > 0;) {
        below = kinds.items[line] == LINE_STATEMENT ? line : below;
        if (below && kinds.items[line] == LINE_BEFORE_LOOP)
            map.items[line] = below;
    }
    arena_free(&scratch);
    return map;
}
