#include "report/scorecard.h"
#include "report/table.h"

#include <math.h>

static const char *percent(struct arena *arena, double share)
{
    return isnan(share) ? "unknown" : arena_format(arena, share < 1 ? "%.1f%%" : "%.0f%%", 100 * share);
}

const char *scorecard_cause(struct arena *arena, const struct scorecard *card)
{
    const char *mean = arena_format(
        arena, "the mean error of %s is %s the tolerance of %.6g%%", percent(arena, card->all.mean),
        card->all.mean > card->tolerance ? "above" : "within", 100 * card->tolerance);
    if (card->verdict == SCORE_NOT_DETERMINISTIC)
        return arena_format(arena, "%s changed from one profile to the next",
                            text_counted(arena, (double)card->varying, "estimate", "estimates"));
    if (card->all.count == 0)
        return "no kernel could be scored";
    if (card->missing == 0)
        return mean;
    return arena_format(arena, "%zu of %zu kernels could not be scored; on the others, %s", card->missing,
                        card->missing + card->all.count, mean);
}

const char *scorecard_verdict(const struct scorecard *card)
{
    static const char *const verdicts[] = {[SCORE_PASS] = "PASS",
                                           [SCORE_NO_CLAIM] = "NO ACCURACY CLAIM",
                                           [SCORE_INCOMPLETE] = "INCOMPLETE",
                                           [SCORE_NOT_DETERMINISTIC] = "NOT DETERMINISTIC",
                                           [SCORE_FAIL] = "FAIL"};
    return verdicts[card->verdict];
}

static void print_answer(struct arena *arena, const struct scorecard *card, FILE *stream)
{
    text_paragraph(arena, stream, "",
                   arena_format(arena, "%s: %s. Estimates for %s are compared with %s measured on %s%s.",
                                scorecard_verdict(card), scorecard_cause(arena, card), card->target->name,
                                text_counted(arena, (double)card->all.count, "time", "times"),
                                card->results->device.name,
                                card->only.count ? ", those that --only names" : ""));
    if (card->warnings.count)
        fputc('\n', stream);
    LIST_EACH (warning, card->warnings)
        text_paragraph(arena, stream, "Warning: ", *warning);
}

static const char *ratio(struct arena *arena, double estimate, double measured)
{
    const double value = estimate / measured;
    return isnan(value) ? ""
                        : arena_format(arena,
                                       value < 0.095 ? "%.2g"
                                       : value < 100 ? "%.2f"
                                                     : "%.0f",
                                       value);
}

static struct table_row row_for(struct arena *arena, const struct score_row *row)
{
    const struct bench_result *result = &row->result;
    if (row->state != ROW_SCORED)
        return (struct table_row){
            {row->label, result->status == BENCH_OK ? text_seconds(arena, result->hot.seconds) : "none"},
            .note = arena_format(arena, "%s: %s", row->state == ROW_LEFT_OUT ? "left out" : "NOT SCORED",
                                 row->reason),
            .note_indent = 4};
    return (struct table_row){
        {row->label, text_seconds(arena, result->hot.seconds), percent(arena, result->hot.spread),
         text_seconds(arena, row->estimate.seconds), ratio(arena, row->estimate.seconds, result->hot.seconds),
         row->estimate.bound,
         isnan(row->estimate.cold_seconds) ? "" : text_seconds(arena, result->cold.seconds),
         ratio(arena, row->estimate.cold_seconds, result->cold.seconds),
         ratio(arena, row->estimate.control_seconds, result->hot.seconds)},
        .note = row->varies ? "its estimate changed from one profile to the next" : NULL,
        .note_indent = 4};
}

static void print_rows(struct arena *arena, const struct scorecard *card, FILE *stream)
{
    static const struct column columns[] = {{"Kernel", ALIGN_LEFT},          {"Measured", ALIGN_RIGHT},
                                            {"Spread", ALIGN_RIGHT},         {"Estimated", ALIGN_RIGHT},
                                            {"Ratio", ALIGN_RIGHT},          {"Bound", ALIGN_LEFT},
                                            {"Cold", ALIGN_RIGHT},           {"Ratio", ALIGN_RIGHT},
                                            {"Roofline ratio", ALIGN_RIGHT}, {0}};
    struct table table = {.arena = arena, .columns = columns};
    LIST_EACH (row, card->rows)
        table_add(&table, row_for(arena, row));
    fputc('\n', stream);
    table_print(&table, stream);
}

static void add_errors(struct table *table, const char *label, const struct score_errors *errors)
{
    struct arena *arena = table->arena;
    if (errors->count)
        table_add(table,
                  (struct table_row){
                      .cells = {label, percent(arena, errors->mean),
                                arena_format(arena, "%zu of %zu", errors->within_double, errors->count),
                                percent(arena, errors->worst), errors->worst_row->label}});
}

static void print_errors(struct arena *arena, const struct scorecard *card, FILE *stream)
{
    static const struct column columns[] = {{"Error of", ALIGN_LEFT},   {"Mean", ALIGN_RIGHT},
                                            {"Within 2x", ALIGN_RIGHT}, {"Worst", ALIGN_RIGHT},
                                            {"On", ALIGN_LEFT},         {0}};
    struct table table = {.arena = arena, .columns = columns};
    add_errors(&table, "the model", &card->all);
    if (card->kernels.count != card->all.count)
        add_errors(&table, "the model, without pipelines", &card->kernels);
    add_errors(&table, "a data-sheet roofline + 5 us (control)", &card->control);
    add_errors(&table, "the model, on cold caches (not judged)", &card->cold);
    if (table.rows.count) {
        fputc('\n', stream);
        table_print(&table, stream);
    }
}

const char *scorecard_determinism(struct arena *arena, const struct scorecard *card)
{
    if (card->repeats == 1 || card->all.count == 0)
        return "Determinism was not checked.";
    return arena_format(arena, "Each C twin was profiled and projected %d times, with %s estimates.",
                        card->repeats, card->varying ? "DIFFERENT" : "identical");
}

const char *scorecard_origin(struct arena *arena, const struct scorecard *card)
{
    const struct bench_results *results = card->results;
    return arena_format(arena, "%s (%s), through %s with driver %s, at %s", results->device.name,
                        results->device.type, results->device.backend, results->device.driver,
                        results->date[0] ? results->date : "an unknown date");
}

void report_scorecard_text(struct arena *arena, const struct scorecard *card, FILE *stream)
{
    print_answer(arena, card, stream);
    print_rows(arena, card, stream);
    print_errors(arena, card, stream);
    fputc('\n', stream);
    text_paragraph(arena, stream, "Times:    ",
                   "Of one launch among many queued back to back, or of one launch after the caches were "
                   "flushed (cold). A ratio is estimated / measured, and an error is its distance from 1.");
    text_paragraph(arena, stream, "Measured: ", scorecard_origin(arena, card));
    text_paragraph(arena, stream,
                   "Target:   ", arena_format(arena, "%s is %s", card->target->name, card->target->board));
    text_paragraph(arena, stream, "Repeats:  ", scorecard_determinism(arena, card));
}
