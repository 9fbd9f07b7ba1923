#include "report/projection_page.h"

#include <math.h>
#include <string.h>

enum { USUAL_LOOP_LIMIT = 10 };

/* A loop that is not a kernel is shown if it has this share of the job, before or after the port. */
static const double hot_share = 0.03;
static const double major_share = 0.25;

static const struct program_loop *loop_at(const struct page *page, uint32_t loop)
{
    return &page->study->program->loops.items[loop];
}

static size_t count_decision(const struct page *page, uint32_t loop, enum decision decision)
{
    size_t count = 0;
    LIST_EACH (projection, page->study->projections)
        count += projection->outcomes[loop].decision == decision;
    return count;
}

/* Infinite if no target priced it. */
static double best_seconds(const struct page *page, uint32_t loop)
{
    double seconds = INFINITY;
    LIST_EACH (projection, page->study->projections)
        if (projection->outcomes[loop].priced)
            seconds = fmin(seconds, projection->outcomes[loop].total_seconds);
    return seconds;
}

static bool always_holds_kernels(const struct page *page, uint32_t loop)
{
    LIST_EACH (projection, page->study->projections)
        if (!projection->outcomes[loop].holds_kernel)
            return false;
    return true;
}

static double hot_seconds(const struct page *page)
{
    return hot_share *
           fmin(page->study->program->host_seconds[PROFILE_ROOT], page->best->job.planned_seconds);
}

static bool is_hot(const struct page *page, uint32_t loop)
{
    if (count_decision(page, loop, DECISION_INSIDE_KERNEL) == page->study->projections.count)
        return false;
    return page->all || loop_at(page, loop)->host_seconds >= hot_seconds(page);
}

/* Of a nest, the levels that lose to a level further out would only repeat it. */
static bool outdone_from_outside(const struct page *page, uint32_t loop)
{
    uint32_t outer = loop_at(page, loop)->parent;
    for (int level = 0; outer != NO_LOOP && level < PROFILE_LEVELS;
         level++, outer = loop_at(page, outer)->parent)
        if (isfinite(best_seconds(page, outer)) && best_seconds(page, outer) <= best_seconds(page, loop))
            return true;
    return false;
}

static const char *cpu_line(const struct page *page, const struct program_loop *loop)
{
    if (isnan(loop->cpu_seconds))
        return arena_format(page->arena, "CPU time %s", wording_cpu_time(&page->wording, &loop->source));
    return arena_format(page->arena, "CPU %s measured (%s)", text_seconds(page->arena, loop->cpu_seconds),
                        text_percent(page->arena, loop->cpu_seconds / page->best->job.cpu_seconds));
}

static const char *decision_text(const struct page *page, const struct projection *projection, uint32_t loop)
{
    const struct loop_outcome *outcome = &projection->outcomes[loop];
    const char *reason = advice_reason(&page->wording, projection, loop);
    if (outcome->decision != DECISION_KERNEL)
        return outcome->decision == DECISION_INSIDE_KERNEL ? reason
                                                           : arena_format(page->arena, "no: %s", reason);
    const char *text = outcome->unsafe_loop != NO_LOOP ? "forced, NOT VALID"
                       : projection->automatic         ? "yes"
                                                       : "as named";
    if (outcome->price.mapping.collapse > 1)
        text = arena_format(page->arena, "%s, collapse=%u", text, outcome->price.mapping.collapse);
    return outcome->saves_copies ? arena_format(page->arena, "%s: %s", text, reason) : text;
}

static struct table_row target_row(const struct page *page, const struct projection *projection,
                                   uint32_t loop)
{
    const struct loop_outcome *outcome = &projection->outcomes[loop];
    const struct kernel_estimate *estimate = &outcome->price.estimate;
    const char *name = projection->scenario.target->name, *decision = decision_text(page, projection, loop);
    if (!outcome->priced)
        return (struct table_row){.cells = {name, "-", "-", "-", "-", "-", decision}};
    return (struct table_row){.cells = {name, text_seconds(page->arena, estimate->kernel_seconds),
                                        bound_name(estimate->bound),
                                        text_seconds(page->arena, estimate->launch_seconds),
                                        text_seconds(page->arena, outcome->transfer_seconds),
                                        text_factor(page->arena, outcome->speedup), decision}};
}

/* Targets that reject a loop for its copies mostly do so for the same one, so it is told once. */
static const char *copy_note(const struct page *page, uint32_t loop)
{
    LIST_EACH (projection, page->study->projections)
        if (projection->outcomes[loop].decision == DECISION_TRANSFERS &&
            projection->outcomes[loop].dearest_copy.seconds)
            return arena_format(
                page->arena, "Largest transfer: %s.",
                advice_copy(&page->wording, projection, &projection->outcomes[loop].dearest_copy));
    return NULL;
}

static const char *threads_note(const struct page *page, uint32_t loop)
{
    const struct loop_outcome *outcome = &page->best->outcomes[loop];
    if (!outcome->priced || !outcome->few_threads || outcome->price.estimate.bound != BOUND_LATENCY ||
        outcome->decision == DECISION_FEW_THREADS || outcome->holds_kernel)
        return NULL;
    return arena_format(page->arena,
                        "Its %s cannot fill %s. A larger problem, or a nest rearranged to give more threads, "
                        "would gain more.",
                        text_counted(page->arena, outcome->price.estimate.threads, "thread", "threads"),
                        page->best->scenario.target->name);
}

static void print_priced_loop(const struct page *page, uint32_t index)
{
    static const struct column columns[] = {
        {"Estimated on", ALIGN_LEFT}, {"GPU time", ALIGN_RIGHT},
        {"Bound", ALIGN_LEFT},        {"Launches", ALIGN_RIGHT},
        {"Transfers", ALIGN_RIGHT},   {"Speed-up", ALIGN_RIGHT},
        {"Offload", ALIGN_WRAPPED},   {0},
    };
    const struct program_loop *loop = loop_at(page, index);
    const struct source_loop *source = &loop->source;
    fputc('\n', page->stream);
    text_paragraph(page->arena, page->stream, "",
                   arena_format(page->arena, "%s in %s: %s%s, %s; %s",
                                wording_place(&page->wording, &source->place), source->place.function,
                                parallelism_name(source->verdict.parallelism),
                                source->verdict.evidence == EVIDENCE_SAMPLED ? " (sampled)" : "",
                                text_counted(page->arena, (double)source->calls, "call", "calls"),
                                cpu_line(page, loop)));
    struct table table = {.arena = page->arena, .columns = columns, .indent = 2};
    LIST_EACH (projection, page->study->projections)
        table_add(&table, target_row(page, projection, index));
    table_print(&table, page->stream);
    const char *notes[] = {copy_note(page, index), threads_note(page, index)};
    for (size_t i = 0; i < ARRAY_LENGTH(notes); i++)
        if (notes[i])
            text_paragraph(page->arena, page->stream, "  ", notes[i]);
}

static void print_rest(const struct page *page, size_t count, const char *lead)
{
    if (!page->all && count > USUAL_LOOP_LIMIT)
        fprintf(page->stream, "%s... and %zu more; --all shows them.\n", lead, count - USUAL_LOOP_LIMIT);
}

/* The reason from a target on which it is on the host. */
static const char *host_reason(const struct page *page, uint32_t loop)
{
    const struct projection *telling = page->best;
    LIST_EACH (projection, page->study->projections)
        if (telling->outcomes[loop].decision == DECISION_INSIDE_KERNEL)
            telling = projection;
    const struct loop_outcome *outcome = &telling->outcomes[loop];
    const char *reason = advice_reason(&page->wording, telling, loop);
    return outcome->holds_kernel ? arena_format(page->arena, "it launches kernels; %s", reason) : reason;
}

/* The loop around it is listed and is held back by the same thing. Where much of the job is at stake, only
 * the very same reason is left out. */
static bool repeats_outer_reason(const struct page *page, uint32_t index)
{
    const struct program_loop *loop = loop_at(page, index);
    if (loop->parent == NO_LOOP || loop_portable(loop) || !is_hot(page, loop->parent))
        return false;
    if (strcmp(host_reason(page, index), host_reason(page, loop->parent)) == 0)
        return true;
    const struct verdict *verdict = &loop->source.verdict,
                         *outer = &loop_at(page, loop->parent)->source.verdict;
    return !verdict_allows_threads(verdict) && verdict->cause == outer->cause &&
           strcmp(verdict->subject, outer->subject) == 0 &&
           loop->host_seconds < major_share * page->study->program->host_seconds[PROFILE_ROOT];
}

static bool worth_showing(const struct page *page, uint32_t loop)
{
    if (count_decision(page, loop, DECISION_KERNEL))
        return true;
    return is_hot(page, loop) &&
           (page->all || !(outdone_from_outside(page, loop) || repeats_outer_reason(page, loop)));
}

static void print_host_loops(const struct page *page, index_list loops)
{
    static const struct column columns[] = {
        {"Loop", ALIGN_LEFT}, {"CPU time", ALIGN_RIGHT}, {"Why", ALIGN_WRAPPED}, {0}};
    struct table table = {.arena = page->arena, .columns = columns, .indent = 2};
    for (size_t i = 0; i < loops.count && (page->all || i < USUAL_LOOP_LIMIT); i++) {
        const struct program_loop *loop = loop_at(page, loops.items[i]);
        const struct place *place = &loop->source.place;
        table_add(&table, (struct table_row){
                              .cells = {arena_format(page->arena, "%s in %s",
                                                     wording_place(&page->wording, place), place->function),
                                        wording_cpu_time(&page->wording, &loop->source),
                                        host_reason(page, loops.items[i])}});
    }
    double unlooped_seconds = page->study->program->unlooped_seconds;
    if (unlooped_seconds >= hot_seconds(page))
        table_add(&table, (struct table_row){.cells = {"outside all loops",
                                                       text_seconds(page->arena, unlooped_seconds),
                                                       "libraries, start and exit"}});
    if (!table.rows.count)
        return;
    fprintf(page->stream, "\nStays on the CPU%s\n",
            isnan(page->best->job.cpu_seconds) ? ""
                                               : " (measured; a loop's time includes all that is inside it)");
    table_print(&table, page->stream);
    print_rest(page, loops.count, "  ");
}

void print_loop_sections(const struct page *page)
{
    index_list priced = {0}, on_host = {0};
    LIST_EACH (loop, page->study->program->hottest) {
        if (!worth_showing(page, *loop))
            continue;
        index_list *list =
            isfinite(best_seconds(page, *loop)) && !always_holds_kernels(page, *loop) ? &priced : &on_host;
        *LIST_PUSH(page->arena, *list) = *loop;
    }
    for (size_t i = 0; i < priced.count && (page->all || i < USUAL_LOOP_LIMIT); i++)
        print_priced_loop(page, priced.items[i]);
    print_rest(page, priced.count, "\n");
    print_host_loops(page, on_host);
}
