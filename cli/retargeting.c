#include "cli/retargeting.h"

#include "validate/board.h"
#include "validate/import/run_file.h"

#include <math.h>
#include <sys/stat.h>

#define AT(member) .offset = offsetof(struct retarget_settings, member)

static const enum resource assumed_bounds[] = {RESOURCE_COUNT,  RESOURCE_DRAM, RESOURCE_L2,
                                               RESOURCE_FP64,   RESOURCE_FP32, RESOURCE_MATRIX,
                                               RESOURCE_LATENCY};

const struct option_row retarget_rows[] = {
    {"target", .letter = 't', .kind = OPTION_LIST, AT(target_names), .value_name = "NAME_OR_FILE",
     .help = "Project the run onto this GPU; may be repeated"},
    {"set", .kind = OPTION_LIST, AT(changes), .value_name = "KEY=VALUE",
     .help = "Change a value of every --target"},
    {"measured-on", .kind = OPTION_TEXT, AT(measured_on), .value_name = "NAME_OR_FILE",
     .help = "The GPU that the run was measured on (default: the one that the file names)"},
    {"assume-bound", .kind = OPTION_CHOICE, AT(assumed),
     .choices = (const char *const[]){"auto", "dram", "l2", "fp64", "fp32", "matrix", "latency", NULL},
     .help = "What limits the kernels that have no counters (default: dram, or latency for a small grid)"},
    {0},
};

bool retarget_find_source(struct invocation *call, const char *measured_on, word_list changes,
                          struct run_study *study)
{
    struct target *source = ARENA_NEW(call->arena, struct target, 1);
    const char *device = study->run->devices.items[0].device.name;
    const char *name = measured_on ? measured_on : study->run->measured_on;
    if (!*name && !board_find(call->arena, device, source))
        return true;
    if (!target_load(call->arena, *name ? name : source->name, changes.items, changes.count, source,
                     &call->error))
        return false;
    if (*device && board_likeness(call->arena, source, device) != BOARD_FITS)
        words_add(call->arena, &study->notes,
                  arena_format(call->arena, "The run was measured on '%s', but %s is '%s'.", device,
                               source->name, source->board));
    study->source = source;
    return true;
}

static void note_assumptions(struct arena *arena, const struct retarget_settings *settings,
                             struct run_study *study)
{
    bool timed_only = false, counted = false, no_pipes = false, unstated = false;
    for (size_t i = 0; i < study->run->activities.count; i++) {
        const struct gpu_activity *activity = &study->run->activities.items[i];
        enum retarget_basis basis = study->projections.items[0].activities[i].basis;
        timed_only = timed_only || (activity->engine == GPU_KERNEL && basis == BASIS_ASSUMED);
        counted = counted || basis == BASIS_COUNTERS;
        no_pipes = no_pipes || (basis == BASIS_COUNTERS && isnan(activity->counters.amounts[RESOURCE_FP64]) &&
                                isnan(activity->counters.busy_seconds[RESOURCE_FP64]));
        unstated = unstated || (basis == BASIS_LINK && activity->pages == PAGES_UNSTATED);
    }
    if (timed_only && !settings->assumed)
        words_add(arena, &study->notes,
                  "Kernels with only a time are assumed to be bound by memory bandwidth, or by latency if "
                  "their grid is small. "
                  "If you know better, say so with --assume-bound, or import counters from Nsight Compute.");
    if (counted)
        words_add(arena, &study->notes,
                  "With counters, each kernel is assumed to keep its instructions, its cache hits and its "
                  "share of the peak that binds it.");
    if (no_pipes)
        words_add(arena, &study->notes,
                  "These counters do not tell fp64 from other arithmetic, so the estimate is wrong for an "
                  "fp64 kernel if the two GPUs' shares of fp64 lanes differ. On NVIDIA, 'ncu --set full "
                  "--csv --page raw' tells them apart.");
    if (unstated)
        words_add(arena, &study->notes,
                  "The file does not say what host memory the copies use; it is taken to be pageable.");
    if (!study->source)
        words_add(arena, &study->notes,
                  "The measured GPU has no target, so it is taken to be like the other but for the figures "
                  "in the file. --measured-on names its target.");
}

bool retarget_project(struct invocation *call, const struct retarget_settings *settings,
                      struct run_study *study)
{
    LIST_EACH (name, settings->target_names) {
        struct target *target = ARENA_NEW(call->arena, struct target, 1);
        struct run_projection *projection = LIST_PUSH(call->arena, study->projections);
        struct retarget_request request = {study->source, target, assumed_bounds[settings->assumed]};
        if (!target_load(call->arena, *name, settings->changes.items, settings->changes.count, target,
                         &call->error) ||
            !gpu_run_project(call->arena, study->run, request, projection, &call->error))
            return false;
    }
    if (study->projections.count)
        note_assumptions(call->arena, settings, study);
    return true;
}

bool run_study_print(struct invocation *call, const struct run_study *study,
                     const struct output_settings *settings)
{
    struct output output;
    if (!output_open(&output, &call->error))
        return false;
    if (settings->format == FORMAT_JSON)
        gpu_run_print_json(call->arena, study, output.stream);
    else if (settings->format == FORMAT_CSV)
        gpu_run_print_csv(call->arena, study, output.stream);
    else
        gpu_run_print_text(call->arena, study, settings->all, output.stream);
    return output_close(&output, settings, &call->error);
}

bool is_gpu_run_file(const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    char head[GPU_RUN_HEAD_BYTES];
    size_t size = fread(head, 1, sizeof head, file);
    fclose(file);
    return gpu_run_recognise((struct bytes){head, size});
}

int project_gpu_run(struct invocation *call, const struct syntax *syntax)
{
    static const char *const usual[] = {"a100", "h100", "7900xtx"};
    struct retarget_settings settings = {0};
    struct output_settings output = {0};
    if (!command_parse(call, syntax,
                       (struct option_group[]){{retarget_rows, &settings}, {output_rows, &output}, {0}})) {
        error_hint(
            &call->error,
            "a measured GPU run takes --target, --set, --format, --all and -o; 'offgauge import' has more");
        return call->status;
    }
    if (!settings.target_names.count)
        for (size_t i = 0; i < ARRAY_LENGTH(usual); i++)
            words_add(call->arena, &settings.target_names, usual[i]);
    const char *path = call->line.operands.items[0];
    LIST_EACH (name, settings.target_names)
        if (!output_check(&output, *name, &call->error))
            return STATUS_FAILED;
    struct bytes contents;
    struct gpu_run run;
    struct run_study study = {.run = &run};
    bool done = output_check(&output, path, &call->error) &&
                file_read(call->arena, path, TRACE_FILE_BYTES, &contents, &call->error) &&
                gpu_run_parse(call->arena, path, contents, &run, &call->error) &&
                retarget_find_source(call, NULL, (word_list){0}, &study) &&
                retarget_project(call, &settings, &study) && run_study_print(call, &study, &output);
    return done ? STATUS_DONE : STATUS_FAILED;
}
