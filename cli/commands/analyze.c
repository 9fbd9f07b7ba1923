/* offgauge analyze: builds, runs and projects a program of a few sources in one step. */
#include "cli/profiling.h"
#include "cli/projecting.h"
#include "profiler/baseline/baseline.h"
#include "profiler/launch/build.h"
#include "profiler/launch/ranks.h"

#include <string.h>
#include <unistd.h>

struct analyze_settings {
    const char *profile_path;
    struct profiling profiling;
    struct project_settings project;
};

static const struct option_row options[] = {
    {"profile", .kind = OPTION_TEXT, .offset = offsetof(struct analyze_settings, profile_path),
     .value_name = "FILE",
     .help = "Keep the profile, so that 'offgauge project' can use it without another run"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "SOURCE... [COMPILER_OPTION]... [OPTION]... [-- ARGUMENT...]",
    .description =
        "Builds C, C++ or Fortran sources for profiling and again with your own compiler ($CC, $CXX, "
        "$FC), runs both programs with the ARGUMENTs, and estimates the gain on each target. Options "
        "with one dash, such as -O3, -DN=512, -I and -l, go to the compilers. The program's own "
        "output goes to standard error.",
    .example = "offgauge analyze examples/heat.c\n"
               "offgauge analyze main.c solver.c -O3 -march=native -fopenmp --target h100 -- 2048 50",
    .operand_name = "SOURCE",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .trailing = TRAILING_ARGUMENTS,
};

static bool check_profile_path(struct invocation *call, const struct analyze_settings *settings)
{
    const char *path = settings->profile_path;
    if (path && output_collides(call->arena, &settings->project.output, path)) {
        error_in(&call->error, path, "the report would replace the profile");
        return error_hint(&call->error, "give --profile and -o different files");
    }
    return !path || profiling_check_output(call, path, call->line.operands);
}

/* A native build that cannot be timed, such as a static one, still leaves the GPU estimates. */
static bool run_programs(struct invocation *call, const struct profiling *profiling,
                         const struct built_programs *programs, struct launch_result *result)
{
    struct error why_not;
    bool can_time = baseline_check(programs->native, &why_not);
    struct launch_request request = {
        .native = can_time ? programs->native : NULL, .name = programs->name, .output = STDERR_FILENO};
    words_add(call->arena, &request.command, programs->instrumented);
    words_add_all(call->arena, &request.command, call->line.arguments);
    fprintf(stderr, "offgauge: profiling %s\n", programs->name);
    if (!profiling_launch(call, profiling, request, result))
        return false;
    if (!can_time)
        *LIST_PUSH(call->arena, result->profile.warnings) =
            arena_format(call->arena, BASELINE_FAILED ": %s", why_not.message);
    if (result->profile.cpu.source == CPU_BASELINE)
        result->profile.cpu.program = programs->native_recipe;
    return true;
}

static bool build_and_run(struct invocation *call, const struct profiling *profiling,
                          const struct build_request *request, struct launch_result *result)
{
    const char *folder = NULL;
    struct built_programs programs;
    bool done = temporary_folder_create(call->arena, &folder, &call->error) &&
                build_programs(call->arena, request, folder, &programs, &call->error) &&
                run_programs(call, profiling, &programs, result);
    temporary_folder_remove(folder);
    return done;
}

static bool record(struct invocation *call, const struct analyze_settings *settings,
                   struct launch_result *result)
{
    const struct build_request request = {call->line.operands, call->line.compiler_options};
    if (!build_check(&request, &call->error) || !check_profile_path(call, settings))
        return false;
    sigset_t before = interrupts_hold();
    bool done = build_and_run(call, &settings->profiling, &request, result) &&
                (!settings->profile_path || profiling_save(call, result, settings->profile_path));
    profiling_end(call, before);
    if (!done || !result->failed)
        return done;
    error_set(&call->error, "the program exited with status %d, so there is no report", result->status);
    return error_hint(&call->error, "its arguments go after --; to see what it did all the same, keep the "
                                    "counts with --profile FILE and give that to 'offgauge project'");
}

static int perform(struct invocation *call)
{
    struct analyze_settings settings = {0};
    const struct option_group groups[] = {{project_rows, &settings.project},
                                          {page_output_rows, &settings.project.output},
                                          {options, &settings},
                                          {profiling_options, &settings.profiling},
                                          {0}};
    if (!command_parse(call, &syntax, groups))
        return call->status;
    if (!profiling_parse(call, &settings.profiling))
        return STATUS_USAGE;
    if (ranks_detect().size > 1) {
        error_set(&call->error, "analyze cannot run under an MPI launcher");
        error_hint(&call->error, "build with 'OMPI_CC=offgauge-cc mpicc', and launch 'offgauge run' instead");
        return STATUS_USAGE;
    }
    int status = project_prepare(call, &settings.project);
    if (status != STATUS_DONE)
        return status;
    struct launch_result result;
    return record(call, &settings, &result) ? project_report(call, &settings.project, &result.profile)
                                            : STATUS_FAILED;
}

const struct command analyze_command = {"analyze", TOPIC_PROFILING, perform,
                                        "Build, run and project a program of a few sources, in one step"};
