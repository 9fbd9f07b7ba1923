#include "cli/published.h"

#include "base/file.h"
#include "model/target.h"
#include "report/published.h"
#include "validate/published/estimate.h"
#include "validate/published/score.h"

#include <fnmatch.h>
#include <string.h>

const struct option_row published_rows[] = {
    {"published", .kind = OPTION_FLAG,
     .help =
         "Compare with the GPU timings that others published, which needs no GPU and takes a few minutes. "
         "--target and --only then choose the cases, the second by workload, class or table"},
    {0},
};

static bool check_usage(struct invocation *call, const struct scoring_settings *settings)
{
    const struct {
        const char *name;
        bool given;
    } unused[] = {{"--device", settings->device},
                  {"--save", settings->save_path},
                  {"--quick", settings->quick},
                  {"--repeats", settings->repeats},
                  {"a file of results", call->line.operands.count}};
    for (size_t i = 0; i < ARRAY_LENGTH(unused); i++)
        if (unused[i].given) {
            error_set(&call->error, "%s is for validating on your own GPU, and not for --published",
                      unused[i].name);
            return error_hint(&call->error, "leave out one of the two");
        }
    return true;
}

static bool matches(const struct published_case *item, const char *pattern)
{
    const char *names[] = {item->workload, item->class, item->table};
    for (size_t i = 0; i < ARRAY_LENGTH(names); i++)
        if (fnmatch(pattern, names[i], FNM_CASEFOLD) == 0)
            return true;
    return false;
}

static bool keep_matching(struct invocation *call, word_list patterns, published_case_list *cases)
{
    bool *used = ARENA_NEW(call->arena, bool, patterns.count);
    size_t kept = 0;
    LIST_EACH (item, *cases) {
        bool wanted = !patterns.count;
        for (size_t i = 0; i < patterns.count; i++)
            if (matches(item, patterns.items[i]))
                wanted = used[i] = true;
        if (wanted)
            cases->items[kept++] = *item;
    }
    cases->count = kept;
    for (size_t i = 0; i < patterns.count; i++)
        if (!used[i]) {
            error_set(&call->error, "no published case matches --only '%s'", patterns.items[i]);
            return error_hint(&call->error,
                              "name a workload, class or table, as in 'pb_*', dram or applications");
        }
    return true;
}

/* A target's file is scored against the timings of the GPU that it names. */
static bool keep_targets(struct invocation *call, const struct scoring_settings *settings,
                         published_case_list *cases)
{
    LIST_EACH (name, settings->targets) {
        struct target target;
        if (!target_load(call->arena, *name, settings->overrides.items, settings->overrides.count, &target,
                         &call->error))
            return false;
        bool found = false;
        LIST_EACH (item, *cases)
            if (strcmp(item->target, target.name) == 0)
                found = true, item->target_source = *name;
        if (!found) {
            error_set(&call->error, "none of these published cases was timed on %s", target.name);
            return error_hint(&call->error,
                              "leave out --target, or measure your own GPU without --published");
        }
    }
    size_t kept = 0;
    LIST_EACH (item, *cases) {
        if (!settings->targets.count)
            item->target_source = item->target;
        if (item->target_source)
            cases->items[kept++] = *item;
    }
    cases->count = kept;
    return true;
}

/* Before minutes of profiling. */
static bool check_changes(struct invocation *call, word_list changes, published_case_list cases)
{
    struct target target;
    return !cases.count || target_load(call->arena, cases.items->target_source, changes.items, changes.count,
                                       &target, &call->error);
}

static bool estimate_cases(struct invocation *call, struct published_setup setup, published_case_list cases)
{
    sigset_t before = interrupts_hold();
    bool ready = temporary_folder_create(call->arena, &setup.work, &call->error);
    for (size_t i = 0; ready && i < cases.count && !interrupt_pending(); i++) {
        if (i == 0 || strcmp(cases.items[i].workload, cases.items[i - 1].workload) != 0)
            fprintf(stderr, "offgauge: profiling %s (case %zu of %zu)\n", cases.items[i].workload, i + 1,
                    cases.count);
        published_estimate(call->arena, &setup, &cases.items[i]);
    }
    ready = ready && (!interrupt_pending() || error_set(&call->error, "the validation was interrupted"));
    temporary_folder_remove(setup.work);
    interrupts_release(before);
    return ready;
}

static bool report(struct invocation *call, published_case_list cases, const struct output_settings *settings)
{
    struct output output;
    if (!output_open(&output, &call->error))
        return false;
    if (settings->format == FORMAT_JSON)
        report_published_json(call->arena, cases, output.stream);
    else if (settings->format == FORMAT_CSV)
        report_published_csv(call->arena, cases, output.stream);
    else if (settings->format == FORMAT_HTML)
        report_published_html(call->arena, cases, output.stream);
    else
        report_published_text(call->arena, cases, output.stream);
    bool written = output_close(&output, settings, &call->error);
    fflush(stdout);
    return written;
}

static bool judge(struct invocation *call, published_case_list cases, double tolerance)
{
    LIST_EACH (item, cases)
        if (item->failure) {
            error_set(&call->error, "%s on %s gave no estimate: %s", item->workload, item->target,
                      item->failure);
            return error_hint(&call->error,
                              "check that this machine can profile at all with 'offgauge doctor'");
        }
    published_score_list scores = published_scores(call->arena, cases);
    LIST_EACH (score, scores)
        if (published_is_whole(score) && strcmp(score->grade, "A") == 0 &&
            score->estimate.mean_error > tolerance)
            return error_set(&call->error,
                             "the mean error on the %s table is %.1f %%, above the tolerance of %g %%",
                             score->table, 100 * score->estimate.mean_error, 100 * tolerance);
    return true;
}

int published_perform(struct invocation *call, const struct scoring_settings *settings,
                      const struct output_settings *output)
{
    double tolerance = 0;
    if (!check_usage(call, settings) || !scoring_parse_tolerance(call, settings->tolerance, &tolerance))
        return STATUS_USAGE;
    const char *prefix = NULL;
    if (!process_own_prefix(call->arena, &prefix, &call->error) ||
        (output->path && !file_check_writable(output->path, &call->error)))
        return STATUS_FAILED;
    LIST_EACH (name, settings->targets)
        if (!output_check(output, *name, &call->error))
            return STATUS_FAILED;
    struct published_setup setup = {.commands = arena_format(call->arena, "%s/bin", prefix),
                                    .tables =
                                        arena_format(call->arena, "%s/share/offgauge/published", prefix),
                                    .changes = settings->overrides};
    published_case_list cases = {0};
    if (!published_cases_load(call->arena, setup.tables, &cases, &call->error))
        return STATUS_FAILED;
    if (!keep_matching(call, settings->only, &cases))
        return STATUS_USAGE;
    bool done = keep_targets(call, settings, &cases) && check_changes(call, setup.changes, cases) &&
                estimate_cases(call, setup, cases) && report(call, cases, output) &&
                judge(call, cases, tolerance);
    return done ? STATUS_DONE : STATUS_FAILED;
}
