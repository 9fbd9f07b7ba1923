/* The sections of a projection's text that give loops' times on the GPUs. */
#include "report/projection_page.h"

#include <math.h>

enum { SIDE_BY_SIDE_LIMIT = 4 };

/* What the port of a kernel needs beyond a plain directive. */
static const char *port_notes(const struct page *page, const struct projection *projection, uint32_t index)
{
    struct arena *arena = page->arena;
    const struct program_loop *loop = page_loop(page, index);
    const struct loop_outcome *outcome = &projection->outcomes[index];
    const struct mapping *mapping = &outcome->price.mapping;
    enum parallelism parallelism = loop->source.verdict.parallelism;
    const char *block =
        mapping->block[0] ? arena_format(arena, "block=%s", advice_block(arena, mapping->block)) : "";
    const char *notes[] = {outcome->unsafe_loop != NO_LOOP ? "NOT VALID" : "",
                           loop->routine ? loop->routine : "",
                           loop->assumption == ASSUME_PARALLEL ? "assumed parallel" : "",
                           mapping->collapse > 1 ? arena_format(arena, "collapse=%u", mapping->collapse) : "",
                           block,
                           outcome->price.teams ? "teams" : "",
                           parallelism == PARALLELISM_REDUCTION || parallelism == PARALLELISM_ATOMIC
                               ? parallelism_name(parallelism)
                               : "",
                           outcome->saves_copies ? "saves copies" : ""};
    const char *text = "";
    for (size_t i = 0; i < ARRAY_LENGTH(notes); i++)
        text = *notes[i] ? text_join(arena, text, ", ", notes[i]) : text;
    return text;
}

static const char *gpu_time(const struct page *page, const struct loop_outcome *outcome)
{
    return text_seconds(page->arena, estimate_seconds(&outcome->price.estimate));
}

static const char *cpu_time(const struct page *page, uint32_t loop)
{
    return wording_cpu_time(&page->wording, &page_loop(page, loop)->source);
}

static bool starves_device(const struct loop_outcome *outcome)
{
    return outcome->priced && outcome->few_threads && outcome->price.estimate.bound == BOUND_LATENCY;
}

static const char *threads_note(const struct page *page, uint32_t loop)
{
    return arena_format(
        page->arena,
        "The %s of %s cannot fill %s. A larger problem, or a nest rearranged to give more threads, would "
        "gain more.",
        text_counted(page->arena, page->best->outcomes[loop].price.estimate.threads, "thread", "threads"),
        page_loop_name(page, loop), page->best->scenario.target->name);
}

/* For the slowest kernel, if it matters to the job. */
static void print_threads_note(const struct page *page)
{
    const double notable_share = 0.25;
    const struct projection *best = page->best;
    const uint32_t *slowest = best->kernels.items;
    LIST_EACH (kernel, best->kernels)
        if (price_seconds(&best->outcomes[*kernel].price) > price_seconds(&best->outcomes[*slowest].price))
            slowest = kernel;
    if (best->kernels.count && starves_device(&best->outcomes[*slowest]) &&
        price_seconds(&best->outcomes[*slowest].price) > notable_share * best->job.planned_seconds)
        text_paragraph(page->arena, page->stream, "  ", threads_note(page, *slowest));
}

/* Options take a loop by its place, so the function is given only where that leaves the place whole. */
static bool room_for_functions(const struct page *page, index_list loops, size_t room)
{
    LIST_EACH (loop, loops)
        if (page_loop(page, *loop)->region || text_width(page_loop_name(page, *loop)) > room)
            return false;
    return true;
}

static void print_on_best(const struct page *page, index_list loops)
{
    enum { PLACE_ROOM = 16 };
    static const struct column columns[] = {{"Function", ALIGN_LEFT},  {"Loop", ALIGN_LEFT},
                                            {"CPU time", ALIGN_RIGHT}, {"GPU time", ALIGN_RIGHT},
                                            {"Bound", ALIGN_LEFT},     {"Speed-up", ALIGN_RIGHT},
                                            {"Port", ALIGN_WRAPPED},   {0}};
    size_t first = room_for_functions(page, loops, PLACE_ROOM) ? 0 : 1;
    struct table table = {.arena = page->arena, .columns = &columns[first], .indent = 2};
    LIST_EACH (loop, loops) {
        const struct loop_outcome *outcome = &page->best->outcomes[*loop];
        const char *cells[] = {page_loop(page, *loop)->source.place.function,
                               page_loop_name(page, *loop),
                               cpu_time(page, *loop),
                               gpu_time(page, outcome),
                               bound_name(outcome->price.estimate.bound),
                               text_factor(page->arena, outcome->speedup),
                               port_notes(page, page->best, *loop)};
        struct table_row row = {0};
        for (size_t i = first; i < ARRAY_LENGTH(cells); i++)
            row.cells[i - first] = cells[i];
        table_add(&table, row);
    }
    fputc('\n', page->stream);
    text_paragraph(page->arena, page->stream, "",
                   arena_format(page->arena,
                                "Offloaded to %s (estimated; a speed-up counts the loop's transfers)",
                                page->best->scenario.target->name));
    table_print(&table, page->stream);
}

static const char *target_cell(const struct page *page, const struct loop_outcome *outcome)
{
    if (outcome->decision != DECISION_KERNEL)
        return arena_format(page->arena, "(%s)", decision_names[outcome->decision]);
    return arena_format(page->arena, "%7s %s", gpu_time(page, outcome),
                        bound_name(outcome->price.estimate.bound));
}

static void print_side_by_side(const struct page *page, index_list loops)
{
    struct column columns[TABLE_COLUMN_LIMIT] = {{"Loop", ALIGN_LEFT}, {"CPU time", ALIGN_RIGHT}},
                  *column = &columns[2];
    LIST_EACH (projection, page->study->projections)
        *column++ =
            (struct column){text_printable(page->arena, projection->scenario.target->name), ALIGN_LEFT};
    struct table table = {.arena = page->arena, .columns = columns, .indent = 2};
    LIST_EACH (loop, loops) {
        struct table_row row = {.cells = {page_loop_name(page, *loop), cpu_time(page, *loop)},
                                .note_indent = 2};
        const char **cell = &row.cells[2];
        LIST_EACH (projection, page->study->projections)
            *cell++ = target_cell(page, &projection->outcomes[*loop]);
        if (page->best->outcomes[*loop].unsafe_loop != NO_LOOP)
            row.note = "NOT VALID as it is written";
        table_add(&table, row);
    }
    fputs("\nOffloaded: the estimated GPU time and its bound, or in brackets why not\n", page->stream);
    table_print(&table, page->stream);
}

void print_kernels(const struct page *page)
{
    size_t targets = page->study->projections.count, count = 0;
    bool side_by_side = targets > 1 && targets <= SIDE_BY_SIDE_LIMIT;
    index_list loops = {0};
    LIST_EACH (loop, page->study->program->hottest)
        if ((side_by_side ? page_decisions(page, *loop, DECISION_KERNEL) > 0
                          : page->best->outcomes[*loop].decision == DECISION_KERNEL) &&
            count++ < page->rows)
            *LIST_PUSH(page->arena, loops) = *loop;
    if (!count)
        return;
    (side_by_side ? print_side_by_side : print_on_best)(page, loops);
    print_rest(page, loops.count, count);
    print_threads_note(page);
}

static const char *decision_text(const struct page *page, const struct projection *projection, uint32_t loop)
{
    enum decision decision = projection->outcomes[loop].decision;
    if (decision != DECISION_KERNEL)
        return arena_format(page->arena, "%s%s", decision == DECISION_INSIDE_KERNEL ? "" : "no: ",
                            advice_reason(&page->wording, projection, loop));
    const char *notes = port_notes(page, projection, loop);
    return arena_format(page->arena, "%s%s%s", projection->automatic ? "yes" : "as named", *notes ? ": " : "",
                        notes);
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

static const char *loop_heading(const struct page *page, uint32_t index)
{
    struct arena *arena = page->arena;
    const struct program_loop *loop = page_loop(page, index);
    const struct source_loop *source = &loop->source;
    const char *cpu =
        isnan(loop->cpu_seconds)
            ? arena_format(arena, "time %s", cpu_time(page, index))
            : arena_format(arena, "%s %s (%s)", cpu_time(page, index), study_cpu_basis(page->study),
                           text_percent(arena, loop->cpu_seconds / page->best->job.cpu_seconds));
    const char *calls = text_counted(arena, (double)source->calls, "call", "calls");
    if (loop->region)
        return arena_format(arena, "%s: a counted region, %s; CPU %s", loop->region, calls, cpu);
    return arena_format(arena, "%s in %s: %s%s, %s; CPU %s", page_loop_name(page, index),
                        source->place.function,
                        loop->routine ? loop->routine : parallelism_name(source->verdict.parallelism),
                        source->verdict.evidence == EVIDENCE_SAMPLED ? " (sampled)" : "", calls, cpu);
}

static void print_priced_loop(const struct page *page, uint32_t loop)
{
    static const struct column columns[] = {{"Estimated on", ALIGN_LEFT}, {"Kernel", ALIGN_RIGHT},
                                            {"Bound", ALIGN_LEFT},        {"Launches", ALIGN_RIGHT},
                                            {"Transfers", ALIGN_RIGHT},   {"Speed-up", ALIGN_RIGHT},
                                            {"Offload", ALIGN_WRAPPED},   {0}};
    fputc('\n', page->stream);
    text_paragraph(page->arena, page->stream, "", loop_heading(page, loop));
    struct table table = {.arena = page->arena, .columns = columns, .indent = 2};
    LIST_EACH (projection, page->study->projections)
        table_add(&table, target_row(page, projection, loop));
    table_print(&table, page->stream);
    if (page->best->outcomes[loop].decision == DECISION_KERNEL && starves_device(&page->best->outcomes[loop]))
        text_paragraph(page->arena, page->stream, "  ", threads_note(page, loop));
}

void print_priced_loops(const struct page *page)
{
    LIST_EACH (loop, page->study->program->hottest) {
        bool priced = false;
        LIST_EACH (projection, page->study->projections)
            priced |= projection->outcomes[*loop].priced;
        if (priced)
            print_priced_loop(page, *loop);
    }
}
