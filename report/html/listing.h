/* A few lines of the user's source. */
#ifndef OFFGAUGE_REPORT_HTML_LISTING_H
#define OFFGAUGE_REPORT_HTML_LISTING_H

#include "model/decide/source/source.h"
#include "report/html/markup.h"

/* The start of the lines from `first` to `last`, with those that the verdict names marked. Only files with a
 * source's ending are quoted, since a profile can name any file and the page is made to be passed on. */
void html_listing(const struct html *html, const struct source *source, uint32_t first, uint32_t last,
                  const struct verdict *verdict);

#endif
