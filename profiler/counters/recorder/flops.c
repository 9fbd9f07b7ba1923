/* What an instrumented program's runtime reads round its calls of other code. */
#include "profiler/counters/recorder/recorder.h"

bool offgauge_counted_flops(double *flops)
{
    struct visit visit;
    if (!recorder_enter(&visit))
        return false;
    struct counts counts = {0};
    struct thread *thread = thread_current();
    if (thread)
        set_read_own(thread, &counts);
    pthread_mutex_lock(&recorder.lock);
    bool counted = thread && recorder.record;
    if (counted) {
        sets_read_shared(&counts, true);
        thread_read_helpers(thread, &counts);
    }
    pthread_mutex_unlock(&recorder.lock);
    recorder_leave(visit);
    *flops = 0;
    for (uint32_t i = 0; i < recorder.event_count; i++)
        *flops += recorder.weights[i] * (double)counts.of[i];
    return counted;
}
