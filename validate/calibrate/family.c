#include "validate/calibrate/family.h"

#include "validate/calibrate/scan.h"

#include <math.h>
#include <string.h>

/* Threads, blocks and shared memory are from NVIDIA/cccl, cuda/__device/arch_traits.h. L1 and the lanes are
 * recalled from the CUDA C++ Programming Guide. */
static const struct capability capabilities[] = {
    {"sm_60", "v100-pcie", 2048, 32, 64, 48, 0, 24, 64, 32, false},
    {"sm_61", "v100-pcie", 2048, 32, 96, 48, 0, 48, 128, 4, false},
    {"sm_70", "v100-pcie", 2048, 32, 96, 96, 0, 128, 64, 32, false},
    {"sm_75", "v100-pcie", 1024, 16, 64, 64, 0, 96, 64, 2, false},
    {"sm_80", "a100-pcie-40gb", 2048, 32, 164, 163, 1, 192, 64, 32, true},
    {"sm_86", "a100-pcie-40gb", 1536, 16, 100, 99, 1, 128, 128, 2, true},
    {"sm_87", "a100-pcie-40gb", 1536, 16, 164, 163, 1, 192, 128, 2, true},
    {"sm_89", "a100-pcie-40gb", 1536, 24, 100, 99, 1, 128, 128, 2, true},
    {"sm_90", "h100-sxm5", 2048, 32, 228, 227, 1, 256, 128, 64, true},
    {"sm_100", "h100-sxm5", 2048, 32, 228, 227, 1, 256, 128, 64, true},
    {"sm_120", "h100-pcie", 1536, 24, 100, 99, 1, 128, 128, 2, true},
};

/* What drivers call a GPU where that is not the name of its board. */
static const struct {
    const char *mark, *target;
} architectures[] = {
    {"gfx90a", "mi210"},           {"gfx90a", "mi250x"},          {"gfx942", "mi300x"},
    {"gfx1100", "rx7900xtx"},      {"gfx1100", "w7800"},          {"gfx1101", "rx7700xt"},
    {"HD Graphics 5", "gen9-gt2"}, {"HD Graphics 6", "gen9-gt2"}, {"Pro Graphics 580", "gen9-gt4e"},
};

/* Drivers keep some memory, and ECC takes a sixteenth of some. */
static const double memory_slack = 0.1;

const struct capability *capability_of(const struct survey *survey)
{
    for (size_t i = 0; i < ARRAY_LENGTH(capabilities); i++)
        if (strcmp(capabilities[i].name, survey->architecture) == 0)
            return &capabilities[i];
    return NULL;
}

static bool has_mark(const struct survey *survey, const char *mark)
{
    return strcasestr(survey->device, mark) || strcasestr(survey->architecture, mark);
}

/* OpenCL counts Intel's EUs, of which a subslice has 8, and RDNA's pairs of CUs. */
double survey_units(const struct survey *survey)
{
    enum { EUS_IN_SUBSLICE = 8 };
    double units = survey_value(survey, FIGURE_UNITS);
    if (strcasecmp(survey->backend, "OpenCL") != 0 || survey->cpu)
        return units;
    if (has_mark(survey, "Intel"))
        return ceil(units / EUS_IN_SUBSLICE);
    return has_mark(survey, "gfx1") ? 2 * units : units;
}

static bool has_architecture(const struct survey *survey, const struct target *target)
{
    for (size_t i = 0; i < ARRAY_LENGTH(architectures); i++)
        if (has_mark(survey, architectures[i].mark) && strcmp(architectures[i].target, target->name) == 0)
            return true;
    return false;
}

/* 0 where all that is known agrees. */
static double distance(const struct survey *survey, const struct target *target)
{
    double memory =
        target->integrated ? 0 : fabs(log(survey_value(survey, FIGURE_MEMORY_SIZE) / target->memory_size));
    return fmax(0, fabs(log(survey_units(survey) / target->compute_units))) + fmax(0, memory - memory_slack);
}

enum board_likeness survey_likeness(struct arena *arena, const struct survey *survey,
                                    const struct target *target)
{
    enum board_likeness by_name = board_likeness(arena, target, survey->device);
    if (by_name == BOARD_OTHER && !has_architecture(survey, target))
        return BOARD_OTHER;
    /* An integrated GPU's memory is its machine's, so a count of units does not make it the same board. */
    bool counted = by_name == BOARD_OTHER && !target->integrated && !isnan(survey_units(survey));
    return (by_name == BOARD_FITS || counted) && distance(survey, target) == 0 ? BOARD_FITS : BOARD_FAMILY;
}

const char *survey_nearest(struct arena *arena, const struct survey *survey)
{
    const char *best = capability_of(survey) ? capability_of(survey)->nearest : NULL;
    double best_score = -INFINITY;
    for (const struct builtin_target *builtin = builtin_targets; builtin->name; builtin++) {
        struct target target;
        struct error error;
        if (!target_load(arena, builtin->name, NULL, 0, &target, &error))
            continue;
        enum board_likeness likeness = survey_likeness(arena, survey, &target);
        double score = (likeness == BOARD_FITS) + board_shared_words(arena, &target, survey->device) -
                       distance(survey, &target);
        if (likeness != BOARD_OTHER && score > best_score) {
            best = builtin->name;
            best_score = score;
        }
    }
    return best;
}

bool surveys_alike(struct arena *arena, const struct survey *one, const struct survey *other)
{
    if (!*one->device || !*other->device || strcasecmp(one->device, other->device) == 0 ||
        board_names_agree(arena, one->device, other->device))
        return true;
    if (!text_after(one->device, "gfx") && !text_after(other->device, "gfx"))
        return false;
    const char *nearest = survey_nearest(arena, one), *other_nearest = survey_nearest(arena, other);
    return nearest && other_nearest && strcmp(nearest, other_nearest) == 0;
}
