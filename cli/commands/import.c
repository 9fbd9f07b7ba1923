/* offgauge import: reads what a GPU profiler, or PAPI, measured. */
#include "cli/retargeting.h"
#include "profile/store.h"
#include "report/loops.h"
#include "validate/import/papi_json.h"
#include "validate/import/run_file.h"
#include "validate/input/text.h"

#include <stdlib.h>
#include <string.h>

struct import_settings {
    struct retarget_settings retarget;
    struct output_settings report;
    struct run_filter filter;
    word_list engines, match_texts;
    const char *path, *run, *profile;
    kernel_match_list matches;
};

#define AT(member, how) .kind = OPTION_##how, .offset = offsetof(struct import_settings, member)

static const struct option_row rows[] = {
    {"output", .letter = 'o', AT(path, TEXT), .value_name = "PROFILE",
     .help = "Keep what was read in a file that 'offgauge project' takes"},
    {"kernel", AT(filter.kernels, LIST), .value_name = "TEXT",
     .help = "Keep only kernels whose name holds TEXT, or matches it as a shell pattern; may be repeated"},
    {"exclude-kernel", AT(filter.excluded_kernels, LIST), .value_name = "TEXT",
     .help = "Leave such kernels out; may be repeated"},
    {"engine", AT(engines, LIST), .value_name = "NAME[,NAME]",
     .help = "Keep only these of copy-in, kernel, copy-out and device-copy"},
    {"device", AT(filter.device, TEXT), .value_name = "ID",
     .help = "Keep only this GPU, as the file numbers it"},
    {"run", AT(run, TEXT), .value_name = "N", .help = "Take the Nth run of a file that holds several"},
    {"profile", AT(profile, TEXT), .value_name = "PROFILE",
     .help = "Check the kernels against the estimates for this CPU profile; --target then names the measured "
             "GPU"},
    {"match", AT(match_texts, LIST), .value_name = "KERNEL=LOOP",
     .help = "With --profile: this kernel is the loop at FILE:LINE[,collapse=N][,block=X[xY[xZ]]]; may be "
             "repeated"},
    {"all", AT(report.all, FLAG), .help = "List the short kernels too in a text report"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "FILE... [OPTION]...",
    .description = "Reads a run that Nsight Systems (CSV, text or SQLite), Nsight Compute (CSV) or rocprof "
                   "(CSV) measured, and shows its kernels, "
                   "the busy time of each engine and the pipeline bound. It can project the run onto another "
                   "GPU, or check it against the "
                   "estimates for a CPU profile. It also turns PAPI's high-level JSON into a profile. The "
                   "format is recognised from the contents.",
    .example = "offgauge import report.sqlite -o gpu.profile\n"
               "offgauge import trace.csv --engine copy-in,kernel --exclude-kernel init\n"
               "offgauge import trace.csv --measured-on a100 --target h100\n"
               "offgauge import trace.csv --profile app.profile --match stencil=heat.c:12,collapse=2",
    .operand_name = "FILE",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
};

static bool read_engines(struct invocation *call, struct import_settings *settings)
{
    LIST_EACH (list, settings->engines)
        for (char *rest = arena_string(call->arena, *list); rest;) {
            const char *name = strsep(&rest, ",");
            unsigned engine = 0;
            while (gpu_engine_names[engine] && strcmp(gpu_engine_names[engine], name) != 0)
                engine++;
            if (!gpu_engine_names[engine]) {
                error_set(&call->error, "--engine cannot be '%.200s'", name);
                return error_hint(&call->error, "the choices are copy-in, kernel, copy-out and device-copy");
            }
            settings->filter.engines |= 1U << engine;
        }
    return true;
}

static bool check_combinations(const struct import_settings *settings, struct error *error)
{
    const struct retarget_settings *retarget = &settings->retarget;
    if (settings->match_texts.count && !settings->profile)
        return error_set(error, "--match needs --profile");
    if (retarget->assumed && (settings->profile || !retarget->target_names.count))
        return error_set(error, "--assume-bound needs --target, and no --profile");
    if (retarget->changes.count && !retarget->target_names.count && !settings->profile)
        return error_set(error, "--set needs --target or --profile");
    if (settings->profile && retarget->target_names.count + (retarget->measured_on != NULL) > 1)
        return error_set(error, "with --profile, name one GPU: that on which the run was measured");
    if (settings->path && strcmp(settings->path, "-") == 0)
        return error_set(error, "-o needs a file, since the report goes to standard output");
    return true;
}

static bool read_options(struct invocation *call, struct import_settings *settings)
{
    double run = 0;
    if (!check_combinations(settings, &call->error) || !read_engines(call, settings) ||
        !option_number("run", settings->run, (struct number_range){QUANTITY_NUMBER, 1, UINT32_MAX, true},
                       &run, &call->error))
        return false;
    settings->filter.run = (size_t)run;
    LIST_EACH (text, settings->match_texts)
        if (!kernel_match_parse(call->arena, *text, LIST_PUSH(call->arena, settings->matches), &call->error))
            return false;
    return true;
}

static bool spares(const struct import_settings *settings, const char *input, struct error *error)
{
    return !input || output_check(&(struct output_settings){.path = settings->path}, input, error);
}

static bool spares_inputs(struct invocation *call, const struct import_settings *settings)
{
    LIST_EACH (path, call->line.operands)
        if (!spares(settings, *path, &call->error))
            return false;
    LIST_EACH (name, settings->retarget.target_names)
        if (!spares(settings, *name, &call->error))
            return false;
    return spares(settings, settings->profile, &call->error) &&
           spares(settings, settings->retarget.measured_on, &call->error);
}

static bool is_filtered(const struct run_filter *filter)
{
    return filter->kernels.count || filter->excluded_kernels.count || filter->engines || filter->device ||
           filter->run;
}

static bool import_regions(struct invocation *call, const struct import_settings *settings,
                           struct bytes contents)
{
    const char *path = call->line.operands.items[0];
    if (call->line.operands.count > 1 || is_filtered(&settings->filter) || settings->profile ||
        settings->retarget.target_names.count || settings->retarget.measured_on) {
        error_in(&call->error, path,
                 "PAPI's file holds CPU regions, so it is imported alone, with only -o and --format");
        return error_hint(&call->error, "'offgauge project' then takes the profile");
    }
    struct profile profile;
    if (!papi_json_read(call->arena, path, contents, &profile, &call->error) ||
        (settings->path && !profile_save(&profile, settings->path, &call->error)))
        return false;
    if (settings->report.format == FORMAT_JSON)
        imported_regions_print_json(call->arena, &profile, stdout);
    else if (settings->report.format == FORMAT_CSV)
        imported_regions_print_csv(call->arena, &profile, stdout);
    else
        report_loops_text(call->arena, &profile, settings->report.all, stdout);
    return true;
}

/* `contents` are those of the first file. */
static bool read_run(struct invocation *call, const struct run_filter *filter, struct bytes contents,
                     struct gpu_run *run)
{
    word_list paths = call->line.operands;
    if (gpu_run_recognise(contents)) {
        if (paths.count == 1 && !is_filtered(filter))
            return gpu_run_parse(call->arena, paths.items[0], contents, run, &call->error);
        error_in(&call->error, paths.items[0],
                 "an imported run has only totals, so it cannot be filtered or joined with other files");
        error_hint(&call->error, "import the profiler's own files again");
        return false;
    }
    trace_table_list tables = {0};
    for (size_t i = 0; i < paths.count; i++)
        if ((i && !file_read(call->arena, paths.items[i], TRACE_FILE_BYTES, &contents, &call->error)) ||
            !trace_read(call->arena, paths.items[i], contents, &tables, &call->error))
            return false;
    return gpu_run_from(call->arena, tables, filter, run, &call->error);
}

static bool check_port(struct invocation *call, const struct import_settings *settings,
                       struct run_study *study)
{
    if (!study->source) {
        error_set(&call->error, "the file names no built-in target as the GPU that the run was measured on");
        return error_hint(&call->error, "name it with --target NAME_OR_FILE");
    }
    struct profile *profile = ARENA_NEW(call->arena, struct profile, 1);
    struct program *program = ARENA_NEW(call->arena, struct program, 1);
    struct port_check *check = ARENA_NEW(call->arena, struct port_check, 1);
    if (!profile_load(call->arena, settings->profile, profile, &call->error))
        return false;
    *program = program_from(call->arena, profile);
    study->check = check;
    words_add(call->arena, &study->notes,
              "The profile must be of the same problem size as the GPU run. The estimates are for the direct "
              "port, with one thread for each iteration.");
    return port_check_make(call->arena, study->run,
                           &(struct scenario){.program = program, .target = study->source}, settings->matches,
                           check, &call->error);
}

/* A target's file is kept by its whole path, so that it is found from any folder. */
static bool save_run(struct invocation *call, const char *path, const char *measured_on, struct gpu_run *run)
{
    char whole[PATH_MAX];
    if (measured_on)
        run->measured_on = strpbrk(measured_on, "/.") && realpath(measured_on, whole)
                               ? arena_string(call->arena, whole)
                               : measured_on;
    return gpu_run_save(run, path, &call->error);
}

static bool import_run(struct invocation *call, const struct import_settings *settings, struct bytes contents)
{
    const struct retarget_settings *retarget = &settings->retarget;
    const char *measured_on = settings->profile && retarget->target_names.count
                                  ? retarget->target_names.items[0]
                                  : retarget->measured_on;
    struct gpu_run run;
    struct run_study study = {.run = &run};
    return read_run(call, &settings->filter, contents, &run) &&
           retarget_find_source(call, measured_on, settings->profile ? retarget->changes : (word_list){0},
                                &study) &&
           (settings->profile ? check_port(call, settings, &study)
                              : retarget_project(call, retarget, &study)) &&
           (!settings->path || save_run(call, settings->path, measured_on, &run)) &&
           run_study_print(call, &study, &settings->report);
}

static int perform(struct invocation *call)
{
    struct import_settings settings = {0};
    if (!command_parse(call, &syntax,
                       (struct option_group[]){{rows, &settings},
                                               {retarget_rows, &settings.retarget},
                                               {format_rows, &settings.report},
                                               {0}}))
        return call->status;
    if (!read_options(call, &settings))
        return STATUS_USAGE;
    struct bytes contents;
    if (!spares_inputs(call, &settings) ||
        !file_read(call->arena, call->line.operands.items[0], TRACE_FILE_BYTES, &contents, &call->error))
        return STATUS_FAILED;
    if (contents.size <= TRACE_TEXT_BYTES)
        contents = input_utf8(call->arena, contents);
    bool done = papi_json_recognise(contents) ? import_regions(call, &settings, contents)
                                              : import_run(call, &settings, contents);
    return done ? STATUS_DONE : STATUS_FAILED;
}

const struct command import_command = {"import", TOPIC_CHECKING, perform,
                                       "Read a measured GPU run; project it, or check a port"};
