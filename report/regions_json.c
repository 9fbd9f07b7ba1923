#include "model/projection/host_time.h"
#include "profile/regions.h"
#include "report/csv.h"
#include "report/regions.h"

#include <math.h>

/* What a loop has and counters cannot give. */
static const char *const unknown_keys[] = {
    "bytes_loaded", "bytes_stored", "footprint_read_bytes", "footprint_written_bytes", "evidence", "reason"};

static json_t *json_declared(const struct wording *wording, const struct source_loop *loop)
{
    const struct profile *profile = wording->profile;
    struct array_use *sums = ARENA_NEW(wording->arena, struct array_use, profile->arrays.count);
    LIST_EACH (index, loop->nodes) {
        if (!profile->nodes.items[*index].region.declared)
            return json_null();
        LIST_EACH (use, profile->nodes.items[*index].uses)
            array_use_add(&sums[use->array], use);
    }
    json_t *arrays = json_array();
    for (size_t i = 0; i < profile->arrays.count; i++)
        if (sums[i].calls)
            json_array_append_new(
                arrays, json_pack("{so so so so}", "name", json_text(wording->arena, wording->array_names[i]),
                                  "bytes", json_count(profile->arrays.items[i].bytes), "footprint_read_bytes",
                                  json_count(sums[i].largest.read), "footprint_written_bytes",
                                  json_count(sums[i].largest.written)));
    return arrays;
}

static void put_readings(const struct profile *profile, const struct source_loop *loop, json_t *object)
{
    json_t *spreads = json_object();
    double seconds_spread = 0, seconds = loop_cpu_seconds(profile, loop);
    for (enum counter_kind counter = 0; counter < COUNTER_COUNT; counter++) {
        struct counter_reading reading;
        bool known = regions_reading(profile, loop->nodes, counter, &reading);
        json_put(object, counter_name(counter), known ? json_count(reading.value) : json_null());
        json_put(spreads, counter_name(counter),
                 json_figure(known && profile->counting.repeats > 1 ? reading.spread : NAN));
    }
    LIST_EACH (index, loop->nodes)
        seconds_spread = fmax(seconds_spread, profile->nodes.items[*index].region.seconds_spread);
    bool retimed = profile->counting.repeats > 1 || profile->counting.runs > 1;
    json_put(object, "cpu_seconds", json_figure(seconds));
    json_put(spreads, "cpu_seconds", json_figure(retimed && !isnan(seconds) ? seconds_spread : NAN));
    json_put(object, "spread", spreads);
}

static json_t *json_region(const struct wording *wording, const struct source_loop *loop)
{
    const struct profile *profile = wording->profile;
    json_t *object = json_at(wording, &loop->place);
    uint64_t iterations = 0;
    bool hinted = true, unmatched = false;
    LIST_EACH (index, loop->nodes) {
        const struct counted_region *region = &profile->nodes.items[*index].region;
        iterations += region->iterations;
        hinted = hinted && region->iterations;
        unmatched = unmatched || region->unmatched;
    }
    json_put(object, "region", json_text(wording->arena, loop->place.function));
    json_put(object, "depth", json_count(loop->depth));
    json_put(object, "calls", json_count(loop->calls));
    json_put(object, "iterations", hinted ? json_count(iterations) : json_null());
    put_readings(profile, loop, object);
    json_put(object, "too_short", json_boolean(!unmatched && !loop->cpu_samples));
    json_put(object, "unmatched", json_boolean(unmatched));
    json_put(object, "parallelism", json_string(parallelism_name(PARALLELISM_UNKNOWN)));
    for (size_t i = 0; i < ARRAY_LENGTH(unknown_keys); i++)
        json_put(object, unknown_keys[i], json_null());
    json_put(object, "arrays", json_declared(wording, loop));
    return object;
}

static json_t *json_regions(const struct wording *wording)
{
    source_loop_list loops = profile_source_loops(wording->arena, wording->profile);
    json_t *entries = json_array();
    LIST_EACH (loop, loops)
        json_array_append_new(entries, json_region(wording, loop));
    return entries;
}

void report_regions_json(struct arena *arena, const struct profile *profile, FILE *stream)
{
    struct wording wording = wording_for(arena, profile);
    json_t *report = json_report(&wording);
    json_put(report, "loops", json_regions(&wording));
    json_put(report, "library_calls", json_null());
    json_print(report, stream);
}

void report_regions_csv(struct arena *arena, const struct profile *profile, FILE *stream)
{
    static const char *const keys[] = {"file",
                                       "line",
                                       "region",
                                       "depth",
                                       "calls",
                                       "iterations",
                                       "fp64_flops",
                                       "fp32_flops",
                                       "flops",
                                       "loads",
                                       "stores",
                                       "l2_bytes",
                                       "l3_bytes",
                                       "dram_bytes",
                                       "cpu_seconds",
                                       "spread.dram_bytes",
                                       "spread.cpu_seconds",
                                       NULL};
    struct wording wording = wording_for(arena, profile);
    json_t *entries = json_regions(&wording);
    csv_print_objects(entries, NULL, keys, stream);
    json_decref(entries);
}
