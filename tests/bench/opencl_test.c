/* The whole chain on PoCL, at tiny sizes. It is a CPU device, so this says nothing of accuracy. */
#include "tests/bench/reading.h"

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
    assert_string_equal(text_at(run, "device.type"), "cpu");
    assert_true(count_with_status(run, "ok") >= 71);
    assert_int_equal(count_with_status(run, "ok") + count_with_status(run, "skipped"), 79);

    json_t *report = shell_json("offgauge validate -t h100 pocl.json --tolerance 1e9 --format json");
    assert_string_equal(text_at(report, "verdict"), "no-claim");
    assert_int_equal(count_with_status(report, "scored"), 30);
    assert_true(json_is_true(member_at(report, "deterministic")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(measure_calibrate_project_and_validate)};
    return cmocka_run_group_tests(tests, sandbox_without_gpus, sandbox_leave);
}
