#include "choosing.h"

#include <string.h>
#include <strings.h>

/* CUDA comes first, since NVIDIA's cards are OpenCL devices too. */
static const struct {
    const char *name, *needs;
    const struct backend *backend;
} backends[] = {
#ifdef BENCH_HAS_CUDA
    {"cuda", .backend = &cuda_backend},
#else
    {"cuda", .needs = "the CUDA toolkit, with nvcc on PATH"},
#endif
#ifdef BENCH_HAS_OPENCL
    {"opencl", .backend = &opencl_backend},
#else
    {"opencl", .needs = "OpenCL's headers and loader (Debian: ocl-icd-opencl-dev)"},
#endif
};

enum { BACKEND_COUNT = COUNT_OF(backends), ID_WIDTH = 9 };

static void take_survey(int index, struct survey *survey)
{
    memset(survey, 0, sizeof *survey);
    if (backends[index].backend)
        backends[index].backend->survey(survey);
    else
        snprintf(survey->reason, sizeof survey->reason, "not in this build; it needs %s",
                 backends[index].needs);
    for (int i = 0; i < survey->count; i++)
        snprintf(survey->devices[i].backend, BENCH_NAME_SIZE, "%s", backends[index].name);
}

static bool is_gpu(const struct bench_device *facts)
{
    return strcmp(facts->type, "gpu") == 0;
}

static bool is_wanted(const struct bench_device *facts, int ordinal, const char *wanted)
{
    char id[2 * BENCH_NAME_SIZE];
    snprintf(id, sizeof id, "%s:%d", facts->backend, ordinal);
    if (!wanted || strcasecmp(wanted, facts->backend) == 0)
        return is_gpu(facts);
    return strcasecmp(wanted, id) == 0 || strcasecmp(wanted, facts->type) == 0 ||
           strcasestr(facts->name, wanted) || strcasestr(facts->vendor, wanted) ||
           strcasestr(facts->runtime, wanted);
}

/* A GPU before any other kind, and -1 for none. */
static int best_match(const struct survey *survey, const char *wanted)
{
    int best = -1;
    for (int i = survey->count - 1; i >= 0; i--)
        if (is_wanted(&survey->devices[i], i, wanted) &&
            (best < 0 || is_gpu(&survey->devices[i]) || !is_gpu(&survey->devices[best])))
            best = i;
    return best;
}

static void print_survey(int index, const struct survey *survey, const char *indent, FILE *stream)
{
    if (survey->count == 0)
        fprintf(stream, "%s%-*s %s\n", indent, ID_WIDTH, backends[index].name, survey->reason);
    for (int i = 0; i < survey->count; i++) {
        const struct bench_device *facts = &survey->devices[i];
        const int width = fprintf(stream, "%s%s:%d", indent, facts->backend, i) - (int)strlen(indent);
        fprintf(stream, "%*s %s (%s, %.1f GB)\n", width < ID_WIDTH ? ID_WIDTH - width : 0, "", facts->name,
                facts->type, facts->memory_bytes / 1e9);
    }
}

static int explain_absence(const struct survey *surveys, const char *wanted)
{
    bool broken = false, others = false;
    if (wanted)
        fprintf(stderr, "offgauge-bench: error: no device matches '%s'\n", wanted);
    else
        fputs("offgauge-bench: error: there is no GPU to use\n", stderr);
    for (int index = 0; index < BACKEND_COUNT; index++) {
        print_survey(index, &surveys[index], "  ", stderr);
        broken = broken || surveys[index].broken;
        others = others || surveys[index].count > 0;
    }
    if (others)
        fputs("  hint: name one of these with --device; a CPU device tests the tools, not the model\n",
              stderr);
    return broken ? STATUS_FAILED : STATUS_NO_HARDWARE;
}

static int open_from(int index, const struct survey *survey, int ordinal, double start, struct device *device)
{
    *device = (struct device){backends[index].backend, .facts = survey->devices[ordinal]};
    if (device->backend->open(device, ordinal)) {
        device->facts.startup_seconds = device->ready_seconds - start;
        return STATUS_DONE;
    }
    fprintf(stderr, "offgauge-bench: error: cannot use %s: %s\n", device->facts.name, device->reason);
    device->backend->close(device);
    return STATUS_FAILED;
}

int device_open(const char *wanted, struct device *device)
{
    struct survey surveys[BACKEND_COUNT];
    for (int index = 0; index < BACKEND_COUNT; index++) {
        const double start = host_seconds();
        take_survey(index, &surveys[index]);
        const int ordinal = best_match(&surveys[index], wanted);
        if (ordinal < 0)
            continue;
        if (index > 0 && surveys[0].broken)
            fprintf(stderr, "offgauge-bench: warning: CUDA cannot be used: %s\n", surveys[0].reason);
        return open_from(index, &surveys[index], ordinal, start, device);
    }
    return explain_absence(surveys, wanted);
}

int devices_list(FILE *stream)
{
    struct survey survey;
    int count = 0;
    for (int index = 0; index < BACKEND_COUNT; index++) {
        take_survey(index, &survey);
        print_survey(index, &survey, "", stream);
        count += survey.count;
    }
    return count ? STATUS_DONE : STATUS_NO_HARDWARE;
}
