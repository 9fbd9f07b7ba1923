#include "model/decide/source/source.h"

#include "base/file.h"
#include "model/decide/source/reading.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const size_t source_byte_limit = (size_t)16 << 20;

static bool is_among(const char *text, const char *texts, bool any_case)
{
    size_t length = strlen(text);
    while (*texts) {
        size_t own = strcspn(texts, " ");
        if (own == length && (any_case ? strncasecmp : strncmp)(texts, text, length) == 0)
            return true;
        texts += own + (texts[own] == ' ');
    }
    return false;
}

static const char *ending_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : "";
}

static enum language language_of(const char *path)
{
    const char *ending = ending_of(path);
    if (is_among(ending, "f for ftn fpp f77", true))
        return LANGUAGE_FIXED_FORTRAN;
    if (is_among(ending, "f90 f95 f03 f08 f18", true))
        return LANGUAGE_FORTRAN;
    return strcmp(ending, "c") == 0 ? LANGUAGE_C : LANGUAGE_CXX;
}

struct source source_from(struct arena *arena, const char *path, const char *text)
{
    struct source source = {.path = path, .text = text, .language = language_of(path)};
    read_tokens(arena, &source, text);
    if (find_blocks(&source))
        find_declarations(arena, &source);
    else
        source.tokens.count = 0;
    sort_declarations(&source);
    return source;
}

static bool is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* The longest ending of the path that the folder holds, or else the path itself. */
static const char *locate(const struct sources *sources, const char *path)
{
    for (const char *ending = path; sources->folder && ending && *ending; ending = strchr(ending + 1, '/')) {
        const char *moved = arena_format(sources->arena, "%s/%s", sources->folder, ending);
        if (is_regular_file(moved))
            return moved;
    }
    return path;
}

const struct source *source_open(struct sources *sources, const char *path)
{
    LIST_EACH (known, sources->files)
        if (strcmp((*known)->path, path) == 0)
            return *known;
    struct source *source = ARENA_NEW(sources->arena, struct source, 1);
    *source = (struct source){.path = path, .language = language_of(path)};
    const char *found = locate(sources, path);
    struct bytes contents;
    struct error ignored;
    if (is_regular_file(found) && file_read(sources->arena, found, source_byte_limit, &contents, &ignored))
        *source = source_from(sources->arena, path, contents.data);
    *LIST_PUSH(sources->arena, sources->files) = source;
    return source;
}

bool source_has_known_ending(const struct source *source)
{
    return source->language != LANGUAGE_CXX ||
           is_among(ending_of(source->path), "c cc cpp cxx c++ cp h hh hpp hxx h++ inc inl ipp tpp tcc",
                    true);
}

bool source_is_fortran(const struct source *source)
{
    return source->language == LANGUAGE_FORTRAN || source->language == LANGUAGE_FIXED_FORTRAN;
}

const struct token *token_at(const struct source *source, uint32_t at)
{
    static const struct token none = {.text = ""};
    return at < source->tokens.count ? &source->tokens.items[at] : &none;
}

bool token_is(const struct source *source, uint32_t at, const char *text)
{
    return (source_is_fortran(source) ? strcasecmp : strcmp)(token_at(source, at)->text, text) == 0;
}

bool token_among(const struct source *source, uint32_t at, const char *texts)
{
    return is_among(token_at(source, at)->text, texts, source_is_fortran(source));
}

uint32_t token_skip(const struct source *source, uint32_t at)
{
    const struct token *token = token_at(source, at);
    return (token->partner > at && strchr("([{", token->text[0]) ? token->partner : at) + 1;
}

uint32_t token_find(const struct source *source, struct span span, const char *texts)
{
    for (uint32_t at = span.first; at <= span.last && at < source->tokens.count; at = token_skip(source, at))
        if (token_among(source, at, texts))
            return at;
    return NO_TOKEN;
}

uint32_t token_near(const struct source *source, uint32_t line, uint32_t column)
{
    uint32_t low = 1, high = (uint32_t)source->tokens.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (source->tokens.items[middle].line < line)
            low = middle + 1;
        else
            high = middle;
    }
    if (!line || token_at(source, low)->line != line)
        return NO_TOKEN;
    while (token_at(source, low + 1)->line == line && token_at(source, low + 1)->column <= column)
        low++;
    return low;
}

bool span_holds(struct span span, uint32_t at)
{
    return at != NO_TOKEN && span.first <= at && at <= span.last;
}

const char *span_text(struct arena *arena, const struct source *source, struct span span)
{
    size_t size = 1;
    for (uint32_t at = span.first; at <= span.last; at++)
        size += strlen(token_at(source, at)->text) + 1;
    char *text = arena_alloc(arena, size, 1), *end = text;
    for (uint32_t at = span.first; at <= span.last; at++) {
        if (at > span.first && token_at(source, at)->spaced)
            *end++ = ' ';
        end = stpcpy(end, token_at(source, at)->text);
    }
    return text;
}

bool spans_alike(const struct source *source, struct span a, struct span b)
{
    if (a.last - a.first != b.last - b.first)
        return false;
    for (; a.first <= a.last; a.first++, b.first++)
        if (!token_is(source, a.first, token_at(source, b.first)->text))
            return false;
    return true;
}
