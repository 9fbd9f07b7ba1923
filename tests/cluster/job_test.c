#include "profile/job.h"
#include "tests/profile/specimen.h"

static void add_rank(struct profile *job, uint32_t number, double seconds, double mpi_seconds)
{
    struct profile part = specimen();
    struct node *loop = &part.nodes.items[INNER];
    part.cpu.threads = 1;
    part.nodes.items[PROFILE_ROOT].cpu_seconds = seconds;
    loop->cpu_seconds = seconds / 2;
    loop->outside_calls.items[0].effect = EFFECT_MPI;
    loop->outside_calls.items[0].library.seconds = mpi_seconds;
    job_add_rank(&test_arena, job, &part, number);
}

static void counts_add_up_and_times_run_side_by_side(void **state)
{
    (void)state;
    struct profile job = {0};
    add_rank(&job, 0, 10, 4);
    add_rank(&job, 1, 8, 1);
    job_close(&test_arena, &job);
    const struct node *loop = &job.nodes.items[INNER];
    assert_int_equal(loop->iterations, 2 * specimen().nodes.items[INNER].iterations);
    assert_near(loop->cpu_seconds, 4.5, 1e-12);
    assert_near(loop->outside_calls.items[0].library.seconds, 2.5, 1e-12);
    assert_near(job.nodes.items[PROFILE_ROOT].cpu_seconds, 10, 0);
    assert_int_equal(job.cpu.threads, 2);
    assert_int_equal(job_slowest_rank(&job)->number, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(counts_add_up_and_times_run_side_by_side)};
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
