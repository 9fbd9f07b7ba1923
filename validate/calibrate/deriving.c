#include "validate/calibrate/deriving.h"

#include "validate/calibrate/scan.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { DIGITS = 6, WARNING_BYTES = 2048 };

struct evidence evidence_within(const struct deriver *deriver, enum figure figure, double least, double most)
{
    struct evidence evidence = {NULL, figure, NAN, NAN};
    LIST_EACH (survey, deriver->result->surveys) {
        const struct finding *finding = survey_largest(survey, figure, least, most);
        if (finding)
            evidence = (struct evidence){survey, figure, finding->value, finding->bytes};
    }
    return evidence;
}

struct evidence evidence_for(const struct deriver *deriver, enum figure figure)
{
    return evidence_within(deriver, figure, 0, INFINITY);
}

const char *evidence_text(const struct deriver *deriver, struct evidence evidence)
{
    struct arena *arena = deriver->arena;
    const struct figure_kind *kind = &figure_kinds[evidence.figure];
    const char *slash = strrchr(evidence.survey->path, '/');
    return arena_format(arena, "%s %s%s, from %s in %s", kind->name,
                        units_format(arena, evidence.value, kind->quantity, DIGITS),
                        isnan(evidence.bytes) ? "" : arena_format(arena, " on %.6g MB", evidence.bytes / 1e6),
                        evidence.survey->tool, plain_name(arena, slash ? slash + 1 : evidence.survey->path));
}

static const struct target_field *field_of(const char *key)
{
    struct error error;
    const struct target_field *field = target_field_find(key, &error);
    assert(field);
    return field;
}

double derive_value(const struct target *target, const char *key)
{
    return target_number(target, field_of(key));
}

bool derive_found(const struct deriver *deriver, const char *key)
{
    return deriver->result->found[field_of(key) - target_fields];
}

void derive_warn(struct deriver *deriver, const char *format, ...)
{
    char text[WARNING_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    words_add(deriver->arena, &deriver->result->warnings, arena_string(deriver->arena, text));
}

static bool set_number(struct deriver *deriver, const char *key, double value, enum source_kind kind,
                       const char *reference)
{
    struct error error;
    if (!isfinite(value))
        return false;
    if (target_set_number(deriver->arena, deriver->target, field_of(key), value, DIGITS,
                          (struct value_source){.kind = kind, .reference = reference}, &error))
        return true;
    derive_warn(deriver, "%s, so it is not used (%s)", error.message, reference);
    return false;
}

void derive_set(struct deriver *deriver, const char *key, double value, enum source_kind kind,
                const char *reference)
{
    set_number(deriver, key, value, kind, reference);
}

void derive_from(struct deriver *deriver, const char *key, double value, struct evidence evidence)
{
    enum source_kind as_given = value == evidence.value ? SOURCE_SPEC : SOURCE_DERIVED;
    if (evidence.survey &&
        set_number(deriver, key, value, evidence.figure >= FIGURE_CLOCK ? SOURCE_MEASURED : as_given,
                   evidence_text(deriver, evidence)))
        deriver->result->found[field_of(key) - target_fields] = true;
}

void derive_check_sheet(struct deriver *deriver, struct evidence evidence, const char *key)
{
    double sheet = derive_value(deriver->target, key);
    if (sheet > 0 && evidence.value > SHEET_SLACK * sheet)
        derive_warn(
            deriver,
            "%s, is above the data sheet's %s of %s: check the base, the device's clocks and the measurement",
            evidence_text(deriver, evidence), key,
            units_format(deriver->arena, sheet, field_of(key)->quantity, DIGITS));
}
