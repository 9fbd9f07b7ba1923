/* The windows and call samples of programs/lanes.c. */
#include "tests/profiler/expectations.h"

#include <string.h>

static const char source[] = PROGRAMS_DIR "/lanes.c";
static struct run runs[MODE_COUNT];

static int profile_both_ways(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    program_build(source, "");
    for (enum mode mode = 0; mode < MODE_COUNT; mode++)
        runs[mode] = program_run(mode);
    return 0;
}

static const struct node *node_marked(const struct run *run, const char *name)
{
    return &run->profile.nodes.items[marked_node(run, source, name)];
}

static uint64_t length_at(uint64_t i)
{
    return i * i % 7;
}

static uint64_t offset_at(uint64_t i)
{
    return i * i % 997 * sizeof(double);
}

static bool divides(const struct run *run, uint32_t segment)
{
    return run->profile.segments.items[segment].ops[OP_FP64_DIVIDE] != 0;
}

static uint64_t divisions_in_lane(const struct run *run, const struct window *window, uint32_t lane)
{
    LIST_EACH (lanes, window->segments)
        if (divides(run, lanes->segment))
            return lanes->counts.items[lanes->counts.count == 1 ? 0 : lane];
    fail_test("the window does not list the segment that divides");
}

static const int64_t *offsets_in_lane(const struct run *run, const struct window *window, size_t lane)
{
    LIST_EACH (lanes, window->accesses)
        if (strcmp(run->profile.accesses.items[lanes->access].variable, "b") == 0)
            return &lanes->offsets.items[lane * WINDOW_STEPS];
    fail_test("the window does not list the access to b");
}

/* Checks that the outermost loop's windows are aligned, full, and spread over its iterations. */
static const struct node *windowed(const struct run *run, const char *name)
{
    const struct node *node = node_marked(run, name);
    bool halves[2] = {false, false};
    LIST_EACH (window, node->windows) {
        uint64_t first = window->index.items[0], left = node->iterations - first;
        assert_int_equal(first % WINDOW_LANES, 0);
        assert_int_equal(window->lanes, left < WINDOW_LANES ? left : WINDOW_LANES);
        halves[first >= node->iterations / 2] = true;
    }
    assert_true(halves[0] && halves[1]);
    return node;
}

static void alike_and_sequential_iterations_have_no_windows(void **state)
{
    assert_int_equal(node_marked(*state, "regular")->windows.count, 0);
    assert_int_equal(node_marked(*state, "sequential")->windows.count, 0);
}

static void a_gather_keeps_each_lanes_offset(void **state)
{
    const struct node *node = windowed(*state, "gather");
    LIST_EACH (window, node->windows) {
        assert_int_equal(window->accesses.count, 1);
        for (uint32_t lane = 0; lane < window->lanes; lane++) {
            const int64_t expected[WINDOW_STEPS] = {(int64_t)offset_at(window->index.items[0] + lane), -1, -1,
                                                    -1};
            assert_memory_equal(offsets_in_lane(*state, window, lane), expected, sizeof expected);
        }
    }
}

static void a_branch_keeps_each_lanes_outcome(void **state)
{
    const struct node *node = windowed(*state, "divergent");
    LIST_EACH (window, node->windows)
        for (uint32_t lane = 0; lane < window->lanes; lane++)
            assert_int_equal(divisions_in_lane(*state, window, lane),
                             length_at(window->index.items[0] + lane) > 1);
}

static void ragged_rows_keep_their_lengths_and_last_offsets(void **state)
{
    const struct node *node = windowed(*state, "ragged");
    LIST_EACH (window, node->windows) {
        for (uint32_t lane = 0; lane < window->lanes; lane++) {
            uint64_t i = window->index.items[0] + lane, trips = length_at(i) + 1;
            uint64_t first = trips > WINDOW_STEPS ? trips - WINDOW_STEPS : 0;
            assert_int_equal(divisions_in_lane(*state, window, lane), trips);
            for (uint64_t j = first; j < first + WINDOW_STEPS; j++)
                assert_int_equal(offsets_in_lane(*state, window, lane)[j - first],
                                 j < trips ? (int64_t)offset_at(i + j) : -1);
        }
    }
}

static void assert_square(const struct run *run, const struct call_sample *sample, uint64_t side)
{
    uint32_t row = marked_node(run, source, "shrinking_row");
    assert_int_equal(sample->nodes.count, 2);
    LIST_EACH (count, sample->nodes) {
        assert_int_equal(count->calls, count->node == row ? side : 1);
        assert_int_equal(count->iterations, count->node == row ? side * side : side);
    }
    uint64_t divisions = 0;
    LIST_EACH (count, sample->segments)
        divisions += divides(run, count->segment) ? count->count : 0;
    assert_int_equal(divisions, side * side);
    assert_int_equal(sample->arrays.count, 1);
    assert_int_equal(sample->arrays.items[0].bytes.written, side * side * sizeof(double));
    assert_int_equal(sample->arrays.items[0].bytes.exposed, side * side * sizeof(double));
}

static void call_samples_are_exact_and_stand_for_all_calls(void **state)
{
    const struct node *node = node_marked(*state, "shrinking");
    uint64_t calls = 0, work = 0;
    LIST_EACH (sample, node->samples) {
        uint64_t side = 100 - sample->index.items[0];
        assert_square(*state, sample, side);
        calls += sample->weight;
        work += sample->weight * side * side;
    }
    assert_int_equal(calls, 100);
    assert_in_range(node->samples.count, 4, 64);
    assert_near((double)work, 100.0 * 101 * 201 / 6, 0.1);
}

#define IN_BOTH_MODES(test)                                                 \
    {#test " (exhaustive)", test, .initial_state = &runs[MODE_EXHAUSTIVE]}, \
    {                                                                       \
        #test " (default)", test, .initial_state = &runs[MODE_DEFAULT]      \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(alike_and_sequential_iterations_have_no_windows),
        IN_BOTH_MODES(a_gather_keeps_each_lanes_offset),
        IN_BOTH_MODES(a_branch_keeps_each_lanes_outcome),
        IN_BOTH_MODES(ragged_rows_keep_their_lengths_and_last_offsets),
        IN_BOTH_MODES(call_samples_are_exact_and_stand_for_all_calls),
    };
    return cmocka_run_group_tests(tests, profile_both_ways, sandbox_leave);
}
