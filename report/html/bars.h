/* Horizontal bars as inline SVG. They stretch with the page, and their labels are ordinary text. */
#ifndef OFFGAUGE_REPORT_HTML_BARS_H
#define OFFGAUGE_REPORT_HTML_BARS_H

#include "report/html/markup.h"

/* What a bar stands for, which gives its colour. */
enum paint { PAINT_CPU, PAINT_KERNEL, PAINT_LAUNCH, PAINT_COPY, PAINT_COPY_BACK, PAINT_MUTED };

struct bar {
    double from, to; /* shares of the row's width */
    enum paint paint;
    enum basis basis;
    const char *title; /* shown under the pointer; optional */
};

/* Rows go inside <div class=bars>. A row is a label, any bars and whiskers, and a figure. */
void bars_row_begin(const struct html *html, const char *label);
void bars_add(const struct html *html, struct bar bar);
void bars_whisker(const struct html *html, double from, double to);
void bars_row_end(const struct html *html, const char *style, const char *figure, const char *note);

/* Each has its title as its name. The list ends with one that has none. */
void bars_legend(const struct html *html, const struct bar *kinds);

#endif
