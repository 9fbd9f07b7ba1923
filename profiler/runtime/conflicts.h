/* Tests a call that was not traced whole for dependences, on its patterns. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_CONFLICTS_H
#define OFFGAUGE_PROFILER_RUNTIME_CONFLICTS_H

#include "profiler/runtime/boxes.h"

void conflicts_test(struct thread *thread, box_list boxes);

#endif
