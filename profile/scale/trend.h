/* Forecasts for figures that depend on data, and so follow no exact formula. */
#ifndef OFFGAUGE_PROFILE_SCALE_TREND_H
#define OFFGAUGE_PROFILE_SCALE_TREND_H

#include "profile/scale/series.h"

/* Fills the forecast, unrounded, from the trend that best predicts each run from the others. A figure that is
 * zero in some runs, or changes sign, has a miss of 1. */
void trend_forecast(const struct ladder *ladder, struct series *series, struct anchors anchors);

#endif
