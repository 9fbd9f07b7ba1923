/* A port on two levels, for nests that cannot be collapsed far enough: each iteration of the outer loops is a
 * block (an OpenMP team, an OpenACC gang), whose threads share out the parallel loops inside it. */
#ifndef OFFGAUGE_MODEL_PROJECTION_TEAMS_H
#define OFFGAUGE_MODEL_PROJECTION_TEAMS_H

#include "model/kernel.h"
#include "model/projection/program.h"

/* The loops that a team's threads share out, when `collapse` loops from `loop` on are the teams. They are the
 * innermost ones of the same function that are parallel and long enough to be worth it. */
index_list team_loops(struct arena *arena, const struct program *program, uint32_t loop, uint32_t collapse);

/* As kernel_estimate. The request's first block size, if it has one, is that of a team. */
bool estimate_teams(const struct program *program, const struct target *target,
                    const struct kernel_request *request, struct kernel_estimate *estimate,
                    struct error *error);

/* One shared loop, as the kernel model prices it. */
struct team_piece {
    const struct profile *profile;
    struct kernel_request request;
    uint32_t shared; /* its node; PROFILE_ROOT, and the request unchanged, if no loop is shared */
};

struct team_piece team_longest_piece(struct arena *arena, const struct program *program,
                                     const struct target *target, const struct kernel_request *request);

#endif
