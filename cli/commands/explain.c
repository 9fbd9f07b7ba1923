/* offgauge explain: shows how a loop's estimate comes about, and what would shorten it. */
#include "report/explain.h"
#include "cli/command.h"
#include "cli/output.h"
#include "profile/store.h"
#include "report/advice.h"

struct explain_settings {
    word_list target_names, overrides, offload_texts;
    enum launch_mode launch;
    struct output_settings output;
    LIST(struct target) targets;
    offload_request_list requests;
};

#define AT(member) .offset = offsetof(struct explain_settings, member)

static const struct option_row rows[] = {
    {"target", .letter = 't', .kind = OPTION_LIST, AT(target_names), .value_name = "NAME_OR_FILE",
     .help = "A GPU from 'offgauge targets', or a YAML file; may be repeated"},
    {"offload", .kind = OPTION_LIST, AT(offload_texts), .value_name = "LOOP",
     .help = "The loop: FILE:LINE[,collapse=N][,block=X[xY[xZ]]][,teams]; may be repeated, for kernels that "
             "share "
             "the caches"},
    {"set", .kind = OPTION_LIST, AT(overrides), .value_name = "KEY=VALUE",
     .help = "Change a value of every target"},
    {"launch", .kind = OPTION_CHOICE, AT(launch), .choices = launch_names,
     .help = "Queue the launches, or wait for each (default: queued)"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "PROFILE --target NAME_OR_FILE --offload LOOP [OPTION]...",
    .description = "Shows the arithmetic behind one loop's estimate, bound by bound, so that it can be "
                   "checked by hand. It also prices what would lift the bound: another mapping, loop order "
                   "or layout, restrict, and fp32.",
    .example = "offgauge explain app.profile --target h100 --offload heat.c:12,collapse=2",
    .operand_name = "PROFILE",
    .fewest_operands = 1,
    .most_operands = 1,
};

static bool check_usage(struct invocation *call, struct explain_settings *settings)
{
    if (!settings->target_names.count) {
        error_set(&call->error, "--target is missing");
        return error_hint(&call->error, "name a GPU, as in --target h100; 'offgauge targets' lists them");
    }
    if (!settings->offload_texts.count) {
        error_set(&call->error, "--offload is missing");
        return error_hint(&call->error,
                          "name a loop, as in --offload heat.c:12; 'offgauge loops' lists them");
    }
    LIST_EACH (text, settings->offload_texts)
        if (!offload_parse(call->arena, *text, LIST_PUSH(call->arena, settings->requests), &call->error))
            return false;
    return true;
}

static bool load_inputs(struct invocation *call, struct explain_settings *settings, struct profile *profile)
{
    const char *path = call->line.operands.items[0];
    LIST_EACH (name, settings->target_names) {
        struct target *target = LIST_PUSH(call->arena, settings->targets);
        if (!target_load(call->arena, *name, settings->overrides.items, settings->overrides.count, target,
                         &call->error) ||
            !output_check(&settings->output, *name, &call->error))
            return false;
    }
    if (!output_check(&settings->output, path, &call->error) ||
        !profile_load(call->arena, path, profile, &call->error))
        return false;
    if (!profile_has_regions(profile))
        return true;
    error_in(&call->error, path, "counters give no access patterns, so there is nothing to explain");
    return error_hint(&call->error, "'offgauge project' gives its bounds; build with offgauge-cc for more");
}

static bool explain_all(struct invocation *call, const struct explain_settings *settings,
                        const struct program *program, explanation_list *explanations)
{
    offload_list offloads;
    if (!offloads_find(call->arena, program, settings->requests, &offloads, &call->error))
        return false;
    LIST_EACH (target, settings->targets) {
        struct scenario scenario = {.program = program, .target = target, .options.launch = settings->launch};
        LIST_EACH (offload, offloads)
            if (!explain(call->arena, &scenario, offloads, *offload, LIST_PUSH(call->arena, *explanations),
                         &call->error))
                return false;
    }
    return true;
}

static int perform(struct invocation *call)
{
    struct explain_settings settings = {0};
    if (!command_parse(call, &syntax,
                       (struct option_group[]){{rows, &settings}, {output_rows, &settings.output}, {0}}))
        return call->status;
    if (!check_usage(call, &settings))
        return STATUS_USAGE;
    struct profile profile;
    if (!load_inputs(call, &settings, &profile))
        return STATUS_FAILED;
    struct program program = program_from(call->arena, &profile);
    explanation_list explanations = {0};
    struct output output;
    if (!explain_all(call, &settings, &program, &explanations) || !output_open(&output, &call->error))
        return STATUS_FAILED;
    if (settings.output.format == FORMAT_JSON)
        report_explain_json(call->arena, explanations, output.stream);
    else if (settings.output.format == FORMAT_CSV)
        report_explain_csv(call->arena, explanations, output.stream);
    else
        report_explain_text(call->arena, explanations, settings.output.all, output.stream);
    return output_close(&output, &settings.output, &call->error) ? STATUS_DONE : STATUS_FAILED;
}

const struct command explain_command = {
    "explain", TOPIC_ESTIMATING, perform,
    "Show how one loop's estimate comes about, and what would shorten it"};
