/* The page of `offgauge validate --published`. */
#include "report/published.h"
#include "report/html/agreement.h"
#include "validate/published/score.h"

static agreement_list agreements(struct arena *arena, published_case_list cases)
{
    agreement_list list = {0};
    LIST_EACH (item, cases) {
        const char *name = arena_format(arena, "%s on %s, %s", item->workload, item->target, item->arguments);
        const char *note = arena_format(arena, "grade %s, from %s%s%s", item->grade, item->repository,
                                        *item->note ? ": " : "", item->note);
        *LIST_PUSH(arena, list) = (struct agreement_case){name,
                                                          item->measured_seconds,
                                                          item->seconds,
                                                          item->roofline_seconds,
                                                          item->bound ? item->bound : "",
                                                          item->failure ? item->failure : note};
    }
    return list;
}

static void put_tiles(const struct html *html, published_score_list scores)
{
    struct arena *arena = html->arena;
    html_put(html, "<dl class=tiles>");
    LIST_EACH (score, scores)
        if (published_is_whole(score))
            html_tile(
                html, arena_format(arena, "Mean error: %s, grade %s", score->table, score->grade), "",
                text_percent(arena, score->estimate.mean_error),
                arena_format(arena, "the roofline's is %s", text_percent(arena, score->roofline.mean_error)));
    html_put(html, "</dl>");
}

static void put_parts(const struct html *html, published_score_list scores)
{
    static const struct column columns[] = {{"Table", ALIGN_LEFT},
                                            {"Grade", ALIGN_LEFT},
                                            {"Class or target", ALIGN_LEFT},
                                            {"Cases", ALIGN_RIGHT},
                                            {"Mean error", ALIGN_RIGHT},
                                            {"Roofline's error", ALIGN_RIGHT},
                                            {0}};
    html_section(html, "parts", "By class and target", NULL);
    html_table_begin(html, columns);
    LIST_EACH (score, scores) {
        if (published_is_whole(score))
            continue;
        html_put(html, "<tr>");
        html_cell(html, score->table);
        html_cell(html, score->grade);
        html_cell(html, score->class ? score->class : score->target);
        html_number_cell(html, "", text_count(html->arena, (double)score->cases));
        html_number_cell(html, "", text_percent(html->arena, score->estimate.mean_error));
        html_number_cell(html, "", text_percent(html->arena, score->roofline.mean_error));
        html_put(html, "</tr>");
    }
    html_table_end(html);
    html_put(html, "</section>");
}

void report_published_html(struct arena *arena, published_case_list cases, FILE *stream)
{
    static const char TITLE[] = "Estimates against published GPU timings";
    const struct html html = {arena, stream};
    published_score_list scores = published_scores(arena, cases);
    agreement_list list = agreements(arena, cases);
    html_begin(&html, TITLE, (html_link_list){0});
    html_section(&html, "summary", TITLE, published_caveat);
    put_tiles(&html, scores);
    html_agreement_charts(&html, list);
    html_put(&html, "</section>");
    put_parts(&html, scores);
    html_section(&html, "cases", "Case by case", "A ratio is estimated / measured.");
    html_agreement_table(&html, list);
    html_put(&html, "</section>");
    html_end(&html);
}
