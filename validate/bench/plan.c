#include "plan.h"

#include <assert.h>
#include <fnmatch.h>
#include <string.h>

enum {
    SMALLEST_COPY = 4 << 10,
    LARGEST_COPY = 256 << 20,
    LARGEST_QUICK_COPY = 64 << 10,
    COPY_STEP = 16,
    PRODUCT_ORDER = 4096,
    QUICK_PRODUCT_ORDER = 72,
    QUICK_STEPS = 6,
    QUICK_PROBE_STEPS = 2, /* periodic outputs need a power of two */
    QUICK_TABLE = 512,
};

/* By dimensions. None is a whole number of blocks, so the kernels' guards are put to work. */
static const int quick_threads[] = {600, 20, 7};

static struct task *add(struct plan *plan, const char *name, enum bench_kind kind)
{
    assert(plan->count < TASK_LIMIT);
    struct task *task = &plan->tasks[plan->count++];
    *task = (struct task){.result = bench_result_not_run(name, kind)};
    return task;
}

static int at_most(int value, int limit)
{
    return value < limit ? value : limit;
}

static struct bench_sizes quick_sizes(const struct bench_workload *workload)
{
    return (struct bench_sizes){
        at_most(workload->sizes.n, quick_threads[bench_dimensions(workload) - 1]),
        at_most(workload->sizes.m, workload->kind == BENCH_PROBE ? QUICK_PROBE_STEPS : QUICK_STEPS),
        at_most(workload->sizes.table, QUICK_TABLE)};
}

static struct task *add_workload(struct plan *plan, const struct bench_workload *workload,
                                 struct bench_sizes sizes)
{
    struct task *task = add(plan, workload->name, workload->kind);
    task->measure = workload->kind == BENCH_PIPELINE ? measure_pipeline : measure_workload;
    task->workload = workload;
    task->result.sizes = sizes;
    return task;
}

static void add_sweep(struct plan *plan, const struct bench_workload *workload, struct bench_sizes sizes,
                      int last_table)
{
    const struct bench_array *table = workload->arrays;
    while (table->extent != EXTENT_TABLE)
        table++;
    for (; sizes.table <= last_table; sizes.table *= 2)
        add_workload(plan, workload, sizes)->result.bytes = (double)bench_array_bytes(workload, table, sizes);
}

static void add_workloads(struct plan *plan, bool quick)
{
    for (const struct bench_workload *workload = bench_workloads; workload->name; workload++) {
        const struct bench_sizes sizes = quick ? quick_sizes(workload) : workload->sizes;
        if (workload->kind == BENCH_PIPELINE)
            for (const int *streams = bench_pipeline_streams; *streams; streams++)
                add_workload(plan, workload, sizes)->result.streams = *streams;
        else if (workload->last_table)
            add_sweep(plan, workload, sizes, quick ? 2 * QUICK_TABLE : workload->last_table);
        else
            add_workload(plan, workload, sizes);
    }
}

static void add_launches(struct plan *plan)
{
    static const char *const names[] = {[STYLE_QUEUED] = "launch_queued",
                                        [STYLE_BACKLOG] = "launch_backlog",
                                        [STYLE_SYNCED] = "launch_synced"};
    for (int style = 0; style < (int)COUNT_OF(names); style++) {
        struct task *task = add(plan, names[style], BENCH_PROBE);
        task->measure = measure_launches;
        task->workload = bench_workload_named("block_dispatch");
        task->variant = style;
    }
}

static void add_copies(struct plan *plan, bool quick)
{
    static const char *const names[] = {[0] = "pageable_from_device",
                                        [COPY_PINNED] = "pinned_from_device",
                                        [COPY_TO_DEVICE] = "pageable_to_device",
                                        [COPY_PINNED | COPY_TO_DEVICE] = "pinned_to_device"};
    for (int flags = (int)COUNT_OF(names) - 1; flags >= 0; flags--)
        for (long long bytes = SMALLEST_COPY; bytes <= (quick ? LARGEST_QUICK_COPY : LARGEST_COPY);
             bytes *= COPY_STEP) {
            struct task *task = add(plan, names[flags], BENCH_PROBE);
            task->measure = measure_copy;
            task->variant = flags;
            task->result.bytes = (double)bytes;
        }
}

static void add_products(struct plan *plan, bool quick)
{
    static const char *const names[PRECISION_COUNT] = {"gemm_fp64", "gemm_fp32",      "gemm_tf32",
                                                       "gemm_fp16", "gemm_fp16_fp32", "gemm_bf16"};
    for (int precision = 0; precision < PRECISION_COUNT; precision++) {
        struct task *task = add(plan, names[precision], BENCH_PROBE);
        task->measure = measure_product;
        task->variant = precision;
        task->result.sizes.n = quick ? QUICK_PRODUCT_ORDER : PRODUCT_ORDER;
    }
}

void plan_make(struct plan *plan, bool quick)
{
    plan->count = 0;
    add_workloads(plan, quick);
    add_launches(plan);
    add_copies(plan, quick);
    add_products(plan, quick);
}

static bool matches(const struct task *task, const char *pattern)
{
    return fnmatch(pattern, task->result.name, 0) == 0 ||
           strcmp(pattern, bench_kind_names[task->result.kind]) == 0;
}

const char *plan_select(struct plan *plan, const char *const *patterns, int pattern_count)
{
    bool wanted[TASK_LIMIT] = {0};
    for (int p = 0; p < pattern_count; p++) {
        bool found = false;
        for (int i = 0; i < plan->count; i++)
            if (matches(&plan->tasks[i], patterns[p]))
                found = wanted[i] = true;
        if (!found)
            return patterns[p];
    }
    int kept = 0;
    for (int i = 0; i < plan->count; i++)
        if (wanted[i] || pattern_count == 0)
            plan->tasks[kept++] = plan->tasks[i];
    plan->count = kept;
    return NULL;
}
