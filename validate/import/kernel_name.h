/* What a kernel's name says of its source. */
#ifndef OFFGAUGE_VALIDATE_IMPORT_KERNEL_NAME_H
#define OFFGAUGE_VALIDATE_IMPORT_KERNEL_NAME_H

#include "base/arena.h"

#include <stdint.h>

struct kernel_name {
    const char *function; /* without its scope, types or arguments; never empty unless the name is */
    uint32_t line;        /* where an OpenMP or OpenACC compiler put one in the name; else 0 */
};

struct kernel_name kernel_name_parse(struct arena *arena, const char *full_name);

#endif
