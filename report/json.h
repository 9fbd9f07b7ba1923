/* What the JSON reports share. docs/json.md lists their fields. */
#ifndef OFFGAUGE_REPORT_JSON_H
#define OFFGAUGE_REPORT_JSON_H

#include "report/wording.h"

#include <jansson.h>

enum { JSON_REPORT_VERSION = 1 };

/* Bytes that are not UTF-8 become U+FFFD. NULL and empty text are null. */
json_t *json_text(struct arena *arena, const char *text);
json_t *json_texts(struct arena *arena, const char *const *texts, size_t count);
/* NAN and infinities are null. */
json_t *json_figure(double value);
json_t *json_count(uint64_t count);
json_t *json_rounded_count(double count);

/* Takes over `value`. */
void json_put(json_t *object, const char *key, json_t *value);

/* An object with "file", "path", "line", "column" and "function". */
json_t *json_at(const struct wording *wording, const struct place *place);
/* The same, or null for a place that is not known. */
json_t *json_place(const struct wording *wording, const struct place *place);

/* What every report of a profile starts with: the version, the command, the CPU and the warnings. */
json_t *json_report(const struct wording *wording);

/* Prints and frees it. */
void json_print(json_t *report, FILE *stream);

#endif
