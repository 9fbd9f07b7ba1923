/* A comparison of GPUs, as `offgauge compare` shows it. */
#ifndef OFFGAUGE_REPORT_COMPARE_H
#define OFFGAUGE_REPORT_COMPARE_H

#include "model/decide/compare.h"
#include "report/advice.h"
#include "report/projection.h"

/* As --by spells them, and then NULL. */
extern const char *const criterion_names[CRITERION_COUNT + 1];

/* A target's name, or "cpu". */
const char *contender_name(const struct comparison *comparison, size_t contender);

/* As study_cpu_basis, for all the jobs together. `first` is the study of the first. */
const char *comparison_cpu_basis(const struct comparison *comparison, const struct study *first);

/* These are users' text. */
const char *comparison_answer(struct arena *arena, const struct comparison *comparison);
const char *tipping_point_text(struct arena *arena, const struct comparison *comparison,
                               const struct tipping_point *point);
const char *contender_memory_text(struct arena *arena, const struct contender *contender);
const char *sensitivity_text(struct arena *arena, const struct comparison *comparison,
                             const struct sensitivity *sensitivity);
const char *comparison_cost_basis(struct arena *arena, const struct comparison *comparison);
sentence_list comparison_warnings(struct arena *arena, const struct comparison *comparison);

/* Whether it moves the figures enough to be worth a line. */
bool sensitivity_matters(const struct sensitivity *sensitivity);

/* With its unit. Money has none, since it is in the user's currency, and is for comparison_costed_jobs. */
const char *criterion_text(struct arena *arena, const struct comparison *comparison, enum criterion criterion,
                           double figure);
/* "a job", "1,000 jobs" or "1,000,000 jobs", so that no cost is mostly zeros. */
const char *comparison_costed_jobs(struct arena *arena, const struct comparison *comparison);

/* `first` is the study of the first job, which gives the assumptions. */
void report_compare_text(struct arena *arena, const struct comparison *comparison, const struct study *first,
                         bool all, FILE *stream);
void report_compare_json(struct arena *arena, const struct comparison *comparison, const struct study *first,
                         FILE *stream);
/* A row for each contender. */
void report_compare_csv(struct arena *arena, const struct comparison *comparison, FILE *stream);

#endif
