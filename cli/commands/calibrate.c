/* offgauge calibrate: writes a target from what benchmarks found on a GPU. */
#include "cli/command.h"
#include "cli/output.h"
#include "report/calibration.h"
#include "report/targets.h"

#include <string.h>

enum { INPUT_LIMIT = 64 };

struct calibrate_settings {
    struct output_settings file, report;
    const char *base, *device, *name;
};

#define AT(member) .kind = OPTION_TEXT, .offset = offsetof(struct calibrate_settings, member)

static const struct option_row rows[] = {
    {"output", .letter = 'o', AT(file.path), .value_name = "TARGET_FILE",
     .help = "Write the target here; required"},
    {"base", AT(base), .value_name = "NAME_OR_FILE",
     .help = "Take the other values from this target (default: the built-in one nearest to the device)"},
    {"device", AT(device), .value_name = "NUMBER_OR_NAME",
     .help = "Where a file lists several devices: its number from 0, a part of its name, or its back end"},
    {"name", AT(name), .value_name = "NAME",
     .help = "What reports call the target (default: its file's name)"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "FILE... -o TARGET_FILE [OPTION]...",
    .description = "Writes a target for your own GPU, each value with its source, from the output of "
                   "offgauge-bench, deviceQuery, "
                   "bandwidthTest, clpeak, BabelStream or the PyTorch micro-benchmark. The format is "
                   "recognised from the contents. "
                   "Where two files give one figure, the later counts.",
    .example = "offgauge calibrate bench.json -o our-gpu.yaml\n"
               "offgauge calibrate deviceQuery.txt babelstream.txt --base a100 -o our-gpu.yaml",
    .operand_name = "FILE",
    .fewest_operands = 1,
    .most_operands = INPUT_LIMIT,
};

static const char *stem_of(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path, *dot = strrchr(file, '.');
    return dot ? arena_format(arena, "%.*s", (int)(dot - file), file) : file;
}

static bool read_inputs(struct invocation *call, const struct calibrate_settings *settings,
                        survey_list *surveys)
{
    LIST_EACH (path, call->line.operands) {
        struct bytes contents;
        if (!output_check(&settings->file, *path, &call->error) ||
            !file_read(call->arena, *path, SURVEY_FILE_BYTES, &contents, &call->error) ||
            !surveys_read(call->arena, *path, contents, settings->device, surveys, &call->error))
            return false;
    }
    return true;
}

static int perform(struct invocation *call)
{
    struct calibrate_settings settings = {0};
    if (!command_parse(call, &syntax,
                       (struct option_group[]){{rows, &settings}, {format_rows, &settings.report}, {0}}))
        return call->status;
    const char *path = settings.file.path;
    if (!path || strcmp(path, "-") == 0) {
        error_set(&call->error, "-o needs a file to write the target to");
        error_hint(&call->error, "for example, -o our-gpu.yaml");
        return STATUS_USAGE;
    }
    survey_list surveys = {0};
    struct calibration calibration;
    struct output output;
    if (!read_inputs(call, &settings, &surveys) ||
        !calibration_make(call->arena, surveys, settings.base,
                          settings.name ? settings.name : stem_of(call->arena, path), &calibration,
                          &call->error) ||
        !output_open(&output, &call->error))
        return STATUS_FAILED;
    target_print_yaml(&calibration.target, output.stream);
    if (!output_close(&output, &settings.file, &call->error))
        return STATUS_FAILED;
    if (settings.report.format == FORMAT_JSON)
        calibration_print_json(call->arena, &calibration, stdout);
    else if (settings.report.format == FORMAT_CSV)
        calibration_print_csv(call->arena, &calibration, stdout);
    else
        calibration_print_text(call->arena, &calibration, path, stdout);
    return STATUS_DONE;
}

const struct command calibrate_command = {"calibrate", TOPIC_DEVICES, perform,
                                          "Write a target for your GPU from benchmark output"};
