/* Splits a file into tokens, leaving out comments and the preprocessor's lines. */
#include "model/decide/source/reading.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { FIXED_MARK_COLUMN = 6, FIXED_LAST_COLUMN = 72 };

struct reader {
    struct arena *arena;
    struct source *source;
    const char *at, *line_start;
    uint32_t line;
    bool spaced, continued;
    uint32_t condition_line; /* of an #if that no token has followed yet */
    uint32_t pragma_line, leading_line, region_line;
};

static void advance(struct reader *reader, size_t count)
{
    for (; count && *reader->at; count--)
        if (*reader->at++ == '\n') {
            reader->line++;
            reader->line_start = reader->at;
        }
}

static void skip(struct reader *reader, size_t count)
{
    advance(reader, count);
    reader->spaced = true;
}

static size_t rest_of_line(const char *text)
{
    return strcspn(text, "\n");
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$' ||
           (unsigned char)character > 127;
}

static void take(struct reader *reader, size_t length)
{
    char *text = arena_alloc(reader->arena, length + 1, 1);
    memcpy(text, reader->at, length);
    *LIST_PUSH(reader->arena, reader->source->tokens) =
        (struct token){.text = text,
                       .line = reader->line,
                       .column = (uint32_t)(reader->at - reader->line_start) + 1,
                       .word = is_word_character(*text) && !isdigit((unsigned char)*text),
                       .spaced = reader->spaced,
                       .pragma_line = reader->pragma_line,
                       .region_line = reader->region_line,
                       .leading_line = reader->leading_line};
    reader->spaced = reader->continued = false;
    reader->condition_line = reader->pragma_line = reader->leading_line = 0;
    advance(reader, length);
}

static void end_statement(struct reader *reader)
{
    struct source *source = reader->source;
    struct token last = source->tokens.items[source->tokens.count - 1];
    if (strcmp(last.text, ";") != 0)
        *LIST_PUSH(reader->arena, source->tokens) =
            (struct token){.text = ";", .line = last.line, .column = UINT32_MAX};
}

static size_t quoted_length(const char *text, bool escapes)
{
    size_t length = 1;
    while (text[length] && text[length] != text[0]) {
        bool continued = escapes ? text[length] == '\\' : text[length] == '&' && text[length + 1] == '\n';
        if (text[length] == '\n')
            return length;
        length += continued && text[length + 1] ? 2 : 1;
    }
    return length + (text[length] != 0);
}

static size_t token_length(const char *text, bool fortran)
{
    static const char *const operators[] = {
        "<<=", ">>=", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&",
        "||",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::", "=>"};
    if (*text == '"' || *text == '\'')
        return quoted_length(text, !fortran);
    size_t length = 0;
    while (is_word_character(text[length]) || (length && isdigit((unsigned char)*text) && !fortran &&
                                               (text[length] == '.' || text[length] == '\'')))
        length++;
    for (size_t i = 0; !length && i < ARRAY_LENGTH(operators); i++)
        if (strncmp(text, operators[i], strlen(operators[i])) == 0)
            return strlen(operators[i]);
    return length ? length : 1;
}

static const char *after_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* `text` follows "#pragma" or "!$". */
static void note_pragma(struct reader *reader, const char *text)
{
    bool ours = strncasecmp(text, "omp", 3) == 0 || strncasecmp(text, "acc", 3) == 0;
    if (!ours || strncasecmp(after_blanks(text + 3), "end", 3) == 0 || reader->pragma_line)
        return;
    reader->pragma_line = reader->line;
    reader->leading_line = reader->condition_line ? reader->condition_line : reader->line;
}

static void skip_preprocessor_line(struct reader *reader)
{
    const char *name = after_blanks(reader->at + 1);
    if (strncmp(name, "pragma", strlen("pragma")) == 0)
        note_pragma(reader, after_blanks(name + strlen("pragma")));
    reader->condition_line = strncmp(name, "if", 2) == 0 ? reader->line : 0;
    for (bool more = true; more && *reader->at;) {
        size_t length = rest_of_line(reader->at), end = length - (length && reader->at[length - 1] == '\r');
        more = end && reader->at[end - 1] == '\\';
        skip(reader, length + 1);
    }
}

static void read_c(struct reader *reader)
{
    const char *at = reader->at;
    if (isspace((unsigned char)*at) || *at == '\\') {
        skip(reader, 1);
    } else if (*at == '#') {
        skip_preprocessor_line(reader);
    } else if (at[0] == '/' && at[1] == '/') {
        skip(reader, rest_of_line(at));
    } else if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        skip(reader, end ? (size_t)(end + 2 - at) : strlen(at));
    } else {
        take(reader, token_length(at, false));
    }
}

/* Moves past the word and the blanks before it, if it comes next. */
static bool skip_word(const char **text, const char *word)
{
    const char *start = after_blanks(*text);
    bool found = strncasecmp(start, word, strlen(word)) == 0;
    if (found)
        *text = start + strlen(word);
    return found;
}

/* `text` follows "!$". */
static void note_parallel_region(struct reader *reader, const char *text)
{
    if (!skip_word(&text, "omp"))
        return;
    bool ends = skip_word(&text, "end");
    if (skip_word(&text, "parallel") && !skip_word(&text, "do") && !skip_word(&text, "loop"))
        reader->region_line = ends ? 0 : reader->line;
}

static void skip_fortran_comment(struct reader *reader)
{
    if (reader->at[1] == '$') {
        note_pragma(reader, reader->at + 2);
        note_parallel_region(reader, reader->at + 2);
    }
    skip(reader, rest_of_line(reader->at));
}

static void read_fortran(struct reader *reader)
{
    const char *at = reader->at;
    if (*at == '\n' && !reader->continued && reader->source->language == LANGUAGE_FORTRAN)
        end_statement(reader);
    if (isspace((unsigned char)*at) || *at == '&') {
        reader->continued |= *at == '&';
        skip(reader, 1);
    } else if (*at == '#') {
        skip_preprocessor_line(reader);
    } else if (*at == '!') {
        skip_fortran_comment(reader);
    } else {
        take(reader, token_length(at, true));
    }
}

/* In fixed form a line's first columns say whether it is a comment, or continues the line before. */
static void read_fixed_fortran(struct reader *reader)
{
    const char *at = reader->at;
    size_t column = (size_t)(at - reader->line_start) + 1;
    if (column == 1 && strchr("cCdD*!", *at)) {
        skip_fortran_comment(reader);
    } else if (column == 1 && strspn(at, " ") == FIXED_MARK_COLUMN - 1 &&
               !strchr("0\t\r\n", at[FIXED_MARK_COLUMN - 1])) {
        skip(reader, FIXED_MARK_COLUMN);
    } else if (column > FIXED_LAST_COLUMN && *at != '\n' && strspn(at, "0123456789") == rest_of_line(at)) {
        skip(reader, rest_of_line(at));
    } else {
        if (column == 1 && !strchr("!#\r\n", *after_blanks(at)))
            end_statement(reader);
        read_fortran(reader);
    }
}

void read_tokens(struct arena *arena, struct source *source, const char *text)
{
    static void (*const readers[])(struct reader *) = {[LANGUAGE_C] = read_c,
                                                       [LANGUAGE_CXX] = read_c,
                                                       [LANGUAGE_FORTRAN] = read_fortran,
                                                       [LANGUAGE_FIXED_FORTRAN] = read_fixed_fortran};
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    struct reader reader = {.arena = arena, .source = source, .at = text, .line_start = text, .line = 1};
    *LIST_PUSH(arena, source->tokens) = (struct token){.text = ";"};
    while (*reader.at)
        readers[source->language](&reader);
    end_statement(&reader);
}
