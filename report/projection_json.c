#include "profile/scale/label.h"
#include "report/advice.h"
#include "report/csv.h"
#include "report/json.h"
#include "report/projection.h"

#include <math.h>

static const char *const pricing_names[PRICING_COUNT] = {[PRICING_MODEL] = "model",
                                                         [PRICING_ROUGH] = "roofline",
                                                         [PRICING_LIBRARY] = "library",
                                                         [PRICING_COUNTERS] = "counters"};

static const char *const engine_names[ENGINE_COUNT] = {[ENGINE_COPY_IN] = "copy-in",
                                                       [ENGINE_KERNELS] = "kernels",
                                                       [ENGINE_COPY_OUT] = "copy-out",
                                                       [ENGINE_COPIES] = "copies",
                                                       [ENGINE_STREAMS] = "streams"};

struct figure {
    const char *key;
    double value;
};

/* The list ends with a zeroed figure. */
static void put_figures(json_t *object, const struct figure *figures)
{
    for (; figures->key; figures++)
        json_put(object, figures->key, json_figure(figures->value));
}

static void put_mapping(json_t *object, const struct price *price)
{
    const struct kernel_estimate *estimate = &price->estimate;
    json_t *block = json_array();
    for (size_t i = 0; i < ARRAY_LENGTH(estimate->block) && estimate->block[i]; i++)
        json_array_append_new(block, json_count(estimate->block[i]));
    bool modelled = price->method == PRICING_MODEL;
    json_put(object, "priced_by", json_string(pricing_names[price->method]));
    json_put(object, "collapse", json_count(price->mapping.collapse));
    json_put(object, "teams", json_boolean(price->teams));
    json_put(object, "block", block);
    json_put(object, "threads",
             estimate->threads || modelled ? json_rounded_count(estimate->threads) : json_null());
    json_put(object, "registers", modelled ? json_count(estimate->registers) : json_null());
    json_put(object, "occupancy", modelled ? json_figure(estimate->occupancy) : json_null());
}

static void put_price(json_t *object, const struct loop_outcome *outcome)
{
    const struct kernel_estimate *estimate = &outcome->price.estimate;
    json_t *bounds = json_object();
    for (int bound = 0; bound < BOUND_COUNT; bound++)
        json_put(bounds, bound_name((enum bound)bound), json_figure(estimate->bound_seconds[bound]));
    put_mapping(object, &outcome->price);
    json_put(object, "launches", json_count(estimate->launches));
    json_put(object, "bound", json_string(bound_name(estimate->bound)));
    json_put(object, "bound_seconds", bounds);
    put_figures(object, (struct figure[]){{"kernel_seconds", estimate->kernel_seconds},
                                          {"launch_seconds", estimate->launch_seconds},
                                          {"low_seconds", estimate->low_seconds},
                                          {"high_seconds", estimate->high_seconds},
                                          {"transfer_seconds", outcome->transfer_seconds},
                                          {"cold_seconds", estimate->cold_seconds},
                                          {"speedup", outcome->speedup},
                                          {"cpu_flops_per_second", outcome->cpu_flops_per_second},
                                          {"gpu_flops_per_second", outcome->gpu_flops_per_second},
                                          {0}});
}

/* The root is null. */
static json_t *json_node(const struct wording *wording, uint32_t node)
{
    return node == PROFILE_ROOT ? json_null()
                                : json_place(wording, &wording->profile->nodes.items[node].place);
}

static json_t *json_copy_entry(const struct wording *wording, const struct projection *projection,
                               const struct copy *copy)
{
    const struct array *array = &wording->profile->arrays.items[copy->array];
    json_t *object = json_object();
    json_put(object, "array", json_text(wording->arena, wording->array_names[copy->array]));
    json_put(object, "origin", json_place(wording, &array->place));
    json_put(object, "direction", json_string(copy->direction == TO_DEVICE ? "to-device" : "from-device"));
    json_put(object, "copies", json_rounded_count(copy->count));
    json_put(object, "bytes", json_rounded_count(copy->bytes));
    json_put(object, "seconds", json_figure(copy->seconds));
    json_put(object, "kernel", json_node(wording, copy->kernel));
    json_put(object, "repeated_in", json_node(wording, copy->loop));
    json_put(object, "host", copy->host ? json_place(wording, copy->host) : json_null());
    json_put(object, "reason", json_text(wording->arena, advice_copy_cause(wording, projection, copy)));
    return object;
}

static json_t *json_loop(const struct wording *wording, const struct projection *projection, uint32_t index)
{
    const struct program_loop *loop = &projection->scenario.program->loops.items[index];
    const struct loop_outcome *outcome = &projection->outcomes[index];
    json_t *object = json_at(wording, &loop->source.place);
    json_put(object, "parallelism", json_string(parallelism_name(loop->source.verdict.parallelism)));
    json_put(object, "evidence",
             loop->region ? json_null() : json_string(evidence_name(loop->source.verdict.evidence)));
    json_put(object, "region", json_text(wording->arena, loop->region));
    json_put(object, "routine", json_text(wording->arena, loop->routine));
    json_put(object, "scaling", json_text(wording->arena, scaling_name(loop->source.scaling)));
    if (loop->source.scaling == SCALING_DOUBTFUL)
        json_put(object, "doubt", json_text(wording->arena, loop->source.doubt));
    json_put(object, "decision", json_string(decision_names[outcome->decision]));
    json_put(object, "reason", json_text(wording->arena, advice_reason(wording, projection, index)));
    json_put(object, "cpu_seconds", json_figure(loop->cpu_seconds));
    if (outcome->decision == DECISION_KERNEL)
        json_put(object, "valid", json_boolean(outcome->unsafe_loop == NO_LOOP));
    else
        json_put(object, "forced_transfer_seconds", json_figure(outcome->forced_seconds));
    if (outcome->priced) {
        json_put(object, "offload", json_text(wording->arena, advice_offload(wording, projection, index)));
        put_price(object, outcome);
        json_put(object, "largest_transfer",
                 outcome->dearest_copy.seconds ? json_copy_entry(wording, projection, &outcome->dearest_copy)
                                               : json_null());
    }
    return object;
}

static json_t *json_steps(const struct wording *wording, const struct projection *projection)
{
    const struct phases *phases = &projection->job.phases;
    if (!phases->steps)
        return json_null();
    json_t *object = json_object();
    json_put(object, "loop", json_node(wording, projection->scenario.program->step_node));
    json_put(object, "count", json_rounded_count(phases->steps));
    put_figures(object, (struct figure[]){{"cpu_step_seconds", phases->cpu_step_seconds},
                                          {"cpu_once_seconds", phases->cpu_once_seconds},
                                          {"step_seconds", phases->step_seconds},
                                          {"once_seconds", phases->once_seconds},
                                          {0}});
    return object;
}

static json_t *json_program(const struct wording *wording, const struct projection *projection)
{
    const struct job_estimate *job = &projection->job;
    json_t *object = json_object();
    put_figures(object,
                (struct figure[]){{"cpu_seconds", job->cpu_seconds},
                                  {"projected_seconds", job->projected_seconds},
                                  {"low_seconds", job->low_seconds},
                                  {"high_seconds", job->high_seconds},
                                  {"speedup", job->speedup},
                                  {"host_seconds", job->host_seconds},
                                  {"page_fault_seconds", isnan(job->cpu_seconds) ? NAN : job->fault_seconds},
                                  {"kernel_seconds", job->kernel_seconds},
                                  {"launch_seconds", job->launch_seconds},
                                  {"transfer_seconds", job->transfer_seconds},
                                  {"overlap_seconds", job->overlap_seconds},
                                  {"startup_seconds", job->startup_seconds},
                                  {"cold_seconds", job->cold_seconds},
                                  {"speedup_with_startup", job->speedup_with_startup},
                                  {0}});
    json_put(object, "steps", json_steps(wording, projection));
    json_put(object, "gpus", json_count(job->gpus));
    json_put(object, "device_bytes", json_rounded_count(job->device_bytes));
    json_put(object, "memory_bytes", json_rounded_count(projection->scenario.target->memory_size));
    json_put(object, "fits", json_boolean(job->fits));
    json_put(object, "cards_needed", json_rounded_count(job->cards_needed));
    return object;
}

static json_t *json_pipelines(const struct wording *wording, pipeline_list pipelines)
{
    json_t *list = json_array();
    LIST_EACH (pipeline, pipelines) {
        json_t *object = json_node(wording, pipeline->node);
        json_put(object, "over", json_string(pipeline->cut ? "pieces" : "iterations"));
        json_put(object, "items", json_rounded_count(pipeline->items));
        json_put(object, "bound", json_string(engine_names[pipeline->bound]));
        put_figures(object, (struct figure[]){{"item_in_seconds", pipeline->stages.in_seconds},
                                              {"item_kernel_seconds", pipeline->stages.kernel_seconds},
                                              {"item_out_seconds", pipeline->stages.out_seconds},
                                              {"serial_seconds", pipeline->serial_seconds},
                                              {"seconds", pipeline->seconds},
                                              {0}});
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *json_device_arrays(const struct wording *wording, const struct projection *projection)
{
    json_t *list = json_array();
    LIST_EACH (array, projection->job.device_arrays)
        json_array_append_new(
            list,
            json_pack("{so so so}", "array", json_text(wording->arena, wording->array_names[*array]),
                      "origin", json_place(wording, &wording->profile->arrays.items[*array].place), "bytes",
                      json_rounded_count(projection->scenario.program->timelines[*array].bytes)));
    return list;
}

static json_t *json_projection(const struct wording *wording, const struct projection *projection)
{
    json_t *object = json_object(), *kernels = json_array(), *copies = json_array(), *others = json_array();
    sentence_list warnings = advice_warnings(wording, projection);
    LIST_EACH (kernel, projection->kernels)
        json_array_append_new(kernels, json_loop(wording, projection, *kernel));
    LIST_EACH (copy, projection->job.copies)
        json_array_append_new(copies, json_copy_entry(wording, projection, copy));
    LIST_EACH (loop, projection->scenario.program->hottest)
        if (projection->outcomes[*loop].decision != DECISION_KERNEL)
            json_array_append_new(others, json_loop(wording, projection, *loop));
    json_put(object, "target", json_text(wording->arena, projection->scenario.target->name));
    json_put(object, "board", json_text(wording->arena, projection->scenario.target->board));
    json_put(object, "support", json_string(support_name(target_support(projection->scenario.target))));
    json_put(object, "warnings", json_texts(wording->arena, warnings.items, warnings.count));
    json_put(object, "program", json_program(wording, projection));
    json_put(object, "kernels", kernels);
    json_put(object, "transfers", copies);
    json_put(object, "pipelines", json_pipelines(wording, projection->job.pipelines));
    json_put(object, "device_arrays", json_device_arrays(wording, projection));
    json_put(object, "other_loops", others);
    return object;
}

static void put_stages(json_t *program, const struct port_stages *stages)
{
    put_figures(program, (struct figure[]){{"per_launch_seconds", stages->per_launch_seconds},
                                           {"resident_seconds", stages->resident_seconds},
                                           {"ideal_seconds", stages->ideal_seconds},
                                           {0}});
}

/* Says, for a reader who has only the file, which device each figure is about and how it was got. */
static json_t *json_basis(struct arena *arena, const struct study *study)
{
    static const char *const on_cpu[] = {"cpu_seconds", "cpu_flops_per_second", "host_seconds",
                                         "cpu_step_seconds", "cpu_once_seconds"};
    static const char *const on_target[] = {"projected_seconds",
                                            "low_seconds",
                                            "high_seconds",
                                            "speedup",
                                            "speedup_with_startup",
                                            "kernel_seconds",
                                            "launch_seconds",
                                            "transfer_seconds",
                                            "overlap_seconds",
                                            "startup_seconds",
                                            "cold_seconds",
                                            "step_seconds",
                                            "once_seconds",
                                            "bound_seconds",
                                            "gpu_flops_per_second",
                                            "device_bytes",
                                            "transfers",
                                            "pipelines",
                                            "per_launch_seconds",
                                            "resident_seconds",
                                            "ideal_seconds",
                                            "forced_transfer_seconds",
                                            "page_fault_seconds"};
    return json_pack("{s{ss so} s{ss so}}", study_cpu_basis(study), "device", "cpu", "fields",
                     json_texts(arena, on_cpu, ARRAY_LENGTH(on_cpu)), "estimated", "device", "target",
                     "fields", json_texts(arena, on_target, ARRAY_LENGTH(on_target)));
}

void report_projection_json(struct arena *arena, const struct study *study, FILE *stream)
{
    struct wording wording = wording_for(arena, study->program->profile), measured = wording;
    measured.profile = study->program->measured;
    json_t *report = json_report(&measured), *projections = json_array();
    for (size_t i = 0; i < study->projections.count; i++) {
        json_t *projection = json_projection(&wording, &study->projections.items[i]);
        if (i < study->stages.count)
            put_stages(json_object_get(projection, "program"), &study->stages.items[i]);
        json_array_append_new(projections, projection);
    }
    json_put(report, "assumptions", study_assumptions_json(arena, study));
    json_put(report, "basis", json_basis(arena, study));
    json_put(report, "projections", projections);
    json_print(report, stream);
}

/* The job's row comes first, and holds what the reader must be warned of. */
static void add_csv_rows(const struct wording *wording, json_t *projection, json_t *rows)
{
    const struct profile *profile = wording->profile;
    json_t *job = json_object_get(projection, "program"), *own = json_pack("[O]", job), *row;
    json_t *warnings = json_texts(wording->arena, profile->warnings.items, profile->warnings.count);
    json_array_extend(warnings, json_object_get(projection, "warnings"));
    json_put(job, "warnings", warnings);
    json_array_extend(own, json_object_get(projection, "kernels"));
    size_t index, kernels_end = json_array_size(own);
    json_array_extend(own, json_object_get(projection, "other_loops"));
    json_array_foreach(own, index, row)
    {
        json_put(row, "row", json_string(index == 0 ? "job" : index < kernels_end ? "kernel" : "loop"));
        json_object_set(row, "target", json_object_get(projection, "target"));
    }
    json_array_extend(rows, own);
    json_decref(own);
    json_decref(projection);
}

void report_projection_csv(struct arena *arena, const struct study *study, FILE *stream)
{
    static const char *const keys[] = {"target",
                                       "row",
                                       "file",
                                       "line",
                                       "function",
                                       "decision",
                                       "reason",
                                       "offload",
                                       "valid",
                                       "launches",
                                       "bound",
                                       "cpu_seconds",
                                       "cpu_basis",
                                       "projected_seconds",
                                       "low_seconds",
                                       "high_seconds",
                                       "speedup",
                                       "host_seconds",
                                       "kernel_seconds",
                                       "launch_seconds",
                                       "transfer_seconds",
                                       "overlap_seconds",
                                       "startup_seconds",
                                       "device_bytes",
                                       "fits",
                                       "cards_needed",
                                       "warnings",
                                       NULL};
    struct wording wording = wording_for(arena, study->program->profile);
    json_t *rows = json_array(), *common = json_pack("{ss}", "cpu_basis", study_cpu_basis(study));
    LIST_EACH (projection, study->projections)
        add_csv_rows(&wording, json_projection(&wording, projection), rows);
    csv_print_objects(rows, common, keys, stream);
    json_decref(rows);
    json_decref(common);
}
