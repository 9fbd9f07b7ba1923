/* The HTML report of `project`, `plan`, `compare` and `sweep`: one offline page. See docs/report.md. */
#ifndef OFFGAUGE_REPORT_HTML_DOSSIER_H
#define OFFGAUGE_REPORT_HTML_DOSSIER_H

#include "model/decide/compare.h"
#include "model/decide/plan.h"
#include "report/sweep.h"

struct dossier_job {
    const char *file; /* of the profile; only where there are several jobs */
    struct study study;
    const struct projection *shown; /* one of the study's, for the sections that show a single target */
};

struct dossier {
    LIST(struct dossier_job) jobs;       /* at least one, all on the same targets */
    const struct comparison *comparison; /* optional */
    bool purchase;                       /* the comparison is what was asked for, and gives the answer */
    const struct plan *plan;             /* optional: for the first job's shown projection */
    LIST(struct sweep_study) sweeps;
    const char *source_folder; /* optional: see struct sources */
    bool all;                  /* every loop gets its details, however many there are */
};

/* It quotes the sources that the profiles name. */
void report_dossier_html(struct arena *arena, struct dossier dossier, FILE *stream);

void report_sweep_html(struct arena *arena, const struct sweep_study *study, FILE *stream);

#endif
