/* offgauge: runs a command, and reports its error. */
#include "cli/manual/manual.h"

#include <errno.h>
#include <string.h>

static int respond(struct invocation *call)
{
    if (strcmp(call->name, "--version") == 0) {
        puts("offgauge " OFFGAUGE_VERSION);
        return STATUS_DONE;
    }
    if (strcmp(call->name, "--help") == 0 || strcmp(call->name, "-h") == 0)
        call->name = "help";
    return command_dispatch(call);
}

static bool flush_output(struct error *error)
{
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    error_set(error, "cannot write to standard output: %s", strerror(errno ? errno : EIO));
    return error_hint(error,
                      "what was written is incomplete; check that its destination is open and has room");
}

static void do_nothing(int signal)
{
    (void)signal;
}

/* A write past `ulimit -f` then fails with a message. Unlike an ignored signal, a handler is not inherited by
 * the programs that we start. */
static void survive_file_size_limit(void)
{
    struct sigaction inherited;
    if (sigaction(SIGXFSZ, NULL, &inherited) == 0 && inherited.sa_handler == SIG_DFL)
        sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = do_nothing}, NULL);
}

/* It never calls setlocale, so numbers are read and written alike everywhere. */
int main(int argc, char **argv)
{
    if (argc < 2) {
        manual_print_overview(stderr);
        return STATUS_USAGE;
    }
    survive_file_size_limit();
    struct arena arena = {0};
    struct invocation call = {.arena = &arena, .name = argv[1]};
    for (int i = 2; i < argc; i++)
        words_add(&arena, &call.words, argv[i]);
    int status = respond(&call);
    if (status == STATUS_DONE && !flush_output(&call.error))
        status = STATUS_FAILED;
    if (status != STATUS_DONE && call.error.message[0])
        error_print(&call.error, stderr);
    arena_free(&arena);
    return status;
}
