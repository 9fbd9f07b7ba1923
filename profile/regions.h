/* Profiles whose nodes are counted regions: reading them, and putting them together. */
#ifndef OFFGAUGE_PROFILE_REGIONS_H
#define OFFGAUGE_PROFILE_REGIONS_H

#include "profile/summary.h"

/* Counting each nesting of a name, and the root. */
enum { REGION_LIMIT = 1024 };

/* The name of the only region of a program that has no markers. */
#define WHOLE_RUN_REGION "whole run"

/* As files and reports spell it: "fp64_flops" and so on. */
const char *counter_name(enum counter_kind counter);

/* NULL if the profile does not mention the counter. */
const struct counter_source *counter_source_of(const struct profile *profile, enum counter_kind counter);

/* Whether its readings hold all its floating-point operations. A precision that the event table does not
 * mention is taken to be unused; one whose counter is unavailable is not. */
bool region_knows_flops(const struct profile *profile, const struct counted_region *region);

/* The sum over a region's nodes, with the largest spread. False unless each of them has the reading. */
bool regions_reading(const struct profile *profile, index_list nodes, enum counter_kind counter,
                     struct counter_reading *sum);

/* For merging: keeps the readings that both have. */
void region_add(struct counted_region *sum, const struct counted_region *more);
void counting_add(struct arena *arena, struct counting *sum, const struct counting *more);

/* A profile with only a root. */
struct profile regions_start(struct arena *arena);

/* The node for `name` directly inside `parent`, which is added if it is new; all nodes of one name get the
 * place of the first. PROFILE_ROOT if there would be too many, or they would nest too deeply. Copies both
 * strings. */
uint32_t regions_enter(struct arena *arena, struct profile *profile, uint32_t parent, const char *name,
                       const char *file, uint32_t line);

/* Adds a declared use of the `ordinal`th array of that name. Ignores use.array. */
void regions_declare(struct arena *arena, struct profile *profile, uint32_t node, const char *name,
                     uint32_t ordinal, struct array_use use);

/* Once calls, readings and declarations are in: gives each other region an assumed array of at most
 * `memory_bytes`, has the host read all results at the end, and links the profile. */
void regions_finish(struct arena *arena, struct profile *profile, uint64_t memory_bytes);

#endif
