#include "base/file.h"
#include "tests/support/support.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static struct error error;

static void any_bytes_come_back_with_a_terminator(void **state)
{
    (void)state;
    struct bytes contents;
    assert_true(file_write("data", (struct bytes){"a\0\xff\n", 4}, &error));
    assert_true(file_read(&test_arena, "data", 4, &contents, &error));
    assert_int_equal(contents.size, 4);
    assert_memory_equal(contents.data, "a\0\xff\n", 5);
    assert_true(file_write("data", (struct bytes){NULL, 0}, &error));
    assert_true(file_read(&test_arena, "data", 0, &contents, &error));
    assert_int_equal(contents.size, 0);
    assert_string_equal(contents.data, "");
}

/* A pipe has no size to ask for. */
static bool read_from_pipe(size_t size, size_t limit, struct bytes *contents)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], arena_format(&test_arena, "%*s", (int)size, "end"), size), size);
    close(ends[1]);
    bool done =
        file_read(&test_arena, arena_format(&test_arena, "/dev/fd/%d", ends[0]), limit, contents, &error);
    close(ends[0]);
    return done;
}

static void the_limit_holds_for_files_and_pipes(void **state)
{
    (void)state;
    struct bytes contents;
    write_text("five", "12345");
    assert_false(file_read(&test_arena, "five", 4, &contents, &error));
    assert_contains(error.message, "limit of 4 bytes");
    assert_false(read_from_pipe(8000, 7999, &contents));
    assert_contains(error.message, "limit of 7999 bytes");
    assert_true(read_from_pipe(8000, 8000, &contents));
    assert_int_equal(strspn(contents.data, " "), 7997);
    assert_string_equal(contents.data + 7997, "end");
}

static void a_failed_read_names_the_file_and_the_cause(void **state)
{
    (void)state;
    struct bytes contents;
    assert_false(file_read(&test_arena, "missing", 100, &contents, &error));
    assert_string_equal(error.file, "missing");
    assert_contains(error.message, "No such file");
    assert_false(file_read(&test_arena, ".", 100, &contents, &error));
    assert_contains(error.message, "Is a directory");
}

static bool write_with_room_for_four_bytes(const char *path)
{
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    bool done = file_write(path, (struct bytes){"new contents", 12}, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    return done;
}

static void a_write_that_fails_halfway_changes_nothing(void **state)
{
    (void)state;
    write_text("kept", "old");
    assert_false(write_with_room_for_four_bytes("kept"));
    assert_string_equal(error.file, "kept");
    assert_contains(error.message, "File too large");
    assert_false(write_with_room_for_four_bytes("fresh"));
    assert_string_equal(read_text("kept"), "old");
    assert_string_equal(shell_ok("ls").out, "kept\n");
}

static int signal_at_sync;

/* The linker calls this in the place of fsync: the new contents are written then, and not yet in place. */
int interrupted_sync(int descriptor) __asm__("__wrap_fsync");
int interrupted_sync(int descriptor)
{
    return signal_at_sync ? raise(signal_at_sync) : fdatasync(descriptor);
}

static void die_while_writing(const char *path, int number)
{
    pid_t child = fork();
    if (child == 0) {
        signal_at_sync = number;
        file_write(path, (struct bytes){"new", 3}, &error);
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == number);
}

static void a_kill_during_a_write_leaves_a_whole_file(void **state)
{
    (void)state;
    write_text("kept", "old");
    die_while_writing("kept", SIGTERM);
    assert_string_equal(shell_ok("ls && cat kept").out, "kept\nnew");
    write_text("kept", "old");
    die_while_writing("kept", SIGKILL);
    assert_string_equal(read_text("kept"), "old");
}

static void replacing_keeps_permissions_and_links(void **state)
{
    (void)state;
    write_text("real", "old");
    assert_int_equal(chmod("real", 0640), 0);
    assert_int_equal(symlink("real", "link"), 0);
    write_text("link", "new");
    struct stat status;
    assert_true(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("real", &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_string_equal(read_text("real"), "new");
}

static void a_pipe_is_written_in_place(void **state)
{
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    if (reader < 0)
        fail_test("cannot open the pipe");
    assert_true(file_check_writable("pipe", &error));
    write_text("pipe", "through");
    char text[16] = "";
    assert_int_equal(read(reader, text, sizeof text - 1), 7);
    close(reader);
    assert_string_equal(text, "through");
}

static void the_check_agrees_with_the_write(void **state)
{
    (void)state;
    shell_ok("mkdir folder && touch file");
    const struct {
        const char *path;
        bool writable;
    } cases[] = {
        {"new", true},
        {"file", true},
        {"folder/new", true},
        {"with space", true},
        {"folder", false},
        {"folder/", false},
        {"missing/new", false},
        {"missing/", false},
        {"", false},
        {arena_format(&test_arena, "%05000d", 0), false},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        if (file_check_writable(cases[i].path, &error) != cases[i].writable)
            fail_test("the check is wrong about '%s'", cases[i].path);
        if (file_write(cases[i].path, (struct bytes){"x", 1}, &error) != cases[i].writable)
            fail_test("the write is wrong about '%s'", cases[i].path);
    }
}

#define IN_SANDBOX(test) cmocka_unit_test_setup_teardown(test, sandbox_enter, sandbox_leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(any_bytes_come_back_with_a_terminator),
        IN_SANDBOX(the_limit_holds_for_files_and_pipes),
        IN_SANDBOX(a_failed_read_names_the_file_and_the_cause),
        IN_SANDBOX(a_write_that_fails_halfway_changes_nothing),
        IN_SANDBOX(a_kill_during_a_write_leaves_a_whole_file),
        IN_SANDBOX(replacing_keeps_permissions_and_links),
        IN_SANDBOX(a_pipe_is_written_in_place),
        IN_SANDBOX(the_check_agrees_with_the_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
