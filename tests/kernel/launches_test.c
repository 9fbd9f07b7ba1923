/* Launch costs, warm data, launches that differ, and mappings that cannot be, on the GPU of round.yaml. */
#include "tests/kernel/fixture.h"

#include <math.h>

static const uint64_t MIB = 1 << 20;

/* A kernel that reads a whole array in each iteration of `parent`. */
static uint32_t add_reader(struct profile *profile, uint32_t parent, uint32_t array)
{
    uint64_t bytes = profile->arrays.items[array].bytes;
    uint32_t loop = add_loop(profile, parent, bytes / 8);
    struct strided access = {.node = loop, .array = array};
    access.steps[profile->nodes.items[loop].depth - 1] = 8;
    add_strided(profile, access);
    add_use(profile, loop, array, bytes, 0);
    return loop;
}

static uint32_t repeated_reader(struct profile *profile, uint64_t launches, uint64_t bytes)
{
    *profile = sketch_start(0);
    uint32_t steps = add_loop(profile, PROFILE_ROOT, launches);
    return add_reader(profile, steps, sketch_array(profile, "a", bytes));
}

static void launches_cost_their_period_gap_or_wait(void **state)
{
    (void)state;
    struct profile profile;
    struct kernel_request request = {.node = repeated_reader(&profile, 100, 256)};
    struct kernel_estimate tiny = estimate(&profile, round_gpu(NULL), request);
    assert_int_equal(tiny.launches, 100);
    assert_int_equal(tiny.bound, BOUND_LAUNCH);
    assert_near(tiny.kernel_seconds + tiny.launch_seconds, 100 * 5e-6, 1e-9);
    repeated_reader(&profile, 100, 64 * MIB);
    assert_near(estimate(&profile, round_gpu(NULL), request).launch_seconds, 100 * 1e-6, 1e-9);
    request.launch = LAUNCH_SYNCED;
    assert_near(estimate(&profile, round_gpu(NULL), request).launch_seconds, 100 * 10e-6, 1e-9);
    *LIST_PUSH(&test_arena, profile.nodes.items[request.node].reductions) =
        (struct reduction){"sum", UPDATE_ADD, 8, true};
    assert_near(estimate(&profile, round_gpu(NULL), request).launch_seconds, 100 * 20e-6, 1e-9);
}

/* L2 has 4 MiB. It keeps everything up to half of that, and nothing from there to all of it. */
static void data_stays_warm_while_it_fits(void **state)
{
    (void)state;
    static const struct {
        uint64_t launches, mebibytes;
        double cycle_bytes, missing;
    } cases[] = {
        {10, 1, 0, 0},         {10, 3, 0, 0.5},      {10, 8, 0, 1},
        {10, 1, 3 << 20, 0.5}, {10, 1, INFINITY, 1}, {1, 1, 0, 1},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct profile profile;
        uint64_t bytes = cases[i].mebibytes * MIB;
        struct kernel_request request = {.node = repeated_reader(&profile, cases[i].launches, bytes),
                                         .reuse.cycle_bytes = cases[i].cycle_bytes};
        struct kernel_estimate result = estimate(&profile, round_gpu(NULL), request);
        double all_cold = (double)(cases[i].launches * bytes) / 100e9;
        assert_near(1 + result.bound_seconds[BOUND_DRAM] / all_cold, 1 + cases[i].missing, 1e-3);
        assert_true((result.cold_seconds > 0) == (cases[i].missing < 1));
    }
}

static void a_kernel_that_moves_on_through_an_array_is_cold(void **state)
{
    (void)state;
    struct profile profile;
    uint32_t loop = repeated_reader(&profile, 10, MIB);
    profile.arrays.items[0].bytes = 10 * MIB;
    profile.accesses.items[0].pattern.strides.items[0].step = (int64_t)MIB;
    add_use(&profile, loop - 1, 0, 10 * MIB, 0);
    assert_near(cycles(&profile, loop, NULL, BOUND_DRAM), 10.0 * (double)MIB / 100, 1e-3);
}

/* Each step runs: small, small again, large. Only the second finds its array warm. */
static void another_kernel_warms_or_evicts_an_array(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t steps = add_loop(&profile, PROFILE_ROOT, 10), small = sketch_array(&profile, "small", MIB),
             kernels[3];
    kernels[0] = add_reader(&profile, steps, small);
    kernels[1] = add_reader(&profile, steps, small);
    kernels[2] = add_reader(&profile, steps, sketch_array(&profile, "large", 16 * MIB));
    sketch_finish(&profile);
    const double missing_mebibytes[] = {10, 0, 160};
    for (size_t i = 0; i < 3; i++) {
        struct kernel_request request = {.node = kernels[i],
                                         .reuse = reuse_among(&test_arena, &profile, kernels[i], kernels, 3)};
        assert_near(request.reuse.cycle_bytes, 17.0 * (double)MIB, 0);
        double seconds = estimate(&profile, round_gpu(NULL), request).bound_seconds[BOUND_DRAM];
        assert_near(1 + seconds * 100e9 / (double)MIB, 1 + missing_mebibytes[i], 1e-3);
    }
}

static void add_sample(struct profile *profile, uint32_t loop, uint64_t weight, uint64_t trips)
{
    struct call_sample *sample = LIST_PUSH(&test_arena, profile->nodes.items[loop].samples);
    sample->weight = weight;
    *LIST_PUSH(&test_arena, sample->index) = 0;
    *LIST_PUSH(&test_arena, sample->nodes) = (struct node_count){loop, 1, trips};
    uint32_t body = (uint32_t)(body_of(profile, loop) - profile->segments.items);
    *LIST_PUSH(&test_arena, sample->segments) = (struct segment_count){body, trips};
}

/* Nine launches of one block and one of 91: the busiest unit runs 9 + 10 blocks, where the mean launch
 * gives 10. */
static void launches_that_differ_are_priced_apart(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t loop = add_loop(&profile, add_loop(&profile, PROFILE_ROOT, 10), 2560);
    body_of(&profile, loop)->ops[OP_FP64_ADD] = 1000;
    const double block_cycles = 8 * 1000 * 4;
    add_sample(&profile, loop, 9, 256);
    add_sample(&profile, loop, 1, UINT64_C(91) * 256);
    assert_near(cycles(&profile, loop, NULL, BOUND_COMPUTE), 19 * block_cycles, 1e-9);
    /* Samples that missed the large launch must not hide its work. */
    profile.nodes.items[loop].samples.count = 0;
    add_sample(&profile, loop, 10, 256);
    assert_near(cycles(&profile, loop, NULL, BOUND_COMPUTE), 10 * block_cycles, 1e-9);
}

static void a_loop_without_iterations_costs_only_its_launch(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    struct kernel_request request = {.node = add_loop(&profile, PROFILE_ROOT, 0)};
    struct kernel_estimate result = estimate(&profile, round_gpu(NULL), request);
    assert_int_equal(result.bound, BOUND_LAUNCH);
    assert_true(result.threads == 0);
    assert_near(result.kernel_seconds + result.launch_seconds, 5e-6, 1e-9);
}

static void the_default_block_shrinks_to_use_every_unit(void **state)
{
    (void)state;
    static const struct {
        uint64_t threads;
        uint32_t block;
    } cases[] = {{1000000, 256}, {10240, 256}, {10239, 128}, {100, 64}};
    struct target target = round_gpu(NULL);
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct profile profile = sketch_start(0);
        struct kernel_request request = {.node = add_loop(&profile, PROFILE_ROOT, cases[i].threads),
                                         .mapping.collapse = 1};
        sketch_finish(&profile);
        struct kernel_estimate result;
        struct error error;
        assert_true(kernel_estimate(&profile, &target, &request, &result, &error));
        assert_int_equal(result.block[0], cases[i].block);
    }
}

static void impossible_mappings_say_why(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t outer = add_loop(&profile, PROFILE_ROOT, 10), middle = add_loop(&profile, outer, 10);
    uint32_t leaf = add_loop(&profile, middle, 10), folded = add_loop(&profile, middle, 10);
    profile.nodes.items[folded].folded = true;
    sketch_finish(&profile);
    assert_int_equal(kernel_collapse_limit(&profile, outer), 2);
    const struct {
        struct kernel_request request;
        const char *message;
    } cases[] = {
        {{.node = outer, .mapping = {3, .block = {0}}}, "the loop at line 20 has 2 loops directly inside it"},
        {{.node = leaf, .mapping = {2, .block = {0}}}, "inside the one at line 30"},
        {{.node = outer, .mapping = {0, .block = {0}}}, "at least 1"},
        {{.node = outer, .mapping = {2, .block = {64, 32}}}, "2048 threads is too large for round"},
        {{.node = outer, .mapping = {2, .block = {1 << 16, 1 << 16}}}, "4294967296 threads"},
        {{.node = outer, .mapping = {1, .block = {16, 16}}}, "2 dimensions, but collapse is 1"},
        {{.node = folded, .mapping = {1, .block = {0}}}, "its work is unknown"},
        {{.node = PROFILE_ROOT, .mapping = {1, .block = {0}}}, "only a loop"},
    };
    struct target target = round_gpu(NULL);
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct kernel_estimate result;
        struct error error;
        assert_false(kernel_estimate(&profile, &target, &cases[i].request, &result, &error));
        assert_contains(error.message, cases[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(launches_cost_their_period_gap_or_wait),
        cmocka_unit_test(data_stays_warm_while_it_fits),
        cmocka_unit_test(a_kernel_that_moves_on_through_an_array_is_cold),
        cmocka_unit_test(another_kernel_warms_or_evicts_an_array),
        cmocka_unit_test(launches_that_differ_are_priced_apart),
        cmocka_unit_test(a_loop_without_iterations_costs_only_its_launch),
        cmocka_unit_test(the_default_block_shrinks_to_use_every_unit),
        cmocka_unit_test(impossible_mappings_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, release_arena);
}
