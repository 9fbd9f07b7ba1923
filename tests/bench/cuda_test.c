/* The CUDA back end without a GPU: what nvcc built, the real runtime with no device, and the host's side on
 * stand-ins for the runtime and cuBLAS. No kernel's CUDA build runs here. */
#include "tests/bench/results.h"

#ifndef HAVE_CUDA

/* A build that quietly lost its back end must not pass for a machine without the toolkit. */
static void there_is_no_toolkit_or_it_was_turned_off(void **state)
{
    (void)state;
    const bool is_absent =
        shell("grep -q '^OFFGAUGE_CUDA:BOOL=OFF' '%s/CMakeCache.txt'", BUILD_DIR).status == 0 ||
        shell("nvcc --version || /usr/local/cuda/bin/nvcc --version").status != 0;
    if (!is_absent)
        fail_test("there is an nvcc, but the build has no CUDA back end");
    skip();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(there_is_no_toolkit_or_it_was_turned_off)};
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave) ? 1 : 77;
}

#else

#define FAKE_BENCH \
    "LD_LIBRARY_PATH='" BUILD_DIR "/tests/bench/fake' '" BUILD_DIR "/tests/bin/fake-cuda-bench' --quick"

static void the_program_holds_code_for_sm_80_and_sm_90(void **state)
{
    (void)state;
    const char *found = shell_ok("grep -a -o -e '-arch sm_[0-9]*' \"$(command -v offgauge-bench)\"").out;
    assert_contains(found, "sm_80");
    assert_contains(found, "sm_90");
}

static void the_real_runtime_without_a_gpu_gives_77(void **state)
{
    (void)state;
    const bool has_driver = shell("test -e /sys/module/nvidia/version").status == 0;
    const struct outcome outcome = shell("offgauge-bench --device cuda -o none.json");
    assert_int_equal(outcome.status, 77);
    assert_contains(outcome.err, has_driver ? "CUDA_VISIBLE_DEVICES" : "there is no NVIDIA driver");
    shell_ok("test ! -e none.json");
}

static void every_measurement_runs_and_has_the_runtimes_figures(void **state)
{
    (void)state;
    json_t *run = shell_json(FAKE_BENCH " --device cuda:1 --format json");
#ifdef HAVE_CUBLAS
    assert_int_equal(count_with_status(run, "ok"), json_array_size(member(run, "results")));
    assert_near(number_at(entry_named(run, "gemm_bf16"), "work"), 2 * 72 * 72 * 72, 0);
#endif
    assert_string_equal(string_at(run, "device.name"), "Fake 1");
    assert_string_equal(string_at(run, "device.architecture"), "sm_90");
    assert_near(number_at(run, "device.clock_hertz"), 1.98e9, 0);
    assert_near(number_at(run, "device.memory_clock_hertz"), 2.619e9, 0);
    assert_true(json_is_null(member(run, "device.l2_bytes")));
    const json_t *triad = entry_named(run, "triad");
    assert_near(number_at(triad, "hot.seconds"), 1e-5, 1e-3);
    assert_near(number_at(triad, "cold.seconds"), 1e-5, 1e-3); /* without the flush before it */
    assert_near(number_at(triad, "clock_hertz"), 1.5e9, 0);
    assert_near(number_at(entry_named(run, "launch_backlog"), "hot.seconds"), 1e-5, 1e-3);
}

static void fp32_products_are_not_passed_off_as_tf32(void **state)
{
    (void)state;
#ifndef HAVE_CUBLAS
    skip();
#endif
    json_t *turing = shell_json("FAKE_CUDA=turing " FAKE_BENCH " --only 'gemm_*' --format json");
    assert_int_equal(count_with_status(turing, "ok"), 4);
    assert_contains(string_at(entry_named(turing, "gemm_tf32"), "note"), "sm_75 has no matrix units");
    assert_string_equal(string_at(entry_named(turing, "gemm_bf16"), "status"), "skipped");
    json_t *off = shell_json("NVIDIA_TF32_OVERRIDE=0 " FAKE_BENCH " --only 'gemm_*32' --format json");
    assert_contains(string_at(entry_named(off, "gemm_tf32"), "note"), "NVIDIA_TF32_OVERRIDE");
}

static void a_driver_that_cannot_be_used_is_explained(void **state)
{
    (void)state;
    static const struct {
        const char *machine;
        int status;
        const char *cause, *fix;
    } cases[] = {
        {"no-device", 77, "the driver shows no device", "CUDA_VISIBLE_DEVICES"},
        {"old-driver", 1, "the driver supports CUDA 10.2", "older toolkit"},
        {"mismatch", 1, "driver mismatch", "nvidia-smi"},
        {"no-image", 1, "cudaErrorNoKernelImageForDevice", "-DOFFGAUGE_CUDA_ARCHITECTURES=sm_90"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const struct outcome outcome =
            shell("FAKE_CUDA=%s " FAKE_BENCH " -o unusable.json", cases[i].machine);
        assert_int_equal(outcome.status, cases[i].status);
        assert_contains(outcome.err, cases[i].cause);
        assert_contains(outcome.err, cases[i].fix);
    }
    shell_ok("test ! -e unusable.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_program_holds_code_for_sm_80_and_sm_90),
        cmocka_unit_test(the_real_runtime_without_a_gpu_gives_77),
        cmocka_unit_test(every_measurement_runs_and_has_the_runtimes_figures),
        cmocka_unit_test(fp32_products_are_not_passed_off_as_tf32),
        cmocka_unit_test(a_driver_that_cannot_be_used_is_explained),
    };
    return cmocka_run_group_tests(tests, sandbox_without_gpus, sandbox_leave);
}

#endif
