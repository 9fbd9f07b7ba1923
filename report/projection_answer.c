/* The sentences that a projection's report leads with. */
#include "report/advice.h"
#include "report/projection.h"
#include "report/text.h"

#include <math.h>

const struct projection *study_best(const struct study *study)
{
    const struct projection *best = study->projections.items;
    LIST_EACH (projection, study->projections)
        if (projection->job.fits != best->job.fits
                ? projection->job.fits
                : projection->job.planned_seconds < best->job.planned_seconds)
            best = projection;
    return best;
}

const char *study_cpu_time(struct arena *arena, const struct study *study)
{
    const char *text =
        arena_format(arena, "%s %s", text_seconds(arena, study->projections.items[0].job.cpu_seconds),
                     study_cpu_basis(study));
    if (study->what_if.cpu_speedup || study->what_if.cpu_loop_speedup)
        return arena_format(arena, "%s for the CPU", text);
    return arena_format(
        arena, "%s on %s", text,
        text_counted(arena, study->program->profile->cpu.threads, "CPU thread", "CPU threads"));
}

static const char *change_in_speed(struct arena *arena, double speedup)
{
    return arena_format(arena, "%s %s", text_factor(arena, fmax(speedup, 1 / speedup)),
                        speedup >= 1 ? "faster" : "slower");
}

static const char *devices(struct arena *arena, const struct projection *projection)
{
    const char *name = projection->scenario.target->name;
    return projection->job.gpus > 1 ? arena_format(arena, "%u x %s", projection->job.gpus, name) : name;
}

static const char *kernels_counted(struct arena *arena, const struct projection *projection)
{
    double loops = 0, calls = 0;
    LIST_EACH (kernel, projection->kernels)
        ++*(projection->outcomes[*kernel].price.method == PRICING_LIBRARY ? &calls : &loops);
    bool regions = profile_has_regions(projection->scenario.program->profile);
    const char *text =
        loops ? text_counted(arena, loops, regions ? "region" : "loop", regions ? "regions" : "loops") : "";
    return calls ? text_join(arena, text, " and ", text_counted(arena, calls, "BLAS call", "BLAS calls"))
                 : text;
}

static const char *timed_answer(struct arena *arena, const struct study *study, const struct projection *best)
{
    const struct job_estimate *job = &best->job;
    const char *text =
        arena_format(arena, "%san estimated %s with %s on %s: %s, against %s.",
                     profile_has_regions(study->program->profile) ? "at best " : "",
                     change_in_speed(arena, job->speedup), kernels_counted(arena, best), devices(arena, best),
                     text_seconds(arena, job->projected_seconds), study_cpu_time(arena, study));
    if (job->speedup > 1 && job->high_seconds >= job->cpu_seconds)
        text = arena_format(arena, "%s That gain is within the estimate's error.", text);
    double once_seconds = job->startup_seconds + job->cold_seconds;
    if (once_seconds < NOTABLE_STARTUP * job->projected_seconds)
        return text;
    return arena_format(arena, "%s Starting the device adds %s, so a run as short as this one is %s.", text,
                        text_seconds(arena, once_seconds), change_in_speed(arena, job->speedup_with_startup));
}

static const char *caveat(struct arena *arena, const struct projection *best)
{
    LIST_EACH (kernel, best->kernels)
        if (best->outcomes[*kernel].unsafe_loop != NO_LOOP)
            return " This holds only if the loops below that cannot run on threads are rewritten so that "
                   "they can.";
    return best->job.fits
               ? ""
               : arena_format(arena, " But the job does not fit the device's memory: it needs at least %s.",
                              text_counted(arena, best->job.cards_needed, "card", "cards"));
}

static const char *no_kernels(struct arena *arena, const struct study *study, const struct projection *best)
{
    bool anywhere = false;
    LIST_EACH (projection, study->projections)
        anywhere |= projection->kernels.count > 0;
    return arena_format(arena, "no %s is %sworth offloading to %s%s.",
                        profile_has_regions(study->program->profile) ? "region" : "loop",
                        best->undecided.count ? "known to be " : "",
                        study->projections.count > 1 && !anywhere ? "any of these GPUs"
                                                                  : best->scenario.target->name,
                        isnan(best->job.cpu_seconds) ? ", judged without CPU times" : "");
}

const char *study_answer(struct arena *arena, const struct study *study)
{
    const struct projection *best = study_best(study);
    if (!best->kernels.count)
        return no_kernels(arena, study, best);
    if (!isnan(best->job.cpu_seconds))
        return arena_format(arena, "%s%s", timed_answer(arena, study, best), caveat(arena, best));
    return arena_format(arena,
                        "on %s, %s would take an estimated %s with launches and transfers. The speed-up is "
                        "unknown, since the profile has no CPU times.%s",
                        devices(arena, best), kernels_counted(arena, best),
                        text_seconds(arena, best->job.offloaded_seconds), caveat(arena, best));
}
