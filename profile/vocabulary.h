/* The terms that the compiler pass, the runtime and the profile share. Enumerations are stored by value in
 * profiles: add new ones at the end. */
#ifndef OFFGAUGE_PROFILE_VOCABULARY_H
#define OFFGAUGE_PROFILE_VOCABULARY_H

#include <stdint.h>

/* In a profile no string is NULL; one that is not known is empty. */
struct place {
    const char *file;     /* absolute, where the compiler knew its folder */
    const char *function; /* as in the source, without scope or arguments */
    uint32_t line, column;
};

/* What a GPU compiler would emit. The two precisions have the same layout. */
enum op {
    OP_FP64_ADD,
    OP_FP64_MULTIPLY,
    OP_FP64_FUSED, /* a multiply and an add that can fuse; they count nowhere else */
    OP_FP64_DIVIDE,
    OP_FP64_SQRT,
    OP_FP64_COMPARE, /* also minimum, maximum and rounding */
    OP_FP64_EXP,
    OP_FP64_LOG,
    OP_FP64_TRIG,
    OP_FP64_POW,
    OP_FP64_MATH, /* any other function of libm */
    OP_FP32_ADD,
    OP_FP32_MULTIPLY,
    OP_FP32_FUSED,
    OP_FP32_DIVIDE,
    OP_FP32_SQRT,
    OP_FP32_COMPARE,
    OP_FP32_EXP,
    OP_FP32_LOG,
    OP_FP32_TRIG,
    OP_FP32_POW,
    OP_FP32_MATH,
    OP_CONVERT64, /* to or from fp64 */
    OP_CONVERT32,
    OP_INT,          /* add, logic, shift, compare or select, per 32-bit word */
    OP_INT_MULTIPLY, /* with an add that follows it */
    OP_INT64_MULTIPLY,
    OP_INT_DIVIDE, /* by a value that is not a constant */
    OP_INT64_DIVIDE,
    OP_INDEX,  /* arithmetic that only steps a loop or forms an affine address; compilers remove most of it */
    OP_BRANCH, /* conditional, the loop's own test included */
    OP_LOAD,   /* in carried chains only: a load whose address depends on the iteration before */
    OP_COUNT
};

enum access_kind {
    ACCESS_LOAD,
    ACCESS_STORE,
    ACCESS_ATOMIC, /* an atomic read-modify-write in the source */
    ACCESS_ESCAPE, /* a pointer given to code that was not traced, which may read or write the whole array */
    ACCESS_ESCAPE_READ, /* the same, to a function that is known only to read through it */
    ACCESS_KIND_COUNT
};

/* Operations whose order does not matter. Subtracting from the running value is UPDATE_ADD. */
enum update {
    UPDATE_NONE,
    UPDATE_ADD,
    UPDATE_MULTIPLY,
    UPDATE_MIN,
    UPDATE_MAX,
    UPDATE_AND,
    UPDATE_OR,
    UPDATE_XOR,
    UPDATE_POSITION, /* set together with a minimum or maximum, as its index is */
    UPDATE_COUNT
};

/* What a function that was not traced does. */
enum effect {
    EFFECT_UNKNOWN,
    EFFECT_IO,
    EFFECT_STATE,      /* keeps hidden state between calls, as rand does */
    EFFECT_ALLOCATION, /* allocates or frees */
    EFFECT_MPI,
    EFFECT_BLAS,
    EFFECT_COUNT
};

enum storage {
    STORAGE_HEAP,
    STORAGE_STATIC,
    STORAGE_STACK,
    STORAGE_FOREIGN, /* allocated by code that was not traced; its extent is not known */
    STORAGE_COUNT
};

#endif
