#include "model/target/fields.h"

#include "base/suggest.h"

#include <float.h>
#include <math.h>
#include <string.h>

const char *source_kind_name(enum source_kind kind)
{
    static const char *const names[SOURCE_KIND_COUNT] = {"",         "spec",   "derived",
                                                         "measured", "fitted", "assumed"};
    return names[kind];
}

static int folded(char c)
{
    if (c == '-' || c == ' ')
        return '_';
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool target_key_equal(const char *key, const char *typed)
{
    for (; *key && folded(*key) == folded(*typed); key++)
        typed++;
    return !*key && !*typed;
}

const struct target_field *target_field_find(const char *key, struct error *error)
{
    for (size_t i = 0; i < target_field_count; i++)
        if (target_key_equal(target_fields[i].key, key))
            return &target_fields[i];
    struct suggestion nearest = {.typed = key};
    suggestion_offer(&nearest, "extends");
    for (size_t i = 0; i < target_field_count; i++)
        suggestion_offer(&nearest, target_fields[i].key);
    error_set(error, "unknown key '%.80s'", key);
    if (nearest.best && !target_key_equal(nearest.best, key))
        error_hint(error, "did you mean '%s'?", nearest.best);
    else
        error_hint(error, "'offgauge targets show h100' lists every key");
    return NULL;
}

static bool parse_flag(const char *text, double *value, struct error *error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < ARRAY_LENGTH(words); i++)
        if (target_key_equal(words[i], text)) {
            *value = (double)(i % 2);
            return true;
        }
    return error_set(error, "'%.80s' is neither true nor false", text);
}

static bool check_range(const struct target_field *field, const char *text, double value, struct error *error)
{
    double least = 0, most = 0;
    if (!units_parse(field->least, field->quantity, &least, error) ||
        !units_parse(field->most, field->quantity, &most, error))
        return false;
    bool may_be_absent = field->need == FIELD_OPTIONAL || field->need == FIELD_IF_KNOWN;
    if ((value >= least && value <= most) || (value == 0 && may_be_absent))
        return true;
    error_set(error, "%s is outside the range from %s to %s", text, field->least, field->most);
    const char *base = units_base_name(field->quantity);
    if (base[0] && !text[strspn(text, "0123456789.,eE+- ")])
        return error_hint(error, "a bare number is in %s; add a unit, as in '%s'", base, field->least);
    if (strpbrk(text, ".,"))
        return error_hint(error, "1,555 is read as 1555, and 1.555 as one and a bit");
    return false;
}

static bool parse_number(const struct target_field *field, const char *text, double *value,
                         struct error *error)
{
    if (field->type == FIELD_FLAG)
        return parse_flag(text, value, error);
    if (field->need == FIELD_IF_KNOWN && target_key_equal("unknown", text)) {
        *value = NAN;
        return true;
    }
    if (!units_parse(text, field->quantity, value, error) || !check_range(field, text, *value, error))
        return false;
    if (field->type == FIELD_WHOLE && *value != floor(*value))
        return error_set(error, "%s is not a whole number", text);
    if (field->power_of_two && __builtin_popcount((uint32_t)*value) > 1)
        return error_set(error, "%s is not a power of two", text);
    return true;
}

/* Puts the key in front of the message. */
static bool blame(const struct target_field *field, struct error *error)
{
    struct error cause = *error;
    error_set(error, "%s: %s", field->key, cause.message);
    return error_hint(error, "%s", cause.hint);
}

bool target_set(struct target *target, const struct target_field *field, struct value_source source,
                struct error *error)
{
    double value = 0;
    if (!source.text[0])
        return error_set(error, "%s has no value", field->key);
    if (field->type != FIELD_TEXT && !parse_number(field, source.text, &value, error))
        return blame(field, error);
    void *member = (char *)target + field->offset;
    if (field->type == FIELD_TEXT)
        *(const char **)member = source.text;
    else if (field->type == FIELD_FLAG)
        *(bool *)member = value != 0;
    else if (field->type == FIELD_WHOLE)
        *(uint32_t *)member = (uint32_t)value;
    else
        *(double *)member = value;
    target->sources[field - target_fields] = isnan(value) ? (struct value_source){0} : source;
    return true;
}

bool target_set_number(struct arena *arena, struct target *target, const struct target_field *field,
                       double value, int digits, struct value_source source, struct error *error)
{
    if (field->type == FIELD_FLAG)
        source.text = value != 0 ? "true" : "false";
    else if (field->type == FIELD_WHOLE || field->quantity == QUANTITY_BYTES)
        source.text = units_format(arena, round(value), field->quantity, DBL_DIG);
    else
        source.text = units_format(arena, value, field->quantity, digits);
    return target_set(target, field, source, error);
}

struct target target_empty(void)
{
    struct target target = {0};
    for (size_t i = 0; i < target_field_count; i++)
        if (target_fields[i].need == FIELD_IF_KNOWN)
            *(double *)((char *)&target + target_fields[i].offset) = NAN;
    return target;
}

/* What an arithmetic rate is in proportion to. A product on matrix units does not depend on the lanes. */
static double rate_basis(const struct target *target, const struct target_field *field)
{
    double lanes = 1;
    if (field->offset == offsetof(struct target, peak_fp64) ||
        (field->offset == offsetof(struct target, gemm_fp64) && !(target->matrix_fp64 > 0)))
        lanes = target->fp64_lanes;
    else if (field->offset == offsetof(struct target, peak_fp32) ||
             field->offset == offsetof(struct target, gemm_fp32))
        lanes = target->fp32_lanes;
    return lanes * target->compute_units * target->clock;
}

bool target_follow_rates(struct arena *arena, const struct target *before, struct target *target,
                         struct error *error)
{
    enum { DIGITS = 10 };
    struct target old = *before;
    old.matrix_fp64 = target->matrix_fp64;
    for (size_t i = 0; i < target_field_count; i++) {
        const struct target_field *field = &target_fields[i];
        struct value_source source = target->sources[i];
        if (field->quantity != QUANTITY_FLOPS_PER_SECOND || source.text != old.sources[i].text ||
            !(target_number(target, field) > 0) || rate_basis(&old, field) == 0)
            continue;
        double factor = rate_basis(target, field) / rate_basis(&old, field);
        if (factor == 1)
            continue;
        source.kind = source.kind == SOURCE_ASSUMED ? SOURCE_ASSUMED : SOURCE_DERIVED;
        source.reference =
            arena_format(arena, "%s on %s, scaled by clock, units and lanes", source.text, old.name);
        if (!target_set_number(arena, target, field, factor * target_number(target, field), DIGITS, source,
                               error))
            return false;
    }
    return true;
}

double target_number(const struct target *target, const struct target_field *field)
{
    const void *member = (const char *)target + field->offset;
    if (field->type == FIELD_FLAG)
        return *(const bool *)member;
    return field->type == FIELD_WHOLE ? *(const uint32_t *)member : *(const double *)member;
}

static bool check_present(const struct target *target, struct error *error)
{
    const bool needed[] = {[FIELD_REQUIRED] = true,
                           [FIELD_OPTIONAL] = false,
                           [FIELD_IF_KNOWN] = false,
                           [FIELD_WITH_L1] = target->l1_size > 0,
                           [FIELD_WITH_LLC] = target->llc_size > 0,
                           [FIELD_WITH_LINK] = !target->integrated};
    const char *first = NULL;
    size_t missing = 0;
    for (size_t i = 0; i < target_field_count; i++)
        if (needed[target_fields[i].need] && !target->sources[i].text && missing++ == 0)
            first = target_fields[i].key;
    if (missing == 0)
        return true;
    if (missing == 1)
        error_set(error, "%s is missing", first);
    else
        error_set(error, "%s and %zu more are missing", first, missing - 1);
    return error_hint(error,
                      "give each a value, or take the rest from a similar device with 'extends: NAME'");
}

static bool check_at_most(const char *lesser, double low, const char *greater, double high,
                          struct error *error)
{
    return low <= high || error_set(error, "%s is more than %s", lesser, greater);
}

#define AT_MOST(lesser, greater) check_at_most(#lesser, target->lesser, #greater, target->greater, error)

/* What a kernel's time depends on lies between these members, but for what describes libraries and
 * calculators.
 */
static bool decides_kernels(const struct target_field *field)
{
    size_t at = field->offset;
    bool shared =
        at >= offsetof(struct target, shared_per_unit) && at <= offsetof(struct target, max_sharing_blocks);
    return at >= offsetof(struct target, clock) && at <= offsetof(struct target, launch_sync) && !shared &&
           at != offsetof(struct target, memory_size) && field->quantity != QUANTITY_FLOPS_PER_SECOND;
}

bool target_kernels_alike(const struct target *a, const struct target *b)
{
    for (const struct target_field *field = target_fields; field < target_fields + target_field_count;
         field++)
        if (decides_kernels(field) && target_number(a, field) != target_number(b, field))
            return false;
    return true;
}

bool target_check(const struct target *target, struct error *error)
{
    return check_present(target, error) && AT_MOST(warp_width, max_threads_per_block) &&
           AT_MOST(max_threads_per_block, max_threads_per_unit) && AT_MOST(sector_size, line_size) &&
           AT_MOST(max_shared_per_block, shared_per_unit) && AT_MOST(sector_size, dram_granule) &&
           AT_MOST(warm_share, cold_share) && AT_MOST(l1_latency, l2_latency) &&
           AT_MOST(l2_latency, dram_latency) &&
           (target->l2_far_latency == 0 || AT_MOST(l2_latency, l2_far_latency)) &&
           (target->llc_size == 0 ||
            (AT_MOST(l2_latency, llc_latency) && AT_MOST(llc_latency, dram_latency)));
}
