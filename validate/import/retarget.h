/* GPU to GPU: a measured run's time on another device. docs/import.md gives the method and its errors. */
#ifndef OFFGAUGE_VALIDATE_IMPORT_RETARGET_H
#define OFFGAUGE_VALIDATE_IMPORT_RETARGET_H

#include "model/target.h"
#include "validate/import/gpu_run.h"

enum retarget_basis { BASIS_COUNTERS, BASIS_ASSUMED, BASIS_LINK };

struct retargeted {
    double seconds; /* NAN where it cannot be told */
    /* For an assumed bound, the least and most that any other would give; otherwise NAN. */
    double low_seconds, high_seconds;
    enum retarget_basis basis;
    enum resource bound; /* means nothing with BASIS_LINK */
};

struct retarget_request {
    const struct target *source; /* the device that the run was measured on; NULL if it is not known */
    const struct target *target;
    enum resource assumed; /* what bounds a kernel without counters; RESOURCE_COUNT to go by its grid */
};

struct run_projection {
    const struct target *target;
    struct retargeted *activities; /* for each of the run's */
    double engine_seconds[GPU_ENGINE_COUNT];
    double measured_seconds, seconds; /* of all kernels and copies, added up */
    double span_seconds; /* with the idle time and the share of overlap as measured; NAN without a timeline */
};

/* Fails where too little is known of the measured device to project its kernels. */
bool gpu_run_project(struct arena *arena, const struct gpu_run *run, struct retarget_request request,
                     struct run_projection *projection, struct error *error);

#endif
