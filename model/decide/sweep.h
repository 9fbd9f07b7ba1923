/* One port's time as a target's value or the problem size varies. See docs/sweep.md. */
#ifndef OFFGAUGE_MODEL_DECIDE_SWEEP_H
#define OFFGAUGE_MODEL_DECIDE_SWEEP_H

#include "model/projection/projection.h"
#include "model/projection/what_if.h"
#include "model/target/fields.h"
#include "profile/scale/scale.h"

/* In base units, or as a factor of the target's own value or of the largest size that was run. */
struct axis_value {
    double number;
    bool factor;
};

struct sweep_request {
    /* What varies: a numeric field of the target, or else the last parameter of `scaling`. */
    const struct target_field *field;
    struct scale_request scaling; /* with a field, its one run is the profile */

    LIST(struct axis_value) values; /* the points, or with `points` the two ends */
    size_t points;
    bool clamp; /* keep the ends within the field's limits, where the user did not choose them */

    struct projection_options options;
    struct what_if what_if;
    offload_request_list offloads;
};

struct sweep_point {
    double value;
    struct job_estimate job; /* without its lists */
    bool has_bound;          /* false without kernels */
    enum bound bound;        /* that holds the largest share of the kernels' and launches' time */
};

enum change_kind { CHANGE_BREAK_EVEN, CHANGE_WITH_STARTUP, CHANGE_BOUND, CHANGE_FIT, CHANGE_KIND_COUNT };

/* Two close points between which something changes. */
struct sweep_change {
    enum change_kind kind;
    struct sweep_point below, above;
};

struct swept_kernel {
    struct place place;
    struct mapping mapping;
    bool teams;
};

struct sweep {
    const struct target *target;
    double base_value;              /* what factors refer to */
    LIST(struct swept_kernel) port; /* the same at every point */
    double chosen_at;               /* the value at which it was chosen */
    bool worthwhile; /* false: none was chosen, so the port is the hottest loop that could be one */
    struct projection projection;    /* there, for its warnings */
    LIST(struct sweep_point) points; /* rising */
    LIST(struct sweep_change) changes;
    LIST(const char *) warnings; /* of the scaled profiles */
};

const char *sweep_axis_name(const struct sweep_request *request);

/* Whether the values rise, and are ones that the target's field can have. */
bool sweep_check(struct arena *arena, const struct sweep_request *request, const struct target *target,
                 struct error *error);

bool sweep_target(struct arena *arena, const struct sweep_request *request, const struct target *target,
                  struct sweep *sweep, struct error *error);

#endif
