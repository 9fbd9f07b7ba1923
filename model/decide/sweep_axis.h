/* The values that a sweep visits, and the scenario that each stands for. */
#ifndef OFFGAUGE_MODEL_DECIDE_SWEEP_AXIS_H
#define OFFGAUGE_MODEL_DECIDE_SWEEP_AXIS_H

#include "model/decide/sweep.h"

struct axis {
    const struct sweep_request *request;
    const struct target *target;
    double base_value;
    bool whole;
    LIST(double) values;           /* rising and distinct */
    const struct program *program; /* where it is the same at every value */
};

bool axis_from(struct arena *arena, const struct sweep_request *request, const struct target *target,
               struct axis *axis, struct error *error);

/* A value that the axis can take, about half-way between two others; it may be one of them. */
double axis_between(const struct axis *axis, double low, double high);

bool axis_scenario(struct arena *arena, const struct axis *axis, double value, struct scenario *scenario,
                   struct error *error);

#endif
