/* Builds the C twins of the bench's kernels from the sources that are built into offgauge, and profiles them.
 */
#ifndef OFFGAUGE_CLI_TWINS_H
#define OFFGAUGE_CLI_TWINS_H

#include "validate/score/scorecard.h"

/* Gives each measured row its estimates, or the reason why it has none. It writes only under `folder`, shows
 * progress on standard error, and fails if the twins cannot be built or an interrupt that is held comes. */
bool twins_profile(struct arena *arena, const char *folder, struct scorecard *card, struct error *error);

#endif
