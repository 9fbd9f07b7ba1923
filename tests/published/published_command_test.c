/* offgauge validate --published, on a copy of the commands whose tables the test writes. */
#include "tests/support/reading.h"

#include <math.h>

#define HEADING                                                                                     \
    "workload,variant,target,class,grade,flags,args,ladder,kernels,repeats,timed,measured_seconds," \
    "roofline_seconds,source_repo,source_path,source_commit,note\n"
#define VALIDATE "prefix/bin/offgauge validate --published "

static const char PROGRAM[] = "#include <stdlib.h>\n"
                              "int main(int argc, char **argv) {\n"
                              "    long n = atol(argv[1] + 2);\n"
                              "    volatile double *a = calloc(n, 8);\n"
                              "    for (int r = 0; r < 2; r++)\n"
                              "        for (long i = 0; i < n; i++) /* LOOP:add */\n"
                              "            a[i] += 1;\n"
                              "    return argc != 3;\n"
                              "}\n";

static int set_up(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    shell_ok("mkdir -p prefix/bin prefix/share/offgauge/published/programs && ln -s '%s/lib' prefix/lib && "
             "cp '%s/bin/offgauge' '%s/bin/offgauge-cc' prefix/bin && ln -s prefix/share/offgauge/published "
             "tables",
             BUILD_DIR, BUILD_DIR, BUILD_DIR);
    write_text("tables/programs/one.c", PROGRAM);
    write_text("tables/programs/two.c", PROGRAM);
    write_text("tables/applications.csv",
               HEADING "one,cuda,h100-sxm5,dram,A,,n=1000000000,\"n=1000,2000,3000\",\"add,block=256\",2,"
                       "device,0.005,0.0025,r,p,c,\n"
                       "one,cuda,h100-sxm5,dram,A,,n=1000000000,\"n=1000,2000,3000\",\"add,block=256\",2,"
                       "device,0.005,0.004,r,p,c,\n"
                       "two,cuda,a100-sxm4-80gb,launch,A,,n=1000,,add,2,synced,1,0.1,r,p,c,\n");
    write_text("tables/calibration.csv",
               HEADING "two,cuda,h100-sxm5,launch,B,,n=1000,,absent,2,device,1,1,r,p,c,\n");
    return 0;
}

static void errors_are_averaged_for_each_workload_first(void **state)
{
    (void)state;
    json_t *report = shell_json(VALIDATE "--only applications --tolerance 100 --format json");
    /* 16 GB, read and written, at about 3 TB/s. */
    assert_near(number_at(report, "cases.0.estimated_seconds"), 16e9 / 3e12, 0.15);
    assert_string_equal(string_at(report, "cases.0.bound"), "dram");
    assert_int_equal(integer_at(report, "scores.0.cases"), 3);
    assert_near(number_at(report, "scores.0.roofline_mean_error"), ((0.5 + 0.2) / 2 + 0.9) / 2, 1e-9);
    assert_near(number_at(report, "scores.0.roofline_within_2x"), 0.5, 1e-9);
    /* The second workload's time is far from any estimate. */
    assert_near(number_at(report, "scores.0.within_range"), 0.5, 1e-9);
    double errors =
        fabs(number_at(report, "cases.0.ratio") - 1) + fabs(number_at(report, "cases.2.ratio") - 1);
    assert_near(number_at(report, "scores.0.mean_error"), errors / 2, 1e-6);
}

static void a_targets_file_is_scored_against_the_gpu_that_it_names(void **state)
{
    (void)state;
    shell_ok("offgauge targets show h100 >mine.yaml");
    json_t *usual = shell_json(VALIDATE "--only applications --target h100 --format json");
    json_t *slower = shell_json(
        VALIDATE "--only dram --target mine.yaml --set dram_bandwidth=x0.5 --tolerance 500 --format json");
    assert_int_equal(integer_at(usual, "scores.0.cases"), 2);
    assert_near(number_at(slower, "cases.0.ratio"), 2 * number_at(usual, "cases.0.ratio"), 0.05);
}

static void a_failed_case_or_a_large_error_fails_the_command(void **state)
{
    (void)state;
    struct outcome failed = shell(VALIDATE "--only calibration"),
                   wrong = shell(VALIDATE "--only two --target a100");
    assert_int_equal(failed.status, 1);
    assert_contains(failed.out, "1 (1 failed)");
    assert_contains(unwrapped(failed.err), "no loop is marked LOOP:absent");
    assert_int_equal(wrong.status, 1);
    assert_contains(unwrapped(wrong.err), "above the tolerance of 30 %");
    assert_contains(unwrapped(wrong.out), "visible while the model was written");
    assert_fits_terminal(wrong.out);
    assert_contains(shell(VALIDATE "--only calibration --format html").out, "no loop is marked LOOP:absent");
}

static void wrong_usage_is_refused(void **state)
{
    (void)state;
    static const struct {
        const char *options, *cause;
        int status;
    } rows[] = {{"--only one --only nothing", "matches --only 'nothing'", 2},
                {"--quick", "not for --published", 2},
                {"results.json", "not for --published", 2},
                {"--tolerance wide", "tolerance", 2},
                {"--target mi210", "timed on mi210", 1},
                {"--set colour=red", "colour", 1},
                {"-o missing/report.txt", "missing/report.txt", 1}};
    for (size_t i = 0; i < ARRAY_LENGTH(rows); i++) {
        struct outcome outcome = shell(VALIDATE "%s", rows[i].options);
        assert_contains(unwrapped(outcome.err), rows[i].cause);
        assert_int_equal(outcome.status, rows[i].status);
        assert_string_equal(outcome.out, "");
    }
}

static void the_projects_tables_are_found(void **state)
{
    (void)state;
    assert_contains(
        shell_ok("offgauge validate --published --only sgemm_naive --format csv --tolerance 1000").out,
        "applications,sgemm_naive,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_are_averaged_for_each_workload_first),
        cmocka_unit_test(a_targets_file_is_scored_against_the_gpu_that_it_names),
        cmocka_unit_test(a_failed_case_or_a_large_error_fails_the_command),
        cmocka_unit_test(wrong_usage_is_refused), cmocka_unit_test(the_projects_tables_are_found)};
    return cmocka_run_group_tests(tests, set_up, sandbox_leave);
}
