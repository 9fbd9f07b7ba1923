#include "cli/projecting.h"

#include "report/advice.h"
#include "report/projection.h"

#define AT(member) .offset = offsetof(struct project_settings, member)

const struct option_row project_rows[] = {
    {"target", .alias = "config", .letter = 't', .kind = OPTION_LIST, AT(target_names),
     .value_name = "NAME_OR_FILE",
     .help = "A GPU from 'offgauge targets', or a YAML file; may be repeated (default: gen9, a100, h100 and "
             "7900xtx)"},
    {"set", .kind = OPTION_LIST, AT(overrides), .value_name = "KEY=VALUE",
     .help = "Change a value of every target"},
    {"offload", .kind = OPTION_LIST, AT(offload_texts), .value_name = "LOOP",
     .help = "Make exactly these loops kernels: FILE:LINE[,collapse=N][,block=X[xY[xZ]]]; may be repeated "
             "(default: those that make the job fastest)"},
    {"launch", .kind = OPTION_CHOICE, AT(options.launch), .choices = launch_names,
     .help = "Queue the launches, or wait for each (default: queued)"},
    {"data", .kind = OPTION_CHOICE, AT(options.data), .choices = data_names,
     .help = "Keep arrays on the device, or copy them at every launch (default: resident)"},
    {"host-memory", .kind = OPTION_CHOICE, AT(options.memory), .choices = host_memory_names,
     .help = "The kind of host memory that copies use (default: pageable)"},
    {"port", .kind = OPTION_CHOICE, AT(options.port), .choices = port_names,
     .help = "A thread for each iteration, or the best that tuning could reach (default: direct)"},
    {0},
};

static bool load_targets(struct invocation *call, struct project_settings *settings)
{
    static const char *const usual[] = {"gen9", "a100", "h100", "7900xtx"};
    word_list names = settings->target_names;
    for (size_t i = 0; i < ARRAY_LENGTH(usual) && !settings->target_names.count; i++)
        words_add(call->arena, &names, usual[i]);
    LIST_EACH (name, names) {
        struct target *target = LIST_PUSH(call->arena, settings->targets);
        if (!target_load(call->arena, *name, settings->overrides.items, settings->overrides.count, target,
                         &call->error) ||
            !output_check(&settings->output, *name, &call->error))
            return false;
    }
    return true;
}

int project_prepare(struct invocation *call, struct project_settings *settings)
{
    LIST_EACH (text, settings->offload_texts)
        if (!offload_parse(call->arena, *text, LIST_PUSH(call->arena, settings->offloads), &call->error))
            return STATUS_USAGE;
    LIST_EACH (operand, call->line.operands)
        if (!output_check(&settings->output, *operand, &call->error))
            return STATUS_FAILED;
    return load_targets(call, settings) ? STATUS_DONE : STATUS_FAILED;
}

static bool project_all(struct invocation *call, const struct project_settings *settings, struct study *study)
{
    offload_list offloads;
    if (!offloads_find(call->arena, study->program, settings->offloads, &offloads, &call->error))
        return false;
    LIST_EACH (target, settings->targets) {
        struct scenario scenario = {study->program, target, settings->options};
        if (!project(call->arena, &scenario, offloads, LIST_PUSH(call->arena, study->projections),
                     &call->error))
            return false;
    }
    return true;
}

int project_report(struct invocation *call, const struct project_settings *settings,
                   const struct profile *profile)
{
    struct program program = program_from(call->arena, profile);
    struct study study = {.program = &program,
                          .overrides = settings->overrides.items,
                          .override_count = settings->overrides.count};
    struct output output;
    if (!project_all(call, settings, &study) || !output_open(&output, &call->error))
        return STATUS_FAILED;
    if (settings->output.format == FORMAT_JSON)
        report_projection_json(call->arena, &study, output.stream);
    else
        report_projection_text(call->arena, &study, settings->output.all, output.stream);
    return output_close(&output, &settings->output, &call->error) ? STATUS_DONE : STATUS_FAILED;
}
