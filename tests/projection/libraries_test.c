/* Projections of jobs that call BLAS and MPI. */
#include "tests/projection/jobs.h"

enum { SIDE = 2048, MATRIX_BYTES = 8 * SIDE * SIDE, CALL_LINE = 12 };

#define BLAS_CARD CARD " --set gemm_fp64=1TFLOP/s"

/* A parallel loop at line 10 makes 50 matrix products, each in 0.2 s. */
static struct profile products_job(void)
{
    struct profile profile = sketch_start(10);
    uint32_t loop = sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, 10, 50, .cpu_seconds = 10});
    for (int i = 0; i < 3; i++)
        sketch_access(&profile,
                      (struct access_sketch){loop, CALL_LINE, sketch_array(&profile, "matrix", MATRIX_BYTES),
                                             i < 2 ? ACCESS_ESCAPE_READ : ACCESS_ESCAPE, 0});
    *LIST_PUSH(&test_arena, profile.nodes.items[loop].outside_calls) = (struct outside_call){
        sketch_place(CALL_LINE),
        "cblas_dgemm",
        EFFECT_BLAS,
        50,
        {.seconds = 10, .flops = 100ULL * SIDE * SIDE * SIDE, .m = SIDE, .n = SIDE, .k = SIDE}};
    return profile;
}

static const double product_seconds = 2.0 * SIDE * SIDE * SIDE / 1e12;

static void a_call_is_priced_at_the_rate_of_the_library(void **state)
{
    (void)state;
    struct profile profile = products_job();
    json_t *projection = projected(&profile, BLAS_CARD),
           *call = entry_at_line(projection, "kernels", CALL_LINE);
    assert_string_equal(string_at(call, "priced_by"), "library");
    assert_string_equal(string_at(call, "routine"), "cblas_dgemm");
    assert_near(number_at(call, "kernel_seconds"), 50 * product_seconds, 0.01);
    assert_near(number_at(call, "transfer_seconds"), 3 * (10e-6 + MATRIX_BYTES / 10e9), 1e-9);
    assert_contains(unwrapped(shell_ok("offgauge project app.profile -t h100").out),
                    "faster with 1 BLAS call");
}

static void the_loop_around_a_call_is_never_chosen(void **state)
{
    (void)state;
    static const char *const options[] = {BLAS_CARD, BLAS_CARD " --assume-parallel app.c:10"};
    struct profile profile = products_job();
    for (size_t i = 0; i < ARRAY_LENGTH(options); i++) {
        json_t *projection = projected(&profile, options[i]);
        assert_int_equal(kernel_count(projection), 1);
        assert_decision(projection, 10, "outside-call");
    }
}

static void forcing_that_loop_does_not_lose_the_work_of_its_calls(void **state)
{
    (void)state;
    struct profile profile = products_job();
    json_t *kernel = member(projected(&profile, BLAS_CARD " --offload app.c:10"), "kernels.0");
    assert_true(json_is_false(member(kernel, "valid")));
    assert_near(number_at(kernel, "kernel_seconds"), 50 * product_seconds, 0.01);
}

enum { RANKS = 4, STEPS = 100, HALO_BYTES = 100000 };

/* Each rank works on x and sends a halo of it in every step. Rank 0 has 40 % of the work and takes 1.6 s, for
 * which the others wait. */
static struct profile ring_job(void)
{
    struct profile profile = sketch_start(1.6);
    sketch_array(&profile, "x", ARRAY_BYTES);
    for (uint32_t i = 0; i < RANKS; i++)
        *LIST_PUSH(&test_arena, profile.ranks) = (struct rank){i, 1.6, i ? 0.8 : 0, i ? 20 : 40, 0};
    uint32_t steps =
        sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, STEP_LINE, STEPS, RANKS, true, 1.6, 0});
    uint32_t kernel =
        sketch_loop(&profile, (struct loop_sketch){steps, STREAM_LINE, CELLS, .cpu_seconds = 1, .fused = 1});
    sketch_sweep(&profile, kernel, X, ACCESS_LOAD);
    sketch_sweep(&profile, kernel, X, ACCESS_STORE);
    sketch_access(&profile, (struct access_sketch){steps, 40, X, ACCESS_ESCAPE_READ, 0});
    *LIST_PUSH(&test_arena, profile.nodes.items[steps].outside_calls) = (struct outside_call){
        sketch_place(40),
        "MPI_Send",
        EFFECT_MPI,
        (uint64_t)RANKS * STEPS,
        {.seconds = 0.6, .sends = true, .bytes_sent = (uint64_t)RANKS * STEPS * HALO_BYTES}};
    return profile;
}

static void the_slowest_rank_sets_the_time_and_halos_are_copied(void **state)
{
    (void)state;
    struct profile profile = ring_job();
    json_t *own = projected(&profile, CARD), *shared = projected(&profile, CARD " --ranks-per-gpu 4");
    assert_int_equal(integer_at(own, "program.gpus"), RANKS);
    assert_int_equal(integer_at(shared, "program.gpus"), 1);
    assert_near(number_at(own, "kernels.0.cpu_seconds"), 1.6, 1e-9);
    assert_near(number_at(own, "program.kernel_seconds"), 0.4 * number_at(shared, "program.kernel_seconds"),
                1e-9);
    double copies = 8.01e-3 + STEPS * (10e-6 + HALO_BYTES / 10e9);
    assert_near(number_at(own, "program.transfer_seconds"), copies, 1e-9);
    assert_near(number_at(shared, "program.transfer_seconds"), RANKS * copies, 1e-9);
    assert_int_equal(integer_at(own, "transfers.1.host.line"), 40);
    assert_contains(unwrapped(shell_ok("offgauge project app.profile -t h100").out), "on 4 x h100-sxm5");
}

static void ranks_that_share_a_card_must_fit_it_together(void **state)
{
    (void)state;
    struct profile profile = ring_job();
    assert_true(json_is_true(
        member(projected(&profile, CARD " --set memory_size=200MB --ranks-per-gpu 2"), "program.fits")));
    json_t *job = member(projected(&profile, CARD " --set memory_size=200MB --ranks-per-gpu 4"), "program");
    assert_true(json_is_false(member(job, "fits")));
    assert_int_equal(integer_at(job, "cards_needed"), 2);
    static const char *const commands[] = {"project", "compare", "sweep --vary clock"};
    for (size_t i = 0; i < ARRAY_LENGTH(commands); i++)
        assert_contains(shell("offgauge %s app.profile --ranks-per-gpu 5", commands[i]).err,
                        "the job has only 4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_is_priced_at_the_rate_of_the_library),
        cmocka_unit_test(the_loop_around_a_call_is_never_chosen),
        cmocka_unit_test(forcing_that_loop_does_not_lose_the_work_of_its_calls),
        cmocka_unit_test(the_slowest_rank_sets_the_time_and_halos_are_copied),
        cmocka_unit_test(ranks_that_share_a_card_must_fit_it_together),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
