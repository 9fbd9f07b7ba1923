/* `run --counters` with the built-in tables and their self-test, on processors that pmu_double.c plays. */
#include "tests/counters/counting.h"

#include <string.h>

/* A sanitizer's runtime otherwise insists on being loaded first. */
#define DOUBLE                                                                           \
    "env ASAN_OPTIONS=\"$ASAN_OPTIONS:verify_asan_link_order=0\" LD_PRELOAD='" BUILD_DIR \
    "/tests/counters/libpmu_double.so' PMU_DOUBLE_ROOT=root PMU_DOUBLE_WORK=work"
#define SKYLAKE DOUBLE " LIBPFM_FORCE_PMU=skx"
#define RUN " offgauge run --counters -o counted"
#define KERNEL " ./marked +kernel -kernel"

static const json_int_t line_bytes = 64;

/* A machine that allows counters, on which they count truly. */
static int reset_machine(void **state)
{
    (void)state;
    return shell_ok("rm -rf root counted; mkdir -p root/proc/sys/kernel root/sys/devices/uncore_imc_0 && "
                    "echo 2 >root/proc/sys/kernel/perf_event_paranoid && cp " HERE "/known.work work")
        .status;
}

static json_int_t counted(const char *key)
{
    return integer_at(region_in("counted", "kernel"), key);
}

/* known.work has the kernel's counts. Lanes are 1, 2, 4 and 8 for fp64, and 1, 4, 8 and 16 for fp32. */
static void each_table_weighs_its_events(void **state)
{
    (void)state;
    static const char *const keys[] = {"fp64_flops", "fp32_flops", "flops",    "loads",
                                       "stores",     "l2_bytes",   "l3_bytes", "dram_bytes"};
    static const struct {
        const char *pmu;
        json_int_t flops[3];
    } cases[] = {
        {"hsw", {0}},
        {"bdw_ep", {421, 1682}},
        {"skl", {421, 1682}},
        {"skx", {8421, 33682}},
        {"icl", {8421, 33682}},
        {"icx", {8421, 33682}},
        {"spr", {8421, 33682}},
        {"amd64_fam17h_zen2", {0, 0, 29}},
        {"amd64_fam19h_zen3", {0, 0, 29}},
        {"amd64_fam19h_zen4", {0, 0, 29}},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const json_int_t *flops = cases[i].flops;
        const json_int_t expected[] = {flops[0], flops[1],        flops[2],        31,
                                       37,       41 * line_bytes, 90 * line_bytes, 53 * line_bytes};
        const char *said = shell_ok(DOUBLE " LIBPFM_FORCE_PMU=%s" RUN KERNEL, cases[i].pmu).err;
        json_t *region = region_in("counted", "kernel");
        for (size_t k = 0; k < ARRAY_LENGTH(keys); k++) {
            json_t *value = json_object_get(region, keys[k]);
            if (expected[k] ? json_integer_value(value) != expected[k] : !json_is_null(value))
                fail_test("%s: %s is %lld\n%s", cases[i].pmu, keys[k], (long long)json_integer_value(value),
                          said);
        }
        assert_true(json_is_true(json_object_get(report_field("counted", "counters"), "self_tested")));
    }
    assert_contains(shell_ok("offgauge loops counted").out, "A proxy");
}

static void other_processors_get_the_presets(void **state)
{
    (void)state;
    shell_ok(DOUBLE " LIBPFM_FORCE_PMU=amd64_fam17h_zen1" RUN KERNEL);
    assert_string_equal(string_at(report_field("counted", "counters"), "table"), "presets");
    assert_int_equal(counted("flops"), 29);
}

static void events_that_do_not_fit_take_more_runs_and_say_so_first(void **state)
{
    (void)state;
    const char *said = shell_ok("echo ran | " SKYLAKE " PMU_DOUBLE_COUNTERS=4" RUN KERNEL " echo 2>&1").out;
    assert_contains(strstr(said, "need 4 runs"), "\nran\n");
    assert_int_equal(counted("fp32_flops"), 33682);
    assert_int_equal(counted("stores"), 37);

    shell_ok(SKYLAKE " PMU_DOUBLE_COUNTERS=6" RUN " --max-runs 1" KERNEL);
    assert_int_equal(integer_at(report_field("counted", "counters"), "runs"), 1);
    assert_int_equal(counted("flops"), 8421 + 33682);
    assert_int_equal(counted("dram_bytes"), 53 * line_bytes);
    assert_contains(problem_of("counted", "loads"), "too few counters");
}

static void a_region_includes_the_threads_and_children_that_it_starts(void **state)
{
    (void)state;
    shell_ok(SKYLAKE RUN
             " ./marked =kernel +kernel thread =kernel ';' fork =kernel =kernel ';' -kernel =kernel");
    assert_int_equal(counted("fp64_flops"), 4 * 8421);
    assert_int_equal(counted("calls"), 1);
}

static void a_pool_of_threads_counts_only_inside_the_region(void **state)
{
    (void)state;
    shell_ok(SKYLAKE RUN " ./marked team +kernel team -kernel team");
    assert_int_equal(counted("fp64_flops"), (4 + 1) * 8421);
}

static void closed_descriptors_spoil_only_what_they_were_counting(void **state)
{
    (void)state;
    shell_ok(SKYLAKE RUN " ./marked +kernel fork close exec ';' -kernel close");
    assert_int_equal(counted("fp64_flops"), 8421);
    shell_ok(SKYLAKE RUN " ./marked +kernel fork =kernel close ';' -kernel");
    assert_contains(problem_of("counted", "fp64_flops"), "could not be read");
    shell_ok(SKYLAKE RUN " ./marked =kernel close");
    assert_unknown(region_in("counted", "whole run"), "fp64_flops");
}

static void the_real_kernel_counts_threads_and_children(void **state)
{
    (void)state;
    write_text("faults.yaml", "version: 1\nloads: MEM_INST_RETIRED:ALL_LOADS\n");
    struct outcome outcome =
        shell(SKYLAKE " PMU_DOUBLE_KERNEL=1" RUN " --events faults.yaml ./marked pages:5000 +kernel "
                      "pages:1000 thread pages:2000 ';' fork pages:4000 ';' pages:8000 -kernel");
    if (outcome.status == 77) {
        print_message("this kernel counts no page faults for us: %s", outcome.err);
        skip();
    }
    assert_in_range(counted("loads"), 15000, 15900);
}

static void memory_controllers_count_once_for_all_threads(void **state)
{
    (void)state;
    write_text("uncore.yaml", "version: 1\ndram_proxy_bytes: {event: 'skx::L1D:REPLACEMENT', weight: 64}\n"
                              "dram_bytes: [{event: 'skx_unc_imc*::UNC_M_CAS_COUNT:RD', weight: 64},\n"
                              "  {event: 'skx_unc_imc*::UNC_M_CAS_COUNT:WR', weight: 64}]\n");
    const char *run = DOUBLE " LIBPFM_ENCODE_INACTIVE=1 PMU_DOUBLE_PMUS=,skx,skx_unc_imc0," RUN
                             " --events uncore.yaml ./marked +kernel thread =kernel ';' -kernel";
    shell_ok("%s", run);
    assert_int_equal(counted("dram_bytes"), line_bytes * 2 * 41);
    shell_ok("cd root && echo 0 >sys/devices/uncore_imc_0/cpumask && echo 0 "
             ">proc/sys/kernel/perf_event_paranoid && "
             "mkdir -p sys/bus/event_source/devices/uncore_imc_0 && echo 17 "
             ">sys/bus/event_source/devices/uncore_imc_0/type");
    shell_ok("%s", run);
    assert_int_equal(counted("dram_bytes"), line_bytes * 2 * (59 + 61));
    assert_null(strstr(shell_ok("offgauge loops counted").out, "A proxy"));
}

static void a_counter_at_half_or_three_times_fails_the_self_test(void **state)
{
    (void)state;
    shell_ok("sed -i 's/^0x10c7 524288/0x10c7 262144/; s/^0x101b7 131072/0x101b7 393216/' work");
    shell_ok(SKYLAKE RUN KERNEL);
    assert_contains(problem_of("counted", "fp64_flops"), "counting 1048576 for the 2097152 of a known loop");
    assert_contains(problem_of("counted", "dram_bytes"), "counting 25165824 for the 8388608 of a known loop");
    assert_unknown(region_in("counted", "kernel"), "fp64_flops");
    assert_unknown(region_in("counted", "kernel"), "dram_bytes");
    assert_int_equal(counted("loads"), 31);
    /* With only its fp32 work known, it would look far too cheap. */
    assert_contains(shell_ok("offgauge project counted -t h100 --format json").out,
                    "floating-point operations are not available");
}

static void traffic_beyond_the_measured_limit_is_kept_out(void **state)
{
    (void)state;
    shell_ok("echo 0x101b7 140000000 kernel >>work && " SKYLAKE RUN KERNEL);
    assert_contains(problem_of("counted", "dram_bytes"), "measured to read at most");
    assert_unknown(region_in("counted", "kernel"), "dram_bytes");
}

static void counters_that_stop_midway_are_unavailable(void **state)
{
    (void)state;
    shell_ok(SKYLAKE RUN " ./marked +kernel -kernel =migrate +kernel -kernel");
    assert_contains(problem_of("counted", "fp64_flops"), "only part of the program");
    assert_unknown(region_in("counted", "kernel"), "fp64_flops");
}

static const char *estimate_of(const char *profile)
{
    json_t *kernel = json_array_get(kernels_of(profile, "--offload instrumented.c:14"), 0);
    return arena_format(&test_arena, "%a", json_real_value(json_object_get(kernel, "kernel_seconds")));
}

static void without_counters_only_an_instrumented_program_runs(void **state)
{
    (void)state;
    static const struct {
        const char *change, *machine, *cause, *fix;
    } cases[] = {
        {"echo 4 >proc/sys/kernel/perf_event_paranoid", "skx PMU_DOUBLE_ERRNO=13", "perf_event_paranoid is 4",
         "sysctl"},
        {":", "skx PMU_DOUBLE_ERRNO=1", "container", "PERFMON"},
        {"echo flags: hypervisor >proc/cpuinfo", "skx PMU_DOUBLE_ERRNO=2", "virtual machine", "virtual PMU"},
        {"mkdir sys/devices/cpu_core && echo 0-1023 >sys/devices/cpu_core/cpus", "tmt", "hybrid cores",
         "PAPI 7.2"},
        {":", "perf", "libpfm is too old", "PAPI 7.2"},
        {": >../work", "skx", "failed the self-test", "offgauge-cc"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        reset_machine(NULL);
        shell_ok("cd root && %s", cases[i].change);
        struct outcome outcome = shell(DOUBLE " LIBPFM_FORCE_PMU=%s" RUN " echo ran", cases[i].machine);
        assert_refused(outcome, 77, cases[i].cause, cases[i].fix);
        assert_contains(outcome.err, "build with offgauge-cc");
        outcome = shell_ok("test ! -e counted && " DOUBLE " LIBPFM_FORCE_PMU=%s" RUN " ./instrumented none",
                           cases[i].machine);
        assert_contains(strstr(outcome.err, "notice"), cases[i].cause);
        assert_true(json_is_false(report_field("counted", "partial")));
        assert_string_equal(estimate_of("counted"), estimate_of("plain"));
    }
}

static json_t *cross_check(const char *work)
{
    shell_ok(SKYLAKE RUN " ./instrumented %s", work);
    assert_int_equal(integer_at(loop_in("counted", "main"), "fp64_flops"), 2000000);
    assert_string_equal(estimate_of("counted"), estimate_of("plain"));
    return json_object_get(report_field("counted", "counters"), "cross_check");
}

static void counters_check_an_instrumented_program_and_change_no_estimate(void **state)
{
    (void)state;
    shell_ok("printf '0x10c7 %%s\\n' '500000 true' '250000 half' '750000 more' >>work");
    assert_string_equal(string_at(cross_check("true"), "outcome"), "agrees");
    assert_string_equal(string_at(cross_check("half"), "outcome"), "disagrees");
    assert_contains(warnings_of("counted"),
                    "they read 1000000 floating-point operations where it has 2000000");
    assert_true(json_is_null(cross_check("migrate")));
    assert_contains(warnings_of("counted"), "only part of the program");
    assert_int_equal(integer_at(cross_check("more"), "unseen_flops"), 1000000);
}

static void the_doctor_tries_things_out(void **state)
{
    (void)state;
    json_t *checks = json_object_get(shell_json("sed -i '/^0x82d0/d' work && CXX=no-such-compiler " SKYLAKE
                                                " offgauge doctor --format json"),
                                     "checks");
    assert_true(json_is_true(json_object_get(entry_with(checks, "name", "offgauge-cc"), "works")));
    assert_true(json_is_false(json_object_get(entry_with(checks, "name", "no-such-compiler"), "works")));
    assert_contains(string_at(entry_with(checks, "name", "hardware"), "detail"), "intel-skylake-sp");
    assert_contains(string_at(entry_with(checks, "name", "stores"), "detail"), "failed the self-test");
    assert_non_null(entry_with(checks, "area", "MPI"));
    assert_non_null(entry_with(checks, "area", "GPUs"));
}

/* No double here. */
static void the_self_test_runs_on_real_counters(void **state)
{
    (void)state;
    struct outcome outcome = shell(RUN KERNEL);
    if (outcome.status == 77) {
        print_message("%s", outcome.err);
        skip();
    }
    assert_int_equal(outcome.status, 0);
    assert_true(json_is_true(json_object_get(report_field("counted", "counters"), "self_tested")));
}

static int set_up(void **state)
{
    if (build_marked_program(state) != 0)
        return -1;
    return shell_ok("offgauge-cc " HERE "/programs/instrumented.c -o instrumented && "
                    "offgauge run -o plain ./instrumented none")
        .status;
}

int main(void)
{
#ifndef __x86_64__
    puts("The processors that are played are x86, and so must libpfm be");
    return 77;
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(each_table_weighs_its_events, reset_machine),
        cmocka_unit_test_setup(other_processors_get_the_presets, reset_machine),
        cmocka_unit_test_setup(events_that_do_not_fit_take_more_runs_and_say_so_first, reset_machine),
        cmocka_unit_test_setup(a_region_includes_the_threads_and_children_that_it_starts, reset_machine),
        cmocka_unit_test_setup(a_pool_of_threads_counts_only_inside_the_region, reset_machine),
        cmocka_unit_test_setup(closed_descriptors_spoil_only_what_they_were_counting, reset_machine),
        cmocka_unit_test_setup(the_real_kernel_counts_threads_and_children, reset_machine),
        cmocka_unit_test_setup(memory_controllers_count_once_for_all_threads, reset_machine),
        cmocka_unit_test_setup(a_counter_at_half_or_three_times_fails_the_self_test, reset_machine),
        cmocka_unit_test_setup(traffic_beyond_the_measured_limit_is_kept_out, reset_machine),
        cmocka_unit_test_setup(counters_that_stop_midway_are_unavailable, reset_machine),
        cmocka_unit_test_setup(without_counters_only_an_instrumented_program_runs, reset_machine),
        cmocka_unit_test_setup(counters_check_an_instrumented_program_and_change_no_estimate, reset_machine),
        cmocka_unit_test_setup(the_doctor_tries_things_out, reset_machine),
        cmocka_unit_test_setup(the_self_test_runs_on_real_counters, reset_machine),
    };
    return cmocka_run_group_tests(tests, set_up, sandbox_leave);
}
