#include "model/decide/standings.h"

#include "model/projection/host_time.h"

#include <math.h>

static bool blame_job(const struct compared_job *job, struct error *error)
{
    if (!error->file[0])
        snprintf(error->file, sizeof error->file, "%s", job->file);
    return false;
}

static bool add_job(struct arena *arena, const struct compare_request *request, size_t index,
                    const struct standings *kernels_of, struct standings *standings, struct error *error)
{
    const struct compared_job *job = &request->jobs.items[index];
    if (isnan(program_cpu_seconds(job->profile))) {
        error_in(error, job->file, "the profile has no CPU times, so its jobs' times cannot be compared");
        return error_hint(error, "profile again with 'offgauge run --baseline'");
    }
    struct program *program = ARENA_NEW(arena, struct program, 1);
    offload_list offloads;
    if (!program_assuming(arena, job->profile, &request->what_if, program, error) ||
        !offloads_find(arena, program, request->offloads, &offloads, error))
        return blame_job(job, error);
    standings->contenders.items[CPU_CONTENDER].jobs[index].costs =
        costs_on_cpu(program_cpu_seconds(program->profile), &request->economics);
    for (size_t i = CPU_CONTENDER + 1; i < standings->contenders.count; i++) {
        const struct contender *contender = &standings->contenders.items[i];
        struct job_outcome *outcome = &contender->jobs[index];
        struct scenario scenario = {program, contender->target, request->options};
        if (kernels_of)
            offloads = kernels_of->contenders.items[i].jobs[index].projection.offloads;
        if (!project(arena, &scenario, offloads, &outcome->projection, error))
            return blame_job(job, error);
        outcome->costs = costs_on_gpu(&outcome->projection, contender->tariff, &request->economics);
    }
    return true;
}

static bool outcome_fits(const struct contender *contender, size_t job)
{
    return !contender->target || contender->jobs[job].projection.job.fits;
}

static bool outcome_used(const struct contender *contender, size_t job)
{
    return !contender->target || contender->jobs[job].projection.kernels.count;
}

static void add_up(const struct compare_request *request, struct contender *contender)
{
    contender->fits = true;
    for (size_t i = 0; i < request->jobs.count; i++) {
        const struct job_estimate *job = &contender->jobs[i].projection.job;
        job_costs_add(&contender->mean, &contender->jobs[i].costs, request->jobs.items[i].share);
        contender->device_bytes = fmax(contender->device_bytes, job->device_bytes);
        contender->cards_needed = fmax(contender->cards_needed, job->cards_needed);
        contender->fits &= outcome_fits(contender, i);
        contender->used |= outcome_used(contender, i);
    }
    contender->eligible =
        contender->fits && contender->used && !isnan(contender->mean.by[request->criterion].value);
}

/* The best eligible contender but `other`, or else `other`. */
static size_t best_but(const struct standings *standings, enum criterion by, size_t other)
{
    const struct contender *contenders = standings->contenders.items;
    size_t best = other;
    for (size_t i = 0; i < standings->contenders.count; i++)
        if (i != other && contenders[i].eligible &&
            (best == other || contenders[i].mean.by[by].value < contenders[best].mean.by[by].value))
            best = i;
    return best;
}

static size_t job_winner(const struct standings *standings, enum criterion by, size_t job)
{
    const struct contender *contenders = standings->contenders.items;
    size_t best = CPU_CONTENDER;
    for (size_t i = 0; i < standings->contenders.count; i++)
        if (outcome_fits(&contenders[i], job) && outcome_used(&contenders[i], job) &&
            contenders[i].jobs[job].costs.by[by].value < contenders[best].jobs[job].costs.by[by].value)
            best = i;
    return best;
}

static void rank(struct arena *arena, const struct compare_request *request, struct standings *standings)
{
    enum criterion by = request->criterion;
    const struct contender *contenders = standings->contenders.items;
    LIST_EACH (contender, standings->contenders) {
        contender->speedup =
            contenders[CPU_CONTENDER].mean.by[BY_TIME].value / contender->mean.by[BY_TIME].value;
    }
    standings->winner = best_but(standings, by, SIZE_MAX);
    standings->runner_up = best_but(standings, by, standings->winner);
    LIST_EACH (contender, standings->contenders)
        contender->tied = contender->eligible &&
                          contender->mean.by[by].low <= contenders[standings->winner].mean.by[by].high;
    standings->job_winners = ARENA_NEW(arena, size_t, request->jobs.count);
    for (size_t job = 0; job < request->jobs.count; job++)
        standings->job_winners[job] = job_winner(standings, by, job);
}

bool standings_of(struct arena *arena, const struct compare_request *request,
                  const struct standings *kernels_of, struct standings *standings, struct error *error)
{
    *standings = (struct standings){0};
    LIST_PUSH(arena, standings->contenders)->tariff = request->economics.host;
    LIST_EACH (offer, request->offers)
        *LIST_PUSH(arena, standings->contenders) =
            (struct contender){.target = offer->target, .tariff = offer->tariff};
    LIST_EACH (contender, standings->contenders)
        contender->jobs = ARENA_NEW(arena, struct job_outcome, request->jobs.count);
    for (size_t job = 0; job < request->jobs.count; job++)
        if (!add_job(arena, request, job, kernels_of, standings, error))
            return false;
    LIST_EACH (contender, standings->contenders)
        add_up(request, contender);
    if (!standings->contenders.items[CPU_CONTENDER].eligible)
        return error_set(error, "the CPU's figure is unknown, so there is nothing to compare with");
    rank(arena, request, standings);
    return true;
}
