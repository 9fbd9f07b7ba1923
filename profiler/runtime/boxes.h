/* What each access did in a call that was not traced whole, as far as its pattern tells. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_BOXES_H
#define OFFGAUGE_PROFILER_RUNTIME_BOXES_H

#include "profiler/runtime/state.h"

/* One loop, from the one whose call it is inwards. Its trips may be affine in the indices before it. */
struct axis {
    int64_t step;
    int64_t trips, trips_step[PROFILE_LEVELS];
    int64_t most_trips;
};

enum box_kind {
    BOX_IRREGULAR, /* no pattern holds */
    BOX_COVER,     /* it touched some of the box */
    BOX_EXACT,     /* it touched all of it */
};

struct box {
    struct probe *probe;
    enum box_kind kind;
    bool rectangular;
    bool proven;   /* the compiler saw that it is affine */
    bool observed; /* in this call; else its base is foreseen from earlier ones */
    uint64_t executions;
    int64_t base, width;
    uint32_t axis_count;
    struct axis *axes;
    /* If the first axis is over tiles of this length, the last of them short: the box by single elements. */
    int64_t tile;
    const struct box *untiled;
};

typedef LIST(struct box) box_list;

/* For the innermost level, as its call ends. In the order in which the accesses first ran. */
box_list boxes_of_call(struct arena *arena, struct thread *thread);

/* What the box touches in one iteration of its first axis. */
struct box *box_slice(struct arena *arena, const struct box *box, int64_t iteration);

static inline int64_t axis_trips(const struct axis *axes, uint32_t axis, const int64_t *index)
{
    int64_t trips = axes[axis].trips;
    for (uint32_t outer = 0; outer < axis; outer++)
        trips += axes[axis].trips_step[outer] * index[outer];
    return trips > 0 ? trips : 0;
}

/* Whether the trips of a later axis depend on this one's index. */
bool axis_steers(const struct box *box, uint32_t axis);

static inline bool box_stores(const struct box *box)
{
    return box->probe->site->kind != ACCESS_LOAD;
}

#endif
