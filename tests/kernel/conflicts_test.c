/* Channels, sets, rows, translation, a split L2, spills and scalar loads, on the GPU of round.yaml. */
#include "tests/kernel/fixture.h"

enum { N = 40960, WARPS = N / 32, UNIT_WARPS = WARPS / 10 };

struct loop {
    struct profile profile;
    uint32_t node;
};

/* N threads each load 8 bytes, `stride` apart. */
static struct loop strided_loop(int64_t stride, uint64_t launches)
{
    struct loop loop = {.profile = sketch_start(0)};
    loop.node = add_loop(&loop.profile, add_loop(&loop.profile, PROFILE_ROOT, launches), N);
    uint32_t array = sketch_array(&loop.profile, "a", N * (uint64_t)stride);
    add_strided(&loop.profile, (struct strided){loop.node, array, ACCESS_LOAD, .steps = {0, stride}});
    add_use(&loop.profile, loop.node, array, 8ull * N, 0);
    return loop;
}

static double strided_cycles(int64_t stride, const char *settings, enum bound bound)
{
    struct loop loop = strided_loop(stride, 1);
    return cycles(&loop.profile, loop.node, settings, bound);
}

static void a_power_of_two_stride_leaves_channels_idle(void **state)
{
    (void)state;
    static const char channels[] = "channel_span=256,channel_conflict_limit=8";
    double plain = N * 64 / 100.0;
    assert_near(strided_cycles(1024, channels, BOUND_DRAM), 4 * plain, 0.01);
    assert_near(strided_cycles(1024, channels, BOUND_L2), 4 * N * 32 / 500.0, 0.01);
    assert_near(strided_cycles(65536, channels, BOUND_DRAM), 8 * plain, 0.01);
    assert_near(strided_cycles(1024 + 256, channels, BOUND_DRAM), plain, 0.01);
    assert_near(strided_cycles(1024, NULL, BOUND_DRAM), plain, 0.01);
}

static void only_a_row_that_gives_little_costs_more(void **state)
{
    (void)state;
    assert_near(strided_cycles(4096, "dram_row_cost=128", BOUND_DRAM), N * 128 / 100.0, 0.01);
    assert_near(strided_cycles(128, "dram_row_cost=128", BOUND_DRAM), N * 64 / 100.0, 0.01);
}

/* A tile 8 wide takes 64 bytes from each row, which would cost double if no neighbour shared the row. */
static void narrow_tiles_share_rows_only_in_part(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t rows = add_loop(&profile, PROFILE_ROOT, 1024), columns = add_loop(&profile, rows, 1024);
    add_strided(&profile, (struct strided){columns, sketch_array(&profile, "a", 8 << 20), ACCESS_LOAD,
                                           .steps = {8192, 8}});
    for (uint32_t width = 8; width <= 16; width *= 2) {
        struct kernel_request request = {.node = rows, .mapping = {2, .block = {width, 16}}};
        double seconds =
            estimate(&profile, round_gpu("dram_row_cost=128"), request).bound_seconds[BOUND_DRAM];
        assert_near(seconds, (width == 8 ? 1.414 : 1) * (8 << 20) / 100e9, 0.01);
    }
}

/* One warp walks along 32 rows. Its lines all fit in L1, but not in one of 64 sets. */
static double row_walk_sectors(int64_t row_bytes)
{
    struct profile profile = sketch_start(0);
    uint32_t rows = add_loop(&profile, PROFILE_ROOT, 32), walk = add_loop(&profile, rows, 1024);
    uint32_t array = sketch_array(&profile, "a", 32 * (uint64_t)row_bytes);
    add_strided(&profile, (struct strided){walk, array, ACCESS_LOAD, .steps = {row_bytes, 8}});
    return cycles(&profile, rows, "l1_size=32KiB,l1_sets=64,unroll=1", BOUND_L2) * 64 / 32;
}

static void rows_that_share_a_set_evict_each_other(void **state)
{
    (void)state;
    assert_near(row_walk_sectors(8192 + 128), 32 * 1024 / 4.0, 0.02);
    assert_near(row_walk_sectors(8192), 32 * 1024, 0.02);
}

static double random_cycles(const char *settings, enum bound bound)
{
    struct loop loop = strided_loop(32768, 1); /* 1280 MiB */
    scatter_level(loop.profile.accesses.items, 1);
    return cycles(&loop.profile, loop.node, settings, bound);
}

static void random_loads_beyond_the_reach_wait_for_translations(void **state)
{
    (void)state;
    static const char half[] = "page_size=64KiB,tlb_reach=640MiB,tlb_miss_cycles=10,tlb_miss_latency=100";
    static const char all[] = "page_size=64KiB,tlb_reach=2GiB,tlb_miss_cycles=10,tlb_miss_latency=100";
    assert_near(random_cycles(half, BOUND_L2), UNIT_WARPS * 32 * (32 / 64.0 + 0.5 * 10), 0.02);
    assert_near(random_cycles(all, BOUND_L2), random_cycles(NULL, BOUND_L2), 0);
    assert_near(strided_cycles(8, "page_size=64KiB,tlb_reach=64KiB,tlb_miss_cycles=10", BOUND_L2),
                strided_cycles(8, NULL, BOUND_L2), 0);
    static const char slow[] = "page_size=64KiB,tlb_reach=640MiB,tlb_miss_latency=100";
    assert_near(random_cycles(slow, BOUND_LATENCY) - random_cycles(NULL, BOUND_LATENCY), 4 * 100, 0.01);
}

/* A warp's two lines are both near in one case of four. There are four waves. */
static void warm_data_is_mostly_in_the_far_half_of_a_split_l2(void **state)
{
    (void)state;
    struct loop warm = strided_loop(8, 10);
    double more = cycles(&warm.profile, warm.node, "l2_far_latency=400", BOUND_LATENCY) -
                  cycles(&warm.profile, warm.node, NULL, BOUND_LATENCY);
    assert_near(more, 10 * 4 * 0.75 * (400 - 200), 0.01);
    assert_near(strided_cycles(8, "l2_far_latency=400", BOUND_LATENCY),
                strided_cycles(8, NULL, BOUND_LATENCY), 0);
}

static void each_partition_of_l2_fetches_what_all_threads_share(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t threads = add_loop(&profile, PROFILE_ROOT, N), walk = add_loop(&profile, threads, 10000);
    add_strided(&profile,
                (struct strided){walk, sketch_array(&profile, "table", 80000), ACCESS_LOAD, .steps = {0, 8}});
    assert_near(cycles(&profile, threads, "l2_partitions=4", BOUND_DRAM), 4 * 80000 / 100.0, 0.01);
    assert_near(strided_cycles(8, "l2_partitions=4", BOUND_DRAM), 8 * N / 100.0, 0.01);
}

/* Of 16 + 279 words, 255 have registers. A unit then holds one block, whose spills take 40 KiB. */
static void values_beyond_the_registers_go_through_l1_and_then_l2(void **state)
{
    (void)state;
    struct loop loop = strided_loop(8, 1);
    loop.profile.nodes.items[loop.node].live_words = 279;
    assert_near(cycles(&loop.profile, loop.node, NULL, BOUND_L1), UNIT_WARPS * (2 + 2 * 40), 0.01);
    assert_near(cycles(&loop.profile, loop.node, NULL, BOUND_L2), 8 * N / 500.0, 0.01);
    assert_near(cycles(&loop.profile, loop.node, "l1_size=20KiB", BOUND_L2), WARPS * 40 * 0.5 * 128 / 250,
                0.01);
    loop.profile.nodes.items[loop.node].live_words = 239;
    assert_near(cycles(&loop.profile, loop.node, NULL, BOUND_L1), UNIT_WARPS * 2, 0.01);
}

static void a_scalar_unit_takes_the_loads_that_all_threads_share(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t threads = add_loop(&profile, PROFILE_ROOT, N), walk = add_loop(&profile, threads, 10);
    add_strided(&profile,
                (struct strided){walk, sketch_array(&profile, "weights", 80), ACCESS_LOAD, .steps = {0, 8}});
    add_strided(&profile,
                (struct strided){walk, sketch_array(&profile, "a", 8ull * N), ACCESS_LOAD, .steps = {8, 0}});
    assert_near(cycles(&profile, threads, NULL, BOUND_L1), UNIT_WARPS * 10 * (1 + 2), 0.01);
    assert_near(cycles(&profile, threads, "scalar_unit=true", BOUND_L1), UNIT_WARPS * 10 * 2, 0.01);
    profile.nodes.items[walk].aliasing = true;
    assert_near(cycles(&profile, threads, "scalar_unit=true", BOUND_L1), UNIT_WARPS * 10 * (1 + 2), 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_of_two_stride_leaves_channels_idle),
        cmocka_unit_test(only_a_row_that_gives_little_costs_more),
        cmocka_unit_test(narrow_tiles_share_rows_only_in_part),
        cmocka_unit_test(rows_that_share_a_set_evict_each_other),
        cmocka_unit_test(random_loads_beyond_the_reach_wait_for_translations),
        cmocka_unit_test(warm_data_is_mostly_in_the_far_half_of_a_split_l2),
        cmocka_unit_test(each_partition_of_l2_fetches_what_all_threads_share),
        cmocka_unit_test(values_beyond_the_registers_go_through_l1_and_then_l2),
        cmocka_unit_test(a_scalar_unit_takes_the_loads_that_all_threads_share),
    };
    return cmocka_run_group_tests(tests, NULL, release_arena);
}
