/* A projection's decisions and caveats in words, as every report spells them. Results are users' text. */
#ifndef OFFGAUGE_REPORT_ADVICE_H
#define OFFGAUGE_REPORT_ADVICE_H

#include "model/projection/projection.h"
#include "report/wording.h"

typedef LIST(const char *) sentence_list;

/* Unless it is there already. */
void sentences_add(struct arena *arena, sentence_list *list, const char *sentence);

/* Prints each as a warning and then an empty line, or nothing. */
void print_warnings(struct arena *arena, sentence_list warnings, FILE *stream);

/* Reports mention the device's start-up where it is this share of the job. */
static const double NOTABLE_STARTUP = 0.1;

/* As options spell them. Each list ends with NULL. */
extern const char *const port_names[PORT_COUNT + 1];
extern const char *const launch_names[LAUNCH_MODE_COUNT + 1];
extern const char *const data_names[DATA_MODE_COUNT + 1];
extern const char *const host_memory_names[HOST_MEMORY_COUNT + 1];
extern const char *const assumption_options[ASSUMPTION_COUNT]; /* "--exclude" */
extern const char *const decision_names[DECISION_COUNT];

/* "32x8", as --offload takes it; empty if no size is given. */
const char *advice_block(struct arena *arena, const uint32_t block[3]);

/* Why a loop is or is not a kernel. */
const char *advice_reason(const struct wording *wording, const struct projection *projection, uint32_t loop);

/* The value of --offload that names a priced loop with its mapping. */
const char *advice_offload(const struct wording *wording, const struct projection *projection, uint32_t loop);

/* What makes a copy necessary. */
const char *advice_copy_cause(const struct wording *wording, const struct projection *projection,
                              const struct copy *copy);

/* The same, with what is copied. */
const char *advice_copy(const struct wording *wording, const struct projection *projection,
                        const struct copy *copy);

/* Why a loop cannot be a kernel as it is written. */
const char *advice_obstacle(const struct wording *wording, const struct program_loop *loop);

/* What streams do for one loop, as a sentence. */
const char *advice_pipeline(const struct wording *wording, const struct projection *projection,
                            const struct pipeline *pipeline);

/* What a reader must know before trusting the projection's figures. */
sentence_list advice_warnings(const struct wording *wording, const struct projection *projection);

#endif
