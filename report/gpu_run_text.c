#include "report/gpu_run.h"
#include "report/table.h"
#include "validate/import/kernel_name.h"

#include <math.h>
#include <string.h>

enum { LISTED_ROWS = 15, INDENT = 2 };

struct page {
    struct arena *arena;
    const struct run_study *study;
    size_t most_rows;
    FILE *stream;
};

static void say(const struct page *page, const char *text)
{
    text_paragraph(page->arena, page->stream, "", text);
}

static void print_table(const struct page *page, struct table *table)
{
    size_t count = table->rows.count;
    table->rows.count = count < page->most_rows ? count : page->most_rows;
    fputc('\n', page->stream);
    table_print(table, page->stream);
    if (count > table->rows.count)
        fprintf(page->stream, "%*s%zu shorter ones are left out; --all lists them.\n", INDENT, "",
                count - table->rows.count);
    fputc('\n', page->stream);
}

static const char *activity_name(struct arena *arena, const struct gpu_activity *activity)
{
    if (activity->engine != GPU_KERNEL)
        return arena_format(arena, "[%s%s%s]", activity->name, activity->pages ? ", " : "",
                            host_pages_names[activity->pages]);
    struct kernel_name name = kernel_name_parse(arena, activity->name);
    return name.line ? arena_format(arena, "%s:%u", name.function, name.line) : name.function;
}

static const char *device_name(const struct page *page, const struct gpu_device *device)
{
    const char *name = *device->name         ? device->name
                       : page->study->source ? page->study->source->name
                                             : "an unnamed GPU";
    return page->study->run->devices.count > 1 ? arena_format(page->arena, "device %s, %s", device->id, name)
                                               : name;
}

static const char *known_seconds(struct arena *arena, double seconds)
{
    return isnan(seconds) ? "" : text_seconds(arena, seconds);
}

static struct table_row engine_row(struct arena *arena, enum gpu_engine engine, const struct engine_use *use)
{
    if (isnan(use->count))
        return (struct table_row){.cells = {gpu_engine_names[engine], "", "left out"}};
    bool sized = engine != GPU_KERNEL && use->bytes > 0;
    return (struct table_row){
        .cells = {
            gpu_engine_names[engine], text_count(arena, use->count), text_seconds(arena, use->busy_seconds),
            known_seconds(arena, use->span_seconds), sized ? text_bytes(arena, use->bytes) : "",
            sized ? arena_format(arena, "%s/s", text_bytes(arena, use->bytes / use->busy_seconds)) : ""}};
}

static void print_device(const struct page *page, const struct device_use *use)
{
    static const struct column columns[] = {{"Engine", ALIGN_LEFT},
                                            {"Count", ALIGN_RIGHT},
                                            {"Busy", ALIGN_RIGHT},
                                            {"Span", ALIGN_RIGHT},
                                            {"Bytes", ALIGN_RIGHT},
                                            {"Rate", ALIGN_RIGHT},
                                            {0}};
    struct arena *arena = page->arena;
    struct pipeline_bound bound = pipeline_bound_of(use);
    const char *achieved = "The file has no timeline, so the span and the share achieved are unknown.";
    if (!isnan(use->all.span_seconds))
        achieved =
            arena_format(arena, "The run spans %s, so it achieves %s of that bound; no engine works for %s.",
                         text_seconds(arena, use->all.span_seconds), text_percent(arena, bound.achieved),
                         text_seconds(arena, use->all.span_seconds - use->all.busy_seconds));
    say(page,
        arena_format(arena, "Measured on %s: the pipeline bound is %s, the busy time of the %s engine. %s",
                     device_name(page, &use->device), text_seconds(arena, bound.seconds),
                     gpu_engine_names[bound.engine], achieved));
    struct table table = {.arena = arena, .columns = columns, .indent = INDENT};
    for (enum gpu_engine engine = 0; engine < GPU_ENGINE_COUNT; engine++)
        if (engine != GPU_DEVICE_COPY || use->engines[engine].count > 0)
            table_add(&table, engine_row(arena, engine, &use->engines[engine]));
    print_table(page, &table);
}

static void print_measured(const struct page *page)
{
    static const struct column columns[] = {{"Kernel or [copy]", ALIGN_LEFT}, {"Count", ALIGN_RIGHT},
                                            {"Measured", ALIGN_RIGHT},        {"Each", ALIGN_RIGHT},
                                            {"Share", ALIGN_RIGHT},           {0}};
    struct arena *arena = page->arena;
    struct table table = {.arena = arena, .columns = columns, .indent = INDENT};
    double total = 0;
    LIST_EACH (use, page->study->run->devices)
        print_device(page, use);
    LIST_EACH (activity, page->study->run->activities)
        total += activity->seconds;
    LIST_EACH (activity, page->study->run->activities)
        table_add(&table, (struct table_row){
                              .cells = {activity_name(arena, activity), text_count(arena, activity->count),
                                        text_seconds(arena, activity->seconds),
                                        text_seconds(arena, activity->seconds / activity->count),
                                        text_percent(arena, activity->seconds / total)}});
    say(page, arena_format(arena, "Kernels and copies add up to %s (%s).", text_seconds(arena, total),
                           page->study->run->format));
    print_table(page, &table);
}

static struct table_row projected_row(struct arena *arena, const struct gpu_activity *activity,
                                      const struct retargeted *result)
{
    const char *bound = result->basis == BASIS_LINK
                            ? "link"
                            : arena_format(arena, "%s (%s)", resource_names[result->bound],
                                           result->basis == BASIS_COUNTERS ? "counters" : "assumed");
    const char *range = isnan(result->low_seconds)
                            ? ""
                            : arena_format(arena, "%s to %s", text_seconds(arena, result->low_seconds),
                                           text_seconds(arena, result->high_seconds));
    return (struct table_row){.cells = {activity_name(arena, activity),
                                        text_seconds(arena, activity->seconds),
                                        text_seconds(arena, result->seconds), bound, range}};
}

static void print_projection(const struct page *page, const struct run_projection *projection)
{
    static const struct column columns[] = {{"Kernel or [copy]", ALIGN_LEFT},    {"Measured", ALIGN_RIGHT},
                                            {"Estimated", ALIGN_RIGHT},          {"Bound", ALIGN_LEFT},
                                            {"With another bound", ALIGN_RIGHT}, {0}};
    struct arena *arena = page->arena;
    const struct gpu_run *run = page->study->run;
    const char *span = "";
    if (!isnan(projection->span_seconds))
        span = arena_format(arena, " With the same idle time and overlap, the run spans %s, against %s.",
                            text_seconds(arena, projection->span_seconds),
                            text_seconds(arena, run->devices.items[0].all.span_seconds));
    say(page,
        arena_format(
            arena,
            "On %s, kernels and copies take an estimated %s, against %s measured on %s: a speed-up of %s.%s",
            projection->target->name, text_seconds(arena, projection->seconds),
            text_seconds(arena, projection->measured_seconds),
            device_name(page, &run->devices.items[0].device),
            text_factor(arena, projection->measured_seconds / projection->seconds), span));
    struct table table = {.arena = arena, .columns = columns, .indent = INDENT};
    for (size_t i = 0; i < run->activities.count; i++)
        table_add(&table, projected_row(arena, &run->activities.items[i], &projection->activities[i]));
    print_table(page, &table);
}

static struct table_row checked_row(struct arena *arena, const struct port_check *check,
                                    const struct checked_kernel *checked)
{
    const char *name = activity_name(arena, checked->kernel),
               *measured = text_seconds(arena, checked->kernel->seconds / checked->kernel->count);
    if (!checked->matched_by)
        return (struct table_row){.cells = {name, "none", measured},
                                  .note = arena_format(arena, "Not matched: %s.", checked->reason),
                                  .note_indent = INDENT};
    const struct place *place = &check->program->loops.items[checked->loop].source.place;
    const char *slash = strrchr(place->file, '/');
    struct table_row row = {
        .cells = {name,
                  arena_format(arena, "%s:%u,collapse=%u", slash ? slash + 1 : place->file, place->line,
                               checked->price.mapping.collapse),
                  measured, text_seconds(arena, checked->estimated_seconds),
                  arena_format(arena, "%+.0f%%", 100 * checked->error),
                  bound_name(checked->price.estimate.bound)},
        .note_indent = INDENT};
    if ((double)checked->price.estimate.launches != checked->kernel->count)
        row.note = arena_format(arena, "The GPU run has %s, and the profile %s.",
                                text_counted(arena, checked->kernel->count, "launch", "launches"),
                                text_count(arena, (double)checked->price.estimate.launches));
    return row;
}

static void print_check(const struct page *page, const struct port_check *check)
{
    static const struct column columns[] = {{"Kernel", ALIGN_LEFT},
                                            {"Loop", ALIGN_LEFT},
                                            {"Measured", ALIGN_RIGHT},
                                            {"Estimated", ALIGN_RIGHT},
                                            {"Error", ALIGN_RIGHT},
                                            {"Bound", ALIGN_LEFT},
                                            {0}};
    struct arena *arena = page->arena;
    say(page, arena_format(arena,
                           "The estimates for %s are off by %s on average, and %s at worst. Matched: %zu of "
                           "%s, with %s of the measured kernel time. Times are for one launch.",
                           check->target->name, text_percent(arena, check->mean_error),
                           text_percent(arena, check->worst_error), check->matched,
                           text_counted(arena, (double)check->kernels.count, "kernel", "kernels"),
                           text_percent(arena, check->matched_share)));
    struct table table = {.arena = arena, .columns = columns, .indent = INDENT};
    LIST_EACH (checked, check->kernels)
        table_add(&table, checked_row(arena, check, checked));
    print_table(page, &table);
}

void gpu_run_print_text(struct arena *arena, const struct run_study *study, bool all, FILE *stream)
{
    struct page page = {arena, study, all ? SIZE_MAX : LISTED_ROWS, stream};
    LIST_EACH (projection, study->projections)
        print_projection(&page, projection);
    if (study->check)
        print_check(&page, study->check);
    else if (!study->projections.count)
        print_measured(&page);
    LIST_EACH (note, study->run->notes)
        text_paragraph(arena, stream, "Note: ", *note);
    LIST_EACH (note, study->notes)
        text_paragraph(arena, stream, "Note: ", *note);
}
