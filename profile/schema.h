/* The stored fields of each of the profile's structs, as tables that the encoder and the decoder walk. */
#ifndef OFFGAUGE_PROFILE_SCHEMA_H
#define OFFGAUGE_PROFILE_SCHEMA_H

#include <stddef.h>

enum stored_type {
    STORED_BOOL,
    STORED_U32,
    STORED_U64,
    STORED_I64,
    STORED_REAL,
    STORED_STRING,
    STORED_STRUCT
};

enum stored_shape { SHAPE_ONE, SHAPE_LIST, SHAPE_OPS /* an array of OP_COUNT */ };

struct stored_field {
    size_t offset;
    size_t size; /* of one value; 0 ends a table */
    enum stored_shape shape;
    enum stored_type type;
    unsigned limit;                    /* for an enumeration: its number of values */
    const struct stored_field *fields; /* for a struct */
};

extern const struct stored_field profile_fields[];

#endif
