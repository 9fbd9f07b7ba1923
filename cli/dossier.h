/* Gathers what an HTML page shows beyond the result that was asked for. */
#ifndef OFFGAUGE_CLI_DOSSIER_H
#define OFFGAUGE_CLI_DOSSIER_H

#include "cli/projecting.h"
#include "report/html/dossier.h"

/* With the assumptions that matter and sweeps of the best target, where the study allows them. */
struct dossier dossier_of_study(struct arena *arena, const struct project_settings *settings,
                                const struct profile *profile, const struct study *study);

struct dossier dossier_of_comparison(struct arena *arena, const struct project_settings *settings,
                                     const struct comparison *comparison);

#endif
