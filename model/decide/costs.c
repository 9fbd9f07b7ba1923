#include "model/decide/costs.h"

#include <math.h>

static const double seconds_per_hour = 3600, hours_per_year = 365.25 * 24, joules_per_kwh = 3.6e6;

static struct ranged times(struct ranged figure, double factor)
{
    return (struct ranged){figure.value * factor, figure.low * factor, figure.high * factor};
}

static struct ranged plus(struct ranged a, struct ranged b)
{
    return (struct ranged){a.value + b.value, a.low + b.low, a.high + b.high};
}

static struct ranged money(const struct job_costs *costs, struct tariff machine,
                           const struct economics *economics)
{
    if (machine.kind != TARIFF_PURCHASE)
        return times(costs->by[BY_TIME],
                     machine.kind == TARIFF_HOURLY ? machine.amount / seconds_per_hour : NAN);
    double used_seconds = economics->years * hours_per_year * seconds_per_hour * economics->utilization;
    struct ranged written_off = times(costs->by[BY_TIME], machine.amount / used_seconds);
    if (!economics->price_per_kwh)
        return written_off;
    return plus(written_off, times(costs->by[BY_ENERGY], economics->price_per_kwh / joules_per_kwh));
}

static struct job_costs costs_of(struct ranged seconds, struct ranged card_joules, struct tariff machine,
                                 const struct economics *economics)
{
    struct job_costs costs = {.by[BY_TIME] = seconds, .card_joules = card_joules};
    costs.by[BY_ENERGY] = plus(times(seconds, economics->host_watts), card_joules);
    costs.by[BY_COST] = money(&costs, machine, economics);
    return costs;
}

struct job_costs costs_on_cpu(double seconds, const struct economics *economics)
{
    return costs_of((struct ranged){seconds, seconds, seconds}, (struct ranged){0}, economics->host,
                    economics);
}

struct job_costs costs_on_gpu(const struct projection *projection, struct tariff card,
                              const struct economics *economics)
{
    const struct job_estimate *job = &projection->job;
    double cards = fmax(job->gpus, 1);
    /* A card draws its rated power while it works; at least in its kernels, and at most throughout. */
    struct ranged drawing_seconds = {
        job->offloaded_seconds, fmin(job->kernel_seconds, job->offloaded_low_seconds), job->high_seconds};
    struct tariff machine = {card.kind, cards * card.amount +
                                            (card.kind == TARIFF_PURCHASE ? economics->host.amount : 0)};
    return costs_of((struct ranged){job->projected_seconds, job->low_seconds, job->high_seconds},
                    times(drawing_seconds, cards * projection->scenario.target->board_power), machine,
                    economics);
}

void job_costs_add(struct job_costs *sum, const struct job_costs *more, double share)
{
    for (int by = 0; by < CRITERION_COUNT; by++)
        sum->by[by] = plus(sum->by[by], times(more->by[by], share));
    sum->card_joules = plus(sum->card_joules, times(more->card_joules, share));
}
