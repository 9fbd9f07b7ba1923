/* Chooses the base, runs the steps in order, and marks what is still the base's. */
#include "validate/calibrate/deriving.h"
#include "validate/calibrate/scan.h"

#include <math.h>
#include <string.h>

/* Two surveys whose figure differs by more than this share disagree. */
static const double agreeing = 0.1;

/* The first name counts, unless it is only an architecture's. */
static struct survey one_device(struct arena *arena, survey_list surveys)
{
    struct survey device = {.device = "", .backend = "", .architecture = ""};
    LIST_EACH (survey, surveys) {
        if (*survey->device && (!*device.device || text_after(device.device, "gfx")))
            device.device = survey->device;
        if (*survey->architecture || text_after(survey->device, "gfx"))
            device.architecture = *survey->architecture ? survey->architecture : survey->device;
        if (!isnan(survey_value(survey, FIGURE_UNITS)))
            device.backend = survey->backend;
        device.cpu = device.cpu || survey->cpu;
        LIST_EACH (finding, survey->findings)
            if (finding->figure < FIGURE_CLOCK)
                *LIST_PUSH(arena, device.findings) = *finding;
    }
    return device;
}

static bool check_alike(struct deriver *deriver, bool has_base, struct error *error)
{
    const struct survey *first = NULL;
    LIST_EACH (survey, deriver->result->surveys) {
        LIST_EACH (note, survey->notes)
            derive_warn(deriver, "%s: %s", survey->path, *note);
        if (!*survey->device)
            derive_warn(deriver, "%s names no device: check that %s ran on this GPU, and not on the CPU",
                        survey->path, survey->tool);
        first = first && *first->device ? first : survey;
        if (surveys_alike(deriver->arena, first, survey))
            continue;
        error_set(error, "%.200s is of '%s', but %.200s is of '%s'", first->path, first->device, survey->path,
                  survey->device);
        if (!has_base)
            return error_hint(error,
                              "calibrate each device apart; if they are one device, say which with --base");
        derive_warn(deriver, "%s; they are taken to be one device", error->message);
    }
    *error->message = '\0';
    return true;
}

static void compare_surveys(struct deriver *deriver)
{
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        struct evidence last = evidence_for(deriver, figure);
        LIST_EACH (survey, deriver->result->surveys) {
            const struct finding *own = survey_largest(survey, figure, 0, INFINITY);
            if (own && figure != FIGURE_UNITS && fabs(own->value / last.value - 1) > agreeing)
                derive_warn(deriver, "%s, disagrees with %s",
                            evidence_text(deriver, (struct evidence){survey, figure, own->value, own->bytes}),
                            evidence_text(deriver, last));
        }
    }
}

static bool load_base(struct deriver *deriver, const char *base, struct error *error)
{
    struct calibration *result = deriver->result;
    const struct survey *device = &deriver->device;
    if (!base && !(base = survey_nearest(deriver->arena, device))) {
        if (*device->device)
            error_set(error, "no built-in target is known to be like '%s'", device->device);
        else
            error_in(error, result->surveys.items[0].path,
                     "no result for a GPU: it names no device, and may have run on the CPU");
        return error_hint(
            error,
            "name the nearest with --base ('offgauge targets' lists them), or add the output of deviceQuery");
    }
    if (!target_load(deriver->arena, base, NULL, 0, &result->base, error))
        return false;
    result->target = result->base;
    result->likeness = *device->device ? survey_likeness(deriver->arena, device, &result->base) : BOARD_FITS;
    return true;
}

static void set_text(struct target *target, const char *key, const char *text)
{
    struct error unused;
    target_set(target, target_field_find(key, &unused), (struct value_source){.text = text, .reference = ""},
               &unused);
}

/* The vector peaks of a known architecture follow from its lanes. No other peak of another GPU says anything
 * of this one. */
static void derive_sheet(struct deriver *deriver)
{
    struct calibration *result = deriver->result;
    const struct target *target = deriver->target;
    struct error error;
    if (result->likeness != BOARD_OTHER) {
        if (!target_follow_rates(deriver->arena, &result->base, deriver->target, &error))
            derive_warn(deriver, "%s", error.message);
        return;
    }
    for (size_t i = 0; i < target_field_count; i++)
        if (target_fields[i].need == FIELD_IF_KNOWN)
            set_text(deriver->target, target_fields[i].key, "unknown");
    derive_set(deriver, "timed_kernels", 0, SOURCE_DERIVED, "no published timing checks this device");
    if (!capability_of(&deriver->device) || !derive_found(deriver, "compute_units") ||
        !derive_found(deriver, "clock"))
        return;
    double one_lane = 2.0 * target->compute_units * target->clock;
    derive_set(deriver, "peak_fp32", one_lane * target->fp32_lanes, SOURCE_DERIVED,
               "2 x lanes x units x the highest clock");
    derive_set(deriver, "peak_fp64", one_lane * target->fp64_lanes, SOURCE_DERIVED,
               "2 x lanes x units x the highest clock");
}

/* A step whose values contradict the others is undone, so that the file always loads. */
static void run_steps(struct deriver *deriver)
{
    static const struct {
        void (*run)(struct deriver *deriver);
        const char *subject;
    } steps[] = {
        {derive_architecture, "architecture"},
        {derive_size, "size"},
        {derive_threads, "threads"},
        {derive_sheet, "data sheet"},
        {derive_arithmetic, "arithmetic"},
        {derive_products, "matrix products"},
        {derive_memory, "memory"},
        {derive_cache_rates, "caches"},
        {derive_cache_latencies, "latencies"},
        {derive_atomics, "atomics"},
        {derive_launches, "launches"},
        {derive_link, "link"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(steps); i++) {
        struct calibration before = *deriver->result;
        struct error error;
        steps[i].run(deriver);
        if (target_check(deriver->target, &error))
            continue;
        before.warnings = deriver->result->warnings;
        *deriver->result = before;
        derive_warn(deriver, "the figures for its %s are unresolved and not used: %s", steps[i].subject,
                    error.message);
    }
}

static bool is_inherited(const struct calibration *result, size_t field)
{
    return result->target.sources[field].text == result->base.sources[field].text;
}

static void mark_inherited(struct deriver *deriver)
{
    static const char *const decisive[] = {"compute_units",  "clock",   "fp32_lanes", "fp64_lanes",
                                           "dram_bandwidth", "l2_size", "memory_size"};
    struct calibration *result = deriver->result;
    const char *reference = arena_format(deriver->arena, "as on %s", result->base.name), *list = "";
    for (size_t i = 0; i < target_field_count; i++) {
        if (!is_inherited(result, i) || !result->target.sources[i].text ||
            target_fields[i].type == FIELD_TEXT)
            continue;
        result->target.sources[i].kind = SOURCE_ASSUMED;
        result->target.sources[i].reference = reference;
        for (size_t k = 0; k < ARRAY_LENGTH(decisive); k++)
            if (strcmp(decisive[k], target_fields[i].key) == 0)
                list = arena_format(deriver->arena, "%s%s%s", list,
                                    *list ? ", "
                                          : ". Check these above all, or add the output of deviceQuery, "
                                            "clpeak or offgauge-bench: ",
                                    decisive[k]);
    }
    derive_warn(deriver,
                "'%s' is not known to be the board of %s (%s), so every value that was not found is assumed "
                "to be as on that%s",
                deriver->device.device, result->base.name, result->base.board, list);
}

static bool check_used(const struct calibration *result, struct error *error)
{
    for (size_t i = 0; i < target_field_count; i++)
        if (result->found[i])
            return true;
    error_in(error, result->surveys.items[0].path, "no usable result for %s%s%s", result->base.name,
             result->warnings.count ? ": " : "",
             result->warnings.count ? result->warnings.items[result->warnings.count - 1] : "");
    return error_hint(error, result->target.integrated
                                 ? "an integrated GPU makes no copies; measure its memory on larger arrays"
                                 : "measure on the GPU, with arrays several times the size of its caches");
}

bool calibration_make(struct arena *arena, survey_list surveys, const char *base, const char *name,
                      struct calibration *calibration, struct error *error)
{
    *calibration = (struct calibration){.surveys = surveys};
    struct deriver deriver = {arena, calibration, &calibration->target, one_device(arena, surveys)};
    if (!check_alike(&deriver, base != NULL, error) || !load_base(&deriver, base, error))
        return false;
    compare_surveys(&deriver);
    run_steps(&deriver);
    if (!check_used(calibration, error))
        return false;
    name = plain_name(arena, name);
    set_text(&calibration->target, "name", *name ? name : "calibrated");
    if (calibration->likeness != BOARD_FITS) {
        mark_inherited(&deriver);
        set_text(
            &calibration->target, "board",
            arena_format(arena, "%s%s", deriver.device.device, deriver.device.cpu ? " (a CPU device)" : ""));
    }
    if (deriver.device.cpu)
        derive_warn(
            &deriver,
            "'%s' is a CPU device, which the model does not describe: estimates for this target mean nothing",
            deriver.device.device);
    return true;
}
