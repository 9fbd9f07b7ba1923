#include "report/html/bars.h"

#include <math.h>

/* Of the row's width, so that a bar that is not zero can be seen. */
static const double thinnest = 0.002;

static double percent(double share)
{
    return 100 * fmin(fmax(share, 0), 1);
}

void bars_row_begin(const struct html *html, const char *label)
{
    html_put(html, "<span>%s</span><svg aria-hidden=true>", label);
}

void bars_add(const struct html *html, struct bar bar)
{
    static const char *const paints[] = {[PAINT_CPU] = "cpu",        [PAINT_KERNEL] = "kernel",
                                         [PAINT_LAUNCH] = "launch",  [PAINT_COPY] = "copy",
                                         [PAINT_COPY_BACK] = "back", [PAINT_MUTED] = "muted"};
    if (!(bar.to > bar.from))
        return;
    double x = percent(bar.from), width = percent(fmax(bar.to - bar.from, thinnest));
    html_put(html, "<rect class=%s x=%.2f%% width=%.2f%% height=100%%>", paints[bar.paint], x, width);
    if (bar.title)
        html_put(html, "<title>%s</title>", bar.title);
    html_put(html, "</rect>");
    if (bar.basis == ESTIMATED)
        html_put(html, "<rect class=hatch x=%.2f%% width=%.2f%% height=100%% />", x, width);
}

void bars_whisker(const struct html *html, double from, double to)
{
    if (!(to > from))
        return;
    double ends[] = {percent(from), percent(to)};
    html_put(html, "<line x1=%.2f%% x2=%.2f%% y1=50%% y2=50%% />", ends[0], ends[1]);
    for (size_t i = 0; i < ARRAY_LENGTH(ends); i++)
        html_put(html, "<line x1=%.2f%% x2=%.2f%% y1=20%% y2=80%% />", ends[i], ends[i]);
}

void bars_row_end(const struct html *html, const char *style, const char *figure, const char *note)
{
    html_put(html, "</svg><span class=n><span class=\"%s\">%s</span>", style, figure);
    if (*note)
        html_put(html, " <small>%s</small>", note);
    html_put(html, "</span>\n");
}

void bars_legend(const struct html *html, const struct bar *kinds)
{
    html_put(html, "<p class=legend>");
    for (const struct bar *kind = kinds; kind->title; kind++) {
        html_put(html, "<span><svg aria-hidden=true>");
        bars_add(html, (struct bar){0, 1, kind->paint, kind->basis, NULL});
        html_put(html, "</svg>%s</span>", kind->title);
    }
    html_put(html, "</p>\n");
}
