/* One folded card for each loop: its counts, its bounds on each target, its arrays and its source. */
#include "model/projection/host_time.h"
#include "report/html/bars.h"
#include "report/html/listing.h"
#include "report/html/sections.h"

#include <math.h>

enum { ARRAY_LIMIT = 8, COPY_LIMIT = 6 };

static void put_heading(const struct job_view *view, uint32_t index)
{
    const struct program_loop *loop = &view->program->loops.items[index];
    const struct loop_outcome *outcome = &view->shown->outcomes[index];
    html_put(view->html,
             "<summary><span><b>%s</b> <small>%s</small></span><span class=n><span class=%s>%s</span>",
             view_loop_name(view, index), loop->source.place.function,
             html_basis(view->cpu_basis, loop->cpu_seconds), wording_cpu_time(&view->wording, &loop->source));
    if (outcome->decision == DECISION_KERNEL)
        html_put(view->html, " &rarr; <span class=e>%s</span>",
                 text_seconds(view->arena, outcome->total_seconds));
    html_put(view->html, "</span></summary>");
}

static void put_facts(const struct job_view *view, uint32_t index)
{
    const struct html *html = view->html;
    struct arena *arena = view->arena;
    const struct program_loop *loop = &view->program->loops.items[index];
    const struct source_loop *source = &loop->source;
    const char *cause = wording_verdict(&view->wording, &source->verdict);
    html_put(html, "<dl class=facts><dt>Decision</dt><dd>On %s: %s.</dd>", view->shown->scenario.target->name,
             advice_reason(&view->wording, view->shown, index));
    if (!loop->region && !loop->routine) {
        html_put(html, "<dt>Verdict</dt><dd>%s (%s)%s%s.</dd>", parallelism_name(source->verdict.parallelism),
                 evidence_name(source->verdict.evidence), cause ? ": " : "", cause ? cause : "");
        html_put(html, "<dt>Work</dt><dd>%s, %s", text_counted(arena, (double)source->calls, "call", "calls"),
                 text_counted(arena, (double)source->iterations, "iteration", "iterations"));
        if (source->measured)
            html_put(html, "; %s fp64 and %s fp32 operations; %s loaded and %s stored",
                     text_count(arena, (double)source->work.fp64_flops),
                     text_count(arena, (double)source->work.fp32_flops),
                     text_bytes(arena, (double)source->work.bytes_loaded),
                     text_bytes(arena, (double)source->work.bytes_stored));
        html_put(html, ".</dd>");
    }
    if (view->shown->outcomes[index].priced)
        html_put(html, "<dt>As an option</dt><dd><code>--offload %s</code></dd>",
                 advice_offload(&view->wording, view->shown, index));
    html_put(html, "</dl>");
}

static void put_bounds(const struct job_view *view, const struct projection *projection, uint32_t loop)
{
    const struct html *html = view->html;
    const struct loop_outcome *outcome = &projection->outcomes[loop];
    const struct kernel_estimate *estimate = &outcome->price.estimate;
    html_put(html, "<div><h4>%s <span class=e>%s</span></h4><div class=\"bars thin\">",
             projection->scenario.target->name,
             text_seconds_range(view->arena, estimate->low_seconds, estimate->high_seconds));
    for (enum bound bound = 0; bound < BOUND_COUNT; bound++) {
        double seconds = estimate->bound_seconds[bound];
        if (seconds <= 0)
            continue;
        bars_row_begin(html, bound_name(bound));
        bars_add(html, (struct bar){0, seconds / estimate->bound_seconds[estimate->bound],
                                    bound == estimate->bound ? PAINT_KERNEL : PAINT_MUTED, ESTIMATED, NULL});
        bars_row_end(html, "e", text_seconds(view->arena, seconds), "");
    }
    html_put(html, "</div>");
    if (outcome->transfer_seconds > 0)
        html_put(html, "<p class=more>Copies add <span class=e>%s</span>.</p>",
                 text_seconds(view->arena, outcome->transfer_seconds));
    if (outcome->decision != DECISION_KERNEL)
        html_put(html, "<p class=more>Not ported: %s.</p>", advice_reason(&view->wording, projection, loop));
    html_put(html, "</div>");
}

typedef LIST(struct array_use) use_list;

static use_list uses_of(const struct job_view *view, const struct source_loop *loop)
{
    use_list uses = {0};
    LIST_EACH (node, loop->nodes)
        LIST_EACH (use, view->program->profile->nodes.items[*node].uses) {
            size_t at = 0;
            while (at < uses.count && uses.items[at].array != use->array)
                at++;
            if (at == uses.count)
                *LIST_PUSH(view->arena, uses) = *use;
            else
                array_use_add(&uses.items[at], use);
        }
    return uses;
}

static void put_arrays(const struct job_view *view, const struct source_loop *loop)
{
    static const struct column columns[] = {{"Array", ALIGN_LEFT},
                                            {"Read in a call", ALIGN_RIGHT},
                                            {"Written", ALIGN_RIGHT},
                                            {"Threads need", ALIGN_LEFT},
                                            {0}};
    static const char *const needs[SHARING_COUNT] = {[SHARING_PLAIN] = "",
                                                     [SHARING_PRIVATE] = "a copy each",
                                                     [SHARING_REDUCTION] = "a reduction",
                                                     [SHARING_ATOMIC] = "atomic updates"};
    use_list uses = uses_of(view, loop);
    if (!uses.count)
        return;
    index_list order = {0};
    double *bytes = ARENA_NEW(view->arena, double, uses.count);
    for (uint32_t i = 0; i < uses.count; i++) {
        bytes[i] = (double)uses.items[i].largest.touched;
        *LIST_PUSH(view->arena, order) = i;
    }
    sort_heaviest_first(order, bytes);
    html_table_begin(view->html, columns);
    for (size_t i = 0; i < order.count && i < ARRAY_LIMIT; i++) {
        const struct array_use *use = &uses.items[order.items[i]];
        html_put(view->html, "<tr><td>%s</td><td class=n>%s</td><td class=n>%s</td><td>%s</td></tr>",
                 wording_array(&view->wording, use->array),
                 text_bytes(view->arena, (double)use->largest.read),
                 text_bytes(view->arena, (double)use->largest.written), needs[use->sharing]);
    }
    html_table_end(view->html);
    if (uses.count > ARRAY_LIMIT)
        html_put(view->html, "<p class=more>and %zu smaller arrays</p>", uses.count - ARRAY_LIMIT);
}

static void put_card(const struct job_view *view, uint32_t index, copy_list copies, struct sources *sources)
{
    const struct html *html = view->html;
    const struct source_loop *loop = &view->program->loops.items[index].source;
    const struct loop_outcome *outcome = &view->shown->outcomes[index];
    html_put(html, "<details id=%s%s>", view_loop_id(view, index),
             outcome->decision == DECISION_KERNEL ? " class=kernel" : "");
    put_heading(view, index);
    put_facts(view, index);
    html_put(html, "<div class=bounds>");
    LIST_EACH (projection, view->study->projections)
        if (projection->outcomes[index].priced)
            put_bounds(view, projection, index);
    html_put(html, "</div>");
    put_arrays(view, loop);
    if (outcome->decision != DECISION_KERNEL && outcome->dearest_copy.seconds)
        *LIST_PUSH(view->arena, copies) = outcome->dearest_copy;
    put_copies(view, copies, COPY_LIMIT);
    if (loop->nodes.count)
        html_listing(html, source_open(sources, loop->place.file), loop->place.line,
                     view->program->profile->nodes.items[loop->nodes.items[0]].end_line, &loop->verdict);
    html_put(html, "</details>\n");
}

void put_details(const struct job_view *view, struct sources *sources)
{
    const struct program *program = view->program;
    view_section(view, "details", "Loop by loop",
                 "A kernel takes about as long as its longest bound, which is the coloured bar. "
                 "Source lines are from the files as they were when this page was made.");
    copy_list *copies = ARENA_NEW(view->arena, copy_list, program->loops.count);
    LIST_EACH (copy, view->shown->job.copies)
        *LIST_PUSH(view->arena, copies[program->loop_of[copy->kernel]]) = *copy;
    size_t shown = 0;
    for (int pass = 0; pass < 2; pass++)
        LIST_EACH (loop, program->hottest) {
            if (!view->detailed[*loop] || view_loop_matters(view, *loop) != (pass == 0))
                continue;
            put_card(view, *loop, copies[*loop], sources);
            shown++;
        }
    if (shown < program->loops.count)
        html_put(
            view->html,
            "<p class=more>%zu smaller loops are only in the tree; <code>--all</code> adds their cards.</p>",
            program->loops.count - shown);
    html_put(view->html, "</section>\n");
}
