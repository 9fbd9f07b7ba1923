/* Sweeps as JSON, and as CSV from the same objects. docs/sweep.md lists the fields. */
#include "report/csv.h"
#include "report/json.h"
#include "report/sweep.h"

static json_t *json_bound(const struct sweep_point *point)
{
    return point->has_bound ? json_string(bound_name(point->bound)) : json_null();
}

static json_t *json_point(const struct sweep_point *point)
{
    const struct job_estimate *job = &point->job;
    const struct {
        const char *key;
        double value;
    } figures[] = {
        {"value", point->value},
        {"cpu_seconds", job->cpu_seconds},
        {"projected_seconds", job->projected_seconds},
        {"low_seconds", job->low_seconds},
        {"high_seconds", job->high_seconds},
        {"speedup", job->speedup},
        {"speedup_with_startup", job->speedup_with_startup},
        {"host_seconds", job->host_seconds},
        {"kernel_seconds", job->kernel_seconds},
        {"launch_seconds", job->launch_seconds},
        {"transfer_seconds", job->transfer_seconds},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < ARRAY_LENGTH(figures); i++)
        json_put(object, figures[i].key, json_figure(figures[i].value));
    json_put(object, "bound", json_bound(point));
    json_put(object, "device_bytes", json_rounded_count(job->device_bytes));
    json_put(object, "fits", json_boolean(job->fits));
    return object;
}

static json_t *json_change(struct arena *arena, const struct sweep_request *request,
                           const struct sweep_change *change)
{
    static const char *const kinds[CHANGE_KIND_COUNT] = {[CHANGE_BREAK_EVEN] = "break-even",
                                                         [CHANGE_WITH_STARTUP] = "break-even-with-startup",
                                                         [CHANGE_BOUND] = "bound",
                                                         [CHANGE_FIT] = "fit"};
    return json_pack("{ss so so so}", "kind", kinds[change->kind], "text",
                     json_text(arena, sweep_change_text(arena, request, change)), "below",
                     json_point(&change->below), "above", json_point(&change->above));
}

static json_t *json_sweep(struct arena *arena, const struct sweep_request *request, const struct sweep *sweep)
{
    struct wording wording = wording_for(arena, sweep->projection.scenario.program->profile);
    sentence_list warnings = sweep_warnings(arena, sweep);
    json_t *kernels = json_array(), *points = json_array(), *changes = json_array();
    LIST_EACH (kernel, sweep->port)
        json_array_append_new(kernels, json_at(&wording, &kernel->place));
    LIST_EACH (point, sweep->points)
        json_array_append_new(points, json_point(point));
    LIST_EACH (change, sweep->changes)
        json_array_append_new(changes, json_change(arena, request, change));
    return json_pack("{so so so so so so so}", "target", json_text(arena, sweep->target->name), "warnings",
                     json_texts(arena, warnings.items, warnings.count), "base_value",
                     json_figure(sweep->base_value), "chosen_at", json_figure(sweep->chosen_at), "kernels",
                     kernels, "points", points, "changes", changes);
}

void report_sweep_json(struct arena *arena, const struct sweep_study *study, FILE *stream)
{
    const struct sweep_request *request = study->request;
    struct wording wording = wording_for(arena, request->scaling.runs->profile);
    json_t *report = json_report(&wording), *sweeps = json_array();
    LIST_EACH (sweep, study->sweeps)
        json_array_append_new(sweeps, json_sweep(arena, request, sweep));
    json_put(report, "assumptions", study_assumptions_json(arena, &study->study));
    json_put(report, "vary",
             json_pack("{so ss so}", "name", json_text(arena, sweep_axis_name(request)), "kind",
                       request->field ? "target" : "size", "unit",
                       json_text(arena, request->field ? units_base_name(request->field->quantity) : NULL)));
    json_put(report, "cpu_basis", json_string(study_cpu_basis(&study->study)));
    json_put(report, "sweeps", sweeps);
    json_print(report, stream);
}

void report_sweep_csv(struct arena *arena, const struct sweep_study *study, FILE *stream)
{
    static const char *const keys[] = {"target",
                                       "vary",
                                       "value",
                                       "cpu_seconds",
                                       "projected_seconds",
                                       "low_seconds",
                                       "high_seconds",
                                       "speedup",
                                       "speedup_with_startup",
                                       "host_seconds",
                                       "kernel_seconds",
                                       "launch_seconds",
                                       "transfer_seconds",
                                       "bound",
                                       "device_bytes",
                                       "fits",
                                       NULL};
    json_t *rows = json_array();
    LIST_EACH (sweep, study->sweeps)
        LIST_EACH (point, sweep->points) {
            json_t *row = json_point(point);
            json_put(row, "target", json_text(arena, sweep->target->name));
            json_put(row, "vary", json_text(arena, sweep_axis_name(study->request)));
            json_array_append_new(rows, row);
        }
    csv_print_objects(rows, NULL, keys, stream);
    json_decref(rows);
}
