#include "profiler/launch/launch.h"

#include "profile/parts.h"
#include "profile/store.h"
#include "profiler/baseline/baseline.h"
#include "profiler/launch/input.h"
#include "profiler/launch/only.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct launcher {
    struct arena *arena;
    const struct launch_request *request;
    struct launch_result *result;
    const char *name, *folder;
    struct shared_input input;
    int signal; /* that ended the instrumented program, or 0 */
};

static void warn(const struct launcher *launcher, const char *warning)
{
    *LIST_PUSH(launcher->arena, launcher->result->profile.warnings) = warning;
}

static const char *scratch_path(const struct launcher *launcher, const char *name)
{
    return arena_format(launcher->arena, "%s/%s", launcher->folder, name);
}

static bool explain_signal(const struct launcher *launcher, int number, struct error *error)
{
    error_in(error, launcher->name, "the program was ended by signal %d (%s), so there is no profile", number,
             strsignal(number));
    if (interrupt_pending())
        return error_hint(error, "SIGINT, SIGTERM and SIGHUP leave a partial profile once instrumented code "
                                 "has run, unless a library handles them");
    if (number == SIGKILL)
        return error_hint(error,
                          "it may have run out of memory, of which tracing needs more; try a smaller input");
    if (number == SIGPIPE)
        return error_hint(error, "whatever read its output stopped early; send the output to a file");
    return error_hint(error, "find the cause in a plain -O2 build, with a debugger or -fsanitize=address");
}

static bool explain_no_counts(const struct launcher *launcher, struct parts_found found, struct error *error)
{
    int status = launcher->result->status;
    const char *ending = status ? arena_format(launcher->arena, " (it exited with status %d)", status) : "";
    if (found.unfinished) {
        error_in(error, launcher->name, "the program stopped before it wrote its counts%s", ending);
        return error_hint(error,
                          "it must end by exit() or by returning from main, not by a crash, _exit() or exec");
    }
    error_in(error, launcher->name, "nothing that ran was built with offgauge-cc, so nothing was counted%s",
             ending);
    return error_hint(
        error,
        "compile and link the program with offgauge-cc, offgauge-c++ or offgauge-fc, as in 'make clean; "
        "make CC=offgauge-cc'; a script that starts it must pass on " PARTS_FOLDER_VARIABLE);
}

static uint64_t mpi_starts(const struct profile *profile)
{
    uint64_t count = 0;
    LIST_EACH (node, profile->nodes)
        LIST_EACH (call, node->outside_calls)
            if (strcmp(call->callee, "MPI_Init") == 0 ||
                strncasecmp(call->callee, "mpi_init_", strlen("mpi_init_")) == 0)
                count += call->count;
    return count;
}

static void describe_run(const struct launcher *launcher, struct parts_found found)
{
    struct launch_result *result = launcher->result;
    word_list command = launcher->request->command;
    for (size_t i = 0; i < command.count; i++)
        *LIST_PUSH(launcher->arena, result->profile.command) = i ? command.items[i] : launcher->name;
    if (result->profile.cpu.source != CPU_UNKNOWN)
        result->profile.cpu.model = processor_model(launcher->arena);
    if (result->status && !launcher->signal)
        warn(launcher, arena_format(launcher->arena,
                                    "the program exited with status %d, so it may not have "
                                    "done all its work",
                                    result->status));
    if (interrupt_pending() && !result->profile.partial)
        warn(launcher, "the run was interrupted, so the program may not have done all its work");
    if (mpi_starts(&result->profile) > 1)
        warn(launcher, "several MPI ranks were added up as if one core had run them in turn; put the "
                       "launcher first, as in 'mpirun -n 4 offgauge run -- ./app'");
    if (found.unfinished)
        warn(launcher, arena_format(launcher->arena,
                                    "the work of %zu of the program's processes is missing: they "
                                    "crashed, left by _exit() or exec, or were still running",
                                    found.unfinished));
    result->profile.partial |= result->status != 0 || interrupt_pending();
}

static bool run_instrumented(struct launcher *launcher, const char *parts, struct error *error)
{
    const struct launch_request *request = launcher->request;
    struct process_request process = {request->command, .input = launcher->input.first,
                                      .output = request->output};
    words_add(launcher->arena, &process.environment,
              arena_format(launcher->arena, PARTS_FOLDER_VARIABLE "=%s", parts));
    words_add(launcher->arena, &process.environment,
              request->exhaustive ? EXHAUSTIVE_VARIABLE "=1" : EXHAUSTIVE_VARIABLE);
    words_add(launcher->arena, &process.environment, only_setting(launcher->arena, request->only));
    words_add_all(launcher->arena, &process.environment, request->environment);
    struct process_outcome outcome;
    if (!process_run(&process, &outcome, error))
        return false;
    launcher->result->status = outcome.status;
    launcher->signal = outcome.signal;
    return true;
}

static bool count(struct launcher *launcher, struct error *error)
{
    const char *parts = scratch_path(launcher, "parts");
    if (mkdir(parts, 0700) != 0)
        return error_in(error, parts, "cannot make this temporary folder: %s", strerror(errno));
    struct parts_found found;
    if (!run_instrumented(launcher, parts, error) ||
        !profile_read_parts(launcher->arena, parts, &launcher->result->profile, &found, error))
        return false;
    if (launcher->signal && !launcher->result->profile.partial && !(found.finished && interrupt_pending()))
        return explain_signal(launcher, launcher->signal, error);
    if (!found.finished)
        return explain_no_counts(launcher, found, error);
    describe_run(launcher, found);
    only_describe(launcher->arena, launcher->request->only, &launcher->result->profile);
    return true;
}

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
static bool check_same_ending(const struct launcher *launcher, int status, int errors, struct error *error)
{
    if (interrupt_pending())
        return error_set(error, "the native run was interrupted");
    if (status == launcher->result->status)
        return true;
    const char *said = last_line(launcher->arena, errors);
    error_set(error, "the native program exited with status %d and the profiled one with %d%s", status,
              launcher->result->status,
              *said ? arena_format(launcher->arena, " (its last message: %s)", said) : "");
    if (isatty(STDIN_FILENO))
        return error_hint(
            error, "if it reads standard input, redirect that from a file: typed input is not replayed");
    return error_hint(error, "both must be builds of one program that can run twice on the same input");
}

static bool measure(const struct launcher *launcher, struct baseline_command command, struct error *error)
{
    char **arguments = words_terminated(launcher->arena, launcher->request->command);
    arguments[0] = (char *)launcher->request->native;
    command.arguments = (const char *const *)arguments;
    if (launcher->request->before_native)
        launcher->request->before_native(launcher->request->context);
    int status = 0;
    return baseline_measure(launcher->arena, &command, &launcher->result->profile, &status, error) &&
           check_same_ending(launcher, status, command.errors, error);
}

static bool time_native(struct launcher *launcher, struct error *error)
{
    struct baseline_command command = {0};
    if (!shared_input_replay(&launcher->input, &command.input, error))
        return false;
    command.output = open("/dev/null", O_WRONLY | O_CLOEXEC);
    command.errors = open(scratch_path(launcher, "errors"), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    bool timed = command.output >= 0 && command.errors >= 0
                     ? measure(launcher, command, error)
                     : error_set(error, "cannot redirect the native program's output: %s", strerror(errno));
    if (command.output >= 0)
        close(command.output);
    if (command.errors >= 0)
        close(command.errors);
    return timed;
}

/* Works on a copy, so that a failure leaves whatever times the profiled run gave. */
static void add_cpu_times(struct launcher *launcher)
{
    struct profile *profile = &launcher->result->profile, before = *profile;
    profile->nodes.items =
        arena_copy(launcher->arena, before.nodes.items, before.nodes.count, sizeof(struct node));
    profile->nodes.capacity = before.nodes.count;
    struct error error;
    if (time_native(launcher, &error))
        return;
    *profile = before;
    warn(launcher, arena_format(launcher->arena, "the native build gave no CPU times: %s%s%s", error.message,
                                error.hint[0] ? "; " : "", error.hint));
}

static bool check_programs(struct arena *arena, const struct launch_request *request, struct error *error)
{
    const char *path = NULL;
    return process_find(arena, request->command.items[0], &path, error) &&
           (!request->native || baseline_check(request->native, error));
}

bool launch_profile(struct arena *arena, const struct launch_request *request, struct launch_result *result,
                    struct error *error)
{
    *result = (struct launch_result){0};
    struct launcher launcher = {arena, request, result,
                                .name = request->name ? request->name : request->command.items[0]};
    if (!check_programs(arena, request, error) || !temporary_folder_create(arena, &launcher.folder, error))
        return false;
    bool counted =
        (!request->native || shared_input_open(&launcher.input, scratch_path(&launcher, "input"), error)) &&
        count(&launcher, error);
    if (counted && request->native && !interrupt_pending() && !launcher.signal)
        add_cpu_times(&launcher);
    shared_input_close(&launcher.input);
    temporary_folder_remove(launcher.folder);
    result->failed = result->profile.partial || interrupt_pending();
    return counted;
}

static bool is_worth_keeping(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0)
        return false;
    struct arena scratch = {0};
    struct profile old;
    struct error ignored;
    bool partial = profile_load(&scratch, path, &old, &ignored) && old.partial;
    arena_free(&scratch);
    return !partial;
}

bool launch_save(struct arena *arena, const struct launch_result *result, const char *path,
                 const char **saved_path, struct error *error)
{
    bool keep_old = result->failed && is_worth_keeping(path);
    *saved_path = keep_old ? arena_format(arena, "%s.failed", path) : path;
    return profile_save(&result->profile, *saved_path, error);
}
