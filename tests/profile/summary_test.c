#include "profile/summary.h"
#include "tests/profile/specimen.h"

/* A loop of one call, whose iterations each do one flop. */
static uint32_t add_loop(struct profile *profile, uint32_t parent, uint32_t line, uint64_t iterations)
{
    uint32_t index = (uint32_t)profile->nodes.count;
    *LIST_PUSH(&test_arena, profile->nodes) =
        (struct node){.parent = parent,
                      .place = {"a.c", "f", line, 1},
                      .calls = 1,
                      .iterations = iterations,
                      .footprint_read = 8 * iterations,
                      .cpu_seconds = (double)iterations,
                      .verdict = {.parallelism = PARALLELISM_PARALLEL, .evidence = EVIDENCE_PROVEN}};
    *LIST_PUSH(&test_arena, profile->segments) =
        (struct segment){.node = index, .count = iterations, .fp64_flops = 1};
    profile_link(&test_arena, profile);
    return index;
}

static struct profile only_a_root(void)
{
    struct profile profile = {0};
    add_loop(&profile, PROFILE_ROOT, 0, 1);
    return profile;
}

static void work_includes_what_is_nested(void **state)
{
    (void)state;
    struct profile profile = specimen();
    const struct work *work = profile_work(&test_arena, &profile);
    assert_true(work[INNER].fp64_flops == 255 && work[INNER].fp32_flops == 340);
    assert_true(work[INNER].bytes_loaded == 680 && work[INNER].bytes_stored == 680);
    assert_true(work[OUTER].bytes_loaded == 680 && work[OUTER].bytes_stored == 688);
    assert_int_equal(work[PROFILE_ROOT].ops[OP_FP32_SQRT], UINT64_C(85) * UINT32_MAX);
    assert_int_equal(work[FOLDED].fp64_flops, 0);
}

static void contexts_of_one_loop_are_joined(void **state)
{
    (void)state;
    struct profile profile = only_a_root();
    assert_int_equal(profile_source_loops(&test_arena, &profile).count, 0);
    uint32_t nested = add_loop(&profile, add_loop(&profile, PROFILE_ROOT, 100, 2), 9, 30);
    add_loop(&profile, PROFILE_ROOT, 9, 20);
    profile.nodes.items[nested].verdict.parallelism = PARALLELISM_REDUCTION;
    source_loop_list loops = profile_source_loops(&test_arena, &profile);
    assert_int_equal(loops.count, 2);
    const struct source_loop *loop = &loops.items[0];
    assert_true(loop->place.line == 9 && loop->nodes.count == 2 && loop->depth == 1 && loop->measured);
    assert_true(loop->calls == 2 && loop->iterations == 50 && loop->work.fp64_flops == 50);
    assert_int_equal(loop->footprint_read, 240);
    assert_near(loop->cpu_seconds, 50, 0);
    assert_int_equal(loop->verdict.parallelism, PARALLELISM_REDUCTION);
    assert_int_equal(loops.items[1].work.fp64_flops, 32);
}

static void recursion_counts_work_and_time_once(void **state)
{
    (void)state;
    struct profile profile = only_a_root();
    add_loop(&profile, add_loop(&profile, add_loop(&profile, PROFILE_ROOT, 5, 100), 7, 20), 5, 3);
    const struct source_loop *loop = profile_source_loops(&test_arena, &profile).items;
    assert_true(loop->calls == 2 && loop->iterations == 103);
    assert_int_equal(loop->work.fp64_flops, 123);
    assert_near(loop->cpu_seconds, 100, 0);
}

static void a_loop_that_was_too_deep_is_not_measured(void **state)
{
    (void)state;
    struct profile profile = specimen();
    source_loop_list loops = profile_source_loops(&test_arena, &profile);
    assert_int_equal(loops.count, 3);
    assert_true(loops.items[1].measured);
    assert_false(loops.items[2].measured);
}

static void the_more_restrictive_verdict_holds(void **state)
{
    (void)state;
    static const struct verdict rising[] = {
        {.parallelism = PARALLELISM_UNKNOWN, .cause = CAUSE_ONE_ITERATION},
        {.parallelism = PARALLELISM_PARALLEL, .cause = CAUSE_NONE},
        {.parallelism = PARALLELISM_REDUCTION, .cause = CAUSE_UPDATE},
        {.parallelism = PARALLELISM_ATOMIC, .cause = CAUSE_UPDATE},
        {.parallelism = PARALLELISM_UNKNOWN, .cause = CAUSE_OPAQUE},
        {.parallelism = PARALLELISM_SEQUENTIAL, .cause = CAUSE_IO},
    };
    for (size_t a = 0; a < ARRAY_LENGTH(rising); a++) {
        for (size_t b = 0; b < ARRAY_LENGTH(rising); b++) {
            struct verdict got = verdict_combine(rising[a], rising[b]), expected = rising[a > b ? a : b];
            assert_true(got.parallelism == expected.parallelism && got.cause == expected.cause);
        }
    }
}

/* One dependence settles it, but freedom from them is only as sure as the least sure calls. */
static void evidence_is_the_weakest_unless_sequential(void **state)
{
    (void)state;
    struct verdict sampled = {.parallelism = PARALLELISM_PARALLEL, .evidence = EVIDENCE_SAMPLED};
    struct verdict proven = {.parallelism = PARALLELISM_REDUCTION, .evidence = EVIDENCE_PROVEN};
    assert_int_equal(verdict_combine(proven, sampled).evidence, EVIDENCE_SAMPLED);
    proven.parallelism = PARALLELISM_SEQUENTIAL;
    assert_int_equal(verdict_combine(sampled, proven).evidence, EVIDENCE_PROVEN);
}

static void ancestry_and_regularity(void **state)
{
    (void)state;
    struct profile profile = specimen();
    assert_true(profile_within(&profile, INNER, INNER) && profile_within(&profile, FOLDED, PROFILE_ROOT));
    assert_false(profile_within(&profile, FOLDED, INNER) || profile_within(&profile, OUTER, INNER));
    assert_true(stride_regular(&(struct stride){8, 99, 98}) && stride_regular(&(struct stride){0}));
    assert_false(stride_regular(&(struct stride){8, 100, 50}));
    assert_true(pattern_exact(&profile.nodes.items[INNER].trips));
    assert_false(pattern_exact(&profile.accesses.items[1].pattern));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_includes_what_is_nested),
        cmocka_unit_test(contexts_of_one_loop_are_joined),
        cmocka_unit_test(recursion_counts_work_and_time_once),
        cmocka_unit_test(a_loop_that_was_too_deep_is_not_measured),
        cmocka_unit_test(the_more_restrictive_verdict_holds),
        cmocka_unit_test(evidence_is_the_weakest_unless_sequential),
        cmocka_unit_test(ancestry_and_regularity),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
