/* The regions that the user marked with offgauge_begin and offgauge_end. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_MARKS_H
#define OFFGAUGE_PROFILER_RUNTIME_MARKS_H

#include "profiler/runtime/state.h"

/* `name` has `length` bytes, unless a NUL comes sooner. */
void marks_begin(struct thread *thread, const struct site_call *site, const char *name, size_t length);
void marks_end(struct thread *thread, const struct site_call *site, const char *name, size_t length);

/* At the start of a traced call: names the loop, and selects it if the user asked for an open region. */
void marks_enter_loop(struct thread *thread, struct loop *loop);

/* Adds a warning for each marker that had no partner. Regions may still be open in a run that was cut short.
 */
void marks_export(struct arena *arena, struct thread *thread, bool cut_short, struct profile *profile);

#endif
