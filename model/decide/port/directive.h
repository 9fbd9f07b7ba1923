/* A directive as clauses, and its spelling in OpenMP or OpenACC, for C or Fortran. */
#ifndef OFFGAUGE_MODEL_DECIDE_PORT_DIRECTIVE_H
#define OFFGAUGE_MODEL_DECIDE_PORT_DIRECTIVE_H

#include "model/decide/source/source.h"

enum dialect { DIALECT_OPENMP, DIALECT_OPENACC, DIALECT_COUNT };

/* In the order in which they stand when they fall between the same two lines. */
enum directive_kind {
    DIRECTIVE_UPDATE_DEVICE, /* these two come after their line, and the others before it */
    DIRECTIVE_EXIT_DATA,
    DIRECTIVE_ENTER_DATA,
    DIRECTIVE_UPDATE_HOST,
    DIRECTIVE_KERNEL,
    DIRECTIVE_TEAMS,     /* a kernel with a team for each iteration */
    DIRECTIVE_TEAM_LOOP, /* inside it: one that a team's threads share out */
    DIRECTIVE_ATOMIC,
    DIRECTIVE_KIND_COUNT
};

enum clause_kind {
    CLAUSE_COLLAPSE,
    CLAUSE_THREADS,
    CLAUSE_REDUCTION,
    CLAUSE_PRIVATE,
    CLAUSE_FIRST_PRIVATE,
    CLAUSE_TO,
    CLAUSE_FROM,
    CLAUSE_TO_FROM,
    CLAUSE_PRESENT,
    CLAUSE_ALLOCATE,
    CLAUSE_RELEASE,
    CLAUSE_UPDATE_HOST,
    CLAUSE_UPDATE_DEVICE,
    CLAUSE_KIND_COUNT
};

struct clause {
    enum clause_kind kind;
    const char *item;      /* a number, a variable or an array section */
    const char *operation; /* of a reduction; otherwise NULL */
};

struct directive {
    enum directive_kind kind;
    enum language language;
    const char *file;
    uint32_t line;
    LIST(struct clause) clauses;
    /* Filled by directive_spell. */
    const char *text;         /* on one line */
    LIST(const char *) lines; /* ready for the source, with continuation marks */
};

typedef LIST(struct directive) directive_list;

bool directive_comes_after(const struct directive *directive);

/* The list's directive of that kind at that line, added if it is new. Good until the next is added. */
struct directive *directive_at(struct arena *arena, directive_list *list, enum directive_kind kind,
                               const struct source *source, uint32_t line);

/* Unless it is there already. */
void directive_add(struct arena *arena, struct directive *directive, struct clause clause);

void directive_spell(struct arena *arena, struct directive *directive, enum dialect dialect);

/* By file, and then as they would stand in it. */
void directives_sort(directive_list list);

#endif
