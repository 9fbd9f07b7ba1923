/* What reports say of the run as a whole: where its time went, its MPI ranks, and its calls of MPI and BLAS.
 */
#ifndef OFFGAUGE_REPORT_RUN_H
#define OFFGAUGE_REPORT_RUN_H

#include "report/json.h"

/* Paragraphs for a report's legend; nothing where the profile has neither times nor ranks. */
void print_run_summary(const struct wording *wording, FILE *stream);
/* Adds "partial", "time_shares" and "mpi". */
void put_run_summary(const struct wording *wording, json_t *report);

/* Each after an empty line; nothing for an empty table. Without `all`, only the first rows. */
void print_ranks(const struct wording *wording, bool all, FILE *stream);
void print_library_calls(const struct wording *wording, bool all, FILE *stream);

json_t *json_library_calls(const struct wording *wording);

#endif
