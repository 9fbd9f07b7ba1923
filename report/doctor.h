/* What `offgauge doctor` found out about this machine. */
#ifndef OFFGAUGE_REPORT_DOCTOR_H
#define OFFGAUGE_REPORT_DOCTOR_H

#include "base/arena.h"

#include <stdio.h>

struct finding {
    const char *area, *name;
    bool works;
    const char *detail; /* what it is, or why it does not work */
    const char *fix;    /* optional */
};

typedef LIST(struct finding) finding_list;

void report_doctor_text(struct arena *arena, finding_list findings, FILE *stream);
void report_doctor_json(struct arena *arena, finding_list findings, FILE *stream);
void report_doctor_csv(struct arena *arena, finding_list findings, FILE *stream);

#endif
