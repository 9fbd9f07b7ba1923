/* Pipelines over streams, against times worked by hand and against a simulation. */
#include "model/projection/streams.h"
#include "tests/projection/jobs.h"

#include <math.h>

/* 16 items. On one stream they take 16 times the three stages. Where an engine is kept busy they take one
 * whole item and 15 of that engine's turns. */
static void times_match_those_worked_by_hand(void **state)
{
    (void)state;
    static const uint32_t streams[] = {1, 4, 8};
    static const struct {
        const char *name;
        uint32_t copy_engines;
        bool concurrent;
        struct stages stages;
        double seconds[ARRAY_LENGTH(streams)];
        enum engine bound; /* on 8 streams */
    } cases[] = {
        {"copy in", 2, false, {6, 2, 1, 2}, {144, 9 + 15 * 6, 9 + 15 * 6}, ENGINE_COPY_IN},
        {"kernels", 2, false, {1, 5, 2, 1}, {128, 8 + 15 * 5, 8 + 15 * 5}, ENGINE_KERNELS},
        {"copy out", 2, false, {2, 1, 7, 1}, {160, 10 + 15 * 7, 10 + 15 * 7}, ENGINE_COPY_OUT},
        {"one engine for both ways", 1, false, {4, 5, 3, 5}, {192, 12 + 15 * 7, 12 + 15 * 7}, ENGINE_COPIES},
        {"no engine, no overlap", 0, false, {4, 5, 3, 5}, {192, 192, 192}, ENGINE_COPIES},
        /* The last stream starts 3 or 7 copies late, and then does its 4 or 2 items in turn. */
        {"kernels share the device", 2, true, {1, 14, 1, 0.5}, {256, 3 + 4 * 16, 7 + 2 * 16}, ENGINE_STREAMS},
        {"until they fill it", 2, true, {1, 14, 1, 3}, {256, 3 * 3 + 4 * 16, 16 + 15 * 3}, ENGINE_KERNELS},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct target target = {.copy_engines = cases[i].copy_engines,
                                .concurrent_kernels = cases[i].concurrent};
        struct pipeline_time time = {0};
        for (size_t j = 0; j < ARRAY_LENGTH(streams); j++) {
            time = pipeline_time(&target, cases[i].stages, 16, streams[j]);
            if (time.seconds != cases[i].seconds[j])
                fail_test("%s on %u streams: %g", cases[i].name, streams[j], time.seconds);
        }
        assert_int_equal(time.bound, cases[i].bound);
    }
}

enum { STAGES = 3, MOST_STREAMS = 8 };

/* Each stage of an item starts when its stream and its engine are both free. */
static double simulated(const double seconds[STAGES], uint32_t items, uint32_t streams)
{
    double engine_free[STAGES] = {0}, stream_free[MOST_STREAMS] = {0};
    for (uint32_t item = 0; item < items; item++)
        for (int stage = 0; stage < STAGES; stage++)
            engine_free[stage] = stream_free[item % streams] =
                fmax(engine_free[stage], stream_free[item % streams]) + seconds[stage];
    return engine_free[STAGES - 1];
}

static void the_formula_matches_a_simulation(void **state)
{
    (void)state;
    const struct target target = {.copy_engines = 2};
    for (unsigned digits = 0; digits < 64; digits++)
        for (uint32_t streams = 1; streams <= MOST_STREAMS; streams++)
            for (uint32_t items = 1; items < 12; items++) {
                const double seconds[STAGES] = {digits & 3, 1 + (digits >> 2 & 3), digits >> 4};
                struct stages stages = {seconds[0], seconds[1], seconds[2], seconds[1]};
                assert_near(pipeline_time(&target, stages, items, streams).seconds,
                            simulated(seconds, items, streams), 1e-12);
            }
}

#define PINNED                                                                           \
    CARD " --offload app.c:30 --host-memory pinned --set pinned_to_device=10GB/s --set " \
         "pinned_from_device=20GB/s"

/* For each of 100 frames the host reads y and fills x; with `feedback`, x needs the frame before. */
static struct profile frames_job(bool feedback)
{
    struct profile profile = sketch_start(1);
    sketch_array(&profile, "x", ARRAY_BYTES);
    sketch_access(&profile, (struct access_sketch){.line = 2,
                                                   .array = sketch_array(&profile, "y", ARRAY_BYTES),
                                                   .kind = ACCESS_STORE});
    uint32_t frames = sketch_loop(
        &profile, (struct loop_sketch){PROFILE_ROOT, STEP_LINE, 100, .sequential = true, .cpu_seconds = 1});
    uint32_t input = sketch_loop(&profile, (struct loop_sketch){frames, 25, CELLS, .sequential = true});
    if (feedback)
        sketch_sweep(&profile, input, Y, ACCESS_LOAD);
    sketch_sweep(&profile, input, X, ACCESS_STORE);
    uint32_t kernel =
        sketch_loop(&profile, (struct loop_sketch){frames, STREAM_LINE, CELLS, .cpu_seconds = 1});
    sketch_sweep(&profile, kernel, X, ACCESS_LOAD);
    sketch_sweep(&profile, kernel, Y, ACCESS_STORE);
    sketch_sweep(&profile, sketch_loop(&profile, (struct loop_sketch){frames, 40, CELLS, .sequential = true}),
                 Y, ACCESS_LOAD);
    return profile;
}

static void frames_overlap_at_the_pace_of_the_slower_copy(void **state)
{
    (void)state;
    struct profile profile = frames_job(false);
    json_t *serial = projected(&profile, PINNED " --streams 1");
    double kernel =
        (number_at(serial, "program.kernel_seconds") + number_at(serial, "program.launch_seconds")) / 100;
    double frame = 8.01e-3 + kernel + 4.01e-3;
    assert_near(number_at(serial, "program.projected_seconds"), 100 * frame, 1e-9);
    json_t *piped = projected(&profile, PINNED " --streams 4");
    assert_near(number_at(piped, "program.projected_seconds"), frame + 99 * 8.01e-3, 1e-9);
    assert_string_equal(string_at(piped, "pipelines.0.bound"), "copy-in");
    assert_near(number_at(projected(&profile, PINNED " --streams 8 --set copy_engines=1"),
                          "program.projected_seconds"),
                frame + 99 * 12.02e-3, 1e-9);
    assert_contains(unwrapped(shell_ok("offgauge project app.profile " PINNED " --streams 4").out),
                    "copying in sets the pace");
}

static void frames_that_need_the_last_result_overlap_only_in_pieces(void **state)
{
    (void)state;
    struct profile profile = frames_job(true);
    json_t *projection = projected(&profile, PINNED " --streams 4");
    assert_string_equal(string_at(projection, "pipelines.0.over"), "pieces");
    /* Four quarters go in, at 2.01 ms each, and then the last quarter is worked on and comes out in 1.01 ms.
     */
    assert_near(number_at(projection, "program.projected_seconds"), 100 * (4 * 2.01e-3 + 1.01e-3), 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_match_those_worked_by_hand),
        cmocka_unit_test(the_formula_matches_a_simulation),
        cmocka_unit_test(frames_overlap_at_the_pace_of_the_slower_copy),
        cmocka_unit_test(frames_that_need_the_last_result_overlap_only_in_pieces),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
