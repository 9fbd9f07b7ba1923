// What bounds one GPU thread: chains of dependent operations, waits for memory, and live values.
#ifndef OFFGAUGE_PROFILER_PASS_SCHEDULE_H
#define OFFGAUGE_PROFILER_PASS_SCHEDULE_H

#include "profiler/pass/sites.h"

namespace offgauge
{

// Fills the chain and stages of the region's segments, the stage of its accesses, and for a loop its carried
// chain, aliasing and live words.
void schedule(Subject &subject, const Region &region, Sites &sites);

} // namespace offgauge

#endif
