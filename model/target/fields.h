/* The one table of a target's fields. The loader, --set, range checks and `targets show` all walk it. */
#ifndef OFFGAUGE_MODEL_TARGET_FIELDS_H
#define OFFGAUGE_MODEL_TARGET_FIELDS_H

#include "base/units.h"
#include "model/target.h"

enum field_type { FIELD_TEXT, FIELD_FLAG, FIELD_WHOLE, FIELD_REAL };

enum field_need {
    FIELD_REQUIRED,
    FIELD_OPTIONAL,  /* 0 or left out: the device has none */
    FIELD_IF_KNOWN,  /* a double. 0: the device has none; left out or "unknown": NAN */
    FIELD_WITH_L1,   /* needed where l1_size is not 0 */
    FIELD_WITH_LLC,  /* needed where llc_size is not 0 */
    FIELD_WITH_LINK, /* needed unless the device is integrated */
};

struct target_field {
    const char *key;
    size_t offset;
    enum field_type type;
    enum quantity quantity;
    const char *least, *most; /* as a user would write them */
    const char *doc;
    enum field_need need;
    bool power_of_two;
};

extern const struct target_field target_fields[];
extern const size_t target_field_count;

/* As files spell it: "spec", "measured" and so on. Empty for SOURCE_UNSTATED. */
const char *source_kind_name(enum source_kind kind);

/* Ignores letter case, and takes '-' or ' ' for '_'. */
bool target_key_equal(const char *key, const char *typed);
/* NULL, with an error that suggests the nearest key, where there is none. */
const struct target_field *target_field_find(const char *key, struct error *error);

/* The only way in, for files and --set alike. It keeps the source's strings. On failure the error has no
 * position, and the target is as it was. */
bool target_set(struct target *target, const struct target_field *field, struct value_source source,
                struct error *error);

/* The same for a value in base units, which is kept to `digits` significant digits, and whole where the field
 * is. */
bool target_set_number(struct arena *arena, struct target *target, const struct target_field *field,
                       double value, int digits, struct value_source source, struct error *error);

/* A target with no value set. */
struct target target_empty(void);

/* Scales the arithmetic rates that are as they were in `before` by what has changed since in the clock, the
 * units and their lanes. */
bool target_follow_rates(struct arena *arena, const struct target *before, struct target *target,
                         struct error *error);

/* A field of any type but FIELD_TEXT, in base units. */
double target_number(const struct target *target, const struct target_field *field);

/* Whether every kernel takes the same time on both. */
bool target_kernels_alike(const struct target *a, const struct target *b);

/* Whether every field that is needed has been set, and the fields agree with each other. */
bool target_check(const struct target *target, struct error *error);

#endif
