/* What we need to know of the command line that gcc, clang and flang share. */
#ifndef OFFGAUGE_PROFILER_WRAPPER_ARGUMENTS_H
#define OFFGAUGE_PROFILER_WRAPPER_ARGUMENTS_H

#include "base/process.h"

enum language { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_FORTRAN, LANGUAGE_COUNT };

enum input_kind {
    INPUT_C = LANGUAGE_C,
    INPUT_CXX = LANGUAGE_CXX,
    INPUT_FORTRAN = LANGUAGE_FORTRAN,
    INPUT_HEADER, /* compiled but not linked */
    INPUT_OTHER,  /* objects, libraries and assembly */
};

/* `forced` is the value of the last -x, or NULL. */
enum input_kind input_kind_of(const char *path, const char *forced);

/* Whether the next word belongs to this option, as in `-I include`. */
bool compiler_option_takes_value(const char *option);

/* `patterns` are shell patterns, separated by single spaces. */
bool matches_any(const char *word, const char *patterns);

/* Appends `words`, with each @FILE replaced by the words in that file. As in gcc and clang, one that
 * does not exist is an ordinary word. */
bool response_files_expand(struct arena *arena, word_list words, word_list *expanded, struct error *error);

/* The text of a response file that holds these words. */
const char *response_file_text(struct arena *arena, word_list words);

#endif
