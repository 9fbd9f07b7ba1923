/* The reports of `nsys stats`: the GPU trace, and the summaries of kernels, copy times and copy sizes. */
#include "validate/import/readers.h"

#include <math.h>
#include <string.h>

enum { SHAPE_COLUMNS = 6 };
static const double nanosecond = 1e-9;

/* A column whose heading gives its unit, as in "Duration (ns)". */
struct measure {
    int column;
    double unit;
};

struct columns {
    struct measure start, time, size;
    int name, count, device, source, destination;
    int shape[SHAPE_COLUMNS]; /* the grid in blocks, and the block */
};

/* Old releases name no unit, and count nanoseconds. */
static struct measure find_measure(struct arena *arena, const struct sheet *sheet, const char *labels,
                                   double usual)
{
    int column = sheet_column(sheet, labels);
    const char *bracket = strchr(sheet_cell(&sheet->heading, column), '(');
    if (!bracket)
        return (struct measure){column, usual};
    return (struct measure){
        column, trace_unit_size(arena_format(arena, "%.*s", (int)strcspn(bracket + 1, ")"), bracket + 1))};
}

static struct columns find_columns(struct arena *arena, const struct sheet *sheet)
{
    static const char *const shape[SHAPE_COLUMNS] = {"GrdX", "GrdY", "GrdZ", "BlkX", "BlkY", "BlkZ"};
    struct columns columns = {
        .start = find_measure(arena, sheet, "Start", nanosecond),
        .time = find_measure(arena, sheet, "Duration|Total Time", nanosecond),
        .size =
            find_measure(arena, sheet, "Bytes|Total", sheet_column(sheet, "Bytes") == NO_COLUMN ? NAN : 1),
        .name = sheet_column(sheet, "Name|Operation"),
        .count = sheet_column(sheet, "Instances|Count|Operations"),
        .device = sheet_column(sheet, "Device"),
        .source = sheet_column(sheet, "SrcMemKd"),
        .destination = sheet_column(sheet, "DstMemKd"),
    };
    for (size_t i = 0; i < SHAPE_COLUMNS; i++)
        columns.shape[i] = sheet_column(sheet, shape[i]);
    return columns;
}

/* TABLE_KIND_COUNT for another report, such as that of API calls. */
static enum table_kind kind_of(const struct sheet *sheet, const struct columns *columns)
{
    bool timed = columns->time.column != NO_COLUMN;
    if (columns->name == NO_COLUMN)
        return TABLE_KIND_COUNT;
    if (timed && columns->start.column != NO_COLUMN && columns->shape[0] != NO_COLUMN)
        return TABLE_TRACE;
    if (sheet_column(sheet, "Instances") != NO_COLUMN)
        return timed && sheet_column(sheet, "Name") != NO_COLUMN ? TABLE_KERNEL_SUMMARY : TABLE_KIND_COUNT;
    if (columns->count == NO_COLUMN || sheet_column(sheet, "Operation|Operations") == NO_COLUMN)
        return TABLE_KIND_COUNT;
    return timed                               ? TABLE_COPY_SUMMARY
           : columns->size.column != NO_COLUMN ? TABLE_COPY_SIZES
                                               : TABLE_KIND_COUNT;
}

/* From "NVIDIA A40 (0)". */
static const char *read_device(struct arena *arena, const char *cell, struct trace_table *table)
{
    const char *bracket = strrchr(cell, '(');
    if (!*cell)
        return "";
    const char *id =
        bracket ? arena_format(arena, "%.*s", (int)strcspn(bracket + 1, ")"), bracket + 1) : cell;
    char *name = arena_format(arena, "%.*s", (int)(bracket ? (size_t)(bracket - cell) : strlen(cell)), cell);
    trace_add_device(arena, table, (struct gpu_device){id, input_trim(name), NAN, NAN, NAN});
    return id;
}

static struct gpu_event name_event(const struct sheet *sheet, const struct sheet_row *row,
                                   const struct columns *columns, enum table_kind kind)
{
    const char *name = sheet_cell(row, columns->name);
    if (!*name || kind == TABLE_KERNEL_SUMMARY ||
        (kind == TABLE_TRACE && strncasecmp(name, "[CUDA ", strlen("[CUDA ")) != 0)) {
        struct gpu_event kernel = gpu_event_unknown(name, GPU_KERNEL);
        kernel.threads = 1;
        for (size_t i = 0; i < SHAPE_COLUMNS; i++)
            kernel.threads *= sheet_figure(sheet, row, columns->shape[i]);
        return kernel;
    }
    struct gpu_event copy = gpu_copy_named(name);
    const char *host = sheet_cell(row, copy.engine == GPU_COPY_IN ? columns->source : columns->destination);
    for (enum host_pages pages = PAGES_PAGEABLE; pages < PAGES_COUNT && copy.engine != GPU_DEVICE_COPY;
         pages++)
        if (strcasecmp(host, host_pages_names[pages]) == 0)
            copy.pages = pages;
    copy.bytes = round(sheet_figure(sheet, row, columns->size.column) * columns->size.unit);
    return copy;
}

static bool read_row(struct arena *arena, const struct sheet *sheet, const struct sheet_row *row,
                     const struct columns *columns, struct trace_table *table, struct error *error)
{
    struct gpu_event event = name_event(sheet, row, columns, table->kind);
    long double time = NAN, start = NAN, count = 1;
    if (!sheet_check_row(sheet, row, columns->name + 1, error) ||
        (table->kind != TABLE_COPY_SIZES && !sheet_number(sheet, row, columns->time.column, &time, error)) ||
        (table->kind != TABLE_TRACE && !sheet_number(sheet, row, columns->count, &count, error)))
        return false;
    if (table->kind == TABLE_TRACE && !sheet_number(sheet, row, columns->start.column, &start, error))
        return false;
    event.seconds = (double)time * columns->time.unit;
    event.count = (double)count;
    event.start = trace_timestamp(start * (columns->start.unit / nanosecond));
    event.device = read_device(arena, sheet_cell(row, columns->device), table);
    return trace_add_row(arena, sheet, row, table, event, error);
}

bool nsys_csv_read(struct arena *arena, const struct sheet *sheet, struct trace_table *table,
                   struct error *error)
{
    struct columns columns = find_columns(arena, sheet);
    enum table_kind kind = kind_of(sheet, &columns);
    if (kind == TABLE_KIND_COUNT)
        return true;
    if (isnan(columns.time.unit))
        return error_at(error, (struct source_position){sheet->path, sheet->heading.line, 0},
                        "the unit of '%.60s' is not known", sheet_cell(&sheet->heading, columns.time.column));
    table->kind = kind;
    table->covers_copies = kind == TABLE_TRACE;
    table->format = "Nsight Systems report";
    if (kind != TABLE_COPY_SIZES && !strchr(sheet_cell(&sheet->heading, columns.time.column), '('))
        table->caveat = "The report names no unit of time, so nanoseconds are assumed.";
    LIST_EACH (row, sheet->rows)
        if (!read_row(arena, sheet, row, &columns, table, error))
            return false;
    return true;
}
