/* Puts numbers into a step's formula. */
#include "model/explain/working.h"
#include "model/target/fields.h"

#include <math.h>
#include <string.h>

/* NAN for a function's name. */
static double value_of(const struct working *working, const struct target *target, const char *name)
{
    LIST_EACH (section, working->sections)
        LIST_EACH (step, section->steps)
            if (strcmp(step->name, name) == 0)
                return step->value;
    for (const struct target_field *field = target_fields; field < target_fields + target_field_count;
         field++)
        if (field->type != FIELD_TEXT && strcmp(field->key, name) == 0)
            return target_number(target, field);
    return NAN;
}

/* A whole number keeps all its digits while it is short, since ceil would magnify its rounding. */
static const char *number_text(struct arena *arena, double value, int digits)
{
    static const double long_number = 1e8;
    if (value < long_number && (value == floor(value) || value >= pow(10, digits)))
        return arena_format(arena, "%.0f", value);
    return arena_format(arena, "%.*g", digits, value);
}

const char *working_arithmetic(struct arena *arena, const struct working *working,
                               const struct target *target, const char *formula, int digits)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz",
                      name_characters[] = "abcdefghijklmnopqrstuvwxyz_0123456789";
    const char *text = "";
    while (*formula) {
        bool is_name = strchr(letters, *formula);
        size_t length = is_name ? strspn(formula, name_characters) : strcspn(formula, letters);
        const char *piece = arena_format(arena, "%.*s", (int)length, formula);
        double value = is_name ? value_of(working, target, piece) : NAN;
        text = arena_format(arena, "%s%s", text, isnan(value) ? piece : number_text(arena, value, digits));
        formula += length;
    }
    return text;
}
