/* Sweeps as curves: in a dossier, and as a page of their own. */
#include "report/html/chart.h"
#include "report/html/sections.h"

#include <math.h>
#include <string.h>

enum { COLOUR_COUNT = 5 };

struct curve {
    chart_point_list likely, low, high, cpu;
};

/* A sweep of the problem's size extrapolates the CPU's time too. */
static bool cpu_is_measured(const struct sweep_study *study)
{
    return study->request->field && strcmp(study_cpu_basis(&study->study), "measured") == 0;
}

/* Without CPU times, of the ported loops alone. */
static struct curve curve_of(struct chart *chart, const struct sweep *sweep)
{
    struct arena *arena = chart->html->arena;
    struct curve curve = {0};
    LIST_EACH (point, sweep->points) {
        const struct job_estimate *job = &point->job;
        bool timed = !isnan(job->cpu_seconds);
        const struct {
            chart_point_list *line;
            double seconds;
        } lines[] = {{&curve.likely, timed ? job->projected_seconds : job->offloaded_seconds},
                     {&curve.low, timed ? job->low_seconds : job->offloaded_low_seconds},
                     {&curve.high, timed ? job->high_seconds : job->offloaded_high_seconds},
                     {&curve.cpu, job->cpu_seconds}};
        for (size_t i = 0; i < ARRAY_LENGTH(lines); i++) {
            struct chart_point at = {point->value, lines[i].seconds};
            *LIST_PUSH(arena, *lines[i].line) = at;
            chart_include(chart, at);
        }
    }
    return curve;
}

static void put_curve(const struct chart *chart, const struct sweep_study *study, size_t index,
                      struct curve curve)
{
    struct arena *arena = chart->html->arena;
    const struct sweep *sweep = &study->sweeps.items[index];
    const char *colour = arena_format(arena, "series%zu", index % COLOUR_COUNT);
    chart_band(chart, colour, curve.low, curve.high);
    chart_line(chart, arena_format(arena, "%s dashed", colour), curve.likely);
    for (size_t i = 0; i < curve.likely.count; i++) {
        struct chart_point at = curve.likely.items[i];
        bool own = study->request->field && fabs(at.x / sweep->base_value - 1) < 1e-6;
        chart_mark(chart,
                   (struct chart_mark){at, arena_format(arena, "%s ring", colour),
                                       arena_format(arena, "%s at %s: %s, estimated", sweep->target->name,
                                                    sweep_value_text(arena, study->request, at.x),
                                                    text_seconds(arena, at.y)),
                                       NULL, own ? 7 : 3});
    }
    if (curve.high.count)
        chart_label(chart, colour, curve.high.items[curve.high.count - 1], sweep->target->name);
}

void put_sweep_chart(const struct html *html, const struct sweep_study *study)
{
    const struct sweep_request *request = study->request;
    bool timed = !isnan(study->sweeps.items->projection.job.cpu_seconds);
    struct chart chart = {
        html,
        {.title = sweep_axis_name(request),
         .quantity = request->field ? request->field->quantity : QUANTITY_NUMBER},
        {.title = timed ? "Job time" : "Time of the ported loops", .quantity = QUANTITY_SECONDS}};
    struct curve *curves = ARENA_NEW(html->arena, struct curve, study->sweeps.count);
    for (size_t i = 0; i < study->sweeps.count; i++)
        curves[i] = curve_of(&chart, &study->sweeps.items[i]);
    if (chart_is_empty(&chart))
        return;
    chart_begin(&chart, sweep_axis_name(request));
    bool measured = cpu_is_measured(study);
    const char *caption = "";
    for (size_t i = 0; i < study->sweeps.count; i++) {
        const struct sweep *sweep = &study->sweeps.items[i];
        chart_line(&chart, measured ? "cpu" : "cpu dashed", curves[i].cpu);
        put_curve(&chart, study, i, curves[i]);
        caption = text_join(html->arena, caption, " ",
                            arena_format(html->arena, "%s: %s", sweep->target->name,
                                         sweep_answer(html->arena, request, sweep)));
    }
    if (curves->cpu.count)
        chart_label(&chart, "", curves->cpu.items[curves->cpu.count - 1], "CPU alone");
    chart_end(&chart, caption);
}

static void put_points(const struct html *html, const struct sweep_study *study, const struct sweep *sweep)
{
    const struct column columns[] = {{sweep_axis_name(study->request), ALIGN_RIGHT},
                                     {"CPU alone", ALIGN_RIGHT},
                                     {"Job time", ALIGN_RIGHT},
                                     {"Speed-up", ALIGN_RIGHT},
                                     {"Kernels", ALIGN_RIGHT},
                                     {"Transfers", ALIGN_RIGHT},
                                     {"Bound", ALIGN_LEFT},
                                     {"Memory", ALIGN_LEFT},
                                     {0}};
    bool measured = cpu_is_measured(study);
    html_put(html, "<h3>%s</h3>", sweep->target->name);
    html_warnings(html, sweep_warnings(html->arena, sweep), SIZE_MAX);
    html_table_begin(html, columns);
    LIST_EACH (point, sweep->points) {
        html_put(html, "<tr>");
        html_number_cell(html, "", sweep_value_text(html->arena, study->request, point->value));
        html_seconds_cell(html, measured ? MEASURED : ESTIMATED, point->job.cpu_seconds);
        html_seconds_cell(html, ESTIMATED, point->job.projected_seconds);
        html_factor_cell(html, point->job.speedup);
        html_seconds_cell(html, ESTIMATED, point->job.kernel_seconds + point->job.launch_seconds);
        html_seconds_cell(html, ESTIMATED, point->job.transfer_seconds);
        html_put(html, "<td>%s</td><td>%s</td></tr>\n", point->has_bound ? bound_name(point->bound) : "",
                 point->job.fits ? "fits" : "does not fit");
    }
    html_table_end(html);
}

void report_sweep_html(struct arena *arena, const struct sweep_study *study, FILE *stream)
{
    const struct html html = {arena, stream};
    struct wording wording = wording_for(arena, study->request->scaling.runs->profile);
    html_begin(&html, wording_command(&wording), (html_link_list){0});
    html_put(&html,
             "<section><p class=subject><code>%s</code></p><h1>The job as %s varies</h1><div class=lone>",
             wording_command(&wording), sweep_axis_name(study->request));
    put_sweep_chart(&html, study);
    html_put(&html, "</div>");
    LIST_EACH (sweep, study->sweeps)
        put_points(&html, study, sweep);
    html_put(&html, "<dl class=facts><dt>CPU</dt><dd>%s</dd><dt>Assumed</dt><dd>%s.</dd></dl></section>",
             wording_cpu_timing(&wording), study_assumptions_text(arena, &study->study));
    html_end(&html);
}
