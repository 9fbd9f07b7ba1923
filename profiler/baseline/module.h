/* The debugging information of a program or shared library: from addresses to source positions. */
#ifndef OFFGAUGE_PROFILER_BASELINE_MODULE_H
#define OFFGAUGE_PROFILER_BASELINE_MODULE_H

#include "base/process.h"

#include <stdint.h>

typedef LIST(struct source_position) position_list;

struct module;

/* NULL if the file cannot be read or has no line tables. All that it gives out lives in `arena`. */
struct module *module_open(struct arena *arena, const char *path);
/* Accepts NULL. */
void module_close(struct module *module);

/* The main source file of each of its compilation units. */
word_list module_sources(struct module *module);

/* The position of the code at `address`, preceded by those of the inlined calls that lead to it, outermost
 * first. Empty where there is no line information. A line is 0 where the compiler merged several. */
position_list module_locate(struct module *module, uint64_t address);

#endif
