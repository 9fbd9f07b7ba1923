#include "report/html/markup.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

/* page.css and page.js, which the build turns into C. */
extern const char html_page_css[], html_page_js[];

static void put_escaped(const struct html *html, const char *text)
{
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    for (const char *at = text_printable(html->arena, text); *at; at++) {
        const char *found = strchr(special, *at);
        if (found)
            fputs(entities[found - special], html->stream);
        else
            fputc(*at, html->stream);
    }
}

void html_put(const struct html *html, const char *markup, ...)
{
    va_list arguments;
    va_start(arguments, markup);
    for (const char *at = markup; *at; at++) {
        bool converts = *at == '%';
        at += converts;
        if (!converts || *at == '%') {
            fputc(*at, html->stream);
        } else if (*at == 's') {
            put_escaped(html, va_arg(arguments, const char *));
        } else if (*at == 'u') {
            fprintf(html->stream, "%u", va_arg(arguments, unsigned));
        } else if (*at == 'z') {
            fprintf(html->stream, "%zu", va_arg(arguments, size_t));
            at++;
        } else {
            fprintf(html->stream, at[2] == 'f' ? "%.*f" : "%.*g", at[1] - '0', va_arg(arguments, double));
            at += 2;
        }
    }
    va_end(arguments);
}

void html_begin(const struct html *html, const char *title, html_link_list sections)
{
    html_put(html,
             "<!DOCTYPE html>\n<html lang=en><head><meta charset=utf-8>"
             "<meta name=viewport content=\"width=device-width,initial-scale=1\">"
             "<meta http-equiv=Content-Security-Policy "
             "content=\"default-src 'none';style-src 'unsafe-inline';script-src 'unsafe-inline'\">"
             "<meta name=generator content=\"offgauge " OFFGAUGE_VERSION "\"><title>%s - offgauge</title>\n",
             title);
    fprintf(html->stream, "<style>\n%s</style>\n", html_page_css);
    html_put(html,
             "<noscript><style>#page tr[hidden]{display:table-row}</style></noscript></head><body id=page>\n"
             "<svg class=definitions aria-hidden=true><pattern id=hatch width=6 height=6 "
             "patternUnits=userSpaceOnUse patternTransform=\"rotate(45)\"><rect width=2 height=6 /></pattern>"
             "</svg>\n<header><b>offgauge</b><nav aria-label=Sections>");
    LIST_EACH (link, sections)
        html_put(html, "<a href=\"#%s\">%s</a>", link->id, link->text);
    html_put(html, "</nav><span class=key><span class=m>measured</span> <span class=e>estimated</span></span>"
                   "</header>\n<main>\n");
}

void html_end(const struct html *html)
{
    fprintf(html->stream,
            "</main><footer>Made by offgauge " OFFGAUGE_VERSION ". Upright figures and solid shapes are "
            "measured; slanted figures, hatched bars, rings and dashed lines are estimated.</footer>\n"
            "<script>\n%s</script></body></html>\n",
            html_page_js);
}

void html_section(const struct html *html, const char *id, const char *heading, const char *lead)
{
    html_put(html, "\n<section id=\"%s\"><h2>%s</h2>", id, heading);
    if (lead)
        html_put(html, "<p class=lead>%s</p>\n", lead);
}

const char *html_basis(enum basis basis, double value)
{
    if (isnan(value))
        return "u";
    return basis == MEASURED ? "m" : "e";
}

void html_verdict(const struct html *html, enum tone tone, const char *verdict, const char *headline,
                  const char *answer)
{
    static const char *const tones[] = {
        [TONE_GOOD] = "good", [TONE_DOUBTFUL] = "doubtful", [TONE_BAD] = "bad"};
    html_put(html, "<h1><span class=\"verdict %s\">%s</span> %s</h1><p class=answer>%s</p>\n", tones[tone],
             verdict, headline, answer);
}

void html_tile(const struct html *html, const char *label, const char *style, const char *figure,
               const char *note)
{
    html_put(html, "<div><dt>%s</dt><dd><strong class=\"%s\">%s</strong>%s</dd></div>", label, style, figure,
             note);
}

void html_warnings(const struct html *html, sentence_list warnings, size_t limit)
{
    if (!warnings.count)
        return;
    html_put(html, "<ul class=warnings aria-label=Warnings>");
    for (size_t i = 0; i < warnings.count && i < limit; i++)
        html_put(html, "<li>%s</li>", warnings.items[i]);
    if (warnings.count > limit)
        html_put(
            html, "<li><a href=\"#basis\">%s</a></li>",
            text_counted(html->arena, (double)(warnings.count - limit), "more warning", "more warnings"));
    html_put(html, "</ul>\n");
}

void html_table_begin(const struct html *html, const struct column *columns)
{
    html_put(html, "<div class=scroll><table><thead><tr>");
    for (const struct column *column = columns; column->heading; column++)
        html_put(html, "<th scope=col%s>%s</th>", column->alignment == ALIGN_RIGHT ? " class=n" : "",
                 column->heading);
    html_put(html, "</tr></thead><tbody>\n");
}

void html_table_end(const struct html *html)
{
    html_put(html, "</tbody></table></div>\n");
}

void html_cell(const struct html *html, const char *text)
{
    html_put(html, "<td>%s</td>", text);
}

void html_number_cell(const struct html *html, const char *style, const char *text)
{
    html_put(html, "<td class=\"n %s\">%s</td>", style, text);
}

void html_seconds_cell(const struct html *html, enum basis basis, double seconds)
{
    html_number_cell(html, html_basis(basis, seconds), text_seconds(html->arena, seconds));
}

void html_factor_cell(const struct html *html, double factor)
{
    html_number_cell(html, html_basis(ESTIMATED, factor), text_factor(html->arena, factor));
}
