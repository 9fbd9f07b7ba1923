/* Reading reports in tests. Each of these fails the test if what it asks for is not there. */
#ifndef OFFGAUGE_TESTS_SUPPORT_READING_H
#define OFFGAUGE_TESTS_SUPPORT_READING_H

#include "tests/support/support.h"

/* A path is keys and indices joined by dots: "projections.0.target". Of an array of objects, a word picks the
 * one whose "key" or "name" it is. */
json_t *member(const json_t *json, const char *path);
double number_at(const json_t *json, const char *path);
json_int_t integer_at(const json_t *json, const char *path);
const char *string_at(const json_t *json, const char *path);

/* NULL where there is nothing: the one call that does not fail. */
json_t *member_if_any(const json_t *json, const char *path);

/* The first entry with this text under `key`. */
json_t *entry_with(const json_t *entries, const char *key, const char *value);
/* The entry of the array at `path` whose "line" is `line`. */
json_t *entry_at_line(const json_t *json, const char *path, json_int_t line);

/* Every line is at most 100 columns wide and has no control character. */
void assert_fits_terminal(const char *text);

/* With every run of spaces and newlines as one space. */
const char *unwrapped(const char *text);

#endif
