#include "model/decide/source/statements.h"

#include <ctype.h>

enum { CONTROL_DEPTH_LIMIT = 1000 };

static uint32_t last_token(const struct source *source)
{
    return (uint32_t)source->tokens.count - 1;
}

static uint32_t plain_end(const struct source *source, uint32_t at)
{
    while (at < last_token(source) && !token_is(source, at, ";") && !token_is(source, at + 1, "}"))
        at = token_skip(source, at);
    return at < last_token(source) ? at : last_token(source);
}

/* Where the statement that this one controls or labels starts; NO_TOKEN for a plain statement. */
static uint32_t controlled(const struct source *source, uint32_t at)
{
    if (token_among(source, at, "else do try"))
        return at + 1;
    if (token_at(source, at)->word && token_is(source, at + 1, ":"))
        return at + 2;
    if (token_is(source, at, "case")) {
        uint32_t colon = token_find(source, (struct span){at, plain_end(source, at)}, ":");
        return colon ? colon + 1 : NO_TOKEN;
    }
    uint32_t open = at + 1 + token_is(source, at + 1, "constexpr"), after = token_skip(source, open);
    bool heads = token_among(source, at, "if for while switch") || token_at(source, after)->opens_block;
    return token_at(source, at)->word && token_is(source, open, "(") && heads ? after : NO_TOKEN;
}

static uint32_t c_statement_end(const struct source *source, uint32_t at, int depth)
{
    if (token_is(source, at, "{"))
        return token_at(source, at)->partner;
    uint32_t inner = depth < CONTROL_DEPTH_LIMIT ? controlled(source, at) : NO_TOKEN;
    if (!inner)
        return plain_end(source, at);
    uint32_t end = c_statement_end(source, inner, depth + 1);
    if (token_is(source, at, "if") && token_is(source, end + 1, "else"))
        return c_statement_end(source, end + 2, depth + 1);
    return token_is(source, at, "do") ? plain_end(source, end + 1) : end;
}

struct span statement_from(const struct source *source, uint32_t first)
{
    if (!source_is_fortran(source))
        return (struct span){first, c_statement_end(source, first, 0)};
    uint32_t partner = token_at(source, first)->partner;
    return (struct span){first,
                         token_is(source, partner, ";") && partner ? partner : plain_end(source, first)};
}

uint32_t statement_keyword(const struct source *source, uint32_t first)
{
    if (!source_is_fortran(source))
        return first;
    first += isdigit((unsigned char)token_at(source, first)->text[0]) != 0;
    return token_is(source, first + 1, ":") ? first + 2 : first;
}

struct span statement_in(const struct source *source, uint32_t block, uint32_t at)
{
    struct span statement = statement_from(source, block + 1);
    while (statement.last < at && statement.last < last_token(source))
        statement = statement_from(source, statement.last + 1);
    return statement;
}

struct span statement_around(const struct source *source, uint32_t at)
{
    struct span statement = statement_in(source, token_at(source, at)->block, at);
    if (source_is_fortran(source)) {
        uint32_t keyword = statement_keyword(source, statement.first),
                 action = token_skip(source, keyword + 1);
        if (token_is(source, keyword, "if") && action <= at)
            statement.first = action;
        return statement;
    }
    for (uint32_t inner; (inner = controlled(source, statement.first)) && inner <= at;) {
        statement = statement_from(source, inner);
        if (statement.last < at)
            statement = statement_from(source, statement.last + 1);
    }
    return statement;
}

bool starts_line(const struct source *source, struct span statement)
{
    return token_at(source, statement.first - 1)->line < token_at(source, statement.first)->line;
}

bool ends_line(const struct source *source, struct span statement)
{
    return token_at(source, statement.last + 1)->line != token_at(source, statement.last)->line;
}

struct span whole_lines(const struct source *source, struct span statements)
{
    uint32_t block = token_at(source, statements.first)->block;
    while (!starts_line(source, statements) && statements.first > block + 1)
        statements.first = statement_in(source, block, statements.first - 1).first;
    while (!ends_line(source, statements) && token_at(source, statements.last + 1)->block == block)
        statements.last = statement_from(source, statements.last + 1).last;
    return statements;
}

uint32_t block_around(const struct source *source, uint32_t a, uint32_t b)
{
    a = token_at(source, a)->block;
    b = token_at(source, b)->block;
    while (a != b) {
        uint32_t *inner = a > b ? &a : &b;
        *inner = token_at(source, *inner)->block;
    }
    return a;
}

struct span block_span(const struct source *source, uint32_t block)
{
    if (block == NO_TOKEN)
        return (struct span){NO_TOKEN, last_token(source)};
    if (!source_is_fortran(source))
        return (struct span){block, token_at(source, block)->partner};
    uint32_t last = block;
    while (last < last_token(source) && token_at(source, last + 1)->block == block)
        last = statement_from(source, last + 1).last;
    return (struct span){block, last};
}

struct span function_around(const struct source *source, uint32_t at)
{
    uint32_t block = token_at(source, at)->block;
    while (token_at(source, block)->block && !token_at(source, block)->opens_procedure)
        block = token_at(source, block)->block;
    bool unnamed_program = source_is_fortran(source) && !token_at(source, block)->opens_procedure;
    return block_span(source, unnamed_program ? NO_TOKEN : block);
}

static void read_c_header(const struct source *source, struct loop_syntax *loop)
{
    struct span inside = {loop->header.first + 2, loop->header.last - 1};
    uint32_t test = token_find(source, inside, ";") + 1;
    uint32_t step = token_find(source, (struct span){test, inside.last}, ";") + 1;
    uint32_t equals = token_find(source, (struct span){inside.first, test - 1}, "=");
    if (!token_is(source, loop->header.first, "for") || !equals || step <= test ||
        token_find(source, inside, ", && || ?"))
        return;
    const char *index = token_at(source, equals - 1)->text;
    uint32_t stepped = step + token_among(source, step, "++ --");
    bool adds = stepped > step || token_among(source, step + 1, "++ -- += -=") ||
                (token_is(source, step + 2, index) && token_among(source, step + 3, "+ -"));
    loop->counted = token_is(source, test, index) && token_among(source, test + 1, "< <= > >= !=") &&
                    token_is(source, stepped, index) && adds;
    loop->index = equals - 1;
    loop->lower = (struct span){equals + 1, test - 2};
    loop->upper = (struct span){test + 2, step - 2};
    loop->unit_step = loop->counted && token_is(source, test + 1, "<") &&
                      token_find(source, (struct span){step, inside.last}, "++");
}

static bool c_loop_at(const struct source *source, uint32_t at, struct loop_syntax *loop)
{
    uint32_t body = controlled(source, at);
    if (!token_among(source, at, "for while do") || !body)
        return false;
    *loop = (struct loop_syntax){
        statement_from(source, at), {at, body - 1}, .body = statement_from(source, body)};
    while (token_is(source, loop->body.first, "{") &&
           token_at(source, loop->body.first)->partner == loop->body.last)
        loop->body = (struct span){loop->body.first + 1, loop->body.last - 1};
    read_c_header(source, loop);
    return true;
}

static bool fortran_loop_at(const struct source *source, uint32_t at, struct loop_syntax *loop)
{
    while (at > 1 && !token_is(source, at - 1, ";"))
        at--;
    uint32_t keyword = statement_keyword(source, at), opener = plain_end(source, at);
    if (!token_is(source, keyword, "do") || !token_at(source, opener)->opens_block)
        return false;
    *loop =
        (struct loop_syntax){statement_from(source, at), {at, opener}, .body = block_span(source, opener)};
    loop->body.first++;
    if (token_is(source, loop->body.last - 1, "continue") &&
        token_is(source, loop->body.last - 2, token_at(source, keyword + 1)->text))
        loop->body.last -= 3;
    uint32_t equals = token_find(source, loop->header, "=");
    uint32_t comma = equals ? token_find(source, (struct span){equals, opener}, ",") : NO_TOKEN;
    if (comma) {
        loop->counted = true;
        loop->index = equals - 1;
        loop->lower = (struct span){equals + 1, comma - 1};
        loop->upper = (struct span){comma + 1, opener - 1};
    }
    return true;
}

bool loop_syntax_at(const struct source *source, uint32_t at, struct loop_syntax *loop)
{
    return at != NO_TOKEN && (source_is_fortran(source) ? fortran_loop_at : c_loop_at)(source, at, loop);
}
