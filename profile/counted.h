/* What event counters add to a profile. See `struct profile` for where these records stand. */
#ifndef OFFGAUGE_PROFILE_COUNTED_H
#define OFFGAUGE_PROFILE_COUNTED_H

#include "base/arena.h"

#include <stdint.h>

/* What is counted. Each is a weighted sum of a processor's events. */
enum counter_kind {
    COUNTER_FP64_FLOPS,
    COUNTER_FP32_FLOPS,
    COUNTER_FLOPS, /* of either precision, where the two cannot be told apart */
    COUNTER_LOADS, /* instructions, of any width */
    COUNTER_STORES,
    COUNTER_L2_BYTES, /* between L1 and L2 */
    COUNTER_L3_BYTES, /* between L2 and what lies beyond it */
    COUNTER_DRAM_BYTES,
    COUNTER_COUNT
};

struct counter_reading {
    enum counter_kind counter;
    uint64_t value; /* over all calls, nested regions included; the median of repeated runs */
    double spread;  /* the largest less the smallest of the repeated runs, over the median */
};

/* Code between two markers, in one nesting of regions. */
struct counted_region {
    const char *name;
    LIST(struct counter_reading) readings; /* what is not listed is unknown */
    double seconds_spread;
    bool unmatched;      /* its end marker was missed, so it has neither readings nor a time */
    uint64_t iterations; /* declared to be parallel, over all calls; 0 without that hint */
    bool declared;       /* its arrays come from hints; otherwise it has one that is assumed */
};

/* Where one counter's figures came from, or why there are none. */
struct counter_source {
    enum counter_kind counter;
    const char *formula; /* "2 x EVENT + OTHER" */
    bool proxy;          /* lines that the core fetched, in place of the memory controllers' traffic */
    const char *problem; /* the cause and the fix; empty if it is available */
};

enum counting_kind {
    COUNTING_NONE,
    /* Every node is a region, with one iteration for each call and its name as its place's function. */
    COUNTING_REGIONS,
    /* The nodes are instrumented loops, and the root's region has the counters' readings of the same run. */
    COUNTING_CHECK,
    COUNTING_KIND_COUNT
};

struct counting {
    enum counting_kind kind;
    const char *table; /* a built-in table's name, or the user's file */
    bool self_tested;  /* the available counters were right on known loops, just before the run */
    uint32_t runs;     /* that the events needed */
    uint32_t repeats;  /* of each of those */
    LIST(struct counter_source) sources;
};

#endif
