#include "model/projection/host_time.h"
#include "profile/scale/label.h"
#include "report/csv.h"
#include "report/json.h"
#include "report/loops.h"
#include "report/regions.h"
#include "report/run.h"

static const char *const cause_names[CAUSE_COUNT] = {
    [CAUSE_NONE] = "none",
    [CAUSE_READ_AFTER_WRITE] = "read-after-write",
    [CAUSE_WRITE_AFTER_READ] = "write-after-read",
    [CAUSE_WRITE_AFTER_WRITE] = "write-after-write",
    [CAUSE_SCALAR] = "scalar",
    [CAUSE_EXIT] = "exit",
    [CAUSE_IO] = "io",
    [CAUSE_STATE] = "state",
    [CAUSE_OPAQUE] = "opaque",
    [CAUSE_UPDATE] = "update",
    [CAUSE_ONE_ITERATION] = "one-iteration",
    [CAUSE_FOLDED] = "folded",
    [CAUSE_UNTRACED] = "untraced",
};

static const char *const update_names[UPDATE_COUNT] = {
    [UPDATE_ADD] = "+", [UPDATE_MULTIPLY] = "*", [UPDATE_MIN] = "min", [UPDATE_MAX] = "max",
    [UPDATE_AND] = "&", [UPDATE_OR] = "|",       [UPDATE_XOR] = "^",   [UPDATE_POSITION] = "position",
};

static const char *const sharing_names[SHARING_COUNT] = {
    [SHARING_PLAIN] = "shared",
    [SHARING_PRIVATE] = "private",
    [SHARING_REDUCTION] = "reduction",
    [SHARING_ATOMIC] = "atomic",
};

static json_t *json_reason(const struct wording *wording, const struct verdict *verdict)
{
    const char *text = wording_verdict(wording, verdict);
    if (!text)
        return json_null();
    json_t *object = json_object();
    json_put(object, "cause", json_string(cause_names[verdict->cause]));
    json_put(object, "text", json_text(wording->arena, text));
    json_put(object, "variable", json_text(wording->arena, verdict->subject));
    json_put(object, "first", json_place(wording, &verdict->first));
    json_put(object, "second", json_place(wording, &verdict->second));
    return object;
}

/* Takes over `item`, and drops it if the array has an equal one. */
static void append_distinct(json_t *array, json_t *item)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_equal(json_array_get(array, i), item)) {
            json_decref(item);
            return;
        }
    json_array_append_new(array, item);
}

static void add_reduction(struct arena *arena, json_t *reductions, const char *variable, enum update update)
{
    append_distinct(reductions, json_pack("{so so}", "variable", json_text(arena, variable), "operation",
                                          json_text(arena, update_names[update])));
}

/* UPDATE_NONE if nothing in the node or below it updates the array. */
static enum update update_of(const struct profile *profile, const struct node *node, uint32_t array)
{
    LIST_EACH (index, node->accesses) {
        const struct access *access = &profile->accesses.items[*index];
        LIST_EACH (share, access->arrays)
            if (share->array == array && access->update != UPDATE_NONE)
                return access->update;
    }
    LIST_EACH (child, node->children) {
        enum update update = update_of(profile, &profile->nodes.items[*child], array);
        if (update != UPDATE_NONE)
            return update;
    }
    return UPDATE_NONE;
}

static json_t *json_reductions(const struct wording *wording, const struct source_loop *loop)
{
    json_t *reductions = json_array();
    LIST_EACH (index, loop->nodes) {
        const struct node *node = &wording->profile->nodes.items[*index];
        LIST_EACH (reduction, node->reductions)
            add_reduction(wording->arena, reductions, reduction->variable, reduction->update);
        LIST_EACH (use, node->uses)
            if (use->sharing == SHARING_REDUCTION)
                add_reduction(wording->arena, reductions, wording_array(wording, use->array),
                              update_of(wording->profile, node, use->array));
    }
    return reductions;
}

static json_t *json_use(const struct wording *wording, const struct array_use *use)
{
    const struct array *array = &wording->profile->arrays.items[use->array];
    json_t *object = json_object();
    json_put(object, "name", json_text(wording->arena, wording->array_names[use->array]));
    json_put(object, "origin", json_place(wording, &array->place));
    json_put(object, "bytes", array->storage == STORAGE_FOREIGN ? json_null() : json_count(array->bytes));
    json_put(object, "sharing", json_string(sharing_names[use->sharing]));
    json_put(object, "footprint_read_bytes", json_count(use->largest.read));
    json_put(object, "footprint_written_bytes", json_count(use->largest.written));
    return object;
}

/* `merged` has a zeroed use for each array, and is left so. */
static json_t *json_arrays(const struct wording *wording, const struct source_loop *loop,
                           struct array_use *merged)
{
    index_list used = {0};
    LIST_EACH (index, loop->nodes)
        LIST_EACH (use, wording->profile->nodes.items[*index].uses) {
            struct array_use *sum = &merged[use->array];
            if (!sum->calls++)
                *LIST_PUSH(wording->arena, used) = sum->array = use->array;
            array_use_add(sum, use);
        }
    json_t *arrays = json_array();
    LIST_EACH (array, used) {
        json_array_append_new(arrays, json_use(wording, &merged[*array]));
        merged[*array] = (struct array_use){0};
    }
    return arrays;
}

static void put_work(json_t *object, const struct source_loop *loop)
{
    const struct {
        const char *key;
        uint64_t count;
        bool known;
    } fields[] = {
        {"fp64_flops", loop->work.fp64_flops, true},
        {"fp32_flops", loop->work.fp32_flops, true},
        {"bytes_loaded", loop->work.bytes_loaded, true},
        {"bytes_stored", loop->work.bytes_stored, true},
        {"footprint_read_bytes", loop->footprint_read, loop->has_footprints},
        {"footprint_written_bytes", loop->footprint_written, loop->has_footprints},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(fields); i++)
        json_put(object, fields[i].key,
                 loop->measured && fields[i].known ? json_count(fields[i].count) : json_null());
}

static json_t *json_loop(const struct wording *wording, const struct source_loop *loop,
                         struct array_use *merged)
{
    json_t *object = json_at(wording, &loop->place);
    json_put(object, "depth", json_count(loop->depth));
    json_put(object, "calls", json_count(loop->calls));
    json_put(object, "iterations", json_count(loop->iterations));
    put_work(object, loop);
    json_put(object, "parallelism", json_string(parallelism_name(loop->verdict.parallelism)));
    json_put(object, "evidence", json_string(evidence_name(loop->verdict.evidence)));
    json_put(object, "reason", json_reason(wording, &loop->verdict));
    json_put(object, "cpu_seconds", json_figure(loop_cpu_seconds(wording->profile, loop)));
    json_put(object, "region", json_text(wording->arena, loop->marked_by));
    json_put(object, "scaling", json_text(wording->arena, scaling_name(loop->scaling)));
    json_put(object, "doubt",
             json_text(wording->arena, loop->scaling == SCALING_DOUBTFUL ? loop->doubt : NULL));
    json_put(object, "reductions", json_reductions(wording, loop));
    json_put(object, "arrays",
             loop->measured && loop->has_footprints ? json_arrays(wording, loop, merged) : json_null());
    return object;
}

static json_t *json_loops(const struct wording *wording)
{
    source_loop_list loops = profile_source_loops(wording->arena, wording->profile);
    struct array_use *merged = ARENA_NEW(wording->arena, struct array_use, wording->profile->arrays.count);
    json_t *entries = json_array();
    LIST_EACH (loop, loops)
        json_array_append_new(entries, json_loop(wording, loop, merged));
    return entries;
}

void report_loops_csv(struct arena *arena, const struct profile *profile, FILE *stream)
{
    if (profile_has_regions(profile)) {
        report_regions_csv(arena, profile, stream);
        return;
    }
    static const char *const keys[] = {"file",
                                       "line",
                                       "function",
                                       "depth",
                                       "calls",
                                       "iterations",
                                       "fp64_flops",
                                       "fp32_flops",
                                       "bytes_loaded",
                                       "bytes_stored",
                                       "footprint_read_bytes",
                                       "footprint_written_bytes",
                                       "parallelism",
                                       "evidence",
                                       "reason.text",
                                       "cpu_seconds",
                                       "region",
                                       "scaling",
                                       "doubt",
                                       NULL};
    struct wording wording = wording_for(arena, profile);
    json_t *entries = json_loops(&wording);
    csv_print_objects(entries, NULL, keys, stream);
    json_decref(entries);
}

void report_loops_json(struct arena *arena, const struct profile *profile, FILE *stream)
{
    if (profile_has_regions(profile)) {
        report_regions_json(arena, profile, stream);
        return;
    }
    struct wording wording = wording_for(arena, profile);
    json_t *report = json_report(&wording);
    json_put(report, "loops", json_loops(&wording));
    json_put(report, "library_calls", json_library_calls(&wording));
    json_print(report, stream);
}
