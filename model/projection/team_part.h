/* The pieces of a port with teams, each as a profile in which the kernel model can price it. */
#ifndef OFFGAUGE_MODEL_PROJECTION_TEAM_PART_H
#define OFFGAUGE_MODEL_PROJECTION_TEAM_PART_H

#include "profile/profile.h"

struct team_nest {
    const struct profile *profile;
    uint32_t outer, team; /* the outermost and the innermost of the nodes whose iterations are teams */
    index_list shared;    /* the nodes whose iterations a team's threads share out */
};

/* Only one shared loop is left in the nest, directly inside `team`. The sequential loops that stood between
 * the two have moved inside it, since each thread runs through them. */
struct profile *team_shared_part(struct arena *arena, const struct team_nest *nest, uint32_t shared);

/* All but the shared loops: what one thread of each team does alone. NULL if that touches no memory. */
struct profile *team_serial_part(struct arena *arena, const struct team_nest *nest);

#endif
