/* The copies between host and device, and a timeline of the streams. */
#include "report/html/bars.h"
#include "report/html/sections.h"

#include <math.h>

enum { COPY_LIMIT = 12, PIPELINE_LIMIT = 4, LANE_LIMIT = 16, ROUNDS = 3 };

void put_copies(const struct job_view *view, copy_list copies, size_t limit)
{
    static const struct column columns[] = {
        {"Array", ALIGN_LEFT}, {"Copied to", ALIGN_LEFT}, {"Times", ALIGN_RIGHT},  {"In all", ALIGN_RIGHT},
        {"Time", ALIGN_RIGHT}, {"Kernel", ALIGN_LEFT},    {"Because", ALIGN_LEFT}, {0}};
    const struct html *html = view->html;
    if (!copies.count)
        return;
    html_table_begin(html, columns);
    for (size_t i = 0; i < copies.count && i < limit; i++) {
        const struct copy *copy = &copies.items[i];
        html_put(html, "<tr><td>%s</td><td>%s</td>", wording_array(&view->wording, copy->array),
                 copy->direction == TO_DEVICE ? "GPU" : "host");
        html_number_cell(html, "e", text_count(view->arena, copy->count));
        html_number_cell(html, "e", text_bytes(view->arena, copy->bytes));
        html_seconds_cell(html, ESTIMATED, copy->seconds);
        html_put(html, "<td>%s</td><td>%s</td></tr>\n",
                 view_loop_name(view, view->program->loop_of[copy->kernel]),
                 advice_copy_cause(&view->wording, view->shown, copy));
    }
    html_table_end(html);
    if (copies.count > limit)
        html_put(html, "<p class=more>and %zu cheaper copies</p>", copies.count - limit);
}

/* `end` is when the item's last stage ends. */
static void put_item(const struct html *html, struct stages stages, double end, double whole)
{
    const struct {
        const char *name;
        double seconds;
        enum paint paint;
    } parts[] = {{"copy out", stages.out_seconds, PAINT_COPY_BACK},
                 {"kernels", stages.kernel_seconds, PAINT_KERNEL},
                 {"copy in", stages.in_seconds, PAINT_COPY}};
    for (size_t i = 0; i < ARRAY_LENGTH(parts); end -= parts[i++].seconds)
        bars_add(html, (struct bar){(end - parts[i].seconds) / whole, end / whole, parts[i].paint, ESTIMATED,
                                    arena_format(html->arena, "%s: %s", parts[i].name,
                                                 text_seconds(html->arena, parts[i].seconds))});
}

/* An item ends when a pipeline of that many items would. */
static void put_lanes(const struct job_view *view, struct stages stages, double items, uint32_t streams)
{
    const struct target *target = view->shown->scenario.target;
    uint32_t drawn = (uint32_t)fmin(ceil(items), streams > LANE_LIMIT ? LANE_LIMIT : ROUNDS * streams);
    double whole = pipeline_time(target, stages, drawn, streams).seconds;
    html_put(view->html, "<div class=\"bars lanes\">");
    for (uint32_t lane = 0; lane < streams && lane < drawn; lane++) {
        double end = 0;
        bars_row_begin(view->html, arena_format(view->arena, "stream %u", lane + 1));
        for (uint32_t item = lane; item < drawn; item += streams) {
            end = pipeline_time(target, stages, item + 1, streams).seconds;
            put_item(view->html, stages, end, whole);
        }
        bars_row_end(view->html, "e", text_seconds(view->arena, end), "");
    }
    html_put(view->html, "</div>");
}

static void put_timeline(const struct job_view *view)
{
    static const struct bar legend[] = {
        {.paint = PAINT_COPY, .basis = ESTIMATED, .title = "copy in"},
        {.paint = PAINT_KERNEL, .basis = ESTIMATED, .title = "kernels and launches"},
        {.paint = PAINT_COPY_BACK, .basis = ESTIMATED, .title = "copy out"},
        {.title = NULL}};
    const struct job_estimate *job = &view->shown->job;
    html_put(view->html, "<h3>Stream timeline</h3>");
    for (size_t i = 0; i < job->pipelines.count && i < PIPELINE_LIMIT; i++) {
        const struct pipeline *pipeline = &job->pipelines.items[i];
        html_put(view->html, "<p>%s The first items are drawn.</p>",
                 advice_pipeline(&view->wording, view->shown, pipeline));
        put_lanes(view, pipeline->stages, pipeline->items, view->shown->scenario.options.streams);
    }
    if (!job->pipelines.count) {
        struct stages totals = {.kernel_seconds = job->kernel_seconds + job->launch_seconds,
                                .out_seconds = job->result_seconds};
        LIST_EACH (copy, job->copies)
            *(copy->direction == TO_DEVICE ? &totals.in_seconds : &totals.out_seconds) += copy->seconds;
        html_put(view->html, "<p>Copies and kernels take turns, so each is drawn as its total. %s</p>",
                 view->shown->scenario.options.streams > 1
                     ? "Streams hide nothing here."
                     : "--streams shows what overlapping them would gain.");
        put_lanes(view, totals, 1, 1);
    }
    bars_legend(view->html, legend);
}

void put_transfers(const struct job_view *view)
{
    const struct job_estimate *job = &view->shown->job;
    const char *name = view->shown->scenario.target->name;
    view_section(view, "transfers", "Transfers",
                 job->transfer_seconds > 0 ? arena_format(view->arena, "On %s, the dearest first.", name)
                                           : arena_format(view->arena, "On %s, nothing is copied.", name));
    put_copies(view, job->copies, COPY_LIMIT);
    if (job->transfer_seconds > 0)
        put_timeline(view);
    html_put(view->html, "</section>\n");
}
