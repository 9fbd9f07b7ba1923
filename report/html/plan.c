/* The port as steps, with the directives to write. */
#include "report/html/bars.h"
#include "report/html/sections.h"
#include "report/plan_wording.h"

#include <math.h>

static void put_step_bars(const struct job_view *view, const struct plan *plan)
{
    const struct html *html = view->html;
    double before = view->shown->job.cpu_seconds, longest = before;
    if (isnan(before))
        return;
    LIST_EACH (step, plan->steps)
        longest = fmax(longest, step->job.high_seconds);
    html_put(html, "<div class=bars>");
    bars_row_begin(html, "Today");
    bars_add(html, (struct bar){0, before / longest, PAINT_CPU, view->cpu_basis, NULL});
    bars_row_end(html, html_basis(view->cpu_basis, before), text_seconds(view->arena, before), "");
    for (size_t i = 0; i < plan->steps.count; i++) {
        const struct job_estimate *job = &plan->steps.items[i].job;
        bars_row_begin(html, arena_format(view->arena, "Step %zu: %s", i + 1,
                                          text_counted(view->arena, (double)plan->steps.items[i].loops.count,
                                                       "loop", "loops")));
        bars_add(html, (struct bar){0, job->projected_seconds / longest, PAINT_KERNEL, ESTIMATED, NULL});
        bars_whisker(html, job->low_seconds / longest, job->high_seconds / longest);
        bars_row_end(html, "e", text_seconds(view->arena, job->projected_seconds),
                     text_factor(view->arena, job->speedup));
    }
    html_put(html, "</div>");
}

static void put_work(const struct job_view *view, const struct plan *plan, uint32_t kernel,
                     directive_list directives, task_list tasks)
{
    const struct html *html = view->html;
    LIST_EACH (directive, directives) {
        html_put(html, "<pre class=directive><small>%s %s</small>\n",
                 directive_comes_after(directive) ? "after" : "before",
                 wording_place(&view->wording, &(struct place){directive->file, "", directive->line, 0}));
        LIST_EACH (line, directive->lines)
            html_put(html, "%s\n", *line);
        html_put(html, "</pre>");
    }
    if (!tasks.count)
        return;
    html_put(html, "<ul class=tasks>");
    LIST_EACH (task, tasks)
        html_put(html, "<li>%s</li>", plan_task_text(&view->wording, plan, kernel, task));
    html_put(html, "</ul>");
}

static void put_steps(const struct job_view *view, const struct plan *plan)
{
    const struct kernel_port *port = plan->port.kernels.items;
    for (size_t i = 0; i < plan->advised_steps; i++) {
        const struct plan_step *step = &plan->steps.items[i];
        name_list names = {0};
        LIST_EACH (loop, step->loops)
            *LIST_PUSH(view->arena, names) = view_loop_name(view, *loop);
        html_put(view->html, "<details%s><summary><span><b>Step %zu</b> %s</span></summary>",
                 i == 0 && names.count <= 4 ? " open" : "", i + 1, plan_list_text(view->arena, names, 4));
        for (size_t k = 0; k < step->loops.count; k++, port++) {
            html_put(view->html, "<h4>");
            view_put_loop(view, port->loop);
            html_put(view->html, "</h4>");
            put_work(view, plan, port->loop, port->directives, port->tasks);
        }
        html_put(view->html, "</details>\n");
    }
}

static void put_data(const struct job_view *view, const struct plan *plan)
{
    static const struct column columns[] = {{"Array", ALIGN_LEFT},         {"Size", ALIGN_RIGHT},
                                            {"On the device", ALIGN_LEFT}, {"Copied", ALIGN_LEFT},
                                            {"By hand", ALIGN_LEFT},       {0}};
    static const char *const copies[2][2] = {{"neither way", "back"}, {"in", "in and back"}};
    const struct html *html = view->html;
    if (!plan->port.regions.count)
        return;
    html_put(
        html,
        "<details><summary><span><b>Data</b> that stays on the device once step %zu is done</span></summary>",
        plan->advised_steps);
    html_table_begin(html, columns);
    LIST_EACH (region, plan->port.regions)
        html_put(html, "<tr><td>%s</td><td class=n>%s</td><td>%s</td><td>%s</td><td>%s</td></tr>\n",
                 plan_region_name(&view->wording, region), text_bytes(view->arena, region->bytes),
                 region->first.line
                     ? arena_format(view->arena, "%s to %u", wording_place(&view->wording, &region->first),
                                    region->last.line)
                     : "throughout",
                 copies[region->copied_in][region->copied_back],
                 region->obstacle == MAP_WRITTEN ? "" : plan_obstacle_text(region->obstacle));
    html_table_end(html);
    put_work(view, plan, NO_LOOP, plan->port.data_directives, plan->port.data_tasks);
    html_put(html, "</details>\n");
}

static void put_holdbacks(const struct job_view *view, const struct plan *plan)
{
    static const struct column columns[] = {{"Loop", ALIGN_LEFT},
                                            {"CPU time", ALIGN_RIGHT},
                                            {"Copies", ALIGN_RIGHT},
                                            {"Why it stays", ALIGN_LEFT},
                                            {0}};
    const struct html *html = view->html;
    if (!plan->holdbacks.count)
        return;
    html_put(html, "<h3>What still holds the job back</h3>");
    html_table_begin(html, columns);
    LIST_EACH (holdback, plan->holdbacks) {
        html_put(html, "<tr><td>");
        view_put_loop(view, holdback->loop);
        html_put(html, "</td>");
        html_seconds_cell(html, view->cpu_basis, holdback->host_seconds);
        html_seconds_cell(html, ESTIMATED, holdback->copy_seconds);
        html_put(html, "<td>%s</td></tr>\n", plan_holdback_text(&view->wording, plan, holdback));
    }
    html_table_end(html);
}

void put_plan(const struct job_view *view, const struct plan *plan)
{
    const char *name = view->shown->scenario.target->name;
    view_section(view, "plan", "The port, step by step",
                 plan->steps.count
                     ? arena_format(view->arena,
                                    "The job on %s after each step. Compare the program's results after "
                                    "each: verdicts and copies hold for the input that was run.",
                                    name)
                     : arena_format(view->arena,
                                    "No loop that is known to be parallel is worth porting to %s.", name));
    if (plan->steps.count)
        put_step_bars(view, plan);
    put_steps(view, plan);
    put_data(view, plan);
    put_holdbacks(view, plan);
    html_put(view->html, "</section>\n");
}
