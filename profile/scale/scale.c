#include "profile/scale/scale.h"

#include "profile/codec.h"
#include "profile/scale/doubts.h"
#include "profile/scale/label.h"

#include <string.h>

/* Totals of operations and bytes must stay within what JSON's integers hold. */
static const double MOST_WORK = 0x1p59;

static bool copy_nearest(struct scaler *scaler, struct error *error)
{
    const char *problem = NULL;
    return profile_decode(scaler->arena, profile_encode(scaler->scratch, scaler->nearest), scaler->scaled,
                          &problem) ||
           error_in(error, scaler->ladder->runs->file, "the profile is damaged: %s", problem);
}

static void record_origin(struct scaler *scaler, const struct scale_request *request)
{
    struct arena *arena = scaler->arena;
    struct profile *scaled = scaler->scaled;
    LIST_EACH (parameter, scaled->parameters) {
        const struct parameter *wanted = parameter_find(request->size, request->size_count, parameter->name);
        parameter->value = wanted ? wanted->value : parameter->value;
    }
    for (size_t i = scaler->ladder->run_count; i-- > 0;) {
        const struct scale_run *run = &scaler->ladder->runs[i];
        struct source_run *source = LIST_PUSH(arena, scaled->scaled_from);
        source->file = arena_string(arena, run->file);
        LIST_EACH (parameter, run->profile->parameters)
            *LIST_PUSH(arena, source->parameters) =
                (struct parameter){arena_string(arena, parameter->name), parameter->value};
    }
    /* What the CPU's counters said is true of one run only. */
    memset(&scaled->counting, 0, sizeof scaled->counting);
    memset(&scaled->nodes.items[PROFILE_ROOT].region, 0, sizeof scaled->nodes.items->region);
    LIST_EACH (warning, scaler->ladder->warnings)
        *LIST_PUSH(arena, scaled->warnings) = arena_string(arena, *warning);
}

static bool check_range(const struct scaler *scaler, struct error *error)
{
    const struct profile *scaled = scaler->scaled;
    const double *work = own_work(scaler->scratch, scaled);
    double total = 0;
    for (size_t i = 0; i < scaled->nodes.count; i++)
        total += work[i];
    if (!scaler->overflowed && total < MOST_WORK)
        return true;
    error_set(error, "at %s the program's counts pass the limit of %.1e operations",
              parameters_text(scaler->scratch, scaled->parameters.items, scaled->parameters.count),
              MOST_WORK);
    return error_hint(error, "check the values given, or ask for fewer time steps");
}

static bool scale_all(struct scaler *scaler, const struct scale_request *request, struct error *error)
{
    static void (*const steps[])(struct scaler *) = {scale_verdicts, scale_patterns, scale_footprints,
                                                     scale_samples,  scale_windows,  scale_outside_calls,
                                                     scale_times};
    if (!scaler_match(scaler, error) || !copy_nearest(scaler, error))
        return false;
    record_origin(scaler, request);
    scale_counts(scaler);
    if (!check_range(scaler, error))
        return false;
    for (size_t i = 0; i < ARRAY_LENGTH(steps); i++)
        steps[i](scaler);
    return check_range(scaler, error) && doubts_report(scaler, request->force, error);
}

static bool scale_along(struct arena *arena, struct arena *scratch, const struct ladder *ladder,
                        const struct scale_request *request, struct profile *scaled, struct error *error)
{
    const struct profile *nearest = ladder->runs->profile;
    struct scaler scaler = {.arena = arena,
                            .scratch = scratch,
                            .ladder = ladder,
                            .nearest = nearest,
                            .scaled = scaled,
                            .forecaster.finder = {.arena = scratch, .ladder = ladder},
                            .loops = ARENA_NEW(scratch, struct loop_series, nearest->nodes.count),
                            .segment_counts = ARENA_NEW(scratch, struct series, nearest->segments.count),
                            .array_bytes = ARENA_NEW(scratch, struct series, nearest->arrays.count)};
    bool done = scale_all(&scaler, request, error);
    forecaster_end(&scaler.forecaster);
    return done;
}

bool profile_scale(struct arena *arena, const struct scale_request *request, struct profile *scaled,
                   struct error *error)
{
    struct arena scratch = {0};
    struct ladder ladder;
    bool done = ladder_build(&scratch, request, &ladder, error) &&
                scale_along(arena, &scratch, &ladder, request, scaled, error);
    arena_free(&scratch);
    return done;
}
