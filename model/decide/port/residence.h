/* The arrays that one statement allocates, while their data region is being worked out. */
#ifndef OFFGAUGE_MODEL_DECIDE_PORT_RESIDENCE_H
#define OFFGAUGE_MODEL_DECIDE_PORT_RESIDENCE_H

#include "model/decide/port/porting.h"

struct residence {
    struct porting *porting;
    const struct array *array; /* the first */
    index_list arrays;
    index_list kernels;       /* the nodes that use them */
    place_list kernel_places; /* the call chains of all those nodes, sorted and distinct */
    index_list holders;       /* those nodes and all around them, sorted */
    index_list host_accesses;
    bool device_writes, hand_ported;
    struct data_region region;

    /* In the function that holds the directives. */
    const struct source *source;
    struct span first, last; /* statements */
    const char *section;
    bool zeroed;
    uint32_t swapped; /* the token at which its pointer is first changed, or NO_TOKEN */
};

/* Fills the region, and where it has no obstacle the members after it. */
void place_region(struct residence *residence);

/* Adds its directives. */
void write_region(struct residence *residence);

/* Whether host code touches the arrays before and after the region. */
struct outside_use {
    bool before, after;
};

/* Of the arrays, by the host loop or statement at a place. */
struct host_use {
    const struct place *place;
    const char *name; /* that it knows them by */
    bool inside;      /* the region */
};

typedef LIST(struct host_use) host_use_list;

/* Sorted by place. */
host_use_list host_uses_of(const struct residence *residence);
struct host_use host_use_at(host_use_list uses, const struct place *place);

/* Fills `holders` and `kernel_places` from the kernels. */
void index_kernels(struct residence *residence);

/* The kernel places that lie in a file between two lines, both included. */
place_list kernel_places_between(const struct residence *residence, const char *file, uint32_t first,
                                 uint32_t last);

bool holds_kernel(const struct residence *residence, uint32_t node);

/* Adds the updates around the host code inside the region. */
struct outside_use plan_host_updates(struct residence *residence);

/* The line before which, or after which, a directive beside a statement goes. */
uint32_t line_before(const struct source *source, struct span statement);
uint32_t line_after(const struct source *source, struct span statement);

#endif
