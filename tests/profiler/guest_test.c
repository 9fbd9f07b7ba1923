/* The runtime leaves the program as it found it, and what it records does not depend on the run. */
#include "profile/codec.h"
#include "tests/profiler/programs.h"

#include <string.h>

static void the_program_behaves_as_without_the_runtime(void **state)
{
    (void)state;
    shell_ok("'%s' -O1 '%s/host.c' -lm -o plain", PLAIN_CC, PROGRAMS_DIR);
    program_build(PROGRAMS_DIR "/host.c", "");
    const char *expected = shell_ok("echo x | ./plain").out;
    assert_contains(expected, "read x");
    assert_string_equal(shell_ok("echo x | offgauge run -o host.profile -- ./program").out, expected);
    assert_string_equal(shell_ok("echo x | offgauge run --exhaustive -o host.profile -- ./program").out,
                        expected);

    const char *files = shell_ok("ls").out;
    struct outcome alone = shell_ok("echo x | ./program");
    assert_string_equal(alone.out, expected);
    assert_string_equal(alone.err, "");
    assert_string_equal(shell_ok("ls").out, files);
}

static void the_runtime_exports_only_its_own_names(void **state)
{
    (void)state;
    static const char *const listings[] = {"--dynamic liboffgauge-runtime.so", "liboffgauge-runtime.a"};
    for (size_t i = 0; i < ARRAY_LENGTH(listings); i++) {
        shell_ok("(cd '%s/lib/offgauge' && nm --defined-only --extern-only %s) >names", BUILD_DIR,
                 listings[i]);
        assert_contains(read_text("names"), " offgauge_");
        assert_string_equal(shell_ok("awk 'NF == 3 && $3 !~ /^offgauge_/' names").out, "");
    }
}

static struct bytes without_times(struct profile profile)
{
    profile.cpu = (struct cpu_timing){0};
    LIST_EACH (node, profile.nodes) {
        node->cpu_seconds = node->outside_seconds = 0;
        node->cpu_samples = 0;
    }
    return profile_encode(&test_arena, &profile);
}

static void only_times_differ_between_runs(void **state)
{
    (void)state;
    static const char *const sources[] = {PROGRAMS_DIR "/lanes.c", PROGRAMS_DIR "/scratch.c"};
    for (size_t i = 0; i < ARRAY_LENGTH(sources); i++) {
        program_build(sources[i], "");
        for (enum mode mode = 0; mode < MODE_COUNT; mode++) {
            struct bytes first = without_times(program_run(mode).profile);
            struct bytes second = without_times(program_run(mode).profile);
            if (first.size != second.size || memcmp(first.data, second.data, first.size) != 0)
                fail_test("two %s profiles of %s differ", mode_names[mode], sources[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_program_behaves_as_without_the_runtime),
        cmocka_unit_test(the_runtime_exports_only_its_own_names),
        cmocka_unit_test(only_times_differ_between_runs),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
