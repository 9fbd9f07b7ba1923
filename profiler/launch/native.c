#include "profiler/launch/native.h"

#include "profiler/baseline/baseline.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* The native program's streams are not shown, but its last complaint usually says why it failed. */
static const char *last_line(struct arena *arena, int descriptor)
{
    enum { TAIL_BYTES = 200 };
    char *tail = arena_alloc(arena, TAIL_BYTES + 1, 1);
    off_t size = lseek(descriptor, 0, SEEK_END);
    ssize_t length = pread(descriptor, tail, TAIL_BYTES, size > TAIL_BYTES ? size - TAIL_BYTES : 0);
    while (length > 0 && tail[length - 1] == '\n')
        tail[--length] = '\0';
    const char *line_break = strrchr(tail, '\n');
    return line_break ? line_break + 1 : tail;
}

/* Times of a run that ended otherwise belong to other work, so they are dropped. */
static bool check_same_ending(struct arena *arena, int wanted, int status, int errors, struct error *error)
{
    if (interrupt_pending())
        return error_set(error, "the native run was interrupted");
    if (status == wanted)
        return true;
    const char *said = last_line(arena, errors);
    error_set(error, "the native program exited with status %d and the profiled one with %d%s", status,
              wanted, *said ? arena_format(arena, " (its last message: %s)", said) : "");
    if (isatty(STDIN_FILENO))
        return error_hint(
            error, "if it reads standard input, redirect that from a file: typed input is not replayed");
    return error_hint(error, "both must be builds of one program that can run twice on the same input");
}

static bool measure(struct arena *arena, const struct native_run *run, struct baseline_command command,
                    struct profile *profile, struct error *error)
{
    char **arguments = words_terminated(arena, run->command);
    arguments[0] = (char *)run->program;
    command.arguments = (const char *const *)arguments;
    int status = 0;
    return baseline_measure(arena, &command, profile, &status, error) &&
           check_same_ending(arena, run->status, status, command.errors, error);
}

bool native_time(struct arena *arena, const struct native_run *run, struct profile *profile,
                 struct error *error)
{
    struct profile copy = *profile;
    LIST_OWN(arena, copy.nodes);
    LIST_OWN(arena, copy.ranks);
    struct baseline_command command = {
        .input = run->input,
        .output = open("/dev/null", O_WRONLY | O_CLOEXEC),
        .errors = open(arena_format(arena, "%s/errors", run->folder), O_RDWR | O_CREAT | O_CLOEXEC, 0600),
        .rank = run->rank};
    bool timed = command.output >= 0 && command.errors >= 0
                     ? measure(arena, run, command, &copy, error)
                     : error_set(error, "cannot redirect the native program's output: %s", strerror(errno));
    if (command.output >= 0)
        close(command.output);
    if (command.errors >= 0)
        close(command.errors);
    if (timed)
        *profile = copy;
    return timed;
}
