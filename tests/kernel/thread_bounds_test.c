/* Compute, latency and dispatch on the GPU of round.yaml, where a warp's fp64 operation takes a unit 4 cycles
 * and has a latency of 20. */
#include "tests/kernel/fixture.h"

enum { CHAIN = 10000 };

/* Each thread runs a loop of dependent fp64 multiply-adds. Gives the outer loop; the inner is the next node.
 */
static uint32_t chains(struct profile *profile, uint64_t threads)
{
    *profile = sketch_start(0);
    uint32_t outer = add_loop(profile, PROFILE_ROOT, threads), inner = add_loop(profile, outer, CHAIN);
    struct segment *body = body_of(profile, inner);
    body->ops[OP_FP64_FUSED] = body->chain[OP_FP64_FUSED] =
        profile->nodes.items[inner].carried[OP_FP64_FUSED] = 1;
    profile->nodes.items[inner].constant_trips = true;
    return outer;
}

static void the_busiest_unit_sets_the_compute_bound(void **state)
{
    (void)state;
    static const struct {
        uint64_t threads;
        double warps; /* on the busiest unit, rounded up to its 4 schedulers */
    } cases[] = {{1, 4}, {256, 8}, {2560, 8}, {2816, 16}, {256000, 800}};
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct profile profile;
        uint32_t loop = chains(&profile, cases[i].threads);
        assert_near(cycles(&profile, loop, NULL, BOUND_COMPUTE), cases[i].warps * CHAIN * 4, 1e-9);
    }
}

static void each_operation_goes_to_its_pipe(void **state)
{
    (void)state;
    static const struct {
        enum op op;
        double cycles;
    } cases[] = {{OP_FP32_ADD, 0.5},
                 {OP_INT_MULTIPLY, 1},
                 {OP_CONVERT64, 4},
                 {OP_FP64_DIVIDE, 8 * 4},
                 {OP_FP32_EXP, 5 * 0.5}};
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct profile profile = sketch_start(0);
        uint32_t loop = add_loop(&profile, PROFILE_ROOT, 2560);
        body_of(&profile, loop)->ops[cases[i].op] = 1000;
        assert_near(cycles(&profile, loop, NULL, BOUND_COMPUTE), 8 * 1000 * cases[i].cycles, 1e-9);
        assert_near(cycles(&profile, loop, "pipe_efficiency=50%", BOUND_COMPUTE), 16 * 1000 * cases[i].cycles,
                    1e-9);
    }
}

static void latency_is_the_chain_times_the_waves(void **state)
{
    (void)state;
    static const struct {
        uint64_t blocks; /* 40 are resident */
        double waves;
    } cases[] = {{1, 1}, {40, 1}, {41, 2}, {160, 4}, {400, 10.5}};
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct profile profile;
        uint32_t loop = chains(&profile, 256 * cases[i].blocks);
        assert_near(cycles(&profile, loop, NULL, BOUND_LATENCY), cases[i].waves * CHAIN * 20, 0.01);
    }
}

static void registers_cost_waves(void **state)
{
    (void)state;
    struct profile profile;
    uint32_t loop = chains(&profile, UINT64_C(256) * 40);
    profile.nodes.items[loop].live_words = 112;
    struct kernel_estimate heavy = estimate(&profile, round_gpu(NULL), (struct kernel_request){.node = loop});
    assert_int_equal(heavy.registers, 128);
    assert_near(heavy.occupancy, 0.5, 0);
    assert_near(heavy.bound_seconds[BOUND_LATENCY], 2 * CHAIN * 20e-9, 0.01);
    /* A compiler that is told the block's size makes the kernel fit it. */
    struct kernel_request large = {.node = loop, .mapping.block = {1024}};
    assert_int_equal(estimate(&profile, round_gpu(NULL), large).registers, 64);
}

/* One warp walks down the columns of a matrix, so each load is a new line from DRAM: 500 cycles, and 2 for
 * its 128 bytes on the link to L2. */
static uint32_t column_walk(struct profile *profile)
{
    *profile = sketch_start(0);
    uint32_t outer = add_loop(profile, PROFILE_ROOT, 32), inner = add_loop(profile, outer, 4096);
    add_strided(profile, (struct strided){inner, sketch_array(profile, "a", UINT64_C(4096) * 128), .width = 4,
                                          .steps = {4, 128}});
    return outer;
}

static void loads_overlap_as_far_as_the_compiler_can_tell(void **state)
{
    (void)state;
    struct profile profile;
    uint32_t loop = column_walk(&profile);
    struct node *inner = &profile.nodes.items[loop + 1];
    assert_near(cycles(&profile, loop, NULL, BOUND_LATENCY), 4096 / 4.0 * (500 + 4 * 2), 0.05);
    inner->constant_trips = true;
    assert_near(cycles(&profile, loop, NULL, BOUND_LATENCY), 4096 / 16.0 * (500 + 16 * 2), 0.1);
    inner->data_exit = true;
    assert_near(cycles(&profile, loop, NULL, BOUND_LATENCY), 4096 * 502, 0.05);
    inner->data_exit = false;
    inner->aliasing = true;
    add_strided(&profile, (struct strided){loop + 1, sketch_array(&profile, "sums", 128), ACCESS_STORE, 4,
                                           .steps = {4, 0}});
    assert_near(cycles(&profile, loop, NULL, BOUND_LATENCY), 4096 * 502, 0.05);
}

static void a_dependent_load_waits_again(void **state)
{
    (void)state;
    struct profile profile;
    uint32_t loop = column_walk(&profile), other = sketch_array(&profile, "b", UINT64_C(4096) * 128);
    struct access *second =
        add_strided(&profile, (struct strided){loop + 1, other, .width = 4, .steps = {4, 128}});
    assert_near(cycles(&profile, loop, "unroll=1", BOUND_LATENCY), 4096 * 504, 0.05);
    second->stage = 1;
    assert_near(cycles(&profile, loop, "unroll=1", BOUND_LATENCY), 4096 * 2 * 502, 0.05);
}

/* Only the lanes in `mask`, of each 64, run the inner loop. */
static uint32_t guarded_chains(struct profile *profile, uint64_t mask)
{
    uint32_t loop = chains(profile, 256000);
    struct node *inner = &profile->nodes.items[loop + 1];
    struct segment *body = body_of(profile, loop + 1);
    inner->calls = UINT64_C(4000) * (uint64_t)__builtin_popcountll(mask);
    inner->iterations = body->count = inner->calls * CHAIN;
    struct window *window = add_window(profile, loop);
    struct lane_counts *lanes = LIST_PUSH(&test_arena, window->segments);
    lanes->segment = (uint32_t)(body - profile->segments.items);
    for (int lane = 0; lane < WINDOW_LANES; lane++)
        *LIST_PUSH(&test_arena, lanes->counts) = (mask >> lane & 1) * CHAIN;
    return loop;
}

static void a_warp_pays_for_its_idle_lanes(void **state)
{
    (void)state;
    const double all_warps = 800.0 * CHAIN * 4;
    struct profile profile;
    uint32_t loop = guarded_chains(&profile, 0x1111111111111111);
    assert_near(cycles(&profile, loop, NULL, BOUND_COMPUTE), all_warps, 0.02);
    struct kernel_request ideal = {.node = loop, .port = PORT_IDEAL};
    assert_near(estimate(&profile, round_gpu(NULL), ideal).bound_seconds[BOUND_COMPUTE], all_warps / 4e9,
                0.02);
    loop = guarded_chains(&profile, 0xffffffff);
    assert_near(cycles(&profile, loop, NULL, BOUND_COMPUTE), all_warps / 2, 0.02);
    /* With warps of 64, half as many take twice as long each, and none is wholly idle. */
    assert_near(cycles(&profile, loop, "warp_width=64", BOUND_COMPUTE), all_warps, 0.02);
}

static void the_longest_thread_sets_the_latency(void **state)
{
    (void)state;
    struct profile profile;
    uint32_t loop = chains(&profile, 2560);
    struct node *inner = &profile.nodes.items[loop + 1];
    inner->most_trips = UINT64_C(50) * CHAIN;
    inner->trips.strides.items[0] = (struct stride){.seen = 2559, .matched = 10};
    assert_near(cycles(&profile, loop, NULL, BOUND_LATENCY), 50.0 * CHAIN * 20, 0.01);
}

/* Thread i runs i iterations, so the last block has twice the mean. */
static void a_triangle_loads_the_last_block_most(void **state)
{
    (void)state;
    struct profile profile;
    uint32_t loop = chains(&profile, 2560);
    struct node *inner = &profile.nodes.items[loop + 1];
    inner->most_trips = 2559;
    inner->iterations = body_of(&profile, loop + 1)->count = UINT64_C(2560) * 2559 / 2;
    inner->trips.strides.items[0] = (struct stride){1, 2559, 2559};
    assert_near(cycles(&profile, loop, NULL, BOUND_COMPUTE), 8 * 2559 * 4, 0.01);
    assert_near(cycles(&profile, loop, NULL, BOUND_LATENCY), 2559 * 20, 0.02);
}

/* Lanes take a branch in about 1 % of their iterations, so a warp does in 1 - 0.99^32 = 27.5 % of them. */
static void a_rare_branch_in_a_loop_is_common_for_a_warp(void **state)
{
    (void)state;
    struct profile profile;
    uint32_t loop = chains(&profile, 256000);
    struct window *window = add_window(&profile, loop);
    struct lane_counts *lanes = LIST_PUSH(&test_arena, window->segments);
    lanes->segment = (uint32_t)profile.segments.count;
    for (int lane = 0; lane < WINDOW_LANES; lane++)
        *LIST_PUSH(&test_arena, lanes->counts) = CHAIN / 100 + (lane % 2 ? 1 : -1);
    *LIST_PUSH(&test_arena, profile.segments) =
        (struct segment){.node = loop + 1, .count = UINT64_C(2560) * CHAIN, .ops[OP_FP64_ADD] = 100};
    assert_near(cycles(&profile, loop, NULL, BOUND_COMPUTE), 800.0 * CHAIN * 4 * (1 + 0.275 * 100), 0.01);
}

static void tiny_blocks_are_bound_by_dispatch(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    struct kernel_request request = {.node = add_loop(&profile, PROFILE_ROOT, 3200000),
                                     .mapping.block = {32}};
    struct kernel_estimate result = estimate(&profile, round_gpu(NULL), request);
    assert_int_equal(result.bound, BOUND_DISPATCH);
    assert_near(result.bound_seconds[BOUND_DISPATCH], 100000 * 2e-9, 1e-9);
}

/* 1000 rows of 20: numbered as one they fill 625 warps, and in blocks of 32x8 each row has a warp. */
static void a_block_with_rows_pads_them(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t rows = add_loop(&profile, PROFILE_ROOT, 1000);
    body_of(&profile, add_loop(&profile, rows, 20))->ops[OP_FP64_ADD] = 1000;
    struct target one_unit = round_gpu("compute_units=1");
    struct kernel_estimate flat =
        estimate(&profile, one_unit, (struct kernel_request){.node = rows, .mapping = {2, .block = {256}}});
    struct kernel_estimate tiled =
        estimate(&profile, one_unit, (struct kernel_request){.node = rows, .mapping = {2, .block = {32, 8}}});
    assert_near(flat.bound_seconds[BOUND_COMPUTE], 625 * 4000e-9, 0.01);
    assert_near(tiled.bound_seconds[BOUND_COMPUTE], 1000 * 4000e-9, 0.01);
    assert_near(tiled.threads, 20000, 0);
    assert_memory_equal(tiled.block, ((uint32_t[]){32, 8, 0}), sizeof tiled.block);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_busiest_unit_sets_the_compute_bound),
        cmocka_unit_test(each_operation_goes_to_its_pipe),
        cmocka_unit_test(latency_is_the_chain_times_the_waves),
        cmocka_unit_test(registers_cost_waves),
        cmocka_unit_test(loads_overlap_as_far_as_the_compiler_can_tell),
        cmocka_unit_test(a_dependent_load_waits_again),
        cmocka_unit_test(a_warp_pays_for_its_idle_lanes),
        cmocka_unit_test(the_longest_thread_sets_the_latency),
        cmocka_unit_test(a_triangle_loads_the_last_block_most),
        cmocka_unit_test(a_rare_branch_in_a_loop_is_common_for_a_warp),
        cmocka_unit_test(tiny_blocks_are_bound_by_dispatch),
        cmocka_unit_test(a_block_with_rows_pads_them),
    };
    return cmocka_run_group_tests(tests, NULL, release_arena);
}
