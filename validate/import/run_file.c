#include "validate/import/run_file.h"

#include "validate/input/text.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIGNATURE "offgauge-gpu-run"
enum { RUN_FILE_BYTES = 64 << 20 };

/* A member that is a double, and whose name is its key. A table ends with a zeroed row. */
struct figure {
    const char *key;
    size_t offset;
};

#define FIGURE(type, member) {#member, offsetof(struct type, member)}
static const struct figure activity_figures[] = {FIGURE(gpu_activity, count),
                                                 FIGURE(gpu_activity, seconds),
                                                 FIGURE(gpu_activity, bytes),
                                                 FIGURE(gpu_activity, threads),
                                                 {"cycles", offsetof(struct gpu_activity, counters.cycles)},
                                                 {0}};
static const struct figure engine_figures[] = {FIGURE(engine_use, count),
                                               FIGURE(engine_use, bytes),
                                               FIGURE(engine_use, busy_seconds),
                                               FIGURE(engine_use, span_seconds),
                                               {0}};
static const struct figure device_figures[] = {
    FIGURE(gpu_device, units), FIGURE(gpu_device, clock), FIGURE(gpu_device, dram_bandwidth), {0}};

static void put_figure(json_t *object, const char *key, double value)
{
    if (isfinite(value))
        json_object_set_new(object, key, json_real(value));
}

static json_t *figures_json(const struct figure *figures, const void *record)
{
    json_t *object = json_object();
    for (; figures->key; figures++)
        put_figure(object, figures->key, *(const double *)((const char *)record + figures->offset));
    return object;
}

static json_t *resources_json(const double *values)
{
    json_t *object = json_object();
    for (size_t i = 0; i < RESOURCE_COUNT; i++)
        put_figure(object, resource_names[i], values[i]);
    return object;
}

/* Text that is not UTF-8 keeps its ASCII. */
static json_t *text_json(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    struct arena arena = {0};
    char *ascii = arena_string(&arena, text);
    for (char *letter = ascii; *letter; letter++)
        *letter = (char)((unsigned char)*letter > 0x7f ? '?' : *letter);
    string = json_string(ascii);
    arena_free(&arena);
    return string;
}

static json_t *activity_json(const struct gpu_activity *activity)
{
    json_t *object =
        json_pack("{so ss ss so so}", "name", text_json(activity->name), "engine",
                  gpu_engine_names[activity->engine], "host_memory", host_pages_names[activity->pages],
                  "amounts", resources_json(activity->counters.amounts), "busy_seconds",
                  resources_json(activity->counters.busy_seconds));
    json_object_update_new(object, figures_json(activity_figures, activity));
    return object;
}

static json_t *device_json(const struct device_use *use)
{
    json_t *object = json_pack("{so so so}", "id", text_json(use->device.id), "name",
                               text_json(use->device.name), "all", figures_json(engine_figures, &use->all));
    json_object_update_new(object, figures_json(device_figures, &use->device));
    for (size_t i = 0; i < GPU_ENGINE_COUNT; i++)
        json_object_set_new(object, gpu_engine_names[i], figures_json(engine_figures, &use->engines[i]));
    return object;
}

bool gpu_run_save(const struct gpu_run *run, const char *path, struct error *error)
{
    json_t *activities = json_array(), *devices = json_array(), *notes = json_array();
    LIST_EACH (activity, run->activities)
        json_array_append_new(activities, activity_json(activity));
    LIST_EACH (use, run->devices)
        json_array_append_new(devices, device_json(use));
    LIST_EACH (note, run->notes)
        json_array_append_new(notes, text_json(*note));
    json_t *file = json_pack("{ss si so so so so so}", "format", SIGNATURE, "version", GPU_RUN_FORMAT_VERSION,
                             "source", text_json(run->format), "measured_on", text_json(run->measured_on),
                             "notes", notes, "devices", devices, "activities", activities);
    char *text = json_dumps(file, JSON_INDENT(1));
    json_decref(file);
    bool done = text && strlen(text) <= RUN_FILE_BYTES
                    ? file_write(path, (struct bytes){text, strlen(text)}, error)
                    : error_in(error, path,
                               "the run would pass the limit of %d MiB; keep fewer kernels with --kernel",
                               RUN_FILE_BYTES >> 20);
    free(text);
    return done;
}

bool gpu_run_recognise(struct bytes contents)
{
    size_t size = contents.size < GPU_RUN_HEAD_BYTES ? contents.size : GPU_RUN_HEAD_BYTES;
    return size && memmem(contents.data, size, "\"" SIGNATURE "\"", sizeof SIGNATURE + 1);
}

static double figure_in(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) && json_number_value(value) >= 0 ? json_number_value(value) : NAN;
}

static void read_figures(const json_t *object, const struct figure *figures, void *record)
{
    for (; figures->key; figures++)
        *(double *)((char *)record + figures->offset) = figure_in(object, figures->key);
}

static const char *text_of(struct arena *arena, const json_t *value)
{
    return json_is_string(value) ? arena_string(arena, json_string_value(value)) : "";
}

/* The count of the names where it is none of them. */
static unsigned index_among(const char *const *names, const json_t *value)
{
    unsigned index = 0;
    while (names[index] && !(json_is_string(value) && strcmp(names[index], json_string_value(value)) == 0))
        index++;
    return index;
}

static bool read_activity(struct arena *arena, const json_t *object, struct gpu_activity *activity)
{
    activity->name = text_of(arena, json_object_get(object, "name"));
    activity->engine = index_among(gpu_engine_names, json_object_get(object, "engine"));
    activity->pages = index_among(host_pages_names, json_object_get(object, "host_memory"));
    read_figures(object, activity_figures, activity);
    for (size_t i = 0; i < RESOURCE_COUNT; i++) {
        activity->counters.amounts[i] = figure_in(json_object_get(object, "amounts"), resource_names[i]);
        activity->counters.busy_seconds[i] =
            figure_in(json_object_get(object, "busy_seconds"), resource_names[i]);
    }
    return *activity->name && activity->engine < GPU_ENGINE_COUNT && activity->pages < PAGES_COUNT &&
           activity->count >= 1 && activity->seconds >= 0;
}

static void read_device(struct arena *arena, const json_t *object, struct gpu_run *run)
{
    struct device_use *use = LIST_PUSH(arena, run->devices);
    use->device.id = text_of(arena, json_object_get(object, "id"));
    use->device.name = text_of(arena, json_object_get(object, "name"));
    read_figures(object, device_figures, &use->device);
    read_figures(json_object_get(object, "all"), engine_figures, &use->all);
    for (size_t i = 0; i < GPU_ENGINE_COUNT; i++) {
        read_figures(json_object_get(object, gpu_engine_names[i]), engine_figures, &use->engines[i]);
        run->recorded[i] = !isnan(use->engines[i].count);
    }
}

static bool read_run(struct arena *arena, const json_t *file, struct gpu_run *run)
{
    const json_t *activities = json_object_get(file, "activities"),
                 *devices = json_object_get(file, "devices"), *notes = json_object_get(file, "notes");
    *run = (struct gpu_run){.format = text_of(arena, json_object_get(file, "source")),
                            .measured_on = text_of(arena, json_object_get(file, "measured_on"))};
    for (size_t i = 0; i < json_array_size(activities); i++)
        if (!read_activity(arena, json_array_get(activities, i), LIST_PUSH(arena, run->activities)))
            return false;
    for (size_t i = 0; i < json_array_size(devices); i++)
        read_device(arena, json_array_get(devices, i), run);
    for (size_t i = 0; i < json_array_size(notes); i++)
        words_add(arena, &run->notes, text_of(arena, json_array_get(notes, i)));
    return run->activities.count && run->devices.count && run->devices.count <= TRACE_DEVICE_LIMIT;
}

bool gpu_run_parse(struct arena *arena, const char *path, struct bytes contents, struct gpu_run *run,
                   struct error *error)
{
    if (contents.size > RUN_FILE_BYTES)
        return error_in(error, path, "the run is larger than the limit of %d MiB", RUN_FILE_BYTES >> 20);
    json_t *file = json_loads(input_text(arena, contents), 0, NULL);
    double version = figure_in(file, "version");
    bool done = version == GPU_RUN_FORMAT_VERSION && read_run(arena, file, run);
    json_decref(file);
    if (done)
        return true;
    if (version > GPU_RUN_FORMAT_VERSION)
        error_in(error, path, "the run has format version %g, and this offgauge reads up to %d", version,
                 GPU_RUN_FORMAT_VERSION);
    else
        error_in(error, path, "this GPU run is damaged");
    return error_hint(error, "import the profiler's file again");
}
