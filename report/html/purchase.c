/* The machines side by side: time, energy and cost, and what would change the winner. */
#include "report/compare.h"
#include "report/html/bars.h"
#include "report/html/sections.h"

#include <math.h>

static void put_bars(const struct html *html, const struct comparison *comparison, enum criterion by,
                     enum basis cpu_basis)
{
    static const char *const headings[CRITERION_COUNT] = {
        [BY_TIME] = "Time for", [BY_COST] = "Cost of", [BY_ENERGY] = "Energy for"};
    const struct standings *standings = &comparison->standings;
    if (isnan(standings->contenders.items[CPU_CONTENDER].mean.by[by].value))
        return;
    double largest = 0;
    LIST_EACH (contender, standings->contenders)
        largest = fmax(largest, contender->mean.by[by].high);
    html_put(html, "<div><h3>%s %s</h3><div class=bars>", headings[by],
             by == BY_COST ? comparison_costed_jobs(html->arena, comparison) : "a job");
    for (size_t i = 0; i < standings->contenders.count; i++) {
        const struct contender *contender = &standings->contenders.items[i];
        struct ranged figure = contender->mean.by[by];
        enum basis basis = contender->target || by != BY_TIME ? ESTIMATED : cpu_basis;
        enum paint paint = contender->tied ? PAINT_KERNEL : PAINT_MUTED;
        bars_row_begin(html, contender_name(comparison, i));
        bars_add(html,
                 (struct bar){0, figure.value / largest, contender->target ? paint : PAINT_CPU, basis, NULL});
        bars_whisker(html, figure.low / largest, figure.high / largest);
        bars_row_end(html, html_basis(basis, figure.value),
                     criterion_text(html->arena, comparison, by, figure.value), "");
    }
    html_put(html, "</div></div>");
}

static void put_contender(const struct html *html, const struct comparison *comparison, size_t index,
                          enum basis cpu_basis)
{
    struct arena *arena = html->arena;
    const struct contender *contender = &comparison->standings.contenders.items[index];
    const struct ranged *by = contender->mean.by;
    const char *standing = index == comparison->standings.winner ? "leads" : contender->tied ? "ties" : "";
    html_put(html, "<tr><th scope=row>%s <small>%s</small></th>", contender_name(comparison, index),
             standing);
    html_number_cell(html, html_basis(contender->target ? ESTIMATED : cpu_basis, by[BY_TIME].value),
                     text_seconds_range(arena, by[BY_TIME].low, by[BY_TIME].high));
    html_number_cell(html, contender->target ? "e" : "", text_factor(arena, contender->speedup));
    html_number_cell(html, contender->fits ? "" : "alarm", contender_memory_text(arena, contender));
    const struct {
        enum criterion unit;
        double value;
    } figures[] = {{BY_ENERGY, contender->target ? contender->mean.card_joules.value : 0},
                   {BY_ENERGY, by[BY_ENERGY].value},
                   {BY_COST, by[BY_COST].value}};
    for (size_t i = 0; i < ARRAY_LENGTH(figures); i++)
        html_number_cell(html, html_basis(ESTIMATED, figures[i].value),
                         criterion_text(arena, comparison, figures[i].unit, figures[i].value));
    html_put(html, "</tr>\n");
}

static void put_jobs(const struct html *html, const struct comparison *comparison, enum basis cpu_basis)
{
    static const struct column columns[] = {{"Job alone", ALIGN_LEFT},
                                            {"Runs", ALIGN_RIGHT},
                                            {"CPU time", ALIGN_RIGHT},
                                            {"Leader", ALIGN_LEFT},
                                            {"Job time", ALIGN_RIGHT},
                                            {"Speed-up", ALIGN_RIGHT},
                                            {0}};
    const struct contender *contenders = comparison->standings.contenders.items;
    html_table_begin(html, columns);
    for (size_t i = 0; i < comparison->request.jobs.count; i++) {
        size_t winner = comparison->standings.job_winners[i];
        double before = contenders[CPU_CONTENDER].jobs[i].costs.by[BY_TIME].value,
               after = contenders[winner].jobs[i].costs.by[BY_TIME].value;
        html_put(html, "<tr><th scope=row>%s</th>", comparison->request.jobs.items[i].file);
        html_number_cell(html, "", text_percent(html->arena, comparison->request.jobs.items[i].share));
        html_seconds_cell(html, cpu_basis, before);
        html_cell(html, contender_name(comparison, winner));
        html_seconds_cell(html, winner == CPU_CONTENDER ? cpu_basis : ESTIMATED, after);
        html_factor_cell(html, before / after);
        html_put(html, "</tr>\n");
    }
    html_table_end(html);
}

void put_purchase(const struct html *html, const struct comparison *comparison, enum basis cpu_basis)
{
    static const struct column columns[] = {{"Machine", ALIGN_LEFT},        {"Job time", ALIGN_RIGHT},
                                            {"Speed-up", ALIGN_RIGHT},      {"Memory", ALIGN_RIGHT},
                                            {"Card's energy", ALIGN_RIGHT}, {"With the host's", ALIGN_RIGHT},
                                            {"Cost", ALIGN_RIGHT},          {0}};
    html_section(html, "purchase", "Which card",
                 arena_format(html->arena,
                              "Ranked by %s. Machines whose likely ranges overlap are tied. Cost of %s: %s.",
                              criterion_names[comparison->request.criterion],
                              comparison_costed_jobs(html->arena, comparison),
                              comparison_cost_basis(html->arena, comparison)));
    html_put(html, "<div class=figures>");
    for (enum criterion by = 0; by < CRITERION_COUNT; by++)
        put_bars(html, comparison, by, cpu_basis);
    html_put(html, "</div>");
    html_table_begin(html, columns);
    for (size_t i = 0; i < comparison->standings.contenders.count; i++)
        put_contender(html, comparison, i, cpu_basis);
    html_table_end(html);
    if (comparison->request.jobs.count > 1)
        put_jobs(html, comparison, cpu_basis);
    html_put(html, "<h3>What would change the answer</h3><ul>");
    LIST_EACH (point, comparison->tipping_points)
        html_put(html, "<li>%s.</li>", tipping_point_text(html->arena, comparison, point));
    LIST_EACH (sensitivity, comparison->sensitivities)
        html_put(html, "<li>%s</li>", sensitivity_text(html->arena, comparison, sensitivity));
    html_put(html, "</ul></section>\n");
}
