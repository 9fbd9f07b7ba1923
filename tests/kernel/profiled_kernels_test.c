/* Real profiles through the whole product, against bounds worked by hand for the GPU of round.yaml. */
#include "tests/support/support.h"

/* Each loop has 20,480 iterations: 80 blocks, 640 warps, and 64 of them on each unit. */
static const char program[] = "enum { N = 20480 };\n"
                              "double a[16 * N], b[N], sum; int bins[32], stride = 16, length = 100;\n"
                              "int main(void) {\n"
                              "  for (int i = 0; i < N; i++) b[i] = a[stride * i];\n"
                              "  for (int i = 0; i < N; i++) bins[i % 32] += b[i] == 0;\n"
                              "  for (int i = 0; i < N; i++) sum += b[i];\n"
                              "  for (int i = 0; i < N; i++) {\n"
                              "    double v = b[i];\n"
                              "    for (int k = 0; k < (i % 4 ? 1 : length); k++) v = v * v + 0.125;\n"
                              "    b[i] = v; }\n"
                              "  return 0;\n"
                              "}\n";

static int profile_program(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    write_text("app.c", program);
    return shell("offgauge-cc -O2 app.c -o app && offgauge run --exhaustive -o app.profile -- ./app").status;
}

static double cycles(int line, const char *bound)
{
    json_t *answer =
        shell_json("offgauge project app.profile --target \"$SOURCE_DIR/tests/kernel/round.yaml\" "
                   "--offload app.c:%d,block=256 --format json",
                   line);
    json_t *kernels = json_object_get(json_array_get(json_object_get(answer, "projections"), 0), "kernels");
    return 1e9 * json_number_value(
                     json_object_get(json_object_get(json_array_get(kernels, 0), "bound_seconds"), bound));
}

static void a_strided_copy_reads_a_granule_for_each_element(void **state)
{
    (void)state;
    assert_near(cycles(4, "dram"), 20480 * (64 + 8) / 100.0, 0.01);
    assert_near(cycles(4, "l1"), 64 * (32 + 2), 0.05);
}

static void a_histogram_is_atomics_and_a_sum_is_a_reduction(void **state)
{
    (void)state;
    assert_near(cycles(5, "atomics"), 640 * 4, 0.01);
    assert_near(cycles(6, "atomics"), 40 * 4, 0.01);
}

static void every_warp_runs_as_long_as_its_longest_lane(void **state)
{
    (void)state;
    assert_near(cycles(7, "compute"), 64 * 100 * 4, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strided_copy_reads_a_granule_for_each_element),
        cmocka_unit_test(a_histogram_is_atomics_and_a_sum_is_a_reduction),
        cmocka_unit_test(every_warp_runs_as_long_as_its_longest_lane),
    };
    return cmocka_run_group_tests(tests, profile_program, sandbox_leave);
}
