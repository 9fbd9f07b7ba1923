/* The CSV files of rocprof, rocprofv3 and rocprof-compute: traces, counters' times, and summaries. */
#include "base/prefix.h"
#include "validate/import/readers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DIMENSIONS = 3, KIB = 1024 };
static const double nanosecond = 1e-9;

struct columns {
    int name, direction, start, end, duration, calls, device, source, destination, counter, value, dispatch;
    int fetched, written; /* where each counter has a column */
    int grid[DIMENSIONS]; /* in threads */
};

static struct columns find_columns(const struct sheet *sheet)
{
    return (struct columns){
        .name = sheet_column(sheet, "Kernel Name|Name"),
        .direction = sheet_column(sheet, "Direction"),
        .start = sheet_column(sheet, "Start_Timestamp|BeginNs"),
        .end = sheet_column(sheet, "End_Timestamp|EndNs"),
        .duration = sheet_column(sheet, "DurationNs|TotalDurationNs"),
        .calls = sheet_column(sheet, "Calls"),
        .device = sheet_column(sheet, "Agent_Id|GPU_ID"),
        .source = sheet_column(sheet, "Source_Agent_Id"),
        .destination = sheet_column(sheet, "Destination_Agent_Id"),
        .counter = sheet_column(sheet, "Counter_Name"),
        .value = sheet_column(sheet, "Counter_Value"),
        .fetched = sheet_column(sheet, "FETCH_SIZE"),
        .written = sheet_column(sheet, "WRITE_SIZE"),
        .dispatch = sheet_column(sheet, "Dispatch_Id|Index"),
        .grid = {sheet_column(sheet, "Grid_Size_X|Grid_Size|grd"), sheet_column(sheet, "Grid_Size_Y"),
                 sheet_column(sheet, "Grid_Size_Z")},
    };
}

/* The summaries of kernels, copies and API calls have one heading, and differ only in their names. */
static enum table_kind summary_kind(const struct sheet *sheet, const struct columns *columns)
{
    bool copies = sheet->rows.count > 0, calls = copies;
    LIST_EACH (row, sheet->rows) {
        const char *name = sheet_cell(row, columns->name);
        name += strspn(name, "_");
        copies = copies && (starts_with(name, "MEMORY_COPY_") || starts_with(name, "CopyHostTo") ||
                            starts_with(name, "CopyDeviceTo"));
        calls =
            calls && (starts_with(name, "hsa_") || (starts_with(name, "hip") && name[strlen("hip")] >= 'A' &&
                                                    name[strlen("hip")] <= 'Z' && !strchr(name, '(')));
    }
    return calls ? TABLE_KIND_COUNT : copies ? TABLE_COPY_SUMMARY : TABLE_KERNEL_SUMMARY;
}

static enum table_kind kind_of(const struct sheet *sheet, const struct columns *columns)
{
    bool timed = columns->start != NO_COLUMN && columns->end != NO_COLUMN;
    if (sheet_column(sheet, "Kernel Name") != NO_COLUMN && (timed || columns->dispatch != NO_COLUMN))
        return TABLE_TRACE;
    if (timed && columns->direction != NO_COLUMN)
        return TABLE_COPY_TRACE;
    if (columns->name != NO_COLUMN && columns->calls != NO_COLUMN && columns->duration != NO_COLUMN)
        return summary_kind(sheet, columns);
    return TABLE_KIND_COUNT;
}

static struct gpu_event name_event(const struct sheet *sheet, const struct sheet_row *row,
                                   const struct columns *columns, enum table_kind kind)
{
    const char *name = sheet_cell(row, kind == TABLE_COPY_TRACE ? columns->direction : columns->name);
    bool copy = *name && (kind == TABLE_COPY_TRACE || kind == TABLE_COPY_SUMMARY ||
                          starts_with(name, "__amd_rocclr_"));
    struct gpu_event event = copy ? gpu_copy_named(name) : gpu_event_unknown(name, GPU_KERNEL);
    int ends = event.engine == GPU_COPY_IN ? columns->destination : columns->source;
    const char *device = sheet_cell(row, kind == TABLE_COPY_TRACE ? ends : columns->device);
    event.device = device + strcspn(device, "0123456789"); /* "Agent 1" and "1" are the same */
    event.threads = copy ? NAN : sheet_figure(sheet, row, columns->grid[0]);
    for (size_t i = 1; i < DIMENSIONS; i++)
        if (columns->grid[i] != NO_COLUMN)
            event.threads *= sheet_figure(sheet, row, columns->grid[i]);
    return event;
}

static bool read_times(const struct sheet *sheet, const struct sheet_row *row, const struct columns *columns,
                       struct gpu_event *event, struct error *error)
{
    long double start = NAN, end = NAN, duration = NAN, calls = 1;
    bool stamped = columns->start != NO_COLUMN && columns->end != NO_COLUMN;
    bool rounded =
        strpbrk(sheet_cell(row, columns->start), "eE") || strpbrk(sheet_cell(row, columns->end), "eE");
    if ((stamped && !(sheet_number(sheet, row, columns->start, &start, error) &&
                      sheet_number(sheet, row, columns->end, &end, error))) ||
        (columns->duration != NO_COLUMN && !sheet_number(sheet, row, columns->duration, &duration, error)) ||
        (columns->calls != NO_COLUMN && !sheet_number(sheet, row, columns->calls, &calls, error)))
        return false;
    if (rounded && isnan(duration)) {
        error_at(error, (struct source_position){sheet->path, row->line, 0},
                 "the timestamps have been rounded, as in '%.40s', so the times are lost",
                 sheet_cell(row, columns->start));
        return error_hint(error, "spreadsheets do that; use the file as rocprof wrote it");
    }
    event->start = rounded ? NO_START : trace_timestamp(start);
    event->seconds = (double)(isnan(duration) ? end - start : duration) * nanosecond;
    event->count = (double)calls;
    return true;
}

/* KiB to and from device memory, as one row gives them. */
struct dispatch {
    struct gpu_event event;
    double fetched, written;
};

static double counter_in(const struct sheet *sheet, const struct sheet_row *row,
                         const struct columns *columns, const char *name, int column)
{
    return sheet_figure(sheet, row,
                        input_label_is(sheet_cell(row, columns->counter), name) ? columns->value : column);
}

static int by_start(const void *left, const void *right)
{
    const struct gpu_event *one = &((const struct dispatch *)left)->event,
                           *other = &((const struct dispatch *)right)->event;
    if (one->start != other->start)
        return one->start < other->start ? -1 : 1;
    int order = strcmp(one->device, other->device);
    return order ? order : strcmp(one->name, other->name);
}

/* With a row for each counter, a dispatch is repeated. */
static void add_counters(struct arena *arena, const struct sheet *sheet, const struct columns *columns,
                         struct trace_table *table)
{
    size_t count = table->events.count;
    struct dispatch *rows = ARENA_NEW(arena, struct dispatch, count);
    for (size_t i = 0; i < count; i++)
        rows[i] = (struct dispatch){
            table->events.items[i],
            counter_in(sheet, &sheet->rows.items[i], columns, "FETCH_SIZE", columns->fetched),
            counter_in(sheet, &sheet->rows.items[i], columns, "WRITE_SIZE", columns->written)};
    qsort(rows, count, sizeof *rows, by_start);
    table->events.count = 0;
    for (size_t first = 0, next = 1; first < count; first = next++) {
        struct dispatch whole = rows[first];
        for (; next < count && columns->counter != NO_COLUMN && by_start(&whole, &rows[next]) == 0; next++)
            whole = (struct dispatch){whole.event, fmax(whole.fetched, rows[next].fetched),
                                      fmax(whole.written, rows[next].written)};
        struct kernel_counters counters = counters_unknown();
        counters.amounts[RESOURCE_DRAM] = KIB * (whole.fetched + whole.written);
        whole.event.counters = arena_copy(arena, &counters, 1, sizeof counters);
        table->events.items[table->events.count++] = whole.event;
    }
}

bool rocprof_csv_read(struct arena *arena, const struct sheet *sheet, struct trace_table *table,
                      struct error *error)
{
    struct columns columns = find_columns(sheet);
    enum table_kind kind = kind_of(sheet, &columns);
    if (kind == TABLE_KIND_COUNT)
        return true;
    table->kind = kind;
    table->format = "rocprof CSV";
    bool counted = kind == TABLE_TRACE && (columns.counter != NO_COLUMN || columns.fetched != NO_COLUMN);
    if (counted)
        table->caveat = "Collecting counters runs kernels one at a time, and far apart. Only FETCH_SIZE and "
                        "WRITE_SIZE are used, and only together.";
    LIST_EACH (row, sheet->rows) {
        struct gpu_event event = name_event(sheet, row, &columns, kind);
        if (!sheet_check_row(sheet, row,
                             (columns.end > columns.duration ? columns.end : columns.duration) + 1, error) ||
            !read_times(sheet, row, &columns, &event, error) ||
            !trace_add_row(arena, sheet, row, table, event, error))
            return false;
    }
    if (counted)
        add_counters(arena, sheet, &columns, table);
    return true;
}
