/* The page of `offgauge validate --target`. */
#include "report/scorecard.h"
#include "report/html/agreement.h"

#include <math.h>

static struct agreement_case case_of(struct arena *arena, const struct score_row *row)
{
    double measured = row->result.status == BENCH_OK ? row->result.hot.seconds : NAN;
    if (row->state != ROW_SCORED)
        return (struct agreement_case){row->label,
                                       measured,
                                       NAN,
                                       NAN,
                                       "",
                                       arena_format(arena, "%s: %s",
                                                    row->state == ROW_LEFT_OUT ? "left out" : "not scored",
                                                    row->reason)};
    return (struct agreement_case){row->label,
                                   measured,
                                   row->estimate.seconds,
                                   row->estimate.control_seconds,
                                   row->estimate.bound,
                                   row->varies ? "its estimate changed from one profile to the next" : ""};
}

static void put_tiles(const struct html *html, const struct scorecard *card)
{
    struct arena *arena = html->arena;
    if (!card->all.count)
        return;
    html_put(html, "<dl class=tiles>");
    html_tile(html, "Mean error", "", text_percent(arena, card->all.mean),
              arena_format(arena, "the tolerance is %s", text_percent(arena, card->tolerance)));
    html_tile(html, "Worst error", "", text_percent(arena, card->all.worst), card->all.worst_row->label);
    html_tile(html, "Within a factor of two", "",
              arena_format(arena, "%zu of %zu", card->all.within_double, card->all.count), "of those scored");
    html_tile(html, "The control's mean error", "", text_percent(arena, card->control.mean),
              "a data-sheet roofline + 5 us, without pipelines");
    html_put(html, "</dl>");
}

void report_scorecard_html(struct arena *arena, const struct scorecard *card, FILE *stream)
{
    const struct html html = {arena, stream};
    const struct bench_results *results = card->results;
    agreement_list cases = {0};
    sentence_list warnings = {0};
    LIST_EACH (row, card->rows)
        *LIST_PUSH(arena, cases) = case_of(arena, row);
    LIST_EACH (warning, card->warnings)
        sentences_add(arena, &warnings, *warning);
    const char *title = arena_format(arena, "%s against %s", card->target->name, results->device.name);
    enum tone tone = card->verdict == SCORE_NO_CLAIM ? TONE_DOUBTFUL : TONE_BAD;
    html_begin(&html, title, (html_link_list){0});
    html_put(&html, "<section id=summary>");
    html_verdict(&html, card->verdict == SCORE_PASS ? TONE_GOOD : tone, scorecard_verdict(card), title,
                 arena_format(arena, "Because %s. %s", scorecard_cause(arena, card),
                              scorecard_determinism(arena, card)));
    html_warnings(&html, warnings, SIZE_MAX);
    put_tiles(&html, card);
    html_agreement_charts(&html, cases);
    html_put(&html, "</section>");
    html_section(
        &html, "kernels", "Kernel by kernel",
        "A time is that of one launch among many queued back to back. A ratio is estimated / measured.");
    html_agreement_table(&html, cases);
    html_put(&html, "<dl class=facts><dt>Measured</dt><dd>%s</dd><dt>Target</dt><dd>%s</dd></dl></section>",
             scorecard_origin(arena, card), card->target->board);
    html_end(&html);
}
