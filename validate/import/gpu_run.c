#include "validate/import/selection.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double nanosecond = 1e-9;

static const struct gpu_event *event_at(const void *item)
{
    return *(const struct gpu_event *const *)item;
}

static int by_activity(const void *left, const void *right)
{
    const struct gpu_event *one = event_at(left), *other = event_at(right);
    if (one->engine != other->engine || one->pages != other->pages)
        return one->engine != other->engine ? (int)one->engine - (int)other->engine
                                            : (int)one->pages - (int)other->pages;
    return one->name == other->name ? 0 : strcmp(one->name, other->name);
}

static int by_device_and_start(const void *left, const void *right)
{
    const struct gpu_event *one = event_at(left), *other = event_at(right);
    int order = strcmp(one->device, other->device);
    return order ? order : (one->start > other->start) - (one->start < other->start);
}

static int longest_first(const void *left, const void *right)
{
    const struct gpu_activity *one = left, *other = right;
    return one->seconds != other->seconds ? (one->seconds < other->seconds ? 1 : -1)
                                          : strcmp(one->name, other->name);
}

static void add_counters(struct kernel_counters *sum, const struct kernel_counters *more)
{
    if (!more) {
        *sum = counters_unknown();
        return;
    }
    sum->cycles += more->cycles;
    for (size_t i = 0; i < RESOURCE_COUNT; i++) {
        sum->amounts[i] += more->amounts[i];
        sum->busy_seconds[i] += more->busy_seconds[i];
    }
}

static void sum_activities(struct arena *arena, event_list events, struct gpu_run *run)
{
    qsort(events.items, events.count, sizeof(struct gpu_event *), by_activity);
    for (size_t first = 0, next = 0; first < events.count; first = next) {
        const struct gpu_event *longest = events.items[first];
        struct gpu_activity sum = {.name = longest->name, .engine = longest->engine, .pages = longest->pages};
        for (; next < events.count && by_activity(&events.items[first], &events.items[next]) == 0; next++) {
            const struct gpu_event *event = events.items[next];
            sum.count += event->count;
            sum.seconds += event->seconds;
            sum.bytes += event->bytes;
            add_counters(&sum.counters, event->counters);
            longest = event->seconds > longest->seconds ? event : longest;
        }
        sum.threads = longest->threads;
        *LIST_PUSH(arena, run->activities) = sum;
    }
    if (run->activities.items)
        qsort(run->activities.items, run->activities.count, sizeof *run->activities.items, longest_first);
}

/* Of one device's events, in order of their starts. GPU_ENGINE_COUNT stands for all engines. */
static struct engine_use use_of(event_list events, enum gpu_engine engine)
{
    struct engine_use use = {.span_seconds = NAN};
    int64_t first = NO_START, reached = 0, busy = 0;
    bool timeline = true;
    LIST_EACH (each, events) {
        const struct gpu_event *event = *each;
        if (engine != GPU_ENGINE_COUNT && event->engine != engine)
            continue;
        use.count += event->count;
        use.bytes += event->bytes;
        use.busy_seconds += event->seconds;
        timeline = timeline && event->start != NO_START;
        int64_t end = event->start + llround(event->seconds / nanosecond);
        first = first == NO_START ? event->start : first;
        busy += end > reached ? end - (event->start > reached ? event->start : reached) : 0;
        reached = end > reached ? end : reached;
    }
    if (timeline && use.count > 0) {
        use.busy_seconds = (double)busy * nanosecond;
        use.span_seconds = (double)(reached - first) * nanosecond;
    }
    return use;
}

static void sum_devices(event_list events, struct gpu_run *run)
{
    qsort(events.items, events.count, sizeof(struct gpu_event *), by_device_and_start);
    for (size_t first = 0, next = 0; first < events.count; first = next) {
        const char *id = events.items[first]->device;
        while (next < events.count && strcmp(events.items[next]->device, id) == 0)
            next++;
        event_list own = {events.items + first, next - first, 0};
        LIST_EACH (use, run->devices) {
            if (strcmp(use->device.id, id) != 0)
                continue;
            for (enum gpu_engine engine = 0; engine < GPU_ENGINE_COUNT; engine++)
                use->engines[engine] =
                    run->recorded[engine] ? use_of(own, engine) : (struct engine_use){NAN, NAN, NAN, NAN};
            use->all = use_of(own, GPU_ENGINE_COUNT);
        }
    }
}

bool gpu_run_from(struct arena *arena, trace_table_list tables, const struct run_filter *filter,
                  struct gpu_run *run, struct error *error)
{
    event_list events = {0};
    *run = (struct gpu_run){.measured_on = ""};
    if (!select_events(arena, tables, filter, run, &events, error) || !events.items)
        return false;
    sum_activities(arena, events, run);
    sum_devices(events, run);
    if (run->devices.count > 1)
        words_add(arena, &run->notes,
                  arena_format(arena,
                               "The run used %zu GPUs, and the totals of its kernels and copies add them up; "
                               "--device picks one.",
                               run->devices.count));
    return true;
}

struct pipeline_bound pipeline_bound_of(const struct device_use *use)
{
    struct pipeline_bound bound = {GPU_KERNEL, NAN, NAN};
    for (enum gpu_engine engine = 0; engine < GPU_ENGINE_COUNT; engine++)
        if (use->engines[engine].count > 0 && !(use->engines[engine].busy_seconds <= bound.seconds))
            bound = (struct pipeline_bound){engine, use->engines[engine].busy_seconds,
                                            use->engines[engine].busy_seconds / use->all.span_seconds};
    return bound;
}
