/* The roofline calculator's answer. docs/calculators.md lists its fields. */
#ifndef OFFGAUGE_REPORT_ROOFLINE_H
#define OFFGAUGE_REPORT_ROOFLINE_H

#include "model/roofline.h"

struct roofline_answer {
    const struct target *target;
    struct roof_request request;
    struct roof roof;
    struct roofline_work work;
    struct roofline result;
};

void roofline_print_text(struct arena *arena, const struct roofline_answer *answer, FILE *stream);
void roofline_print_json(struct arena *arena, const struct roofline_answer *answer, FILE *stream);
void roofline_print_csv(struct arena *arena, const struct roofline_answer *answer, FILE *stream);

#endif
