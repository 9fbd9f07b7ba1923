/* What a GPU profiler recorded, as the readers of its files give it. A figure that is not known is NAN. */
#ifndef OFFGAUGE_VALIDATE_IMPORT_TRACE_H
#define OFFGAUGE_VALIDATE_IMPORT_TRACE_H

#include "base/file.h"

#include <stdint.h>

enum {
    TRACE_FILE_BYTES = 1 << 30,
    TRACE_TEXT_BYTES = 256 << 20,
    TRACE_EVENT_LIMIT = 5000000,
    TRACE_DEVICE_LIMIT = 256
};
enum { NO_START = -1 };

enum gpu_engine {
    GPU_COPY_IN,
    GPU_KERNEL,
    GPU_COPY_OUT,
    GPU_DEVICE_COPY, /* copies within or between devices, and fills */
    GPU_ENGINE_COUNT
};

enum host_pages { PAGES_UNSTATED, PAGES_PAGEABLE, PAGES_PINNED, PAGES_COUNT };

enum resource {
    RESOURCE_DRAM,
    RESOURCE_L2,
    RESOURCE_FP64,
    RESOURCE_FP32,
    RESOURCE_MATRIX,
    RESOURCE_UNITS, /* whatever else in a unit is busiest: issue, L1, or a pipe that is not named */
    RESOURCE_LATENCY,
    RESOURCE_COUNT
};

/* As files and reports spell them. Each list ends with NULL. */
extern const char *const gpu_engine_names[], *const host_pages_names[], *const resource_names[];

/* Totals, which add up over launches. */
struct kernel_counters {
    double amounts[RESOURCE_COUNT];      /* bytes for the memories, threads' instructions for fp64 and fp32 */
    double busy_seconds[RESOURCE_COUNT]; /* the time times the share of the resource's peak */
    double cycles;
};

struct kernel_counters counters_unknown(void);

/* One launch or copy; in a summary, all those of one name. */
struct gpu_event {
    const char *name, *device; /* the second as the file numbers it, or empty */
    enum gpu_engine engine;
    enum host_pages pages;
    int64_t start;  /* nanoseconds, or NO_START */
    double seconds; /* of all `count` */
    double count, bytes;
    double threads;                         /* of one launch */
    const struct kernel_counters *counters; /* NULL where there are none */
};

struct gpu_event gpu_event_unknown(const char *name, enum gpu_engine engine);

struct gpu_device {
    const char *id, *name; /* empty where the file has none */
    double units, clock, dram_bandwidth;
};

/* In order of preference, where several tables tell of the same work. */
enum table_kind {
    TABLE_TRACE, /* kernels, and perhaps copies */
    TABLE_COUNTERS,
    TABLE_KERNEL_SUMMARY,
    TABLE_COPY_TRACE,
    TABLE_COPY_SUMMARY,
    TABLE_COPY_SIZES,
    TABLE_KIND_COUNT
};

struct trace_table {
    enum table_kind kind;
    const char *format, *path;
    const char *caveat; /* what a reader of its figures should know, or NULL */
    bool covers_copies; /* a trace in which every copy would stand */
    LIST(struct gpu_event) events;
    LIST(struct gpu_device) devices;
};

/* Adds the device, unless the table has it or is full. */
void trace_add_device(struct arena *arena, struct trace_table *table, struct gpu_device device);

typedef LIST(struct trace_table) trace_table_list;

/* Accepts any bytes, recognises their format, and adds their tables. `path` is only for messages. */
bool trace_read(struct arena *arena, const char *path, struct bytes contents, trace_table_list *tables,
                struct error *error);

#endif
