#include "report/published.h"

#include "report/csv.h"
#include "report/json.h"
#include "report/table.h"
#include "validate/published/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WORST_CASES = 10 };

const char published_caveat[] =
    "These cases were visible while the model was written, and target values were fitted to the "
    "calibration table, so expect larger errors on other programs. Grade B has a caveat about the "
    "measurement. The roofline is a control, from data-sheet peaks.";

static const char *percent(struct arena *arena, double share, int decimals)
{
    return arena_format(arena, "%.*f %%", decimals, 100 * share);
}

static struct table score_table(struct arena *arena, const char *heading)
{
    const struct column columns[] = {{heading, ALIGN_LEFT},       {"Cases", ALIGN_RIGHT},
                                     {"Mean error", ALIGN_RIGHT}, {"Within 2x", ALIGN_RIGHT},
                                     {"In range", ALIGN_RIGHT},   {"Roofline's error", ALIGN_RIGHT},
                                     {"Within 2x", ALIGN_RIGHT},  {0}};
    return (struct table){arena, arena_copy(arena, columns, ARRAY_LENGTH(columns), sizeof *columns),
                          .indent = 2};
}

static void add_score(struct table *table, const char *name, const struct published_score *score)
{
    struct arena *arena = table->arena;
    const char *cases = score->failed ? arena_format(arena, "%zu (%zu failed)", score->cases, score->failed)
                                      : arena_format(arena, "%zu", score->cases);
    table_add(table, (struct table_row){.cells = {name, cases, percent(arena, score->estimate.mean_error, 1),
                                                  percent(arena, score->estimate.within_double, 0),
                                                  percent(arena, score->within_range, 0),
                                                  percent(arena, score->roofline.mean_error, 1),
                                                  percent(arena, score->roofline.within_double, 0)}});
}

static void print_wholes(struct arena *arena, published_score_list scores, FILE *stream)
{
    struct table table = score_table(arena, "Table");
    LIST_EACH (score, scores)
        if (published_is_whole(score))
            add_score(&table, arena_format(arena, "%s, grade %s", score->table, score->grade), score);
    table_print(&table, stream);
}

/* A table's parts follow it in the list. */
static void print_parts(struct arena *arena, const struct published_score *whole,
                        const struct published_score *end, FILE *stream)
{
    struct table classes = score_table(arena, "Class"), targets = score_table(arena, "Target");
    for (const struct published_score *part = whole + 1; part < end && !published_is_whole(part); part++)
        add_score(part->class ? &classes : &targets, part->class ? part->class : part->target, part);
    fprintf(stream, "\nThe %s of grade %s:\n",
            strcmp(whole->table, "calibration") ? whole->table : "calibration cases", whole->grade);
    table_print(&classes, stream);
    fputc('\n', stream);
    table_print(&targets, stream);
}

static double badness(const struct published_case *item)
{
    return isnan(item->seconds) ? INFINITY : fabs(log(item->seconds / item->measured_seconds));
}

static int worst_first(const void *a, const void *b)
{
    const struct published_case *left = *(const struct published_case *const *)a;
    const struct published_case *right = *(const struct published_case *const *)b;
    if (badness(left) != badness(right))
        return badness(left) > badness(right) ? -1 : 1;
    return (left > right) - (left < right);
}

static void print_cases(struct arena *arena, published_case_list cases, FILE *stream)
{
    static const struct column columns[] = {
        {"Workload", ALIGN_LEFT}, {"Arguments", ALIGN_LEFT}, {"Target", ALIGN_LEFT},
        {"Grade", ALIGN_LEFT},    {"Measured", ALIGN_RIGHT}, {"Estimated", ALIGN_RIGHT},
        {"Ratio", ALIGN_RIGHT},   {"Bound", ALIGN_LEFT},     {0}};
    LIST(const struct published_case *) order = {0};
    LIST_EACH (item, cases)
        *LIST_PUSH(arena, order) = item;
    if (order.count)
        qsort(order.items, order.count, sizeof *order.items, worst_first);
    struct table table = {arena, columns, .indent = 2};
    for (size_t i = 0; i < order.count && i < WORST_CASES; i++) {
        const struct published_case *item = order.items[i];
        const char *ratio =
            item->failure ? "failed" : arena_format(arena, "%.2f", item->seconds / item->measured_seconds);
        table_add(&table,
                  (struct table_row){.cells = {item->workload, item->arguments, item->target, item->grade,
                                               text_seconds(arena, item->measured_seconds),
                                               text_seconds(arena, item->seconds), ratio, item->bound},
                                     .note = item->failure,
                                     .note_indent = 4});
    }
    fputs(table.rows.count < cases.count ? "\nThe worst cases (--format csv lists every one):\n"
                                         : "\nThe cases, worst first:\n",
          stream);
    table_print(&table, stream);
}

void report_published_text(struct arena *arena, published_case_list cases, FILE *stream)
{
    published_score_list scores = published_scores(arena, cases);
    text_paragraph(arena, stream, "",
                   arena_format(arena,
                                "offgauge's estimates against %s that others measured on GPUs and published:",
                                text_counted(arena, (double)cases.count, "time", "times")));
    print_wholes(arena, scores, stream);
    fputc('\n', stream);
    text_paragraph(arena, stream, "", published_caveat);
    LIST_EACH (score, scores)
        if (published_is_whole(score) && strcmp(score->grade, "A") == 0)
            print_parts(arena, score, scores.items + scores.count, stream);
    print_cases(arena, cases, stream);
}

static json_t *case_rows(struct arena *arena, published_case_list cases)
{
    json_t *rows = json_array();
    LIST_EACH (item, cases) {
        const char *texts[][2] = {{"table", item->table},      {"workload", item->workload},
                                  {"variant", item->variant},  {"target", item->target},
                                  {"class", item->class},      {"grade", item->grade},
                                  {"flags", item->flags},      {"arguments", item->arguments},
                                  {"timed", item->timed},      {"bound", item->bound},
                                  {"failure", item->failure},  {"source_repository", item->repository},
                                  {"source_path", item->path}, {"source_commit", item->commit},
                                  {"note", item->note}};
        json_t *row = json_object();
        for (size_t i = 0; i < ARRAY_LENGTH(texts); i++)
            json_put(row, texts[i][0], json_text(arena, texts[i][1]));
        json_put(row, "scaled", json_boolean(*item->ladder));
        json_put(row, "measured_seconds", json_figure(item->measured_seconds));
        json_put(row, "estimated_seconds", json_figure(item->seconds));
        json_put(row, "low_seconds", json_figure(item->low_seconds));
        json_put(row, "high_seconds", json_figure(item->high_seconds));
        json_put(row, "roofline_seconds", json_figure(item->roofline_seconds));
        json_put(row, "ratio", json_figure(item->seconds / item->measured_seconds));
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *score_row(struct arena *arena, const struct published_score *score)
{
    json_t *row = json_object();
    json_put(row, "table", json_text(arena, score->table));
    json_put(row, "grade", json_text(arena, score->grade));
    json_put(row, "class", json_text(arena, score->class));
    json_put(row, "target", json_text(arena, score->target));
    json_put(row, "cases", json_count(score->cases));
    json_put(row, "failed", json_count(score->failed));
    json_put(row, "mean_error", json_figure(score->estimate.mean_error));
    json_put(row, "within_2x", json_figure(score->estimate.within_double));
    json_put(row, "within_range", json_figure(score->within_range));
    json_put(row, "roofline_mean_error", json_figure(score->roofline.mean_error));
    json_put(row, "roofline_within_2x", json_figure(score->roofline.within_double));
    return row;
}

void report_published_json(struct arena *arena, published_case_list cases, FILE *stream)
{
    json_t *report = json_object(), *rows = json_array();
    published_score_list scores = published_scores(arena, cases);
    LIST_EACH (score, scores)
        json_array_append_new(rows, score_row(arena, score));
    json_put(report, "version", json_integer(JSON_REPORT_VERSION));
    json_put(report, "scores", rows);
    json_put(report, "cases", case_rows(arena, cases));
    json_print(report, stream);
}

void report_published_csv(struct arena *arena, published_case_list cases, FILE *stream)
{
    static const char *const keys[] = {"table",
                                       "workload",
                                       "variant",
                                       "target",
                                       "class",
                                       "grade",
                                       "flags",
                                       "arguments",
                                       "scaled",
                                       "timed",
                                       "measured_seconds",
                                       "estimated_seconds",
                                       "low_seconds",
                                       "high_seconds",
                                       "ratio",
                                       "bound",
                                       "roofline_seconds",
                                       "failure",
                                       "source_repository",
                                       "source_path",
                                       "source_commit",
                                       "note",
                                       NULL};
    json_t *rows = case_rows(arena, cases);
    csv_print_objects(rows, NULL, keys, stream);
    json_decref(rows);
}
