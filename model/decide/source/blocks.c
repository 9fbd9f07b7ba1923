/* Pairs brackets, and finds the lists of statements: braces in C, constructs and procedures in Fortran. */
#include "model/decide/source/reading.h"
#include "model/decide/source/statements.h"

#include <ctype.h>
#include <string.h>

enum { NESTING_LIMIT = 256 };

static bool pair_brackets(struct source *source)
{
    static const char opening[] = "([{", closing[] = ")]}";
    struct token *tokens = source->tokens.items;
    uint32_t open[NESTING_LIMIT], depth = 0;
    for (uint32_t at = 1; at < source->tokens.count; at++) {
        const char *closes = strchr(closing, tokens[at].text[0]);
        if (strchr(opening, tokens[at].text[0])) {
            if (depth == NESTING_LIMIT)
                return false;
            open[depth++] = at;
        } else if (closes) {
            if (!depth || tokens[open[depth - 1]].text[0] != opening[closes - closing])
                return false;
            tokens[at].partner = open[--depth];
            tokens[open[depth]].partner = at;
        }
    }
    return depth == 0;
}

/* As against the braces of an initialiser, a class or a namespace. */
static bool brace_opens_block(const struct source *source, uint32_t at)
{
    const struct token *before = token_at(source, at - 1);
    if (token_is(source, at - 1, ")"))
        return (token_at(source, before->partner - 1)->word &&
                !token_is(source, before->partner - 1, "return")) ||
               token_among(source, before->partner - 1, "] ) >");
    return before->opens_block ||
           token_among(source, at - 1, "; } : else do try const noexcept override mutable");
}

static void find_c_blocks(struct source *source)
{
    struct token *tokens = source->tokens.items;
    uint32_t block = NO_TOKEN;
    for (uint32_t at = 1; at < source->tokens.count; at++) {
        if (block && tokens[block].partner == at)
            block = tokens[block].block;
        tokens[at].block = block;
        tokens[at].opens_block = token_is(source, at, "{") && brace_opens_block(source, at);
        if (tokens[at].opens_block)
            block = at;
    }
}

struct construct {
    uint32_t first, opener;
    const char *label; /* that ends a numbered do loop */
};

struct constructs {
    struct construct open[NESTING_LIMIT];
    uint32_t depth;
};

static bool is_number(const struct source *source, uint32_t at)
{
    return isdigit((unsigned char)token_at(source, at)->text[0]);
}

static bool starts_procedure(const struct source *source, struct span line)
{
    uint32_t keyword = token_find(source, line, "subroutine function program");
    return keyword && token_at(source, keyword + 1)->word && !token_is(source, line.first, "end");
}

/* `line` starts at its keyword. */
static bool starts_construct(const struct source *source, struct span line)
{
    if (token_is(source, line.first, "do"))
        return !token_among(source, line.first + 1, "= (");
    if (token_is(source, line.first, "if"))
        return token_is(source, line.last - 1, "then");
    if (token_among(source, line.first, "where forall associate block critical selectcase"))
        return line.first + 1 == line.last ||
               (token_is(source, line.first + 1, "(") && token_skip(source, line.first + 1) == line.last);
    return token_is(source, line.first, "select") && token_at(source, line.first + 1)->word;
}

static bool ends_construct(const struct source *source, struct span line)
{
    if (token_is(source, line.first, "end"))
        return token_among(
            source, line.first + 1,
            "; do if select where forall associate block critical subroutine function program");
    return token_among(source, line.first,
                       "enddo endif endselect endwhere endforall endassociate endblock endsubroutine "
                       "endfunction endprogram");
}

static bool starts_branch(const struct source *source, struct span line)
{
    return token_among(source, line.first, "else elseif elsewhere case") && !token_find(source, line, "=");
}

static void close_construct(struct source *source, struct constructs *stack, uint32_t last)
{
    source->tokens.items[stack->open[--stack->depth].first].partner = last;
}

static bool label_ends_loop(const struct source *source, const struct constructs *stack, uint32_t label)
{
    const char *awaited = stack->depth ? stack->open[stack->depth - 1].label : NULL;
    return awaited && token_is(source, label, awaited);
}

static void add_fortran_statement(struct source *source, struct constructs *stack, struct span whole)
{
    struct token *tokens = source->tokens.items;
    struct span line = {statement_keyword(source, whole.first), whole.last};
    bool ends = stack->depth && ends_construct(source, line);
    bool branch = stack->depth && starts_branch(source, line);
    uint32_t depth = stack->depth - (ends || branch);
    for (uint32_t at = whole.first; at <= whole.last; at++)
        tokens[at].block = depth ? stack->open[depth - 1].opener : NO_TOKEN;
    if (ends) {
        close_construct(source, stack, whole.last);
    } else if (branch) {
        tokens[whole.last].opens_block = true;
        stack->open[stack->depth - 1].opener = whole.last;
    } else if (starts_construct(source, line) || starts_procedure(source, line)) {
        bool numbered = token_is(source, line.first, "do") && is_number(source, line.first + 1);
        tokens[whole.last].opens_block = true;
        tokens[whole.last].opens_procedure = starts_procedure(source, line);
        stack->open[stack->depth++] =
            (struct construct){whole.first, whole.last, numbered ? tokens[line.first + 1].text : NULL};
    }
    while (label_ends_loop(source, stack, whole.first))
        close_construct(source, stack, whole.last);
}

static bool find_fortran_blocks(struct source *source)
{
    struct constructs stack = {0};
    for (uint32_t first = 1; first < source->tokens.count;) {
        uint32_t last = token_find(source, (struct span){first, UINT32_MAX}, ";");
        if (!last || stack.depth == NESTING_LIMIT)
            return false;
        add_fortran_statement(source, &stack, (struct span){first, last});
        first = last + 1;
    }
    return stack.depth == 0;
}

bool find_blocks(struct source *source)
{
    if (!pair_brackets(source))
        return false;
    if (source_is_fortran(source))
        return find_fortran_blocks(source);
    find_c_blocks(source);
    return true;
}
