/* The whole chain on PoCL, at tiny sizes. It is a CPU device, so this says nothing of accuracy. */
#include "tests/bench/results.h"

#include <string.h>

static void measure_calibrate_project_and_validate(void **state)
{
    (void)state;
    if (!strstr(shell("offgauge-bench --list").out, "opencl:0"))
        skip();
    const struct outcome first =
        shell("offgauge validate -t h100 --device cpu --quick --save pocl.json --repeats 1 --tolerance 1e9");
    assert_contains(first.err, "This is a CPU device");
    assert_contains(first.out, "NO ACCURACY CLAIM");
    assert_int_equal(first.status, 0);
    json_t *run = shell_json("cat pocl.json");
    assert_string_equal(string_at(run, "device.type"), "cpu");
    assert_true(count_with_status(run, "ok") >= 71);
    assert_int_equal(count_with_status(run, "ok") + count_with_status(run, "skipped"), 79);

    shell_ok("offgauge calibrate pocl.json --base h100 -o pocl.yaml");
    assert_contains(read_text("pocl.yaml"), "(a CPU device)");
    json_t *occupancy =
        shell_json("offgauge occupancy -t pocl.yaml --threads 256 --registers 32 --format json");
    assert_near(number_at(occupancy, "cooperative_grid_blocks") / number_at(occupancy, "blocks_per_unit"),
                number_at(run, "device.compute_units"), 0);

    write_text("fill.c", "float x[4096];\nint main(void) { for (int i = 0; i < 4096; i++) x[i] = i; }\n");
    shell_ok("offgauge-cc fill.c -o fill && offgauge run -o fill.profile -- ./fill");
    json_t *projected =
        shell_json("offgauge project fill.profile -t pocl.yaml --offload fill.c:2 --format json");
    const json_t *kernels = member(json_array_get(member(projected, "projections"), 0), "kernels");
    assert_true(number_at(json_array_get(kernels, 0), "kernel_seconds") > 0);

    json_t *report =
        shell_json("offgauge validate -t pocl.yaml pocl.json --repeats 2 --tolerance 1e9 --format json");
    assert_string_equal(string_at(report, "verdict"), "no-claim");
    assert_int_equal(count_with_status(report, "scored"), 27);
    assert_int_equal(count_with_status(report, "left-out"), 3); /* a CPU has no copies to pipeline */
    assert_true(json_is_true(member(report, "deterministic")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(measure_calibrate_project_and_validate)};
    return cmocka_run_group_tests(tests, sandbox_without_gpus, sandbox_leave);
}
