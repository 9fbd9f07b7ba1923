/* Runs each tool's reader over a file, and chooses one device from what each finds. */
#include "validate/calibrate/family.h"
#include "validate/calibrate/scan.h"
#include "validate/score/bench_results.h"

#include <stdlib.h>
#include <string.h>

enum { LISTED_DEVICES = 8 };

static const struct {
    const char *name;
    bool (*scan)(struct scan *scan);
} tools[] = {
    {"deviceQuery", scan_device_query},
    {"bandwidthTest", scan_bandwidth_test},
    {"clpeak", scan_clpeak},
    {"BabelStream", scan_babelstream},
    {"PyTorch", scan_pytorch},
};

static const char *device_label(struct arena *arena, const struct scan *scan, const struct survey *survey)
{
    return arena_format(arena, "%td: %s%s%s", survey - scan->devices.items,
                        *survey->device ? survey->device : "unnamed", *survey->backend ? " with " : "",
                        survey->backend);
}

static bool hint_devices(const struct scan *scan)
{
    const char *list = "";
    for (size_t i = 0; i < scan->devices.count && i < LISTED_DEVICES; i++)
        list = arena_format(scan->arena, "%s; %s", list,
                            device_label(scan->arena, scan, &scan->devices.items[i]));
    return error_hint(scan->error, "choose with --device NUMBER_OR_NAME%s", list);
}

static bool is_wanted(const struct scan *scan, const struct survey *survey, const char *wanted)
{
    if (!survey->findings.count)
        return false;
    if (!wanted)
        return !survey->cpu || survey->asked_for;
    char *end = NULL;
    unsigned long number = strtoul(wanted, &end, 10);
    if (end != wanted && !*end && number < SURVEY_DEVICE_LIMIT)
        return scan->devices.count == 1 || number == (size_t)(survey - scan->devices.items);
    return !*survey->device || strcasestr(survey->device, wanted) || strcasecmp(survey->backend, wanted) == 0;
}

static bool fail_unwanted(const struct scan *scan, const char *wanted)
{
    if (wanted)
        error_in(scan->error, scan->path, "--device '%.200s' is none of the devices that have results here",
                 wanted);
    else
        error_in(scan->error, scan->path, "no result for a GPU: %s ran on a CPU", scan->tool);
    return hint_devices(scan);
}

/* Of devices of one kind it takes the first, and says so. Their figures are never mixed. */
static bool choose_device(struct scan *scan, const char *wanted, survey_list *surveys)
{
    struct survey *chosen = NULL;
    LIST_EACH (survey, scan->devices) {
        if (!is_wanted(scan, survey, wanted))
            continue;
        if (chosen && !surveys_alike(scan->arena, chosen, survey)) {
            error_in(scan->error, scan->path, "%s lists different devices here", scan->tool);
            return hint_devices(scan);
        }
        chosen = chosen ? chosen : survey;
    }
    if (!chosen)
        return fail_unwanted(scan, wanted);
    if (scan->devices.count > 1 && !wanted)
        words_add(scan->arena, &chosen->notes,
                  arena_format(scan->arena,
                               "it lists %zu devices, and only number %s is used; --device picks another",
                               scan->devices.count, device_label(scan->arena, scan, chosen)));
    *LIST_PUSH(scan->arena, *surveys) = *chosen;
    return true;
}

static bool has_findings(const struct scan *scan)
{
    LIST_EACH (survey, scan->devices)
        if (survey->findings.count)
            return true;
    return false;
}

static bool fail_empty(const struct scan *scan, const char *tool)
{
    if (tool) {
        error_in(scan->error, scan->path, "no result: this output of %s holds no figures", tool);
        return error_hint(scan->error, "the run failed or was cut short; run it again");
    }
    error_in(scan->error, scan->path,
             scan->contents.size ? "this is no output of a tool that offgauge knows" : "the file is empty");
    return error_hint(
        scan->error,
        "give the output of offgauge-bench, deviceQuery, bandwidthTest, clpeak, BabelStream or the PyTorch "
        "micro-benchmark; a profiler's output goes to 'offgauge import'");
}

bool surveys_read(struct arena *arena, const char *path, struct bytes contents, const char *device,
                  survey_list *surveys, struct error *error)
{
    struct scan file = {
        .arena = arena, .path = path, .tool = "offgauge-bench", .contents = contents, .error = error};
    if (bench_results_recognise(contents))
        return scan_bench(&file) &&
               (has_findings(&file) ? choose_device(&file, device, surveys) : fail_empty(&file, file.tool));
    scan_prepare(&file);
    const char *recognised = NULL;
    size_t before = surveys->count;
    for (size_t i = 0; i < ARRAY_LENGTH(tools); i++) {
        struct scan scan = file;
        scan.tool = tools[i].name;
        if (!tools[i].scan(&scan) || (has_findings(&scan) && !choose_device(&scan, device, surveys)))
            return false;
        recognised = scan.devices.count ? scan.tool : recognised;
    }
    return surveys->count > before || fail_empty(&file, recognised);
}
