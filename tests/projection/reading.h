/* Reading reports in tests. Each of these fails the test if what it asks for is not there. */
#ifndef OFFGAUGE_TESTS_PROJECTION_READING_H
#define OFFGAUGE_TESTS_PROJECTION_READING_H

#include "tests/support/support.h"

/* A path is keys and indices joined by dots: "projections.0.target". */
json_t *member(json_t *json, const char *path);
double number_at(json_t *json, const char *path);
json_int_t integer_at(json_t *json, const char *path);
const char *string_at(json_t *json, const char *path);

/* The entry of the array at `path` whose "line" is `line`. */
json_t *entry_at_line(json_t *json, const char *path, json_int_t line);

/* Every line is at most 100 columns wide and has no control character. */
void assert_fits_terminal(const char *text);

/* With every run of spaces and newlines as one space. */
const char *unwrapped(const char *text);

#endif
