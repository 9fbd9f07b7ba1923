/* The first screen: the decision, for someone who reads nothing else. It prints on one sheet. */
#include "model/decide/outlook.h"
#include "report/compare.h"
#include "report/html/bars.h"
#include "report/html/sections.h"
#include "report/plan_wording.h"

#include <math.h>

enum { MACHINE_LIMIT = 7, LOOP_LIMIT = 6, ASSUMPTION_LIMIT = 3, WARNING_LIMIT = 2, COMMAND_WIDTH = 110 };

/* The CPU alone, or with a card. */
struct machine {
    const struct target *target; /* NULL for the CPU */
    struct ranged seconds;
    bool used, fits, tied;
};

struct summary {
    const struct html *html;
    struct arena *arena;
    const struct dossier *dossier;
    job_view_list views;
    LIST(struct machine) machines; /* the CPU, and then the targets */
    const struct machine *chosen;
};

static void find_compared_machines(struct summary *summary, const struct standings *standings)
{
    LIST_EACH (contender, standings->contenders)
        *LIST_PUSH(summary->arena, summary->machines) =
            (struct machine){contender->target, contender->mean.by[BY_TIME], contender->used, contender->fits,
                             contender->tied};
    summary->chosen = &summary->machines.items[standings->winner];
}

static void find_projected_machines(struct summary *summary, const struct job_view *view)
{
    const struct job_estimate *best = &view->shown->job;
    *LIST_PUSH(summary->arena, summary->machines) =
        (struct machine){.seconds = {best->cpu_seconds, best->cpu_seconds, best->cpu_seconds}, .fits = true};
    LIST_EACH (projection, view->study->projections) {
        const struct job_estimate *job = &projection->job;
        bool used = projection->kernels.count > 0;
        *LIST_PUSH(summary->arena, summary->machines) =
            (struct machine){projection->scenario.target,
                             {job->projected_seconds, job->low_seconds, job->high_seconds},
                             used,
                             job->fits,
                             used && job->fits && job->low_seconds <= best->high_seconds};
    }
    size_t shown = (size_t)(view->shown - view->study->projections.items);
    summary->chosen = &summary->machines.items[view->shown->kernels.count ? shown + 1 : CPU_CONTENDER];
}

static const char *machine_name(const struct machine *machine)
{
    return machine->target ? machine->target->name : "CPU alone";
}

/* A mix goes by the job that gains most from the card, since the comparison has weighed them all. */
static enum outlook outlook_of_all(const struct summary *summary)
{
    enum outlook best = OUTLOOK_NO_GO;
    LIST_EACH (view, summary->views) {
        enum outlook own = outlook_of(view->shown);
        best = own < best ? own : best;
    }
    if (!summary->dossier->purchase || best > OUTLOOK_MARGINAL)
        return best;
    const struct machine *cpu = &summary->machines.items[CPU_CONTENDER];
    LIST_EACH (machine, summary->machines)
        if (cpu->tied && machine != cpu && machine->tied)
            return OUTLOOK_MARGINAL;
    return summary->chosen == cpu ? OUTLOOK_NO_GO : best;
}

static const char *headline(const struct summary *summary, enum outlook outlook)
{
    const char *card = summary->views.items->shown->scenario.target->name;
    switch (outlook) {
    case OUTLOOK_GO:
        return arena_format(summary->arena, "Port it to %s", card);
    case OUTLOOK_LONGER_RUNS:
        return arena_format(summary->arena, "%s pays on runs longer than this one", card);
    case OUTLOOK_MARGINAL:
        return "A GPU gains little, or may gain nothing";
    case OUTLOOK_UNKNOWN:
        return "This profile cannot settle it";
    case OUTLOOK_BLOCKED:
        return arena_format(summary->arena, "It cannot run on %s as it stands", card);
    default:
        return "Stay on the CPU";
    }
}

static void put_verdict(const struct summary *summary)
{
    static const struct {
        const char *word;
        enum tone tone;
    } verdicts[OUTLOOK_COUNT] = {
        [OUTLOOK_GO] = {"Go", TONE_GOOD},
        [OUTLOOK_LONGER_RUNS] = {"Go, if longer", TONE_DOUBTFUL},
        [OUTLOOK_MARGINAL] = {"Marginal", TONE_DOUBTFUL},
        [OUTLOOK_UNKNOWN] = {"Undecided", TONE_DOUBTFUL},
        [OUTLOOK_BLOCKED] = {"Not yet", TONE_BAD},
        [OUTLOOK_NO_GO] = {"No-go", TONE_BAD},
    };
    struct arena *arena = summary->arena;
    const char *subject = "";
    LIST_EACH (view, summary->views)
        subject = text_join(arena, subject, ", ",
                            view->job->file ? view->job->file : wording_command(&view->wording));
    html_put(summary->html, "<p class=subject><code>%s</code></p>",
             text_shortened(arena, text_printable(arena, subject), COMMAND_WIDTH));
    enum outlook outlook = outlook_of_all(summary);
    html_verdict(summary->html, verdicts[outlook].tone, verdicts[outlook].word, headline(summary, outlook),
                 summary->dossier->purchase ? comparison_answer(arena, summary->dossier->comparison)
                                            : study_answer(arena, summary->views.items->study));
}

static const char *card_note(const struct summary *summary)
{
    name_list tied = {0};
    LIST_EACH (machine, summary->machines)
        if (machine->tied && machine != summary->chosen)
            *LIST_PUSH(summary->arena, tied) = machine_name(machine);
    if (tied.count)
        return arena_format(summary->arena, "tied with %s", plan_list_text(summary->arena, tied, 2));
    return summary->chosen->target ? summary->chosen->target->board : "no card is worth it";
}

static void put_tiles(const struct summary *summary)
{
    const struct html *html = summary->html;
    struct arena *arena = summary->arena;
    const struct job_view *first = summary->views.items;
    double before = summary->machines.items[CPU_CONTENDER].seconds.value;
    struct ranged after = summary->chosen->seconds;
    html_put(html, "<dl class=tiles>");
    html_tile(html, "Card", "", summary->chosen->target ? summary->chosen->target->name : "none",
              card_note(summary));
    html_tile(html, summary->views.count > 1 ? "Mean job today" : "Job today",
              html_basis(first->cpu_basis, before), text_seconds(arena, before),
              isnan(before) ? "the profile has no CPU times"
                            : arena_format(arena, "%s on %s", study_cpu_basis(first->study),
                                           text_counted(arena, first->program->profile->cpu.threads,
                                                        "CPU thread", "CPU threads")));
    if (summary->chosen->target && !isnan(after.value)) {
        html_tile(html, "Job after the port", "e", text_seconds_range(arena, after.low, after.high),
                  arena_format(arena, "estimated, most likely %s", text_seconds(arena, after.value)));
        html_tile(html, "Speed-up", "e",
                  arena_format(arena, "%s to %s", text_factor(arena, before / after.high),
                               text_factor(arena, before / after.low)),
                  arena_format(arena, "estimated, most likely %s", text_factor(arena, before / after.value)));
    } else if (summary->chosen->target) {
        html_tile(html, "Ported loops", "e",
                  text_seconds_range(arena, first->shown->job.offloaded_low_seconds,
                                     first->shown->job.offloaded_high_seconds),
                  "estimated, with launches and transfers");
    }
    html_put(html, "</dl>\n");
}

static void put_machine(const struct summary *summary, const struct machine *machine, double longest)
{
    const struct html *html = summary->html;
    struct ranged seconds = machine->seconds;
    enum basis basis = machine->target ? ESTIMATED : summary->views.items->cpu_basis;
    enum paint paint = machine == summary->chosen || machine->tied ? PAINT_KERNEL : PAINT_MUTED;
    bars_row_begin(html, machine_name(machine));
    if (machine->target && !machine->used) {
        bars_row_end(html, "u", "no loop gains", "");
        return;
    }
    bars_add(html,
             (struct bar){0, seconds.value / longest, machine->target ? paint : PAINT_CPU, basis, NULL});
    bars_whisker(html, seconds.low / longest, seconds.high / longest);
    bars_row_end(html, html_basis(basis, seconds.value),
                 text_seconds_range(html->arena, seconds.low, seconds.high),
                 machine->fits ? "" : "does not fit");
}

/* Of many, the CPU, the chosen one and the fastest. */
static void put_machines(const struct summary *summary)
{
    double longest = 0;
    LIST_EACH (machine, summary->machines)
        longest = fmax(longest, machine->seconds.high);
    if (!longest)
        return;
    html_put(summary->html, "<div class=bars>");
    LIST_EACH (machine, summary->machines) {
        size_t ahead = 0;
        LIST_EACH (other, summary->machines)
            ahead += other->seconds.value < machine->seconds.value ||
                     (other->seconds.value == machine->seconds.value && other < machine);
        if (!machine->target || machine == summary->chosen || ahead < MACHINE_LIMIT - 1)
            put_machine(summary, machine, longest);
    }
    html_put(summary->html, "</div>\n");
}

static void put_loop_row(const struct job_view *view, uint32_t loop)
{
    const struct loop_outcome *outcome = &view->shown->outcomes[loop];
    html_put(view->html, "<tr><td>");
    view_put_loop(view, loop);
    html_put(view->html, "</td>");
    double before = view->program->loops.items[loop].cpu_seconds;
    html_number_cell(view->html, html_basis(view->cpu_basis, before),
                     wording_cpu_time(&view->wording, &view->program->loops.items[loop].source));
    html_seconds_cell(view->html, ESTIMATED, outcome->total_seconds);
    html_put(view->html, "</tr>\n");
}

static void put_loops_to_port(const struct summary *summary, size_t count)
{
    static const struct column columns[] = {
        {"Loop", ALIGN_LEFT}, {"CPU", ALIGN_RIGHT}, {"GPU, with copies", ALIGN_RIGHT}, {0}};
    size_t shown = 0, each = (LOOP_LIMIT + summary->views.count - 1) / summary->views.count;
    html_put(summary->html, "<h2>%s to port</h2>",
             text_counted(summary->arena, (double)count, "loop", "loops"));
    html_table_begin(summary->html, columns);
    LIST_EACH (view, summary->views) {
        size_t limit = shown + each < LOOP_LIMIT ? shown + each : LOOP_LIMIT;
        LIST_EACH (loop, view->program->hottest)
            if (shown < limit && view->shown->outcomes[*loop].decision == DECISION_KERNEL) {
                put_loop_row(view, *loop);
                shown++;
            }
    }
    html_table_end(summary->html);
    if (shown < count)
        html_put(summary->html, "<p class=more><a href=\"#loops\">and %zu more</a></p>", count - shown);
}

static void put_obstacles(const struct job_view *view)
{
    size_t shown = 0;
    html_put(view->html, "<h2>Why the hot loops stay</h2><ul>");
    LIST_EACH (loop, view->program->hottest)
        if (view_loop_matters(view, *loop) && shown++ < ASSUMPTION_LIMIT) {
            html_put(view->html, "<li>");
            view_put_loop(view, *loop);
            html_put(view->html, ": %s.</li>", advice_reason(&view->wording, view->shown, *loop));
        }
    if (!shown)
        html_put(view->html, "<li>No loop holds a notable share of the run.</li>");
    html_put(view->html, "</ul>");
}

static void put_assumptions(const struct summary *summary)
{
    const struct comparison *comparison = summary->dossier->comparison;
    const struct job_view *first = summary->views.items;
    const struct target *target = first->shown->scenario.target;
    size_t shown = 0;
    html_put(summary->html, "<h2>Assumptions that matter</h2><ul>");
    for (size_t i = 0; comparison && i < comparison->sensitivities.count; i++)
        if (sensitivity_matters(&comparison->sensitivities.items[i]) && shown++ < ASSUMPTION_LIMIT)
            html_put(summary->html, "<li>%s</li>",
                     sensitivity_text(summary->arena, comparison, &comparison->sensitivities.items[i]));
    if (!shown)
        html_put(summary->html, "<li>A %s.</li>", study_assumptions_text(summary->arena, first->study));
    html_put(summary->html, "<li>%s: %s.</li></ul>", target->name, support_statement(target_support(target)));
}

void put_summary(const struct dossier *dossier, job_view_list views, sentence_list warnings)
{
    const struct html *html = views.items->html;
    struct summary summary = {.html = html, .arena = html->arena, .dossier = dossier, .views = views};
    if (dossier->purchase)
        find_compared_machines(&summary, &dossier->comparison->standings);
    else
        find_projected_machines(&summary, views.items);
    if (!summary.machines.items)
        return;
    size_t kernels = 0;
    LIST_EACH (view, views)
        kernels += view->shown->kernels.count;
    html_put(html, "<section id=summary>");
    put_verdict(&summary);
    put_tiles(&summary);
    put_machines(&summary);
    html_put(html, "<div class=halves><div>");
    if (kernels)
        put_loops_to_port(&summary, kernels);
    else
        put_obstacles(views.items);
    html_put(html, "</div><div>");
    put_assumptions(&summary);
    html_put(html, "</div></div>");
    html_warnings(html, warnings, WARNING_LIMIT);
    html_put(html, "</section>\n");
}
