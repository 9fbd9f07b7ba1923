#include "report/json.h"

#include "model/projection/host_time.h"
#include "profile/scale/label.h"
#include "report/counting.h"
#include "report/run.h"

#include <math.h>
#include <string.h>

json_t *json_text(struct arena *arena, const char *text)
{
    static const char replacement[] = "\xef\xbf\xbd";
    if (!text || !*text)
        return json_null();
    char *valid = arena_alloc(arena, strlen(text) + 1, strlen(replacement)), *end = valid;
    while (*text) {
        size_t length = utf8_length(text);
        end = length ? mempcpy(end, text, length) : stpcpy(end, replacement);
        text += length ? length : 1;
    }
    return json_string(valid);
}

json_t *json_texts(struct arena *arena, const char *const *texts, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, *texts[i] ? json_text(arena, texts[i]) : json_string(""));
    return array;
}

json_t *json_figure(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_count(uint64_t count)
{
    return count <= INT64_MAX ? json_integer((json_int_t)count) : json_null();
}

json_t *json_rounded_count(double count)
{
    return count >= 0 && count < 0x1p63 ? json_integer(llround(count)) : json_null();
}

void json_put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

json_t *json_at(const struct wording *wording, const struct place *place)
{
    json_t *object = json_object();
    json_put(object, "file", json_text(wording->arena, wording_file(wording, place->file)));
    json_put(object, "path", json_text(wording->arena, place->file));
    json_put(object, "line", json_count(place->line));
    json_put(object, "column", json_count(place->column));
    json_put(object, "function", json_text(wording->arena, place->function));
    return object;
}

json_t *json_place(const struct wording *wording, const struct place *place)
{
    return *place->file || place->line ? json_at(wording, place) : json_null();
}

static json_t *json_cpu(const struct wording *wording)
{
    static const char *const sources[CPU_SOURCE_COUNT] = {
        [CPU_BASELINE] = "baseline", [CPU_UNTRACED] = "untraced", [CPU_MARKED] = "markers"};
    const struct cpu_timing *cpu = &wording->profile->cpu;
    double seconds = program_cpu_seconds(wording->profile);
    if (isnan(seconds))
        return json_null();
    json_t *object = json_object();
    json_put(object, "basis", json_string(profile_is_scaled(wording->profile) ? "extrapolated" : "measured"));
    json_put(object, "source", json_string(sources[cpu->source]));
    json_put(object, "model", json_text(wording->arena, cpu->model));
    json_put(object, "threads", json_count(cpu->threads));
    json_put(object, "program", json_text(wording->arena, cpu->program));
    json_put(object, "seconds", json_figure(seconds));
    json_put(object, "sample_seconds", json_figure(cpu->source == CPU_BASELINE ? cpu->sample_seconds : NAN));
    return object;
}

json_t *json_report(const struct wording *wording)
{
    const struct profile *profile = wording->profile;
    json_t *report = json_object(), *parameters = json_array();
    LIST_EACH (parameter, profile->parameters)
        json_array_append_new(parameters,
                              json_pack("{so so}", "name", json_text(wording->arena, parameter->name),
                                        "value", json_figure(parameter->value)));
    json_put(report, "version", json_integer(JSON_REPORT_VERSION));
    json_put(report, "command", json_texts(wording->arena, profile->command.items, profile->command.count));
    json_put(report, "parameters", parameters);
    json_put(report, "cpu", json_cpu(wording));
    json_put(report, "warnings",
             json_texts(wording->arena, profile->warnings.items, profile->warnings.count));
    json_put(report, "counters", json_counting(wording));
    put_run_summary(wording, report);
    return report;
}

void json_print(json_t *report, FILE *stream)
{
    json_dumpf(report, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    fputc('\n', stream);
    json_decref(report);
}
