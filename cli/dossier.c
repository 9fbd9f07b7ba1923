#include "cli/dossier.h"

#include <math.h>

/* Each assumption and each point of a sweep prices every kernel again, so past this many they are left out.
 */
enum { KERNEL_LIMIT = 500, SWEEP_POINTS = 5 };

static bool can_vary(const struct projection *projection)
{
    return projection->kernels.count && projection->kernels.count <= KERNEL_LIMIT;
}

static void add_sweep(struct arena *arena, const struct project_settings *settings,
                      const struct profile *profile, const char *key, struct dossier *dossier)
{
    struct error ignored;
    struct scale_run *run = ARENA_NEW(arena, struct scale_run, 1);
    struct sweep_request *request = ARENA_NEW(arena, struct sweep_request, 1);
    *run = (struct scale_run){.file = "", .profile = profile};
    *request = (struct sweep_request){.field = target_field_find(key, &ignored),
                                      .scaling = {.runs = run, .run_count = 1},
                                      .points = SWEEP_POINTS,
                                      .clamp = true,
                                      .options = settings->options,
                                      .what_if = settings->what_if,
                                      .offloads = settings->offloads};
    *LIST_PUSH(arena, request->values) = (struct axis_value){0.25, true};
    *LIST_PUSH(arena, request->values) = (struct axis_value){4, true};
    const struct dossier_job *job = dossier->jobs.items;
    struct sweep_study study = {request, .study = job->study};
    if (sweep_target(arena, request, job->shown->scenario.target, LIST_PUSH(arena, study.sweeps), &ignored))
        *LIST_PUSH(arena, dossier->sweeps) = study;
}

static void add_sweeps(struct arena *arena, const struct project_settings *settings,
                       const struct profile *profile, struct dossier *dossier)
{
    const struct projection *shown = dossier->jobs.items->shown;
    if (!can_vary(shown))
        return;
    add_sweep(arena, settings, profile, "dram_bandwidth", dossier);
    add_sweep(arena, settings, profile, "clock", dossier);
    if (!shown->scenario.target->integrated)
        add_sweep(arena, settings, profile,
                  settings->options.memory == MEMORY_PINNED ? "pinned_to_device" : "pageable_to_device",
                  dossier);
}

/* By time alone. NULL where the profile allows none. */
static const struct comparison *comparison_of(struct arena *arena, const struct project_settings *settings,
                                              const struct profile *profile)
{
    struct compare_request request = {.options = settings->options,
                                      .what_if = settings->what_if,
                                      .offloads = settings->offloads,
                                      .economics = {.host_watts = NAN},
                                      .criterion = BY_TIME};
    *LIST_PUSH(arena, request.jobs) = (struct compared_job){"", profile, 1};
    LIST_EACH (target, settings->targets)
        *LIST_PUSH(arena, request.offers) = (struct offer){.target = target};
    struct comparison *comparison = ARENA_NEW(arena, struct comparison, 1);
    struct error ignored;
    return compare(arena, &request, comparison, &ignored) ? comparison : NULL;
}

struct dossier dossier_of_study(struct arena *arena, const struct project_settings *settings,
                                const struct profile *profile, const struct study *study)
{
    struct dossier dossier = {.all = settings->output.all};
    const struct projection *best = study_best(study);
    *LIST_PUSH(arena, dossier.jobs) = (struct dossier_job){.study = *study, .shown = best};
    if (can_vary(best))
        dossier.comparison = comparison_of(arena, settings, profile);
    add_sweeps(arena, settings, profile, &dossier);
    return dossier;
}

struct dossier dossier_of_comparison(struct arena *arena, const struct project_settings *settings,
                                     const struct comparison *comparison)
{
    struct dossier dossier = {.comparison = comparison, .purchase = true, .all = settings->output.all};
    const struct standings *standings = &comparison->standings;
    size_t card = standings->winner == CPU_CONTENDER ? standings->runner_up : standings->winner;
    for (size_t i = 0; i < comparison->request.jobs.count; i++) {
        struct dossier_job *job = LIST_PUSH(arena, dossier.jobs);
        job->file = comparison->request.jobs.count > 1 ? comparison->request.jobs.items[i].file : NULL;
        job->study = project_compared_study(arena, settings, comparison, i);
        job->shown =
            card == CPU_CONTENDER ? study_best(&job->study) : &job->study.projections.items[card - 1];
    }
    if (dossier.jobs.count == 1)
        add_sweeps(arena, settings, comparison->request.jobs.items->profile, &dossier);
    return dossier;
}
