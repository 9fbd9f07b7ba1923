#include "validate/score/bench_results.h"

#include "validate/bench/sources.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum { RESULT_LIMIT = 4096 };

static const char byte_order_mark[] = "\xEF\xBB\xBF";

struct reader {
    struct arena *arena;
    const char *path, *where; /* the file, and the object in it */
    struct error *error;
};

static bool refuse(const struct reader *reader, const char *key, const char *expected)
{
    error_in(reader->error, reader->path, "\"%s\" in %s is not %s", key, reader->where, expected);
    return error_hint(reader->error, "the file is damaged or was edited; run offgauge-bench again");
}

/* NULL for a member that is missing or null. */
static json_t *member(const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool read_text(const struct reader *reader, const json_t *object, const char *key, char *text,
                      size_t size)
{
    const json_t *value = member(object, key);
    if (value && !json_is_string(value))
        return refuse(reader, key, "text");
    snprintf(text, size, "%s", value ? json_string_value(value) : "");
    return true;
}

static bool read_figure(const struct reader *reader, const json_t *object, const char *key, double *figure)
{
    const json_t *value = member(object, key);
    if (value && (!json_is_number(value) || json_number_value(value) < 0))
        return refuse(reader, key, "a number of 0 or more");
    *figure = value ? json_number_value(value) : NAN;
    return true;
}

static bool read_flag(const struct reader *reader, const json_t *object, const char *key, double *flag)
{
    const json_t *value = member(object, key);
    if (value && !json_is_boolean(value))
        return refuse(reader, key, "true or false");
    *flag = value ? (double)json_is_true(value) : NAN;
    return true;
}

static bool read_count(const struct reader *reader, const json_t *object, const char *key, int *count)
{
    double figure = 0;
    if (!read_figure(reader, object, key, &figure))
        return false;
    if (!isnan(figure) && (figure > INT_MAX || figure != floor(figure)))
        return refuse(reader, key, "a whole number below 2^31");
    *count = isnan(figure) ? 0 : (int)figure;
    return true;
}

static bool read_choice(const struct reader *reader, const json_t *object, const char *key,
                        const char *const *names, int count, int *choice)
{
    const char *text = json_string_value(json_object_get(object, key)), *known = "one of:";
    for (*choice = 0; *choice < count; ++*choice) {
        if (text && strcmp(text, names[*choice]) == 0)
            return true;
        known = arena_format(reader->arena, "%s%s %s", known, *choice ? "," : "", names[*choice]);
    }
    return refuse(reader, key, known);
}

static bool read_device(struct reader reader, const json_t *object, struct bench_device *device)
{
    if (!json_is_object(object))
        return refuse(&reader, "device", "an object");
    reader.where = "\"device\"";
    for (const struct bench_device_field *field = bench_device_fields; field->key; field++) {
        void *place = (char *)device + field->offset;
        if (!(field->type == BENCH_FIELD_TEXT ? read_text(&reader, object, field->key, place, BENCH_NAME_SIZE)
              : field->type == BENCH_FIELD_FLAG ? read_flag(&reader, object, field->key, place)
                                                : read_figure(&reader, object, field->key, place)))
            return false;
    }
    return (device->name[0] || refuse(&reader, "name", "given")) &&
           (device->type[0] || refuse(&reader, "type", "given"));
}

static bool read_timing(const struct reader *reader, const json_t *result, const char *key,
                        struct bench_timing *timing)
{
    static const double shortest = 1e-12, longest = 1e6;
    const json_t *object = member(result, key);
    if (!read_figure(reader, object, "seconds", &timing->seconds) ||
        !read_figure(reader, object, "fastest_seconds", &timing->fastest_seconds) ||
        !read_figure(reader, object, "spread", &timing->spread) ||
        !read_count(reader, object, "samples", &timing->samples))
        return false;
    return (timing->samples > 0 && timing->seconds >= shortest && timing->seconds <= longest) ||
           refuse(reader, key, "a timing with \"samples\" above 0 and \"seconds\" from 1e-12 to 1e6");
}

static bool read_result(const struct reader *reader, const json_t *object, struct bench_result *result)
{
    int kind = 0, status = 0;
    if (!read_choice(reader, object, "kind", bench_kind_names, BENCH_KIND_COUNT, &kind) ||
        !read_choice(reader, object, "status", bench_status_names, BENCH_STATUS_COUNT, &status))
        return false;
    *result = bench_result_not_run("", (enum bench_kind)kind);
    result->status = (enum bench_status)status;
    if (!read_text(reader, object, "name", result->name, sizeof result->name) ||
        !read_text(reader, object, "note", result->note, sizeof result->note) ||
        !read_text(reader, object, "unit", result->unit, sizeof result->unit) ||
        !read_count(reader, object, "n", &result->sizes.n) ||
        !read_count(reader, object, "m", &result->sizes.m) ||
        !read_count(reader, object, "table", &result->sizes.table) ||
        !read_count(reader, object, "streams", &result->streams) ||
        !read_figure(reader, object, "bytes", &result->bytes) ||
        !read_figure(reader, object, "work", &result->work) ||
        !read_figure(reader, object, "clock_hertz", &result->clock_hertz))
        return false;
    if (!result->name[0])
        return refuse(reader, "name", "given");
    return status != BENCH_OK ||
           (read_timing(reader, object, "hot", &result->hot) &&
            (!member(object, "cold") || read_timing(reader, object, "cold", &result->cold)));
}

static bool read_results(struct reader reader, const json_t *list, struct bench_results *results)
{
    if (!json_is_array(list) || json_array_size(list) > RESULT_LIMIT)
        return refuse(&reader, "results", "a list of at most 4096 results");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i);
        const char *name = json_string_value(json_object_get(object, "name"));
        reader.where = arena_format(reader.arena, "result %zu (%.64s)", i + 1, name ? name : "with no name");
        if (!read_result(&reader, object, LIST_PUSH(reader.arena, results->results)))
            return false;
    }
    return true;
}

static bool refuse_other_file(const char *path, struct error *error)
{
    error_in(error, path, "this is not a file of offgauge-bench results");
    return error_hint(error, "make one on the GPU's machine with 'offgauge-bench -o FILE'");
}

static const char *text_or_empty(struct arena *arena, const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return arena_string(arena, text ? text : "");
}

static bool read_file(const struct reader *reader, const json_t *root, struct bench_results *results)
{
    int version = 0;
    double quick = 0;
    if (strcmp(text_or_empty(reader->arena, root, "format"), BENCH_FORMAT) != 0)
        return refuse_other_file(reader->path, reader->error);
    if (!read_count(reader, root, "version", &version) || !read_flag(reader, root, "quick", &quick))
        return false;
    if (version == 0)
        return refuse(reader, "version", "a number of 1 or more");
    if (version > BENCH_FORMAT_VERSION) {
        error_in(reader->error, reader->path,
                 "the results have format version %d, and this offgauge reads %d", version,
                 BENCH_FORMAT_VERSION);
        return error_hint(reader->error, "use the offgauge release that offgauge-bench came with");
    }
    *results = (struct bench_results){.path = arena_string(reader->arena, reader->path),
                                      .date = text_or_empty(reader->arena, root, "date"),
                                      .sources_hash = text_or_empty(reader->arena, root, "sources_hash"),
                                      .quick = quick == 1};
    return read_device(*reader, json_object_get(root, "device"), &results->device) &&
           read_results(*reader, json_object_get(root, "results"), results);
}

static struct bytes without_mark(struct bytes contents)
{
    size_t length = sizeof byte_order_mark - 1;
    if (contents.size >= length && memcmp(contents.data, byte_order_mark, length) == 0)
        return (struct bytes){contents.data + length, contents.size - length};
    return contents;
}

bool bench_results_recognise(struct bytes contents)
{
    static const char format[] = "\"" BENCH_FORMAT "\"";
    contents = without_mark(contents);
    size_t start = 0;
    while (start < contents.size && strchr(" \t\r\n", contents.data[start]))
        start++;
    return start < contents.size && contents.data[start] == '{' &&
           memmem(contents.data, contents.size, format, sizeof format - 1);
}

bool bench_results_parse(struct arena *arena, const char *path, struct bytes contents,
                         struct bench_results *results, struct error *error)
{
    if (contents.size > BENCH_FILE_LIMIT || !bench_results_recognise(contents))
        return refuse_other_file(path, error);
    contents = without_mark(contents);
    json_error_t problem;
    json_t *root = json_loadb(contents.data, contents.size, JSON_REJECT_DUPLICATES, &problem);
    if (!root) {
        error_at(error, (struct source_position){path, problem.line, problem.column}, "this is not JSON: %s",
                 problem.text);
        return error_hint(error, "the file is damaged or cut short; copy it again");
    }
    bool done = read_file(&(struct reader){arena, path, "the file", error}, root, results);
    json_decref(root);
    return done;
}

bool bench_results_check_current(const struct bench_results *results, struct error *error)
{
    if (strcmp(results->sources_hash, bench_sources_hash) == 0)
        return true;
    error_in(error, results->path,
             "the results are stale: they come from other kernel sources (hash %.12s) than this offgauge's "
             "(%.12s)",
             results->sources_hash[0] ? results->sources_hash : "missing", bench_sources_hash);
    return error_hint(error, "build offgauge-bench from this release's validate/bench and run it again");
}
