/* Loops that the user names as kernels: FILE:LINE[:COLUMN][,collapse=N][,block=X[xY[xZ]]][,teams], or
 * region=NAME. */
#ifndef OFFGAUGE_MODEL_PROJECTION_OFFLOAD_H
#define OFFGAUGE_MODEL_PROJECTION_OFFLOAD_H

#include "model/kernel.h"
#include "model/projection/program.h"

struct offload_request {
    const char *option, *text; /* as they were typed */
    const char *region;        /* NULL where it gives a place */
    const char *file;
    uint32_t line, column; /* column 0 is any */
    struct mapping mapping;
    bool teams; /* see teams.h */
};

struct offload {
    uint32_t loop;
    struct mapping mapping;
    bool teams; /* see teams.h */
};

typedef LIST(struct offload_request) offload_request_list;
typedef LIST(struct offload) offload_list;

/* Checks only its form. Keeps the pointer to `text`. */
bool offload_parse(struct arena *arena, const char *text, struct offload_request *request,
                   struct error *error);

/* The same for the value of an option that takes a loop and no mapping, such as "--exclude". */
bool loop_name_parse(struct arena *arena, const char *option, const char *text,
                     struct offload_request *request, struct error *error);

/* The loops on the line that no other of them encloses: at least one. */
bool loops_named(struct arena *arena, const struct program *program, const struct offload_request *request,
                 index_list *loops, struct error *error);

/* Fails for a loop whose work or data the profile does not know. */
bool loop_can_be_priced(const struct program_loop *loop, const struct offload_request *request,
                        struct error *error);

/* Finds the loops, in the order of the requests. A line with several loops gives those that no other of them
 * encloses. Fails unless each loop can be priced, is named once and lies inside no other that is named. */
bool offloads_find(struct arena *arena, const struct program *program, offload_request_list requests,
                   offload_list *offloads, struct error *error);

#endif
