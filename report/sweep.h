/* One sweep for each target, as `offgauge sweep` shows them. */
#ifndef OFFGAUGE_REPORT_SWEEP_H
#define OFFGAUGE_REPORT_SWEEP_H

#include "model/decide/sweep.h"
#include "report/advice.h"
#include "report/projection.h"

struct sweep_study {
    const struct sweep_request *request;
    LIST(struct sweep) sweeps; /* at least one */
    struct study study;        /* of the projections that chose their ports; it gives the assumptions */
};

/* These are users' text. */
const char *sweep_value_text(struct arena *arena, const struct sweep_request *request, double value);
const char *sweep_answer(struct arena *arena, const struct sweep_request *request, const struct sweep *sweep);
const char *sweep_change_text(struct arena *arena, const struct sweep_request *request,
                              const struct sweep_change *change);
sentence_list sweep_warnings(struct arena *arena, const struct sweep *sweep);

void report_sweep_text(struct arena *arena, const struct sweep_study *study, FILE *stream);
void report_sweep_json(struct arena *arena, const struct sweep_study *study, FILE *stream);
/* A row for each target and point. */
void report_sweep_csv(struct arena *arena, const struct sweep_study *study, FILE *stream);

#endif
