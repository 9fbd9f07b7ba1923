/* Region markers for offgauge. Link with -loffgauge; docs/counters.md is the manual.
 *
 *     offgauge_begin("triad");
 *     offgauge_parallel(n);
 *     offgauge_reads("b", b, n * sizeof *b);
 *     offgauge_writes("a", a, n * sizeof *a);
 *     ...
 *     offgauge_end("triad");
 *
 * Regions nest, and each thread has its own. Outside `offgauge run` the markers do nothing. */
#ifndef OFFGAUGE_H
#define OFFGAUGE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The name is copied. A region ends in the thread that began it. */
void offgauge_begin(const char *name);
void offgauge_end(const char *name);

/* Optional hints, for the current call of the thread's innermost region. */

/* This many iterations are independent, and could each be a GPU thread. */
void offgauge_parallel(int64_t iterations);
/* The region needs this array's contents, or changes them. Arrays are told apart by `data`, which is never
 * dereferenced; the name is for reports. */
void offgauge_reads(const char *name, const void *data, size_t bytes);
void offgauge_writes(const char *name, const void *data, size_t bytes);

/* These let reports give a marker's line even in a program built without -g. */
void offgauge_begin_at(const char *name, const char *file, int line);
void offgauge_end_at(const char *name, const char *file, int line);
#define offgauge_begin(name) offgauge_begin_at((name), __FILE__, __LINE__)
#define offgauge_end(name) offgauge_end_at((name), __FILE__, __LINE__)

#ifdef __cplusplus
}
#endif

#endif
