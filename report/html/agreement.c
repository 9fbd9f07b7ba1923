#include "report/html/agreement.h"

#include "report/html/chart.h"

#include <math.h>

static void put_chart(struct chart chart, const char *title, agreement_list cases, bool control)
{
    struct arena *arena = chart.html->arena;
    chart_begin(&chart, title);
    double low = chart.x.low, high = chart.y.high;
    struct chart_point half[] = {{low, low / 2}, {high, high / 2}},
                       twice[] = {{low, 2 * low}, {high, 2 * high}};
    chart_band(&chart, "muted", (chart_point_list){half, 2, 0}, (chart_point_list){twice, 2, 0});
    chart_segment(&chart, "roof", (struct chart_point){low, low}, (struct chart_point){high, high});
    LIST_EACH (one, cases) {
        double seconds = control ? one->control_seconds : one->estimated_seconds;
        chart_mark(&chart,
                   (struct chart_mark){.at = {one->measured_seconds, seconds},
                                       .style = control ? "copy ring" : "kernel ring",
                                       .title = arena_format(arena, "%s: %s estimated, %s measured",
                                                             one->name, text_seconds(arena, seconds),
                                                             text_seconds(arena, one->measured_seconds))});
    }
    chart_end(&chart, "On the line they agree, and in the band they are within a factor of two.");
}

void html_agreement_charts(const struct html *html, agreement_list cases)
{
    struct chart chart = {html,
                          {.title = "Measured time", .quantity = QUANTITY_SECONDS},
                          {.title = "Estimated time", .quantity = QUANTITY_SECONDS}};
    LIST_EACH (one, cases) {
        const double times[] = {one->measured_seconds, one->estimated_seconds, one->control_seconds};
        for (size_t i = 0; i < ARRAY_LENGTH(times); i++)
            chart_include(&chart, (struct chart_point){times[i], times[i]});
    }
    if (chart_is_empty(&chart))
        return;
    html_put(html, "<div class=figures>");
    put_chart(chart, "offgauge's model", cases, false);
    put_chart(chart, "A plain roofline, as the control", cases, true);
    html_put(html, "</div>");
}

static void put_ratio(const struct html *html, double ratio)
{
    html_number_cell(html, ratio > 2 || ratio < 0.5 ? "alarm" : "",
                     isnan(ratio) ? "" : arena_format(html->arena, ratio < 0.1 ? "%.2g" : "%.2f", ratio));
}

void html_agreement_table(const struct html *html, agreement_list cases)
{
    static const struct column columns[] = {{"Kernel", ALIGN_LEFT},
                                            {"Measured", ALIGN_RIGHT},
                                            {"Estimated", ALIGN_RIGHT},
                                            {"Ratio", ALIGN_RIGHT},
                                            {"Control's ratio", ALIGN_RIGHT},
                                            {"Bound", ALIGN_LEFT},
                                            {"Note", ALIGN_LEFT},
                                            {0}};
    html_table_begin(html, columns);
    LIST_EACH (one, cases) {
        html_put(html, "<tr><th scope=row>%s</th>", one->name);
        html_seconds_cell(html, MEASURED, one->measured_seconds);
        html_seconds_cell(html, ESTIMATED, one->estimated_seconds);
        put_ratio(html, one->estimated_seconds / one->measured_seconds);
        put_ratio(html, one->control_seconds / one->measured_seconds);
        html_put(html, "<td>%s</td><td>%s</td></tr>\n", one->bound, one->note);
    }
    html_table_end(html);
}
