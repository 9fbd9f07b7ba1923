/* Estimates against measurements, as the HTML pages of `validate` show them. */
#ifndef OFFGAUGE_REPORT_HTML_AGREEMENT_H
#define OFFGAUGE_REPORT_HTML_AGREEMENT_H

#include "report/html/markup.h"

/* Times are NAN where there are none. */
struct agreement_case {
    const char *name;
    double measured_seconds, estimated_seconds, control_seconds;
    const char *bound, *note; /* may be empty */
};

typedef LIST(struct agreement_case) agreement_list;

/* The model and the roofline control, side by side on the same axes. */
void html_agreement_charts(const struct html *html, agreement_list cases);
void html_agreement_table(const struct html *html, agreement_list cases);

#endif
