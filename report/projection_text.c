#include "report/projection_page.h"
#include "report/run.h"

#include <math.h>
#include <stdlib.h>

/* Tables are cut until the report fits a screen. Warnings are never left out, so it may still not. */
enum { SCREEN_LINES = 45, MOST_ROWS = 12, FEWEST_ROWS = 4 };

static bool timed(const struct page *page)
{
    return !isnan(page->best->job.cpu_seconds);
}

static void print_all_warnings(const struct page *page)
{
    sentence_list distinct = {0};
    LIST_EACH (projection, page->study->projections) {
        sentence_list warnings = advice_warnings(&page->wording, projection);
        LIST_EACH (warning, warnings)
            sentences_add(page->arena, &distinct, *warning);
    }
    print_profile_warnings(&page->wording, page->stream);
    print_warnings(page->arena, distinct, page->stream);
}

static struct table_row job_row(struct arena *arena, const struct projection *projection, bool overlap)
{
    const struct job_estimate *job = &projection->job;
    return (struct table_row){
        .cells = {projection->scenario.target->name, text_seconds(arena, job->projected_seconds),
                  text_seconds_range(arena, job->low_seconds, job->high_seconds),
                  text_factor(arena, job->speedup), text_seconds(arena, job->host_seconds),
                  text_seconds(arena, job->kernel_seconds), text_seconds(arena, job->launch_seconds),
                  text_seconds(arena, job->transfer_seconds),
                  overlap ? text_seconds(arena, job->overlap_seconds)
                          : text_count(arena, (double)projection->kernels.count)},
        .note = job->fits ? NULL : "does not fit the device's memory",
        .note_indent = 2};
}

static void print_job(const struct page *page)
{
    bool overlap = false, kernels = false;
    LIST_EACH (projection, page->study->projections) {
        overlap |= projection->job.overlap_seconds > 0;
        kernels |= projection->kernels.count > 0;
    }
    const struct column columns[] = {{"Estimated on", ALIGN_LEFT},
                                     {"Job time", ALIGN_RIGHT},
                                     {"Likely range", ALIGN_RIGHT},
                                     {"Speed-up", ALIGN_RIGHT},
                                     {"CPU left", ALIGN_RIGHT},
                                     {"Kernels", ALIGN_RIGHT},
                                     {"Launches", ALIGN_RIGHT},
                                     {"Transfers", ALIGN_RIGHT},
                                     {overlap ? "Hidden" : "Loops", ALIGN_RIGHT},
                                     {0}};
    bool one_core = timed(page) && kernels && page->study->program->profile->cpu.threads == 1 &&
                    !page->study->what_if.cpu_speedup && !page->study->what_if.cpu_loop_speedup;
    fprintf(page->stream, "Whole job: %s%s\n",
            timed(page) ? study_cpu_time(page->arena, page->study) : "CPU time unknown",
            one_core ? "; --cpu-loop-speedup stands in for more cores" : "");
    struct table table = {.arena = page->arena, .columns = columns, .indent = 2};
    LIST_EACH (projection, page->study->projections)
        table_add(&table, job_row(page->arena, projection, overlap));
    if (kernels)
        table_print(&table, page->stream);
}

static const char *steps_sentence(const struct page *page)
{
    struct arena *arena = page->arena;
    const struct phases *phases = &page->best->job.phases;
    const struct program *program = page->study->program;
    return arena_format(
        arena, "each of the %s steps at %s takes %s in place of %s, and one-off work %s in place of %s.",
        text_count(arena, phases->steps), page_loop_name(page, program->loop_of[program->step_node]),
        text_seconds(arena, phases->step_seconds), text_seconds(arena, phases->cpu_step_seconds),
        text_seconds(arena, phases->once_seconds), text_seconds(arena, phases->cpu_once_seconds));
}

static const char *stages_sentence(const struct page *page)
{
    struct arena *arena = page->arena;
    const struct port_stages *stages =
        &page->study->stages.items[page->best - page->study->projections.items];
    return arena_format(
        arena, "%s with copies at every launch, %s with resident data, and %s if ideally tuned.",
        text_seconds(arena, stages->per_launch_seconds), text_seconds(arena, stages->resident_seconds),
        text_seconds(arena, stages->ideal_seconds));
}

static void print_job_notes(const struct page *page)
{
    if (!timed(page) || !page->best->kernels.count)
        return;
    const char *text = page->best->job.phases.steps > 0 ? steps_sentence(page) : "";
    if (page->study->stages.count)
        text = text_join(
            page->arena, text, " ",
            arena_format(page->arena, "%s job takes %s", *text ? "The" : "the", stages_sentence(page)));
    if (*text)
        text_paragraph(page->arena, page->stream, "  ",
                       arena_format(page->arena, "On %s, %s", page->best->scenario.target->name, text));
}

static const char *boards_text(const struct page *page)
{
    const char *text = "";
    LIST_EACH (projection, page->study->projections)
        text = text_join(page->arena, text, "; ", projection->scenario.target->board);
    for (enum support support = SUPPORT_LITTLE; support < SUPPORT_COUNT; support++) {
        const char *names = "";
        LIST_EACH (projection, page->study->projections)
            if (target_support(projection->scenario.target) == support)
                names = text_join(page->arena, names, ", ", projection->scenario.target->name);
        if (*names)
            text = arena_format(page->arena, "%s. %s: %s", text, names, support_statement(support));
    }
    return arena_format(page->arena, "%s.", text);
}

static const char *assumptions_text(const struct page *page)
{
    const char *text = study_assumptions_text(page->arena, page->study);
    size_t sampled = 0;
    LIST_EACH (kernel, page->best->kernels) {
        const struct program_loop *loop = page_loop(page, *kernel);
        sampled += !loop->region && loop->source.verdict.evidence == EVIDENCE_SAMPLED;
    }
    if (!sampled)
        return text;
    return arena_format(page->arena, "%s; the verdicts of %s rest on samples", text,
                        text_counted(page->arena, (double)sampled, "kernel", "kernels"));
}

static void print_basis(const struct page *page)
{
    struct arena *arena = page->arena;
    fputc('\n', page->stream);
    print_scaled_size(&page->wording, page->stream);
    text_paragraph(arena, page->stream, "CPU:      ", wording_cpu_timing(&page->wording));
    struct wording measured = page->wording;
    measured.profile = page->study->program->measured;
    if (page->all)
        print_run_summary(&measured, page->stream);
    text_paragraph(arena, page->stream, "GPU:      ", boards_text(page));
    text_paragraph(arena, page->stream, "Assumed:  ", assumptions_text(page));
}

static void print_page(const struct page *page)
{
    text_paragraph(page->arena, page->stream, "",
                   arena_format(page->arena, "%s: %s", wording_command(&page->wording),
                                study_answer(page->arena, page->study)));
    fputc('\n', page->stream);
    print_all_warnings(page);
    print_job(page);
    print_job_notes(page);
    (page->all ? print_priced_loops : print_kernels)(page);
    print_host_loops(page);
    print_transfers(page);
    print_basis(page);
}

static bool fits_screen(struct page page)
{
    char *text = NULL;
    size_t size = 0, lines = 0;
    page.stream = open_memstream(&text, &size);
    if (!page.stream)
        return false;
    print_page(&page);
    fclose(page.stream);
    for (size_t i = 0; i < size; i++)
        lines += text[i] == '\n';
    free(text);
    return lines <= SCREEN_LINES;
}

void report_projection_text(struct arena *arena, const struct study *study, bool all, FILE *stream)
{
    struct page page = {arena, wording_for(arena, study->program->profile),
                        study, study_best(study),
                        all,   all ? SIZE_MAX : MOST_ROWS,
                        stream};
    while (!all && page.rows > FEWEST_ROWS && !fits_screen(page))
        page.rows--;
    print_page(&page);
}
