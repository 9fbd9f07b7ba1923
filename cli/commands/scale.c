/* offgauge scale: a profile for a size that was not run. */
#include "report/scale.h"
#include "cli/output.h"
#include "cli/profiling.h"
#include "cli/scaling.h"
#include "profile/store.h"
#include "report/text.h"

static const struct syntax syntax = {
    .synopsis = "PROFILE... --to NAME=VALUE -o PROFILE [OPTION]...",
    .description =
        "Fits every count, stride and extent of a few small runs to the sizes that they recorded with "
        "--param, and writes a profile for the size asked for. Give four values of each parameter: "
        "vary one at a time, and add a run with all of them one step up.",
    .example =
        "offgauge scale n128.profile n192.profile n256.profile n320.profile --to n=8192 -o big.profile\n"
        "offgauge scale small/*.profile --to n=8192 --to steps=1e4 -o big.profile",
    .operand_name = "PROFILE",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
};

struct settings {
    word_list size;
    const char *path;
    bool force;
};

static const struct option_row rows[] = {
    {"to", .kind = OPTION_LIST, .offset = offsetof(struct settings, size), .value_name = "NAME=VALUE",
     .help = "The size wanted; give one for each parameter that differs between the runs"},
    {"output", .letter = 'o', .kind = OPTION_TEXT, .offset = offsetof(struct settings, path),
     .value_name = "PROFILE", .help = "Where to write the scaled profile"},
    {"force", .kind = OPTION_FLAG, .offset = offsetof(struct settings, force),
     .help = "Write it even if a main loop's counts follow no fit; every report then says so"},
    {0},
};

static bool check_usage(struct invocation *call, const struct settings *settings)
{
    if (settings->size.count && settings->path)
        return true;
    error_set(&call->error, settings->path ? "no size is asked for" : "the scaled profile needs a name");
    return error_hint(&call->error, settings->path ? "add --to NAME=VALUE, with a name that --param recorded"
                                                   : "add -o PROFILE");
}

static void report(struct arena *arena, const struct profile *scaled, const char *path,
                   enum report_format format)
{
    if (format == FORMAT_TEXT)
        report_scale_text(arena, scaled, path, stdout);
    else if (format == FORMAT_JSON)
        report_scale_json(arena, scaled, path, stdout);
    else
        report_scale_csv(arena, scaled, stdout);
    fflush(stdout);
    LIST_EACH (warning, scaled->warnings)
        text_paragraph(arena, stderr, "offgauge: warning: ", *warning);
}

static int perform(struct invocation *call)
{
    struct settings settings = {0};
    struct output_settings output = {0};
    if (!command_parse(call, &syntax,
                       (struct option_group[]){{rows, &settings}, {format_rows, &output}, {0}}))
        return call->status;
    struct scale_request request = {.force = settings.force};
    if (!check_usage(call, &settings) || !scaling_parse_size(call, settings.size, &request))
        return STATUS_USAGE;
    struct profile scaled;
    if (!profiling_check_output(call, settings.path, call->line.operands) ||
        !scaling_load_runs(call, call->line.operands, &request) ||
        !profile_scale(call->arena, &request, &scaled, &call->error) ||
        !profile_save(&scaled, settings.path, &call->error))
        return STATUS_FAILED;
    report(call->arena, &scaled, settings.path, output.format);
    return STATUS_DONE;
}

const struct command scale_command = {"scale", TOPIC_PROFILING, perform,
                                      "Make a profile for a large size from a few small runs"};
