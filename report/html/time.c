/* Where the job's time goes, before the port and after it. */
#include "report/html/bars.h"
#include "report/html/sections.h"

#include <math.h>

struct part {
    const char *name;
    double seconds;
    enum paint paint;
    enum basis basis;
};

/* `whole` is the time that fills the row. */
static void put_parts(const struct html *html, const struct part *parts, size_t count, double whole)
{
    double at = 0;
    for (const struct part *part = parts; part < parts + count; part++) {
        if (isnan(part->seconds))
            continue;
        bars_add(html, (struct bar){at / whole, (at + part->seconds) / whole, part->paint, part->basis,
                                    arena_format(html->arena, "%s: %s", part->name,
                                                 text_seconds(html->arena, part->seconds))});
        at += part->seconds;
    }
}

static void put_before(const struct job_view *view, double whole)
{
    const struct job_estimate *job = &view->shown->job;
    const struct part parts[] = {
        {"stays on the CPU", job->host_seconds, PAINT_CPU, view->cpu_basis},
        {"loops to port", job->cpu_seconds - job->host_seconds, PAINT_MUTED, view->cpu_basis}};
    bars_row_begin(view->html, "CPU alone");
    put_parts(view->html, parts, ARRAY_LENGTH(parts), whole);
    bars_row_end(view->html, html_basis(view->cpu_basis, job->cpu_seconds),
                 text_seconds(view->arena, job->cpu_seconds), "");
}

static double known_seconds(const struct job_estimate *job)
{
    return isnan(job->projected_seconds) ? job->offloaded_seconds : job->projected_seconds;
}

/* What streams hide is taken from the transfers first. */
static void put_after(const struct job_view *view, const struct projection *projection, double whole)
{
    const struct job_estimate *job = &projection->job;
    double exposed = job->transfer_seconds - job->overlap_seconds;
    const struct part parts[] = {{"stays on the CPU", job->host_seconds, PAINT_CPU, view->cpu_basis},
                                 {"kernels", job->kernel_seconds + fmin(exposed, 0), PAINT_KERNEL, ESTIMATED},
                                 {"launches", job->launch_seconds, PAINT_LAUNCH, ESTIMATED},
                                 {"transfers that are not hidden", fmax(exposed, 0), PAINT_COPY, ESTIMATED}};
    bars_row_begin(view->html, projection->scenario.target->name);
    put_parts(view->html, parts, ARRAY_LENGTH(parts), whole);
    bars_row_end(view->html, "e", text_seconds(view->arena, known_seconds(job)),
                 isnan(job->projected_seconds) ? "and an unknown CPU time" : "");
}

static void put_bars(const struct job_view *view)
{
    const struct bar legend[] = {{.paint = PAINT_CPU, .basis = view->cpu_basis, .title = "stays on the CPU"},
                                 {.paint = PAINT_MUTED, .basis = view->cpu_basis, .title = "loops to port"},
                                 {.paint = PAINT_KERNEL, .basis = ESTIMATED, .title = "kernels"},
                                 {.paint = PAINT_LAUNCH, .basis = ESTIMATED, .title = "launches"},
                                 {.paint = PAINT_COPY, .basis = ESTIMATED, .title = "transfers"},
                                 {.title = NULL}};
    double whole = view->shown->job.cpu_seconds;
    LIST_EACH (projection, view->study->projections)
        whole = fmax(whole, known_seconds(&projection->job));
    html_put(view->html, "<div class=\"bars thick\">");
    put_before(view, whole);
    LIST_EACH (projection, view->study->projections)
        put_after(view, projection, whole);
    html_put(view->html, "</div>");
    if (view->shown->job.speedup > 3) {
        html_put(view->html, "<h3>Each ported job at full width</h3><div class=\"bars thick\">");
        LIST_EACH (projection, view->study->projections)
            put_after(view, projection, known_seconds(&projection->job));
        html_put(view->html, "</div>");
    }
    bars_legend(view->html, legend);
}

static void put_row(const struct job_view *view, const struct projection *projection)
{
    const struct html *html = view->html;
    const struct job_estimate *job = &projection->job;
    html_put(html, "<tr><th scope=row>%s</th>", projection->scenario.target->name);
    html_number_cell(html, "", text_count(view->arena, (double)projection->kernels.count));
    html_seconds_cell(html, view->cpu_basis, job->host_seconds);
    const double estimates[] = {job->kernel_seconds, job->launch_seconds, job->transfer_seconds,
                                job->overlap_seconds, job->projected_seconds};
    for (size_t i = 0; i < ARRAY_LENGTH(estimates); i++)
        html_seconds_cell(html, ESTIMATED, estimates[i]);
    html_factor_cell(html, job->speedup);
    html_seconds_cell(html, ESTIMATED, job->startup_seconds + job->cold_seconds);
    html_number_cell(html, job->fits ? "" : "alarm",
                     arena_format(view->arena, "%s of %s", text_bytes(view->arena, job->device_bytes),
                                  text_bytes(view->arena, projection->scenario.target->memory_size)));
    html_put(html, "</tr>\n");
}

void put_time(const struct job_view *view)
{
    static const struct column columns[] = {
        {"Target", ALIGN_LEFT},    {"Loops", ALIGN_RIGHT},    {"CPU left", ALIGN_RIGHT},
        {"Kernels", ALIGN_RIGHT},  {"Launches", ALIGN_RIGHT}, {"Transfers", ALIGN_RIGHT},
        {"Hidden", ALIGN_RIGHT},   {"Job", ALIGN_RIGHT},      {"Speed-up", ALIGN_RIGHT},
        {"Start-up", ALIGN_RIGHT}, {"Memory", ALIGN_RIGHT},   {0}};
    view_section(
        view, "time", "Where the time goes",
        "Each target has its own best choice of loops. Start-up is paid once in each run, and is not in "
        "the job's time.");
    put_bars(view);
    html_table_begin(view->html, columns);
    LIST_EACH (projection, view->study->projections)
        put_row(view, projection);
    html_table_end(view->html);
    html_put(view->html, "</section>\n");
}
