/* Profiles random loop nests and compares each loop with the oracle. To try others:
 *     OFFGAUGE_TEST_SEEDS=FIRST-LAST build/tests/bin/generated_test
 * Other seeds do find large nests, with guards or empty rows, whose footprints the default mode misjudges. */
#include "tests/profiler/facts.h"
#include "tests/profiler/oracle.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct batch {
    size_t nests;
    long iterations;
};

struct comparison {
    const struct run *run;
    enum mode mode;
    const struct nest *nest;
    size_t number, misses;
    uint32_t line;
};

static void expect_within(struct comparison *comparison, const char *what, uint64_t got, uint64_t least,
                          uint64_t most)
{
    if (got >= least && got <= most)
        return;
    fprintf(stderr, "line %u (%s): %s is %" PRIu64 ", expected %" PRIu64 " to %" PRIu64 "\n",
            comparison->line, mode_names[comparison->mode], what, got, least, most);
    comparison->misses++;
}

static void expect_count(struct comparison *comparison, const char *what, uint64_t got, uint64_t expected)
{
    expect_within(comparison, what, got, expected, expected);
}

static void expect_bytes(struct comparison *comparison, const char *array, const char *what, uint64_t got,
                         uint64_t least, uint64_t most)
{
    bool exact = comparison->mode == MODE_EXHAUSTIVE;
    expect_within(comparison, arena_format(&test_arena, "%s.%s", array, what), got,
                  exact ? least : least - least / 100, exact ? most : most + most / 100);
}

static void compare_footprints(struct comparison *comparison, const struct node *node,
                               const struct truth *truth)
{
    for (int array = 0; array < NEST_ARRAYS; array++) {
        const char *name = arena_format(&test_arena, "%c%zu", nest_array_letters[array], comparison->number);
        struct footprint got = {0}, least = truth->least[array], most = truth->largest[array];
        LIST_EACH (use, node->uses)
            if (strcmp(comparison->run->profile.arrays.items[use->array].name, name) == 0)
                got = use->largest;
        expect_bytes(comparison, name, "written", got.written, least.written, most.written);
        expect_bytes(comparison, name, "exposed", got.exposed, least.exposed, most.exposed);
        expect_bytes(comparison, name, "touched", got.touched, least.touched, most.touched);
        expect_bytes(comparison, name, "read", got.read, least.read, most.read);
    }
}

static void compare_verdicts(struct comparison *comparison, const struct verdict *verdict,
                             const struct truth *truth)
{
    static const enum freedom freedoms[PARALLELISM_COUNT] = {[PARALLELISM_UNKNOWN] = FREEDOM_SEQUENTIAL,
                                                             [PARALLELISM_PARALLEL] = FREEDOM_PARALLEL,
                                                             [PARALLELISM_REDUCTION] = FREEDOM_UPDATES,
                                                             [PARALLELISM_ATOMIC] = FREEDOM_UPDATES,
                                                             [PARALLELISM_SEQUENTIAL] = FREEDOM_SEQUENTIAL};
    const char *what =
        arena_format(&test_arena, "the rank of the verdict (%s, cause %d, %s)",
                     parallelism_words[verdict->parallelism], verdict->cause, verdict->subject);
    expect_within(comparison, what, freedoms[verdict->parallelism], truth->by_element,
                  truth->most_trips > 1 ? truth->by_array : FREEDOM_SEQUENTIAL);
}

static void compare_loop(struct comparison *comparison, const struct truth *truth)
{
    const struct source_loop *loop = run_loop_at(comparison->run, "nests.c", comparison->line);
    expect_count(comparison, "iterations", loop ? loop->iterations : 0, truth->iterations);
    if (!loop || !truth->iterations)
        return;
    const struct node *node = &comparison->run->profile.nodes.items[loop->nodes.items[0]];
    expect_count(comparison, "contexts", loop->nodes.count, 1);
    expect_count(comparison, "calls", loop->calls, truth->calls);
    expect_count(comparison, "fp32_flops", loop->work.fp32_flops,
                 comparison->nest->single ? truth->flops : 0);
    expect_count(comparison, "fp64_flops", loop->work.fp64_flops,
                 comparison->nest->single ? 0 : truth->flops);
    if (comparison->mode == MODE_DEFAULT && !comparison->nest->affine)
        return;
    compare_footprints(comparison, node, truth);
    compare_verdicts(comparison, &loop->verdict, truth);
}

static void print_nest(const struct nest *nest)
{
    fputs(shell_ok("awk 'NR >= %u { print NR \"\\t\" $0; if ($0 == \"}\") exit }' nests.c",
                   nest->loops[0].line - 1)
              .out,
          stderr);
}

static bool nest_agrees(const struct run runs[MODE_COUNT], const struct nest *nest, size_t number)
{
    struct truth truths[NEST_LOOPS];
    oracle_run(nest, truths);
    struct comparison comparison = {.nest = nest, .number = number};
    for (; comparison.mode < MODE_COUNT && !comparison.misses; comparison.mode++) {
        comparison.run = &runs[comparison.mode];
        for (int loop = 0; loop < nest->loop_count; loop++) {
            comparison.line = nest->loops[loop].line;
            compare_loop(&comparison, &truths[loop]);
        }
    }
    if (comparison.misses)
        print_nest(nest);
    return !comparison.misses;
}

static size_t disagreements(const struct batch *batch, uint64_t seed)
{
    struct nest *nests = ARENA_NEW(&test_arena, struct nest, batch->nests);
    for (size_t i = 0; i < batch->nests; i++)
        nests[i] = nest_generate(seed << 32 | (i * (uint64_t)batch->iterations), batch->iterations);
    write_text("nests.c", nests_source(nests, batch->nests));
    program_build("nests.c", "");
    struct run runs[MODE_COUNT];
    for (enum mode mode = 0; mode < MODE_COUNT; mode++)
        runs[mode] = program_run(mode);
    size_t count = 0;
    for (size_t i = 0; i < batch->nests; i++)
        count += !nest_agrees(runs, &nests[i], i);
    if (count)
        fprintf(stderr, "seed %" PRIu64 ": %zu of %zu nests disagree\n", seed, count, batch->nests);
    return count;
}

static void check_seeds(struct batch batch)
{
    const char *seeds = getenv("OFFGAUGE_TEST_SEEDS");
    char *end = NULL;
    uint64_t first = strtoull(seeds ? seeds : "1", &end, 10),
             last = *end == '-' ? strtoull(end + 1, &end, 10) : first;
    if (*end || last < first)
        fail_test("OFFGAUGE_TEST_SEEDS must be a number, or FIRST-LAST");
    size_t count = 0;
    for (uint64_t seed = first; seed <= last; seed++)
        count += disagreements(&batch, seed);
    assert_int_equal(count, 0);
}

static void small_nests_agree_with_the_oracle(void **state)
{
    (void)state;
    check_seeds((struct batch){.nests = 80, .iterations = 200});
}

/* Too long for the default mode to trace every iteration. */
static void large_nests_agree_with_the_oracle(void **state)
{
    (void)state;
    check_seeds((struct batch){.nests = 12, .iterations = 300000});
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_nests_agree_with_the_oracle),
        cmocka_unit_test(large_nests_agree_with_the_oracle),
    };
    if (count == 2)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
