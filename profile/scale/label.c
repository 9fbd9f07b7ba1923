#include "profile/scale/label.h"

const char *parameters_text(struct arena *arena, const struct parameter *parameters, size_t count)
{
    const char *text = "";
    for (size_t i = 0; i < count; i++)
        text =
            arena_format(arena, "%s%s%s=%.15g", text, i ? ", " : "", parameters[i].name, parameters[i].value);
    return text;
}

const char *scaling_label(struct arena *arena, const struct profile *profile)
{
    if (!profile_is_scaled(profile))
        return NULL;
    return arena_format(arena, "Scaled to %s from %zu runs at other sizes: %s extrapolated, not measured.",
                        parameters_text(arena, profile->parameters.items, profile->parameters.count),
                        profile->scaled_from.count,
                        profile->cpu.source == CPU_UNKNOWN ? "counts are" : "counts and CPU times are");
}

const char *scaling_name(enum scaling scaling)
{
    static const char *const names[SCALING_COUNT] = {
        [SCALING_EXACT] = "exact", [SCALING_TREND] = "trend", [SCALING_DOUBTFUL] = "doubtful"};
    return names[scaling];
}
