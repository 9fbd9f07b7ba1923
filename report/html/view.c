/* What the sections about one job share. */
#include "report/html/sections.h"

#include <string.h>

enum { USUAL_DETAIL_LIMIT = 150 };

static const double notable_share = 0.005;

bool view_loop_matters(const struct job_view *view, uint32_t loop)
{
    bool inside_kernels = true;
    LIST_EACH (projection, view->study->projections) {
        const struct loop_outcome *outcome = &projection->outcomes[loop];
        if (outcome->decision == DECISION_KERNEL || outcome->holds_kernel)
            return true;
        inside_kernels &= outcome->decision == DECISION_INSIDE_KERNEL;
    }
    double seconds =
        view->program->loops.items[loop].host_seconds + view->shown->outcomes[loop].forced_seconds;
    return !inside_kernels && seconds >= notable_share * view->shown->job.planned_seconds;
}

/* The hottest of those that matter, and then of the others. */
static bool *choose_details(const struct job_view *view, size_t limit)
{
    bool *detailed = ARENA_NEW(view->arena, bool, view->program->loops.count);
    for (int pass = 0; pass < 2; pass++)
        LIST_EACH (loop, view->program->hottest)
            if (limit && view_loop_matters(view, *loop) == (pass == 0)) {
                detailed[*loop] = true;
                limit--;
            }
    return detailed;
}

struct job_view job_view_of(const struct html *html, const struct dossier *dossier, size_t number)
{
    const struct dossier_job *job = &dossier->jobs.items[number];
    struct job_view view = {.html = html,
                            .arena = html->arena,
                            .job = job,
                            .study = &job->study,
                            .program = job->study.program,
                            .shown = job->shown,
                            .wording = wording_for(html->arena, job->study.program->profile),
                            .cpu_basis =
                                strcmp(study_cpu_basis(&job->study), "measured") ? ESTIMATED : MEASURED,
                            .number = number};
    view.detailed = choose_details(&view, dossier->all ? SIZE_MAX : USUAL_DETAIL_LIMIT / dossier->jobs.count);
    return view;
}

void view_section(const struct job_view *view, const char *id, const char *heading, const char *lead)
{
    html_section(view->html, view->number ? arena_format(view->arena, "%s-%zu", id, view->number + 1) : id,
                 view->job->file ? arena_format(view->arena, "%s: %s", heading, view->job->file) : heading,
                 lead);
}

const char *view_loop_name(const struct job_view *view, uint32_t loop)
{
    const struct program_loop *own = &view->program->loops.items[loop];
    return own->region ? own->region : wording_place(&view->wording, &own->source.place);
}

const char *view_loop_id(const struct job_view *view, uint32_t loop)
{
    return view->detailed[loop] ? arena_format(view->arena, "loop-%zu-%u", view->number + 1, loop) : NULL;
}

void view_put_loop(const struct job_view *view, uint32_t loop)
{
    enum { FUNCTION_WIDTH = 40 };
    const char *id = view_loop_id(view, loop), *name = view_loop_name(view, loop);
    const char *function =
        text_printable(view->arena, view->program->loops.items[loop].source.place.function);
    if (id)
        html_put(view->html, "<a href=\"#%s\">%s</a>", id, name);
    else
        html_put(view->html, "%s", name);
    html_put(view->html, " <small>%s</small>", text_shortened(view->arena, function, FUNCTION_WIDTH));
}
