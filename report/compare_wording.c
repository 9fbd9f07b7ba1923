#include "profile/scale/label.h"
#include "report/compare.h"

#include <math.h>
#include <string.h>

/* An assumption that moves the figures by less than this factor is not worth a line. */
static const double notable_influence = 1.02;

const char *const criterion_names[CRITERION_COUNT + 1] = {
    [BY_TIME] = "time", [BY_COST] = "cost", [BY_ENERGY] = "energy"};

const char *contender_name(const struct comparison *comparison, size_t contender)
{
    const struct target *target = comparison->standings.contenders.items[contender].target;
    return target ? target->name : "cpu";
}

/* Three significant digits or more, and never an exponent. */
static const char *plain_number(struct arena *arena, double number)
{
    enum { DIGITS = 3, MOST_DECIMALS = 12 };
    double decimals = number > 0 ? DIGITS - 1 - floor(log10(number)) : 0;
    return arena_format(arena, "%.*f", (int)fmin(fmax(decimals, 0), MOST_DECIMALS), number);
}

static const char *joules_text(struct arena *arena, double joules)
{
    static const char *const units[] = {"J", "kJ", "MJ", "GJ"};
    size_t unit = 0;
    for (; joules >= 1000 && unit + 1 < ARRAY_LENGTH(units); unit++)
        joules /= 1000;
    return arena_format(arena, "%s %s", plain_number(arena, joules), units[unit]);
}

static double costed_jobs(const struct comparison *comparison)
{
    double least = INFINITY;
    LIST_EACH (contender, comparison->standings.contenders)
        if (contender->mean.by[BY_COST].value > 0)
            least = fmin(least, contender->mean.by[BY_COST].value);
    return least >= 1e-2 ? 1 : least >= 1e-5 ? 1e3 : 1e6;
}

const char *comparison_costed_jobs(struct arena *arena, const struct comparison *comparison)
{
    double jobs = costed_jobs(comparison);
    return jobs > 1 ? text_counted(arena, jobs, "job", "jobs") : "a job";
}

const char *criterion_text(struct arena *arena, const struct comparison *comparison, enum criterion criterion,
                           double figure)
{
    if (isnan(figure) || criterion == BY_TIME)
        return text_seconds(arena, figure);
    return criterion == BY_COST ? plain_number(arena, figure * costed_jobs(comparison))
                                : joules_text(arena, figure);
}

static const char *in_words(const struct comparison *comparison, size_t contender)
{
    return contender == CPU_CONTENDER ? "staying on the CPU" : contender_name(comparison, contender);
}

static const char *figure_text(struct arena *arena, const struct comparison *comparison, size_t contender)
{
    enum criterion by = comparison->request.criterion;
    return criterion_text(arena, comparison, by,
                          comparison->standings.contenders.items[contender].mean.by[by].value);
}

const char *comparison_cpu_basis(const struct comparison *comparison, const struct study *first)
{
    struct study study = *first;
    for (size_t job = 0; job < comparison->request.jobs.count; job++)
        if (profile_is_scaled(comparison->request.jobs.items[job].profile))
            study.program = comparison->standings.contenders.items[CPU_CONTENDER + 1]
                                .jobs[job]
                                .projection.scenario.program;
    return study_cpu_basis(&study);
}

/* Where no card is ranked, what is unknown must not read as a verdict against them all. */
static const char *answer_without_cards(const struct comparison *comparison)
{
    bool undecided = false;
    LIST_EACH (contender, comparison->standings.contenders) {
        if (contender->target && contender->fits && contender->used)
            return "No GPU can be ranked: the power of those that could run the job is unknown.";
        for (size_t job = 0; job < comparison->request.jobs.count; job++)
            undecided |= contender->jobs[job].projection.undecided.count > 0;
    }
    return undecided ? "Undecided: none of these GPUs both holds the data and has a loop that is known to be "
                       "worth offloading, but hot loops could not be judged."
                     : "Stay on the CPU: none of these GPUs both holds the data and has a loop that is worth "
                       "offloading.";
}

const char *comparison_answer(struct arena *arena, const struct comparison *comparison)
{
    static const char *const best[CRITERION_COUNT] = {
        [BY_TIME] = "fastest", [BY_COST] = "cheapest", [BY_ENERGY] = "least energy"};
    const struct standings *standings = &comparison->standings;
    const char *quality = best[comparison->request.criterion], *tied = "";
    const char *job = comparison->request.jobs.count > 1 ? "the mean job" : "the job";
    if (comparison->request.criterion == BY_COST && costed_jobs(comparison) > 1)
        job = comparison_costed_jobs(arena, comparison);
    for (size_t i = 0; i < standings->contenders.count; i++)
        if (standings->contenders.items[i].tied && i != standings->winner)
            tied = text_join(
                arena, tied, " and ",
                arena_format(arena, "%s (%s)", in_words(comparison, i), figure_text(arena, comparison, i)));
    const char *winner = in_words(comparison, standings->winner),
               *figure = figure_text(arena, comparison, standings->winner);
    if (standings->winner == standings->runner_up)
        return answer_without_cards(comparison);
    if (*tied)
        return arena_format(arena, "A tie for %s: the range of %s (an estimated %s for %s) overlaps with %s.",
                            quality, winner, figure, job, tied);
    return arena_format(arena, "The %s is %s: %s%s for %s, against %s for %s.",
                        comparison->request.criterion == BY_ENERGY ? "most frugal" : quality, winner,
                        standings->winner == CPU_CONTENDER ? "" : "an estimated ", figure, job,
                        figure_text(arena, comparison, standings->runner_up),
                        in_words(comparison, standings->runner_up));
}

const char *tipping_point_text(struct arena *arena, const struct comparison *comparison,
                               const struct tipping_point *point)
{
    const char *winner = in_words(comparison, point->winner);
    if (point->kind == TIPPING_SHARE)
        return arena_format(arena, "%s leads if %s is over %s of the runs (now %s)", winner,
                            comparison->request.jobs.items[point->subject].file,
                            text_percent(arena, point->value),
                            text_percent(arena, comparison->request.jobs.items[point->subject].share));
    struct tariff tariff = comparison->standings.contenders.items[point->subject].tariff;
    return arena_format(arena, "%s leads if %s costs %s %s%s (now %s)", winner,
                        point->subject == point->winner ? "it" : contender_name(comparison, point->subject),
                        point->subject == point->winner ? "under" : "over", plain_number(arena, point->value),
                        tariff.kind == TARIFF_HOURLY ? " an hour" : "", plain_number(arena, tariff.amount));
}

const char *contender_memory_text(struct arena *arena, const struct contender *contender)
{
    if (!contender->target || !contender->used)
        return contender->target ? "unused" : "";
    if (!contender->fits)
        return arena_format(arena, "needs %s", text_counted(arena, contender->cards_needed, "card", "cards"));
    return arena_format(arena, "%s used",
                        text_percent(arena, contender->device_bytes / contender->target->memory_size));
}

bool sensitivity_matters(const struct sensitivity *sensitivity)
{
    return sensitivity->overturns || sensitivity->influence >= notable_influence;
}

const char *sensitivity_text(struct arena *arena, const struct comparison *comparison,
                             const struct sensitivity *sensitivity)
{
    enum criterion by = comparison->request.criterion;
    size_t winner = comparison->standings.winner;
    const char *verdict =
        sensitivity->winner == winner
            ? "still leads"
            : arena_format(arena, sensitivity->overturns ? "loses to %s" : "ties with %s, which leads",
                           contender_name(comparison, sensitivity->winner));
    const char *speedup = winner == CPU_CONTENDER ? ""
                                                  : arena_format(arena, ", speed-up %s",
                                                                 text_factor(arena, sensitivity->speedup));
    return arena_format(arena, "If %s (%s), %s (%s %s%s) %s.", sensitivity->assumption, sensitivity->option,
                        contender_name(comparison, winner), criterion_names[by],
                        criterion_text(arena, comparison, by, sensitivity->figure), speedup, verdict);
}

const char *comparison_cost_basis(struct arena *arena, const struct comparison *comparison)
{
    const struct economics *economics = &comparison->request.economics;
    if (economics->host.kind == TARIFF_NONE)
        return "unknown: --price or --hourly gives it";
    if (economics->host.kind == TARIFF_HOURLY)
        return "the job's time at each machine's hourly price";
    return arena_format(arena, "host and card written off over %g years at %s use, %s", economics->years,
                        text_percent(arena, economics->utilization),
                        economics->price_per_kwh
                            ? arena_format(arena, "and electricity at %g a kWh", economics->price_per_kwh)
                            : "without electricity");
}

static void add_job_warnings(struct arena *arena, const struct comparison *comparison, size_t index,
                             sentence_list *warnings)
{
    const struct compared_job *job = &comparison->request.jobs.items[index];
    const struct standings *standings = &comparison->standings;
    if (job->profile->partial)
        sentences_add(arena, warnings, arena_format(arena, "%s: %s", job->file, partial_profile_text));
    if (profile_is_scaled(job->profile))
        sentences_add(arena, warnings,
                      arena_format(arena, "%s: %s", job->file, scaling_label(arena, job->profile)));
    LIST_EACH (warning, job->profile->warnings)
        sentences_add(arena, warnings, arena_format(arena, "%s: %s", job->file, *warning));
    struct wording wording = wording_for(
        arena,
        standings->contenders.items[CPU_CONTENDER + 1].jobs[index].projection.scenario.program->profile);
    for (size_t i = CPU_CONTENDER + 1; i < standings->contenders.count; i++) {
        const struct projection *projection = &standings->contenders.items[i].jobs[index].projection;
        sentence_list own = advice_warnings(&wording, projection);
        LIST_EACH (warning, own)
            sentences_add(arena, warnings, *warning);
        if (i == standings->winner &&
            projection->job.startup_seconds > NOTABLE_STARTUP * projection->job.projected_seconds)
            sentences_add(
                arena, warnings,
                arena_format(arena, "%s is so short that starting the device (%s, left out here) matters%s.",
                             job->file, text_seconds(arena, projection->job.startup_seconds),
                             projection->job.phases.steps && !profile_has_regions(job->profile)
                                 ? "; --steps makes it longer"
                                 : ""));
    }
}

sentence_list comparison_warnings(struct arena *arena, const struct comparison *comparison)
{
    const struct compare_request *request = &comparison->request;
    sentence_list warnings = {0};
    for (size_t job = 0; job < request->jobs.count; job++) {
        add_job_warnings(arena, comparison, job, &warnings);
        const struct cpu_timing *own = &request->jobs.items[job].profile->cpu,
                                *first = &request->jobs.items[0].profile->cpu;
        if (strcmp(own->model, first->model) != 0 || own->threads != first->threads)
            sentences_add(
                arena, &warnings,
                "The jobs were timed on different CPUs or numbers of threads, which the row for the CPU "
                "mixes.");
    }
    LIST_EACH (contender, comparison->standings.contenders)
        if (contender->target && isnan(contender->mean.by[request->criterion].value))
            sentences_add(
                arena, &warnings,
                arena_format(
                    arena, "%s has no board_power, so it is not ranked: give one with --set or in its file.",
                    contender->target->name));
    return warnings;
}
