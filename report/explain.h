/* Loops explained bound by bound, as `offgauge explain` shows them. */
#ifndef OFFGAUGE_REPORT_EXPLAIN_H
#define OFFGAUGE_REPORT_EXPLAIN_H

#include "model/explain/explain.h"
#include "report/wording.h"

/* At least one, and all of one program. */
typedef LIST(struct explanation) explanation_list;

/* Unless `all` is set, it shows only the dearest accesses. */
void report_explain_text(struct arena *arena, explanation_list explanations, bool all, FILE *stream);
void report_explain_json(struct arena *arena, explanation_list explanations, FILE *stream);
/* A row for each step and for each remedy. */
void report_explain_csv(struct arena *arena, explanation_list explanations, FILE *stream);

/* What to do, as the start of a sentence. */
const char *wording_remedy(const struct wording *wording, const struct remedy *remedy);

static inline const struct place *explained_place(const struct explanation *explanation)
{
    return &explanation->scenario.program->loops.items[explanation->offload.loop].source.place;
}

#endif
