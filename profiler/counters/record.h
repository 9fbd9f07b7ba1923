/* What the recorder leaves for `offgauge run --counters`: one file for each process. The file is mapped and
 * kept up to date, so it outlives a crash or a kill. Counts are in the order of the run's events, and times
 * are nanoseconds of CLOCK_MONOTONIC. */
#ifndef OFFGAUGE_PROFILER_COUNTERS_RECORD_H
#define OFFGAUGE_PROFILER_COUNTERS_RECORD_H

#include <stdint.h>

#define RECORDS_VARIABLE "OFFGAUGE_RECORDS" /* the folder; without it nothing is recorded */
#define EVENTS_VARIABLE "OFFGAUGE_EVENTS"   /* one on each line */
#define WEIGHTS_VARIABLE "OFFGAUGE_WEIGHTS" /* the floating-point operations that each stands for */
/* Set when the first event is one that must move between any two readings. */
#define HEARTBEAT_VARIABLE "OFFGAUGE_HEARTBEAT"

/* The program's own events, which exist only inside it. */
#define SOFTWARE_EVENT_PREFIX "sde:::"

enum {
    RECORD_ROOT = 0,
    RECORD_EVENTS = 128,
    RECORD_REGIONS = 1024,
    RECORD_DEPTH = 16,
    RECORD_ARRAYS = 512,
    RECORD_USES = 4096,
    RECORD_FAULTS = 16,
    RECORD_TEXT = 128,
    RECORD_PATH = 512,
};

enum event_scope {
    EVENT_OF_THREAD,   /* the core's: any thread can read another's */
    EVENT_OF_SOFTWARE, /* each thread reads it for itself */
    EVENT_OF_MACHINE,  /* such as a memory controller's: it counts all processes */
};

struct record_event {
    uint8_t scope, counted, backwards;
    uint8_t failed_late;       /* only after the process's last region */
    char failure[RECORD_TEXT]; /* PAPI's words; empty if there was none */
};

/* A source file and line, or else a module and the address of a call in it. */
struct record_site {
    char path[RECORD_PATH];
    uint32_t line;
    uint64_t address;
};

/* The time in which at least one thread was inside. */
struct record_clock {
    uint32_t inside;
    uint64_t since, nanoseconds, first, last;
};

struct record_name {
    char text[RECORD_TEXT];
    struct record_site site;
    struct record_clock clock;
    uint32_t first_thread, several_threads;
};

/* A name inside a parent, which comes before it. */
struct record_region {
    uint32_t parent, name, depth, first_child, next_sibling;
    uint32_t first_use;
    uint32_t inherited;  /* how many of those inside came by fork, and need not end it */
    uint8_t unmatched;   /* a call had no end marker */
    uint8_t had_helpers; /* a thread inside it had started others */
    struct record_clock clock;
    uint64_t calls, hinted_calls, iterations;
    uint64_t thread_nanoseconds; /* summed over threads */
    uint64_t tool_nanoseconds;   /* spent meanwhile on setting up threads, summed likewise */
    int64_t counts[RECORD_EVENTS];
    int64_t helper_counts[RECORD_EVENTS]; /* of the threads that the marking thread started */
    int64_t machine_start[RECORD_EVENTS];
};

struct record_array {
    char name[RECORD_TEXT];
    uint64_t address;
};

struct record_flow {
    uint64_t calls, bytes, largest;
};

/* The first is never used, so that 0 ends a region's list. */
struct record_use {
    uint32_t region, array, next;
    struct record_flow read, written;
};

enum fault { FAULT_STRAY_END, FAULT_MISSING_END, FAULT_STRAY_HINT, FAULT_NO_ROOM };

struct record_fault {
    uint32_t kind;
    char name[RECORD_TEXT];
    struct record_site site;
};

struct record {
    uint64_t started, ended; /* the second is 0 unless it ended in good order */
    uint64_t tool_nanoseconds, memory_bytes;
    uint32_t most_threads;
    uint32_t stalled; /* the heartbeat stood still */
    uint32_t name_count, region_count, array_count, use_count, fault_count;
    struct record_event events[RECORD_EVENTS];
    struct record_fault faults[RECORD_FAULTS];
    struct record_name names[RECORD_REGIONS];
    struct record_array arrays[RECORD_ARRAYS];
    struct record_use uses[RECORD_USES];
    struct record_region regions[RECORD_REGIONS];
};

#endif
