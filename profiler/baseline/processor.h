/* The processor that CPU times are taken on. */
#ifndef OFFGAUGE_PROFILER_BASELINE_PROCESSOR_H
#define OFFGAUGE_PROFILER_BASELINE_PROCESSOR_H

#include "base/arena.h"

/* Its name; empty where the kernel gives none. */
const char *processor_model(struct arena *arena);

#endif
