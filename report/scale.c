#include "report/scale.h"

#include "model/projection/host_time.h"
#include "profile/scale/label.h"
#include "report/csv.h"
#include "report/json.h"
#include "report/table.h"

enum { MOST_ROWS = 10 };

static const char *fit_counts(struct arena *arena, source_loop_list loops)
{
    size_t counts[SCALING_COUNT] = {0};
    LIST_EACH (loop, loops)
        counts[loop->scaling]++;
    if (counts[SCALING_EXACT] == loops.count)
        return "The counts of every loop follow exact formulae.";
    return arena_format(arena, "Loops whose counts follow exact formulae: %zu; a trend: %zu; in doubt: %zu.",
                        counts[SCALING_EXACT], counts[SCALING_TREND], counts[SCALING_DOUBTFUL]);
}

static void print_heaviest(const struct wording *wording, source_loop_list loops, FILE *stream)
{
    static const struct column columns[] = {{"Loop", ALIGN_LEFT},
                                            {"Function", ALIGN_LEFT},
                                            {"Calls", ALIGN_RIGHT},
                                            {"Iterations", ALIGN_RIGHT},
                                            {"CPU time, extrapolated", ALIGN_RIGHT},
                                            {"Fit", ALIGN_LEFT},
                                            {0}};
    struct arena *arena = wording->arena;
    const double *seconds = planning_host_seconds(arena, wording->profile);
    double *weights = ARENA_NEW(arena, double, loops.count);
    index_list order = {0};
    for (uint32_t i = 0; i < loops.count; i++) {
        weights[i] = loop_sum(&loops.items[i], seconds);
        *LIST_PUSH(arena, order) = i;
    }
    sort_heaviest_first(order, weights);
    struct table table = {arena, columns, .indent = 2};
    for (size_t i = 0; i < order.count && i < MOST_ROWS; i++) {
        const struct source_loop *loop = &loops.items[order.items[i]];
        table_add(&table,
                  (struct table_row){.cells = {wording_place(wording, &loop->place), loop->place.function,
                                               text_count(arena, (double)loop->calls),
                                               text_count(arena, (double)loop->iterations),
                                               text_seconds(arena, loop_cpu_seconds(wording->profile, loop)),
                                               scaling_name(loop->scaling)}});
    }
    table_print(&table, stream);
    if (order.count > MOST_ROWS)
        fprintf(stream, "  and %s\n",
                text_counted(arena, (double)(order.count - MOST_ROWS), "smaller loop", "smaller loops"));
}

void report_scale_text(struct arena *arena, const struct profile *scaled, const char *path, FILE *stream)
{
    struct wording wording = wording_for(arena, scaled);
    source_loop_list loops = profile_source_loops(arena, scaled);
    text_paragraph(arena, stream, "",
                   arena_format(arena, "Wrote %s. %s", path, scaling_label(arena, scaled)));
    if (!loops.count)
        return;
    text_paragraph(arena, stream, "", fit_counts(arena, loops));
    fputc('\n', stream);
    print_heaviest(&wording, loops, stream);
}

static json_t *loop_rows(const struct wording *wording)
{
    json_t *rows = json_array();
    source_loop_list loops = profile_source_loops(wording->arena, wording->profile);
    LIST_EACH (loop, loops) {
        json_t *row = json_at(wording, &loop->place);
        json_put(row, "calls", json_count(loop->calls));
        json_put(row, "iterations", json_count(loop->iterations));
        json_put(row, "cpu_seconds", json_figure(loop_cpu_seconds(wording->profile, loop)));
        json_put(row, "scaling", json_text(wording->arena, scaling_name(loop->scaling)));
        json_put(row, "doubt",
                 json_text(wording->arena, loop->scaling == SCALING_DOUBTFUL ? loop->doubt : NULL));
        json_array_append_new(rows, row);
    }
    return rows;
}

void report_scale_json(struct arena *arena, const struct profile *scaled, const char *path, FILE *stream)
{
    struct wording wording = wording_for(arena, scaled);
    json_t *report = json_report(&wording);
    json_put(report, "profile", json_text(arena, path));
    json_put(report, "loops", loop_rows(&wording));
    json_print(report, stream);
}

void report_scale_csv(struct arena *arena, const struct profile *scaled, FILE *stream)
{
    static const char *const keys[] = {"file",        "line",    "function", "calls", "iterations",
                                       "cpu_seconds", "scaling", "doubt",    NULL};
    struct wording wording = wording_for(arena, scaled);
    json_t *rows = loop_rows(&wording);
    csv_print_objects(rows, NULL, keys, stream);
    json_decref(rows);
}
