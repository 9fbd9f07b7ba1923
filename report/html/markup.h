/* Writing one HTML page, in which users' text stays text and every figure shows where it came from. */
#ifndef OFFGAUGE_REPORT_HTML_MARKUP_H
#define OFFGAUGE_REPORT_HTML_MARKUP_H

#include "report/advice.h"
#include "report/table.h"

struct html {
    struct arena *arena;
    FILE *stream;
};

/* Only `markup` is HTML: each %s is escaped, for an element or a double-quoted attribute. It also takes %u,
 * %zu, %%, and a double with a precision, such as %.1f. */
void html_put(const struct html *html, const char *markup, ...) __attribute__((format(printf, 2, 3)));

struct html_link {
    const char *id, *text;
};

typedef LIST(struct html_link) html_link_list;

/* `sections` are the page's own, for its menu. */
void html_begin(const struct html *html, const char *title, html_link_list sections);
void html_end(const struct html *html);

/* End it with </section>. `lead` is optional. */
void html_section(const struct html *html, const char *id, const char *heading, const char *lead);

enum basis { MEASURED, ESTIMATED };

/* The class for a figure, which is that of neither basis if it is unknown. */
const char *html_basis(enum basis basis, double value);

/* The verdict at the top of a page. */
enum tone { TONE_GOOD, TONE_DOUBTFUL, TONE_BAD };
void html_verdict(const struct html *html, enum tone tone, const char *verdict, const char *headline,
                  const char *answer);

/* One of the large figures under it, inside <dl class=tiles>. `style` is a class, or empty. */
void html_tile(const struct html *html, const char *label, const char *style, const char *figure,
               const char *note);

/* The first `limit` of them. */
void html_warnings(const struct html *html, sentence_list warnings, size_t limit);

/* `columns` ends with a zeroed one. */
void html_table_begin(const struct html *html, const struct column *columns);
void html_table_end(const struct html *html);
void html_cell(const struct html *html, const char *text);
void html_number_cell(const struct html *html, const char *style, const char *text);
void html_seconds_cell(const struct html *html, enum basis basis, double seconds);
void html_factor_cell(const struct html *html, double factor);

#endif
