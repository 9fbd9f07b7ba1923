#include "report/csv.h"
#include "report/gpu_run.h"
#include "report/json.h"
#include "validate/import/kernel_name.h"

#include <math.h>

static json_t *activity_json(struct arena *arena, const struct gpu_activity *activity)
{
    json_t *object = json_object();
    if (activity->engine != GPU_KERNEL) {
        json_put(object, "name", json_text(arena, activity->name));
        json_put(object, "copies", json_rounded_count(activity->count));
        json_put(object, "bytes", json_rounded_count(activity->bytes));
        json_put(object, "host_memory", json_text(arena, host_pages_names[activity->pages]));
    } else {
        struct kernel_name name = kernel_name_parse(arena, activity->name);
        json_put(object, "name", json_text(arena, name.function));
        json_put(object, "full_name", json_text(arena, activity->name));
        json_put(object, "line", name.line ? json_count(name.line) : json_null());
        json_put(object, "launches", json_rounded_count(activity->count));
    }
    json_put(object, "engine", json_string(gpu_engine_names[activity->engine]));
    return object;
}

static json_t *measured_json(struct arena *arena, const struct gpu_activity *activity)
{
    json_t *object = activity_json(arena, activity), *shares = json_object();
    json_put(object, "seconds", json_figure(activity->seconds));
    for (size_t i = 0; i < RESOURCE_LATENCY; i++)
        json_put(shares, resource_names[i],
                 json_figure(activity->counters.busy_seconds[i] / activity->seconds));
    if (activity->engine != GPU_KERNEL) {
        json_decref(shares);
        return object;
    }
    json_put(object, "threads", json_rounded_count(activity->threads));
    json_put(object, "dram_bytes", json_rounded_count(activity->counters.amounts[RESOURCE_DRAM]));
    json_put(object, "l2_bytes", json_rounded_count(activity->counters.amounts[RESOURCE_L2]));
    json_put(object, "fp64_instructions", json_rounded_count(activity->counters.amounts[RESOURCE_FP64]));
    json_put(object, "fp32_instructions", json_rounded_count(activity->counters.amounts[RESOURCE_FP32]));
    json_put(object, "share_of_peak", shares);
    return object;
}

static json_t *device_json(struct arena *arena, const struct device_use *use)
{
    struct pipeline_bound bound = pipeline_bound_of(use);
    json_t *engines = json_array();
    for (size_t i = 0; i < GPU_ENGINE_COUNT; i++) {
        const struct engine_use *engine = &use->engines[i];
        json_array_append_new(engines, json_pack("{ss so so so so}", "engine", gpu_engine_names[i], "count",
                                                 json_rounded_count(engine->count), "bytes",
                                                 json_rounded_count(i == GPU_KERNEL ? NAN : engine->bytes),
                                                 "busy_seconds", json_figure(engine->busy_seconds),
                                                 "span_seconds", json_figure(engine->span_seconds)));
    }
    return json_pack("{so so so so ss so so so}", "id", json_text(arena, use->device.id), "name",
                     json_text(arena, use->device.name), "engines", engines, "span_seconds",
                     json_figure(use->all.span_seconds), "busiest_engine", gpu_engine_names[bound.engine],
                     "pipeline_bound_seconds", json_figure(bound.seconds), "achieved",
                     json_figure(bound.achieved), "idle_seconds",
                     json_figure(use->all.span_seconds - use->all.busy_seconds));
}

static json_t *retargeted_json(struct arena *arena, const struct gpu_activity *activity,
                               const struct retargeted *result)
{
    static const char *const bases[] = {
        [BASIS_COUNTERS] = "counters", [BASIS_ASSUMED] = "assumed", [BASIS_LINK] = "link"};
    json_t *object = activity_json(arena, activity);
    json_put(object, "measured_seconds", json_figure(activity->seconds));
    json_put(object, "projected_seconds", json_figure(result->seconds));
    json_put(object, "low_seconds", json_figure(result->low_seconds));
    json_put(object, "high_seconds", json_figure(result->high_seconds));
    json_put(object, "bound",
             json_string(result->basis == BASIS_LINK ? "link" : resource_names[result->bound]));
    json_put(object, "basis", json_string(bases[result->basis]));
    if (activity->engine == GPU_KERNEL)
        json_put(object, "kernel_seconds", json_figure(result->seconds));
    return object;
}

static json_t *projection_json(struct arena *arena, const struct gpu_run *run,
                               const struct run_projection *projection)
{
    json_t *kernels = json_array(), *copies = json_array(), *engines = json_object();
    for (size_t i = 0; i < run->activities.count; i++)
        json_array_append_new(run->activities.items[i].engine == GPU_KERNEL ? kernels : copies,
                              retargeted_json(arena, &run->activities.items[i], &projection->activities[i]));
    for (size_t i = 0; i < GPU_ENGINE_COUNT; i++)
        json_put(engines, gpu_engine_names[i], json_figure(projection->engine_seconds[i]));
    json_t *program =
        json_pack("{so so so so so}", "measured_seconds", json_figure(projection->measured_seconds),
                  "projected_seconds", json_figure(projection->seconds), "speedup",
                  json_figure(projection->measured_seconds / projection->seconds), "span_seconds",
                  json_figure(projection->span_seconds), "engine_seconds", engines);
    return json_pack("{so so so so so}", "target", json_text(arena, projection->target->name), "board",
                     json_text(arena, projection->target->board), "kernels", kernels, "copies", copies,
                     "program", program);
}

static json_t *checked_json(struct arena *arena, const struct port_check *check,
                            const struct checked_kernel *checked)
{
    static const char *const ways[] = {[MATCHED_NOT] = "",
                                       [MATCHED_BY_USER] = "option",
                                       [MATCHED_BY_LINE] = "line",
                                       [MATCHED_BY_NAME] = "name"};
    bool matched = checked->matched_by;
    json_t *object = activity_json(arena, checked->kernel), *loop = json_null();
    if (matched) {
        const struct place *place = &check->program->loops.items[checked->loop].source.place;
        loop = json_pack("{so so so so ss}", "path", json_text(arena, place->file), "line",
                         json_count(place->line), "collapse", json_count(checked->price.mapping.collapse),
                         "launches", json_count(checked->price.estimate.launches), "bound",
                         bound_name(checked->price.estimate.bound));
    }
    json_put(object, "matched_by", json_text(arena, ways[checked->matched_by]));
    json_put(object, "reason", json_text(arena, checked->reason));
    json_put(object, "loop", loop);
    json_put(object, "measured_seconds_per_launch",
             json_figure(checked->kernel->seconds / checked->kernel->count));
    json_put(object, "estimated_seconds_per_launch", json_figure(matched ? checked->estimated_seconds : NAN));
    json_put(object, "error", json_figure(matched ? checked->error : NAN));
    return object;
}

static json_t *check_json(struct arena *arena, const struct port_check *check)
{
    json_t *kernels = json_array();
    LIST_EACH (checked, check->kernels)
        json_array_append_new(kernels, checked_json(arena, check, checked));
    return json_pack("{so so so so so so}", "target", json_text(arena, check->target->name), "matched",
                     json_count(check->matched), "matched_share", json_figure(check->matched_share),
                     "mean_error", json_figure(check->mean_error), "worst_error",
                     json_figure(check->worst_error), "kernels", kernels);
}

static json_t *study_json(struct arena *arena, const struct run_study *study)
{
    const struct gpu_run *run = study->run;
    json_t *kernels = json_array(), *copies = json_array(), *devices = json_array(),
           *projections = json_array();
    json_t *notes = json_texts(arena, run->notes.items, run->notes.count);
    LIST_EACH (note, study->notes)
        json_array_append_new(notes, json_text(arena, *note));
    LIST_EACH (activity, run->activities)
        json_array_append_new(activity->engine == GPU_KERNEL ? kernels : copies,
                              measured_json(arena, activity));
    LIST_EACH (use, run->devices)
        json_array_append_new(devices, device_json(arena, use));
    LIST_EACH (projection, study->projections)
        json_array_append_new(projections, projection_json(arena, run, projection));
    return json_pack("{si ss so so so so so so so so}", "version", JSON_REPORT_VERSION, "processor", "gpu",
                     "source", json_text(arena, run->format), "measured_on",
                     json_text(arena, study->source ? study->source->name : NULL), "kernels", kernels,
                     "copies", copies, "devices", devices, "projections", projections, "check",
                     study->check ? check_json(arena, study->check) : json_null(), "warnings", notes);
}

void gpu_run_print_json(struct arena *arena, const struct run_study *study, FILE *stream)
{
    json_print(study_json(arena, study), stream);
}

/* Adds the kernels and copies of a report or a projection, each with that one's member `key`. */
static void add_rows(json_t *rows, const json_t *part, const char *key)
{
    size_t first = json_array_size(rows);
    json_array_extend(rows, json_object_get(part, "kernels"));
    json_array_extend(rows, json_object_get(part, "copies"));
    for (size_t i = first; i < json_array_size(rows); i++)
        json_object_set(json_array_get(rows, i), key, json_object_get(part, key));
}

static const char *const measured_keys[] = {"processor",   "engine",     "name",      "line",
                                            "launches",    "copies",     "seconds",   "bytes",
                                            "host_memory", "dram_bytes", "full_name", NULL};

void gpu_run_print_csv(struct arena *arena, const struct run_study *study, FILE *stream)
{
    static const char *const projected_keys[] = {"target",
                                                 "engine",
                                                 "name",
                                                 "line",
                                                 "launches",
                                                 "copies",
                                                 "measured_seconds",
                                                 "projected_seconds",
                                                 "low_seconds",
                                                 "high_seconds",
                                                 "bound",
                                                 "basis",
                                                 "full_name",
                                                 NULL};
    static const char *const checked_keys[] = {"target",
                                               "name",
                                               "launches",
                                               "loop.path",
                                               "loop.line",
                                               "loop.collapse",
                                               "loop.launches",
                                               "loop.bound",
                                               "measured_seconds_per_launch",
                                               "estimated_seconds_per_launch",
                                               "error",
                                               "matched_by",
                                               "reason",
                                               "full_name",
                                               NULL};
    json_t *report = study_json(arena, study), *rows = json_array();
    for (size_t i = 0; i < study->projections.count; i++)
        add_rows(rows, json_array_get(json_object_get(report, "projections"), i), "target");
    if (study->check)
        add_rows(rows, json_object_get(report, "check"), "target");
    else if (!study->projections.count)
        add_rows(rows, report, "processor");
    csv_print_objects(rows, NULL,
                      study->check               ? checked_keys
                      : study->projections.count ? projected_keys
                                                 : measured_keys,
                      stream);
    json_decref(rows);
    json_decref(report);
}

static json_t *regions_json(struct arena *arena, const struct profile *profile)
{
    source_loop_list regions = profile_source_loops(arena, profile);
    json_t *rows = json_array();
    LIST_EACH (region, regions)
        json_array_append_new(rows, json_pack("{so so so}", "name", json_text(arena, region->place.function),
                                              "launches", json_count(region->calls), "seconds",
                                              json_figure(region->cpu_seconds)));
    return json_pack("{si ss ss so so}", "version", JSON_REPORT_VERSION, "processor", "cpu", "source",
                     "PAPI high-level JSON", "kernels", rows, "warnings",
                     json_texts(arena, profile->warnings.items, profile->warnings.count));
}

void imported_regions_print_json(struct arena *arena, const struct profile *profile, FILE *stream)
{
    json_print(regions_json(arena, profile), stream);
}

void imported_regions_print_csv(struct arena *arena, const struct profile *profile, FILE *stream)
{
    json_t *report = regions_json(arena, profile);
    csv_print_objects(json_object_get(report, "kernels"), report, measured_keys, stream);
    json_decref(report);
}
