#include "tests/profile/specimen.h"

static struct place at(uint32_t line)
{
    return (struct place){"/src/h\xc3\xa9 at.c", "step", line, line + 1};
}

static void add_arrays(struct profile *profile)
{
    SET_LIST(profile->arrays, {101, "old", at(3), STORAGE_STACK, 2, true, UINT64_MAX},
             {102, "next", at(4), STORAGE_FOREIGN, 0, false, 4096});
}

static void add_samples(struct node *node)
{
    struct call_sample sample = {.weight = 10};
    SET_LIST(sample.index, 7);
    SET_LIST(sample.nodes, {INNER, 1, 12});
    SET_LIST(sample.segments, {1, 12});
    SET_LIST(sample.arrays, {1, {21, 22, 23, 24}});
    SET_LIST(node->samples, sample);

    struct window window = {.lanes = 2};
    SET_LIST(window.index, 7, 64);
    SET_LIST(window.segments, {.segment = 1});
    SET_LIST(window.segments.items[0].counts, 3, 0);
    SET_LIST(window.accesses, {.access = 1});
    SET_LIST(window.accesses.items[0].offsets, 8, INT64_MAX, 0, -1, -1, -1, -1, -1);
    SET_LIST(node->windows, window);
}

static struct node inner_loop(void)
{
    struct node node = {
        .key = 202,
        .parent = OUTER,
        .place = at(20),
        .end_line = 29,
        .calls = 10,
        .iterations = 95,
        .fewest_trips = 5,
        .most_trips = 14,
        .trips.base = 5,
        .constant_trips = true,
        .data_exit = true,
        .aliasing = true,
        .live_words = 17,
        .carried = {[OP_FP64_FUSED] = 2, [OP_LOAD] = 1},
        .verdict = {PARALLELISM_ATOMIC, EVIDENCE_OBSERVED, CAUSE_UPDATE, "next", at(22), at(23)},
        .footprint_read = 112,
        .footprint_written = 56,
        .cpu_seconds = 0.1,
        .cpu_samples = 400,
        .outside_seconds = 0.0625,
        .scaling = SCALING_DOUBTFUL,
        .doubt = "its trips follow no trend",
        .region = {"sweep", .seconds_spread = 0.25, .unmatched = true, .iterations = 61, .declared = true},
        .marked_by = "solve"};
    SET_LIST(node.region.readings, {COUNTER_DRAM_BYTES, 62, 0.125});
    SET_LIST(node.path, at(12), at(40));
    SET_LIST(node.trips.strides, {1, 9, 9});
    SET_LIST(node.reductions, {"sum", UPDATE_XOR, 8, true});
    SET_LIST(node.outside_calls,
             {at(25), "malloc", EFFECT_ALLOCATION, 6, {0.5, true, 41, 42, 43, 44, 45, 46}});
    SET_LIST(node.uses, {1, SHARING_ATOMIC, 9, {310, 320, 330, 340}, {31, 32, 33, 34}});
    add_samples(&node);
    return node;
}

static void add_nodes(struct profile *profile)
{
    struct node root = {.key = 200, .calls = 1, .iterations = 1, .cpu_seconds = 2.5};
    struct node outer = {
        .key = 201, .place = at(10), .calls = 1, .iterations = 10, .orders_incomplete = true};
    struct node folded = {.key = 203,
                          .parent = OUTER,
                          .place = at(30),
                          .folded = true,
                          .untraced = true,
                          .calls = 2,
                          .iterations = 3};
    SET_LIST(root.orders, {.iterations = 1});
    SET_LIST(root.orders.items[0].children, OUTER);
    SET_LIST(outer.orders, {.iterations = 10});
    SET_LIST(outer.orders.items[0].children, INNER, FOLDED);
    SET_LIST(profile->nodes, root, outer, inner_loop(), folded);
}

static void add_segments(struct profile *profile)
{
    struct segment guarded = {.key = 302,
                              .node = INNER,
                              .count = 85,
                              .fp64_flops = 3,
                              .fp32_flops = 4,
                              .ops = {[OP_FP64_ADD] = 1, [OP_FP32_SQRT] = UINT32_MAX, [OP_BRANCH] = 2},
                              .three_register_ops = 5,
                              .chain = {[OP_INT] = 6},
                              .stages = 7,
                              .has_guard = true,
                              .guard_first.base = 1,
                              .guard_last.base = 4};
    SET_LIST(guarded.guard_first.strides, {0, 9, 9});
    SET_LIST(guarded.guard_last.strides, {1, 9, 8});
    SET_LIST(profile->segments, {.key = 301, .node = OUTER, .count = 1, .per_call = true}, guarded);
}

static void add_accesses(struct profile *profile)
{
    struct access plain = {
        .key = 401, .kind = ACCESS_STORE, .bytes = 8, .pattern.base = INT64_MIN, .after = INNER};
    struct access atomic = {.key = 402,
                            .segment = 1,
                            .place = at(22),
                            .variable = "to",
                            .kind = ACCESS_ATOMIC,
                            .update = UPDATE_MAX,
                            .floating = true,
                            .result_used = true,
                            .width = 8,
                            .bytes = 680,
                            .stage = 2,
                            .conflict_levels = 2,
                            .array = 1,
                            .pattern.base = 16};
    SET_LIST(plain.pattern.strides, {0, 0, 0});
    SET_LIST(atomic.pattern.strides, {-800, 9, 9}, {8, 75, 70});
    SET_LIST(atomic.arrays, {0, 280}, {1, 400});
    SET_LIST(profile->accesses, plain, atomic);
}

struct profile specimen(void)
{
    struct profile profile = {.producer = "offgauge 0.1.0",
                              .cpu = {CPU_BASELINE, "Some CPU", "./native", 4, 250e-6}};
    SET_LIST(profile.command, "./heat", "", "two\nlines");
    SET_LIST(profile.parameters, {"n", -1e300});
    SET_LIST(profile.warnings, "cut short");
    profile.partial = true;
    SET_LIST(profile.ranks, {3, 2.5, 0.5, 51, 52});
    SET_LIST(profile.scaled_from, {.file = "small.profile"});
    SET_LIST(profile.scaled_from.items[0].parameters, {"n", 64});
    profile.counting = (struct counting){COUNTING_CHECK, "intel-skylake", true, 2, 3, {0}};
    SET_LIST(profile.counting.sources, {COUNTER_DRAM_BYTES, "64 x LINES", true, "it ran backwards"});
    add_arrays(&profile);
    add_nodes(&profile);
    add_segments(&profile);
    add_accesses(&profile);
    profile_link(&test_arena, &profile);
    return profile;
}

void assert_same_bytes(struct bytes got, struct bytes expected)
{
    assert_int_equal(got.size, expected.size);
    assert_memory_equal(got.data, expected.data, expected.size);
}
