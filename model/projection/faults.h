/* The part of a loop's CPU time that offloading it does not save. The first loop to write a new array also
 * pays for its pages, and the host pays for them again when the results come back. */
#ifndef OFFGAUGE_MODEL_PROJECTION_FAULTS_H
#define OFFGAUGE_MODEL_PROJECTION_FAULTS_H

#include "model/projection/program.h"
#include "model/projection/transfers.h"

struct faults {
    uint32_t kernel; /* the node whose CPU time holds them; PROFILE_ROOT if there are none */
    double seconds;
};

struct faults array_faults(const struct program *program, const struct transfer_setting *setting,
                           uint32_t array);

#endif
