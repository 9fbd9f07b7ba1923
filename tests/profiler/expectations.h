/* Test programs carry their own answers, worked out from the source. A comment that starts with LOOP, or with
 * LOOP:name, lists facts (see facts.h) about the loop on the line after it. In a fact, * stands for anything,
 * and | separates answers that are equally right. KEY~NUMBER is KEY=NUMBER, within 1 % in the default mode.
 * The list may go on over further comment lines. */
#ifndef OFFGAUGE_TESTS_PROFILER_EXPECTATIONS_H
#define OFFGAUGE_TESTS_PROFILER_EXPECTATIONS_H

#include "tests/profiler/programs.h"

/* Prints each loop that the run contradicts, and returns how many there are. */
size_t expectations_missed(const struct run *run, const char *source, enum mode mode);

/* The index of the only node of the loop marked LOOP:name. */
uint32_t marked_node(const struct run *run, const char *source, const char *name);

#endif
