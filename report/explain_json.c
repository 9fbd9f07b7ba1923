/* docs/explain.md lists the fields. */
#include "report/csv.h"
#include "report/explain.h"
#include "report/json.h"

enum { DIGITS = 12 };

static json_t *json_step(struct arena *arena, const struct explanation *explanation,
                         const struct section *section, const struct step *step)
{
    static const char *const units[STEP_UNIT_COUNT] = {"count", "ratio", "bytes", "cycles", "seconds"};
    const char *arithmetic = step->formula
                                 ? working_arithmetic(arena, &explanation->working,
                                                      explanation->scenario.target, step->formula, DIGITS)
                                 : NULL;
    json_t *object = json_object();
    json_put(object, "bound",
             json_text(arena, section->bound == BOUND_COUNT ? NULL : bound_name(section->bound)));
    json_put(object, "name", json_string(step->name));
    json_put(object, "value", json_figure(step->value));
    json_put(object, "unit", json_string(units[step->unit]));
    json_put(object, "meaning", json_text(arena, step->meaning));
    json_put(object, "formula", json_text(arena, step->formula));
    json_put(object, "arithmetic", json_text(arena, arithmetic));
    return object;
}

static void put_estimate(json_t *object, uint32_t collapse, const struct kernel_estimate *estimate)
{
    json_t *block = json_array();
    for (int i = 0; i < 3 && estimate->block[i]; i++)
        json_array_append_new(block, json_count(estimate->block[i]));
    json_put(object, "collapse", json_count(collapse));
    json_put(object, "block", block);
    json_put(object, "bound", json_string(bound_name(estimate->bound)));
    json_put(object, "kernel_seconds", json_figure(estimate->kernel_seconds));
    json_put(object, "launch_seconds", json_figure(estimate->launch_seconds));
    json_put(object, "low_seconds", json_figure(estimate->low_seconds));
    json_put(object, "high_seconds", json_figure(estimate->high_seconds));
}

static json_t *json_remedy(const struct wording *wording, const struct remedy *remedy)
{
    static const char *const changes[CHANGE_COUNT] = {"collapse", "order",    "block", "layout",
                                                      "padding",  "restrict", "fp32",  "ideal"};
    json_t *object = json_object(), *arrays = json_array();
    LIST_EACH (array, remedy->arrays)
        json_array_append_new(arrays, json_text(wording->arena, wording_array(wording, *array)));
    json_put(object, "change", json_string(changes[remedy->change]));
    json_put(object, "advice", json_text(wording->arena, wording_remedy(wording, remedy)));
    json_put(object, "gain", json_figure(remedy->gain));
    json_put(object, "arrays", arrays);
    put_estimate(object, remedy->mapping.collapse, &remedy->estimate);
    return object;
}

static json_t *json_access(const struct wording *wording, const struct access_working *row)
{
    json_t *object = json_at(wording, &row->access->place);
    json_put(object, "array", json_text(wording->arena, wording_array(wording, row->access->array)));
    json_put(object, "kind", json_string(row->kind));
    json_put(object, "lane_stride_bytes", json_figure(row->lane_stride));
    json_put(object, "requests", json_rounded_count(row->requests));
    json_put(object, "l1_cycles", json_figure(row->l1_cycles));
    json_put(object, "l2_sectors", json_figure(row->l2_sectors));
    return object;
}

static json_t *json_explanation(const struct wording *wording, const struct explanation *explanation)
{
    const struct target *target = explanation->scenario.target;
    json_t *object = json_at(wording, explained_place(explanation));
    json_t *remedies = json_array(), *sequence = json_array(), *steps = json_array(),
           *accesses = json_array();
    LIST_EACH (remedy, explanation->remedies)
        json_array_append_new(remedies, json_remedy(wording, remedy));
    LIST_EACH (remedy, explanation->sequence)
        json_array_append_new(sequence, json_remedy(wording, remedy));
    LIST_EACH (section, explanation->working.sections)
        LIST_EACH (step, section->steps)
            json_array_append_new(steps, json_step(wording->arena, explanation, section, step));
    LIST_EACH (access, explanation->working.accesses)
        json_array_append_new(accesses, json_access(wording, access));
    json_put(object, "target", json_text(wording->arena, target->name));
    json_put(object, "support", json_string(support_name(target_support(target))));
    json_put(object, "basis", json_string("estimated"));
    json_put(object, "threads_allowed", json_boolean(explanation->dependent_node == PROFILE_ROOT));
    json_put(object, "launches", json_count(explanation->estimate.launches));
    put_estimate(object, explanation->offload.mapping.collapse, &explanation->estimate);
    json_put(object, "remedies", remedies);
    json_put(object, "sequence", sequence);
    json_put(object, "worked_launches", json_rounded_count(explanation->working.launches));
    const struct node *shared = &wording->profile->nodes.items[explanation->shared_node];
    json_put(object, "teams", json_boolean(explanation->offload.teams));
    json_put(object, "worked_line",
             explanation->shared_node == PROFILE_ROOT ? json_null() : json_count(shared->place.line));
    json_put(object, "steps", steps);
    json_put(object, "accesses", accesses);
    return object;
}

void report_explain_json(struct arena *arena, explanation_list explanations, FILE *stream)
{
    struct wording wording = wording_for(arena, explanations.items[0].scenario.program->profile);
    json_t *report = json_report(&wording), *list = json_array();
    LIST_EACH (explanation, explanations)
        json_array_append_new(list, json_explanation(&wording, explanation));
    json_put(report, "explanations", list);
    json_print(report, stream);
}

static void add_row(json_t *rows, json_t *explanation, const char *record, json_t *row)
{
    static const char *const shared[] = {"target", "file", "line"};
    for (size_t i = 0; i < ARRAY_LENGTH(shared); i++)
        json_object_set(row, shared[i], json_object_get(explanation, shared[i]));
    json_put(row, "record", json_string(record));
    json_array_append(rows, row);
}

static void add_rows(json_t *rows, json_t *explanation)
{
    json_t *steps = json_object_get(explanation, "steps"),
           *remedies = json_object_get(explanation, "remedies");
    for (size_t i = 0; i < json_array_size(steps); i++)
        add_row(rows, explanation, "step", json_array_get(steps, i));
    for (size_t i = 0; i < json_array_size(remedies); i++) {
        json_t *remedy = json_array_get(remedies, i);
        json_object_set(remedy, "name", json_object_get(remedy, "change"));
        json_object_set(remedy, "value", json_object_get(remedy, "gain"));
        json_object_set(remedy, "meaning", json_object_get(remedy, "advice"));
        json_put(remedy, "unit", json_string("ratio"));
        add_row(rows, explanation, "remedy", remedy);
    }
}

void report_explain_csv(struct arena *arena, explanation_list explanations, FILE *stream)
{
    static const char *const keys[] = {"target", "file", "line",    "record",  "bound",      "name",
                                       "value",  "unit", "meaning", "formula", "arithmetic", NULL};
    struct wording wording = wording_for(arena, explanations.items[0].scenario.program->profile);
    json_t *rows = json_array();
    LIST_EACH (explanation, explanations) {
        json_t *object = json_explanation(&wording, explanation);
        add_rows(rows, object);
        json_decref(object);
    }
    csv_print_objects(rows, NULL, keys, stream);
    json_decref(rows);
}
