#include "report/advice.h"
#include "report/json.h"
#include "report/projection.h"

static const char *const decision_names[DECISION_COUNT] = {
    [DECISION_KERNEL] = "kernel",
    [DECISION_INSIDE_KERNEL] = "inside-kernel",
    [DECISION_NOT_PARALLEL] = "not-parallel",
    [DECISION_OBSTACLE] = "outside-call",
    [DECISION_NOT_NAMED] = "not-named",
    [DECISION_OTHER_LEVEL] = "other-level",
    [DECISION_TOO_SMALL] = "too-small",
    [DECISION_LAUNCHES] = "launches",
    [DECISION_FEW_THREADS] = "few-threads",
    [DECISION_SLOWER] = "slower",
    [DECISION_TRANSFERS] = "transfers",
    [DECISION_SMALL_GAIN] = "small-gain",
};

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
    json_put(object, "collapse", json_count(price->mapping.collapse));
    json_put(object, "block", block);
    json_put(object, "threads", json_rounded_count(estimate->threads));
    json_put(object, "registers", json_count(estimate->registers));
    json_put(object, "occupancy", json_figure(estimate->occupancy));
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
                                          {"transfer_seconds", outcome->transfer_seconds},
                                          {"cold_seconds", estimate->cold_seconds},
                                          {"speedup", outcome->speedup},
                                          {"cpu_flops_per_second", outcome->cpu_flops_per_second},
                                          {"gpu_flops_per_second", outcome->gpu_flops_per_second},
                                          {0}});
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
    json_put(object, "kernel", json_place(wording, &wording->profile->nodes.items[copy->kernel].place));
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
    json_put(object, "evidence", json_string(evidence_name(loop->source.verdict.evidence)));
    json_put(object, "decision", json_string(decision_names[outcome->decision]));
    json_put(object, "reason", json_text(wording->arena, advice_reason(wording, projection, index)));
    json_put(object, "cpu_seconds", json_figure(loop->cpu_seconds));
    if (outcome->decision == DECISION_KERNEL)
        json_put(object, "valid", json_boolean(outcome->unsafe_loop == NO_LOOP));
    if (outcome->priced) {
        json_put(object, "offload", json_text(wording->arena, advice_offload(wording, projection, index)));
        put_price(object, outcome);
        json_put(object, "largest_transfer",
                 outcome->dearest_copy.seconds ? json_copy_entry(wording, projection, &outcome->dearest_copy)
                                               : json_null());
    }
    return object;
}

static json_t *json_program(const struct projection *projection)
{
    json_t *object = json_object();
    put_figures(object, (struct figure[]){{"cpu_seconds", projection->cpu_seconds},
                                          {"projected_seconds", projection->projected_seconds},
                                          {"speedup", projection->speedup},
                                          {"host_seconds", projection->host_seconds},
                                          {"kernel_seconds", projection->kernel_seconds},
                                          {"launch_seconds", projection->launch_seconds},
                                          {"transfer_seconds", projection->transfer_seconds},
                                          {"startup_seconds", projection->startup_seconds},
                                          {"cold_seconds", projection->cold_seconds},
                                          {"speedup_with_startup", projection->speedup_with_startup},
                                          {0}});
    json_put(object, "device_bytes", json_rounded_count(projection->device_bytes));
    json_put(object, "memory_bytes", json_rounded_count(projection->scenario.target->memory_size));
    json_put(object, "fits", json_boolean(projection->fits));
    return object;
}

static json_t *json_projection(const struct wording *wording, const struct projection *projection)
{
    json_t *object = json_object(), *kernels = json_array(), *copies = json_array(), *others = json_array();
    sentence_list warnings = advice_warnings(wording, projection);
    LIST_EACH (kernel, projection->kernels)
        json_array_append_new(kernels, json_loop(wording, projection, *kernel));
    LIST_EACH (copy, projection->copies)
        json_array_append_new(copies, json_copy_entry(wording, projection, copy));
    LIST_EACH (loop, projection->scenario.program->hottest)
        if (projection->outcomes[*loop].decision != DECISION_KERNEL)
            json_array_append_new(others, json_loop(wording, projection, *loop));
    json_put(object, "target", json_text(wording->arena, projection->scenario.target->name));
    json_put(object, "board", json_text(wording->arena, projection->scenario.target->board));
    json_put(object, "warnings", json_texts(wording->arena, warnings.items, warnings.count));
    json_put(object, "program", json_program(projection));
    json_put(object, "kernels", kernels);
    json_put(object, "transfers", copies);
    json_put(object, "other_loops", others);
    return object;
}

static json_t *json_assumptions(struct arena *arena, const struct study *study)
{
    const struct projection *first = study->projections.items;
    const struct projection_options *options = &first->scenario.options;
    return json_pack("{ss ss ss ss ss so}", "port", port_names[options->port], "launch",
                     launch_names[options->launch], "data", data_names[options->data], "host_memory",
                     host_memory_names[options->memory], "choice", first->automatic ? "automatic" : "named",
                     "set", json_texts(arena, study->overrides, study->override_count));
}

/* Says, for a reader who has only the file, which device each figure is about and how it was got. */
static json_t *json_basis(void)
{
    return json_pack("{s{ss s[sss]} s{ss s[ssssssssssss]}}", "measured", "device", "cpu", "fields",
                     "cpu_seconds", "cpu_flops_per_second", "host_seconds", "estimated", "device", "target",
                     "fields", "projected_seconds", "speedup", "speedup_with_startup", "kernel_seconds",
                     "launch_seconds", "transfer_seconds", "startup_seconds", "cold_seconds", "bound_seconds",
                     "gpu_flops_per_second", "device_bytes", "transfers");
}

void report_projection_json(struct arena *arena, const struct study *study, FILE *stream)
{
    struct wording wording = wording_for(arena, study->program->profile);
    json_t *report = json_report(&wording), *projections = json_array();
    LIST_EACH (projection, study->projections)
        json_array_append_new(projections, json_projection(&wording, projection));
    json_put(report, "assumptions", json_assumptions(arena, study));
    json_put(report, "basis", json_basis());
    json_put(report, "projections", projections);
    json_print(report, stream);
}
