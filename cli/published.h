/* offgauge validate --published: offgauge's estimates against GPU timings that others published. */
#ifndef OFFGAUGE_CLI_PUBLISHED_H
#define OFFGAUGE_CLI_PUBLISHED_H

#include "cli/scoring.h"

/* Fills a bool. */
extern const struct option_row published_rows[];

/* Returns an exit status. */
int published_perform(struct invocation *call, const struct scoring_settings *settings,
                      const struct output_settings *output);

#endif
