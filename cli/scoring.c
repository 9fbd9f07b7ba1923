#include "cli/scoring.h"

#include "cli/profiling.h"
#include "cli/twins.h"
#include "report/scorecard.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define AT(member) .offset = offsetof(struct scoring_settings, member)

/* Published measurements of one kernel differ by this much. */
static const double default_tolerance_percent = 30;
enum { DEFAULT_REPEATS = 3, MOST_REPEATS = 20 };

const struct option_row scoring_rows[] = {
    {"target", .alias = "config", .letter = 't', .kind = OPTION_LIST, AT(targets),
     .value_name = "NAME_OR_FILE",
     .help = "The GPU that is measured: one from 'offgauge targets', or a YAML file"},
    {"set", .kind = OPTION_LIST, AT(overrides), .value_name = "KEY=VALUE",
     .help = "Change a value of the target"},
    {"only", .kind = OPTION_LIST, AT(only), .value_name = "NAME",
     .help = "Score only this kernel, or those that match a pattern such as 'stencil_*'; may be repeated"},
    {"tolerance", .kind = OPTION_TEXT, AT(tolerance), .value_name = "PERCENT",
     .help = "Fail if the mean error is above this (default: 30)"},
    {"repeats", .kind = OPTION_TEXT, AT(repeats), .value_name = "N",
     .help = "Profile and project each twin this often, and fail unless the estimates are the same "
             "(default: 3)"},
    {"device", .kind = OPTION_TEXT, AT(device), .value_name = "NAME",
     .help = "Measure this device of 'offgauge-bench --list' (default: the first GPU)"},
    {"save", .kind = OPTION_TEXT, AT(save_path), .value_name = "FILE",
     .help = "Run the bench's probes too, and keep its results for 'offgauge calibrate' or another "
             "validation"},
    {"quick", .kind = OPTION_FLAG, AT(quick),
     .help = "Measure at tiny sizes: checks that all works, and says nothing of accuracy"},
    {0},
};

static bool check_combination(struct invocation *call, const struct scoring_settings *settings)
{
    if (settings->targets.count != 1) {
        error_set(&call->error, "validate needs one --target: the GPU that is measured");
        return error_hint(&call->error, "'offgauge targets' lists them");
    }
    const char *running = settings->device ? "device" : settings->save_path ? "save" : "quick";
    if (call->line.operands.count && (settings->device || settings->save_path || settings->quick)) {
        error_set(&call->error, "--%s is for running the bench, but its results are given", running);
        return error_hint(&call->error, "leave out either --%s or %s", running, call->line.operands.items[0]);
    }
    return true;
}

bool scoring_parse_tolerance(struct invocation *call, const char *text, double *share)
{
    static const struct number_range range = {QUANTITY_NUMBER, .least = 0, .most = 1e12};
    double percent = default_tolerance_percent;
    if (text && text[0] && text[strlen(text) - 1] == '%')
        text = arena_format(call->arena, "%.*s", (int)strlen(text) - 1, text);
    const bool parsed = option_number("tolerance", text, range, &percent, &call->error);
    *share = percent / 100;
    return parsed;
}

static bool parse_settings(struct invocation *call, const struct scoring_settings *settings,
                           struct scorecard *card)
{
    static const struct number_range range = {QUANTITY_NUMBER, 1, MOST_REPEATS, .whole = true};
    double repeats = DEFAULT_REPEATS;
    if (!check_combination(call, settings) ||
        !scoring_parse_tolerance(call, settings->tolerance, &card->tolerance) ||
        !option_number("repeats", settings->repeats, range, &repeats, &call->error))
        return false;
    card->repeats = (int)repeats;
    card->only = settings->only;
    return scorecard_check_patterns(settings->only, &call->error);
}

static bool check_paths(struct invocation *call, const struct scoring_settings *settings,
                        const struct output_settings *output)
{
    const char *results = call->line.operands.count ? call->line.operands.items[0] : settings->save_path;
    if (results && output_collides(call->arena, output, results)) {
        error_in(&call->error, results, "the report would replace the bench's results");
        return error_hint(&call->error, "give -o another file");
    }
    return output_check(output, settings->targets.items[0], &call->error) &&
           (!results || output_check(output, results, &call->error)) &&
           (!settings->save_path || profiling_check_output(call, settings->save_path, settings->targets));
}

static word_list bench_command(struct arena *arena, const struct scoring_settings *settings,
                               const char *prefix, const char *path)
{
    word_list command = {0}, only = {0};
    words_add(arena, &command, arena_format(arena, "%s/bin/offgauge-bench", prefix));
    words_add(arena, &command, arena_format(arena, "--output=%s", path));
    if (settings->device)
        words_add(arena, &command, arena_format(arena, "--device=%s", settings->device));
    if (settings->quick)
        words_add(arena, &command, "--quick");
    words_add_all(arena, &only, settings->only);
    if (only.count == 0) {
        words_add(arena, &only, bench_kind_names[BENCH_KERNEL]);
        words_add(arena, &only, bench_kind_names[BENCH_PIPELINE]);
    }
    if (settings->save_path)
        words_add(arena, &only, bench_kind_names[BENCH_PROBE]);
    LIST_EACH (pattern, only)
        words_add(arena, &command, arena_format(arena, "--only=%s", *pattern));
    return command;
}

/* The bench replaces its file each time, so an older one that it never got to is not taken for its own. */
static bool rewritten(const char *path, const struct stat *before)
{
    struct stat now;
    return stat(path, &now) == 0 &&
           (now.st_mtim.tv_sec != before->st_mtim.tv_sec || now.st_mtim.tv_nsec != before->st_mtim.tv_nsec);
}

/* Results in which some measurements failed are still worth scoring. */
static int run_bench(struct invocation *call, const struct scoring_settings *settings, const char *path)
{
    const char *prefix = NULL;
    struct stat before;
    struct process_outcome outcome;
    if (stat(path, &before) != 0)
        before = (struct stat){0};
    if (!process_own_prefix(call->arena, &prefix, &call->error))
        return STATUS_FAILED;
    const struct process_request request = {bench_command(call->arena, settings, prefix, path),
                                            .input = PROCESS_NULL, .output = PROCESS_NULL};
    if (!process_run(&request, &outcome, &call->error))
        return STATUS_FAILED;
    if (!interrupt_pending() && rewritten(path, &before))
        return STATUS_DONE;
    error_set(&call->error, interrupt_pending() ? "the validation was interrupted"
                                                : "nothing was measured, so nothing is validated");
    if (outcome.status != STATUS_NO_HARDWARE)
        return outcome.status == STATUS_USAGE ? STATUS_USAGE : STATUS_FAILED;
    error_hint(&call->error,
               "run 'offgauge-bench -o FILE' on the GPU's machine, and give validate that file");
    return STATUS_NO_HARDWARE;
}

static int fill_card(struct invocation *call, const struct scoring_settings *settings, const char *folder,
                     struct scorecard *card)
{
    struct arena *arena = call->arena;
    const char *path = call->line.operands.count ? call->line.operands.items[0]
                       : settings->save_path     ? settings->save_path
                                                 : arena_format(arena, "%s/results.json", folder);
    const int status = call->line.operands.count ? STATUS_DONE : run_bench(call, settings, path);
    if (status != STATUS_DONE)
        return status;
    struct bytes contents;
    struct bench_results *results = ARENA_NEW(arena, struct bench_results, 1);
    if (!file_read(arena, path, BENCH_FILE_LIMIT, &contents, &call->error) ||
        !bench_results_parse(arena, path, contents, results, &call->error) ||
        !scorecard_begin(arena, card, results, &call->error) ||
        !twins_profile(arena, folder, card, &call->error))
        return STATUS_FAILED;
    scorecard_finish(arena, card);
    return STATUS_DONE;
}

static int report(struct invocation *call, const struct scorecard *card,
                  const struct output_settings *settings)
{
    struct output output;
    if (!output_open(&output, &call->error))
        return STATUS_FAILED;
    if (settings->format == FORMAT_JSON)
        report_scorecard_json(call->arena, card, output.stream);
    else if (settings->format == FORMAT_CSV)
        report_scorecard_csv(call->arena, card, output.stream);
    else if (settings->format == FORMAT_HTML)
        report_scorecard_html(call->arena, card, output.stream);
    else
        report_scorecard_text(call->arena, card, output.stream);
    if (!output_close(&output, settings, &call->error))
        return STATUS_FAILED;
    if (card->verdict == SCORE_PASS || card->verdict == SCORE_NO_CLAIM)
        return STATUS_DONE;
    fflush(stdout); /* so that in one log the report comes before the error */
    error_set(&call->error, "the validation did not pass: %s", scorecard_cause(call->arena, card));
    return STATUS_FAILED;
}

int scoring_perform(struct invocation *call, const struct scoring_settings *settings,
                    const struct output_settings *output)
{
    struct target *target = ARENA_NEW(call->arena, struct target, 1);
    struct scorecard card = {.target = target};
    if (!parse_settings(call, settings, &card))
        return STATUS_USAGE;
    if (!target_load(call->arena, settings->targets.items[0], settings->overrides.items,
                     settings->overrides.count, target, &call->error) ||
        !check_paths(call, settings, output))
        return STATUS_FAILED;
    const char *folder = NULL;
    const sigset_t before = interrupts_hold();
    const int status = temporary_folder_create(call->arena, &folder, &call->error)
                           ? fill_card(call, settings, folder, &card)
                           : STATUS_FAILED;
    temporary_folder_remove(folder);
    profiling_end(call, before);
    return status == STATUS_DONE ? report(call, &card, output) : status;
}
