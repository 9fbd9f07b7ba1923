/* A comparison as JSON, and as CSV from the same objects. docs/compare.md lists the fields. */
#include "report/compare.h"
#include "report/csv.h"
#include "report/json.h"

#include <math.h>

static json_t *json_ranged(struct ranged figure)
{
    return json_pack("{so so so}", "estimate", json_figure(figure.value), "low", json_figure(figure.low),
                     "high", json_figure(figure.high));
}

static json_t *json_name(struct arena *arena, const struct comparison *comparison, size_t contender)
{
    return json_text(arena, contender_name(comparison, contender));
}

static void put_costs(json_t *object, const struct job_costs *costs)
{
    json_put(object, "seconds", json_ranged(costs->by[BY_TIME]));
    json_put(object, "joules", json_ranged(costs->by[BY_ENERGY]));
    json_put(object, "card_joules", json_ranged(costs->card_joules));
    json_put(object, "cost", json_ranged(costs->by[BY_COST]));
}

static json_t *json_amount(struct tariff tariff, enum tariff_kind kind)
{
    return json_figure(tariff.kind == kind ? tariff.amount : NAN);
}

static json_t *json_contender(struct arena *arena, const struct comparison *comparison, size_t index)
{
    const struct contender *contender = &comparison->standings.contenders.items[index];
    json_t *object = json_object(), *jobs = json_array();
    for (size_t i = 0; i < comparison->request.jobs.count; i++) {
        json_t *job = json_object();
        put_costs(job, &contender->jobs[i].costs);
        json_put(job, "kernels", json_count(contender->jobs[i].projection.kernels.count));
        json_put(job, "fits", json_boolean(!contender->target || contender->jobs[i].projection.job.fits));
        json_array_append_new(jobs, job);
    }
    json_put(object, "name", json_name(arena, comparison, index));
    json_put(object, "winner", json_boolean(index == comparison->standings.winner));
    json_put(object, "tied", json_boolean(contender->tied && index != comparison->standings.winner));
    json_put(object, "ranked", json_boolean(contender->eligible));
    put_costs(object, &contender->mean);
    json_put(object, "speedup", json_figure(contender->speedup));
    json_put(object, "fits", json_boolean(contender->fits));
    json_put(object, "device_bytes", json_rounded_count(contender->device_bytes));
    json_put(object, "memory_bytes",
             json_rounded_count(contender->target ? contender->target->memory_size : NAN));
    json_put(object, "cards_needed", json_rounded_count(contender->cards_needed));
    json_put(object, "price", json_amount(contender->tariff, TARIFF_PURCHASE));
    json_put(object, "hourly", json_amount(contender->tariff, TARIFF_HOURLY));
    json_put(object, "jobs", jobs);
    return object;
}

static json_t *json_contenders(struct arena *arena, const struct comparison *comparison)
{
    json_t *array = json_array();
    for (size_t i = 0; i < comparison->standings.contenders.count; i++)
        json_array_append_new(array, json_contender(arena, comparison, i));
    return array;
}

static json_t *json_jobs(struct arena *arena, const struct comparison *comparison)
{
    json_t *array = json_array();
    for (size_t i = 0; i < comparison->request.jobs.count; i++) {
        const struct compared_job *job = &comparison->request.jobs.items[i];
        json_array_append_new(
            array, json_pack("{so so so so}", "profile", json_text(arena, job->file), "command",
                             json_texts(arena, job->profile->command.items, job->profile->command.count),
                             "share", json_figure(job->share), "winner",
                             json_name(arena, comparison, comparison->standings.job_winners[i])));
    }
    return array;
}

static json_t *json_sensitivities(struct arena *arena, const struct comparison *comparison)
{
    json_t *array = json_array();
    LIST_EACH (sensitivity, comparison->sensitivities)
        json_array_append_new(
            array, json_pack("{ss ss so sb so so so}", "assumption", sensitivity->assumption, "option",
                             sensitivity->option, "winner", json_name(arena, comparison, sensitivity->winner),
                             "overturns", sensitivity->overturns, "figure", json_figure(sensitivity->figure),
                             "speedup", json_figure(sensitivity->speedup), "influence",
                             json_figure(sensitivity->influence)));
    return array;
}

static json_t *json_tipping_points(struct arena *arena, const struct comparison *comparison)
{
    json_t *array = json_array();
    LIST_EACH (point, comparison->tipping_points) {
        bool price = point->kind == TIPPING_PRICE;
        json_array_append_new(
            array, json_pack("{ss so so so so}", "kind", price ? "price" : "share", "of",
                             price ? json_name(arena, comparison, point->subject)
                                   : json_text(arena, comparison->request.jobs.items[point->subject].file),
                             "value", json_figure(point->value), "winner",
                             json_name(arena, comparison, point->winner), "text",
                             json_text(arena, tipping_point_text(arena, comparison, point))));
    }
    return array;
}

static json_t *json_economics(const struct economics *economics)
{
    bool bought = economics->host.kind == TARIFF_PURCHASE;
    return json_pack("{so so so so}", "cpu_watts", json_figure(economics->host_watts), "years",
                     json_figure(bought ? economics->years : NAN), "utilization",
                     json_figure(bought ? economics->utilization : NAN), "energy_price",
                     json_figure(economics->price_per_kwh ? economics->price_per_kwh : NAN));
}

void report_compare_json(struct arena *arena, const struct comparison *comparison, const struct study *first,
                         FILE *stream)
{
    sentence_list warnings = comparison_warnings(arena, comparison);
    const struct standings *standings = &comparison->standings;
    size_t tied = 0;
    LIST_EACH (contender, standings->contenders)
        tied += contender->tied;
    json_t *report = json_object();
    json_put(report, "version", json_integer(JSON_REPORT_VERSION));
    json_put(report, "answer", json_text(arena, comparison_answer(arena, comparison)));
    json_put(report, "by", json_string(criterion_names[comparison->request.criterion]));
    json_put(report, "winner", json_name(arena, comparison, standings->winner));
    json_put(report, "tie", json_boolean(tied > 1));
    json_put(report, "warnings", json_texts(arena, warnings.items, warnings.count));
    json_put(report, "assumptions", study_assumptions_json(arena, first));
    json_put(report, "cpu_basis", json_string(comparison_cpu_basis(comparison, first)));
    json_put(report, "economics", json_economics(&comparison->request.economics));
    json_put(report, "jobs", json_jobs(arena, comparison));
    json_put(report, "contenders", json_contenders(arena, comparison));
    json_put(report, "sensitivities", json_sensitivities(arena, comparison));
    json_put(report, "tipping_points", json_tipping_points(arena, comparison));
    json_print(report, stream);
}

void report_compare_csv(struct arena *arena, const struct comparison *comparison, FILE *stream)
{
    static const char *const keys[] = {"name",
                                       "winner",
                                       "tied",
                                       "ranked",
                                       "seconds.estimate",
                                       "seconds.low",
                                       "seconds.high",
                                       "speedup",
                                       "fits",
                                       "device_bytes",
                                       "memory_bytes",
                                       "cards_needed",
                                       "joules.estimate",
                                       "joules.low",
                                       "joules.high",
                                       "card_joules.estimate",
                                       "cost.estimate",
                                       "cost.low",
                                       "cost.high",
                                       NULL};
    json_t *rows = json_contenders(arena, comparison);
    csv_print_objects(rows, NULL, keys, stream);
    json_decref(rows);
}
