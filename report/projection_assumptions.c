/* The options that a study's figures rest on. */
#include "profile/scale/label.h"
#include "report/advice.h"
#include "report/json.h"
#include "report/projection.h"

#include <math.h>

const char *study_cpu_basis(const struct study *study)
{
    if (study->what_if.cpu_speedup || study->what_if.cpu_loop_speedup)
        return "assumed";
    return profile_is_scaled(study->program->profile) || what_if_scales_cpu(&study->what_if) ? "extrapolated"
                                                                                             : "measured";
}

static const char *with_what_ifs(struct arena *arena, const char *text, const struct study *study)
{
    const struct projection_options *options = &study->projections.items[0].scenario.options;
    const struct what_if *what_if = &study->what_if;
    const struct {
        const char *option;
        double value;
    } numbers[] = {{"--batch-launches ", options->launch_batch},
                   {"--cpu-speedup ", what_if->cpu_speedup},
                   {"--cpu-loop-speedup ", what_if->cpu_loop_speedup},
                   {"--steps ", what_if->steps},
                   {"--steps x", what_if->step_factor}};
    LIST_EACH (assumed, what_if->loops)
        text = arena_format(arena, "%s, %s %s", text, assumed->request.option, assumed->request.text);
    if (what_if->fp32)
        text = text_join(arena, text, ", ", "--fp64-as-fp32");
    if (options->hide_transfers)
        text = text_join(arena, text, ", ", "--hide-transfers");
    for (size_t i = 0; i < ARRAY_LENGTH(numbers); i++)
        if (numbers[i].value)
            text = arena_format(arena, "%s, %s%.15g", text, numbers[i].option, numbers[i].value);
    for (size_t i = 0; i < study->override_count; i++)
        text = arena_format(arena, "%s, --set %s", text, study->overrides[i]);
    return text;
}

const char *study_assumptions_text(struct arena *arena, const struct study *study)
{
    static const char *const ports[PORT_COUNT] = {
        [PORT_DIRECT] = "no tiling",
        [PORT_IDEAL] = "perfect coalescing and reuse: an upper bound on the gain",
    };
    const struct projection *first = study->projections.items;
    const struct projection_options *options = &first->scenario.options;
    const char *text =
        arena_format(arena, "%s port (%s), %s launches, %s data, %s host memory", port_names[options->port],
                     ports[options->port], launch_names[options->launch], data_names[options->data],
                     host_memory_names[options->memory]);
    if (options->streams > 1)
        text = arena_format(arena, "%s, %u streams", text, options->streams);
    if (study->program->profile->ranks.count)
        text =
            arena_format(arena, "%s, %s, %s on each GPU, the slowest rank's times", text,
                         text_counted(arena, (double)study->program->profile->ranks.count, "rank", "ranks"),
                         text_count(arena, fmax(options->ranks_per_gpu, 1)));
    text = with_what_ifs(arena, text, study);
    if (isnan(first->job.cpu_seconds) && first->automatic)
        text = arena_format(arena, "%s; loops are chosen against one nominal CPU core", text);
    return text;
}

static json_t *json_assumed(struct arena *arena, const struct what_if *what_if, enum assumption assumption)
{
    json_t *texts = json_array();
    LIST_EACH (assumed, what_if->loops)
        if (assumed->assumption == assumption)
            json_array_append_new(texts, json_text(arena, assumed->request.text));
    return texts;
}

json_t *study_assumptions_json(struct arena *arena, const struct study *study)
{
    const struct projection *first = study->projections.items;
    const struct projection_options *options = &first->scenario.options;
    const struct what_if *what_if = &study->what_if;
    json_t *object =
        json_pack("{ss ss ss ss ss so}", "port", port_names[options->port], "launch",
                  launch_names[options->launch], "data", data_names[options->data], "host_memory",
                  host_memory_names[options->memory], "choice", first->automatic ? "automatic" : "named",
                  "set", json_texts(arena, study->overrides, study->override_count));
    json_put(object, "streams", json_rounded_count(fmax(options->streams, 1)));
    json_put(object, "ranks_per_gpu", json_rounded_count(fmax(options->ranks_per_gpu, 1)));
    json_put(object, "assume_parallel", json_assumed(arena, what_if, ASSUME_PARALLEL));
    json_put(object, "assume_dependent", json_assumed(arena, what_if, ASSUME_DEPENDENT));
    json_put(object, "exclude", json_assumed(arena, what_if, ASSUME_EXCLUDED));
    json_put(object, "fp64_as_fp32", json_boolean(what_if->fp32));
    json_put(object, "batch_launches", json_rounded_count(fmax(options->launch_batch, 1)));
    json_put(object, "hide_transfers", json_boolean(options->hide_transfers));
    json_put(object, "cpu_speedup", json_figure(what_if->cpu_speedup ? what_if->cpu_speedup : 1));
    json_put(object, "cpu_loop_speedup",
             json_figure(what_if->cpu_loop_speedup ? what_if->cpu_loop_speedup : 1));
    json_put(object, "steps", json_rounded_count(what_if->steps ? what_if->steps : NAN));
    json_put(object, "step_factor", json_figure(what_if->step_factor ? what_if->step_factor : NAN));
    return object;
}
