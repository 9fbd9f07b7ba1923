#include "profiler/wrapper/arguments.h"

#include "base/file.h"
#include "base/prefix.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

enum { RESPONSE_FILE_BYTES = 64 << 20, RESPONSE_FILE_DEPTH = 16 };

static const struct {
    enum input_kind kind;
    const char *forced, *paths;
} input_kinds[] = {
    {INPUT_HEADER, "*-header", "*.h *.H *.hh *.hpp *.hxx"},
    {INPUT_C, "c cpp-output", "*.c *.i -"},
    {INPUT_CXX, "c++*",
     "*.cc *.cpp *.cxx *.cp *.c++ *.C *.CC *.CPP *.CXX *.C++ *.ii *.cppm *.ccm *.cxxm *.pcm"},
    {INPUT_FORTRAN, "f77* f95*", "*.[fF] *.[fF]77 *.[fF]9[05] *.[fF]0[38] *.[fF]18 *.for *.FOR *.fpp *.FPP"},
};

static const char options_with_values[] =
    "-[oxIDULlBFJTuez] -M[FTQJ] -include -include-pch -imacros -isystem -isystem-after -iquote -idirafter "
    "-isysroot -iprefix -iwithprefix -iwithprefixbefore -iwithsysroot -ivfsoverlay -cxx-isystem "
    "-Xlinker -Xclang -Xflang -Xassembler -Xpreprocessor -Xanalyzer -Xopenmp-target* -Xarch_* -mllvm -mmlir "
    "-target -arch -rpath -resource-dir -working-directory -dumpdir -module-dir -fintrinsic-modules-path "
    "-serialize-diagnostics --serialize-diagnostics --param --sysroot --config --output --language --std "
    "--include --include-directory --define-macro --undefine-macro --library-directory";

bool matches_any(const char *word, const char *patterns)
{
    for (const char *next = patterns; *next; next += strspn(next, " ")) {
        char pattern[64];
        int length = (int)strcspn(next, " ");
        snprintf(pattern, sizeof pattern, "%.*s", length, next);
        if (fnmatch(pattern, word, 0) == 0)
            return true;
        next += length;
    }
    return false;
}

enum input_kind input_kind_of(const char *path, const char *forced)
{
    bool by_name = !forced || strcmp(forced, "none") == 0;
    for (size_t i = 0; i < ARRAY_LENGTH(input_kinds); i++)
        if (by_name ? matches_any(path, input_kinds[i].paths) : matches_any(forced, input_kinds[i].forced))
            return input_kinds[i].kind;
    return INPUT_OTHER;
}

bool compiler_option_takes_value(const char *option)
{
    return matches_any(option, options_with_values);
}

/* Copies one word without its quotes and backslashes, and returns what follows it. */
static const char *unquote(const char *text, char *word)
{
    for (char quote = 0; *text && (quote || !isspace((unsigned char)*text)); text++) {
        if (*text == '\\' && text[1])
            *word++ = *++text;
        else if (*text == quote)
            quote = 0;
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else
            *word++ = *text;
    }
    return text;
}

static word_list split_words(struct arena *arena, struct bytes contents)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf", spaces[] = " \t\r\n\v\f";
    const char *text = contents.data;
    if (starts_with(text, byte_order_mark))
        text += strlen(byte_order_mark);
    word_list words = {0};
    char *word = arena_alloc(arena, contents.size + 1, 1);
    for (; *(text += strspn(text, spaces)); word += strlen(word) + 1) {
        text = unquote(text, word);
        words_add(arena, &words, word);
    }
    return words;
}

static bool expand(struct arena *arena, word_list words, int depth, word_list *expanded, struct error *error)
{
    LIST_EACH (word, words) {
        const char *path = *word + 1;
        struct stat status;
        struct bytes contents;
        if (**word != '@' || stat(path, &status) != 0) {
            words_add(arena, expanded, *word);
        } else if (depth == RESPONSE_FILE_DEPTH) {
            error_in(error, path, "response files are nested more than %d deep", RESPONSE_FILE_DEPTH);
            return error_hint(error, "check that this one does not name itself");
        } else if (!file_read(arena, path, RESPONSE_FILE_BYTES, &contents, error) ||
                   !expand(arena, split_words(arena, contents), depth + 1, expanded, error)) {
            return false;
        }
    }
    return true;
}

bool response_files_expand(struct arena *arena, word_list words, word_list *expanded, struct error *error)
{
    return expand(arena, words, 0, expanded, error);
}

const char *response_file_text(struct arena *arena, word_list words)
{
    size_t size = 1;
    LIST_EACH (word, words)
        size += 2 * strlen(*word) + 3;
    char *text = arena_alloc(arena, size, 1), *end = text;
    LIST_EACH (word, words) {
        *end++ = '"';
        for (const char *letter = *word; *letter; *end++ = *letter++)
            if (*letter == '"' || *letter == '\\')
                *end++ = '\\';
        end = stpcpy(end, "\"\n");
    }
    return text;
}
