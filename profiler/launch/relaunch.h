/* A launcher starts each rank's MPI only once, so timing the native build takes a second job. Where Open
 * MPI's launcher started us directly, and all ranks are on its machine, we can ask it for one. */
#ifndef OFFGAUGE_PROFILER_LAUNCH_RELAUNCH_H
#define OFFGAUGE_PROFILER_LAUNCH_RELAUNCH_H

#include "base/process.h"

/* Fills in the launcher with its options and environment. The caller adds the ranks' command. */
bool relaunch_prepare(struct arena *arena, struct process_request *request);

/* Undoes the launcher's binding of this process to a core, which a second job would inherit. */
void relaunch_unbind(void);

#endif
