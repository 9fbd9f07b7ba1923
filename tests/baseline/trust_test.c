/* Made-up measurements that should, or should not, be believed. */
#include "profiler/baseline/trust.h"
#include "tests/support/support.h"

#include <string.h>

/* A run of 10 s with two loops. Zeroes give a sound one. */
static const struct run {
    const char *warning; /* NULL for none */
    bool unusable, no_sampler, no_source;
    uint32_t threads, threads_missed;
    const char *newer_source;
    double unsampled_seconds, doubtful_seconds, contention;
    double idle_operations; /* of a loop with no time, beside one of 1e9 operations that took 9 s */
} runs[] = {
    {.warning = NULL},
    {"did not start", .unusable = true, .no_sampler = true},
    {"no timer for 3", .unusable = true, .threads_missed = 3},
    {"no line information for /src/app.c", .unusable = true, .no_source = true},
    {"/src/app.c was changed", .newer_source = "/src/app.c"},
    {NULL, .unsampled_seconds = 0.5},
    {"20 % of the native run was not sampled", .unsampled_seconds = 2},
    {"60 % of the native run could not be placed", .unusable = true, .doubtful_seconds = 6},
    {NULL, .idle_operations = 1e8},
    {"20 % of the operations, such as app.c:20", .idle_operations = 2.5e8},
    {"75 % of the operations", .unusable = true, .idle_operations = 3e9},
    {NULL, .threads = 64, .idle_operations = 2.5e8},
    {NULL, .threads = 2, .contention = 0.1},
    {"threads waited for a processor for 50 %", .threads = 2, .contention = 0.5},
};

static bool judge(const struct run *run, struct profile *profile)
{
    struct node_time times[] = {
        {10, 40000, 1e9 + run->idle_operations}, {9, 36000, 1e9}, {0, 0, run->idle_operations}};
    const struct measurement measurement = {
        .recording = {.started = !run->no_sampler,
                      .threads_missed = run->threads_missed,
                      .period_seconds = 250e-6},
        .stacks = {.shares_source = !run->no_source, .newer_source = run->newer_source},
        .timeline = {.total_seconds = 10,
                     .unsampled_seconds = run->unsampled_seconds,
                     .contention = run->contention,
                     .threads = run->threads ? run->threads : 1},
        .attribution = {times, run->doubtful_seconds}};
    for (uint32_t i = 0; i < ARRAY_LENGTH(times); i++)
        LIST_PUSH(&test_arena, profile->nodes)->place = (struct place){"/src/app.c", "main", 10 * i, 1};
    return trust_judge(&test_arena, &measurement, profile);
}

static void doubts_become_warnings_and_grave_ones_withhold_the_times(void **state)
{
    (void)state;
    for (size_t i = 0; i < ARRAY_LENGTH(runs); i++) {
        struct profile profile = {0};
        if (judge(&runs[i], &profile) == runs[i].unusable ||
            profile.warnings.count != (runs[i].warning != NULL))
            fail_test("run %zu: %zu warnings", i, profile.warnings.count);
        LIST_EACH (warning, profile.warnings) {
            assert_contains(*warning, runs[i].warning);
            assert_contains(*warning, runs[i].unusable ? "the native build gave no CPU times"
                                                       : "CPU times may be wrong");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubts_become_warnings_and_grave_ones_withhold_the_times),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
