/* Forecasts of one figure, whose true function of the sizes the test knows. */
#include "profile/scale/forecast.h"
#include "tests/support/support.h"

#include <math.h>

typedef double function(double n, double m);

#define FUNCTION(name, value)              \
    static double name(double n, double m) \
    {                                      \
        (void)n, (void)m;                  \
        return value;                      \
    }

FUNCTION(constant, 27)
FUNCTION(interior, (n - 2) * (n - 2))
FUNCTION(triangle, n *(n + 1) / 2)
FUNCTION(tetrahedron, n *(n - 1) * (n - 2) / 6)
FUNCTION(stencil_points, pow(3 * n - 2, 3))
FUNCTION(sorting, n *ceil(log2(n)))
FUNCTION(tiles, ceil(n / 16))
FUNCTION(thirds, floor(n / 3))
FUNCTION(square_edge, floor(sqrt(n)))
FUNCTION(perimeter, 2 * (n + m))
FUNCTION(padded_area, (n + 2) * (m + 2))
FUNCTION(second_only, m - 1)
/* Within 1 % of a plain law, by amounts that no formula gives. */
FUNCTION(rough_line, floor(37.3 * n * (1 + 0.01 * sin(n))))
FUNCTION(rough_square, floor(2.9 * n * n * (1 + 0.01 * cos(n))))
FUNCTION(rough_area, floor(11.7 * n * m * (1 + 0.01 * sin(n * m))))
/* As n, times a factor that happens to rise over the runs. */
FUNCTION(lucky, floor(100 * n * (n / 70 * (1 + 0.15 * sin(n)) + 0.3)))
FUNCTION(erratic, floor(5000 + 4000 * sin(n)))

static const double one_axis[][2] = {{190}, {131}, {100}, {77}, {50}},
                    two_axes[][2] = {{90, 30}, {130, 20}, {50, 55}, {90, 20}, {50, 30}, {50, 20}},
                    target[2] = {10007, 3001};

static struct series forecast_of(function *truth, size_t axes)
{
    const double (*sizes)[2] = axes == 1 ? one_axis : two_axes;
    struct arena arena = {0};
    struct ladder ladder = {.run_count = axes == 1 ? ARRAY_LENGTH(one_axis) : ARRAY_LENGTH(two_axes),
                            .axis_count = axes};
    struct series series = {0};
    for (size_t run = 0; run < ladder.run_count; run++) {
        ladder.weights[run] = 1;
        series.at[run] = truth(sizes[run][0], sizes[run][1]);
        for (size_t axis = 0; axis < axes; axis++) {
            ladder.axes[axis].at[run] = sizes[run][axis];
            ladder.axes[axis].at[TARGET] = target[axis];
        }
    }
    struct forecaster forecaster = {.finder = {.arena = &arena, .ladder = &ladder},
                                    .most_growth =
                                        target[0] / sizes[0][0] * (axes > 1 ? target[1] / sizes[0][1] : 1)};
    forecast(&forecaster, &series, (struct anchors){0});
    forecaster_end(&forecaster);
    arena_free(&arena);
    return series;
}

struct row {
    const char *name;
    function *truth;
    size_t axes;
};

#define ROW(name, axes) {#name, name, axes}

static void formulae_are_found_exactly(void **state)
{
    (void)state;
    static const struct row rows[] = {ROW(constant, 1),    ROW(interior, 1),       ROW(triangle, 1),
                                      ROW(tetrahedron, 1), ROW(stencil_points, 1), ROW(sorting, 1),
                                      ROW(tiles, 1),       ROW(thirds, 1),         ROW(square_edge, 1),
                                      ROW(perimeter, 2),   ROW(padded_area, 2),    ROW(second_only, 2)};
    for (const struct row *row = rows; row < rows + ARRAY_LENGTH(rows); row++) {
        struct series series = forecast_of(row->truth, row->axes);
        double expected = row->truth(target[0], target[1]);
        if (series.at[TARGET] != expected || series.uncertainty.trend)
            fail_test("%s: %.0f%s, and not %.0f", row->name, series.at[TARGET],
                      series.uncertainty.trend ? " by a trend" : "", expected);
    }
}

static void noise_gives_a_trend_and_no_formula(void **state)
{
    (void)state;
    static const struct row rows[] = {ROW(rough_line, 1), ROW(rough_square, 1), ROW(rough_area, 2)};
    for (const struct row *row = rows; row < rows + ARRAY_LENGTH(rows); row++) {
        struct series series = forecast_of(row->truth, row->axes);
        assert_true(series.uncertainty.trend);
        assert_true(series.uncertainty.miss < 0.03);
        assert_near(series.at[TARGET], row->truth(target[0], target[1]), 0.03);
    }
}

static void a_doubtful_trend_grows_no_faster_than_the_problem(void **state)
{
    (void)state;
    assert_near(forecast_of(lucky, 1).at[TARGET], lucky(190, 0) * target[0] / 190, 1e-6);
}

static void erratic_values_have_a_large_miss(void **state)
{
    (void)state;
    struct uncertainty uncertainty = forecast_of(erratic, 1).uncertainty;
    assert_true(uncertainty.trend);
    assert_true(uncertainty.miss > 0.3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(formulae_are_found_exactly),
                                       cmocka_unit_test(noise_gives_a_trend_and_no_formula),
                                       cmocka_unit_test(a_doubtful_trend_grows_no_faster_than_the_problem),
                                       cmocka_unit_test(erratic_values_have_a_large_miss)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
