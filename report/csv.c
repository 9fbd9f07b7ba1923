#include "report/csv.h"

#include "report/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void begin_cell(struct csv *csv)
{
    if (csv->row_begun)
        fputc(',', csv->stream);
    csv->row_begun = true;
}

/* Spreadsheets skip leading blanks before they look for a formula. */
static bool looks_like_formula(const char *text)
{
    text += strspn(text, " ");
    return *text && strchr("=+-@", *text);
}

void csv_text(struct csv *csv, const char *text)
{
    struct arena arena = {0};
    text = text_printable(&arena, text ? text : "");
    /* Where the list separator is a semicolon, a bare one would start a new cell. */
    const char *quote = strpbrk(text, ",;\"") ? "\"" : "";
    begin_cell(csv);
    fprintf(csv->stream, "%s%s", quote, looks_like_formula(text) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', csv->stream);
        fputc(*text, csv->stream);
    }
    fputs(quote, csv->stream);
    arena_free(&arena);
}

void csv_figure(struct csv *csv, double value)
{
    begin_cell(csv);
    if (isfinite(value))
        fprintf(csv->stream, "%.12g", value);
}

void csv_count(struct csv *csv, uint64_t count)
{
    begin_cell(csv);
    fprintf(csv->stream, "%" PRIu64, count);
}

void csv_end_row(struct csv *csv)
{
    fputc('\n', csv->stream);
    csv->row_begun = false;
}

void csv_heading(struct csv *csv, const char *const *names)
{
    for (; *names; names++)
        csv_text(csv, *names);
    csv_end_row(csv);
}

static const json_t *member(const json_t *object, const char *key)
{
    for (;; key++) {
        size_t length = strcspn(key, ".");
        object = json_object_getn(object, key, length);
        key += length;
        if (!*key)
            return object;
    }
}

static void csv_joined(struct csv *csv, const json_t *array)
{
    struct arena arena = {0};
    const char *joined = "";
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            joined = text_join(&arena, joined, "; ", json_string_value(json_array_get(array, i)));
    csv_text(csv, joined);
    arena_free(&arena);
}

static void csv_value(struct csv *csv, const json_t *value)
{
    if (json_is_integer(value) && json_integer_value(value) >= 0)
        csv_count(csv, (uint64_t)json_integer_value(value));
    else if (json_is_number(value))
        csv_figure(csv, json_number_value(value));
    else if (json_is_boolean(value))
        csv_text(csv, json_is_true(value) ? "true" : "false");
    else if (json_is_array(value))
        csv_joined(csv, value);
    else
        csv_text(csv, json_string_value(value));
}

static void csv_keys(struct csv *csv, const char *const *keys)
{
    for (; *keys; keys++) {
        begin_cell(csv);
        for (const char *letter = *keys; *letter; letter++)
            fputc(*letter == '.' ? '_' : *letter, csv->stream);
    }
    csv_end_row(csv);
}

void csv_print_objects(const json_t *rows, const json_t *common, const char *const *keys, FILE *stream)
{
    struct csv csv = {.stream = stream};
    csv_keys(&csv, keys);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        for (const char *const *key = keys; *key; key++) {
            const json_t *value = member(json_array_get(rows, i), *key);
            csv_value(&csv, value ? value : member(common, *key));
        }
        csv_end_row(&csv);
    }
}
