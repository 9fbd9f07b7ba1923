/* Go or no-go for one port. docs/report.md gives the rules. */
#ifndef OFFGAUGE_MODEL_DECIDE_OUTLOOK_H
#define OFFGAUGE_MODEL_DECIDE_OUTLOOK_H

#include "model/projection/projection.h"

/* From the best to the worst. */
enum outlook {
    OUTLOOK_GO,
    OUTLOOK_LONGER_RUNS, /* starting the device eats the gain of a run as short as this one */
    OUTLOOK_MARGINAL,    /* at the slow end of its range, the gain is small or none */
    OUTLOOK_UNKNOWN,     /* there are no CPU times, or hot loops could not be judged */
    OUTLOOK_BLOCKED,     /* the job does not fit, or a kernel cannot run on threads as it is written */
    OUTLOOK_NO_GO,
    OUTLOOK_COUNT
};

enum outlook outlook_of(const struct projection *projection);

#endif
