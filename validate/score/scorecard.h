/* Estimates against what offgauge-bench measured, and the verdict. docs/validation.md gives the rules. */
#ifndef OFFGAUGE_VALIDATE_SCORE_SCORECARD_H
#define OFFGAUGE_VALIDATE_SCORE_SCORECARD_H

#include "base/process.h"
#include "validate/score/bench_results.h"
#include "validate/score/twin.h"

enum row_state {
    ROW_MISSING,  /* there is no measurement, or no estimate */
    ROW_LEFT_OUT, /* the model says nothing of it on this target */
    ROW_MEASURED, /* and waiting for its estimate */
    ROW_SCORED,
};

struct score_row {
    const char *label; /* the workload's name, and a pipeline's streams */
    const struct bench_workload *workload;
    struct bench_result result;
    enum row_state state;
    const char *reason; /* why it is missing or left out */
    struct twin_estimate estimate;
    int profiles; /* that gave an estimate */
    bool varies;  /* they did not all give the same one */
};

enum score_verdict {
    SCORE_PASS,
    SCORE_NO_CLAIM, /* it would pass, but the device is no GPU or the sizes are tiny */
    SCORE_INCOMPLETE,
    SCORE_NOT_DETERMINISTIC,
    SCORE_FAIL,
};

/* Of |estimate / measured - 1|, with the rows of one workload averaged first. NAN without rows. */
struct score_errors {
    double mean, worst;
    const struct score_row *worst_row;
    size_t count, within_double;
};

struct scorecard {
    /* Set these, and zero the rest. */
    const struct target *target;
    word_list only;   /* patterns as offgauge-bench --only takes them; none for every row */
    double tolerance; /* for the mean error */
    int repeats;      /* profiles of each twin */

    const struct bench_results *results;
    LIST(struct score_row) rows;

    /* From scorecard_finish. The control is over the kernels alone, like `kernels`. */
    struct score_errors all, kernels, cold, control;
    size_t missing, varying;
    enum score_verdict verdict;
    word_list warnings;
};

/* Fails for a pattern that names no kernel or pipeline. */
bool scorecard_check_patterns(word_list only, struct error *error);

/* Makes a row for everything that a whole run would have measured. It fails for stale results, and for sizes
 * that the bench never uses. Keeps the pointer. */
bool scorecard_begin(struct arena *arena, struct scorecard *card, const struct bench_results *results,
                     struct error *error);

bool score_row_wants_profile(const struct scorecard *card, const struct score_row *row);
void score_row_add_profile(struct arena *arena, const struct scorecard *card, struct score_row *row,
                           const struct profile *profile);
void score_row_give_up(struct arena *arena, struct score_row *row, const struct error *why);

void scorecard_finish(struct arena *arena, struct scorecard *card);

/* Whether the times say anything about a GPU. */
bool scorecard_makes_claim(const struct scorecard *card);

#endif
