/* Picks a device from the back ends that this build has. */
#ifndef OFFGAUGE_BENCH_CHOOSING_H
#define OFFGAUGE_BENCH_CHOOSING_H

#include "device.h"

#include <stdio.h>

enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_USAGE = 2, STATUS_NO_HARDWARE = 77 };

/* Opens the first GPU, or with `wanted` the first device that has that id or type, or that text in its name,
 * vendor or runtime. Gives an exit status, and says on standard error what is wrong. */
int device_open(const char *wanted, struct device *device);

int devices_list(FILE *stream);

#endif
