#include "cli/projecting.h"

#include "cli/dossier.h"
#include "report/advice.h"

#include <string.h>

#define AT(member) .offset = offsetof(struct project_settings, member)

const struct option_row project_rows[] = {
    {"target", .alias = "config", .letter = 't', .kind = OPTION_LIST, AT(target_names),
     .value_name = "NAME_OR_FILE",
     .help = "A GPU from 'offgauge targets', or a YAML file; may be repeated (default: gen9, a100, h100 and "
             "7900xtx)"},
    {"set", .kind = OPTION_LIST, AT(overrides), .value_name = "KEY=VALUE",
     .help = "Change a value of every target; KEY=x2 doubles it"},
    {"offload", .kind = OPTION_LIST, AT(offload_texts), .value_name = "LOOP",
     .help = "Make exactly these loops kernels: FILE:LINE[,collapse=N][,block=X[xY[xZ]]]; may be repeated "
             "(default: those that make the job fastest)"},
    {"launch", .kind = OPTION_CHOICE, AT(options.launch), .choices = launch_names,
     .help = "Queue the launches, or wait for each (default: queued)"},
    {"data", .kind = OPTION_CHOICE, AT(options.data), .choices = data_names,
     .help = "Keep arrays on the device, or copy them at every launch (default: resident)"},
    {"host-memory", .kind = OPTION_TEXT, AT(host_memory), .value_name = "pageable|pinned",
     .help = "The kind of host memory that copies use (default: pageable, and pinned with --streams)"},
    {"streams", .kind = OPTION_TEXT, AT(streams), .value_name = "N",
     .help = "Overlap copies and kernels on N streams (default: 1)"},
    {"ranks-per-gpu", .kind = OPTION_TEXT, AT(ranks_per_gpu), .value_name = "N",
     .help = "For an MPI job: how many ranks share each GPU (default: 1)"},
    {"port", .kind = OPTION_CHOICE, AT(options.port), .choices = port_names,
     .help = "A thread for each iteration, or the best that tuning could reach (default: direct)"},
    {"assume-parallel", .kind = OPTION_LIST, AT(assumed_texts[ASSUME_PARALLEL]), .value_name = "FILE:LINE",
     .help = "What if this loop's iterations were independent; may be repeated"},
    {"assume-dependent", .kind = OPTION_LIST, AT(assumed_texts[ASSUME_DEPENDENT]), .value_name = "FILE:LINE",
     .help = "What if they depended on each other; may be repeated"},
    {"exclude", .kind = OPTION_LIST, AT(assumed_texts[ASSUME_EXCLUDED]), .value_name = "FILE:LINE",
     .help = "Keep this loop, and all inside it, on the CPU; may be repeated"},
    {"fp64-as-fp32", .kind = OPTION_FLAG, AT(what_if.fp32),
     .help = "What if the port used fp32 for all fp64 arithmetic and data"},
    {"batch-launches", .kind = OPTION_TEXT, AT(launch_batch), .value_name = "N",
     .help = "What if N launches cost as much as one, as in a graph"},
    {"hide-transfers", .kind = OPTION_FLAG, AT(options.hide_transfers),
     .help = "What if copies took no time"},
    {"cpu-speedup", .kind = OPTION_TEXT, AT(cpu_speedup), .value_name = "FACTOR",
     .help = "What if the CPU ran everything this many times as fast"},
    {"cpu-loop-speedup", .kind = OPTION_TEXT, AT(cpu_loop_speedup), .value_name = "FACTOR",
     .help = "What if it ran the parallel loops this many times as fast, as with more cores"},
    {"steps", .kind = OPTION_TEXT, AT(steps), .value_name = "N|xFACTOR",
     .help = "What if the run had N time steps, or FACTOR times as many, and the same one-off work"},
    {"step-loop", .kind = OPTION_TEXT, AT(step_loop), .value_name = "FILE:LINE",
     .help = "The loop over the steps (default: the outermost that repeats the most parallel work)"},
    {0},
};

static bool read_count(const char *name, const char *text, double most, uint32_t *count, struct error *error)
{
    double value = 0;
    bool valid =
        option_number(name, text, (struct number_range){QUANTITY_NUMBER, 1, most, true}, &value, error);
    *count = (uint32_t)value;
    return valid;
}

/* "2" or "x2". */
static bool read_factor(const char *name, const char *text, double *factor, struct error *error)
{
    const struct number_range range = {QUANTITY_NUMBER, 1e-6, 1e9, false};
    return option_number(name, text && *text == 'x' ? text + 1 : text, range, factor, error);
}

static bool read_numbers(struct project_settings *settings, struct error *error)
{
    enum { STREAM_LIMIT = 1024, COUNT_LIMIT = 1000000 };
    const struct number_range step_range = {QUANTITY_NUMBER, 1, 1e15, true};
    struct projection_options *options = &settings->options;
    struct what_if *what_if = &settings->what_if;
    bool by_factor = settings->steps && *settings->steps == 'x';
    return read_count("streams", settings->streams, STREAM_LIMIT, &options->streams, error) &&
           read_count("batch-launches", settings->launch_batch, COUNT_LIMIT, &options->launch_batch, error) &&
           read_count("ranks-per-gpu", settings->ranks_per_gpu, COUNT_LIMIT, &options->ranks_per_gpu,
                      error) &&
           read_factor("cpu-speedup", settings->cpu_speedup, &what_if->cpu_speedup, error) &&
           read_factor("cpu-loop-speedup", settings->cpu_loop_speedup, &what_if->cpu_loop_speedup, error) &&
           (by_factor ? read_factor("steps", settings->steps, &what_if->step_factor, error)
                      : option_number("steps", settings->steps, step_range, &what_if->steps, error));
}

static bool read_host_memory(struct project_settings *settings, struct error *error)
{
    enum host_memory *memory = &settings->options.memory;
    *memory = settings->options.streams > 1 ? MEMORY_PINNED : MEMORY_PAGEABLE;
    if (!settings->host_memory)
        return true;
    for (*memory = 0; *memory < HOST_MEMORY_COUNT; ++*memory)
        if (strcmp(settings->host_memory, host_memory_names[*memory]) == 0)
            return true;
    error_set(error, "--host-memory cannot be '%s'", settings->host_memory);
    return error_hint(error, "the choices are pageable, pinned");
}

static bool check_contradictions(const struct projection_options *options, struct error *error)
{
    bool streams = options->streams > 1, synced = options->launch == LAUNCH_SYNCED;
    const struct {
        bool holds;
        const char *options, *why;
    } contradictions[] = {
        {streams && options->memory == MEMORY_PAGEABLE, "--streams contradicts --host-memory pageable",
         "only copies of pinned memory overlap"},
        {streams && synced, "--streams contradicts --launch synced",
         "a host that waits for each kernel leaves nothing to overlap"},
        {streams && options->hide_transfers, "--streams contradicts --hide-transfers",
         "the first works out how much of the copies is hidden, and the second hides them all"},
        {options->launch_batch > 1 && synced, "--batch-launches contradicts --launch synced",
         "the host cannot wait between the launches of a batch"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(contradictions); i++)
        if (contradictions[i].holds) {
            error_set(error, "%s", contradictions[i].options);
            return error_hint(error, "%s: leave one out", contradictions[i].why);
        }
    return true;
}

static bool read_loops(struct arena *arena, struct project_settings *settings, struct error *error)
{
    LIST_EACH (text, settings->offload_texts)
        if (!offload_parse(arena, *text, LIST_PUSH(arena, settings->offloads), error))
            return false;
    for (enum assumption assumption = ASSUME_PARALLEL; assumption < ASSUMPTION_COUNT; assumption++)
        LIST_EACH (text, settings->assumed_texts[assumption]) {
            struct assumed_loop *assumed = LIST_PUSH(arena, settings->what_if.loops);
            assumed->assumption = assumption;
            if (!loop_name_parse(arena, assumption_options[assumption], *text, &assumed->request, error))
                return false;
        }
    return !settings->step_loop ||
           loop_name_parse(arena, "--step-loop", settings->step_loop, &settings->what_if.step_loop, error);
}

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
    if (!read_loops(call->arena, settings, &call->error) || !read_numbers(settings, &call->error) ||
        !read_host_memory(settings, &call->error) || !check_contradictions(&settings->options, &call->error))
        return STATUS_USAGE;
    LIST_EACH (operand, call->line.operands)
        if (!output_check(&settings->output, *operand, &call->error))
            return STATUS_FAILED;
    return load_targets(call, settings) ? STATUS_DONE : STATUS_FAILED;
}

static bool project_program(struct invocation *call, const struct project_settings *settings,
                            const struct profile *profile, const struct program **program,
                            offload_list *offloads)
{
    struct program *made = ARENA_NEW(call->arena, struct program, 1);
    *program = made;
    return program_assuming(call->arena, profile, &settings->what_if, made, &call->error) &&
           offloads_find(call->arena, made, settings->offloads, offloads, &call->error);
}

bool project_check_ranks(const struct project_settings *settings, const struct profile *profile,
                         struct error *error)
{
    size_t ranks = profile->ranks.count ? profile->ranks.count : 1;
    if (settings->options.ranks_per_gpu <= ranks)
        return true;
    if (!profile->ranks.count) {
        error_set(error, "--ranks-per-gpu is for MPI jobs, and the profile is of one process");
        return error_hint(error, "leave it out, or profile with 'mpirun -n N offgauge run'");
    }
    return error_set(error, "--ranks-per-gpu is %u, but the job has only %zu",
                     settings->options.ranks_per_gpu, ranks);
}

static struct study empty_study(const struct project_settings *settings)
{
    return (struct study){.what_if = settings->what_if,
                          .overrides = settings->overrides.items,
                          .override_count = settings->overrides.count};
}

struct study project_compared_study(struct arena *arena, const struct project_settings *settings,
                                    const struct comparison *comparison, size_t job)
{
    struct study study = empty_study(settings);
    LIST_EACH (contender, comparison->standings.contenders)
        if (contender->target) {
            *LIST_PUSH(arena, study.projections) = contender->jobs[job].projection;
            study.program = contender->jobs[job].projection.scenario.program;
        }
    return study;
}

bool project_study(struct invocation *call, const struct project_settings *settings,
                   const struct profile *profile, struct study *study)
{
    *study = empty_study(settings);
    offload_list offloads;
    if (!project_check_ranks(settings, profile, &call->error) ||
        !project_program(call, settings, profile, &study->program, &offloads))
        return false;
    LIST_EACH (target, settings->targets) {
        struct scenario scenario = {study->program, target, settings->options};
        struct projection *projection = LIST_PUSH(call->arena, study->projections);
        if (!project(call->arena, &scenario, offloads, projection, &call->error))
            return false;
        *LIST_PUSH(call->arena, study->stages) = projection_stages(projection);
    }
    return true;
}

int project_report(struct invocation *call, const struct project_settings *settings,
                   const struct profile *profile)
{
    struct study study;
    struct output output;
    if (!project_study(call, settings, profile, &study) || !output_open(&output, &call->error))
        return STATUS_FAILED;
    if (settings->output.format == FORMAT_JSON)
        report_projection_json(call->arena, &study, output.stream);
    else if (settings->output.format == FORMAT_CSV)
        report_projection_csv(call->arena, &study, output.stream);
    else if (settings->output.format == FORMAT_HTML)
        report_dossier_html(call->arena, dossier_of_study(call->arena, settings, profile, &study),
                            output.stream);
    else
        report_projection_text(call->arena, &study, settings->output.all, output.stream);
    return output_close(&output, &settings->output, &call->error) ? STATUS_DONE : STATUS_FAILED;
}
