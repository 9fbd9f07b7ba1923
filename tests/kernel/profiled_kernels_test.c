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

/* The same iterations, each going to places of its own. */
static const char lookups[] =
    "enum { N = 20480, M = 1 << 16 };\n"
    "struct { double f[8]; } records[4 * M]; double grid[M], out[N]; unsigned next[16 * M]; int steps = 16;\n"
    "static unsigned mix(unsigned x) { x *= 0x9e3779b1; x ^= x >> 15; x *= 0x85ebca6b; return x ^ x >> 13; "
    "}\n"
    "int main(void) {\n"
    "  for (int i = 0; i < M; i++) grid[i] = i;\n"
    "  for (int i = 0; i < N; i++) {\n"
    "    double *f = records[mix(i) % (4 * M)].f; out[i] = f[0] * f[2] + f[5] * f[7]; }\n"
    "  for (int i = 0; i < N; i++) { int low = 0, high = M;\n"
    "    while (high - low > 1) { int at = (low + high) / 2; *(grid[at] > mix(i) % M ? &high : &low) = at; "
    "}\n"
    "    out[i] = low; }\n"
    "  for (int i = 0; i < N; i++) { unsigned at = 0;\n"
    "    for (int k = 0; k < steps; k++) at = mix(next[at] + at + i) % (16 * M);\n"
    "    out[i] = at; }\n"
    "  return 0;\n"
    "}\n";

static int profile_program(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    write_text("app.c", program);
    write_text("lookups.c", lookups);
    return shell("for p in app lookups; do offgauge-cc -O2 $p.c -o $p && offgauge run --exhaustive -o "
                 "$p.profile -- ./$p || exit; done")
        .status;
}

static double cycles_in(const char *name, int line, const char *options, const char *bound)
{
    json_t *answer =
        shell_json("offgauge project %s.profile --target \"$SOURCE_DIR/tests/kernel/round.yaml\" "
                   "--offload %s.c:%d,block=256 %s --format json",
                   name, name, line, options);
    json_t *kernels = json_object_get(json_array_get(json_object_get(answer, "projections"), 0), "kernels");
    return 1e9 * json_number_value(
                     json_object_get(json_object_get(json_array_get(kernels, 0), "bound_seconds"), bound));
}

static double cycles(int line, const char *bound)
{
    return cycles_in("app", line, "", bound);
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

static void the_fields_of_a_gathered_record_share_a_granule(void **state)
{
    (void)state;
    assert_near(cycles_in("lookups", 6, "--set l2_size=64KiB", "dram"), 20480 * (64 + 8) / 100.0, 0.05);
}

/* Of 16 steps, the first 10 meet the 1024 lines that L1 keeps, and the last 2 stay in a sector. */
static void a_binary_search_misses_only_in_its_middle_steps(void **state)
{
    (void)state;
    assert_near(cycles_in("lookups", 8, "", "l2"), 20480 * 4 * 32 / 500.0, 0.05);
}

static void walks_from_one_root_go_separate_ways(void **state)
{
    (void)state;
    assert_near(cycles_in("lookups", 11, "--set l2_size=64KiB", "dram"), 20480 * (15 * 64 + 8) / 100.0, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strided_copy_reads_a_granule_for_each_element),
        cmocka_unit_test(a_histogram_is_atomics_and_a_sum_is_a_reduction),
        cmocka_unit_test(every_warp_runs_as_long_as_its_longest_lane),
        cmocka_unit_test(the_fields_of_a_gathered_record_share_a_granule),
        cmocka_unit_test(a_binary_search_misses_only_in_its_middle_steps),
        cmocka_unit_test(walks_from_one_root_go_separate_ways),
    };
    return cmocka_run_group_tests(tests, profile_program, sandbox_leave);
}
