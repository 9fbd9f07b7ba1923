#include "validate/score/scorecard.h"

#include "base/suggest.h"
#include "validate/score/doubts.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

enum { SMALLEST_TABLE = 32 }; /* one line of a cycle */

static bool matches(const struct bench_workload *workload, const char *pattern)
{
    return workload->kind != BENCH_PROBE && (fnmatch(pattern, workload->name, 0) == 0 ||
                                             strcmp(pattern, bench_kind_names[workload->kind]) == 0);
}

static bool check_pattern(const char *pattern, struct error *error)
{
    struct suggestion suggestion = {.typed = pattern};
    for (const struct bench_workload *workload = bench_workloads; workload->name; workload++) {
        if (matches(workload, pattern))
            return true;
        if (workload->kind != BENCH_PROBE)
            suggestion_offer(&suggestion, workload->name);
    }
    error_set(error, "--only '%s' matches no validation kernel", pattern);
    return suggestion.best ? error_hint(error, "did you mean '%s'?", suggestion.best)
                           : error_hint(error, "give a name such as triad, or a pattern such as 'stencil_*'");
}

bool scorecard_check_patterns(word_list only, struct error *error)
{
    LIST_EACH (pattern, only)
        if (!check_pattern(*pattern, error))
            return false;
    return true;
}

static bool selected(const struct scorecard *card, const struct bench_workload *workload)
{
    LIST_EACH (pattern, card->only)
        if (matches(workload, *pattern))
            return true;
    return card->only.count == 0 && workload->kind != BENCH_PROBE;
}

static bool within(int size, int least, int most)
{
    return most == 0 ? size == 0 : size >= least && size <= most;
}

/* The twin is run at these, so they must be safe. */
static bool sizes_possible(const struct score_row *row)
{
    const struct bench_sizes sizes = row->result.sizes, largest = row->workload->sizes;
    return within(sizes.n, row->result.streams ? row->result.streams : 1, largest.n) &&
           within(sizes.m, 1, largest.m) && within(sizes.table, SMALLEST_TABLE, largest.table);
}

static bool refuse_result(const struct scorecard *card, const struct score_row *row, const char *fault,
                          struct error *error)
{
    error_in(error, card->results->path, "the result for %s %s", row->label, fault);
    return error_hint(error, "the file was edited; run offgauge-bench again");
}

static void set_state(struct arena *arena, const struct scorecard *card, struct score_row *row)
{
    const struct bench_result *result = &row->result;
    if (row->workload->kind == BENCH_PIPELINE && card->target->integrated) {
        row->state = ROW_LEFT_OUT;
        row->reason = "the model makes no copies on an integrated GPU";
    } else if (result->status == BENCH_OK) {
        row->state = ROW_MEASURED;
    } else if (result->status == BENCH_NOT_RUN) {
        row->reason = "it did not run";
    } else {
        row->reason = arena_format(arena, "%s: %s", bench_status_names[result->status], result->note);
    }
}

static bool add_row(struct arena *arena, struct scorecard *card, const struct bench_workload *workload,
                    int streams, struct error *error)
{
    struct score_row *row = LIST_PUSH(arena, card->rows);
    *row = (struct score_row){
        streams ? arena_format(arena, "%s x%d", workload->name, streams) : workload->name, workload,
        bench_result_not_run(workload->name, workload->kind), .estimate = {NAN, NAN, NAN, NULL}};
    row->result.streams = streams;
    bool found = false;
    LIST_EACH (result, card->results->results) {
        if (strcmp(result->name, workload->name) != 0 || result->streams != streams)
            continue;
        if (found)
            return refuse_result(card, row, "is there twice", error);
        found = true;
        row->result = *result;
    }
    set_state(arena, card, row);
    return row->state != ROW_MEASURED || sizes_possible(row) ||
           refuse_result(card, row, "has sizes that offgauge-bench never uses", error);
}

bool scorecard_begin(struct arena *arena, struct scorecard *card, const struct bench_results *results,
                     struct error *error)
{
    card->results = results;
    if (!bench_results_check_current(results, error))
        return false;
    for (const struct bench_workload *workload = bench_workloads; workload->name; workload++) {
        if (!selected(card, workload))
            continue;
        if (workload->kind == BENCH_KERNEL && !add_row(arena, card, workload, 0, error))
            return false;
        for (const int *streams = bench_pipeline_streams; workload->kind == BENCH_PIPELINE && *streams;
             streams++)
            if (!add_row(arena, card, workload, *streams, error))
                return false;
    }
    return true;
}

bool score_row_wants_profile(const struct scorecard *card, const struct score_row *row)
{
    return (row->state == ROW_MEASURED || row->state == ROW_SCORED) && row->profiles < card->repeats;
}

void score_row_give_up(struct arena *arena, struct score_row *row, const struct error *why)
{
    row->state = ROW_MISSING;
    row->reason = arena_format(arena, "no estimate: %s", why->message);
    row->estimate = (struct twin_estimate){NAN, NAN, NAN, NULL};
}

void score_row_add_profile(struct arena *arena, const struct scorecard *card, struct score_row *row,
                           const struct profile *profile)
{
    struct twin_estimate estimate;
    struct error error;
    if (!twin_estimate(profile, card->target, row->workload, &row->result, &estimate, &error)) {
        score_row_give_up(arena, row, &error);
        return;
    }
    if (row->profiles++ == 0)
        row->estimate = estimate;
    row->varies = row->varies || !twin_estimates_equal(&row->estimate, &estimate);
    row->state = ROW_SCORED;
}

/* Each gives estimate / measured, or NAN for a row that is not among its errors. */
static double any_ratio(const struct score_row *row)
{
    return row->estimate.seconds / row->result.hot.seconds;
}

static double kernel_ratio(const struct score_row *row)
{
    return row->workload->kind == BENCH_KERNEL ? any_ratio(row) : NAN;
}

static double cold_ratio(const struct score_row *row)
{
    return row->estimate.cold_seconds / row->result.cold.seconds;
}

static double control_ratio(const struct score_row *row)
{
    return row->estimate.control_seconds / row->result.hot.seconds;
}

static struct score_errors errors_of(const struct scorecard *card,
                                     double (*ratio_of)(const struct score_row *))
{
    struct score_errors errors = {.worst = NAN};
    double weights = 0;
    LIST_EACH (row, card->rows) {
        const double ratio = ratio_of(row), error = fabs(ratio - 1);
        if (isnan(ratio))
            continue;
        double siblings = 0;
        LIST_EACH (other, card->rows)
            siblings += other->workload == row->workload && !isnan(ratio_of(other));
        errors.mean += error / siblings;
        weights += 1 / siblings;
        errors.within_double += ratio >= 0.5 && ratio <= 2;
        if (errors.count++ == 0 || error > errors.worst) {
            errors.worst = error;
            errors.worst_row = row;
        }
    }
    errors.mean = errors.count ? errors.mean / weights : NAN;
    return errors;
}

bool scorecard_makes_claim(const struct scorecard *card)
{
    return strcmp(card->results->device.type, "gpu") == 0 && !card->results->quick;
}

static enum score_verdict verdict_of(const struct scorecard *card)
{
    if (card->varying)
        return SCORE_NOT_DETERMINISTIC;
    if (card->all.mean > card->tolerance)
        return SCORE_FAIL;
    if (card->missing || card->all.count == 0)
        return SCORE_INCOMPLETE;
    return scorecard_makes_claim(card) ? SCORE_PASS : SCORE_NO_CLAIM;
}

void scorecard_finish(struct arena *arena, struct scorecard *card)
{
    LIST_EACH (row, card->rows) {
        card->missing += row->state != ROW_SCORED && row->state != ROW_LEFT_OUT;
        card->varying += row->varies;
    }
    card->all = errors_of(card, any_ratio);
    card->kernels = errors_of(card, kernel_ratio);
    card->cold = errors_of(card, cold_ratio);
    card->control = errors_of(card, control_ratio);
    card->verdict = verdict_of(card);
    card->warnings = scorecard_doubts(arena, card);
}
