/* What a source says of its variables: where they are declared and set, and how large they are. */
#ifndef OFFGAUGE_MODEL_DECIDE_SOURCE_VARIABLES_H
#define OFFGAUGE_MODEL_DECIDE_SOURCE_VARIABLES_H

#include "model/decide/source/statements.h"

/* The one that the name means at that token; NULL if the file does not show it. */
const struct declaration *declaration_of(const struct source *source, const char *name, uint32_t at);

/* Whether a token is a variable's name, and not a member's. */
bool names_variable(const struct source *source, uint32_t at);

/* The first token in the span that names the variable, or NO_TOKEN. */
uint32_t first_mention(const struct source *source, struct span span, const char *name);

/* Whether the variable itself is changed there, and not an element or what it points to. */
bool is_assigned(const struct source *source, uint32_t at);
/* The same, with a value that does not depend on its old one. */
bool is_overwritten(const struct source *source, uint32_t at);

uint32_t first_assignment(const struct source *source, struct span span, const char *name);

/* Whether a C expression calls nothing, and nothing that it names is set or declared in `during`. */
bool keeps_value(const struct source *source, struct span expression, struct span during);

/* The rest give C's array sections, such as "x[0:n]", or NULL where the source does not show one. */

/* What a statement touches of a pointer's target: it must always use one subscript, which is constant in the
 * statement or the index of the loop that the statement is. */
const char *section_touched(struct arena *arena, const struct source *source, struct span statement,
                            const char *name);

struct allocation {
    const char *section;
    struct span size; /* the expression that the section was made from */
    bool zeroed;
};

/* What the call of malloc, calloc or new at a token gave to the pointer. */
struct allocation allocation_at(struct arena *arena, const struct source *source, uint32_t at,
                                const char *name);

#endif
