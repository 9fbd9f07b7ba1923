/* The sections of a dossier's page, and what they share. */
#ifndef OFFGAUGE_REPORT_HTML_SECTIONS_H
#define OFFGAUGE_REPORT_HTML_SECTIONS_H

#include "report/html/dossier.h"
#include "report/html/markup.h"

/* One job of the page. */
struct job_view {
    const struct html *html;
    struct arena *arena;
    const struct dossier_job *job;
    const struct study *study;
    const struct program *program;
    const struct projection *shown;
    struct wording wording;
    enum basis cpu_basis;
    size_t number;  /* from 0 */
    bool *detailed; /* for each loop: whether the page has its details */
};

typedef LIST(struct job_view) job_view_list;

struct job_view job_view_of(const struct html *html, const struct dossier *dossier, size_t number);

/* Opens one of the job's sections. The first job's have `id` itself. */
void view_section(const struct job_view *view, const char *id, const char *heading, const char *lead);

/* "heat.c:12", or the name of a counted region. */
const char *view_loop_name(const struct job_view *view, uint32_t loop);
/* Of its details; NULL if the page has none. */
const char *view_loop_id(const struct job_view *view, uint32_t loop);
/* Its name, as a link to its details, and its function. */
void view_put_loop(const struct job_view *view, uint32_t loop);

/* Whether it is a kernel on some target, or holds a notable share of the job before or after the port. */
bool view_loop_matters(const struct job_view *view, uint32_t loop);

void put_summary(const struct dossier *dossier, job_view_list views, sentence_list warnings);
void put_purchase(const struct html *html, const struct comparison *comparison, enum basis cpu_basis);
void put_plan(const struct job_view *view, const struct plan *plan);
void put_time(const struct job_view *view);
void put_tree(const struct job_view *view);
void put_details(const struct job_view *view, struct sources *sources);
void put_rooflines(const struct job_view *view);
void put_transfers(const struct job_view *view);
/* The first `limit` of them as a table, or nothing. */
void put_copies(const struct job_view *view, copy_list copies, size_t limit);
void put_sweep_chart(const struct html *html, const struct sweep_study *study);

#endif
