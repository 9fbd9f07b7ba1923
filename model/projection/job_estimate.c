#include "model/projection/job_estimate.h"

#include "model/projection/host_time.h"
#include "model/projection/ranks.h"

#include <math.h>
#include <stdlib.h>

/* Assumed: the host, more than the card, sets the speed of a link. */
static const struct error_range copy_range = {0.7, 1.5};

/* By array, direction, kernel, repeating loop and host line. */
static int by_cause(const void *a, const void *b, void *context)
{
    const uint32_t *loop_of = context;
    const struct copy *left = a, *right = b;
    const uint32_t keys[][2] = {{left->array, right->array},
                                {left->direction, right->direction},
                                {loop_of[left->kernel], loop_of[right->kernel]},
                                {loop_of[left->loop], loop_of[right->loop]},
                                {left->host != NULL, right->host != NULL}};
    for (size_t i = 0; i < ARRAY_LENGTH(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return left->host && right->host ? place_compare(left->host, right->host) : 0;
}

static int dearest_first(const void *a, const void *b, void *context)
{
    const struct copy *left = a, *right = b;
    if (left->seconds != right->seconds)
        return left->seconds > right->seconds ? -1 : 1;
    int order = by_cause(a, b, context);
    return order ? order : (left->kernel > right->kernel) - (left->kernel < right->kernel);
}

static int by_cause_then_dearest(const void *a, const void *b, void *context)
{
    int order = by_cause(a, b, context);
    return order ? order : dearest_first(a, b, context);
}

/* Those of different call contexts become one. */
static void merge_copies(const struct program *program, copy_list *copies)
{
    if (!copies->count)
        return;
    qsort_r(copies->items, copies->count, sizeof *copies->items, by_cause_then_dearest, program->loop_of);
    struct copy *last = copies->items;
    for (const struct copy *copy = last + 1; copy < copies->items + copies->count; copy++) {
        if (by_cause(last, copy, program->loop_of) != 0) {
            *++last = *copy;
            continue;
        }
        last->count += copy->count;
        last->bytes += copy->bytes;
        last->seconds += copy->seconds;
    }
    copies->count = (size_t)(last - copies->items) + 1;
    qsort_r(copies->items, copies->count, sizeof *copies->items, dearest_first, program->loop_of);
}

/* Resident arrays are allocated whole and stay; otherwise only the largest launch's data must fit. Returns
 * the bytes of one rank, since the profile keeps the size of the largest rank's arrays. */
static double find_arrays(struct arena *arena, const struct scenario *scenario, const bool *is_kernel,
                          index_list *arrays)
{
    const struct profile *profile = scenario->program->profile;
    double *sizes = ARENA_NEW(arena, double, profile->arrays.count);
    double resident = 0, largest_launch = 0;
    for (uint32_t node = 1; node < profile->nodes.count; node++) {
        double launch = 0;
        for (size_t i = 0; is_kernel[node] && i < profile->nodes.items[node].uses.count; i++) {
            const struct array_use *use = &profile->nodes.items[node].uses.items[i];
            if (use->sharing == SHARING_PRIVATE)
                continue;
            launch += (double)use->largest.touched;
            if (sizes[use->array] || scenario->program->timelines[use->array].bytes <= 0)
                continue;
            resident += sizes[use->array] = scenario->program->timelines[use->array].bytes;
            *LIST_PUSH(arena, *arrays) = use->array;
        }
        largest_launch = fmax(largest_launch, launch);
    }
    sort_heaviest_first(*arrays, sizes);
    return scenario->options.data == DATA_RESIDENT ? resident : largest_launch;
}

static void check_fit(struct job_estimate *job, const struct scenario *scenario, double rank_bytes)
{
    const struct profile *profile = scenario->program->profile;
    struct gpu_split split = split_over_gpus(profile, scenario->options.ranks_per_gpu);
    double memory = scenario->target->memory_size;
    job->device_bytes = rank_bytes * split.ranks_each;
    job->fits = job->device_bytes <= memory;
    job->cards_needed = job->gpus;
    if (!job->fits)
        job->cards_needed = rank_bytes <= memory ? ceil(rank_count(profile) / floor(memory / rank_bytes))
                                                 : rank_count(profile) * ceil(rank_bytes / memory);
}

static void add_kernels(struct job_estimate *job, const struct program *program, kernel_list kernels)
{
    double moved_seconds = -job->fault_seconds;
    job->planned_seconds = program->host_seconds[PROFILE_ROOT] + job->fault_seconds;
    LIST_EACH (kernel, kernels) {
        const struct kernel_estimate *estimate = &kernel->price.estimate;
        moved_seconds += program->loops.items[kernel->loop].source.cpu_seconds;
        job->planned_seconds -= program->loops.items[kernel->loop].host_seconds;
        job->kernel_seconds += estimate->kernel_seconds;
        job->launch_seconds += estimate->launch_seconds;
        job->cold_seconds += estimate->cold_seconds;
        job->result_seconds += kernel->price.result_seconds;
        job->offloaded_low_seconds += estimate->low_seconds;
        job->offloaded_high_seconds += estimate->high_seconds;
    }
    job->planned_seconds = fmax(job->planned_seconds, 0);
    job->host_seconds = isnan(job->cpu_seconds) ? NAN : fmax(0, job->cpu_seconds - moved_seconds);
}

static void add_transfers(struct job_estimate *job, bool hidden)
{
    job->transfer_seconds = job->result_seconds;
    LIST_EACH (copy, job->copies)
        job->transfer_seconds += copy->seconds;
    double shown_seconds = hidden ? 0 : job->transfer_seconds, saved_seconds = 0;
    LIST_EACH (pipeline, job->pipelines)
        saved_seconds += pipeline->serial_seconds - pipeline->seconds;
    double serial_seconds = job->kernel_seconds + job->launch_seconds + shown_seconds;
    double left = serial_seconds > 0 ? 1 - saved_seconds / serial_seconds : 1;
    job->overlap_seconds = job->transfer_seconds - shown_seconds + saved_seconds;
    job->offloaded_seconds = serial_seconds - saved_seconds;
    job->offloaded_low_seconds = left * (job->offloaded_low_seconds + copy_range.low * shown_seconds);
    job->offloaded_high_seconds = left * (job->offloaded_high_seconds + copy_range.high * shown_seconds);
}

/* What the port changes in the time of all the steps. `job->copies` must still be by context. */
static double change_in_steps(const struct job_estimate *job, const struct scenario *scenario,
                              kernel_list kernels)
{
    const struct program *program = scenario->program;
    const struct profile *profile = program->profile;
    bool hidden = scenario->options.hide_transfers;
    double seconds = 0;
    LIST_EACH (kernel, kernels) {
        struct priced_kernel shown = *kernel;
        shown.price.result_seconds *= !hidden;
        LIST_EACH (node, program->loops.items[kernel->loop].source.nodes)
            if (profile_within(profile, *node, program->step_node))
                seconds += price_in_context(program, &shown, *node) - profile->nodes.items[*node].cpu_seconds;
    }
    LIST_EACH (copy, job->copies)
        seconds += !hidden && profile_within(profile, copy->loop, program->step_node) ? copy->seconds : 0;
    LIST_EACH (pipeline, job->pipelines)
        if (profile_within(profile, pipeline->node, program->step_node))
            seconds -= pipeline->serial_seconds - pipeline->seconds;
    return seconds;
}

static struct phases find_phases(const struct job_estimate *job, const struct scenario *scenario,
                                 kernel_list kernels, const bool *is_kernel)
{
    const struct profile *profile = scenario->program->profile;
    const struct node *loop = &profile->nodes.items[scenario->program->step_node];
    bool on_host = scenario->program->step_node != PROFILE_ROOT && loop->iterations;
    for (uint32_t node = scenario->program->step_node; node; node = profile->nodes.items[node].parent)
        on_host &= !is_kernel[node];
    if (!on_host)
        return (struct phases){0, job->cpu_seconds, NAN, job->projected_seconds, NAN};
    double steps = (double)loop->iterations / rank_count(profile);
    if (isnan(job->cpu_seconds))
        return (struct phases){steps, NAN, NAN, NAN, NAN};
    double before = fmin(loop->cpu_seconds, job->cpu_seconds);
    double after = fmin(fmax(before + change_in_steps(job, scenario, kernels), 0), job->projected_seconds);
    return (struct phases){steps, job->cpu_seconds - before, before / steps, job->projected_seconds - after,
                           after / steps};
}

static void add_up(struct job_estimate *job)
{
    job->planned_seconds += job->offloaded_seconds;
    job->projected_seconds = job->host_seconds + job->offloaded_seconds;
    job->low_seconds = job->host_seconds + job->offloaded_low_seconds;
    job->high_seconds = job->host_seconds + job->offloaded_high_seconds;
    job->speedup = job->cpu_seconds / job->projected_seconds;
    job->speedup_with_startup =
        job->cpu_seconds / (job->projected_seconds + job->startup_seconds + job->cold_seconds);
}

struct job_estimate job_estimate_of(struct arena *arena, const struct scenario *scenario, kernel_list kernels)
{
    const struct program *program = scenario->program;
    struct job_estimate job = {.cpu_seconds = program_cpu_seconds(program->profile)};
    bool *is_kernel = ARENA_NEW(arena, bool, program->profile->nodes.count);
    LIST_EACH (kernel, kernels)
        LIST_EACH (node, program->loops.items[kernel->loop].source.nodes)
            is_kernel[*node] = true;
    if (kernels.count) {
        job.gpus = split_over_gpus(program->profile, scenario->options.ranks_per_gpu).gpus;
        job.startup_seconds = scenario->target->startup_time;
    }
    check_fit(&job, scenario, find_arrays(arena, scenario, is_kernel, &job.device_arrays));
    struct transfer_setting setting = scenario_transfers(scenario, is_kernel);
    LIST_EACH (array, job.device_arrays) {
        array_copies(arena, &setting, *array, &job.copies);
        struct faults faults = array_faults(program, &setting, *array);
        if (faults.seconds > 0)
            *LIST_PUSH(arena, job.faults) = faults;
        job.fault_seconds += faults.seconds;
    }
    if (!scenario->options.hide_transfers)
        job.pipelines = find_pipelines(arena, scenario, kernels, job.copies);
    add_kernels(&job, program, kernels);
    add_transfers(&job, scenario->options.hide_transfers);
    add_up(&job);
    job.phases = find_phases(&job, scenario, kernels, is_kernel);
    merge_copies(program, &job.copies);
    return job;
}
