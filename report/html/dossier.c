#include "report/compare.h"
#include "report/html/sections.h"
#include "report/plan_wording.h"

static void add_warnings(struct arena *arena, sentence_list *warnings, sentence_list more)
{
    LIST_EACH (warning, more)
        sentences_add(arena, warnings, *warning);
}

static sentence_list warnings_of(const struct dossier *dossier, const struct job_view *first)
{
    if (dossier->purchase)
        return comparison_warnings(first->arena, dossier->comparison);
    sentence_list warnings = {0};
    LIST_EACH (warning, first->program->profile->warnings)
        sentences_add(first->arena, &warnings, *warning);
    add_warnings(first->arena, &warnings,
                 dossier->plan ? plan_warnings(&first->wording, dossier->plan)
                               : advice_warnings(&first->wording, first->shown));
    LIST_EACH (projection, first->study->projections)
        add_warnings(first->arena, &warnings, advice_warnings(&first->wording, projection));
    return warnings;
}

static html_link_list menu_of(struct arena *arena, const struct dossier *dossier)
{
    const struct {
        struct html_link link;
        bool present;
    } sections[] = {
        {{"summary", "Summary"}, true},
        {{"purchase", "Purchase"}, dossier->purchase},
        {{"plan", "Plan"}, dossier->plan},
        {{"time", "Time"}, true},
        {{"loops", "Loops"}, true},
        {{"details", "Details"}, true},
        {{"rooflines", "Rooflines"}, true},
        {{"transfers", "Transfers"}, true},
        {{"sweeps", "Sweeps"}, dossier->sweeps.count},
        {{"basis", "Basis"}, true},
    };
    html_link_list menu = {0};
    for (size_t i = 0; i < ARRAY_LENGTH(sections); i++)
        if (sections[i].present)
            *LIST_PUSH(arena, menu) = sections[i].link;
    return menu;
}

static void put_sweeps(const struct html *html, const struct dossier *dossier)
{
    if (!dossier->sweeps.count)
        return;
    html_section(
        html, "sweeps", "What a different card would change",
        "The same port, as one of the card's figures varies. A flat line means that the figure does not "
        "limit this job. The band is the likely range.");
    html_put(html, "<div class=figures>");
    LIST_EACH (sweep, dossier->sweeps)
        put_sweep_chart(html, sweep);
    html_put(html, "</div></section>");
}

static void put_basis(const struct html *html, job_view_list views, sentence_list warnings)
{
    html_section(html, "basis", "What the figures rest on", NULL);
    html_warnings(html, warnings, SIZE_MAX);
    html_put(html, "<dl class=facts>");
    LIST_EACH (view, views)
        html_put(html, "<dt>Run</dt><dd><code>%s</code><br>%s</dd>", wording_command(&view->wording),
                 wording_cpu_timing(&view->wording));
    LIST_EACH (projection, views.items->study->projections) {
        const struct target *target = projection->scenario.target;
        html_put(html, "<dt>%s</dt><dd>%s: %s.</dd>", target->name, target->board,
                 support_statement(target_support(target)));
    }
    html_put(
        html,
        "<dt>Assumed</dt><dd>%s.</dd><dt>Ranges</dt><dd>They come from the model's errors against published "
        "timings. Verdicts and copies hold for the input that was run. <code>offgauge validate</code> checks "
        "the model on a card of your own.</dd></dl></section>\n",
        study_assumptions_text(html->arena, views.items->study));
}

void report_dossier_html(struct arena *arena, struct dossier dossier, FILE *stream)
{
    const struct html html = {arena, stream};
    struct sources sources = {.arena = arena, .folder = dossier.source_folder};
    job_view_list views = {0};
    for (size_t i = 0; i < dossier.jobs.count; i++)
        *LIST_PUSH(arena, views) = job_view_of(&html, &dossier, i);
    if (!views.count)
        return;
    sentence_list warnings = warnings_of(&dossier, views.items);
    html_begin(&html, views.count > 1 ? "A mix of jobs" : wording_command(&views.items->wording),
               menu_of(arena, &dossier));
    put_summary(&dossier, views, warnings);
    if (dossier.purchase)
        put_purchase(&html, dossier.comparison, views.items->cpu_basis);
    if (dossier.plan)
        put_plan(views.items, dossier.plan);
    LIST_EACH (view, views) {
        put_time(view);
        put_tree(view);
        put_details(view, &sources);
        put_rooflines(view);
        put_transfers(view);
    }
    put_sweeps(&html, &dossier);
    put_basis(&html, views, warnings);
    html_end(&html);
}
