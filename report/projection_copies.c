/* The section of a projection's text on transfers. */
#include "report/projection_page.h"

/* Of the projected job: a copy that takes less is listed only if it is the dearest. */
static const double notable_share = 0.005;

static struct table_row copy_row(const struct page *page, const struct projection *projection,
                                 const struct copy *copy)
{
    const struct wording *wording = &page->wording;
    return (struct table_row){
        .cells = {wording_array(wording, copy->array), copy->direction == TO_DEVICE ? "GPU" : "host",
                  text_count(page->arena, copy->count), text_bytes(page->arena, copy->bytes),
                  text_seconds(page->arena, copy->seconds),
                  page_loop_name(page, page->study->program->loop_of[copy->kernel]),
                  advice_copy_cause(wording, projection, copy)}};
}

static void print_copies(const struct page *page, const struct projection *projection)
{
    static const struct column columns[] = {
        {"Array", ALIGN_LEFT}, {"To", ALIGN_LEFT},     {"Copies", ALIGN_RIGHT},    {"In all", ALIGN_RIGHT},
        {"Time", ALIGN_RIGHT}, {"Kernel", ALIGN_LEFT}, {"Because", ALIGN_WRAPPED}, {0},
    };
    struct table table = {.arena = page->arena, .columns = columns, .indent = 2};
    LIST_EACH (copy, projection->job.copies)
        if (page->all || !table.rows.count ||
            (table.rows.count < page->rows / 2 &&
             copy->seconds >= notable_share * projection->job.planned_seconds))
            table_add(&table, copy_row(page, projection, copy));
    if (table.rows.count)
        table_print(&table, page->stream);
    print_rest(page, table.rows.count, projection->job.copies.count);
}

static void print_pipelines(const struct page *page, const struct projection *projection)
{
    const struct pipeline *chief = projection->job.pipelines.items;
    LIST_EACH (pipeline, projection->job.pipelines)
        if (pipeline->serial_seconds - pipeline->seconds > chief->serial_seconds - chief->seconds)
            chief = pipeline;
    LIST_EACH (pipeline, projection->job.pipelines)
        if (page->all || pipeline == chief)
            text_paragraph(page->arena, page->stream, "  ",
                           advice_pipeline(&page->wording, projection, pipeline));
    if (!projection->job.pipelines.count && projection->scenario.options.streams > 1)
        fputs("  Streams hide nothing here: each copy and kernel waits for the one before.\n", page->stream);
}

/* Those of the best target, or else of the first that needs any. */
void print_transfers(const struct page *page)
{
    const struct projection *shown = page->best;
    LIST_EACH (projection, page->study->projections)
        shown = shown->job.transfer_seconds > 0 ? shown : projection;
    const struct job_estimate *job = &shown->job;
    if (job->transfer_seconds <= 0)
        return;
    fputc('\n', page->stream);
    text_paragraph(page->arena, page->stream, "",
                   arena_format(page->arena,
                                "Transfers, estimated on %s, where the kernels' data takes %s of %s",
                                shown->scenario.target->name, text_bytes(page->arena, job->device_bytes),
                                text_bytes(page->arena, shown->scenario.target->memory_size)));
    print_copies(page, shown);
    if (job->result_seconds > (page->all || !job->copies.count ? 0 : notable_share * job->planned_seconds))
        fprintf(page->stream, "  Fetching the results of reductions after each launch takes %s.\n",
                text_seconds(page->arena, job->result_seconds));
    print_pipelines(page, shown);
}
