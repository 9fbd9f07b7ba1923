/* The file that `offgauge import -o` writes for a GPU run. docs/import.md gives its format. */
#ifndef OFFGAUGE_VALIDATE_IMPORT_RUN_FILE_H
#define OFFGAUGE_VALIDATE_IMPORT_RUN_FILE_H

#include "validate/import/gpu_run.h"

enum { GPU_RUN_FORMAT_VERSION = 1, GPU_RUN_HEAD_BYTES = 256 };

/* By its first GPU_RUN_HEAD_BYTES. */
bool gpu_run_recognise(struct bytes contents);

/* Accepts any bytes. `path` is only for messages. */
bool gpu_run_parse(struct arena *arena, const char *path, struct bytes contents, struct gpu_run *run,
                   struct error *error);

/* On failure, a file that was at `path` is as it was. */
bool gpu_run_save(const struct gpu_run *run, const char *path, struct error *error);

#endif
