/* Made-up stacks against a hand-built profile. */
#include "profiler/baseline/attribute.h"
#include "tests/support/support.h"

#include <math.h>

enum {
    STEP = 1,
    SMALL_ROW,
    SMALL_CELL,
    LARGE_ROW,
    LARGE_CELL,
    WRAPPED_ROW,
    FOR_EACH,
    ZERO,
    LOGGED_ZERO,
    LINE_OUTER,
    LINE_INNER,
    LINE_SIBLING,
    LEFT_CALL,
    RIGHT_CALL,
    WALK,
    WALK_CHILDREN,
    WALK_AGAIN,
    THREAD,
    BARE_DO,
    BEFORE_ITS_TEST,
    NODES
};

struct at {
    uint32_t line, column;
};

/* main: the step loop on lines 10-20 calls sweep (100-105) on lines 11 and 12, and on line 13 a wrapper
 * that calls it last, on line 110. Line 14 hands a lambda, on line 15, to for_each (120-122). */
static const struct {
    uint32_t parent;
    struct at start;
    uint32_t end_line;
    struct at path[2];
    uint32_t additions;
} loops[NODES] = {
    [STEP] = {PROFILE_ROOT, {10, 5}, 20, {{0}}, 0},
    [SMALL_ROW] = {STEP, {100, 5}, 105, {{11, 9}}, 0},
    [SMALL_CELL] = {SMALL_ROW, {102, 9}, 104, {{0}}, 999},
    [LARGE_ROW] = {STEP, {100, 5}, 105, {{12, 9}}, 0},
    [LARGE_CELL] = {LARGE_ROW, {102, 9}, 104, {{0}}, 2999},
    [WRAPPED_ROW] = {STEP, {100, 5}, 105, {{13, 9}, {110, 5}}, 0},
    [FOR_EACH] = {STEP, {120, 5}, 122, {{14, 9}}, 1},
    [ZERO] = {STEP, {130, 5}, 131, {{16, 9}}, 0},
    [LOGGED_ZERO] = {STEP, {140, 5}, 141, {{17, 9}}, 0},
    [LINE_OUTER] = {PROFILE_ROOT, {30, 5}, 30, {{0}}, 1},
    [LINE_INNER] = {LINE_OUTER, {30, 30}, 30, {{0}}, 1},
    [LINE_SIBLING] = {PROFILE_ROOT, {30, 70}, 30, {{0}}, 1},
    [LEFT_CALL] = {PROFILE_ROOT, {150, 5}, 151, {{40, 5}}, 1},
    [RIGHT_CALL] = {PROFILE_ROOT, {150, 5}, 151, {{40, 25}}, 1},
    [WALK] = {PROFILE_ROOT, {160, 5}, 165, {{50, 5}}, 1},
    [WALK_CHILDREN] = {WALK, {162, 9}, 164, {{0}}, 1},
    [WALK_AGAIN] = {WALK_CHILDREN, {160, 5}, 165, {{163, 13}}, 0},
    [BARE_DO] = {PROFILE_ROOT, {76, 5}, 79, {{0}}, 1},
    [BEFORE_ITS_TEST] = {BARE_DO, {180, 5}, 182, {{72, 9}}, 1},
    [THREAD] = {PROFILE_ROOT, {170, 5}, 172, {{0}}, 1},
};

static struct profile profile;
static struct sources sources;

static struct place place_at(struct at at)
{
    return (struct place){"/absent/app.c", arena_format(&test_arena, "f%u", at.line / 10), at.line,
                          at.column};
}

static void add_node(uint32_t index)
{
    struct node *node = LIST_PUSH(&test_arena, profile.nodes);
    *node = (struct node){.parent = loops[index].parent,
                          .place = place_at(loops[index].start),
                          .end_line = loops[index].end_line,
                          .folded = index == WALK_AGAIN};
    for (size_t i = 0; i < ARRAY_LENGTH(loops->path) && loops[index].path[i].line; i++)
        *LIST_PUSH(&test_arena, node->path) = place_at(loops[index].path[i]);
    *LIST_PUSH(&test_arena, profile.segments) = (struct segment){
        .node = index, .count = loops[index].additions, .fp64_flops = 1, .ops[OP_FP64_ADD] = 1};
    if (index == ZERO || index == LOGGED_ZERO)
        *LIST_PUSH(&test_arena, profile.accesses) =
            (struct access){.segment = index, .place = node->place, .kind = ACCESS_STORE, .bytes = 800};
}

static int build_profile(void **state)
{
    sandbox_enter(state);
    for (uint32_t i = 0; i < NODES; i++)
        add_node(i);
    LIST_PUSH(&test_arena, profile.nodes.items[STEP].outside_calls)->place = place_at((struct at){142, 5});
    profile_link(&test_arena, &profile);
    sources = sources_open(&test_arena, &profile);
    return 0;
}

static int free_profile(void **state)
{
    sources_close(&sources);
    return sandbox_leave(state);
}

enum { CUT = 1, OPENMP = 2, WORKER = 4 | OPENMP, LIBC = 8, MOST_FRAMES = 4 };

/* Column 0 and line 0 together end the frames. */
static struct stack make_stack(const struct at *frames, int flags, double seconds, uint64_t samples)
{
    struct stack stack = {.cut = flags & CUT,
                          .through_openmp = flags & OPENMP,
                          .openmp_worker = (flags & WORKER) == WORKER,
                          .ends_in_libc = flags & LIBC,
                          .seconds = seconds,
                          .samples = samples};
    for (int i = 0; i < MOST_FRAMES && (frames[i].line || frames[i].column); i++)
        *LIST_PUSH(&test_arena, stack.frames) = (struct site){0, frames[i].line, frames[i].column};
    return stack;
}

static void a_stack_counts_for_its_loop_and_those_around_it(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        struct at frames[MOST_FRAMES];
        int flags;
        uint32_t node;
        bool doubtful;
    } cases[] = {
        {"outside all loops", {{5, 1}}, 0, PROFILE_ROOT, false},
        {"no source on the stack", {{0}}, 0, PROFILE_ROOT, false},
        {"a callee without loops", {{18, 9}, {200, 5}}, 0, STEP, false},
        {"a callee before its loop", {{11, 9}, {99, 5}}, 0, STEP, false},
        {"the caller's line picks the context", {{12, 9}, {103, 13}}, 0, LARGE_CELL, false},
        {"the outer loop's own code", {{11, 9}, {101, 9}}, 0, SMALL_ROW, false},
        {"libc belongs to the calling loop", {{11, 9}, {103, 13}}, LIBC, SMALL_CELL, false},
        {"a tail call drops a frame", {{13, 9}, {101, 9}}, 0, WRAPPED_ROW, false},
        {"an inner loop that this context never entered", {{13, 9}, {103, 9}}, 0, WRAPPED_ROW, false},
        {"a lambda is written in one loop and run by another",
         {{14, 9}, {121, 9}, {15, 13}},
         0,
         FOR_EACH,
         false},
        {"the same on a worker", {{121, 9}, {15, 13}}, WORKER, FOR_EACH, false},
        {"an OpenMP region adds a frame", {{11, 9}, {100, 0}, {103, 13}}, OPENMP, SMALL_CELL, false},
        {"a jump to memset", {{16, 9}}, LIBC, ZERO, false},
        {"the same line outside libc", {{16, 9}}, 0, STEP, false},
        {"a jump to libc after the fill", {{17, 9}}, LIBC, STEP, false},
        {"before a loop on its line", {{30, 2}}, 0, PROFILE_ROOT, false},
        {"one line: the outer loop", {{30, 20}}, 0, LINE_OUTER, false},
        {"one line: the inner loop", {{30, 55}}, 0, LINE_INNER, false},
        {"one line: the next nest", {{30, 90}}, 0, LINE_SIBLING, false},
        {"two calls on a line: the first", {{40, 8}, {151, 9}}, 0, LEFT_CALL, false},
        {"two calls on a line: the second", {{40, 28}, {151, 9}}, 0, RIGHT_CALL, false},
        {"recursion: the first call", {{50, 5}, {161, 9}}, 0, WALK, false},
        {"recursion: a folded loop counts for its parent",
         {{50, 5}, {163, 13}, {161, 9}},
         0,
         WALK_CHILDREN,
         false},
        {"a thread's start routine", {{171, 9}}, 0, THREAD, false},
        {"a loop that is placed after its first call", {{72, 9}, {181, 9}}, 0, BEFORE_ITS_TEST, false},
        {"a caller with line 0", {{0, 1}, {121, 9}}, 0, FOR_EACH, false},
        {"a cut stack in a loop", {{121, 9}}, CUT, FOR_EACH, false},
        {"a cut stack in no loop", {{0}}, CUT, PROFILE_ROOT, true},
        {"a context that the profile lacks", {{60, 5}, {121, 9}}, 0, FOR_EACH, true},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct stack stack = make_stack(cases[i].frames, cases[i].flags, 2, 8);
        struct attribution got = attribute_stacks(&test_arena, &profile, &sources, &stack, 1);
        for (uint32_t node = 0; node < NODES; node++) {
            bool inside = profile_within(&profile, cases[i].node, node);
            if (got.nodes[node].seconds != 2 * inside || got.nodes[node].samples != (inside ? 8 : 0))
                fail_test("%s: node %u has %g s", cases[i].name, node, got.nodes[node].seconds);
        }
        if (got.doubtful_seconds != 2 * cases[i].doubtful)
            fail_test("%s: %g s in doubt", cases[i].name, got.doubtful_seconds);
    }
}

/* A worker spends 8 s in the inner loop of sweep; the main thread 3 s in the small one and 1 s in the large.
 */
static const struct node_time *share_workers_time(uint64_t main_samples)
{
    const struct stack stacks[] = {
        make_stack((struct at[MOST_FRAMES]){{103, 13}}, WORKER, 8, 80),
        make_stack((struct at[MOST_FRAMES]){{11, 9}, {100, 0}, {103, 13}}, OPENMP, 3, main_samples),
        make_stack((struct at[MOST_FRAMES]){{12, 9}, {100, 0}, {103, 13}}, OPENMP, 1, main_samples),
    };
    return attribute_stacks(&test_arena, &profile, &sources, stacks, ARRAY_LENGTH(stacks)).nodes;
}

static void a_workers_time_follows_the_main_threads(void **state)
{
    (void)state;
    const struct node_time *times = share_workers_time(30);
    assert_near(times[SMALL_CELL].seconds, 3 + 6, 1e-12);
    assert_near(times[LARGE_CELL].seconds, 1 + 2, 1e-12);
    assert_near(times[STEP].seconds, 12, 1e-12);
    assert_int_equal(times[SMALL_CELL].samples, 30 + 60);
}

static void with_few_samples_to_follow_it_is_shared_by_work(void **state)
{
    (void)state;
    const struct node_time *times = share_workers_time(2);
    assert_near(times[SMALL_CELL].seconds, 3 + 2, 1e-3);
    assert_near(times[LARGE_CELL].seconds, 1 + 6, 1e-3);
    assert_int_equal(times[STEP].samples, 84);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_counts_for_its_loop_and_those_around_it),
        cmocka_unit_test(a_workers_time_follows_the_main_threads),
        cmocka_unit_test(with_few_samples_to_follow_it_is_shared_by_work),
    };
    return cmocka_run_group_tests(tests, build_profile, free_profile);
}
