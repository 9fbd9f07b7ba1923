/* Forecasts of whole-numbered figures. Figures that keep the same ratio in every run keep it at the target.
 */
#ifndef OFFGAUGE_PROFILE_SCALE_FORECAST_H
#define OFFGAUGE_PROFILE_SCALE_FORECAST_H

#include "profile/scale/formula.h"

/* Set the finder's first two members and zero the rest. */
struct forecaster {
    struct formula_finder finder;
    struct remembered *table;
    double most_growth; /* that a doubtful trend may have beyond its first anchor's; 0 for no limit */
};

/* Fills the forecast only if it follows exactly from the parameters or an anchor. */
bool forecast_exactly(struct forecaster *forecaster, struct series *series, struct anchors anchors);

/* Exactly if it can, and else from a trend. */
void forecast(struct forecaster *forecaster, struct series *series, struct anchors anchors);

/* Lowers the forecast to the ceiling's, if the figure was never above it in a run. */
void forecast_cap(const struct ladder *ladder, struct series *series, const struct series *ceiling);

void forecaster_end(struct forecaster *forecaster);

#endif
