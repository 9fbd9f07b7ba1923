/* Finds OpenCL devices, numbered over all platforms, and their limits. */
#ifndef OFFGAUGE_BENCH_OPENCL_SURVEY_H
#define OFFGAUGE_BENCH_OPENCL_SURVEY_H

#include "../device.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

void opencl_survey(struct survey *survey);

/* NULL if there is no such device. */
cl_device_id opencl_device(int ordinal);

/* Any whole-number property, or NAN. */
double opencl_figure(cl_device_id id, cl_device_info property);

bool opencl_has_extension(cl_device_id id, const char *name);

#endif
