#include "base/process.h"
#include "tests/support/support.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static struct process_request script(const char *text)
{
    struct process_request request = {0};
    words_add(&test_arena, &request.command, "sh");
    words_add(&test_arena, &request.command, "-c");
    words_add(&test_arena, &request.command, text);
    return request;
}

static struct process_outcome outcome_of(struct process_request request)
{
    struct process_outcome outcome;
    struct error error;
    if (!process_run(&request, &outcome, &error))
        fail_test("%s", error.message);
    return outcome;
}

static void an_exit_and_a_signal_are_told_apart(void **state)
{
    (void)state;
    struct process_outcome exited = outcome_of(script("exit 137")), killed = outcome_of(script("kill -9 $$"));
    assert_int_equal(exited.status, 137);
    assert_int_equal(exited.signal, 0);
    assert_int_equal(killed.status, 137);
    assert_int_equal(killed.signal, SIGKILL);
}

static void streams_and_environment_are_as_asked(void **state)
{
    (void)state;
    setenv("ONE", "old", 1);
    setenv("ONE_MORE", "kept", 1);
    setenv("TWO", "old", 1);
    struct process_request request = script("cat; echo \"$ONE $ONE_MORE ${TWO-unset}\"; echo noise >&2");
    words_add(&test_arena, &request.environment, "ONE=a=b");
    words_add(&test_arena, &request.environment, "TWO");
    request.input = request.errors = PROCESS_NULL;
    request.output = open("output", O_WRONLY | O_CREAT, 0600);
    assert_int_equal(outcome_of(request).status, 0);
    close(request.output);
    assert_string_equal(read_text("output"), "a=b kept unset\n");
}

static void a_held_interrupt_reaches_the_child_and_stays_pending(void **state)
{
    (void)state;
    sigset_t before = interrupts_hold(), terminate;
    assert_int_equal(interrupt_pending(), 0);
    assert_int_equal(outcome_of(script("kill -TERM $PPID; exec sleep 30")).signal, SIGTERM);
    assert_int_equal(interrupt_pending(), SIGTERM);
    sigemptyset(&terminate);
    sigaddset(&terminate, SIGTERM);
    assert_int_equal(sigwaitinfo(&terminate, NULL), SIGTERM);
    interrupts_release(before);
}

static void a_temporary_folder_goes_but_what_it_links_to_stays(void **state)
{
    (void)state;
    const char *folder = NULL;
    struct error error;
    assert_true(temporary_folder_create(&test_arena, &folder, &error));
    shell_ok("mkdir kept '%s/inner' && touch kept/file && ln -s \"$PWD/kept\" '%s/inner/link'", folder,
             folder);
    temporary_folder_remove(folder);
    shell_ok("test -f kept/file && test ! -e '%s'", folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exit_and_a_signal_are_told_apart),
        cmocka_unit_test(streams_and_environment_are_as_asked),
        cmocka_unit_test(a_held_interrupt_reaches_the_child_and_stays_pending),
        cmocka_unit_test(a_temporary_folder_goes_but_what_it_links_to_stays),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
