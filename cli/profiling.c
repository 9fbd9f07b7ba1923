#include "cli/profiling.h"

#include "base/file.h"
#include "cli/progress.h"
#include "profiler/launch/only.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NOTICEABLE_SECONDS = 1 };

const struct option_row profiling_options[] = {
    {"param", .kind = OPTION_LIST, .offset = offsetof(struct profiling, parameter_texts),
     .value_name = "NAME=VALUE",
     .help = "Note a number that sets the problem's size in the profile; may be repeated"},
    {"exhaustive", .kind = OPTION_FLAG, .offset = offsetof(struct profiling, exhaustive),
     .help = "Trace every access of every call, with no shortcut"},
    {"only", .kind = OPTION_LIST, .offset = offsetof(struct profiling, only), .value_name = "NAME",
     .help = "Trace only this function or marked region, or the loop at FILE:LINE, and just count and time "
             "the rest; may be "
             "repeated"},
    {0},
};

static bool parse_parameter(struct invocation *call, const char *text, struct parameter *parameter)
{
    const char *equals = strchr(text, '=');
    char *end = NULL;
    double value = equals ? strtod(equals + 1, &end) : NAN;
    if (!equals || equals == text || end == equals + 1 || *end || !isfinite(value)) {
        error_set(&call->error, "--param '%s' is not a name and a number", text);
        return error_hint(&call->error, "write it as in --param n=2048 or --param cells=1e6");
    }
    *parameter = (struct parameter){arena_format(call->arena, "%.*s", (int)(equals - text), text), value};
    return true;
}

bool profiling_parse(struct invocation *call, struct profiling *profiling)
{
    LIST_EACH (text, profiling->parameter_texts) {
        struct parameter parameter = {.name = ""};
        if (!parse_parameter(call, *text, &parameter))
            return false;
        LIST_EACH (earlier, profiling->parameters)
            if (strcmp(earlier->name, parameter.name) == 0) {
                error_set(&call->error, "--param %s is given twice", parameter.name);
                return error_hint(&call->error, "one run has one size; run again for another");
            }
        *LIST_PUSH(call->arena, profiling->parameters) = parameter;
    }
    if (profiling->exhaustive && profiling->only.count) {
        error_set(&call->error, "--exhaustive traces everything, and --only limits what is traced");
        return error_hint(&call->error, "leave one of them out");
    }
    return only_check(profiling->only, &call->error);
}

bool profiling_check_output(struct invocation *call, const char *path, word_list inputs)
{
    LIST_EACH (input, inputs)
        if (file_same(path, *input)) {
            error_in(&call->error, path, "writing here would destroy one of the command's own inputs");
            return error_hint(&call->error, "give the output another name");
        }
    return file_check_writable(path, &call->error);
}

static void announce_native_run(void *progress)
{
    progress_stop(progress);
    fputs("offgauge: timing the native build\n", stderr);
    progress_start(progress, "running", PROGRESS_LINE);
}

bool profiling_launch(struct invocation *call, const struct profiling *profiling,
                      struct launch_request request, struct launch_result *result)
{
    request.exhaustive = profiling->exhaustive;
    request.only = profiling->only;
    request.before_native = announce_native_run;
    struct progress progress;
    request.context = &progress;
    progress_start(&progress, "profiling", PROGRESS_TITLE);
    bool counted = launch_profile(call->arena, &request, result, &call->error);
    progress_stop(&progress);
    if (!counted)
        return false;
    LIST_EACH (parameter, profiling->parameters)
        *LIST_PUSH(call->arena, result->profile.parameters) = *parameter;
    return true;
}

void profiling_announce(const struct launch_result *result, const char *path, const char *saved)
{
    const struct profile *profile = &result->profile;
    static const char *const timings[CPU_SOURCE_COUNT] = {
        [CPU_UNKNOWN] = "without CPU times",
        [CPU_BASELINE] = "with the native build's CPU times",
        [CPU_UNTRACED] = "with CPU times from the profiled run",
        [CPU_MARKED] = "with the regions' CPU times",
    };
    LIST_EACH (warning, profile->warnings)
        warning_print(*warning, stderr);
    if (strcmp(saved, path) != 0)
        fprintf(stderr, "offgauge: the run failed, so %s is kept as it was\n", path);
    fprintf(stderr, "offgauge: wrote %s%s, %s\n", saved, profile->partial ? " (partial)" : "",
            timings[profile->cpu.source]);
    double plain_seconds =
        profile->cpu.source == CPU_UNKNOWN ? 0 : profile->nodes.items[PROFILE_ROOT].cpu_seconds;
    if (result->wall_seconds >= NOTICEABLE_SECONDS && plain_seconds > 0)
        fprintf(stderr, "offgauge: the profiled run took %.1f s, %.1f times that CPU time\n",
                result->wall_seconds, result->wall_seconds / plain_seconds);
}

bool profiling_save(struct invocation *call, const struct launch_result *result, const char *path)
{
    const char *saved = NULL;
    if (!launch_save(call->arena, result, path, &saved, &call->error))
        return false;
    profiling_announce(result, path, saved);
    return true;
}

void profiling_end(const struct invocation *call, sigset_t before)
{
    if (interrupt_pending() && call->error.message[0])
        error_print(&call->error, stderr);
    interrupts_release(before);
}
