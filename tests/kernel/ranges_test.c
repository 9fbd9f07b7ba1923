/* Ranges, the evidence for a target, and fp64 done as fp32. */
#include "tests/kernel/fixture.h"

enum { N = 1 << 24 };

struct gather {
    struct profile profile;
    uint32_t loop, values, indices;
};

/* For each i: one fp64 value and one 4-byte integer are read, and 100 fused fp64 operations done. */
static struct gather mixed_loop(void)
{
    struct gather kernel = {.profile = sketch_start(0)};
    struct profile *profile = &kernel.profile;
    kernel.loop = add_loop(profile, PROFILE_ROOT, N);
    kernel.values = sketch_array(profile, "values", 8ull * N);
    kernel.indices = sketch_array(profile, "indices", 4ull * N);
    add_strided(profile, (struct strided){kernel.loop, kernel.values, ACCESS_LOAD, .steps = {8}});
    add_strided(profile, (struct strided){kernel.loop, kernel.indices, ACCESS_LOAD, 4, .steps = {4}})
        ->floating = false;
    add_use(profile, kernel.loop, kernel.values, 8ull * N, 0);
    add_use(profile, kernel.loop, kernel.indices, 4ull * N, 0);
    body_of(profile, kernel.loop)->ops[OP_FP64_FUSED] = 100;
    sketch_finish(profile);
    return kernel;
}

static void fp32_halves_only_the_fp64_arrays_and_moves_the_arithmetic(void **state)
{
    (void)state;
    struct gather kernel = mixed_loop();
    struct profile narrow = profile_as_fp32(&test_arena, &kernel.profile);
    assert_int_equal(narrow.arrays.items[kernel.values].bytes, 4ull * N);
    assert_int_equal(narrow.arrays.items[kernel.indices].bytes, 4ull * N);
    assert_near(cycles(&narrow, kernel.loop, NULL, BOUND_DRAM), 8.0 * N / 100, 0.01);
    assert_near(cycles(&narrow, kernel.loop, NULL, BOUND_COMPUTE), 100.0 * N / (10 * 64), 0.01);
    /* The original is as it was. */
    assert_near(cycles(&kernel.profile, kernel.loop, NULL, BOUND_DRAM), 12.0 * N / 100, 0.01);
    assert_near(cycles(&kernel.profile, kernel.loop, NULL, BOUND_COMPUTE), 100.0 * N / (10 * 8), 0.01);
}

static void an_array_of_mixed_structures_keeps_its_layout(void **state)
{
    (void)state;
    struct gather kernel = mixed_loop();
    kernel.profile.accesses.items[1].array = kernel.values;
    struct profile narrow = profile_as_fp32(&test_arena, &kernel.profile);
    assert_int_equal(narrow.arrays.items[kernel.values].bytes, 8ull * N);
    assert_int_equal(narrow.accesses.items[0].width, 8);
}

static void less_evidence_gives_a_wider_range(void **state)
{
    (void)state;
    const struct {
        struct target target;
        enum support support;
    } cases[] = {
        {load_target("h100", NULL), SUPPORT_GOOD},
        {load_target("gen9", NULL), SUPPORT_LITTLE},
        {load_target("h100", "l2_size=100MiB"), SUPPORT_CHANGED},
        {round_gpu(NULL), SUPPORT_NONE},
    };
    struct gather kernel = mixed_loop();
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        assert_int_equal(target_support(&cases[i].target), cases[i].support);
        struct kernel_estimate result =
            estimate(&kernel.profile, cases[i].target, (struct kernel_request){.node = kernel.loop});
        double seconds = result.kernel_seconds + result.launch_seconds;
        assert_true(0 < result.low_seconds && result.low_seconds < seconds && seconds < result.high_seconds);
        for (enum bound bound = 0; bound < BOUND_COUNT && i > 0; bound++) {
            struct error_range good = error_range_of(bound, SUPPORT_GOOD),
                               wider = error_range_of(bound, cases[i].support);
            assert_true(wider.low < good.low && wider.high > good.high);
        }
    }
}

/* Each thread walks along a row of its own, and a wave's 10,240 granules overflow L2. */
static void a_range_allows_for_warps_that_drift_apart(void **state)
{
    (void)state;
    enum { ROWS = 40960, LENGTH = 64 };
    struct profile profile = sketch_start(0);
    uint32_t rows = add_loop(&profile, PROFILE_ROOT, ROWS), walk = add_loop(&profile, rows, LENGTH);
    uint32_t array = sketch_array(&profile, "a", 8ull * ROWS * LENGTH);
    add_strided(&profile, (struct strided){walk, array, ACCESS_LOAD, .steps = {8ll * LENGTH, 8}});
    struct kernel_estimate result = estimate(&profile, round_gpu("l1_size=0,l2_size=64KiB,unroll=1"),
                                             (struct kernel_request){.node = rows});
    double once = 8.0 * ROWS * LENGTH / 100e9;
    assert_near(result.kernel_seconds, 8 * once, 0.02);
    double drifting = result.low_seconds / error_range_of(BOUND_DRAM, SUPPORT_NONE).low;
    assert_true(once < drifting && drifting < 1.5 * once); /* L2 and latency are then close behind */
}

static void a_range_allows_for_an_untuned_reduction(void **state)
{
    (void)state;
    struct gather kernel = mixed_loop();
    struct kernel_request request = {.node = kernel.loop};
    struct kernel_estimate plain = estimate(&kernel.profile, round_gpu(NULL), request);
    *LIST_PUSH(&test_arena, kernel.profile.nodes.items[kernel.loop].reductions) =
        (struct reduction){.width = 8};
    struct kernel_estimate reducing = estimate(&kernel.profile, round_gpu(NULL), request);
    assert_near(reducing.low_seconds, plain.low_seconds, 0.02);
    assert_near(reducing.high_seconds, 2 * plain.high_seconds, 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fp32_halves_only_the_fp64_arrays_and_moves_the_arithmetic),
        cmocka_unit_test(an_array_of_mixed_structures_keeps_its_layout),
        cmocka_unit_test(less_evidence_gives_a_wider_range),
        cmocka_unit_test(a_range_allows_for_warps_that_drift_apart),
        cmocka_unit_test(a_range_allows_for_an_untuned_reduction),
    };
    return cmocka_run_group_tests(tests, NULL, release_arena);
}
