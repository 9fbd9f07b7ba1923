#include "validate/import/retarget.h"

#include <math.h>
#include <string.h>

/* Below this share of its peak, a resource is not what a kernel waits for. */
static const double limiting_share = 0.5;
/* A grid with less than this share of the threads that a device holds cannot hide its latencies. */
static const double filling_share = 0.125;

/* What a device does in a second; NAN where that is not known. */
struct rates {
    double of[RESOURCE_COUNT];
    double dram_peak, resident_threads, shortest_kernel;
};

static struct rates rates_of(const struct target *target, double clock)
{
    double cycles = target->compute_units * clock;
    /* A stream of two reads for each write. */
    double dram_cost =
        (2 / target->dram_read_efficiency + 1 / target->dram_write_efficiency + target->dram_mix_cost) / 3;
    return (struct rates){
        .of =
            {
                [RESOURCE_DRAM] = target->dram_bandwidth / dram_cost,
                [RESOURCE_L2] = target->l2_read_width * clock,
                [RESOURCE_FP64] = target->fp64_lanes * cycles * target->pipe_efficiency,
                [RESOURCE_FP32] = target->fp32_lanes * cycles * target->pipe_efficiency,
                [RESOURCE_MATRIX] =
                    target->matrix_fp16 > 0 ? target->matrix_fp16 * clock / target->clock : NAN,
                [RESOURCE_UNITS] = target->issue_rate * target->warp_width * cycles,
                [RESOURCE_LATENCY] = clock / target->l2_latency,
            },
        .dram_peak = target->dram_bandwidth,
        .resident_threads = (double)target->compute_units * target->max_threads_per_unit,
        .shortest_kernel = target->shortest_kernel,
    };
}

/* A device that has no target is taken to be like the other one, but for what its file says. */
static struct rates rates_like(const struct target *other, const struct gpu_device *device, double clock)
{
    struct rates rates = rates_of(other, clock);
    rates.of[RESOURCE_DRAM] *= device->dram_bandwidth / other->dram_bandwidth;
    rates.of[RESOURCE_UNITS] *= device->units / other->compute_units;
    rates.of[RESOURCE_L2] = rates.of[RESOURCE_FP64] = rates.of[RESOURCE_FP32] = rates.of[RESOURCE_MATRIX] =
        NAN;
    rates.resident_threads *= device->units / other->compute_units;
    return rates;
}

struct pair {
    struct rates from, to;
};

/* How many times longer work on a resource takes. */
static double slowdown(const struct pair *pair, enum resource resource)
{
    return pair->from.of[resource] / pair->to.of[resource];
}

static bool few_threads(const struct pair *pair, const struct gpu_activity *kernel)
{
    return kernel->threads < filling_share * fmin(pair->from.resident_threads, pair->to.resident_threads);
}

/* What even an empty kernel takes does not scale. */
static double scaled(const struct pair *pair, const struct gpu_activity *activity, double factor)
{
    double fixed = fmin(activity->seconds, activity->count * pair->from.shortest_kernel);
    return fixed * pair->to.shortest_kernel / pair->from.shortest_kernel +
           (activity->seconds - fixed) * factor;
}

static struct retargeted by_assumption(const struct pair *pair, const struct gpu_activity *kernel,
                                       enum resource bound)
{
    if (bound == RESOURCE_COUNT)
        bound = few_threads(pair, kernel) ? RESOURCE_LATENCY : RESOURCE_DRAM;
    double seconds = scaled(pair, kernel, slowdown(pair, bound));
    struct retargeted result = {seconds, seconds, seconds, BASIS_ASSUMED, bound};
    for (enum resource other = 0; other < RESOURCE_COUNT; other++)
        if (other != RESOURCE_MATRIX) {
            result.low_seconds = fmin(result.low_seconds, scaled(pair, kernel, slowdown(pair, other)));
            result.high_seconds = fmax(result.high_seconds, scaled(pair, kernel, slowdown(pair, other)));
        }
    /* With a rate unknown, those that are left would make the range look narrower than it is. */
    if (isnan(slowdown(pair, RESOURCE_FP64)))
        result.low_seconds = result.high_seconds = NAN;
    return result;
}

/* Each resource's busy time is carried over alone, and the kernel keeps its distance from the longest. */
static struct retargeted by_counters(const struct pair *pair, const struct gpu_activity *kernel)
{
    const struct kernel_counters *counters = &kernel->counters;
    struct retargeted result = {0, NAN, NAN, BASIS_COUNTERS, RESOURCE_DRAM};
    double busiest = NAN;
    for (enum resource resource = 0; resource < RESOURCE_LATENCY; resource++) {
        double here = isnan(counters->busy_seconds[resource])
                          ? counters->amounts[resource] / pair->from.of[resource]
                          : counters->busy_seconds[resource];
        double there = here * slowdown(pair, resource);
        if (isnan(there))
            there = counters->amounts[resource] /
                    (resource == RESOURCE_DRAM ? pair->to.dram_peak : pair->to.of[resource]);
        if (isnan(there) && resource != RESOURCE_DRAM)
            there = here * slowdown(pair, RESOURCE_UNITS);
        if (isnan(there) && here >= limiting_share * kernel->seconds)
            return (struct retargeted){.seconds = NAN};
        busiest = fmax(busiest, here);
        if (there > result.seconds)
            result = (struct retargeted){there, NAN, NAN, BASIS_COUNTERS, resource};
    }
    if (!(busiest < limiting_share * kernel->seconds)) {
        result.seconds *= kernel->seconds / busiest;
        return result;
    }
    double waiting =
        scaled(pair, kernel, slowdown(pair, few_threads(pair, kernel) ? RESOURCE_LATENCY : RESOURCE_UNITS));
    return waiting < result.seconds
               ? result
               : (struct retargeted){waiting, NAN, NAN, BASIS_COUNTERS, RESOURCE_LATENCY};
}

/* Arithmetic that was counted cannot beat the other device's pipes, nor traffic its memory. */
static struct retargeted within_peaks(const struct pair *pair, const struct gpu_activity *kernel,
                                      struct retargeted result)
{
    const double peaks[RESOURCE_FP32 + 1] = {pair->to.dram_peak, INFINITY, pair->to.of[RESOURCE_FP64],
                                             pair->to.of[RESOURCE_FP32]};
    for (enum resource resource = 0; resource <= RESOURCE_FP32; resource++) {
        double least = kernel->counters.amounts[resource] / peaks[resource];
        if (least > result.seconds)
            result = (struct retargeted){least, NAN, NAN, BASIS_COUNTERS, resource};
    }
    return result;
}

static double link_rate(const struct target *target, const struct gpu_activity *copy)
{
    if (copy->pages == PAGES_PINNED)
        return copy->engine == GPU_COPY_IN ? target->pinned_to_device : target->pinned_from_device;
    return copy->engine == GPU_COPY_IN ? target->pageable_to_device : target->pageable_from_device;
}

/* The part of a copy's time that its bytes do not explain stays as it is. */
static struct retargeted over_link(struct retarget_request request, const struct gpu_activity *copy)
{
    struct retargeted result = {0, NAN, NAN, BASIS_LINK, RESOURCE_DRAM};
    if (request.target->integrated)
        return result;
    double rate = link_rate(request.target, copy),
           fixed = fmin(copy->seconds, copy->count * request.target->copy_latency);
    if (request.source && !request.source->integrated) {
        double source_rate = link_rate(request.source, copy);
        fixed = fmin(fixed, fmax(0, copy->seconds - copy->bytes / source_rate));
        result.seconds = fixed + (copy->seconds - fixed) * source_rate / rate;
    } else {
        result.seconds = fixed + copy->bytes / rate;
    }
    return result;
}

static struct retargeted retarget(struct retarget_request request, const struct gpu_device *device,
                                  const struct gpu_activity *activity)
{
    if (activity->engine == GPU_COPY_IN || activity->engine == GPU_COPY_OUT)
        return over_link(request, activity);
    double clock = activity->counters.cycles / activity->seconds;
    if (!(clock > 0 && isfinite(clock)))
        clock = request.source ? request.source->clock : device->clock;
    struct pair pair = {request.source ? rates_of(request.source, clock)
                                       : rates_like(request.target, device, clock),
                        rates_of(request.target, request.target->clock)};
    if (activity->engine == GPU_DEVICE_COPY)
        return (struct retargeted){scaled(&pair, activity, slowdown(&pair, RESOURCE_DRAM)), NAN, NAN,
                                   BASIS_ASSUMED, RESOURCE_DRAM};
    /* Without the memory's share, counters cannot show that something else is the limit. */
    bool counted = !isnan(activity->counters.busy_seconds[RESOURCE_DRAM]) ||
                   !isnan(activity->counters.amounts[RESOURCE_DRAM]);
    struct retargeted result = counted ? by_counters(&pair, activity) : (struct retargeted){.seconds = NAN};
    if (isnan(result.seconds))
        result = by_assumption(&pair, activity, request.assumed);
    return within_peaks(&pair, activity, result);
}

static bool check_alike(const struct gpu_run *run, struct error *error)
{
    LIST_EACH (use, run->devices)
        if (strcmp(use->device.name, run->devices.items[0].device.name) != 0) {
            error_set(error, "the run used different kinds of GPU");
            return error_hint(error, "import one of them, with --device");
        }
    return true;
}

static bool fail_source(const struct gpu_device *device, struct error *error)
{
    if (*device->name)
        error_set(error, "the run was measured on '%.200s', which is no built-in target", device->name);
    else
        error_set(error, "the file does not say which GPU the run was measured on");
    return error_hint(
        error,
        "name it with 'offgauge import FILE --measured-on NAME_OR_FILE'; 'offgauge calibrate' makes a file "
        "from deviceQuery's output");
}

/* The time in which any engine works. The same share overlaps as was measured, but no more than the busiest
 * engine allows. */
static double active_seconds(const struct gpu_run *run, const struct run_projection *projection)
{
    const struct device_use *use = run->devices.items;
    double measured[GPU_ENGINE_COUNT] = {0};
    LIST_EACH (activity, run->activities)
        measured[activity->engine] += activity->seconds;
    double active = use->all.busy_seconds * projection->seconds / projection->measured_seconds;
    for (enum gpu_engine engine = 0; engine < GPU_ENGINE_COUNT; engine++) {
        double busy =
            use->engines[engine].busy_seconds * projection->engine_seconds[engine] / measured[engine];
        active = busy > active ? busy : active;
    }
    return active;
}

bool gpu_run_project(struct arena *arena, const struct gpu_run *run, struct retarget_request request,
                     struct run_projection *projection, struct error *error)
{
    if (!run->devices.count || !check_alike(run, error))
        return false;
    const struct device_use *use = run->devices.items;
    *projection = (struct run_projection){
        .target = request.target, .activities = ARENA_NEW(arena, struct retargeted, run->activities.count)};
    for (size_t i = 0; i < run->activities.count; i++) {
        const struct gpu_activity *activity = &run->activities.items[i];
        projection->activities[i] = retarget(request, &use->device, activity);
        if (isnan(projection->activities[i].seconds) && !request.source)
            return fail_source(&use->device, error);
        projection->engine_seconds[activity->engine] += projection->activities[i].seconds;
        projection->seconds += projection->activities[i].seconds;
        projection->measured_seconds += activity->seconds;
    }
    for (enum gpu_engine engine = 0; engine < GPU_ENGINE_COUNT; engine++)
        projection->engine_seconds[engine] = run->recorded[engine] ? projection->engine_seconds[engine] : NAN;
    double active = active_seconds(run, projection);
    projection->span_seconds =
        run->devices.count == 1 ? use->all.span_seconds - use->all.busy_seconds + active : NAN;
    return true;
}
