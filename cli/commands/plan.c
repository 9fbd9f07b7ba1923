/* offgauge plan: the port as ordered steps, with its directives. */
#include "report/plan.h"
#include "cli/dossier.h"
#include "profile/store.h"
#include "report/plan_wording.h"

#include <sys/stat.h>

struct plan_settings {
    struct plan_request request;
    const char *last_step;
};

#define AT(member) .offset = offsetof(struct plan_settings, member)

static const struct option_row options[] = {
    {"directives", .kind = OPTION_CHOICE, AT(request.port.dialect), .choices = dialect_names,
     .help = "OpenMP target or OpenACC (default: openmp)"},
    {"up-to", .kind = OPTION_TEXT, AT(last_step), .value_name = "STEP",
     .help = "Write the directives for the port as it stands after this step (default: the last)"},
    {"sources", .kind = OPTION_TEXT, AT(request.port.source_folder), .value_name = "FOLDER",
     .help = "Where the sources are, if they have moved since they were built"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "PROFILE [OPTION]...",
    .description =
        "Orders the port into steps, estimates the job's time after each, and writes the directives for "
        "the loops and their data in the source's own names. It reads the sources and changes none.",
    .example = "offgauge plan app.profile --target h100\n"
               "offgauge plan app.profile --target a100 --directives openacc --up-to 2",
    .operand_name = "PROFILE",
    .fewest_operands = 1,
    .most_operands = 1,
};

static int read_settings(struct plan_settings *settings, struct error *error)
{
    const struct number_range range = {QUANTITY_NUMBER, 1, 1e6, true};
    double last_step = 0;
    if (!option_number("up-to", settings->last_step, range, &last_step, error))
        return STATUS_USAGE;
    settings->request.last_step = (size_t)last_step;
    const char *folder = settings->request.port.source_folder;
    struct stat status;
    if (!folder || (stat(folder, &status) == 0 && S_ISDIR(status.st_mode)))
        return STATUS_DONE;
    error_in(error, folder, "there is no such folder");
    error_hint(error, "--sources names the folder that holds the program's sources");
    return STATUS_FAILED;
}

static void report_page(struct arena *arena, struct dossier dossier, struct plan_request request,
                        FILE *stream)
{
    struct plan plan = plan_from(arena, dossier.jobs.items->shown, request);
    dossier.plan = &plan;
    dossier.source_folder = request.port.source_folder;
    report_dossier_html(arena, dossier, stream);
}

static bool report(struct invocation *call, const struct project_settings *projecting,
                   const struct profile *profile, const struct study *study, struct plan_request request)
{
    const struct output_settings *settings = &projecting->output;
    struct plan *plans = ARENA_NEW(call->arena, struct plan, study->projections.count);
    for (size_t i = 0; i < study->projections.count && settings->format != FORMAT_HTML; i++)
        plans[i] = plan_from(call->arena, &study->projections.items[i], request);
    struct output output;
    if (!output_open(&output, &call->error))
        return false;
    if (settings->format == FORMAT_JSON)
        report_plan_json(call->arena, study, plans, output.stream);
    else if (settings->format == FORMAT_CSV)
        report_plan_csv(call->arena, study, plans, output.stream);
    else if (settings->format == FORMAT_HTML)
        report_page(call->arena, dossier_of_study(call->arena, projecting, profile, study), request,
                    output.stream);
    else
        report_plan_text(call->arena, study, plans, settings->all, output.stream);
    return output_close(&output, settings, &call->error);
}

static int perform(struct invocation *call)
{
    struct plan_settings settings = {0};
    struct project_settings projecting = {0};
    const struct option_group groups[] = {
        {options, &settings}, {project_rows, &projecting}, {page_output_rows, &projecting.output}, {0}};
    if (!command_parse(call, &syntax, groups))
        return call->status;
    int status = read_settings(&settings, &call->error);
    if (status != STATUS_DONE || (status = project_prepare(call, &projecting)) != STATUS_DONE)
        return status;
    struct profile profile;
    struct study study;
    bool done = profile_load(call->arena, call->line.operands.items[0], &profile, &call->error) &&
                project_study(call, &projecting, &profile, &study) &&
                report(call, &projecting, &profile, &study, settings.request);
    return done ? STATUS_DONE : STATUS_FAILED;
}

const struct command plan_command = {"plan", TOPIC_ESTIMATING, perform,
                                     "Order a port into steps, with its OpenMP or OpenACC directives"};
