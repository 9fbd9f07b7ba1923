/* A measured GPU run, with its projections or its check against a profile. docs/import.md lists the fields.
 */
#ifndef OFFGAUGE_REPORT_GPU_RUN_H
#define OFFGAUGE_REPORT_GPU_RUN_H

#include "validate/import/port_check.h"
#include "validate/import/retarget.h"

struct run_study {
    const struct gpu_run *run;
    const struct target *source; /* the device that it was measured on; NULL if that is not known */
    LIST(struct run_projection) projections;
    const struct port_check *check; /* NULL if there is none */
    word_list notes;                /* besides the run's own */
};

/* Unless `all` is set, only the longest kernels are listed. */
void gpu_run_print_text(struct arena *arena, const struct run_study *study, bool all, FILE *stream);
void gpu_run_print_json(struct arena *arena, const struct run_study *study, FILE *stream);
void gpu_run_print_csv(struct arena *arena, const struct run_study *study, FILE *stream);

/* The regions of an imported CPU profile, in the same form as kernels. */
void imported_regions_print_json(struct arena *arena, const struct profile *profile, FILE *stream);
void imported_regions_print_csv(struct arena *arena, const struct profile *profile, FILE *stream);

#endif
