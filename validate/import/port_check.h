/* A finished port against the estimate: each measured kernel beside the loop that it came from. */
#ifndef OFFGAUGE_VALIDATE_IMPORT_PORT_CHECK_H
#define OFFGAUGE_VALIDATE_IMPORT_PORT_CHECK_H

#include "model/projection/pricing.h"
#include "validate/import/gpu_run.h"

/* The user's word that a kernel is a loop. */
struct kernel_match {
    const char *kernel; /* as for kernel_name_matches */
    struct offload_request loop;
};

typedef LIST(struct kernel_match) kernel_match_list;

/* From KERNEL=FILE:LINE[,collapse=N][,block=X[xY[xZ]]]. */
bool kernel_match_parse(struct arena *arena, const char *text, struct kernel_match *match,
                        struct error *error);

enum matched_by { MATCHED_NOT, MATCHED_BY_USER, MATCHED_BY_LINE, MATCHED_BY_NAME };

struct checked_kernel {
    const struct gpu_activity *kernel;
    enum matched_by matched_by;
    const char *reason; /* why it has no loop; the rest is then zero */
    uint32_t loop;
    struct price price;
    double measured_seconds, estimated_seconds; /* of one launch */
    double error;                               /* the estimate over the measurement, less 1 */
};

struct port_check {
    const struct program *program;
    const struct target *target;
    LIST(struct checked_kernel) kernels; /* all the run's */
    size_t matched;
    double mean_error, worst_error; /* without their signs */
    double matched_share;           /* of the kernels' measured time */
};

/* Fails where no kernel has a loop, or one of `matches` finds no kernel or no loop. */
bool port_check_make(struct arena *arena, const struct gpu_run *run, const struct scenario *scenario,
                     kernel_match_list matches, struct port_check *check, struct error *error);

#endif
