#include "profile/scale/trend.h"

#include "profile/scale/squares.h"

#include <math.h>

enum correction { CORRECTION_NONE, CORRECTION_RECIPROCAL, CORRECTION_LOGARITHM };

/* c x n^k x (1 + d x correction(n)), with k a multiple of `exponent_step`; or with k free, if that is 0. */
static const struct law {
    double exponent_step;
    enum correction correction;
    double
        handicap; /* its error is multiplied by this, so that a plainer law wins unless it is clearly worse */
} laws[] = {
    {1, CORRECTION_NONE, 1},       {1, CORRECTION_RECIPROCAL, 1.5}, {0.5, CORRECTION_NONE, 1.5},
    {1.0 / 3, CORRECTION_NONE, 2}, {1, CORRECTION_LOGARITHM, 2.5},  {0, CORRECTION_NONE, 2.5},
};

/* Errors below this do not tell one law from another. */
static const double NOISE = 1e-3;
static const double HANDICAP_PER_ANCHOR = 1.1;
/* A law whose handicapped error is within this factor of the best one's is a rival. */
static const double RIVAL_FACTOR = 1.5;

struct problem {
    const struct ladder *ladder;
    struct points points;
    real values[RUN_LIMIT]; /* over the anchor, and positive */
    real sizes[AXIS_LIMIT][POINTS], logarithms[AXIS_LIMIT][POINTS];
    real exponents[AXIS_LIMIT]; /* of the best power law */
};

/* A law as a linear fit: of the values' logarithms where the exponent is free. */
struct linear_form {
    real columns[1 + AXIS_LIMIT][POINTS], values[RUN_LIMIT], weights[RUN_LIMIT];
    size_t column_count;
    bool logarithmic;
};

struct candidate {
    double value, miss, score;
};

static void form_power_law(const struct problem *problem, struct linear_form *form)
{
    form->logarithmic = true;
    form->column_count = 1 + problem->ladder->axis_count;
    for (size_t point = 0; point < POINTS; point++) {
        form->columns[0][point] = 1;
        for (size_t axis = 0; axis < problem->ladder->axis_count; axis++)
            form->columns[1 + axis][point] = problem->logarithms[axis][point];
    }
    for (size_t i = 0; i < problem->points.count; i++) {
        size_t run = problem->points.runs[i];
        form->values[run] = log((double)problem->values[run]);
        form->weights[run] = problem->ladder->weights[run];
    }
}

static void form_point(const struct problem *problem, const struct law *law, size_t point,
                       struct linear_form *form)
{
    size_t axes = problem->ladder->axis_count;
    real logarithm = 0;
    for (size_t axis = 0; axis < axes; axis++)
        logarithm += roundl(problem->exponents[axis] / law->exponent_step) * law->exponent_step *
                     problem->logarithms[axis][point];
    real power = form->columns[0][point] = exp((double)logarithm);
    for (size_t axis = 0; axis < axes; axis++)
        form->columns[1 + axis][point] = law->correction == CORRECTION_LOGARITHM
                                             ? power * problem->logarithms[axis][point]
                                             : power / problem->sizes[axis][point];
}

static void form_law(const struct problem *problem, const struct law *law, struct linear_form *form)
{
    if (law->exponent_step == 0) {
        form_power_law(problem, form);
        return;
    }
    form->logarithmic = false;
    form->column_count = law->correction == CORRECTION_NONE ? 1 : 1 + problem->ladder->axis_count;
    form_point(problem, law, TARGET, form);
    for (size_t i = 0; i < problem->points.count; i++) {
        size_t run = problem->points.runs[i];
        form_point(problem, law, run, form);
        form->values[run] = problem->values[run];
        form->weights[run] = problem->ladder->weights[run] / problem->values[run];
    }
}

/* Fills a coefficient for each column; 0 for one that these runs cannot tell from the others. */
static void fit(const struct linear_form *form, const struct points *points, real *coefficients)
{
    struct squares squares;
    bool added[1 + AXIS_LIMIT];
    real solution[COLUMN_LIMIT] = {0};
    squares_start(&squares, points, form->weights);
    for (size_t j = 0; j < form->column_count; j++)
        added[j] = squares_add(&squares, form->columns[j]);
    squares_solve(&squares, form->values, solution);
    for (size_t j = 0, next = 0; j < form->column_count; j++)
        coefficients[j] = added[j] ? solution[next++] : 0;
}

static double predict(const struct linear_form *form, const struct points *points, size_t point)
{
    real coefficients[1 + AXIS_LIMIT], sum = 0;
    fit(form, points, coefficients);
    for (size_t j = 0; j < form->column_count; j++)
        sum += coefficients[j] * form->columns[j][point];
    return form->logarithmic ? exp((double)sum) : (double)sum;
}

/* Of the larger, so that it is never above 1. */
static double difference(double a, double b)
{
    return a > 0 && b > 0 ? fabs(a - b) / fmax(a, b) : 1;
}

/* The root mean square error in predicting each run from the others. */
static double miss_of(const struct problem *problem, const struct linear_form *form)
{
    double sum = 0, weights = 0;
    for (size_t i = 0; i < problem->points.count; i++) {
        struct points others = problem->points;
        size_t run = others.runs[i];
        others.runs[i] = others.runs[--others.count];
        double error = difference(predict(form, &others, run), (double)problem->values[run]);
        double weight = problem->ladder->weights[run] * problem->ladder->weights[run];
        sum += weight * error * error;
        weights += weight;
    }
    return sqrt(sum / weights);
}

static struct candidate try_law(const struct problem *problem, const struct law *law)
{
    struct linear_form form;
    form_law(problem, law, &form);
    double value = predict(&form, &problem->points, TARGET);
    /* Two runs give some exponent, whatever they are, and only a whole one is evidence. */
    if (!(value > 0) || (law != laws && problem->points.count < 3))
        return (struct candidate){.score = INFINITY};
    double miss = miss_of(problem, &form);
    return (struct candidate){value, miss, (miss + NOISE) * law->handicap};
}

/* Gives the number of runs left out because they have no logarithm. */
static size_t pose(struct problem *problem, const struct series *series, const struct series *anchor,
                   double sign)
{
    size_t left_out = 0;
    problem->points.count = 0;
    for (size_t run = 0; run < problem->ladder->run_count; run++) {
        double value = sign * series->at[run], unit = anchor ? anchor->at[run] : 1;
        if (value > 0 && unit > 0) {
            problem->values[run] = value / unit;
            problem->points.runs[problem->points.count++] = run;
        } else {
            left_out += !isnan(value) && (value != 0 || unit > 0);
        }
    }
    struct linear_form form;
    real coefficients[1 + AXIS_LIMIT];
    form_power_law(problem, &form);
    fit(&form, &problem->points, coefficients);
    for (size_t axis = 0; axis < problem->ladder->axis_count; axis++)
        problem->exponents[axis] = coefficients[1 + axis];
    return left_out;
}

/* The best law's forecast for the problem as it is posed. Gives its score. */
static double forecast_posed(const struct problem *problem, double *value, struct uncertainty *uncertainty)
{
    struct candidate candidates[ARRAY_LENGTH(laws)], *best = candidates;
    for (size_t i = 0; i < ARRAY_LENGTH(laws); i++) {
        candidates[i] = try_law(problem, &laws[i]);
        best = candidates[i].score < best->score ? &candidates[i] : best;
    }
    *value = best->value;
    *uncertainty = (struct uncertainty){.trend = true, .miss = best->miss};
    for (size_t i = 0; i < ARRAY_LENGTH(laws); i++)
        if (candidates[i].score <= RIVAL_FACTOR * best->score)
            uncertainty->spread = fmax(uncertainty->spread, difference(candidates[i].value, best->value));
    return best->score;
}

static void describe_axes(struct problem *problem)
{
    const struct ladder *ladder = problem->ladder;
    for (size_t axis = 0; axis < ladder->axis_count; axis++)
        for (size_t point = 0; point < POINTS; point = point + 1 == ladder->run_count ? TARGET : point + 1) {
            double size = axis_positive(ladder, &ladder->axes[axis], point);
            problem->sizes[axis][point] = size;
            problem->logarithms[axis][point] = log(size);
        }
}

void trend_forecast(const struct ladder *ladder, struct series *series, struct anchors anchors)
{
    struct problem problem = {.ladder = ladder};
    describe_axes(&problem);
    double sign = series->at[0] < 0 ? -1 : 1, best = INFINITY, handicap = 1;
    series->at[TARGET] = isnan(series->at[0]) ? 0 : series->at[0];
    series->uncertainty = (struct uncertainty){.trend = true, .miss = 1};
    for (size_t i = 0; i <= ANCHOR_LIMIT && (i == 0 || anchors.items[i - 1]); i++) {
        const struct series *anchor = anchors.items[i];
        size_t left_out = pose(&problem, series, anchor, sign);
        double value = 0;
        struct uncertainty uncertainty = {0};
        double score = problem.points.count ? forecast_posed(&problem, &value, &uncertainty) : INFINITY;
        score = (score + (double)left_out) * handicap;
        handicap *= HANDICAP_PER_ANCHOR;
        if (score >= best)
            continue;
        best = score;
        uncertainty.miss = left_out ? 1 : uncertainty.miss;
        series->at[TARGET] = sign * value * (anchor ? anchor->at[TARGET] : 1);
        series->uncertainty = anchor ? uncertainty_join(uncertainty, anchor->uncertainty) : uncertainty;
    }
}
