/* offgauge sweep: one port's time as a target's value or the problem size varies. */
#include "report/sweep.h"
#include "cli/projecting.h"
#include "cli/scaling.h"
#include "profile/scale/ladder.h"
#include "report/html/dossier.h"

#include <string.h>

enum { USUAL_POINTS = 9, POINT_LIMIT = 200 };

struct sweep_settings {
    const char *vary, *from, *to, *points;
    word_list at, fixed;
    bool force;
    struct project_settings projecting;
};

#define AT(member) .offset = offsetof(struct sweep_settings, member)

static const struct option_row options[] = {
    {"vary", .kind = OPTION_TEXT, AT(vary), .value_name = "NAME",
     .help =
         "With one profile, a key of the target; with several, a size that 'offgauge run --param' recorded"},
    {"from", .kind = OPTION_TEXT, AT(from), .value_name = "VALUE",
     .help = "The lowest value, or a factor of the target's value or the largest size run (default: x0.25)"},
    {"to", .kind = OPTION_TEXT, AT(to), .value_name = "VALUE", .help = "The highest (default: x4)"},
    {"points", .kind = OPTION_TEXT, AT(points), .value_name = "N",
     .help = "How many values, in equal ratios (default: 9)"},
    {"at", .kind = OPTION_LIST, AT(at), .value_name = "VALUE",
     .help = "One value, in place of a range; may be repeated"},
    {"fix", .kind = OPTION_LIST, AT(fixed), .value_name = "NAME=VALUE",
     .help = "Another size that differs between the runs"},
    {"force", .kind = OPTION_FLAG, AT(force), .help = "Scale the runs even where their counts follow no fit"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "PROFILE... --vary NAME [OPTION]...",
    .description =
        "Varies one value of each target, or the problem size, and shows where the bound changes, where "
        "offloading breaks even, and where the job outgrows the device's memory.",
    .example = "offgauge sweep app.profile --target a100 --vary dram_bandwidth --from x0.25 --to x4\n"
               "offgauge sweep n32.profile n48.profile n64.profile n96.profile --vary n --from 8 --to 2000",
    .operand_name = "PROFILE",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
};

static bool check_usage(const struct sweep_settings *settings, size_t profiles, struct error *error)
{
    const struct {
        bool holds;
        const char *message, *hint;
    } faults[] = {
        {!settings->vary, "--vary is missing",
         "for example, --vary dram_bandwidth; 'offgauge targets show h100' lists the keys"},
        {settings->at.count && (settings->from || settings->to || settings->points),
         "--at contradicts --from, --to and --points", "give single values or a range"},
        {settings->at.count > POINT_LIMIT, "there are more than 200 values", "give fewer, or a range"},
        {profiles == 1 && (settings->fixed.count || settings->force),
         "--fix and --force are for a sweep of the problem size",
         "give the profiles of several sizes, or leave them out"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(faults); i++)
        if (faults[i].holds) {
            error_set(error, "%s", faults[i].message);
            return error_hint(error, "%s", faults[i].hint);
        }
    return true;
}

static const struct parameter *parameter_of(const struct profile *profile, const char *name)
{
    return parameter_find(profile->parameters.items, profile->parameters.count, name);
}

static bool find_field(const char *name, struct sweep_request *request, struct error *error)
{
    if ((request->field = target_field_find(name, error))) {
        bool numeric = request->field->type == FIELD_WHOLE || request->field->type == FIELD_REAL;
        return numeric || error_set(error, "--vary needs a number, and %s is not one", request->field->key);
    }
    if (!parameter_of(request->scaling.runs->profile, name))
        return false;
    error_set(error, "a sweep of the size '%s' needs runs at several sizes", name);
    return error_hint(error, "give their profiles, each made with 'offgauge run --param %s=VALUE'", name);
}

static bool read_fixed(struct invocation *call, const char *text, const char *varied, struct parameter *size)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text)
        return error_set(&call->error, "--fix needs NAME=VALUE, not '%s'", text);
    size->name = arena_format(call->arena, "%.*s", (int)(equals - text), text);
    if (strcmp(size->name, varied) == 0)
        return error_set(&call->error, "--fix %s contradicts --vary %s", size->name, varied);
    return option_number("fix", equals + 1, (struct number_range){QUANTITY_NUMBER, 0, 1e30, false},
                         &size->value, &call->error);
}

static bool check_run(const struct scale_request *scaling, const struct scale_run *run, const char *varied,
                      struct error *error)
{
    if (!parameter_of(run->profile, varied)) {
        error_in(error, run->file, "the profile records no size '%s'", varied);
        return error_hint(error, "several profiles make a sweep of a size from 'offgauge run --param'; a "
                                 "sweep of a target's value takes one");
    }
    LIST_EACH (own, run->profile->parameters) {
        const struct parameter *first = parameter_of(scaling->runs->profile, own->name);
        if (first && first->value != own->value &&
            !parameter_find(scaling->size, scaling->size_count, own->name)) {
            error_set(error, "the runs differ in '%s' too", own->name);
            return error_hint(error, "give it a value with --fix %s=VALUE", own->name);
        }
    }
    return true;
}

static bool find_sizes(struct invocation *call, const struct sweep_settings *settings,
                       struct scale_request *scaling)
{
    struct parameter *sizes = ARENA_NEW(call->arena, struct parameter, settings->fixed.count + 1);
    for (size_t i = 0; i < settings->fixed.count; i++)
        if (!read_fixed(call, settings->fixed.items[i], settings->vary, &sizes[i]))
            return false;
    sizes[settings->fixed.count].name = settings->vary;
    scaling->size = sizes;
    scaling->size_count = settings->fixed.count + 1;
    scaling->force = settings->force;
    for (size_t i = 0; i < scaling->run_count; i++)
        if (!check_run(scaling, &scaling->runs[i], settings->vary, &call->error))
            return false;
    return true;
}

static bool add_value(struct invocation *call, const char *option, const char *text,
                      struct sweep_request *request)
{
    struct axis_value *value = LIST_PUSH(call->arena, request->values);
    value->factor = *text == 'x' || *text == 'X';
    struct number_range range = {
        request->field && !value->factor ? request->field->quantity : QUANTITY_NUMBER, 0, 1e30, false};
    return option_number(option, text + value->factor, range, &value->number, &call->error);
}

static bool read_values(struct invocation *call, const struct sweep_settings *settings,
                        struct sweep_request *request)
{
    LIST_EACH (text, settings->at)
        if (!add_value(call, "at", *text, request))
            return false;
    if (settings->at.count)
        return true;
    double points = USUAL_POINTS;
    if (!option_number("points", settings->points,
                       (struct number_range){QUANTITY_NUMBER, 2, POINT_LIMIT, true}, &points, &call->error))
        return false;
    request->points = (size_t)points;
    request->clamp = !settings->from && !settings->to;
    return add_value(call, "from", settings->from ? settings->from : "x0.25", request) &&
           add_value(call, "to", settings->to ? settings->to : "x4", request);
}

static bool sweep_all(struct invocation *call, const struct project_settings *projecting,
                      struct sweep_study *study)
{
    LIST_EACH (target, projecting->targets) {
        struct sweep *sweep = LIST_PUSH(call->arena, study->sweeps);
        if (!sweep_target(call->arena, study->request, target, sweep, &call->error))
            return false;
        *LIST_PUSH(call->arena, study->study.projections) = sweep->projection;
        study->study.program = sweep->projection.scenario.program;
    }
    return true;
}

static bool report(struct invocation *call, const struct project_settings *projecting,
                   struct sweep_request *request)
{
    request->options = projecting->options;
    request->what_if = projecting->what_if;
    request->offloads = projecting->offloads;
    struct sweep_study study = {request, .study = {.what_if = projecting->what_if,
                                                   .overrides = projecting->overrides.items,
                                                   .override_count = projecting->overrides.count}};
    struct output output;
    if (!sweep_all(call, projecting, &study) || !output_open(&output, &call->error))
        return false;
    if (projecting->output.format == FORMAT_JSON)
        report_sweep_json(call->arena, &study, output.stream);
    else if (projecting->output.format == FORMAT_CSV)
        report_sweep_csv(call->arena, &study, output.stream);
    else if (projecting->output.format == FORMAT_HTML)
        report_sweep_html(call->arena, &study, output.stream);
    else
        report_sweep_text(call->arena, &study, output.stream);
    return output_close(&output, &projecting->output, &call->error);
}

static int perform(struct invocation *call)
{
    struct sweep_settings settings = {0};
    const struct option_group groups[] = {{options, &settings},
                                          {project_rows, &settings.projecting},
                                          {page_destination_rows, &settings.projecting.output},
                                          {0}};
    if (!command_parse(call, &syntax, groups))
        return call->status;
    if (!check_usage(&settings, call->line.operands.count, &call->error))
        return STATUS_USAGE;
    int status = project_prepare(call, &settings.projecting);
    if (status != STATUS_DONE)
        return status;
    struct sweep_request request = {0};
    if (!scaling_load_runs(call, call->line.operands, &request.scaling) ||
        !project_check_ranks(&settings.projecting, request.scaling.runs->profile, &call->error))
        return STATUS_FAILED;
    bool found = request.scaling.run_count == 1 ? find_field(settings.vary, &request, &call->error)
                                                : find_sizes(call, &settings, &request.scaling);
    if (!found || !read_values(call, &settings, &request))
        return STATUS_USAGE;
    LIST_EACH (target, settings.projecting.targets)
        if (!sweep_check(call->arena, &request, target, &call->error))
            return STATUS_USAGE;
    return report(call, &settings.projecting, &request) ? STATUS_DONE : STATUS_FAILED;
}

const struct command sweep_command = {"sweep", TOPIC_ESTIMATING, perform,
                                      "Vary a GPU's value or the problem size, and find the break-even"};
