#include "validate/published/cases.h"

#include "validate/input/sheet.h"

#include <math.h>
#include <string.h>

enum { TABLE_BYTES_LIMIT = 1 << 24 };

#define AT(member) offsetof(struct published_case, member)

static const struct {
    const char *label;
    size_t offset;
    bool number;
} columns[] = {
    {"workload", AT(workload), false},
    {"variant", AT(variant), false},
    {"target", AT(target), false},
    {"class", AT(class), false},
    {"grade", AT(grade), false},
    {"flags", AT(flags), false},
    {"args", AT(arguments), false},
    {"ladder", AT(ladder), false},
    {"kernels", AT(kernels), false},
    {"timed", AT(timed), false},
    {"source_repo", AT(repository), false},
    {"source_path", AT(path), false},
    {"source_commit", AT(commit), false},
    {"note", AT(note), false},
    {"repeats", AT(repeats), true},
    {"measured_seconds", AT(measured_seconds), true},
    {"roofline_seconds", AT(roofline_seconds), true},
};

static bool read_row(const struct sheet *sheet, const struct sheet_row *row, struct published_case *item,
                     struct error *error)
{
    for (size_t i = 0; i < ARRAY_LENGTH(columns); i++) {
        int column = sheet_column(sheet, columns[i].label);
        char *member = (char *)item + columns[i].offset;
        if (column == NO_COLUMN)
            return error_in(error, sheet->path, "the table has no column named %s", columns[i].label);
        if (!columns[i].number)
            *(const char **)member = sheet_cell(row, column);
        else if (!((*(double *)member = sheet_figure(sheet, row, column)) > 0))
            return error_at(error, (struct source_position){sheet->path, row->line, 0},
                            "%s is not a number above 0", columns[i].label);
    }
    return true;
}

static bool load_table(struct arena *arena, const char *folder, const char *table, published_case_list *cases,
                       struct error *error)
{
    const char *path = arena_format(arena, "%s/%s.csv", folder, table);
    struct bytes contents;
    sheet_list sheets = {0};
    if (!file_read(arena, path, TABLE_BYTES_LIMIT, &contents, error) ||
        !sheets_read(arena, path, input_text(arena, contents), (const char *[]){"workload", NULL}, &sheets,
                     error))
        return false;
    if (sheets.count != 1)
        return error_in(error, path, "this is not a table of published timings");
    sheets.items->mark = DECIMAL_POINT;
    LIST_EACH (row, sheets.items->rows) {
        struct published_case *item = LIST_PUSH(arena, *cases);
        *item =
            (struct published_case){.table = table, .seconds = NAN, .low_seconds = NAN, .high_seconds = NAN};
        if (!read_row(sheets.items, row, item, error))
            return false;
    }
    return true;
}

bool published_cases_load(struct arena *arena, const char *folder, published_case_list *cases,
                          struct error *error)
{
    return (load_table(arena, folder, "applications", cases, error) &&
            load_table(arena, folder, "calibration", cases, error)) ||
           error_hint(error, "the table comes with offgauge: build or install it again");
}

word_list published_words(struct arena *arena, const char *text, const char *separators)
{
    word_list words = {0};
    char *rest = NULL;
    for (char *word = strtok_r(arena_string(arena, text), separators, &rest); word;
         word = strtok_r(NULL, separators, &rest))
        words_add(arena, &words, word);
    return words;
}

/* Each of `axes` is a name and its values. All are at `step`, but for `chosen`, which is at `chosen_step`. */
static word_list size_at(struct arena *arena, size_list axes, size_t step, const word_list *chosen,
                         size_t chosen_step)
{
    word_list size = {0};
    LIST_EACH (axis, axes) {
        size_t place = 1 + (axis == chosen ? chosen_step : step);
        if (place < axis->count)
            words_add(arena, &size, arena_format(arena, "%s=%s", axis->items[0], axis->items[place]));
    }
    return size;
}

size_list published_sizes(struct arena *arena, const char *ladder)
{
    size_list axes = {0}, sizes = {0};
    word_list parts = published_words(arena, ladder, " ");
    LIST_EACH (part, parts)
        *LIST_PUSH(arena, axes) = published_words(arena, *part, "=,");
    *LIST_PUSH(arena, sizes) = size_at(arena, axes, 0, NULL, 0);
    LIST_EACH (axis, axes)
        for (size_t step = 1; step + 1 < axis->count; step++)
            *LIST_PUSH(arena, sizes) = size_at(arena, axes, 0, axis, step);
    if (axes.count > 1)
        *LIST_PUSH(arena, sizes) = size_at(arena, axes, 1, NULL, 0);
    return sizes;
}
