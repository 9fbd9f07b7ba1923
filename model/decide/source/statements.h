/* Where a source's statements, blocks and loops begin and end. */
#ifndef OFFGAUGE_MODEL_DECIDE_SOURCE_STATEMENTS_H
#define OFFGAUGE_MODEL_DECIDE_SOURCE_STATEMENTS_H

#include "model/decide/source/source.h"

/* The statement that starts at a token, with all that it controls. */
struct span statement_from(const struct source *source, uint32_t first);

/* Past a Fortran statement's label and name. */
uint32_t statement_keyword(const struct source *source, uint32_t first);

/* The one around a token that is a direct member of a block, so that a directive can stand beside it. */
struct span statement_in(const struct source *source, uint32_t block, uint32_t at);

/* The plain statement around a token, without the `if` or `for` that controls it. */
struct span statement_around(const struct source *source, uint32_t at);

/* Whether a line can be put just before it, and just after it. */
bool starts_line(const struct source *source, struct span statement);
bool ends_line(const struct source *source, struct span statement);

/* Statements of one block, with those of their neighbours in it that share their first and last lines. */
struct span whole_lines(const struct source *source, struct span statements);

/* The innermost block around both tokens. */
uint32_t block_around(const struct source *source, uint32_t a, uint32_t b);

/* From the token that opens it to its end. */
struct span block_span(const struct source *source, uint32_t block);

/* The body of the function around a token. */
struct span function_around(const struct source *source, uint32_t at);

struct loop_syntax {
    struct span whole, header;
    struct span body; /* without braces, "end do" or the "continue" that ends it */
    /* The rest is for a loop that counts an index from one bound to another, as a directive needs. */
    bool counted;
    uint32_t index;
    struct span lower, upper;
    bool unit_step; /* C's `for (i = lower; i < upper; i++)` */
};

/* False unless a loop's keyword, or in Fortran its statement, starts there. */
bool loop_syntax_at(const struct source *source, uint32_t at, struct loop_syntax *loop);

#endif
