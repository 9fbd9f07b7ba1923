/* offgauge project: estimates a profiled job's time on GPUs. */
#include "cli/projecting.h"
#include "cli/retargeting.h"
#include "profile/store.h"

static const struct syntax syntax = {
    .synopsis = "PROFILE [OPTION]...",
    .description =
        "Chooses the loops that are worth moving to each GPU, and estimates their time there and the "
        "whole job's, with launches and transfers.",
    .example = "offgauge project app.profile --target a100 --target h100\n"
               "offgauge project app.profile --target h100 --offload heat.c:12,collapse=2 --data per-launch",
    .operand_name = "PROFILE",
    .fewest_operands = 1,
    .most_operands = 1,
};

static int perform(struct invocation *call)
{
    struct project_settings settings = {0};
    if (!command_parse(
            call, &syntax,
            (struct option_group[]){{project_rows, &settings}, {page_output_rows, &settings.output}, {0}}))
        return call->status;
    if (is_gpu_run_file(call->line.operands.items[0]))
        return project_gpu_run(call, &syntax);
    int status = project_prepare(call, &settings);
    if (status != STATUS_DONE)
        return status;
    struct profile profile;
    if (!profile_load(call->arena, call->line.operands.items[0], &profile, &call->error))
        return STATUS_FAILED;
    return project_report(call, &settings, &profile);
}

const struct command project_command = {"project", TOPIC_ESTIMATING, perform,
                                        "Estimate a profiled job's time on GPUs"};
