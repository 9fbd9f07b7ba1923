/* A C, C++ or Fortran file as tokens, for writing directives in its own words.
 *
 * This is no compiler: macros are not expanded, headers are not read, and both sides of an #if are kept.
 * Whoever asks must treat "not found" as "not known". */
#ifndef OFFGAUGE_MODEL_DECIDE_SOURCE_SOURCE_H
#define OFFGAUGE_MODEL_DECIDE_SOURCE_SOURCE_H

#include "base/arena.h"

#include <stdint.h>

enum language { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_FORTRAN, LANGUAGE_FIXED_FORTRAN };

/* Tokens are known by their index. The first stands for the start of the file, and for "none". */
enum { NO_TOKEN = 0 };

struct token {
    const char *text; /* the end of a Fortran statement is ";" */
    uint32_t line, column;
    bool word, spaced;     /* a name or keyword; white space comes before it */
    bool opens_block;      /* statements follow it: a brace, or the end of a line such as "if (x) then" */
    bool opens_procedure;  /* and they are a Fortran procedure's */
    uint32_t partner;      /* the other bracket; from a Fortran construct's first token, its last */
    uint32_t block;        /* the token that opens the innermost list of statements around it */
    uint32_t pragma_line;  /* of an OpenMP or OpenACC directive just before it, or 0 */
    uint32_t region_line;  /* of the Fortran directive that opens an OpenMP parallel region around it, or 0 */
    uint32_t leading_line; /* where that directive starts, with an #if around it */
};

/* Both ends included. */
struct span {
    uint32_t first, last;
};

struct declaration {
    uint32_t name, type; /* tokens; the second is the type's last word */
    struct span scope;
    uint32_t stars;
    bool array, open_ended; /* the second is Fortran's a(*) */
    bool parameter, local, global;
};

struct source {
    const char *path;
    const char *text; /* NULL if it could not be read */
    enum language language;
    LIST(struct token) tokens; /* empty if it could not be read, or its brackets do not match */
    LIST(struct declaration) declarations;
};

/* Files that are read once each. Set `arena` and zero the rest. */
struct sources {
    struct arena *arena;
    const char *folder; /* where to look for a file that has moved; optional */
    LIST(struct source *) files;
};

/* Never NULL. */
const struct source *source_open(struct sources *sources, const char *path);

/* The name gives the language. */
struct source source_from(struct arena *arena, const char *path, const char *text);

/* Whether its name ends as those of C, C++ and Fortran files do. */
bool source_has_known_ending(const struct source *source);
bool source_is_fortran(const struct source *source);

/* An empty token past either end. */
const struct token *token_at(const struct source *source, uint32_t at);
/* Fortran ignores letter case. */
bool token_is(const struct source *source, uint32_t at, const char *text);
/* `texts` are separated by spaces. */
bool token_among(const struct source *source, uint32_t at, const char *texts);
/* The token after it, or after the brackets that it opens. */
uint32_t token_skip(const struct source *source, uint32_t at);
/* The first of these texts in the span and outside brackets, or NO_TOKEN. */
uint32_t token_find(const struct source *source, struct span span, const char *texts);
/* The last that starts on the line at or before the column, or else the line's first; or NO_TOKEN. */
uint32_t token_near(const struct source *source, uint32_t line, uint32_t column);

bool span_holds(struct span span, uint32_t at);
/* As it is written, on one line. */
const char *span_text(struct arena *arena, const struct source *source, struct span span);
bool spans_alike(const struct source *source, struct span a, struct span b);

#endif
