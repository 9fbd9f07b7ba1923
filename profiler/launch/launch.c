#include "profiler/launch/launch.h"

#include "profile/parts.h"
#include "profile/store.h"
#include "profiler/baseline/baseline.h"
#include "profiler/baseline/processor.h"
#include "profiler/launch/input.h"
#include "profiler/launch/native.h"
#include "profiler/launch/only.h"

#include <errno.h>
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
    struct process_request process = {request->command,
                                      .input = request->native ? launcher->input.first : request->input,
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
    launcher->result->wall_seconds = outcome.wall_seconds;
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

/* A failure leaves whatever times the profiled run gave. */
static void add_cpu_times(struct launcher *launcher)
{
    const struct launch_request *request = launcher->request;
    struct native_run run = {request->native, request->command, .status = launcher->result->status,
                             .folder = launcher->folder};
    struct error error;
    if (request->before_native)
        request->before_native(request->context);
    if (shared_input_replay(&launcher->input, &run.input, &error) &&
        native_time(launcher->arena, &run, &launcher->result->profile, &error))
        return;
    warn(launcher, arena_format(launcher->arena, BASELINE_FAILED ": %s%s%s", error.message,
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
