/* The first step of gpu_run_from: which tables, and which of their events, make up the run. */
#ifndef OFFGAUGE_VALIDATE_IMPORT_SELECTION_H
#define OFFGAUGE_VALIDATE_IMPORT_SELECTION_H

#include "validate/import/gpu_run.h"

typedef LIST(struct gpu_event *) event_list;

/* Gives at least one event, and fills in the run but for its activities and the use of its devices. It may
 * complete the tables' events. */
bool select_events(struct arena *arena, trace_table_list tables, const struct run_filter *filter,
                   struct gpu_run *run, event_list *events, struct error *error);

#endif
