/* Exact formulae for whole-numbered figures. */
#ifndef OFFGAUGE_PROFILE_SCALE_FORMULA_H
#define OFFGAUGE_PROFILE_SCALE_FORMULA_H

#include "profile/scale/series.h"
#include "profile/scale/terms.h"

/* Set the first two members and zero the rest. */
struct formula_finder {
    struct arena *arena;
    const struct ladder *ladder;
    family_list families[1 << AXIS_LIMIT]; /* for each set of axes, once it has been needed */
};

/* Looks for the simplest formula, alone or times an anchor, that gives every run's value. If there is one,
 * fills the series' forecast, which is not rounded. */
bool formula_forecast(struct formula_finder *finder, struct series *series, struct anchors anchors);

#endif
