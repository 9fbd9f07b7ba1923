/* A roofline for each target, with the loops on it. */
#include "model/roofline.h"
#include "report/html/chart.h"
#include "report/html/sections.h"

#include <math.h>

enum { MARK_LIMIT = 20 };

struct plotted_loop {
    uint32_t loop;
    struct chart_point cpu, gpu;
};

typedef LIST(struct plotted_loop) plotted_list;

/* The hottest of those that were priced and do floating-point work. */
static plotted_list plotted_on(const struct job_view *view, const struct projection *projection)
{
    plotted_list loops = {0};
    LIST_EACH (loop, view->program->hottest) {
        const struct loop_outcome *outcome = &projection->outcomes[*loop];
        const struct work *work = &view->program->loops.items[*loop].source.work;
        double intensity = ((double)work->fp64_flops + (double)work->fp32_flops) /
                           ((double)work->bytes_loaded + (double)work->bytes_stored);
        if (loops.count < MARK_LIMIT && outcome->priced && outcome->decision != DECISION_OTHER_LEVEL &&
            !outcome->holds_kernel && view_loop_matters(view, *loop) && intensity > 0 && isfinite(intensity))
            *LIST_PUSH(view->arena, loops) =
                (struct plotted_loop){*loop,
                                      {intensity, outcome->cpu_flops_per_second},
                                      {intensity, outcome->gpu_flops_per_second}};
    }
    return loops;
}

static void put_roof(const struct chart *chart, struct roof roof, const char *name, const char *style)
{
    struct chart_point ridge = {roof.flops_per_second / roof.bytes_per_second, roof.flops_per_second};
    struct chart_point right = {chart->x.high, roof.flops_per_second};
    chart_segment(chart, "roof", (struct chart_point){chart->x.low, chart->x.low * roof.bytes_per_second},
                  ridge);
    chart_segment(chart, "roof", ridge, right);
    chart_label(
        chart, style, right,
        arena_format(chart->html->arena, "%s %s", name,
                     chart_value_text(chart->html->arena, QUANTITY_FLOPS_PER_SECOND, roof.flops_per_second)));
}

static void put_loop(const struct job_view *view, const struct chart *chart,
                     const struct projection *projection, const struct plotted_loop *plotted)
{
    struct arena *arena = view->arena;
    const struct loop_outcome *outcome = &projection->outcomes[plotted->loop];
    const char *name = view_loop_name(view, plotted->loop), *id = view_loop_id(view, plotted->loop);
    double share =
        view->program->loops.items[plotted->loop].host_seconds / view->program->host_seconds[PROFILE_ROOT];
    double radius = 3.5 + 6 * sqrt(fmin(share, 1));
    if (plotted->cpu.y > 0 && isfinite(plotted->cpu.y)) {
        chart_segment(chart, "tie", plotted->cpu, plotted->gpu);
        chart_mark(chart, (struct chart_mark){
                              plotted->cpu, view->cpu_basis == MEASURED ? "cpu" : "cpu ring",
                              arena_format(arena, "%s on the CPU: %s, %s", name,
                                           chart_value_text(arena, QUANTITY_FLOPS_PER_SECOND, plotted->cpu.y),
                                           study_cpu_basis(view->study)),
                              id, radius * 0.7});
    }
    if (plotted->gpu.y > 0 && isfinite(plotted->gpu.y))
        chart_mark(chart,
                   (struct chart_mark){
                       plotted->gpu, outcome->decision == DECISION_KERNEL ? "kernel ring" : "muted ring",
                       arena_format(arena, "%s on the GPU: %s, estimated; bound by %s", name,
                                    chart_value_text(arena, QUANTITY_FLOPS_PER_SECOND, plotted->gpu.y),
                                    bound_name(outcome->price.estimate.bound)),
                       id, radius});
}

static void put_roofline(const struct job_view *view, const struct projection *projection, plotted_list loops)
{
    const struct target *target = projection->scenario.target;
    struct chart chart = {view->html,
                          {.title = "Operations for each byte that the source loads or stores"},
                          {.title = "Rate", .quantity = QUANTITY_FLOPS_PER_SECOND}};
    struct roof roofs[] = {[PRECISION_FP64] = {0}, [PRECISION_FP32] = {0}};
    for (enum precision precision = 0; precision < ARRAY_LENGTH(roofs); precision++) {
        struct error none;
        struct roof *roof = &roofs[precision];
        if (roof_find(target, (struct roof_request){.precision = precision}, roof, &none))
            chart_include(&chart, (struct chart_point){4 * roof->flops_per_second / roof->bytes_per_second,
                                                       1.5 * roof->flops_per_second});
    }
    LIST_EACH (loop, loops) {
        chart_include(&chart, loop->cpu);
        chart_include(&chart, loop->gpu);
    }
    if (chart_is_empty(&chart))
        return;
    chart_begin(&chart, target->name);
    if (roofs[PRECISION_FP32].flops_per_second > 0)
        put_roof(&chart, roofs[PRECISION_FP32], "fp32", "");
    if (roofs[PRECISION_FP64].flops_per_second > 0)
        put_roof(&chart, roofs[PRECISION_FP64], "fp64", "below");
    for (size_t i = loops.count; i-- > 0;)
        put_loop(view, &chart, projection, &loops.items[i]);
    chart_label(&chart, "", loops.items->gpu, view_loop_name(view, loops.items->loop));
    chart_end(&chart,
              arena_format(view->arena, "The slope is the memory's %s, from the data sheet.",
                           chart_value_text(view->arena, QUANTITY_BYTES_PER_SECOND, target->dram_bandwidth)));
}

void put_rooflines(const struct job_view *view)
{
    view_section(view, "rooflines", "Rooflines",
                 "A dot is a loop on the CPU, and the ring above it is the same loop as a kernel; larger "
                 "ones take more "
                 "of the job. A ring above the slope gets its data from the caches.");
    size_t drawn = 0;
    html_put(view->html, "<div class=figures>");
    LIST_EACH (projection, view->study->projections) {
        plotted_list loops = plotted_on(view, projection);
        if (loops.count)
            put_roofline(view, projection, loops);
        drawn += loops.count;
    }
    html_put(view->html, "</div>");
    if (!drawn)
        html_put(
            view->html,
            "<p>No loop that could be a kernel has both floating-point work and known loads or stores.</p>");
    html_put(view->html, "</section>\n");
}
