/* Which events to count in which run of the program. Nothing is multiplexed. */
#ifndef OFFGAUGE_PROFILER_COUNTERS_PLAN_H
#define OFFGAUGE_PROFILER_COUNTERS_PLAN_H

#include "profiler/counters/events.h"
#include "profiler/counters/machine.h"

enum { PLAN_MOST_RUNS = 100 }; /* where the user sets no limit */

struct plan_limits {
    uint32_t most_runs;
    bool shared_machine; /* other ranks run beside this one, so machine-wide events would count theirs */
    bool only_flops;
};

struct planned_formula {
    struct formula written; /* as in the table */
    struct formula expanded;
    struct refusal refusal; /* its cause is NULL while nothing speaks against it */
    bool no_room;           /* that cause is the limit on runs */
};

struct planned_event {
    const char *name;
    uint32_t run, number; /* within that run */
};

struct plan {
    struct event_table table;
    struct plan_limits limits;
    struct probe papi;
    bool pinned, self_tested;
    LIST(struct planned_formula) formulas;
    struct planned_formula *chosen[COUNTER_COUNT]; /* NULL for a counter that is unavailable */
    const char *heartbeat;                         /* the first event of every run, or NULL */
    LIST(struct planned_event) events;
    uint32_t runs; /* 0 if nothing can be counted */
};

/* Finds the table, in `events_path` or else built in, and arranges it. It fails only for a bad file or a
 * broken installation. */
bool plan_start(struct arena *arena, const char *events_path, struct plan_limits limits, struct plan *plan,
                struct error *error);

/* Chooses among the formulas that are not refused, and shares their events among runs. */
bool plan_arrange(struct arena *arena, struct plan *plan, struct error *error);

/* The names, in the order of their numbers. */
word_list plan_run_events(struct arena *arena, const struct plan *plan, uint32_t run);

/* For an event of a chosen formula. */
const struct planned_event *plan_event(const struct plan *plan, const char *name);

/* Why the most important counter that was wanted has no chosen formula. */
struct refusal plan_first_refusal(const struct plan *plan);

/* What a profile is to say of the plan. */
struct counting plan_describe(struct arena *arena, const struct plan *plan, enum counting_kind kind);

#endif
