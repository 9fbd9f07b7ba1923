/* BabelStream, as text or CSV. Dot is not used, since it times a reduction as well as memory. */
#include "validate/calibrate/scan.h"
#include "validate/input/sheet.h"

#include <math.h>
#include <string.h>

enum { MOST_COLUMNS = 64 };

struct run {
    const char *device;
    double array_bytes;
    double unit;               /* of the text table being read; NAN outside one */
    const struct sheet *sheet; /* the CSV table being read, or NULL */
    size_t next_row;           /* of that table */
};

static bool add_kernel(struct scan *scan, const struct run *run, const char *kernel, double rate)
{
    bool triad = strcasecmp(kernel, "Triad") == 0;
    return scan_device(scan, run->device, true) &&
           scan_add(scan, triad ? FIGURE_ADD : FIGURE_COPY, rate, (triad ? 3 : 2) * run->array_bytes);
}

static bool read_csv_row(struct scan *scan, struct run run, const struct sheet_row *row)
{
    const struct sheet *sheet = run.sheet;
    if (sheet->heading.count > MOST_COLUMNS)
        return error_at(scan->error, (struct source_position){scan->path, sheet->heading.line, 0},
                        "more than %d columns", MOST_COLUMNS);
    const char *kernel = sheet_cell(row, sheet_column(sheet, "function"));
    int elements = sheet_column(sheet, "n_elements"), width = sheet_column(sheet, "sizeof");
    if (strcasecmp(kernel, "Triad") != 0 && strcasecmp(kernel, "Copy") != 0)
        return true;
    for (int column = 0; column < sheet->heading.count; column++) {
        const char *name = text_after(sheet->heading.cells[column], "max");
        double unit = name ? unit_size(name + (*name == '_'), QUANTITY_BYTES_PER_SECOND) : NAN;
        long double rate = NAN, count = NAN, size = NAN;
        if (isnan(unit))
            continue;
        if (!sheet_check_row(sheet, row, column + 2, scan->error) ||
            !sheet_number(sheet, row, column, &rate, scan->error) ||
            !sheet_number(sheet, row, elements, &count, scan->error) ||
            !sheet_number(sheet, row, width, &size, scan->error))
            return false;
        run.array_bytes = (double)(count * size);
        return add_kernel(scan, &run, kernel, (double)rate * unit);
    }
    return scan_fail(scan, "a column such as max_mbytes_per_sec above this row", kernel);
}

static bool read_text_row(struct scan *scan, const struct run *run, const char *line)
{
    const char *kernel = text_after(line, "Triad") ? "Triad" : "Copy", *rest = text_after(line, kernel);
    if (!rest || isnan(run->unit))
        return true;
    double rate = scan_number(scan, &rest);
    /* The time after it shows that the rate is whole. */
    if (isnan(scan_number(scan, &rest)))
        return scan_fail(scan, "a rate and three times", line);
    return add_kernel(scan, run, kernel, rate * run->unit);
}

static bool read_line(struct scan *scan, struct run *run, const char *line)
{
    const char *rest = NULL;
    if (text_after(line, "BabelStream") || text_after(line, "GPU-STREAM")) {
        *run = (struct run){.device = "", .array_bytes = NAN, .unit = NAN};
    } else if ((rest = text_after(line, "Using")) && (rest = text_past(rest, "device"))) {
        run->device = rest + (*rest == ':');
    } else if ((rest = text_after(line, "Array size:"))) {
        return scan_quantity(scan, rest, QUANTITY_BYTES, &run->array_bytes);
    } else if ((rest = text_after(line, "Function")) && !isnan(unit_size(rest, QUANTITY_BYTES_PER_SECOND))) {
        run->unit = unit_size(rest, QUANTITY_BYTES_PER_SECOND);
    } else if (text_after(line, "Validation failed on") && !text_past(line, "on sum")) {
        error_at(scan->error, (struct source_position){scan->path, scan->line, 0},
                 "no result: this run computed wrong values");
        return error_hint(scan->error, "run BabelStream again, or remove this run from the file");
    }
    return read_text_row(scan, run, line);
}

bool scan_babelstream(struct scan *scan)
{
    static const char *const labels[] = {"n_elements", NULL};
    struct run run = {.device = "", .array_bytes = NAN, .unit = NAN};
    sheet_list sheets = {0};
    if (strcasestr(scan->text, "elements") &&
        !sheets_read(scan->arena, scan->path, scan->text, labels, &sheets, scan->error))
        return false;
    size_t next_sheet = 0;
    for (const char *line; (line = scan_next_line(scan));) {
        if (next_sheet < sheets.count && sheets.items[next_sheet].heading.line == scan->line)
            run = (struct run){run.device, NAN, NAN, &sheets.items[next_sheet++], 0};
        bool is_row = run.sheet && run.next_row < run.sheet->rows.count &&
                      run.sheet->rows.items[run.next_row].line == scan->line;
        const struct sheet_row *row = is_row ? &run.sheet->rows.items[run.next_row++] : NULL;
        if ((row && !read_csv_row(scan, run, row)) || !read_line(scan, &run, line))
            return false;
    }
    if (sheets.count || strstr(scan->text, "BabelStream"))
        scan_current(scan);
    return true;
}
