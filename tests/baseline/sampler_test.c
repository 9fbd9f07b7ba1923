/* The sampler as a guest in real programs, and the checks that come before a run. */
#include "profiler/baseline/recording.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

static int build_guest(void **state)
{
    sandbox_enter(state);
    return shell("gcc -O2 -g \"$SOURCE_DIR/tests/baseline/programs/guest.c\" -o guest -lm").status;
}

static struct recording record(const char *program, const char *argument)
{
    const struct baseline_command command = {.arguments = (const char *[]){program, argument, NULL}};
    struct recording recording;
    struct error error;
    if (!recording_make(&test_arena, &command, &recording, &error))
        fail_test("%s", error.message);
    assert_true(recording.started);
    return recording;
}

static size_t count_samples(const struct recording *recording, bool is_main, bool blocked)
{
    size_t count = 0;
    LIST_EACH (sample, recording->samples)
        count += sample->is_main == is_main && sample->blocked == blocked;
    return count;
}

static void the_program_behaves_as_it_does_alone(void **state)
{
    (void)state;
    static const char *const cases[] = {"sleeps",       "long_write",      "state",   "own_timer",
                                        "own_handlers", "blocked_signals", "threads", "replaced",
                                        "coroutines",   "caught_fault"};
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        shell_ok("./guest %s", cases[i]);
        struct recording recording = record("./guest", cases[i]);
        if (recording.status != 0 || recording.samples.count == 0)
            fail_test("%s: status %d, %zu samples", cases[i], recording.status, recording.samples.count);
    }
}

static void sampling_outlasts_the_programs_signal_settings(void **state)
{
    (void)state;
    assert_true(record("./guest", "own_handlers").samples.count > 10);
    assert_true(record("./guest", "blocked_signals").samples.count > 10);
}

static void the_users_own_preload_is_kept_and_ours_is_hidden(void **state)
{
    (void)state;
    setenv("LD_PRELOAD", "libm.so.6", 1);
    int status = record("./guest", "environment").status;
    unsetenv("LD_PRELOAD");
    assert_int_equal(status, 0);
}

static void threads_and_forked_children_are_sampled(void **state)
{
    (void)state;
    static const char *const cases[] = {"threads", "long_write"};
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct recording recording = record("./guest", cases[i]);
        assert_true(count_samples(&recording, false, false) > 10);
        assert_true(count_samples(&recording, true, true) > 0);
    }
}

static void a_killed_program_leaves_its_samples(void **state)
{
    (void)state;
    struct recording recording = record("./guest", "killed");
    assert_int_equal(recording.status, 128 + SIGKILL);
    assert_true(recording.samples.count > 10);
}

static void the_programs_own_fault_still_ends_it(void **state)
{
    (void)state;
    assert_int_equal(record("./guest", "fault").status, 128 + SIGSEGV);
    assert_int_equal(record("./guest", "reported_fault").status, 128 + SIGSEGV);
}

static void a_stack_is_whole_unless_it_is_too_deep(void **state)
{
    (void)state;
    struct recording shallow = record("./guest", "state"), deep = record("./guest", "deep_stack");
    size_t whole = 0, cut = 0;
    LIST_EACH (stack, shallow.stacks)
        whole += stack->whole;
    LIST_EACH (stack, deep.stacks)
        cut += !stack->whole && stack->count == LOG_FRAMES;
    assert_int_equal(deep.status, 0);
    assert_true(whole > 0 && cut > 0);
}

static void exceptions_survive_the_stack_walk(void **state)
{
    (void)state;
    shell_ok("g++ -O2 -g \"$SOURCE_DIR/tests/baseline/programs/throws.cpp\" -o throws");
    assert_int_equal(record("./throws", NULL).status, 0);
}

static void an_unusable_baseline_is_refused_with_its_fix(void **state)
{
    (void)state;
    static const struct {
        const char *build, *cause, *fix;
    } cases[] = {
        {"true", "No such file", "has been built"},
        {"echo '#!/bin/sh' >app && chmod +x app", "not a compiled program", "not a script"},
        {"gcc -g -static empty.c -o app", "not a dynamically linked", "without -static"},
        {"gcc empty.c -o app", "no line information", "add -g"},
        {"gcc -g -s empty.c -o app", "no line information", "do not strip"},
        {"gcc -g -fsanitize=address empty.c -o app", "sanitizer", "without -fsanitize"},
        {"head -c 3000 guest >app && chmod +x app", "no line information", "add -g"},
    };
    struct error error;
    write_text("empty.c", "int main(void) { return 0; }\n");
    assert_true(baseline_check("./guest", &error));
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        shell_ok("rm -f app; %s", cases[i].build);
        assert_false(baseline_check("./app", &error));
        assert_contains(error.message, cases[i].cause);
        assert_contains(error.hint, cases[i].fix);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_program_behaves_as_it_does_alone),
        cmocka_unit_test(sampling_outlasts_the_programs_signal_settings),
        cmocka_unit_test(the_users_own_preload_is_kept_and_ours_is_hidden),
        cmocka_unit_test(threads_and_forked_children_are_sampled),
        cmocka_unit_test(a_killed_program_leaves_its_samples),
        cmocka_unit_test(the_programs_own_fault_still_ends_it),
        cmocka_unit_test(a_stack_is_whole_unless_it_is_too_deep),
        cmocka_unit_test(exceptions_survive_the_stack_walk),
        cmocka_unit_test(an_unusable_baseline_is_refused_with_its_fix),
    };
    return cmocka_run_group_tests(tests, build_guest, sandbox_leave);
}
