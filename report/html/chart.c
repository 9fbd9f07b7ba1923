#include "report/html/chart.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 520, HEIGHT = 340, LEFT = 84, RIGHT = 14, TOP = 12, BOTTOM = 48 };
enum { PLOT_WIDTH = WIDTH - LEFT - RIGHT, PLOT_HEIGHT = HEIGHT - TOP - BOTTOM, TICK_LIMIT = 6 };

/* Each end of an axis reaches this factor past its values. */
static const double margin = 1.2;
static const double usual_radius = 4.5;

static bool can_plot(struct chart_point point)
{
    return point.x > 1e-30 && point.x < 1e30 && point.y > 1e-30 && point.y < 1e30;
}

static void include(struct chart_axis *axis, double value)
{
    axis->low = axis->low ? fmin(axis->low, value) : value;
    axis->high = fmax(axis->high, value);
}

void chart_include(struct chart *chart, struct chart_point point)
{
    if (!can_plot(point))
        return;
    include(&chart->x, point.x);
    include(&chart->y, point.y);
}

bool chart_is_empty(const struct chart *chart)
{
    return !chart->x.high;
}

static double share_of(const struct chart_axis *axis, double value)
{
    return log(value / axis->low) / log(axis->high / axis->low);
}

/* From the plot's top left corner. */
static struct chart_point placed(const struct chart *chart, struct chart_point point)
{
    return (struct chart_point){PLOT_WIDTH * share_of(&chart->x, point.x),
                                PLOT_HEIGHT * (1 - share_of(&chart->y, point.y))};
}

typedef LIST(double) tick_list;

/* The finest of several series of round numbers that has few enough on the axis. */
static tick_list ticks_of(struct arena *arena, const struct chart_axis *axis)
{
    static const double series[][8] = {{1, 1.5, 2, 3, 4, 6, 8}, {1, 2, 5}, {1, 3}, {1}};
    for (size_t coarseness = 0;; coarseness++) {
        size_t last = ARRAY_LENGTH(series) - 1;
        int every = coarseness > last ? (int)(coarseness - last) + 1 : 1;
        tick_list ticks = {0};
        for (int power = (int)floor(log10(axis->low)); power <= (int)log10(axis->high) + 1; power++)
            for (const double *digit = series[coarseness > last ? last : coarseness]; *digit; digit++) {
                double value = *digit * pow(10, power);
                if (power % every == 0 && value >= axis->low && value <= axis->high)
                    *LIST_PUSH(arena, ticks) = value;
            }
        if (ticks.count <= TICK_LIMIT)
            return ticks;
    }
}

const char *chart_value_text(struct arena *arena, enum quantity quantity, double value)
{
    static const char *const units[QUANTITY_COUNT] = {[QUANTITY_SECONDS] = "s",
                                                      [QUANTITY_HERTZ] = "Hz",
                                                      [QUANTITY_BYTES] = "B",
                                                      [QUANTITY_BYTES_PER_SECOND] = "B/s",
                                                      [QUANTITY_FLOPS_PER_SECOND] = "FLOP/s"};
    static const char *const prefixes[] = {"n", "u", "m", "", "k", "M", "G", "T", "P"};
    enum { NO_PREFIX = 3 };
    size_t prefix = NO_PREFIX;
    if (quantity == QUANTITY_SECONDS)
        for (; value < 0.9995 && prefix > 0; prefix--)
            value *= 1000;
    else
        for (; value >= 999.5 && prefix + 1 < ARRAY_LENGTH(prefixes); prefix++)
            value /= 1000;
    return arena_format(arena, value < 999.5 ? "%.3g%s%s%s" : "%.0f%s%s%s", value, units[quantity] ? " " : "",
                        prefixes[prefix], units[quantity] ? units[quantity] : "");
}

static void put_axes(const struct chart *chart)
{
    const struct html *html = chart->html;
    tick_list along = ticks_of(html->arena, &chart->x), up = ticks_of(html->arena, &chart->y);
    LIST_EACH (tick, along) {
        double x = PLOT_WIDTH * share_of(&chart->x, *tick);
        html_put(html, "<path class=grid d=\"M%.1f 0V%u\"/><text class=middle x=%.1f y=%u>%s</text>", x,
                 PLOT_HEIGHT, x, PLOT_HEIGHT + 18, chart_value_text(html->arena, chart->x.quantity, *tick));
    }
    LIST_EACH (tick, up) {
        double y = PLOT_HEIGHT * (1 - share_of(&chart->y, *tick));
        html_put(html, "<path class=grid d=\"M0 %.1fH%u\"/><text class=end x=-6 y=%.1f>%s</text>", y,
                 PLOT_WIDTH, y + 4, chart_value_text(html->arena, chart->y.quantity, *tick));
    }
    html_put(html,
             "<path class=axis d=\"M0 0V%uH%u\"/><text class=\"middle title\" x=%u y=%u>%s</text>"
             "<text class=title x=8 y=10>%s</text>\n",
             PLOT_HEIGHT, PLOT_WIDTH, PLOT_WIDTH / 2, PLOT_HEIGHT + 40, chart->x.title, chart->y.title);
}

void chart_begin(struct chart *chart, const char *title)
{
    struct chart_axis *axes[] = {&chart->x, &chart->y};
    for (size_t i = 0; i < ARRAY_LENGTH(axes); i++) {
        axes[i]->low /= margin;
        axes[i]->high *= margin;
    }
    /* Room for the upright axis's title. */
    chart->y.high *= pow(chart->y.high / chart->y.low, 0.06);
    html_put(chart->html,
             "<figure><h3>%s</h3><svg class=chart viewBox=\"-%u -%u %u %u\" role=group aria-label=\"%s\">",
             title, LEFT, TOP, WIDTH, HEIGHT, title);
    put_axes(chart);
}

void chart_end(const struct chart *chart, const char *caption)
{
    html_put(chart->html, "</svg><figcaption>%s</figcaption></figure>\n", caption);
}

static void put_point(const struct chart *chart, struct chart_point point)
{
    if (!can_plot(point))
        return;
    struct chart_point at = placed(chart, point);
    html_put(chart->html, "%.1f,%.1f ", at.x, at.y);
}

void chart_line(const struct chart *chart, const char *style, chart_point_list points)
{
    html_put(chart->html, "<svg width=%u height=%u><polyline class=\"%s\" points=\"", PLOT_WIDTH, PLOT_HEIGHT,
             style);
    LIST_EACH (point, points)
        put_point(chart, *point);
    html_put(chart->html, "\"/></svg>");
}

void chart_segment(const struct chart *chart, const char *style, struct chart_point from,
                   struct chart_point to)
{
    struct chart_point ends[] = {from, to};
    chart_line(chart, style, (chart_point_list){ends, ARRAY_LENGTH(ends), 0});
}

void chart_band(const struct chart *chart, const char *style, chart_point_list low, chart_point_list high)
{
    html_put(chart->html, "<svg width=%u height=%u><polygon class=\"%s\" points=\"", PLOT_WIDTH, PLOT_HEIGHT,
             style);
    LIST_EACH (point, low)
        put_point(chart, *point);
    for (size_t i = high.count; i-- > 0;)
        put_point(chart, high.items[i]);
    html_put(chart->html, "\"/></svg>");
}

void chart_mark(const struct chart *chart, struct chart_mark mark)
{
    if (!can_plot(mark.at))
        return;
    struct chart_point at = placed(chart, mark.at);
    /* The loop tree has the same links, so the keyboard need not pass through these. */
    if (mark.id)
        html_put(chart->html, "<a href=\"#%s\" tabindex=-1>", mark.id);
    html_put(chart->html, "<circle class=\"%s\" cx=%.1f cy=%.1f r=%.1f><title>%s</title></circle>",
             mark.style, at.x, at.y, mark.radius ? mark.radius : usual_radius, mark.title);
    if (mark.id)
        html_put(chart->html, "</a>");
}

void chart_label(const struct chart *chart, const char *style, struct chart_point at, const char *text)
{
    if (!can_plot(at))
        return;
    struct chart_point where = placed(chart, at);
    where.y += strstr(style, "below") ? 23 : 0;
    bool on_right = 2 * where.x > PLOT_WIDTH;
    html_put(chart->html, "<text class=\"label %s%s\" x=%.1f y=%.1f>%s</text>", style, on_right ? " end" : "",
             where.x + (on_right ? -4 : 4), where.y - 7, text);
}
