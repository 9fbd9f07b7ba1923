/* The SQLite export of Nsight Systems. A table exists only if it has rows, and columns move between releases.
 */
#include "validate/import/readers.h"

#include <math.h>
#include <sqlite3.h>
#include <string.h>

enum { JOURNAL_BYTES_AT = 18, WRITE_AHEAD_LOG = 2, ROLLBACK_JOURNAL = 1, LONGEST_VALUE = 1 << 20 };
static const double nanosecond = 1e-9;

/* Every query of events gives these columns. */
enum { START, END, DEVICE, NAME, THREADS, BYTES, HOST_MEMORY };

static const struct query {
    const char *table, *text;
    bool kernels;
} queries[] = {
    {"CUPTI_ACTIVITY_KIND_KERNEL",
     "SELECT k.start, k.\"end\", k.deviceId, s.value, 1.0 * gridX * gridY * gridZ * blockX * blockY * "
     "blockZ, NULL, NULL "
     "FROM CUPTI_ACTIVITY_KIND_KERNEL k LEFT JOIN StringIds s ON s.id = k.demangledName ORDER BY "
     "k.demangledName",
     true},
    {"CUPTI_ACTIVITY_KIND_MEMCPY",
     "SELECT m.start, m.\"end\", deviceId, CASE WHEN copyKind IN (1, 3, 11) THEN 'HtoD' WHEN copyKind IN (2, "
     "4, 12) THEN 'DtoH' "
     "WHEN copyKind = 9 THEN 'HtoH' WHEN copyKind = 10 THEN 'PtoP' ELSE 'DtoD' END, NULL, bytes, "
     "CASE WHEN copyKind IN (1, 3) THEN srcKind WHEN copyKind IN (2, 4) THEN dstKind END FROM "
     "CUPTI_ACTIVITY_KIND_MEMCPY m",
     false},
    {"CUPTI_ACTIVITY_KIND_MEMSET",
     "SELECT m.start, m.\"end\", deviceId, 'memset', NULL, bytes, NULL FROM CUPTI_ACTIVITY_KIND_MEMSET m",
     false},
};

struct reader {
    struct arena *arena;
    sqlite3 *database;
    struct trace_table *table;
    const char *name, *device; /* of the row before, which the next one usually shares */
    struct error *error;
};

bool nsys_sqlite_recognise(struct bytes contents)
{
    static const char signature[] = "SQLite format 3";
    return contents.size > JOURNAL_BYTES_AT + 1 && memcmp(contents.data, signature, sizeof signature) == 0;
}

static bool fail_database(const struct reader *reader)
{
    error_in(reader->error, reader->table->path, "cannot read this database: %.200s",
             sqlite3_errmsg(reader->database));
    return error_hint(reader->error, "make it again with 'nsys export -t sqlite REPORT.nsys-rep'");
}

static bool open_database(struct reader *reader, struct bytes contents)
{
    unsigned char *data = (unsigned char *)contents.data;
    /* SQLite opens no image in memory that asks for a write-ahead log. */
    if (data[JOURNAL_BYTES_AT] == WRITE_AHEAD_LOG) {
        data = arena_copy(reader->arena, data, contents.size, 1);
        data[JOURNAL_BYTES_AT] = data[JOURNAL_BYTES_AT + 1] = ROLLBACK_JOURNAL;
    }
    sqlite3_int64 size = (sqlite3_int64)contents.size;
    if (sqlite3_open(":memory:", &reader->database) != SQLITE_OK)
        return fail_database(reader);
    sqlite3_limit(reader->database, SQLITE_LIMIT_LENGTH, LONGEST_VALUE);
    sqlite3_db_config(reader->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(reader->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    return (sqlite3_deserialize(reader->database, "main", data, size, size, SQLITE_DESERIALIZE_READONLY) ==
                SQLITE_OK &&
            sqlite3_exec(reader->database, "SELECT count(*) FROM sqlite_master", NULL, NULL, NULL) ==
                SQLITE_OK) ||
           fail_database(reader);
}

static bool has_table(const struct reader *reader, const char *table)
{
    return sqlite3_table_column_metadata(reader->database, NULL, table, NULL, NULL, NULL, NULL, NULL, NULL) ==
           SQLITE_OK;
}

static double figure_at(sqlite3_stmt *row, int column)
{
    int type = sqlite3_column_type(row, column);
    double value = type == SQLITE_INTEGER || type == SQLITE_FLOAT ? sqlite3_column_double(row, column) : NAN;
    return value >= 0 && isfinite(value) ? value : NAN;
}

/* `last` again where the text is the same, so that a long name is kept once. */
static const char *text_at(struct arena *arena, sqlite3_stmt *row, int column, const char *last)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return !text ? "" : strcmp(text, last) == 0 ? last : arena_string(arena, text);
}

static bool add_event(struct reader *reader, sqlite3_stmt *row, const struct query *query)
{
    int64_t start = trace_timestamp((long double)sqlite3_column_int64(row, START));
    int64_t end = trace_timestamp((long double)sqlite3_column_int64(row, END));
    reader->name = text_at(reader->arena, row, NAME, reader->name);
    if (isnan(figure_at(row, START)) || start == NO_START || end < start || !*reader->name)
        return error_in(reader->error, reader->table->path, "a row of %s has no name or no valid times",
                        query->table);
    if (reader->table->events.count == TRACE_EVENT_LIMIT) {
        error_in(reader->error, reader->table->path, "more than %d launches and copies", TRACE_EVENT_LIMIT);
        return error_hint(reader->error, "import the summary from 'nsys stats -r cuda_gpu_kern_sum -f csv'");
    }
    struct gpu_event event =
        query->kernels ? gpu_event_unknown(reader->name, GPU_KERNEL) : gpu_copy_named(reader->name);
    double memory = figure_at(row, HOST_MEMORY);
    event.pages = memory == 0 ? PAGES_PAGEABLE : memory == 1 ? PAGES_PINNED : PAGES_UNSTATED;
    event.device = reader->device = text_at(reader->arena, row, DEVICE, reader->device);
    event.start = start;
    event.seconds = (double)(end - start) * nanosecond;
    event.threads = figure_at(row, THREADS);
    event.bytes = figure_at(row, BYTES);
    *LIST_PUSH(reader->arena, reader->table->events) = event;
    return true;
}

static bool read_events(struct reader *reader, const struct query *query)
{
    sqlite3_stmt *row = NULL;
    if (sqlite3_prepare_v2(reader->database, query->text, -1, &row, NULL) != SQLITE_OK)
        return fail_database(reader);
    int status = SQLITE_ROW;
    bool good = true;
    while (good && (status = sqlite3_step(row)) == SQLITE_ROW)
        good = add_event(reader, row, query);
    good = good && (status == SQLITE_DONE || fail_database(reader));
    sqlite3_finalize(row);
    return good;
}

/* An export need not describe its devices. */
static void read_devices(const struct reader *reader)
{
    enum { ID, DEVICE_NAME, UNITS, CLOCK, BANDWIDTH };
    static const char text[] = "SELECT id, name, smCount, clockRate, memoryBandwidth FROM TARGET_INFO_GPU";
    sqlite3_stmt *row = NULL;
    if (sqlite3_prepare_v2(reader->database, text, -1, &row, NULL) != SQLITE_OK)
        return;
    for (int count = 0; count < TRACE_DEVICE_LIMIT && sqlite3_step(row) == SQLITE_ROW; count++)
        trace_add_device(reader->arena, reader->table,
                         (struct gpu_device){text_at(reader->arena, row, ID, ""),
                                             text_at(reader->arena, row, DEVICE_NAME, ""),
                                             figure_at(row, UNITS), figure_at(row, CLOCK),
                                             figure_at(row, BANDWIDTH)});
    sqlite3_finalize(row);
}

static bool read_tables(struct reader *reader)
{
    for (size_t i = 0; i < ARRAY_LENGTH(queries); i++)
        if (has_table(reader, queries[i].table) && !read_events(reader, &queries[i]))
            return false;
    read_devices(reader);
    if (reader->table->events.count)
        return true;
    error_in(reader->error, reader->table->path, "no result: this database holds no CUDA kernels or copies");
    return error_hint(reader->error,
                      "record with 'nsys profile -t cuda', and export with 'nsys export -t sqlite'");
}

bool nsys_sqlite_read(struct arena *arena, struct bytes contents, struct trace_table *table,
                      struct error *error)
{
    struct reader reader = {.arena = arena, .table = table, .name = "", .device = "", .error = error};
    table->kind = TABLE_TRACE;
    table->covers_copies = true;
    table->format = "Nsight Systems SQLite";
    bool done = open_database(&reader, contents) && read_tables(&reader);
    sqlite3_close(reader.database);
    return done;
}
