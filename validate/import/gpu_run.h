/* A measured GPU run, summed up by kernel and by engine. A figure that is not known is NAN. */
#ifndef OFFGAUGE_VALIDATE_IMPORT_GPU_RUN_H
#define OFFGAUGE_VALIDATE_IMPORT_GPU_RUN_H

#include "base/process.h"
#include "validate/import/trace.h"

/* All the launches of one kernel, or all the copies of one kind. */
struct gpu_activity {
    const char *name; /* as the profiler gave it */
    enum gpu_engine engine;
    enum host_pages pages;
    double count, seconds, bytes;
    double threads; /* of its longest launch */
    struct kernel_counters counters;
};

struct engine_use {
    double count, bytes;
    double busy_seconds; /* with work that overlaps counted once, where the file has a timeline */
    double span_seconds; /* from its first start to its last end */
};

struct device_use {
    struct gpu_device device;
    struct engine_use engines[GPU_ENGINE_COUNT];
    struct engine_use all; /* the same for the engines together */
};

struct gpu_run {
    const char *format;                   /* of the profiler's files, for people */
    const char *measured_on;              /* the target that the user named for its device; empty if none */
    bool recorded[GPU_ENGINE_COUNT];      /* false for an engine that the files or the filter leave out */
    LIST(struct gpu_activity) activities; /* over all its devices, the longest first */
    LIST(struct device_use) devices;
    word_list notes;
};

/* Zeroed, it keeps everything. */
struct run_filter {
    word_list kernels, excluded_kernels; /* parts of names, or shell patterns */
    unsigned engines;                    /* a bit for each */
    const char *device;
    size_t run; /* from 1, where the files hold several */
};

/* Fails where nothing that was timed is left. */
bool gpu_run_from(struct arena *arena, trace_table_list tables, const struct run_filter *filter,
                  struct gpu_run *run, struct error *error);

/* Whether a kernel's name holds the text, or matches it as a shell pattern. */
bool kernel_name_matches(const char *name, const char *text);

/* With copies and kernels overlapped perfectly, a run takes as long as its busiest engine. */
struct pipeline_bound {
    enum gpu_engine engine;
    double seconds;
    double achieved; /* over the span, 0 to 1 */
};

struct pipeline_bound pipeline_bound_of(const struct device_use *use);

#endif
