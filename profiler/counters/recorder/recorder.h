/* The recorder is preloaded into the user's program. It reads PAPI's counters at each marker, and at the
 * start and end of each thread. Unless a comment says otherwise, these functions need the process's lock. */
#ifndef OFFGAUGE_PROFILER_COUNTERS_RECORDER_RECORDER_H
#define OFFGAUGE_PROFILER_COUNTERS_RECORDER_RECORDER_H

#include "profiler/counters/record.h"

#pragma GCC visibility push(default)
#include "profiler/regions/marker.h"
#pragma GCC visibility pop

#include <pthread.h>
#include <stdbool.h>

/* Exports a function under the name of the C library's that it stands in for. */
#define REPLACES(name) __asm__(#name) __attribute__((visibility("default")))

struct counts {
    int64_t of[RECORD_EVENTS];
};

/* The events of one PAPI component. */
struct event_set {
    int handle;
    bool running;
    uint32_t count;
    uint8_t events[RECORD_EVENTS]; /* the number of each among the run's */
    int64_t last[RECORD_EVENTS];   /* what it gives once it has failed */
};

/* An open call of a region. A thread's first frame is its whole life. */
struct frame {
    uint32_t region;
    uint32_t reentries; /* calls of the same name that are open inside it */
    bool inherited, hinted;
    struct marker begun_by; /* without its name */
    uint64_t began, tool_before, setup_before;
    struct counts start, helpers_start;
};

struct thread {
    uint32_t number;
    uint32_t home; /* the region in which it was started */
    struct thread *starter, *first_helper, *next_helper;
    bool had_helpers;
    struct counts retired; /* of its helpers that have ended */
    pthread_mutex_t set_lock;
    struct event_set set;
    int64_t last_heartbeat;
    uint64_t tool_nanoseconds;
    uint32_t depth;   /* of its innermost frame */
    uint32_t ignored; /* open calls for which there was no room */
    struct frame frames[RECORD_DEPTH + 1];
};

/* A process may close its counters' descriptors along with all others, as launchers do between fork and exec.
 */
enum stage {
    STAGE_RUNNING,
    STAGE_EXITING,  /* with no region open, so that a failure spoils only the whole run's counts */
    STAGE_REPLACED, /* by exec: a failure loses only what it did since its last reading */
};

struct recorder {
    enum stage stage;
    pthread_mutex_t lock;
    struct record *record; /* NULL while nothing is being recorded */
    uint32_t event_count;
    double weights[RECORD_EVENTS]; /* see WEIGHTS_VARIABLE */
    struct thread all;             /* no real thread: the starter of those that have no other */
    uint64_t setup_nanoseconds;
};

extern struct recorder recorder;

/* process.c. None of these needs the lock. */

uint64_t recorder_now(void);

/* What to put back for the program. */
struct visit {
    int saved_errno, cancel_state;
};

/* False, and then not to be paired with recorder_leave, if the thread is in the recorder already or the
 * process is not being recorded. */
bool recorder_enter(struct visit *visit);
void recorder_leave(struct visit visit);

/* sets.c */

/* Starts PAPI and the sets that threads share, and abandons any that came by fork. */
void sets_start(void);
void set_start_own(struct thread *thread);
void set_stop_own(struct thread *thread);
/* Each fills only its events. The first needs no lock. */
void set_read_own(struct thread *thread, struct counts *counts);
void set_read_other(struct thread *thread, struct counts *counts);
void sets_read_shared(struct counts *counts, bool software);

/* threads.c */

/* The calling thread, which is set up if it is new; NULL if that fails. It takes the lock itself. */
struct thread *thread_current(void);
/* The counts so far of all the threads that it started, and that they did. */
void thread_read_helpers(const struct thread *thread, struct counts *sum);
void threads_finish(void);
/* In the child of a fork, whose parent has the record `old`. */
void threads_restart(const struct record *old);

/* regions.c */

/* The region for the marker's name inside `parent`; RECORD_ROOT if there is no room. */
uint32_t region_find(uint32_t parent, const struct marker *marker);
/* The same for a region of another record, and those around it. */
uint32_t region_inherit(const struct record *old, uint32_t region);
bool region_is_named(uint32_t region, const struct marker *marker);
void region_add_array(uint32_t region, const struct marker *marker);
void fault_add(enum fault kind, const struct marker *marker);

/* frames.c */

/* Starts the thread's innermost frame, whose region is set. */
void frame_open(struct thread *thread, const struct counts *counts);
/* Ends all the frames above the first, and then that. Scopes that are not in `counts` are left out. */
void frames_finish(struct thread *thread, const struct counts *counts, bool software);

#endif
