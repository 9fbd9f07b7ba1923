/* offgauge baseline: gives a profile the CPU times of the user's own build. */
#include "profiler/baseline/baseline.h"
#include "base/prefix.h"
#include "cli/profiling.h"
#include "profile/scale/label.h"
#include "profile/store.h"
#include "profiler/launch/native.h"
#include "profiler/launch/ranks.h"

#include <unistd.h>

static const struct syntax syntax = {
    .synopsis = "PROFILE NATIVE",
    .description =
        "Runs your own optimised build (any compiler, with -g) on the profiled run's arguments, and "
        "replaces the profile's CPU times with its times. It reads our standard input, and its output is not "
        "shown. "
        "For an MPI job, start it with the same launcher and number of ranks.",
    .example = "OMP_NUM_THREADS=16 offgauge baseline app.profile ./app-native\n"
               "srun -n 4 offgauge baseline job.profile ./app-native",
    .operand_name = "PROFILE and NATIVE",
    .fewest_operands = 2,
    .most_operands = 2,
};

static bool check_profile(const char *path, const struct profile *profile, uint32_t ranks,
                          struct error *error)
{
    if (profile_is_scaled(profile) || profile_has_regions(profile) || !profile->command.count ||
        profile->partial) {
        error_in(
            error, path,
            "it is not one whole run of a program built with the wrappers, so no run can be timed for it");
        return error_hint(
            error, "give a profile that 'offgauge run' completed; time small runs before scaling them");
    }
    size_t profiled = profile->ranks.count ? profile->ranks.count : 1;
    if (profiled == ranks)
        return true;
    error_in(error, path, "the number of ranks was %zu, and is now %u", profiled, ranks);
    return error_hint(error, "start this command as you started 'offgauge run'");
}

static void forget_times(struct profile *profile)
{
    size_t kept = 0;
    LIST_EACH (warning, profile->warnings)
        if (!starts_with(*warning, BASELINE_FAILED) && !starts_with(*warning, BASELINE_DOUBTFUL))
            profile->warnings.items[kept++] = *warning;
    profile->warnings.count = kept;
    profile->cpu.source = CPU_UNKNOWN;
}

static bool time_profile(struct invocation *call, uint32_t rank, struct profile *profile)
{
    struct native_run run = {call->line.operands.items[1], .input = STDIN_FILENO, .rank = rank};
    LIST_EACH (word, profile->command)
        words_add(call->arena, &run.command, *word);
    forget_times(profile);
    bool ran = temporary_folder_create(call->arena, &run.folder, &call->error) &&
               native_time(call->arena, &run, profile, &call->error);
    temporary_folder_remove(run.folder);
    if (ran && profile->cpu.source == CPU_UNKNOWN)
        return error_set(&call->error, "%s", profile->warnings.items[profile->warnings.count - 1]);
    return ran;
}

static bool time_and_save(struct invocation *call, struct membership member, struct launch_result *own)
{
    const char *path = call->line.operands.items[0], *saved = NULL;
    if (member.size == 1)
        return time_profile(call, 0, &own->profile) && profiling_save(call, own, path);
    member.timing = true;
    if (!ranks_join(call->arena, &member, path, &call->error))
        return false;
    struct launch_result job;
    bool timed = time_profile(call, member.rank, &own->profile);
    if (!ranks_leave(call->arena, &member, timed ? own : NULL, path, &job, &saved, &call->error))
        return false;
    if (saved)
        profiling_announce(&job, path, saved);
    return timed;
}

static int perform(struct invocation *call)
{
    if (!command_parse(call, &syntax, (struct option_group[]){{0}}))
        return call->status;
    const char *path = call->line.operands.items[0];
    struct membership member = ranks_detect();
    struct launch_result own = {0};
    if (!profile_load(call->arena, path, &own.profile, &call->error) ||
        !check_profile(path, &own.profile, member.size, &call->error) ||
        !profiling_check_output(call, path, (word_list){0}) ||
        !baseline_check(call->line.operands.items[1], &call->error))
        return STATUS_FAILED;
    sigset_t before = interrupts_hold();
    bool done = time_and_save(call, member, &own);
    profiling_end(call, before);
    return done ? STATUS_DONE : STATUS_FAILED;
}

const struct command baseline_command = {"baseline", TOPIC_PROFILING, perform,
                                         "Give a profile the CPU times of your own optimised build"};
