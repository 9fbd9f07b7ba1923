#include "validate/import/readers.h"

#include <math.h>
#include <string.h>

const char *const gpu_engine_names[] = {"copy-in", "kernel", "copy-out", "device-copy", NULL};
const char *const host_pages_names[] = {"", "pageable", "pinned", NULL};
const char *const resource_names[] = {"dram", "l2", "fp64", "fp32", "matrix", "units", "latency", NULL};

enum { TOTALLED_ROWS = 10000 };
static const double longest_seconds = 1e9, largest_count = 1e12, latest_timestamp = 8e18;

struct kernel_counters counters_unknown(void)
{
    struct kernel_counters counters = {.cycles = NAN};
    for (size_t i = 0; i < RESOURCE_COUNT; i++)
        counters.amounts[i] = counters.busy_seconds[i] = NAN;
    return counters;
}

struct gpu_event gpu_event_unknown(const char *name, enum gpu_engine engine)
{
    return (struct gpu_event){.name = name,
                              .device = "",
                              .engine = engine,
                              .start = NO_START,
                              .seconds = NAN,
                              .count = 1,
                              .bytes = NAN,
                              .threads = NAN};
}

struct gpu_event gpu_copy_named(const char *words)
{
    static const struct {
        const char *spellings[3], *name;
        enum gpu_engine engine;
    } kinds[] = {
        {{"HtoD", "Host-to-Device", "HOST_TO_DEVICE"}, "host to device", GPU_COPY_IN},
        {{"HtoA", "Host-to-Array", "HostToDevice"}, "host to device", GPU_COPY_IN},
        {{"DtoH", "Device-to-Host", "DEVICE_TO_HOST"}, "device to host", GPU_COPY_OUT},
        {{"AtoH", "Array-to-Host", "DeviceToHost"}, "device to host", GPU_COPY_OUT},
        {{"PtoP", "Peer-to-Peer", "PEER_TO_PEER"}, "between devices", GPU_DEVICE_COPY},
        {{"HtoH", "Host-to-Host", "HOST_TO_HOST"}, "within the host", GPU_DEVICE_COPY},
        {{"memset", "fillBuffer", "fillImage"}, "fill", GPU_DEVICE_COPY},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(kinds); i++)
        for (size_t k = 0; k < ARRAY_LENGTH(kinds[i].spellings); k++)
            if (strcasestr(words, kinds[i].spellings[k]))
                return gpu_event_unknown(kinds[i].name, kinds[i].engine);
    return gpu_event_unknown("within the device", GPU_DEVICE_COPY);
}

double trace_unit_size(const char *unit)
{
    static const struct {
        const char *name;
        double size;
    } units[] = {
        {"", 1},           {"%", 0.01},     {"s", 1},          {"sec", 1},     {"second", 1},
        {"ms", 1e-3},      {"msec", 1e-3},  {"msecond", 1e-3}, {"us", 1e-6},   {"\u00b5s", 1e-6},
        {"\u03bcs", 1e-6}, {"usec", 1e-6},  {"usecond", 1e-6}, {"ns", 1e-9},   {"nsec", 1e-9},
        {"nsecond", 1e-9}, {"b", 1},        {"byte", 1},       {"kb", 1e3},    {"kbyte", 1e3},
        {"mb", 1e6},       {"mbyte", 1e6},  {"gb", 1e9},       {"gbyte", 1e9}, {"tbyte", 1e12},
        {"kib", 0x1p10},   {"mib", 0x1p20}, {"gib", 0x1p30},   {"hz", 1},      {"khz", 1e3},
        {"mhz", 1e6},      {"ghz", 1e9},    {"cycle", 1},      {"inst", 1},    {"sector", 1},
        {"thread", 1},     {"sm", 1},
    };
    size_t length = strcspn(unit, "/");
    if (unit[length] && strchr(unit + length + 1, '/'))
        return NAN;
    for (size_t i = 0; i < ARRAY_LENGTH(units); i++)
        if (strlen(units[i].name) == length && strncasecmp(units[i].name, unit, length) == 0)
            return units[i].size / (unit[length] ? trace_unit_size(unit + length + 1) : 1);
    return NAN;
}

int64_t trace_timestamp(long double nanoseconds)
{
    return nanoseconds >= 0 && nanoseconds < latest_timestamp ? llroundl(nanoseconds) : NO_START;
}

void trace_add_device(struct arena *arena, struct trace_table *table, struct gpu_device device)
{
    LIST_EACH (known, table->devices)
        if (strcmp(known->id, device.id) == 0)
            return;
    if (table->devices.count < TRACE_DEVICE_LIMIT)
        *LIST_PUSH(arena, table->devices) = device;
}

/* A row that someone added in a spreadsheet. A kernel may have that name too, but not those figures. */
static bool is_total(const struct trace_table *table, const struct gpu_event *event)
{
    const double rounding = 1e-3;
    if (!input_label_is(event->name, "Total") || table->events.count > TOTALLED_ROWS)
        return false;
    double seconds = 0;
    LIST_EACH (earlier, table->events)
        seconds += earlier->seconds;
    return fabs(event->seconds - seconds) < rounding * seconds;
}

bool trace_add_row(struct arena *arena, const struct sheet *sheet, const struct sheet_row *row,
                   struct trace_table *table, struct gpu_event event, struct error *error)
{
    struct source_position where = {sheet->path, row->line, 0};
    if (table->kind == TABLE_KERNEL_SUMMARY && is_total(table, &event))
        return true;
    if (!*event.name) {
        error_at(error, where, "this row has no name");
        return error_hint(error, "remove it if it is a total, or export the file again");
    }
    if (event.seconds < 0 || event.seconds > longest_seconds)
        return error_at(error, where, "this row's time, %g s, cannot be right", event.seconds);
    if (!(event.count >= 1 && event.count <= largest_count) || event.count != floor(event.count))
        return error_at(error, where, "this row's count, %g, cannot be right", event.count);
    if (table->events.count == TRACE_EVENT_LIMIT)
        return error_at(error, where, "more than %d launches and copies", TRACE_EVENT_LIMIT);
    *LIST_PUSH(arena, table->events) = event;
    return true;
}

static bool read_sheet(struct arena *arena, const struct sheet *sheet, trace_table_list *tables,
                       struct error *error)
{
    static __typeof__(nsys_csv_read) *const readers[] = {ncu_csv_read, rocprof_csv_read, nsys_csv_read};
    struct trace_table table = {.path = sheet->path};
    for (size_t i = 0; i < ARRAY_LENGTH(readers) && !table.format; i++)
        if (!readers[i](arena, sheet, &table, error))
            return false;
    if (table.format)
        *LIST_PUSH(arena, *tables) = table;
    return true;
}

static bool fail_unknown(const char *path, struct bytes contents, struct error *error)
{
    error_in(error, path,
             contents.size ? "this holds no table of GPU kernels or copies that offgauge knows"
                           : "the file is empty");
    return error_hint(error,
                      "export one with 'nsys stats -r cuda_gpu_trace -f csv', 'nsys export -t sqlite', "
                      "'ncu --csv --page raw' or rocprof; benchmarks of a device go to 'offgauge calibrate'");
}

static bool read_text(struct arena *arena, const char *path, struct bytes contents, trace_table_list *tables,
                      struct error *error)
{
    /* Tables of other things must be seen too, or their rows would count as those of the table above. */
    static const char *const labels[] = {"Name",       "Kernel Name", "Operation", "Direction", "Range",
                                         "Total Time", "Start",       "Kind",      "Function",  NULL};
    if (contents.size > TRACE_TEXT_BYTES) {
        error_in(error, path, "the text is larger than the limit of %d MiB", TRACE_TEXT_BYTES >> 20);
        return error_hint(error, "export a summary or SQLite, or record a shorter run");
    }
    sheet_list sheets;
    size_t before = tables->count;
    if (!sheets_read(arena, path, input_text(arena, contents), labels, &sheets, error))
        return false;
    LIST_EACH (sheet, sheets)
        if (!read_sheet(arena, sheet, tables, error))
            return false;
    return tables->count > before || fail_unknown(path, contents, error);
}

bool trace_read(struct arena *arena, const char *path, struct bytes contents, trace_table_list *tables,
                struct error *error)
{
    if (!nsys_sqlite_recognise(contents))
        return read_text(arena, path, contents, tables, error);
    struct trace_table table = {.path = path};
    if (!nsys_sqlite_read(arena, contents, &table, error))
        return false;
    *LIST_PUSH(arena, *tables) = table;
    return true;
}
