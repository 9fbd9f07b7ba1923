/* A plan's tasks, regions and holdbacks in words, as every report spells them. Results are users' text. */
#ifndef OFFGAUGE_REPORT_PLAN_WORDING_H
#define OFFGAUGE_REPORT_PLAN_WORDING_H

#include "model/decide/plan.h"
#include "report/advice.h"

/* As --directives spells them, and then NULL. */
extern const char *const dialect_names[DIALECT_COUNT + 1];

/* As JSON spells them. */
const char *task_kind_name(enum task_kind kind);
const char *map_obstacle_name(enum map_obstacle obstacle);

/* `kernel` is the loop that has the task, or NO_LOOP for a task of the data regions. */
const char *plan_task_text(const struct wording *wording, const struct plan *plan, uint32_t kernel,
                           const struct task *task);

/* For a kernel's verdict: as evidence_name, or "assumed". */
const char *plan_evidence_name(const struct program_loop *loop);

const char *plan_region_name(const struct wording *wording, const struct data_region *region);
/* Why no directive is written for it, and what to do instead; NULL where one is. */
const char *plan_obstacle_text(enum map_obstacle obstacle);

const char *plan_holdback_text(const struct wording *wording, const struct plan *plan,
                               const struct holdback *holdback);

/* The projection's warnings, and what the directives leave out of its assumptions. */
sentence_list plan_warnings(const struct wording *wording, const struct plan *plan);

/* "a, b and c", or with more than `limit` of them "a, b and 7 more". Repeats are left out. */
const char *plan_list_text(struct arena *arena, name_list names, size_t limit);

#endif
