#include "tests/support/runs.h"

#define PROGRAMS "\"$SOURCE_DIR\"/tests/cluster/programs"

static const char *mpirun(int ranks)
{
    const char *command = mpirun_command(ranks);
    shell_ok("test -e ring || OMPI_CC=offgauge-cc mpicc " PROGRAMS "/ring.c -o ring");
    return command;
}

static void a_job_is_one_profile(void **state)
{
    (void)state;
    shell_ok("%s offgauge run -o job -- ./ring && test ! -e job.ranks", mpirun(4));
    assert_true(json_is_false(report_field("job", "partial")));
    assert_int_equal(integer_at(loop_in("job", "relax"), "iterations"), 5 * 20000 * 50);
    assert_string_equal(string_at(loop_in("job", "relax"), "parallelism"), "parallel");
    assert_string_equal(string_at(loop_in("job", "main"), "parallelism"), "sequential");
    assert_int_equal(integer_at(library_call("job", "MPI_Sendrecv"), "bytes_sent"), 4 * 50 * 16 * 8);
    assert_int_equal(integer_at(report_field("job", "cpu"), "threads"), 4);
    json_t *mpi = report_field("job", "mpi"), *ranks = json_object_get(mpi, "ranks");
    assert_int_equal(integer_at(mpi, "bytes_sent"), 4 * (50 * 16 + 1) * 8);
    assert_true(json_real_value(json_object_get(mpi, "seconds")) > 0);
    assert_int_equal(json_array_size(ranks), 4);
    assert_int_equal(integer_at(json_array_get(ranks, 0), "flops"), 2 * 40000 * 50);
    assert_int_equal(integer_at(json_array_get(ranks, 3), "flops"), 2 * 20000 * 50);
    assert_contains(shell_ok("offgauge loops job").out, "(slowest)");
    assert_contains(shell_ok("offgauge project job -t h100").out, "4 ranks");
}

static void a_launcher_in_the_wrong_place_is_pointed_out(void **state)
{
    (void)state;
    assert_contains(shell_ok("offgauge run -o inside -- %s ./ring", mpirun(2)).err, "put the launcher first");
}

static void an_abort_gives_a_partial_profile(void **state)
{
    (void)state;
    assert_int_not_equal(shell("%s offgauge run -o aborted -- ./ring abort", mpirun(2)).status, 0);
    assert_true(json_is_true(report_field("aborted", "partial")));
    assert_true(integer_at(loop_in("aborted", "relax"), "iterations") >= (json_int_t)20000 * 50);
}

static void fortran_is_recorded_up_to_its_stop(void **state)
{
    (void)state;
    const char *launcher = mpirun(2);
    if (shell("command -v mpif90 && offgauge-fc --version").status) {
        print_message("mpif90 or flang is not installed\n");
        skip();
    }
    shell_ok("mkdir include && for folder in $(mpif90 --showme:incdirs); do cp \"$folder\"/mpif*.h include; "
             "done; : >include/mpif-sizeof.h");
    shell_ok("OMPI_FC=offgauge-fc mpif90 -Iinclude " PROGRAMS
             "/sum.f90 -o sum && %s offgauge run -o summed ./sum",
             launcher);
    assert_true(json_is_false(report_field("summed", "partial")));
    assert_int_equal(integer_at(report_field("summed", "mpi"), "bytes_sent"), 2 * 100 * 4);
    assert_int_equal(shell("%s offgauge run -o stopped ./sum fail", launcher).status, 3);
    assert_true(json_is_true(report_field("stopped", "partial")));
}

static int build_plain_program(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    write_text("plain.c", "#include <stdlib.h>\ndouble v[1000];\nint main(int c, char **a) { for (int i = 0, "
                          "n = atoi(a[1]); i < n; i++) v[i] = 0.5 * i; }\n");
    return shell("offgauge-cc plain.c -o plain").status;
}

static void late_ranks_are_merged_and_another_job_is_not(void **state)
{
    (void)state;
    static const char *const launchers[] = {"PMI_SIZE=2 PMI_RANK", "SLURM_STEP_NUM_TASKS=2 SLURM_PROCID"};
    for (size_t i = 0; i < ARRAY_LENGTH(launchers); i++) {
        const char *run = "offgauge run --exhaustive -o late ./plain";
        shell_ok("rm -f late; SLURM_JOB_ID=1 %s=1 %s 7", launchers[i], run);
        assert_contains(shell_ok("SLURM_JOB_ID=2 %s=0 %s 100", launchers[i], run).err,
                        "only 1 of the job's 2");
        assert_true(json_is_true(report_field("late", "partial")));
        shell_ok("SLURM_JOB_ID=2 %s=1 %s 200 && test ! -e late.ranks", launchers[i], run);
        assert_true(json_is_false(report_field("late", "partial")));
        assert_int_equal(integer_at(loop_in("late", "main"), "iterations"), 300);
        assert_int_equal(integer_at(report_field("late", "mpi"), "slowest_rank"), 1);
    }
}

static void a_batch_script_or_a_shell_is_not_a_rank(void **state)
{
    (void)state;
    static const char *const settings[] = {"SLURM_NTASKS=4", "SLURM_STEP_NUM_TASKS=4 SLURM_PTY_PORT=1"};
    for (size_t i = 0; i < ARRAY_LENGTH(settings); i++) {
        shell_ok("SLURM_PROCID=0 %s offgauge run -o alone ./plain 10", settings[i]);
        assert_true(json_is_null(report_field("alone", "mpi")));
    }
}

static void the_native_build_is_timed_as_a_second_job(void **state)
{
    (void)state;
    const char *launcher = mpirun(2);
    shell_ok("OMPI_CC=offgauge-cc mpicc " PROGRAMS "/uneven.c -o uneven && mpicc -O2 -g " PROGRAMS
             "/uneven.c -o native");
    struct outcome outcome = shell_ok(
        "echo 30 | %s offgauge run -o timed --baseline ./native ./uneven && test ! -e timed.ranks", launcher);
    assert_string_equal(outcome.out, "30 steps\n");
    assert_contains(outcome.err, "with the native build's CPU times");
    assert_string_equal(string_at(report_field("timed", "cpu"), "program"), "./native");
    /* Open MPI has a thread of its own in each rank, which may count in so short a run. */
    assert_in_range(integer_at(report_field("timed", "cpu"), "threads"), 2, 4);
    assert_int_equal(integer_at(loop_in("timed", "iterate"), "iterations"), 30 * 1000000);
    assert_true(number_at(loop_in("timed", "iterate"), "cpu_seconds") > 0);
    /* Rank 1 does all the work, and rank 0 waits for it. */
    json_t *mpi = report_field("timed", "mpi"), *idle = json_array_get(json_object_get(mpi, "ranks"), 0);
    assert_int_equal(integer_at(mpi, "slowest_rank"), 1);
    assert_true(number_at(idle, "mpi_seconds") > number_at(idle, "cpu_seconds") / 2);

    shell_ok("cp timed before");
    assert_refused(shell("offgauge baseline timed ./native"), 1, "ranks was 2", "as you started");
    assert_contains(shell("%s offgauge baseline timed ./native", launcher).err, "exited with status 5");
    shell_ok("cmp timed before");
}

static void what_needs_a_second_job_says_so(void **state)
{
    (void)state;
    shell_ok("cc -O2 -g plain.c -o plain-native");
    assert_contains(
        shell_ok("PMI_RANK=0 PMI_SIZE=2 offgauge run -o other --baseline ./plain-native ./plain 1").err,
        "start 'offgauge baseline other ./plain-native' with the same launcher");
    assert_refused(shell("PMI_RANK=0 PMI_SIZE=2 offgauge analyze plain.c"), 2, "MPI launcher",
                   "offgauge run");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_is_one_profile),
        cmocka_unit_test(a_launcher_in_the_wrong_place_is_pointed_out),
        cmocka_unit_test(an_abort_gives_a_partial_profile),
        cmocka_unit_test(fortran_is_recorded_up_to_its_stop),
        cmocka_unit_test(late_ranks_are_merged_and_another_job_is_not),
        cmocka_unit_test(a_batch_script_or_a_shell_is_not_a_rank),
        cmocka_unit_test(the_native_build_is_timed_as_a_second_job),
        cmocka_unit_test(what_needs_a_second_job_says_so),
    };
    return cmocka_run_group_tests(tests, build_plain_program, sandbox_leave);
}
