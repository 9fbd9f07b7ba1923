#include "validate/import/selection.h"

#include "validate/import/kernel_name.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

struct selector {
    struct arena *arena;
    const struct run_filter *filter;
    struct trace_table *chosen[TABLE_KIND_COUNT]; /* NULL where there is none */
    const char *path;                             /* for messages */
    struct gpu_run *run;
    struct error *error;
};

bool kernel_name_matches(const char *name, const char *text)
{
    return strstr(name, text) || fnmatch(text, name, 0) == 0;
}

static bool any_matches(word_list texts, const char *name)
{
    LIST_EACH (text, texts)
        if (kernel_name_matches(name, *text))
            return true;
    return false;
}

/* Two tables of one kind are two runs, which are never added up. */
static bool choose_run(struct selector *selector, trace_table_list tables)
{
    size_t counts[TABLE_KIND_COUNT] = {0}, runs = 0, wanted = selector->filter->run;
    LIST_EACH (table, tables) {
        if (++counts[table->kind] == (wanted ? wanted : 1))
            selector->chosen[table->kind] = table;
        runs = counts[table->kind] > runs ? counts[table->kind] : runs;
    }
    if (wanted ? wanted <= runs : runs <= 1)
        return true;
    error_in(selector->error, selector->path, "the input holds %zu run%s, counted by its tables of one kind",
             runs, runs == 1 ? "" : "s");
    return error_hint(selector->error, "choose one with --run N, from 1 to %zu", runs);
}

/* Keeps the first of the kinds from `first` to `last`, or none if an earlier table tells of that work. */
static bool keep_one(struct selector *selector, enum table_kind first, enum table_kind last, bool covered)
{
    for (enum table_kind kind = first; kind <= last; kind++) {
        struct trace_table *table = selector->chosen[kind];
        if (table && covered) {
            words_add(selector->arena, &selector->run->notes,
                      arena_format(selector->arena,
                                   "A table in %s is left out, since another one tells of the same work.",
                                   table->path));
            selector->chosen[kind] = NULL;
        }
        covered = covered || table;
    }
    return covered;
}

static void add_copy_sizes(struct trace_table *times, const struct trace_table *sizes)
{
    enum { MOST_KINDS = 64 };
    for (size_t i = 0; times && sizes && i < sizes->events.count && i < MOST_KINDS; i++)
        LIST_EACH (copy, times->events)
            if (isnan(copy->bytes) && copy->count == sizes->events.items[i].count &&
                strcmp(copy->name, sizes->events.items[i].name) == 0) {
                copy->bytes = sizes->events.items[i].bytes;
                break;
            }
}

static void choose_tables(struct selector *selector)
{
    struct trace_table **chosen = selector->chosen;
    bool traced_copies = chosen[TABLE_TRACE] && chosen[TABLE_TRACE]->covers_copies;
    bool kernels = keep_one(selector, TABLE_TRACE, TABLE_KERNEL_SUMMARY, false);
    bool copies = keep_one(selector, TABLE_COPY_TRACE, TABLE_COPY_SUMMARY, traced_copies);
    add_copy_sizes(chosen[TABLE_COPY_SUMMARY], chosen[TABLE_COPY_SIZES]);
    for (enum gpu_engine engine = 0; engine < GPU_ENGINE_COUNT; engine++)
        selector->run->recorded[engine] = engine == GPU_KERNEL ? kernels : copies;
    for (enum table_kind kind = 0; kind < TABLE_COPY_SIZES; kind++) {
        if (chosen[kind] && !selector->run->format)
            selector->run->format = chosen[kind]->format;
        if (chosen[kind] && chosen[kind]->caveat)
            words_add(selector->arena, &selector->run->notes, chosen[kind]->caveat);
    }
}

static struct gpu_device device_with(const struct selector *selector, const char *id)
{
    for (enum table_kind kind = 0; kind < TABLE_KIND_COUNT; kind++)
        for (size_t i = 0; selector->chosen[kind] && i < selector->chosen[kind]->devices.count; i++)
            if (strcmp(selector->chosen[kind]->devices.items[i].id, id) == 0)
                return selector->chosen[kind]->devices.items[i];
    return (struct gpu_device){id, "", NAN, NAN, NAN};
}

static bool note_device(const struct selector *selector, const char *id)
{
    LIST_EACH (use, selector->run->devices)
        if (strcmp(use->device.id, id) == 0)
            return true;
    if (selector->run->devices.count == TRACE_DEVICE_LIMIT)
        return error_in(selector->error, selector->path, "more than %d devices", TRACE_DEVICE_LIMIT);
    LIST_PUSH(selector->arena, selector->run->devices)->device = device_with(selector, id);
    return true;
}

/* All that was timed. A summary names no device: where the other tables name just one, it is that. */
static event_list timed_events(struct selector *selector)
{
    event_list events = {0};
    const char *named = "";
    bool several = false;
    size_t untimed = 0;
    for (enum table_kind kind = 0; kind < TABLE_COPY_SIZES; kind++)
        for (size_t i = 0; selector->chosen[kind] && i < selector->chosen[kind]->events.count; i++) {
            struct gpu_event *event = &selector->chosen[kind]->events.items[i];
            several = several || (*named && *event->device && strcmp(named, event->device) != 0);
            named = *named ? named : event->device;
            untimed += isnan(event->seconds) != 0;
            if (!isnan(event->seconds))
                *LIST_PUSH(selector->arena, events) = event;
        }
    for (size_t i = 0; i < events.count && !several; i++)
        events.items[i]->device = named;
    if (untimed)
        words_add(
            selector->arena, &selector->run->notes,
            arena_format(selector->arena, "Launches without a time are left out: %zu of them.", untimed));
    return events;
}

static bool fail_untimed(const struct selector *selector)
{
    const struct trace_table *counters = selector->chosen[TABLE_COUNTERS];
    if (counters && counters->events.count) {
        error_in(selector->error, selector->path, "no result: it has counters but no times");
        return error_hint(selector->error, "add gpu__time_duration.sum to ncu's --metrics");
    }
    if (selector->chosen[TABLE_COPY_SIZES]) {
        error_in(selector->error, selector->path, "no result: it has the sizes of copies but no times");
        return error_hint(selector->error,
                          "give the report cuda_gpu_mem_time_sum with it, or cuda_gpu_trace in its place");
    }
    error_in(selector->error, selector->path, "no result: it has no timed kernel or copy");
    return error_hint(selector->error,
                      "check that the program ran on the GPU; rocprof needs --timestamp on or --stats");
}

static bool passes(const struct run_filter *filter, const struct gpu_event *event)
{
    if ((filter->device && strcmp(filter->device, event->device) != 0) ||
        (filter->engines && !(filter->engines & 1U << event->engine)))
        return false;
    return event->engine != GPU_KERNEL ||
           ((!filter->kernels.count || any_matches(filter->kernels, event->name)) &&
            !any_matches(filter->excluded_kernels, event->name));
}

/* A name that matches nothing is a slip, and would otherwise pass for an idle engine. */
static bool check_names(const struct selector *selector, const char *option, word_list texts,
                        event_list events)
{
    LIST_EACH (text, texts) {
        const char *example = NULL;
        bool found = false;
        for (size_t i = 0; i < events.count && !found; i++)
            if (events.items[i]->engine == GPU_KERNEL) {
                example = events.items[i]->name;
                found = kernel_name_matches(example, *text);
            }
        if (found)
            continue;
        error_in(selector->error, selector->path, "--%s '%.200s' matches no kernel", option, *text);
        return example
                   ? error_hint(selector->error, "one of them is '%.200s'; without filters, all are listed",
                                kernel_name_parse(selector->arena, example).function)
                   : false;
    }
    return true;
}

static bool apply_filter(const struct selector *selector, event_list *events)
{
    const struct run_filter *filter = selector->filter;
    if (!check_names(selector, "kernel", filter->kernels, *events) ||
        !check_names(selector, "exclude-kernel", filter->excluded_kernels, *events))
        return false;
    size_t kept = 0;
    LIST_EACH (event, *events) {
        if (!passes(filter, *event))
            continue;
        if (!note_device(selector, (*event)->device))
            return false;
        selector->run->recorded[(*event)->engine] = true;
        events->items[kept++] = *event;
    }
    for (enum gpu_engine engine = 0; engine < GPU_ENGINE_COUNT && filter->engines; engine++)
        selector->run->recorded[engine] = selector->run->recorded[engine] && filter->engines & 1U << engine;
    if (kept && kept < events->count)
        words_add(selector->arena, &selector->run->notes,
                  arena_format(selector->arena, "The filters leave out %zu of %zu records.",
                               events->count - kept, events->count));
    events->count = kept;
    if (kept)
        return true;
    error_in(selector->error, selector->path, "the filters leave no kernel or copy");
    return error_hint(selector->error, "without them, the report shows the devices, engines and kernels");
}

bool select_events(struct arena *arena, trace_table_list tables, const struct run_filter *filter,
                   struct gpu_run *run, event_list *events, struct error *error)
{
    struct selector selector = {.arena = arena,
                                .filter = filter,
                                .path = tables.count ? tables.items[0].path : "",
                                .run = run,
                                .error = error};
    if (!choose_run(&selector, tables))
        return false;
    choose_tables(&selector);
    *events = timed_events(&selector);
    return events->count ? apply_filter(&selector, events) : fail_untimed(&selector);
}
