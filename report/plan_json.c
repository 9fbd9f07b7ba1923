/* A plan as JSON, and as CSV from the same objects. docs/plan.md lists the fields. */
#include "report/csv.h"
#include "report/json.h"
#include "report/plan.h"
#include "report/plan_wording.h"

static json_t *json_directive(const struct wording *wording, const struct directive *directive)
{
    static const char *const kinds[DIRECTIVE_KIND_COUNT] = {
        [DIRECTIVE_UPDATE_DEVICE] = "update-device",
        [DIRECTIVE_EXIT_DATA] = "exit-data",
        [DIRECTIVE_ENTER_DATA] = "enter-data",
        [DIRECTIVE_UPDATE_HOST] = "update-host",
        [DIRECTIVE_KERNEL] = "kernel",
        [DIRECTIVE_TEAMS] = "teams",
        [DIRECTIVE_TEAM_LOOP] = "team-loop",
        [DIRECTIVE_ATOMIC] = "atomic",
    };
    struct arena *arena = wording->arena;
    return json_pack("{ss so so so ss so}", "kind", kinds[directive->kind], "file",
                     json_text(arena, wording_file(wording, directive->file)), "path",
                     json_text(arena, directive->file), "line", json_count(directive->line), "position",
                     directive_comes_after(directive) ? "after" : "before", "lines",
                     json_texts(arena, directive->lines.items, directive->lines.count));
}

static json_t *json_directives(const struct wording *wording, directive_list directives)
{
    json_t *array = json_array();
    LIST_EACH (directive, directives)
        json_array_append_new(array, json_directive(wording, directive));
    return array;
}

static json_t *json_tasks(const struct wording *wording, const struct plan *plan, uint32_t kernel,
                          task_list tasks)
{
    json_t *array = json_array();
    LIST_EACH (task, tasks)
        json_array_append_new(
            array, json_pack("{ss so so so}", "kind", task_kind_name(task->kind), "place",
                             json_place(wording, &task->place), "subjects",
                             json_texts(wording->arena, task->subjects.items, task->subjects.count), "text",
                             json_text(wording->arena, plan_task_text(wording, plan, kernel, task))));
    return array;
}

static void put_job(json_t *object, const struct job_estimate *job)
{
    json_put(object, "projected_seconds", json_figure(job->projected_seconds));
    json_put(object, "low_seconds", json_figure(job->low_seconds));
    json_put(object, "high_seconds", json_figure(job->high_seconds));
    json_put(object, "speedup", json_figure(job->speedup));
    json_put(object, "host_seconds", json_figure(job->host_seconds));
    json_put(object, "offloaded_seconds", json_figure(job->offloaded_seconds));
    json_put(object, "transfer_seconds", json_figure(job->transfer_seconds));
}

/* `port` is NULL for a step that is past --up-to. */
static json_t *json_kernel(const struct wording *wording, const struct plan *plan, uint32_t index,
                           const struct kernel_port *port)
{
    const struct program_loop *loop = &plan->projection->scenario.program->loops.items[index];
    const struct loop_outcome *outcome = &plan->projection->outcomes[index];
    json_t *object = json_at(wording, &loop->source.place);
    json_put(object, "parallelism", json_string(parallelism_name(loop->source.verdict.parallelism)));
    json_put(object, "evidence", loop->region ? json_null() : json_string(plan_evidence_name(loop)));
    json_put(object, "reason", json_text(wording->arena, advice_reason(wording, plan->projection, index)));
    json_put(object, "offload", json_text(wording->arena, advice_offload(wording, plan->projection, index)));
    json_put(object, "cpu_seconds", json_figure(loop->cpu_seconds));
    json_put(object, "kernel_seconds", json_figure(outcome->price.estimate.kernel_seconds));
    json_put(object, "bound", json_string(bound_name(outcome->price.estimate.bound)));
    json_put(object, "directives", port ? json_directives(wording, port->directives) : json_null());
    json_put(object, "tasks", port ? json_tasks(wording, plan, index, port->tasks) : json_null());
    return object;
}

static json_t *json_steps(const struct wording *wording, const struct plan *plan)
{
    json_t *steps = json_array();
    size_t kernel = 0;
    LIST_EACH (step, plan->steps) {
        json_t *object = json_object(), *kernels = json_array();
        LIST_EACH (loop, step->loops) {
            bool advised = kernel < plan->port.kernels.count;
            json_array_append_new(kernels, json_kernel(wording, plan, *loop,
                                                       advised ? &plan->port.kernels.items[kernel++] : NULL));
        }
        json_put(object, "step", json_count(json_array_size(steps) + 1));
        put_job(object, &step->job);
        json_put(object, "kernels", kernels);
        json_array_append_new(steps, object);
    }
    return steps;
}

static json_t *json_data(const struct wording *wording, const struct plan *plan)
{
    struct arena *arena = wording->arena;
    json_t *regions = json_array();
    LIST_EACH (region, plan->port.regions)
        json_array_append_new(
            regions,
            json_pack("{so so so so so sb sb so so}", "array",
                      json_text(arena, plan_region_name(wording, region)), "origin",
                      json_place(wording, &wording->profile->arrays.items[region->array].place), "bytes",
                      json_rounded_count(region->bytes), "first", json_place(wording, &region->first), "last",
                      json_place(wording, &region->last), "copied_in", region->copied_in, "copied_back",
                      region->copied_back, "obstacle", json_text(arena, map_obstacle_name(region->obstacle)),
                      "reason", json_text(arena, plan_obstacle_text(region->obstacle))));
    return json_pack("{so so so}", "regions", regions, "directives",
                     json_directives(wording, plan->port.data_directives), "tasks",
                     json_tasks(wording, plan, NO_LOOP, plan->port.data_tasks));
}

static json_t *json_holdbacks(const struct wording *wording, const struct plan *plan)
{
    json_t *array = json_array();
    LIST_EACH (holdback, plan->holdbacks) {
        json_t *object =
            json_at(wording, &plan->projection->scenario.program->loops.items[holdback->loop].source.place);
        json_put(object, "cpu_seconds", json_figure(holdback->host_seconds));
        json_put(object, "transfer_seconds", json_figure(holdback->copy_seconds));
        json_put(object, "rewritten_seconds", json_figure(holdback->rewritten_seconds));
        json_put(object, "reason", json_text(wording->arena, plan_holdback_text(wording, plan, holdback)));
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *json_plan(const struct wording *wording, const struct plan *plan)
{
    const struct job_estimate *job = &plan->projection->job;
    sentence_list warnings = plan_warnings(wording, plan);
    json_t *object = json_object(), *program = json_object();
    json_put(program, "cpu_seconds", json_figure(job->cpu_seconds));
    put_job(program, job);
    json_put(program, "startup_seconds", json_figure(job->startup_seconds));
    json_put(program, "fits", json_boolean(job->fits));
    json_put(object, "target", json_text(wording->arena, plan->projection->scenario.target->name));
    json_put(object, "warnings", json_texts(wording->arena, warnings.items, warnings.count));
    json_put(object, "program", program);
    json_put(object, "dialect", json_string(dialect_names[plan->dialect]));
    json_put(object, "advised_steps", json_count(plan->advised_steps));
    json_put(object, "complete", json_boolean(plan->port.complete));
    json_put(object, "steps", json_steps(wording, plan));
    json_put(object, "data", json_data(wording, plan));
    json_put(object, "holdbacks", json_holdbacks(wording, plan));
    return object;
}

void report_plan_json(struct arena *arena, const struct study *study, const struct plan *plans, FILE *stream)
{
    struct wording wording = wording_for(arena, study->program->profile);
    struct wording measured = wording;
    measured.profile = study->program->measured;
    json_t *report = json_report(&measured), *array = json_array();
    for (size_t i = 0; i < study->projections.count; i++)
        json_array_append_new(array, json_plan(&wording, &plans[i]));
    json_put(report, "assumptions", study_assumptions_json(arena, study));
    json_put(report, "cpu_basis", json_string(study_cpu_basis(study)));
    json_put(report, "plans", array);
    json_print(report, stream);
}

static json_t *csv_row(struct arena *arena, const struct plan *plan, json_t *step, json_t *kernel)
{
    json_t *row = json_copy(kernel), *texts = json_array(), *item;
    size_t i;
    json_array_foreach(json_object_get(kernel, "tasks"), i, item)
        json_array_append(texts, json_object_get(item, "text"));
    json_put(row, "tasks", texts);
    json_put(row, "target", json_text(arena, plan->projection->scenario.target->name));
    json_object_set(row, "step", json_object_get(step, "step"));
    json_object_set(row, "job", step);
    return row;
}

static void add_csv_rows(const struct wording *wording, const struct plan *plan, json_t *rows)
{
    json_t *steps = json_steps(wording, plan), *step, *kernel;
    size_t i, j, index = 0;
    json_array_foreach(steps, i, step) json_array_foreach(json_object_get(step, "kernels"), j, kernel)
    {
        json_t *row = csv_row(wording->arena, plan, step, kernel);
        if (index < plan->port.kernels.count && plan->port.kernels.items[index].directives.count)
            json_put(row, "directive",
                     json_text(wording->arena, plan->port.kernels.items[index].directives.items->text));
        json_array_append_new(rows, row);
        index++;
    }
    json_decref(steps);
}

void report_plan_csv(struct arena *arena, const struct study *study, const struct plan *plans, FILE *stream)
{
    static const char *const keys[] = {"target",
                                       "step",
                                       "job.projected_seconds",
                                       "job.low_seconds",
                                       "job.high_seconds",
                                       "job.speedup",
                                       "file",
                                       "line",
                                       "function",
                                       "cpu_seconds",
                                       "kernel_seconds",
                                       "bound",
                                       "directive",
                                       "tasks",
                                       NULL};
    struct wording wording = wording_for(arena, study->program->profile);
    json_t *rows = json_array();
    for (size_t i = 0; i < study->projections.count; i++)
        add_csv_rows(&wording, &plans[i], rows);
    csv_print_objects(rows, NULL, keys, stream);
    json_decref(rows);
}
