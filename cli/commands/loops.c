/* offgauge loops: shows a profile. */
#include "report/loops.h"
#include "cli/command.h"
#include "cli/output.h"
#include "profile/store.h"

static const struct syntax syntax = {
    .synopsis = "PROFILE [OPTION]...",
    .description =
        "Shows the loops that ran: their CPU time, counts, and whether their iterations can run in "
        "parallel, with the reason where they cannot.",
    .example = "offgauge loops app.profile\noffgauge loops app.profile --format json",
    .operand_name = "PROFILE",
    .fewest_operands = 1,
    .most_operands = 1,
};

static int perform(struct invocation *call)
{
    struct output_settings settings = {0};
    if (!command_parse(call, &syntax, (struct option_group[]){{output_rows, &settings}, {0}}))
        return call->status;
    const char *path = call->line.operands.items[0];
    struct profile profile;
    struct output output;
    if (!output_check(&settings, path, &call->error) ||
        !profile_load(call->arena, path, &profile, &call->error) || !output_open(&output, &call->error))
        return STATUS_FAILED;
    if (settings.format == FORMAT_JSON)
        report_loops_json(call->arena, &profile, output.stream);
    else if (settings.format == FORMAT_CSV)
        report_loops_csv(call->arena, &profile, output.stream);
    else
        report_loops_text(call->arena, &profile, settings.all, output.stream);
    return output_close(&output, &settings, &call->error) ? STATUS_DONE : STATUS_FAILED;
}

const struct command loops_command = {"loops", TOPIC_PROFILING, perform,
                                      "Show a profile's loops, with their counts and verdicts"};
