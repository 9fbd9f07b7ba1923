/* The bounds from L1 to DRAM and atomics, on the GPU of round.yaml: 10 units, 100 B of DRAM for each cycle.
 */
#include "tests/kernel/fixture.h"

/* 4000 blocks of 256: 32,000 warps, and 3,200 on each unit. */
static const uint64_t THREADS = 1024000;
static const double WARPS = 32000, UNIT_WARPS = 3200, BYTES = 8 * 1024000.0;

static uint32_t one_access(struct profile *profile, enum access_kind kind, int64_t step)
{
    *profile = sketch_start(0);
    uint32_t loop = add_loop(profile, PROFILE_ROOT, THREADS),
             array = sketch_array(profile, "a", THREADS * (uint64_t)step);
    add_strided(profile, (struct strided){loop, array, kind, .steps = {step}});
    add_use(profile, loop, array, kind == ACCESS_LOAD ? 8 * THREADS : 0,
            kind == ACCESS_LOAD ? 0 : 8 * THREADS);
    return loop;
}

static void strided_loads_pay_for_banks_sectors_and_granules(void **state)
{
    (void)state;
    static const struct {
        int64_t step;
        double l1_cycles, sectors, dram_bytes; /* for each warp */
    } cases[] = {
        {8, 2, 8, 256},      /* 64 words in 32 banks */
        {16, 4, 16, 512},    /* half of each sector is wasted */
        {128, 32, 32, 2048}, /* all lanes in one pair of banks */
        {136, 8, 32, 2048},  /* padding spreads the banks, and leaves 32 lines at 4 a cycle */
        {4096, 32, 32, 2048},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct profile profile;
        uint32_t loop = one_access(&profile, ACCESS_LOAD, cases[i].step);
        assert_near(cycles(&profile, loop, NULL, BOUND_L1), UNIT_WARPS * cases[i].l1_cycles, 1e-9);
        assert_near(cycles(&profile, loop, NULL, BOUND_L2), WARPS * cases[i].sectors * 32 / 500, 1e-9);
        assert_near(cycles(&profile, loop, NULL, BOUND_DRAM), WARPS * cases[i].dram_bytes / 100, 1e-4);
    }
}

static void a_power_of_two_stride_hits_one_bank_of_tags(void **state)
{
    (void)state;
    const char *banked = "l1_banks=0,l1_tags=1,l1_tag_banks=4";
    struct profile profile;
    uint32_t loop = one_access(&profile, ACCESS_LOAD, 4096 + 128);
    assert_near(cycles(&profile, loop, banked, BOUND_L1), UNIT_WARPS * 32, 1e-9);
    loop = one_access(&profile, ACCESS_LOAD, 4096);
    assert_near(cycles(&profile, loop, banked, BOUND_L1), UNIT_WARPS * 32 * 4, 1e-9);
}

static void a_narrow_link_to_l2_binds(void **state)
{
    (void)state;
    struct profile profile;
    uint32_t loop = one_access(&profile, ACCESS_LOAD, 8);
    assert_near(cycles(&profile, loop, "port_read_width=8", BOUND_L2), UNIT_WARPS * 256 / 8, 1e-9);
    loop = one_access(&profile, ACCESS_STORE, 8);
    assert_near(cycles(&profile, loop, "port_write_width=8", BOUND_L2), UNIT_WARPS * (2 + 256.0 / 8), 1e-9);
}

static void partly_written_sectors_cost_more_and_are_filled(void **state)
{
    (void)state;
    struct profile profile;
    uint32_t loop = one_access(&profile, ACCESS_STORE, 8);
    assert_near(cycles(&profile, loop, "dram_fill_size=160", BOUND_DRAM), BYTES / 100, 1e-4);
    loop = one_access(&profile, ACCESS_STORE, 16);
    assert_near(cycles(&profile, loop, NULL, BOUND_L2), WARPS * 16 * 2 * 32 / 250, 1e-9);
    assert_near(cycles(&profile, loop, NULL, BOUND_DRAM), 2 * BYTES / 100, 1e-4);
    assert_near(cycles(&profile, loop, "dram_fill_size=160", BOUND_DRAM), 4 * BYTES / 100, 1e-4);
    loop = one_access(&profile, ACCESS_STORE, 128);
    assert_near(cycles(&profile, loop, "dram_fill_size=160", BOUND_DRAM), (double)THREADS * 160 / 100, 1e-4);
}

static void dram_pays_for_efficiency_mixing_and_streams(void **state)
{
    (void)state;
    struct profile profile;
    uint32_t loop = one_access(&profile, ACCESS_LOAD, 8);
    add_strided(&profile,
                (struct strided){loop, sketch_array(&profile, "b", 8 * THREADS), ACCESS_STORE, .steps = {8}});
    const char *settings =
        "dram_read_efficiency=0.8,dram_write_efficiency=0.5,dram_mix_cost=0.25,dram_stream_cost=0.1";
    assert_near(cycles(&profile, loop, settings, BOUND_DRAM), BYTES * (1.25 + 2 + 0.25) * 1.1 / 100, 1e-4);
}

static void the_fields_of_a_structure_share_their_granules(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t loop = add_loop(&profile, PROFILE_ROOT, THREADS),
             array = sketch_array(&profile, "points", 32 * THREADS);
    for (int64_t field = 0; field < 4; field++)
        add_strided(&profile, (struct strided){loop, array, ACCESS_LOAD, .base = 8 * field, .steps = {32}});
    assert_near(cycles(&profile, loop, NULL, BOUND_DRAM), 4 * BYTES / 100, 1e-4);
    assert_near(cycles(&profile, loop, NULL, BOUND_L2), 4 * BYTES / 500, 1e-9);
    /* Each request touches 8 lines, at one a cycle. Merged in pairs, there are half as many. */
    assert_near(cycles(&profile, loop, "l1_banks=0,l1_tags=1", BOUND_L1), UNIT_WARPS * 4 * 8, 1e-9);
    assert_near(cycles(&profile, loop, "l1_banks=0,l1_tags=1,merged_access_size=16", BOUND_L1),
                UNIT_WARPS * 2 * 8, 1e-9);
}

/* Each thread sums a row of 1024 doubles. A unit holds 1024 threads, each on a line of its own: 128 KiB. */
static void l1_keeps_a_row_walk_only_if_all_its_lines_fit(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t rows = add_loop(&profile, PROFILE_ROOT, 10240), columns = add_loop(&profile, rows, 1024);
    double bytes = 10240.0 * 8192;
    add_strided(&profile,
                (struct strided){columns, sketch_array(&profile, "a", (uint64_t)bytes), .steps = {8192, 8}});
    assert_near(cycles(&profile, rows, NULL, BOUND_L2), bytes / 500, 0.01);
    assert_near(cycles(&profile, rows, "l1_size=64 KiB,unroll=1", BOUND_L2), 4 * bytes / 500, 0.01);
    assert_near(cycles(&profile, rows, "l1_size=64 KiB,unroll=2", BOUND_L2), 2 * bytes / 500, 0.01);
    assert_near(cycles(&profile, rows, "l1_size=64 KiB", BOUND_DRAM), bytes / 100, 0.01);
    /* One step of all threads is 640 KiB of granules. If L2 loses them too, each step costs granules. */
    assert_near(cycles(&profile, rows, "l1_size=0,l2_size=256 KiB,unroll=1", BOUND_DRAM), 8 * bytes / 100,
                0.01);
    assert_near(cycles(&profile, rows, "l1_size=0,l2_size=256 KiB,unroll=4", BOUND_DRAM), 2 * bytes / 100,
                0.01);
}

/* 64 planes of 2 MiB, of which each point reads three. */
static void a_stencil_reads_once_only_if_its_planes_fit(void **state)
{
    (void)state;
    const int64_t row = 4096, plane = 512 * row;
    struct profile profile = sketch_start(0);
    uint32_t z = add_loop(&profile, PROFILE_ROOT, 64),
             x = add_loop(&profile, add_loop(&profile, z, 512), 512);
    uint32_t array = sketch_array(&profile, "u", 66 * (uint64_t)plane);
    for (int64_t i = 0; i < 3; i++)
        add_strided(&profile, (struct strided){x, array, .base = i * plane, .steps = {plane, row, 8}});
    struct kernel_request request = {.node = z, .mapping.collapse = 3};
    double once = 66.0 * (double)plane / 100e9, thrice = 3 * 64.0 * (double)plane / 100e9;
    assert_near(estimate(&profile, round_gpu("l2_size=32 MiB"), request).bound_seconds[BOUND_DRAM], once,
                0.01);
    assert_near(estimate(&profile, round_gpu("l2_size=1 MiB"), request).bound_seconds[BOUND_DRAM], thrice,
                0.01);
    const char *with_llc = "l2_size=1 MiB,llc_size=32 MiB,llc_latency=300,llc_bandwidth=200 GB/s";
    struct kernel_estimate cached = estimate(&profile, round_gpu(with_llc), request);
    assert_near(cached.bound_seconds[BOUND_DRAM], once, 0.01);
    assert_near(cached.bound_seconds[BOUND_LLC], thrice / 2, 0.01);
    assert_int_equal(cached.bound, BOUND_LLC);
}

/* Each of 100 iterations in a thread seems to read the same element. */
static void a_footprint_overrules_only_an_uncertain_pattern(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t loop = add_loop(&profile, PROFILE_ROOT, THREADS),
             array = sketch_array(&profile, "a", 80 * THREADS);
    struct access *access =
        add_strided(&profile, (struct strided){add_loop(&profile, loop, 100), array, .steps = {8, 0}});
    add_use(&profile, loop, array, 80 * THREADS, 0);
    assert_near(cycles(&profile, loop, NULL, BOUND_DRAM), BYTES / 100, 1e-3);
    access->pattern.strides.items[1].matched = 90;
    assert_near(cycles(&profile, loop, NULL, BOUND_DRAM), 10 * BYTES / 100, 1e-3);
    profile.nodes.items[loop].uses.count = 0;
    add_use(&profile, loop, array, 4 * THREADS, 0);
    assert_near(cycles(&profile, loop, NULL, BOUND_DRAM), BYTES / 2 / 100, 1e-3);
    access->pattern.strides.items[1].matched = 100;
    assert_near(cycles(&profile, loop, NULL, BOUND_DRAM), BYTES / 100, 1e-3);
}

static void add_offsets(struct profile *profile, uint32_t loop, int64_t step, int64_t modulus)
{
    for (int64_t first = 0; first < (int64_t)THREADS; first += (int64_t)THREADS / 16) {
        struct window *window = add_window(profile, loop);
        struct lane_offsets *lanes = LIST_PUSH(&test_arena, window->accesses);
        lanes->access = (uint32_t)profile->accesses.count - 1;
        for (int64_t i = 0; i < (int64_t)WINDOW_LANES * WINDOW_STEPS; i++)
            *LIST_PUSH(&test_arena, lanes->offsets) =
                i % WINDOW_STEPS ? -1 : (first + i / WINDOW_STEPS) * step % modulus;
    }
}

static void a_gather_costs_what_its_windows_show(void **state)
{
    (void)state;
    struct profile local, scattered;
    uint32_t loop = one_access(&local, ACCESS_LOAD, 8);
    scatter_level(local.accesses.items, 0);
    add_offsets(&local, loop, 8, (int64_t)BYTES);
    assert_near(cycles(&local, loop, NULL, BOUND_L2), BYTES / 500, 0.05);
    assert_near(cycles(&local, loop, NULL, BOUND_DRAM), BYTES / 100, 0.01);
    /* A permutation: a sector for each lane, and a granule too once the cache is small beside the array. */
    one_access(&scattered, ACCESS_LOAD, 8);
    scatter_level(scattered.accesses.items, 0);
    add_offsets(&scattered, loop, INT64_C(8) * 618033, (int64_t)BYTES);
    assert_near(cycles(&scattered, loop, NULL, BOUND_L2), 4 * BYTES / 500, 0.05);
    assert_near(cycles(&scattered, loop, "l2_size=64 KiB", BOUND_DRAM), 8 * BYTES / 100, 0.05);
    assert_near(cycles(&scattered, loop, "l2_size=64 MiB", BOUND_DRAM), BYTES / 100, 0.01);
}

/* counters[t % bins] += 1 */
static uint32_t histogram(struct profile *profile, int64_t bins, bool floating, enum sharing sharing)
{
    *profile = sketch_start(0);
    uint32_t loop = add_loop(profile, PROFILE_ROOT, THREADS),
             array = sketch_array(profile, "bins", 4 * (uint64_t)bins);
    for (enum access_kind kind = ACCESS_LOAD; kind <= ACCESS_STORE; kind++) {
        struct access *access =
            add_strided(profile, (struct strided){loop, array, kind, 4, .steps = {bins > 1 ? 4 : 0}});
        access->update = UPDATE_ADD;
        access->floating = floating;
        access->conflict_levels = 1;
    }
    add_use(profile, loop, array, 4 * (uint64_t)bins, 4 * (uint64_t)bins)->sharing = sharing;
    return loop;
}

static void conflicting_updates_are_atomics_or_reductions(void **state)
{
    (void)state;
    static const struct {
        int64_t bins;
        bool floating;
        enum sharing sharing;
        double cycles;
    } cases[] = {
        {32, false, SHARING_ATOMIC, 32000 * 4},        /* 4 sectors on one slice */
        {256, false, SHARING_ATOMIC, 32000 * 4 / 2.0}, /* 1 KiB spans two slices */
        {1, false, SHARING_ATOMIC, 32000},             /* integers merge within a warp */
        {1, true, SHARING_ATOMIC, 32000 * 32 * 4},     /* floating-point lanes take turns */
        {1, true, SHARING_REDUCTION, 40 * 4},          /* one for each resident block */
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct profile profile;
        uint32_t loop = histogram(&profile, cases[i].bins, cases[i].floating, cases[i].sharing);
        assert_near(cycles(&profile, loop, NULL, BOUND_ATOMICS), cases[i].cycles, 1e-9);
    }
}

static void scratch_is_registers_or_coalesced_local_memory(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t loop = add_loop(&profile, PROFILE_ROOT, THREADS), inner = add_loop(&profile, loop, 8);
    uint32_t array = sketch_array(&profile, "scratch", 64);
    add_strided(&profile, (struct strided){inner, array, ACCESS_STORE, .steps = {0, 8}});
    add_use(&profile, loop, array, 0, 64)->sharing = SHARING_PRIVATE;
    struct kernel_estimate local = estimate(&profile, round_gpu(NULL), (struct kernel_request){.node = loop});
    assert_near(local.bound_seconds[BOUND_L1], UNIT_WARPS * 8 * 2e-9, 1e-9);
    assert_true(local.bound_seconds[BOUND_DRAM] == 0);
    profile.nodes.items[inner].constant_trips = true;
    struct kernel_estimate unrolled =
        estimate(&profile, round_gpu(NULL), (struct kernel_request){.node = loop});
    assert_true(unrolled.bound_seconds[BOUND_L1] == 0);
    assert_int_equal(unrolled.registers, local.registers + 16);
}

/* 10,240 resident threads with 128 bytes each need 1.25 MiB, however many loops use them. */
static void scratch_that_many_loops_use_is_counted_once(void **state)
{
    (void)state;
    struct profile profile = sketch_start(0);
    uint32_t loop = add_loop(&profile, PROFILE_ROOT, THREADS), array = sketch_array(&profile, "scratch", 128);
    for (int pass = 0; pass < 8; pass++)
        add_strided(&profile, (struct strided){add_loop(&profile, loop, 16), array,
                                               pass ? ACCESS_LOAD : ACCESS_STORE, .steps = {0, 8}});
    add_use(&profile, loop, array, 128, 128)->sharing = SHARING_PRIVATE;
    assert_true(cycles(&profile, loop, NULL, BOUND_DRAM) == 0);
    /* Where no cache holds it, all 8 passes go to memory. */
    assert_near(cycles(&profile, loop, "l1_size=0,l2_size=64 KiB", BOUND_DRAM),
                8.0 * 128 * (double)THREADS / 100, 0.02);
}

static void the_ideal_port_moves_each_byte_once(void **state)
{
    (void)state;
    struct profile profile;
    struct kernel_request request = {.node = one_access(&profile, ACCESS_LOAD, 128), .port = PORT_IDEAL};
    struct kernel_estimate ideal = estimate(&profile, round_gpu(NULL), request);
    assert_int_equal(ideal.bound, BOUND_DRAM);
    assert_near(ideal.kernel_seconds, BYTES / 100e9 + 1e-6, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strided_loads_pay_for_banks_sectors_and_granules),
        cmocka_unit_test(a_power_of_two_stride_hits_one_bank_of_tags),
        cmocka_unit_test(a_narrow_link_to_l2_binds),
        cmocka_unit_test(partly_written_sectors_cost_more_and_are_filled),
        cmocka_unit_test(dram_pays_for_efficiency_mixing_and_streams),
        cmocka_unit_test(the_fields_of_a_structure_share_their_granules),
        cmocka_unit_test(l1_keeps_a_row_walk_only_if_all_its_lines_fit),
        cmocka_unit_test(a_stencil_reads_once_only_if_its_planes_fit),
        cmocka_unit_test(a_footprint_overrules_only_an_uncertain_pattern),
        cmocka_unit_test(a_gather_costs_what_its_windows_show),
        cmocka_unit_test(conflicting_updates_are_atomics_or_reductions),
        cmocka_unit_test(scratch_is_registers_or_coalesced_local_memory),
        cmocka_unit_test(scratch_that_many_loops_use_is_counted_once),
        cmocka_unit_test(the_ideal_port_moves_each_byte_once),
    };
    return cmocka_run_group_tests(tests, NULL, release_arena);
}
