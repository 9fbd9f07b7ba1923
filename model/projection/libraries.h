/* Calls of BLAS and MPI, whose work and data are known although their code was not traced. */
#ifndef OFFGAUGE_MODEL_PROJECTION_LIBRARIES_H
#define OFFGAUGE_MODEL_PROJECTION_LIBRARIES_H

#include "profile/profile.h"

/* Moves each call of BLAS into a new node at the end, so that it can be chosen as a loop can. The profile
 * must own its nodes, segments and accesses, and is linked again. */
void give_routines_nodes(struct arena *arena, struct profile *profile);

/* The call that such a node stands for; NULL for any other node. */
const struct outside_call *routine_of(const struct node *node);

/* Of its largest call. */
struct routine_shape {
    double element_bytes;
    double flops, bytes;   /* that it must do and move */
    double operand_bytes;  /* of its largest matrix or vector */
    double results;        /* elements that it works out */
    bool matrix_product;   /* gemm */
    bool returns_a_number; /* dot */
};

struct routine_shape routine_shape(const struct outside_call *call);

/* What outside code does, each time, with an array that it is given. */
struct escape {
    enum access_kind kind; /* ACCESS_STORE for a buffer that is only received into */
    double most_bytes;     /* INFINITY where it may be the whole array */
};

/* The mean size of the job's point-to-point messages, which stands in for that of a receive; INFINITY if none
 * was sent. */
double mean_message_bytes(const struct profile *profile);

struct escape escape_of(const struct profile *profile, const struct access *access, double message_bytes);

#endif
