/* `ncu --csv`: the raw page with a row for each launch, and the details page and its summary with a row for
 * each metric. */
#include "validate/import/readers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SECTOR_BYTES = 32, DIMENSIONS = 3 };

enum metric {
    DURATION,
    CYCLES,
    CLOCK,
    UNITS,
    THREADS,
    DRAM_BYTES,
    DRAM_READ,
    DRAM_WRITTEN,
    DRAM_SECTORS_READ,
    DRAM_SECTORS_WRITTEN,
    DRAM_RATE,
    L2_BYTES,
    L2_SECTORS,
    FP64_ADD,
    FP64_MULTIPLY,
    FP64_FUSED,
    FP32_ADD,
    FP32_MULTIPLY,
    FP32_FUSED,
    DRAM_SHARE,
    L2_SHARE,
    L1_SHARE,
    UNIT_SHARE,
    ISSUE_SHARE,
    FP64_SHARE,
    FP32_SHARE,
    MATRIX_SHARE,
    METRIC_COUNT
};

#define OF_PEAK ".avg.pct_of_peak_sustained_elapsed"
/* A count from either level of the unit, or a rate. */
#define INSTRUCTIONS(operation)                                         \
    "sm__sass_thread_inst_executed_op_" operation "_pred_on.sum",       \
        "smsp__sass_thread_inst_executed_op_" operation "_pred_on.sum", \
        "smsp__sass_thread_inst_executed_op_" operation "_pred_on.sum.per_cycle_elapsed"

/* Each metric's identifiers, and its labels on the details page of old and new releases; the best first. */
static const char *const metric_names[METRIC_COUNT][4] = {
    [DURATION] = {"gpu__time_duration.sum", "Duration", "gpu__time_duration.avg"},
    [CYCLES] = {"sm__cycles_elapsed.avg", "gpc__cycles_elapsed.max", "Elapsed Cycles"},
    [CLOCK] = {"sm__cycles_elapsed.avg.per_second", "SM Frequency"},
    [UNITS] = {"device__attribute_multiprocessor_count", "launch__sm_count", "# SMs"},
    [THREADS] = {"launch__thread_count", "Threads"},
    [DRAM_BYTES] = {"dram__bytes.sum"},
    [DRAM_READ] = {"dram__bytes_read.sum"},
    [DRAM_WRITTEN] = {"dram__bytes_write.sum"},
    [DRAM_SECTORS_READ] = {"dram__sectors_read.sum"},
    [DRAM_SECTORS_WRITTEN] = {"dram__sectors_write.sum"},
    [DRAM_RATE] = {"dram__bytes.sum.per_second", "Memory Throughput"},
    [L2_BYTES] = {"lts__t_bytes.sum"},
    [L2_SECTORS] = {"lts__t_sectors.sum"},
    [FP64_ADD] = {INSTRUCTIONS("dadd")},
    [FP64_MULTIPLY] = {INSTRUCTIONS("dmul")},
    [FP64_FUSED] = {INSTRUCTIONS("dfma")},
    [FP32_ADD] = {INSTRUCTIONS("fadd")},
    [FP32_MULTIPLY] = {INSTRUCTIONS("fmul")},
    [FP32_FUSED] = {INSTRUCTIONS("ffma")},
    [DRAM_SHARE] = {("gpu__dram_throughput" OF_PEAK), ("dram__throughput" OF_PEAK), "DRAM Throughput",
                    "SOL DRAM"},
    [L2_SHARE] = {("lts__throughput" OF_PEAK), "L2 Cache Throughput", "SOL L2 Cache"},
    [L1_SHARE] = {("l1tex__throughput" OF_PEAK), "L1/TEX Cache Throughput", "SOL L1/TEX Cache"},
    [UNIT_SHARE] = {("sm__throughput" OF_PEAK), "Compute (SM) Throughput", "SM [%]", "Compute (SM) [%]"},
    [ISSUE_SHARE] = {("sm__issue_active" OF_PEAK)},
    [FP64_SHARE] = {("sm__pipe_fp64_cycles_active" OF_PEAK)},
    [FP32_SHARE] = {("sm__pipe_fma_cycles_active" OF_PEAK)},
    [MATRIX_SHARE] = {("sm__pipe_tensor_cycles_active" OF_PEAK)},
};

/* One launch; in a summary, the mean of several. */
struct launch {
    const struct sheet_row *row; /* its first */
    double values[METRIC_COUNT];
    bool per_cycle[METRIC_COUNT];
    size_t ranks[METRIC_COUNT]; /* of the names that gave the values */
};

struct named_metric {
    enum metric metric; /* METRIC_COUNT for one that is not used */
    size_t rank;
};

struct reader {
    struct arena *arena;
    const struct sheet *sheet;
    struct trace_table *table;
    int id, process, name, device, device_name, invocations, grid, block, metric, unit, value;
    struct error *error;
};

static struct launch launch_at(const struct sheet_row *row)
{
    struct launch launch = {.row = row};
    for (size_t i = 0; i < METRIC_COUNT; i++)
        launch.values[i] = NAN;
    return launch;
}

static struct named_metric metric_named(const char *name)
{
    for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
        for (size_t i = 0; i < ARRAY_LENGTH(metric_names[metric]) && metric_names[metric][i]; i++)
            if (strcasecmp(metric_names[metric][i], name) == 0)
                return (struct named_metric){metric, i};
    return (struct named_metric){METRIC_COUNT, 0};
}

static bool take_metric(const struct reader *reader, const struct sheet_row *row, int column,
                        struct named_metric named, const char *unit, struct launch *launch)
{
    enum metric metric = named.metric;
    const char *cell = sheet_cell(row, column);
    /* "Memory Throughput" is also the label of a percentage. */
    if (metric == METRIC_COUNT || (!isnan(launch->values[metric]) && launch->ranks[metric] <= named.rank) ||
        !strpbrk(cell, "0123456789") || (metric == DRAM_RATE && !strchr(unit, '/')))
        return true;
    long double value = NAN;
    if (!sheet_number(reader->sheet, row, column, &value, reader->error))
        return false;
    if (metric == DURATION && (!*unit || isnan(trace_unit_size(unit)))) {
        error_at(reader->error, (struct source_position){reader->sheet->path, row->line, 0},
                 "the duration's unit, '%.40s', is not known", unit);
        return error_hint(reader->error,
                          "keep the row of units under the heading, and export with --print-units base");
    }
    launch->values[metric] = (double)value * trace_unit_size(unit);
    launch->ranks[metric] = named.rank;
    launch->per_cycle[metric] = strcasestr(unit, "/cycle");
    return true;
}

static double first_known(double one, double other)
{
    return isnan(one) ? other : one;
}

static double instructions(const struct launch *launch, enum metric first, enum metric last)
{
    double sum = 0;
    for (enum metric metric = first; metric <= last; metric++)
        sum += launch->values[metric] * (launch->per_cycle[metric] ? launch->values[CYCLES] : 1);
    return sum;
}

/* The share of the unit's busiest part, unless that is a pipe which has a share of its own. */
static double other_unit_share(const double *values)
{
    const double rounding = 1.02;
    double pipes = fmax(values[FP64_SHARE], fmax(values[FP32_SHARE], values[MATRIX_SHARE]));
    return fmax(fmax(values[L1_SHARE], values[ISSUE_SHARE]),
                values[UNIT_SHARE] <= rounding * pipes ? NAN : values[UNIT_SHARE]);
}

static const struct kernel_counters *counters_of(struct arena *arena, const struct launch *launch,
                                                 double seconds, double count)
{
    const double *values = launch->values;
    double sectors = values[DRAM_SECTORS_READ] + values[DRAM_SECTORS_WRITTEN];
    struct kernel_counters counters = counters_unknown();
    counters.cycles = count * first_known(values[CLOCK] * seconds, values[CYCLES]);
    counters.amounts[RESOURCE_DRAM] =
        count * first_known(first_known(values[DRAM_BYTES], values[DRAM_READ] + values[DRAM_WRITTEN]),
                            first_known(SECTOR_BYTES * sectors, values[DRAM_RATE] * seconds));
    counters.amounts[RESOURCE_L2] = count * first_known(values[L2_BYTES], SECTOR_BYTES * values[L2_SECTORS]);
    counters.amounts[RESOURCE_FP64] = count * instructions(launch, FP64_ADD, FP64_FUSED);
    counters.amounts[RESOURCE_FP32] = count * instructions(launch, FP32_ADD, FP32_FUSED);
    const double shares[RESOURCE_COUNT] = {values[DRAM_SHARE],
                                           values[L2_SHARE],
                                           values[FP64_SHARE],
                                           values[FP32_SHARE],
                                           values[MATRIX_SHARE],
                                           other_unit_share(values),
                                           NAN};
    for (size_t i = 0; i < RESOURCE_COUNT; i++)
        counters.busy_seconds[i] = count * seconds * shares[i];
    return arena_copy(arena, &counters, 1, sizeof counters);
}

/* From "(16, 16, 1)". */
static double shape_size(const char *text)
{
    double size = 1;
    for (size_t i = 0; i < DIMENSIONS; i++) {
        char *end = NULL;
        text += strcspn(text, "0123456789");
        size *= *text ? (double)strtoull(text, &end, 10) : NAN;
        text = end ? end : text;
    }
    return size;
}

static bool add_launch(const struct reader *reader, const struct launch *launch)
{
    const struct sheet_row *row = launch->row;
    double seconds = first_known(launch->values[DURATION], launch->values[CYCLES] / launch->values[CLOCK]);
    struct gpu_event event = gpu_event_unknown(sheet_cell(row, reader->name), GPU_KERNEL);
    event.device = sheet_cell(row, reader->device);
    event.count =
        reader->invocations == NO_COLUMN ? 1 : sheet_figure(reader->sheet, row, reader->invocations);
    event.seconds = event.count * seconds;
    event.threads = first_known(launch->values[THREADS], shape_size(sheet_cell(row, reader->grid)) *
                                                             shape_size(sheet_cell(row, reader->block)));
    event.counters = counters_of(reader->arena, launch, seconds, event.count);
    trace_add_device(reader->arena, reader->table,
                     (struct gpu_device){event.device, sheet_cell(row, reader->device_name),
                                         launch->values[UNITS], NAN, NAN});
    return trace_add_row(reader->arena, reader->sheet, row, reader->table, event, reader->error);
}

static bool read_raw_page(const struct reader *reader)
{
    const struct sheet *sheet = reader->sheet;
    struct named_metric *metrics =
        ARENA_NEW(reader->arena, struct named_metric, (size_t)sheet->heading.count);
    int needed = 0;
    for (int column = 0; column < sheet->heading.count; column++) {
        metrics[column] = metric_named(sheet->heading.cells[column]);
        needed = metrics[column].metric == METRIC_COUNT ? needed : column + 1;
    }
    LIST_EACH (row, sheet->rows) {
        struct launch launch = launch_at(row);
        if (!sheet_check_row(sheet, row, needed, reader->error))
            return false;
        for (int column = 0; column < needed; column++)
            if (!take_metric(reader, row, column, metrics[column], sheet_cell(&sheet->units, column),
                             &launch))
                return false;
        if (!add_launch(reader, &launch))
            return false;
    }
    return true;
}

struct keyed_row {
    const char *key; /* equal for the rows of one launch */
    const struct sheet_row *row;
};

static int by_launch(const void *left, const void *right)
{
    const struct keyed_row *one = left, *other = right;
    int order = strcmp(one->key, other->key);
    return order ? order : one->row->line - other->row->line;
}

/* The rows of a launch stand together, unless someone has sorted the file. */
static struct keyed_row *rows_by_launch(const struct reader *reader)
{
    struct keyed_row *rows = ARENA_NEW(reader->arena, struct keyed_row, reader->sheet->rows.count);
    for (size_t i = 0; i < reader->sheet->rows.count; i++) {
        const struct sheet_row *row = &reader->sheet->rows.items[i];
        const char *key = sheet_cell(row, reader->id);
        if (reader->id == NO_COLUMN)
            key = arena_format(reader->arena, "%s %s %s %s %s", sheet_cell(row, reader->process),
                               sheet_cell(row, reader->device), sheet_cell(row, reader->grid),
                               sheet_cell(row, reader->block), sheet_cell(row, reader->name));
        rows[i] = (struct keyed_row){key, row};
    }
    qsort(rows, reader->sheet->rows.count, sizeof *rows, by_launch);
    return rows;
}

static bool read_details_page(const struct reader *reader)
{
    const struct keyed_row *rows = rows_by_launch(reader);
    for (size_t first = 0, next = 0; first < reader->sheet->rows.count; first = next) {
        struct launch launch = launch_at(rows[first].row);
        for (; next < reader->sheet->rows.count && strcmp(rows[next].key, rows[first].key) == 0; next++) {
            const struct sheet_row *row = rows[next].row;
            if (!sheet_check_row(reader->sheet, row, reader->value + 1, reader->error) ||
                !take_metric(reader, row, reader->value, metric_named(sheet_cell(row, reader->metric)),
                             sheet_cell(row, reader->unit), &launch))
                return false;
        }
        if (!add_launch(reader, &launch))
            return false;
    }
    return true;
}

bool ncu_csv_read(struct arena *arena, const struct sheet *sheet, struct trace_table *table,
                  struct error *error)
{
    struct reader reader = {
        .arena = arena,
        .sheet = sheet,
        .table = table,
        .error = error,
        .id = sheet_column(sheet, "ID"),
        .process = sheet_column(sheet, "Process ID"),
        .name = sheet_column(sheet, "Kernel Name"),
        .device = sheet_column(sheet, "Device"),
        .device_name = sheet_column(sheet, "device__attribute_display_name"),
        .invocations = sheet_column(sheet, "Invocations"),
        .grid = sheet_column(sheet, "Grid Size"),
        .block = sheet_column(sheet, "Block Size"),
        .metric = sheet_column(sheet, "Metric Name"),
        .unit = sheet_column(sheet, "Metric Unit"),
        .value = sheet_column(sheet, "Metric Value|Average"),
    };
    bool details = reader.metric != NO_COLUMN && reader.value != NO_COLUMN;
    if (reader.name == NO_COLUMN ||
        (!details && sheet_column(sheet, "Process Name|gpu__time_duration.sum") == NO_COLUMN))
        return true;
    table->kind = TABLE_COUNTERS;
    table->format = "Nsight Compute CSV";
    table->caveat = "Nsight Compute times each launch alone, by default at the base clock and with empty "
                    "caches, and may cover only some launches.";
    return details ? read_details_page(&reader) : read_raw_page(&reader);
}
