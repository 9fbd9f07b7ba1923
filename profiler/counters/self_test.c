#include "profiler/counters/self_test.h"

#include "profiler/counters/known_work.h"
#include "profiler/counters/readings.h"
#include "profiler/counters/records.h"

/* The count must lie between `least` and `most` times the work, which is 0 here for the sweep's bytes.
 * Traffic gets room for prefetches and for evictions that count as write-backs, but not for half or three
 * times. */
static const struct expectation {
    enum counter_kind counter;
    const char *region;
    double work, least, most;
} expectations[] = {
    {COUNTER_FP64_FLOPS, KNOWN_SCALAR_FP64, KNOWN_FLOPS, 0.95, 1.05},
    {COUNTER_FP64_FLOPS, KNOWN_VECTOR_FP64, KNOWN_FLOPS, 0.95, 1.05},
    {COUNTER_FP64_FLOPS, KNOWN_VECTOR_FP32, KNOWN_FLOPS, 0, 0.05},
    {COUNTER_FP32_FLOPS, KNOWN_SCALAR_FP32, KNOWN_FLOPS, 0.95, 1.05},
    {COUNTER_FP32_FLOPS, KNOWN_VECTOR_FP32, KNOWN_FLOPS, 0.95, 1.05},
    {COUNTER_FP32_FLOPS, KNOWN_VECTOR_FP64, KNOWN_FLOPS, 0, 0.05},
    {COUNTER_FLOPS, KNOWN_SCALAR_FP64, KNOWN_FLOPS, 0.95, 1.05},
    {COUNTER_FLOPS, KNOWN_VECTOR_FP64, KNOWN_FLOPS, 0.95, 1.05},
    {COUNTER_FLOPS, KNOWN_SCALAR_FP32, KNOWN_FLOPS, 0.95, 1.05},
    {COUNTER_FLOPS, KNOWN_VECTOR_FP32, KNOWN_FLOPS, 0.95, 1.05},
    {COUNTER_LOADS, KNOWN_COPIES, KNOWN_ACCESSES, 0.9, 1.2},
    {COUNTER_STORES, KNOWN_COPIES, KNOWN_ACCESSES, 0.9, 1.2},
    {COUNTER_L2_BYTES, KNOWN_SWEEP, 0, 0.7, 1.5},
    {COUNTER_L3_BYTES, KNOWN_SWEEP, 0, 0.7, 2.3},
    {COUNTER_DRAM_BYTES, KNOWN_SWEEP, 0, 0.7, 1.5},
};

/* Empty on failure. */
static tally_list count_known_work(struct arena *arena, const struct plan *plan, struct error *error)
{
    const char *program = machine_tool(arena, "offgauge-known-work");
    tally_list runs = {0};
    if (!program) {
        error_set(error, "the installation lacks lib/offgauge/offgauge-known-work");
        return runs;
    }
    struct profile *profile = ARENA_NEW(arena, struct profile, 1);
    struct process_request request = {.input = PROCESS_NULL, .output = PROCESS_NULL};
    *profile = regions_start(arena);
    words_add(arena, &request.command, program);
    for (uint32_t run = 0; run < plan->runs; run++) {
        struct process_outcome outcome;
        struct tally *tally = records_make(arena, plan, run, request, profile, false, &outcome, error);
        if (!tally)
            return (tally_list){0};
        if (outcome.status || !tally->processes) {
            error_in(error, program, "the counters' self-test ended with status %d and no counts",
                     outcome.status);
            return (tally_list){0};
        }
        *LIST_PUSH(arena, runs) = tally;
    }
    return runs;
}

static struct refusal compare(struct arena *arena, const struct plan *plan, tally_list runs,
                              const struct expectation *expected)
{
    double work = expected->work > 0 ? expected->work : (double)known_sweep_bytes();
    uint32_t node = regions_enter(arena, runs.items[0]->profile, PROFILE_ROOT, expected->region, "", 0);
    long double counted = 0;
    if (readings_sum(plan, runs, 0, expected->counter, node, &counted) && counted >= expected->least * work &&
        counted <= expected->most * work)
        return (struct refusal){0};
    return (struct refusal){
        arena_format(arena, "it failed the self-test, counting %.0Lf for the %.0f of a known loop (%s)",
                     counted, expected->least > 0 ? work : 0, expected->region),
        "give better events with --events, or build the program with offgauge-cc"};
}

static struct refusal judge(struct arena *arena, const struct plan *plan, tally_list runs,
                            enum counter_kind counter)
{
    struct refusal refusal = readings_check(arena, plan, runs, counter);
    for (size_t i = 0; i < ARRAY_LENGTH(expectations) && !refusal.cause; i++)
        if (expectations[i].counter == counter)
            refusal = compare(arena, plan, runs, &expectations[i]);
    return refusal;
}

bool self_test(struct arena *arena, struct plan *plan, struct error *error)
{
    for (bool passed = !plan->table.builtin; plan->runs && !passed;) {
        tally_list runs = count_known_work(arena, plan, error);
        if (!runs.count)
            return false;
        passed = true;
        for (enum counter_kind counter = 0; counter < COUNTER_COUNT; counter++) {
            if (!plan->chosen[counter])
                continue;
            plan->chosen[counter]->refusal = judge(arena, plan, runs, counter);
            passed = passed && !plan->chosen[counter]->refusal.cause;
        }
        plan->self_tested = passed;
        if (!passed && !plan_arrange(arena, plan, error))
            return false;
    }
    return true;
}
