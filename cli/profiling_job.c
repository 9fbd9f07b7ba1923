#include "cli/profiling_job.h"

#include "profile/store.h"
#include "profiler/baseline/baseline.h"
#include "profiler/launch/input.h"
#include "profiler/launch/relaunch.h"

static int count_rank(struct invocation *call, struct rank_run *run, int input)
{
    if (!ranks_join(call->arena, &run->member, run->output, &call->error))
        return STATUS_FAILED;
    struct launch_result own, job;
    const char *saved = NULL;
    bool counted =
        counting_launch(call, run->counting, run->profiling,
                        (struct launch_request){.command = call->line.operands, .input = input}, &own);
    bool left = ranks_leave(call->arena, &run->member, counted ? &own : NULL, run->output, &job, &saved,
                            &call->error);
    if (left && saved)
        profiling_announce(&job, run->output, saved);
    return (counted && left) || own.status ? own.status : STATUS_FAILED;
}

static bool job_is_whole(struct invocation *call, const struct rank_run *run)
{
    struct profile job;
    struct error ignored;
    ranks_await(call->arena, &run->member);
    return !interrupt_pending() && profile_load(call->arena, run->output, &job, &ignored) && !job.partial;
}

/* A failure leaves the times of the profiled run, and the ranks have said why. */
static void time_second_job(struct invocation *call, const struct rank_run *run,
                            struct process_request launcher, struct shared_input *input)
{
    const char *prefix = NULL;
    struct process_outcome outcome = {.status = STATUS_FAILED};
    struct error error;
    fputs("offgauge: timing the native build, as a second job\n", stderr);
    if (process_own_prefix(call->arena, &prefix, &error) &&
        shared_input_replay(input, &launcher.input, &error)) {
        const char *words[] = {arena_format(call->arena, "%s/bin/offgauge", prefix), "baseline", "--",
                               run->output, run->native};
        words_add_all(call->arena, &launcher.command,
                      (word_list){.items = words, .count = ARRAY_LENGTH(words)});
        relaunch_unbind();
        if (!process_run(&launcher, &outcome, &error))
            error_print(&error, stderr);
    } else {
        error_print(&error, stderr);
    }
    if (outcome.status)
        warning_print(
            arena_format(call->arena, BASELINE_FAILED ", so %s has those of the profiled run", run->output),
            stderr);
}

static int count_and_time(struct invocation *call, struct rank_run *run, struct process_request launcher)
{
    const char *folder = NULL;
    struct shared_input input = {0};
    if (!temporary_folder_create(call->arena, &folder, &call->error))
        return STATUS_FAILED;
    int status = shared_input_open(&input, arena_format(call->arena, "%s/input", folder), &call->error)
                     ? count_rank(call, run, input.first)
                     : STATUS_FAILED;
    if (status == STATUS_DONE && job_is_whole(call, run))
        time_second_job(call, run, launcher, &input);
    shared_input_close(&input);
    temporary_folder_remove(folder);
    return status;
}

int profiling_rank(struct invocation *call, struct rank_run run)
{
    if (run.native && !baseline_check(run.native, &call->error))
        return STATUS_FAILED;
    if (!run.native || run.member.rank != 0)
        return count_rank(call, &run, PROCESS_INHERIT);
    struct process_request launcher;
    if (relaunch_prepare(call->arena, &launcher))
        return count_and_time(call, &run, launcher);
    int status = count_rank(call, &run, PROCESS_INHERIT);
    warning_print(arena_format(call->arena,
                               "the native build was not timed, since that takes a second job\n"
                               "  hint: start 'offgauge baseline %s %s' with the same launcher and ranks",
                               run.output, run.native),
                  stderr);
    return status;
}
