#include "tests/support/runs.h"

#include <stdlib.h>

#define PROGRAMS "\"$SOURCE_DIR\"/tests/cluster/programs"

static int write_library(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    write_text("blas.c", "void cblas_dgemm(void) {}\nvoid sgemv_(void) {}\nvoid daxpy_(void) {}\nfloat "
                         "cblas_sdot(void) { return 0; }\n");
    return 0;
}

static void calls_have_their_shapes_and_arrays(void **state)
{
    (void)state;
    static const struct {
        const char *callee;
        int calls, flops, m, n, k;
        const char *arrays;
    } cases[] = {
        {"cblas_dgemm", 1, 48, 2, 3, 4, "[\"a\", \"b\", \"c\"]"},
        {"sgemv_", 1, 60, 5, 6, 0, "[\"matrix\", \"x\", \"y\"]"},
        {"daxpy_", 100000, 1200000, 0, 6, 0, "[\"b\", \"c\"]"},
        {"cblas_sdot", 1, 10, 0, 5, 0, "[\"x\", \"y\"]"},
    };
    shell_ok("cc -c blas.c && offgauge-cc " PROGRAMS
             "/algebra.c blas.o -o app && offgauge run -o used ./app");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        json_t *call = library_call("used", cases[i].callee);
        assert_int_equal(integer_at(call, "calls"), cases[i].calls);
        assert_int_equal(integer_at(call, "flops"), cases[i].flops);
        assert_int_equal(json_integer_value(json_object_get(call, "m")), cases[i].m);
        assert_int_equal(json_integer_value(json_object_get(call, "n")), cases[i].n);
        assert_int_equal(json_integer_value(json_object_get(call, "k")), cases[i].k);
        char *arrays = json_dumps(json_object_get(call, "arrays"), 0);
        assert_string_equal(arrays, cases[i].arrays);
        free(arrays);
    }
    assert_string_equal(string_at(loop_in("used", "accumulate"), "parallelism"), "sequential");
    assert_contains(shell_ok("offgauge loops used").out, "48 FLOP, m=2, n=3, k=4");
}

static void the_shares_of_the_time_add_up(void **state)
{
    (void)state;
    shell_ok("cc -c blas.c && offgauge-cc " PROGRAMS
             "/algebra.c blas.o -o app && offgauge run -o timed ./app");
    double loops = 0, outside = 0, elsewhere = 0;
    assert_int_equal(json_unpack(report_field("timed", "time_shares"), "{sf sf sf}", "loops", &loops,
                                 "outside_calls", &outside, "elsewhere", &elsewhere),
                     0);
    assert_true(loops > 0 && outside > 0);
    assert_near(loops + outside + elsewhere, 1, 1e-6);
    assert_contains(shell_ok("offgauge project timed -t h100 --all").out, "of the run is in loops");
}

static void a_routine_of_the_program_itself_is_followed(void **state)
{
    (void)state;
    shell_ok("offgauge-cc " PROGRAMS "/algebra.c blas.c -o own && offgauge run ./own");
    assert_int_equal(json_array_size(report_field("own.profile", "library_calls")), 0);
    assert_string_equal(string_at(loop_in("own.profile", "accumulate"), "parallelism"), "parallel");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_have_their_shapes_and_arrays),
        cmocka_unit_test(the_shares_of_the_time_add_up),
        cmocka_unit_test(a_routine_of_the_program_itself_is_followed),
    };
    return cmocka_run_group_tests(tests, write_library, sandbox_leave);
}
