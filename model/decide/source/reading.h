/* The stages of source_from, in order. */
#ifndef OFFGAUGE_MODEL_DECIDE_SOURCE_READING_H
#define OFFGAUGE_MODEL_DECIDE_SOURCE_READING_H

#include "model/decide/source/source.h"

void read_tokens(struct arena *arena, struct source *source, const char *text);

/* Pairs the brackets and gives each token its block. False if they do not match, or nest absurdly. */
bool find_blocks(struct source *source);

void find_declarations(struct arena *arena, struct source *source);

/* For declaration_of. */
void sort_declarations(struct source *source);

#endif
