#include "report/projection_page.h"
#include "report/run.h"

#include <math.h>
#include <string.h>

enum { USUAL_COPY_LIMIT = 6 };

/* The answer mentions start-up where it is this share of the job. */
static const double notable_startup = 0.1;

static bool any_kernel(const struct page *page)
{
    LIST_EACH (projection, page->study->projections)
        if (projection->kernels.count)
            return true;
    return false;
}

static bool timed(const struct page *page)
{
    return !isnan(page->best->job.cpu_seconds);
}

/* One that fits comes before one that does not. */
static const struct projection *best_of(const struct study *study)
{
    const struct projection *best = study->projections.items;
    LIST_EACH (projection, study->projections)
        if (projection->job.fits != best->job.fits
                ? projection->job.fits
                : projection->job.planned_seconds < best->job.planned_seconds)
            best = projection;
    return best;
}

static const char *cpu_threads(const struct page *page)
{
    return text_counted(page->arena, page->study->program->profile->cpu.threads, "CPU thread", "CPU threads");
}

static const char *change_in_speed(struct arena *arena, double speedup)
{
    return arena_format(arena, "%s %s", text_factor(arena, fmax(speedup, 1 / speedup)),
                        speedup >= 1 ? "faster" : "slower");
}

static const char *timed_answer(const struct page *page, const char *loops)
{
    struct arena *arena = page->arena;
    const struct projection *best = page->best;
    const char *text =
        arena_format(arena, "an estimated %s with %s on %s: %s, against %s measured on %s.",
                     change_in_speed(arena, best->job.speedup), loops, best->scenario.target->name,
                     text_seconds(arena, best->job.projected_seconds),
                     text_seconds(arena, best->job.cpu_seconds), cpu_threads(page));
    double once_seconds = best->job.startup_seconds + best->job.cold_seconds;
    if (once_seconds < notable_startup * best->job.projected_seconds)
        return text;
    return arena_format(arena, "%s Starting the device adds %s, so a run as short as this one is %s.", text,
                        text_seconds(arena, once_seconds),
                        change_in_speed(arena, best->job.speedup_with_startup));
}

static const char *caveat(const struct projection *best)
{
    LIST_EACH (kernel, best->kernels)
        if (best->outcomes[*kernel].unsafe_loop != NO_LOOP)
            return " This holds only if the loops below that cannot run on threads are rewritten so that "
                   "they can.";
    return best->job.fits ? "" : " But the job does not fit the device's memory.";
}

static const char *answer(const struct page *page)
{
    const struct projection *best = page->best;
    const char *name = best->scenario.target->name;
    const char *loops = text_counted(page->arena, (double)best->kernels.count, "loop", "loops");
    if (!best->kernels.count)
        return arena_format(page->arena, "no loop is worth offloading to %s%s.",
                            page->study->projections.count > 1 && !any_kernel(page) ? "any of these GPUs"
                                                                                    : name,
                            timed(page) ? "" : ", judged without CPU times");
    if (timed(page))
        return arena_format(page->arena, "%s%s", timed_answer(page, loops), caveat(best));
    return arena_format(page->arena,
                        "on %s, %s would take an estimated %s with launches and transfers. The speed-up is "
                        "unknown, since the profile has no CPU times.%s",
                        name, loops, text_seconds(page->arena, best->job.offloaded_seconds), caveat(best));
}

static void print_warnings(const struct page *page)
{
    sentence_list printed = {0};
    print_profile_warnings(&page->wording, page->stream);
    LIST_EACH (projection, page->study->projections) {
        sentence_list warnings = advice_warnings(&page->wording, projection);
        LIST_EACH (warning, warnings) {
            bool known = false;
            LIST_EACH (earlier, printed)
                known |= strcmp(*earlier, *warning) == 0;
            if (!known)
                text_paragraph(page->arena, page->stream,
                               "Warning: ", *LIST_PUSH(page->arena, printed) = *warning);
        }
    }
    if (printed.count)
        fputc('\n', page->stream);
}

static struct table_row job_row(struct arena *arena, const struct projection *projection)
{
    const char *name = projection->scenario.target->name;
    return (struct table_row){
        .cells = {name, text_seconds(arena, projection->job.projected_seconds),
                  text_factor(arena, projection->job.speedup),
                  text_count(arena, (double)projection->kernels.count),
                  text_seconds(arena, projection->job.host_seconds),
                  text_seconds(arena, projection->job.kernel_seconds),
                  text_seconds(arena, projection->job.launch_seconds),
                  text_seconds(arena, projection->job.transfer_seconds),
                  text_seconds(arena, projection->job.startup_seconds + projection->job.cold_seconds)},
        .note = projection->job.fits ? NULL : "does not fit the device's memory",
        .note_indent = 2};
}

static void print_job(const struct page *page)
{
    static const struct column columns[] = {
        {"Estimated on", ALIGN_LEFT}, {"Job time", ALIGN_RIGHT},
        {"Speed-up", ALIGN_RIGHT},    {"Loops", ALIGN_RIGHT},
        {"CPU left", ALIGN_RIGHT},    {"GPU time", ALIGN_RIGHT},
        {"Launches", ALIGN_RIGHT},    {"Transfers", ALIGN_RIGHT},
        {"Start-up*", ALIGN_RIGHT},   {0},
    };
    if (timed(page))
        fprintf(page->stream, "Whole job: %s measured on %s\n",
                text_seconds(page->arena, page->best->job.cpu_seconds), cpu_threads(page));
    else
        fputs("Whole job: CPU time unknown\n", page->stream);
    if (!any_kernel(page))
        return;
    struct table table = {.arena = page->arena, .columns = columns, .indent = 2};
    LIST_EACH (projection, page->study->projections)
        table_add(&table, job_row(page->arena, projection));
    table_print(&table, page->stream);
    fputs("  * Starting the device and filling its caches: paid once, and not in the job time.\n",
          page->stream);
}

static struct table_row copy_row(const struct page *page, const struct projection *projection,
                                 const struct copy *copy)
{
    const struct wording *wording = &page->wording;
    return (struct table_row){
        .cells = {wording_array(wording, copy->array), copy->direction == TO_DEVICE ? "GPU" : "host",
                  text_count(page->arena, copy->count), text_bytes(page->arena, copy->bytes),
                  text_seconds(page->arena, copy->seconds),
                  wording_place(wording, &wording->profile->nodes.items[copy->kernel].place),
                  advice_copy_cause(wording, projection, copy)}};
}

static void print_copies(const struct page *page, const struct projection *projection)
{
    static const struct column columns[] = {
        {"Array", ALIGN_LEFT}, {"To", ALIGN_LEFT},     {"Copies", ALIGN_RIGHT},    {"In all", ALIGN_RIGHT},
        {"Time", ALIGN_RIGHT}, {"Kernel", ALIGN_LEFT}, {"Because", ALIGN_WRAPPED}, {0},
    };
    copy_list copies = projection->job.copies;
    struct table table = {.arena = page->arena, .columns = columns, .indent = 2};
    for (size_t i = 0; i < copies.count && (page->all || i < USUAL_COPY_LIMIT); i++)
        table_add(&table, copy_row(page, projection, &copies.items[i]));
    if (copies.count)
        table_print(&table, page->stream);
    if (table.rows.count < copies.count)
        fprintf(page->stream, "  ... and %zu more; --all shows them.\n", copies.count - table.rows.count);
}

/* Those of the best target, or else of the first that needs any. */
static void print_transfers(const struct page *page)
{
    const struct projection *shown = page->best;
    LIST_EACH (projection, page->study->projections)
        shown = shown->job.transfer_seconds > 0 ? shown : projection;
    if (shown->job.transfer_seconds <= 0)
        return;
    fputc('\n', page->stream);
    text_paragraph(page->arena, page->stream, "",
                   arena_format(page->arena, "Transfers, estimated on %s", shown->scenario.target->name));
    print_copies(page, shown);
    if (shown->job.result_seconds > 0)
        fprintf(page->stream, "  Fetching the results of reductions after each launch takes %s.\n",
                text_seconds(page->arena, shown->job.result_seconds));
}

static void print_basis(const struct page *page)
{
    fputc('\n', page->stream);
    text_paragraph(page->arena, page->stream, "CPU:      ", wording_cpu_timing(&page->wording));
    print_run_summary(&page->wording, page->stream);
    LIST_EACH (projection, page->study->projections) {
        const struct target *target = projection->scenario.target;
        text_paragraph(page->arena, page->stream,
                       projection == page->study->projections.items ? "GPU:      " : "          ",
                       arena_format(page->arena, "%s is %s", target->name, target->board));
    }
    text_paragraph(page->arena, page->stream, "Assumed:  ", study_assumptions_text(page->arena, page->study));
}

void report_projection_text(struct arena *arena, const struct study *study, bool all, FILE *stream)
{
    struct page page = {arena, wording_for(arena, study->program->profile), study, best_of(study), all,
                        stream};
    text_paragraph(arena, stream, "",
                   arena_format(arena, "%s: %s", wording_command(&page.wording), answer(&page)));
    fputc('\n', stream);
    print_warnings(&page);
    print_job(&page);
    print_loop_sections(&page);
    print_transfers(&page);
    print_basis(&page);
}
