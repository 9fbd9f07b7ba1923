/* A plot on two logarithmic axes, as inline SVG. Values that such an axis cannot hold are left out. */
#ifndef OFFGAUGE_REPORT_HTML_CHART_H
#define OFFGAUGE_REPORT_HTML_CHART_H

#include "base/units.h"
#include "report/html/markup.h"

struct chart_axis {
    const char *title;
    enum quantity quantity;
    double low, high; /* start with 0, and call chart_include */
};

struct chart {
    const struct html *html;
    struct chart_axis x, y;
};

struct chart_point {
    double x, y;
};

typedef LIST(struct chart_point) chart_point_list;

/* Briefly, as on an axis: "2 TB/s". */
const char *chart_value_text(struct arena *arena, enum quantity quantity, double value);

/* Widens the axes to hold the point. */
void chart_include(struct chart *chart, struct chart_point point);
bool chart_is_empty(const struct chart *chart);

/* Opens a <figure>, and gives the axes a margin. */
void chart_begin(struct chart *chart, const char *title);
void chart_end(const struct chart *chart, const char *caption);

/* `style` holds classes of page.css. A line is cut off at the axes. */
void chart_line(const struct chart *chart, const char *style, chart_point_list points);
void chart_segment(const struct chart *chart, const char *style, struct chart_point from,
                   struct chart_point to);
/* The area between two lines. */
void chart_band(const struct chart *chart, const char *style, chart_point_list low, chart_point_list high);

struct chart_mark {
    struct chart_point at;
    const char *style, *title;
    const char *id; /* of the element that it links to; optional */
    double radius;  /* 0 for the usual */
};

void chart_mark(const struct chart *chart, struct chart_mark mark);

/* Just above the point, unless its style is "below", and running towards the middle of the plot. */
void chart_label(const struct chart *chart, const char *style, struct chart_point at, const char *text);

#endif
