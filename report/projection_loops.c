#include "report/projection_page.h"

#include <math.h>

enum { USUAL_LOOP_LIMIT = 10 };

/* A loop that is not a kernel is shown if it has this share of the job, before or after the port. */
static const double hot_share = 0.03;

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

static bool is_hot(const struct page *page, uint32_t loop)
{
    const struct program *program = page->study->program;
    if (count_decision(page, loop, DECISION_INSIDE_KERNEL) == page->study->projections.count)
        return false;
    double job_seconds = fmin(program->host_seconds[PROFILE_ROOT], page->best->projected_seconds);
    return page->all || loop_at(page, loop)->host_seconds >= hot_share * job_seconds;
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

static const char *cpu_time(const struct page *page, const struct program_loop *loop)
{
    bool too_short = isnan(loop->cpu_seconds) && loop->source.measured && !isnan(page->best->cpu_seconds);
    return too_short ? "too short" : text_seconds(page->arena, loop->cpu_seconds);
}

static const char *cpu_line(const struct page *page, const struct program_loop *loop)
{
    if (isnan(page->best->cpu_seconds))
        return "CPU time unknown";
    if (isnan(loop->cpu_seconds))
        return "CPU time too short to measure";
    return arena_format(page->arena, "CPU %s measured, %s of the job",
                        text_seconds(page->arena, loop->cpu_seconds),
                        text_percent(page->arena, loop->cpu_seconds / page->best->cpu_seconds));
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
                   arena_format(page->arena, "%s in %s: %s, %s; %s",
                                wording_place(&page->wording, &source->place), source->place.function,
                                parallelism_name(source->verdict.parallelism),
                                text_counted(page->arena, (double)source->calls, "call", "calls"),
                                cpu_line(page, loop)));
    struct table table = {.arena = page->arena, .columns = columns, .indent = 2};
    LIST_EACH (projection, page->study->projections)
        table_add(&table, target_row(page, projection, index));
    table_print(&table, page->stream);
    const char *note = copy_note(page, index);
    if (note)
        text_paragraph(page->arena, page->stream, "  ", note);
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
    bool launches = outcome->holds_kernel && outcome->decision != DECISION_OTHER_LEVEL;
    return launches ? arena_format(page->arena, "%s; its time includes the kernels inside it", reason)
                    : reason;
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
                                        cpu_time(page, loop), host_reason(page, loops.items[i])}});
    }
    fprintf(page->stream, "\nLoops that stay on the CPU%s\n",
            isnan(page->best->cpu_seconds) ? "" : " (measured, with the loops inside them)");
    table_print(&table, page->stream);
    print_rest(page, loops.count, "  ");
}

void print_loop_sections(const struct page *page)
{
    index_list priced = {0}, on_host = {0};
    LIST_EACH (loop, page->study->program->hottest) {
        bool kernel = count_decision(page, *loop, DECISION_KERNEL) > 0;
        if (!kernel && (!is_hot(page, *loop) || (!page->all && outdone_from_outside(page, *loop))))
            continue;
        index_list *list = isfinite(best_seconds(page, *loop)) ? &priced : &on_host;
        *LIST_PUSH(page->arena, *list) = *loop;
    }
    for (size_t i = 0; i < priced.count && (page->all || i < USUAL_LOOP_LIMIT); i++)
        print_priced_loop(page, priced.items[i]);
    print_rest(page, priced.count, "\n");
    if (on_host.count)
        print_host_loops(page, on_host);
}
