#include "profile/scale/forecast.h"

#include "profile/scale/sums.h"
#include "profile/scale/trend.h"

#include <math.h>
#include <uthash.h>

/* What is known of all the series that are multiples of one. */
struct remembered {
    struct series unit; /* its values in the runs are the key */
    bool exact, has_trend;
    UT_hash_handle hh;
};

/* Whether the series is the same multiple of the anchor in every run, and two runs at least show it. */
static bool follow_anchor(const struct ladder *ladder, struct series *series, const struct series *anchor)
{
    size_t shown = 0;
    real factor = 0;
    for (size_t run = 0; run < ladder->run_count; run++) {
        double unit = anchor ? anchor->at[run] : 1;
        if (isnan(series->at[run]) || (series->at[run] == 0 && unit == 0))
            continue;
        real ratio = (real)series->at[run] / unit;
        if (!isfinite(ratio) || (shown++ && !nearly_equal(ratio, factor)))
            return false;
        factor = ratio;
    }
    if (shown < 2 && !(anchor && shown && factor == 1))
        return false;
    series->at[TARGET] = (double)(factor * (anchor ? anchor->at[TARGET] : 1));
    series->uncertainty = anchor && factor != 0 ? anchor->uncertainty : (struct uncertainty){0};
    return true;
}

/* Whether it is one anchor plus or minus another, as a loop's test runs once more for each call. */
static bool follow_pair(const struct ladder *ladder, struct series *series, struct anchors anchors,
                        double sign)
{
    const struct series *first = anchors.items[0], *second = first ? anchors.items[1] : NULL;
    if (!second)
        return false;
    for (size_t run = 0; run < ladder->run_count; run++)
        if (series->at[run] != first->at[run] + sign * second->at[run])
            return false;
    series->at[TARGET] = fmax(0, first->at[TARGET] + sign * second->at[TARGET]);
    series->uncertainty = uncertainty_join(first->uncertainty, second->uncertainty);
    return true;
}

static bool follow_anchors(const struct ladder *ladder, struct series *series, struct anchors anchors)
{
    for (size_t i = 0; i <= ANCHOR_LIMIT; i++) {
        if (follow_anchor(ladder, series, anchors.items[i]))
            return true;
        if (!anchors.items[i])
            break;
    }
    return follow_pair(ladder, series, anchors, 1) || follow_pair(ladder, series, anchors, -1);
}

/* Leaves out anchors that are multiples of an earlier one, or constant. */
static struct anchors distinct(const struct ladder *ladder, struct anchors anchors)
{
    struct anchors kept = {0};
    for (size_t i = 0, count = 0; anchors.items[i]; i++) {
        struct series trial = *anchors.items[i];
        if (!follow_anchors(ladder, &trial, kept))
            kept.items[count++] = anchors.items[i];
    }
    return kept;
}

static double common_factor(const struct ladder *ladder, const struct series *series)
{
    uint64_t factor = 0;
    for (size_t run = 0; run < ladder->run_count; run++)
        if (!isnan(series->at[run]))
            factor = common_divisor(factor, (uint64_t)fabs(series->at[run]));
    return factor ? copysign((double)factor, series->at[0]) : 1;
}

static struct remembered *recall(struct forecaster *forecaster, const struct series *series, double factor,
                                 struct anchors anchors)
{
    const struct ladder *ladder = forecaster->finder.ladder;
    struct series unit = {0};
    for (size_t run = 0; run < ladder->run_count; run++)
        unit.at[run] = isnan(series->at[run]) ? NAN : series->at[run] / factor + 0.0;
    struct remembered *known = NULL;
    size_t key_bytes = ladder->run_count * sizeof *unit.at;
    HASH_FIND(hh, forecaster->table, unit.at, key_bytes, known);
    if (known)
        return known;
    known = ARENA_NEW(forecaster->finder.arena, struct remembered, 1);
    known->unit = *series;
    known->exact = formula_forecast(&forecaster->finder, &known->unit, distinct(ladder, anchors));
    unit.at[TARGET] = known->unit.at[TARGET] / factor;
    unit.uncertainty = known->unit.uncertainty;
    known->unit = unit;
    HASH_ADD(hh, forecaster->table, unit.at, key_bytes, known);
    return known;
}

/* Noise in a few runs can look like a higher power of the size, which then multiplies the error. */
static void restrain(const struct forecaster *forecaster, struct series *series, const struct series *anchor)
{
    double most =
        forecaster->most_growth * (anchor && anchor->at[0] > 0 ? anchor->at[TARGET] / anchor->at[0] : 1);
    if (series->uncertainty.miss > DOUBTFUL_MISS && most > 0 && series->at[TARGET] / series->at[0] > most)
        series->at[TARGET] = series->at[0] * most;
}

static bool forecast_by(struct forecaster *forecaster, struct series *series, struct anchors anchors,
                        bool allow_trend)
{
    const struct ladder *ladder = forecaster->finder.ladder;
    if (!follow_anchors(ladder, series, anchors)) {
        double factor = common_factor(ladder, series);
        struct remembered *known = recall(forecaster, series, factor, anchors);
        if (!known->exact && !allow_trend)
            return false;
        if (!known->exact && !known->has_trend) {
            trend_forecast(ladder, &known->unit, distinct(ladder, anchors));
            restrain(forecaster, &known->unit, anchors.items[0]);
        }
        known->has_trend = !known->exact;
        series->at[TARGET] = known->unit.at[TARGET] * factor;
        series->uncertainty = known->unit.uncertainty;
    }
    series->at[TARGET] = round(series->at[TARGET]);
    return true;
}

bool forecast_exactly(struct forecaster *forecaster, struct series *series, struct anchors anchors)
{
    return forecast_by(forecaster, series, anchors, false);
}

void forecast(struct forecaster *forecaster, struct series *series, struct anchors anchors)
{
    forecast_by(forecaster, series, anchors, true);
}

void forecast_cap(const struct ladder *ladder, struct series *series, const struct series *ceiling)
{
    for (size_t run = 0; run < ladder->run_count; run++)
        if (series->at[run] > ceiling->at[run])
            return;
    series->at[TARGET] = fmin(series->at[TARGET], ceiling->at[TARGET]);
}

void forecaster_end(struct forecaster *forecaster)
{
    HASH_CLEAR(hh, forecaster->table);
}
