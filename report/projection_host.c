/* The section of a projection's text that says what stays on the CPU, and why. */
#include "model/projection/host_time.h"
#include "report/projection_page.h"

#include <math.h>
#include <string.h>

/* Of the projected job: what a loop must cost to be listed, and to be listed beside the loop around it. */
static const double hot_share = 0.03, major_share = 0.25;

static const struct loop_outcome *outcome_of(const struct page *page, uint32_t loop)
{
    return &page->best->outcomes[loop];
}

static double cost_of(const struct page *page, uint32_t loop)
{
    return outcome_of(page, loop)->left_seconds + outcome_of(page, loop)->forced_seconds;
}

static bool is_hot(const struct page *page, double seconds)
{
    return seconds >= hot_share * page->best->job.planned_seconds;
}

static const char *price_of_rejected(const struct page *page, const struct loop_outcome *outcome)
{
    struct arena *arena = page->arena;
    const struct kernel_estimate *estimate = &outcome->price.estimate;
    const char *text =
        arena_format(arena, "an estimated %s on the GPU", text_seconds(arena, estimate_seconds(estimate)));
    if (outcome->transfer_seconds > 0)
        text =
            arena_format(arena, "%s and %s of copies", text, text_seconds(arena, outcome->transfer_seconds));
    if (outcome->decision == DECISION_TRANSFERS && outcome->dearest_copy.seconds)
        text = arena_format(arena, "%s, chiefly %s", text,
                            advice_copy(&page->wording, page->best, &outcome->dearest_copy));
    if (outcome->fault_seconds > 0)
        text = arena_format(arena, "%s; %s of its time is taken to be page faults, which stay", text,
                            text_seconds(arena, outcome->fault_seconds));
    return text;
}

/* Of a loop that launches kernels. */
static const char *own_work(const struct page *page, uint32_t loop)
{
    const struct outside_call *commonest = NULL;
    LIST_EACH (node, page_loop(page, loop)->source.nodes)
        LIST_EACH (call, page->study->program->profile->nodes.items[*node].outside_calls)
            if (call->effect != EFFECT_BLAS && (!commonest || call->count > commonest->count))
                commonest = call;
    if (!commonest)
        return "its own code, between the loops in it";
    return arena_format(page->arena, "its own code, and calls such as '%s' at %s", commonest->callee,
                        wording_place(&page->wording, &commonest->place));
}

static const char *host_reason(const struct page *page, uint32_t index)
{
    struct arena *arena = page->arena;
    const struct loop_outcome *outcome = outcome_of(page, index);
    const char *text = advice_reason(&page->wording, page->best, index);
    if (outcome->holds_kernel)
        return page->all ? arena_format(arena, "it launches kernels; %s", text) : own_work(page, index);
    if (outcome->priced)
        text = arena_format(arena, "%s: %s", text, price_of_rejected(page, outcome));
    if (!outcome->forced_seconds || !(page->all || is_hot(page, outcome->forced_seconds)))
        return text;
    text = arena_format(arena, "%s. It forces %s of copies, which porting it would save", text,
                        text_seconds(arena, outcome->forced_seconds));
    if (outcome->decision != DECISION_NOT_PARALLEL || page_loop(page, index)->obstacle ||
        page_loop(page, index)->assumption != ASSUME_NOTHING)
        return text;
    return arena_format(arena, "%s: see --assume-parallel %s", text,
                        advice_offload(&page->wording, page->best, index));
}

/* Of a nest, the levels that lose to a level further out would only repeat it. */
static bool outdone_from_outside(const struct page *page, uint32_t loop)
{
    uint32_t outer = page_loop(page, loop)->parent;
    for (int level = 0; outer != NO_LOOP && level < PROFILE_LEVELS; level++) {
        const struct loop_outcome *outcome = outcome_of(page, outer);
        if (outcome->priced && !outcome->holds_kernel &&
            (!outcome_of(page, loop)->priced ||
             outcome->total_seconds <= outcome_of(page, loop)->total_seconds))
            return true;
        outer = page_loop(page, outer)->parent;
    }
    return false;
}

static bool held_back_alike(const struct program_loop *loop, const struct program_loop *outer)
{
    const struct verdict *verdict = &loop->source.verdict;
    if (verdict_allows_threads(verdict))
        return loop->obstacle == outer->obstacle;
    return verdict->cause == outer->source.verdict.cause &&
           strcmp(verdict->subject, outer->source.verdict.subject) == 0;
}

/* A loop with one iteration in each call says nothing that the loops inside it do not. */
static bool only_wraps(const struct page *page, uint32_t loop)
{
    const struct source_loop *source = &page_loop(page, loop)->source;
    return source->verdict.cause == CAUSE_ONE_ITERATION && !outcome_of(page, loop)->holds_kernel &&
           page->study->program->profile->nodes.items[source->nodes.items[0]].children.count == 1;
}

/* Whether a listed loop around it already accounts for its time, and it has nothing of weight to add. */
static bool told_by_outer(const struct page *page, uint32_t index)
{
    uint32_t outer = page_loop(page, index)->parent;
    const struct loop_outcome *outcome = outcome_of(page, index);
    if (outer == NO_LOOP || outcome_of(page, outer)->holds_kernel || only_wraps(page, outer) ||
        !is_hot(page, outcome_of(page, outer)->left_seconds) || is_hot(page, outcome->forced_seconds))
        return false;
    if (outdone_from_outside(page, index))
        return true;
    return !outcome->priced && (outcome->left_seconds < major_share * page->best->job.planned_seconds ||
                                held_back_alike(page_loop(page, index), page_loop(page, outer)));
}

static index_list host_loops(const struct page *page)
{
    index_list loops = {0};
    double *costs = ARENA_NEW(page->arena, double, page->study->program->loops.count);
    for (uint32_t loop = 0; loop < page->study->program->loops.count; loop++) {
        enum decision decision = outcome_of(page, loop)->decision;
        costs[loop] = cost_of(page, loop);
        if (decision != DECISION_KERNEL && decision != DECISION_INSIDE_KERNEL &&
            (page->all ||
             (is_hot(page, costs[loop]) && !only_wraps(page, loop) && !told_by_outer(page, loop))))
            *LIST_PUSH(page->arena, loops) = loop;
    }
    sort_heaviest_first(loops, costs);
    return loops;
}

static struct table_row host_row(const struct page *page, uint32_t index)
{
    const struct program_loop *loop = page_loop(page, index);
    return (struct table_row){
        .cells = {page_loop_name(page, index),
                  isnan(loop->cpu_seconds) ? wording_cpu_time(&page->wording, &loop->source)
                                           : text_seconds(page->arena, outcome_of(page, index)->left_seconds),
                  host_reason(page, index)}};
}

void print_host_loops(const struct page *page)
{
    static const struct column columns[] = {
        {"Loop", ALIGN_LEFT}, {"CPU time", ALIGN_RIGHT}, {"Why", ALIGN_WRAPPED}, {0}};
    struct table table = {.arena = page->arena, .columns = columns, .indent = 2};
    index_list loops = host_loops(page);
    size_t shown = 0;
    for (; shown < loops.count && shown < page->rows / 2; shown++)
        table_add(&table, host_row(page, loops.items[shown]));
    double unlooped_seconds = page->study->program->unlooped_seconds;
    bool regions = profile_has_regions(page->study->program->profile);
    if (is_hot(page, unlooped_seconds))
        table_add(&table, (struct table_row){
                              .cells = {regions ? "(no region)" : "(no loop)",
                                        text_seconds(page->arena, unlooped_seconds),
                                        regions ? "code that is not marked" : "libraries, start and exit"}});
    if (is_hot(page, page->best->job.fault_seconds))
        table_add(&table,
                  (struct table_row){
                      .cells = {"(page faults)", text_seconds(page->arena, page->best->job.fault_seconds),
                                "estimated, for new arrays that kernels write and the host needs"}});
    if (!table.rows.count)
        return;
    fputc('\n', page->stream);
    const char *beside = page->study->projections.count > 1
                             ? arena_format(page->arena, ", with %s", page->best->scenario.target->name)
                             : "";
    text_paragraph(page->arena, page->stream, "", arena_format(page->arena, "Stays on the CPU%s", beside));
    table_print(&table, page->stream);
    print_rest(page, shown, loops.count);
}
