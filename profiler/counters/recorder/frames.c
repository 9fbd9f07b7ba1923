/* What each marker does to its thread's stack of open calls. */
#include "profiler/counters/recorder/recorder.h"

#include <string.h>

static struct record_region *region_of(const struct frame *frame)
{
    return &recorder.record->regions[frame->region];
}

static struct record_name *name_of(uint32_t region)
{
    return &recorder.record->names[recorder.record->regions[region].name];
}

static void clock_enter(struct record_clock *clock, uint64_t now)
{
    if (clock->inside++ == 0)
        clock->since = now;
    if (!clock->first)
        clock->first = now;
}

static void clock_leave(struct record_clock *clock, uint64_t now, uint64_t tool_nanoseconds)
{
    if (--clock->inside)
        return;
    if (now > clock->since + tool_nanoseconds)
        clock->nanoseconds += now - clock->since - tool_nanoseconds;
    clock->last = now;
}

/* A name that several threads use counts in each of them already, and so does the root. */
static void read_helpers(const struct thread *thread, const struct frame *frame, struct counts *sum)
{
    memset(sum->of, 0, recorder.event_count * sizeof *sum->of);
    if (frame->region != RECORD_ROOT && thread->had_helpers && !name_of(frame->region)->several_threads)
        thread_read_helpers(thread, sum);
}

void frame_open(struct thread *thread, const struct counts *counts)
{
    struct frame *frame = &thread->frames[thread->depth];
    struct record_region *region = region_of(frame);
    struct record_name *name = name_of(frame->region);
    if (!name->first_thread)
        name->first_thread = thread->number;
    name->several_threads |= name->first_thread != thread->number;
    memcpy(frame->start.of, counts->of, recorder.event_count * sizeof *counts->of);
    if (!region->clock.inside)
        memcpy(region->machine_start, counts->of, recorder.event_count * sizeof *counts->of);
    read_helpers(thread, frame, &frame->helpers_start);
    region->inherited += frame->inherited;
    frame->tool_before = thread->tool_nanoseconds;
    frame->setup_before = recorder.setup_nanoseconds;
    frame->began = recorder_now();
    clock_enter(&region->clock, frame->began);
    clock_enter(&name->clock, frame->began);
}

static void add_counts(const struct thread *thread, const struct frame *frame, const struct counts *counts,
                       bool software)
{
    struct record_region *region = region_of(frame);
    struct counts helpers;
    read_helpers(thread, frame, &helpers);
    for (uint32_t i = 0; i < recorder.event_count; i++) {
        struct record_event *event = &recorder.record->events[i];
        bool machine = event->scope == EVENT_OF_MACHINE;
        if ((machine && region->clock.inside > 1) || (event->scope == EVENT_OF_SOFTWARE && !software))
            continue;
        int64_t start = machine ? region->machine_start[i] : frame->start.of[i];
        event->backwards |= counts->of[i] < start;
        region->counts[i] += (int64_t)((uint64_t)counts->of[i] - (uint64_t)start);
        region->helper_counts[i] += helpers.of[i] - frame->helpers_start.of[i];
    }
}

/* With no counts, the call had no end marker. */
static void frame_close(struct thread *thread, const struct counts *counts, bool software, uint64_t now)
{
    const struct frame *frame = &thread->frames[thread->depth];
    struct record_region *region = region_of(frame);
    uint64_t setup = recorder.setup_nanoseconds - frame->setup_before;
    uint64_t tool = thread->tool_nanoseconds - frame->tool_before + setup;
    if (counts)
        add_counts(thread, frame, counts, software);
    region->calls += !frame->inherited;
    region->inherited -= frame->inherited;
    region->had_helpers |= thread->had_helpers;
    region->thread_nanoseconds += now > frame->began ? now - frame->began : 0;
    region->tool_nanoseconds += setup;
    clock_leave(&region->clock, now, tool);
    clock_leave(&name_of(frame->region)->clock, now, tool);
    thread->depth -= thread->depth > 0;
}

/* A forked child need not end the regions that its parent began. */
static void close_early(struct thread *thread, const struct counts *counts, bool software, uint64_t now)
{
    struct frame *frame = &thread->frames[thread->depth];
    if (!frame->inherited) {
        struct marker marker = frame->begun_by;
        marker.name = name_of(frame->region)->text;
        marker.name_length = strlen(marker.name);
        fault_add(FAULT_MISSING_END, &marker);
        region_of(frame)->unmatched = true;
    }
    frame_close(thread, frame->inherited ? counts : NULL, software, now);
}

void frames_finish(struct thread *thread, const struct counts *counts, bool software)
{
    uint64_t now = recorder_now();
    while (thread->depth)
        close_early(thread, counts, software, now);
    frame_close(thread, counts, software, now);
}

/* 0 if there is none. */
static uint32_t depth_of_name(const struct thread *thread, const struct marker *marker)
{
    uint32_t depth = thread->depth;
    while (depth && !region_is_named(thread->frames[depth].region, marker))
        depth--;
    return depth;
}

/* A thread's outermost region lies inside the one that it was started in, while that is open. */
static uint32_t region_to_begin(const struct thread *thread, const struct marker *marker)
{
    if (thread->depth)
        return region_find(thread->frames[thread->depth].region, marker);
    const struct record_region *regions = recorder.record->regions;
    uint32_t parent = RECORD_ROOT;
    for (uint32_t above = thread->home; above != RECORD_ROOT; above = regions[above].parent) {
        if (region_is_named(above, marker))
            return above;
        if (parent == RECORD_ROOT && regions[above].clock.inside && !name_of(above)->several_threads)
            parent = above;
    }
    return region_find(parent, marker);
}

static void begin(struct thread *thread, const struct marker *marker, const struct counts *counts,
                  uint64_t arrived)
{
    uint32_t open = thread->ignored ? 0 : depth_of_name(thread, marker);
    if (open) {
        thread->frames[open].reentries++;
        region_of(&thread->frames[open])->calls++;
        return;
    }
    uint32_t region = thread->ignored ? RECORD_ROOT : region_to_begin(thread, marker);
    if (region == RECORD_ROOT) {
        fault_add(FAULT_NO_ROOM, marker);
        thread->ignored++;
        return;
    }
    struct frame *frame = &thread->frames[++thread->depth];
    frame->region = region;
    frame->reentries = 0;
    frame->inherited = frame->hinted = false;
    frame->begun_by = *marker;
    frame_open(thread, counts);
    frame->tool_before += frame->began - arrived;
}

static void end(struct thread *thread, const struct marker *marker, const struct counts *counts,
                uint64_t arrived)
{
    uint32_t depth = depth_of_name(thread, marker);
    if (thread->ignored) {
        thread->ignored--;
    } else if (!depth) {
        fault_add(FAULT_STRAY_END, marker);
    } else if (thread->frames[depth].reentries) {
        thread->frames[depth].reentries--;
    } else {
        while (thread->depth > depth)
            close_early(thread, counts, true, arrived);
        frame_close(thread, counts, true, arrived);
    }
}

static void hint(struct thread *thread, const struct marker *marker)
{
    struct frame *frame = &thread->frames[thread->depth];
    if (thread->ignored)
        return;
    if (!thread->depth) {
        fault_add(FAULT_STRAY_HINT, marker);
    } else if (marker->kind == MARKER_PARALLEL) {
        region_of(frame)->iterations += marker->amount ? marker->amount : 1;
        region_of(frame)->hinted_calls += !frame->hinted || frame->reentries;
        frame->hinted = true;
    } else if (marker->kind == MARKER_READS || marker->kind == MARKER_WRITES) {
        region_add_array(frame->region, marker);
    }
}

static void apply(struct thread *thread, const struct marker *marker, uint64_t arrived)
{
    struct counts counts;
    bool reads = marker->kind == MARKER_BEGIN || marker->kind == MARKER_END;
    memset(counts.of, 0, recorder.event_count * sizeof *counts.of);
    if (reads)
        set_read_own(thread, &counts);
    pthread_mutex_lock(&recorder.lock);
    struct record *record = recorder.record;
    if (record) {
        if (reads)
            sets_read_shared(&counts, true);
        if (reads)
            (marker->kind == MARKER_BEGIN ? begin : end)(thread, marker, &counts, arrived);
        else
            hint(thread, marker);
        thread->tool_nanoseconds += recorder_now() - arrived;
        if (thread->tool_nanoseconds + recorder.setup_nanoseconds > record->tool_nanoseconds)
            record->tool_nanoseconds = thread->tool_nanoseconds + recorder.setup_nanoseconds;
    }
    pthread_mutex_unlock(&recorder.lock);
}

void offgauge_record(const struct marker *marker)
{
    struct visit visit;
    if (!recorder_enter(&visit))
        return;
    struct thread *thread = thread_current();
    if (thread)
        apply(thread, marker, recorder_now());
    recorder_leave(visit);
}
