/* Made-up samples, whose shares of the wall-clock time are worked by hand. */
#include "profiler/baseline/timeline.h"
#include "tests/support/support.h"

#include <math.h>

enum { LOOP_A, LOOP_B, BARRIER, LIBRARY, STACKS };
static const enum activity activities[STACKS] = {[BARRIER] = ACTIVITY_SPINNING, [LIBRARY] = ACTIVITY_FOREIGN};

#define MS(milliseconds) (UINT64_C(1000000) * (milliseconds))
#define WORKER(at, begin, end) .stack = (at), .begin_ns = MS(begin), .end_ns = MS(end)
#define MAIN(at, begin, end) WORKER(at, begin, end), .is_main = true

/* Each run takes 100 ms. */
static const struct run {
    const char *name;
    struct sample samples[4];
    double stack_ms[STACKS], total_ms, unsampled_ms;
    uint32_t threads;
} runs[] = {
    {"one thread", {{MAIN(LOOP_A, 10, 40)}, {MAIN(LOOP_B, 40, 100)}}, {30, 60}, 100, 10, 1},
    {"two threads in one loop take its wall time",
     {{MAIN(LOOP_A, 0, 100)}, {WORKER(LOOP_A, 0, 100)}},
     {100},
     100,
     0,
     2},
    {"loops that overlap share the overlap",
     {{MAIN(LOOP_A, 0, 60)}, {WORKER(LOOP_B, 40, 100)}},
     {50, 50},
     100,
     0,
     2},
    {"a barrier's time goes to the straggler",
     {{MAIN(LOOP_A, 0, 20)}, {MAIN(BARRIER, 20, 100)}, {WORKER(LOOP_A, 0, 90)}},
     {[LOOP_A] = 90, [BARRIER] = 10},
     100,
     0,
     2},
    {"a spinning worker takes nothing",
     {{MAIN(LOOP_A, 0, 100)}, {WORKER(BARRIER, 0, 100)}},
     {100},
     100,
     0,
     1},
    {"a join takes only what no worker does",
     {{MAIN(LOOP_A, 0, 100), .blocked = true}, {WORKER(LOOP_B, 0, 70)}},
     {30, 70},
     100,
     0,
     1},
    {"a sleep belongs to the main thread's loop",
     {{MAIN(LOOP_A, 0, 100), .blocked = true}, {WORKER(LOOP_B, 0, 100), .blocked = true}},
     {100},
     100,
     0,
     1},
    {"a library's threads work for their caller",
     {{MAIN(LOOP_A, 0, 100), .blocked = true}, {WORKER(LIBRARY, 0, 100)}, {WORKER(LIBRARY, 0, 100)}},
     {100},
     100,
     0,
     2},
    {"queueing and sampling are left out",
     {{MAIN(LOOP_A, 0, 100), .queued_ns = MS(40), .overhead_ns = MS(5)}},
     {55},
     55,
     0,
     1},
    {"queueing stays in while another thread works",
     {{MAIN(LOOP_A, 0, 100), .queued_ns = MS(50)}, {WORKER(LOOP_A, 0, 100), .queued_ns = MS(20)}},
     {80},
     80,
     0,
     2},
    {"threads in turn count as one", {{WORKER(LOOP_A, 0, 51)}, {WORKER(LOOP_A, 50, 100)}}, {100}, 100, 0, 1},
    {"no samples", {{0}}, {0}, 100, 100, 1},
};

static struct timeline timeline_of(const struct run *run)
{
    struct recording recording = {.wall_ns = MS(100), .period_seconds = 0.008, .stacks.count = STACKS};
    for (size_t i = 0; i < ARRAY_LENGTH(run->samples) && run->samples[i].end_ns; i++)
        *LIST_PUSH(&test_arena, recording.samples) = run->samples[i];
    return timeline_build(&test_arena, &recording, activities);
}

static void expect_ms(const struct run *run, const char *what, double seconds, double milliseconds)
{
    if (fabs(1e3 * seconds - milliseconds) > 1e-6)
        fail_test("%s: %s has %g ms, not %g", run->name, what, 1e3 * seconds, milliseconds);
}

static void each_instant_counts_once(void **state)
{
    (void)state;
    for (const struct run *run = runs; run < runs + ARRAY_LENGTH(runs); run++) {
        struct timeline timeline = timeline_of(run);
        for (int stack = 0; stack < STACKS; stack++) {
            expect_ms(run, "a stack", timeline.stack_seconds[stack], run->stack_ms[stack]);
            assert_int_equal(timeline.stack_samples[stack] > 0, run->stack_ms[stack] > 0);
        }
        expect_ms(run, "the total", timeline.total_seconds, run->total_ms);
        expect_ms(run, "the unsampled part", timeline.unsampled_seconds, run->unsampled_ms);
        if (timeline.threads != run->threads)
            fail_test("%s: %u threads", run->name, timeline.threads);
    }
}

static void a_long_sample_counts_as_the_ticks_that_it_covers(void **state)
{
    (void)state;
    const struct run run = {.samples = {{MAIN(LOOP_A, 0, 1)}, {MAIN(LOOP_B, 1, 100), .blocked = true}}};
    assert_int_equal(timeline_of(&run).stack_samples[LOOP_A], 1);
    assert_int_equal(timeline_of(&run).stack_samples[LOOP_B], 99 / 8);
}

static void only_a_parallel_run_has_contention(void **state)
{
    (void)state;
    const struct run serial = {.samples = {{MAIN(LOOP_A, 0, 100), .queued_ns = MS(30)}}};
    const struct run parallel = {.samples = {{MAIN(LOOP_A, 0, 100), .queued_ns = MS(30)},
                                             {WORKER(BARRIER, 0, 50), .queued_ns = MS(15)},
                                             {WORKER(BARRIER, 50, 100), .blocked = true}}};
    assert_true(timeline_of(&serial).contention == 0);
    assert_near(timeline_of(&parallel).contention, 45.0 / 150, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_instant_counts_once),
        cmocka_unit_test(a_long_sample_counts_as_the_ticks_that_it_covers),
        cmocka_unit_test(only_a_parallel_run_has_contention),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
