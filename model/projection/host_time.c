#include "model/projection/host_time.h"

#include "model/projection/libraries.h"
#include "model/projection/ranks.h"
#include "profile/scale/label.h"

#include <math.h>
#include <stdlib.h>

static const double nominal_instructions_per_second = 8e9;
static const double bytes_per_instruction = 8;
static const double routine_flops_per_instruction = 4;
static const double unsampled_share = 1e-6;

double program_cpu_seconds(const struct profile *profile)
{
    double seconds = profile->nodes.items[PROFILE_ROOT].cpu_seconds;
    return profile->cpu.source != CPU_UNKNOWN && seconds > 0 ? seconds : NAN;
}

double loop_cpu_seconds(const struct profile *profile, const struct source_loop *loop)
{
    bool sampled = profile->cpu.source != CPU_UNKNOWN && loop->cpu_samples > 0 && loop->measured;
    return sampled && loop->cpu_seconds > 0 ? loop->cpu_seconds : NAN;
}

bool loop_too_short(const struct profile *profile, const struct source_loop *loop)
{
    bool sampled = profile->cpu.source == CPU_BASELINE || profile->cpu.source == CPU_MARKED;
    return sampled && !profile_is_scaled(profile) && loop->measured && isnan(loop_cpu_seconds(profile, loop));
}

static double instructions_of(enum op op)
{
    enum { DIVISION = 10, MATH_CALL = 50 };
    static const double slow[OP_COUNT] = {
        [OP_FP64_DIVIDE] = DIVISION, [OP_FP32_DIVIDE] = DIVISION,  [OP_FP64_SQRT] = DIVISION,
        [OP_FP32_SQRT] = DIVISION,   [OP_INT64_DIVIDE] = DIVISION, [OP_INT_DIVIDE] = DIVISION,
        [OP_FP64_EXP] = MATH_CALL,   [OP_FP32_EXP] = MATH_CALL,    [OP_FP64_LOG] = MATH_CALL,
        [OP_FP32_LOG] = MATH_CALL,   [OP_FP64_TRIG] = MATH_CALL,   [OP_FP32_TRIG] = MATH_CALL,
        [OP_FP64_POW] = MATH_CALL,   [OP_FP32_POW] = MATH_CALL,    [OP_FP64_MATH] = MATH_CALL,
        [OP_FP32_MATH] = MATH_CALL};
    return fmax(slow[op], 1);
}

/* For each node, nested loops included. */
static const double *instructions_in_routines(struct arena *arena, const struct profile *profile)
{
    double *instructions = ARENA_NEW(arena, double, profile->nodes.count);
    for (size_t i = profile->nodes.count; i-- > 1;) {
        const struct outside_call *routine = routine_of(&profile->nodes.items[i]);
        if (routine)
            instructions[i] = (double)routine->library.flops / routine_flops_per_instruction;
        instructions[profile->nodes.items[i].parent] += instructions[i];
    }
    return instructions;
}

double *nominal_host_seconds(struct arena *arena, const struct profile *profile)
{
    const double *routine_instructions = instructions_in_routines(arena, profile);
    const struct work *work = profile_work(arena, profile);
    double *seconds = ARENA_NEW(arena, double, profile->nodes.count);
    for (size_t i = 0; i < profile->nodes.count; i++) {
        double instructions =
            ((double)work[i].bytes_loaded + (double)work[i].bytes_stored) / bytes_per_instruction;
        if (profile_has_regions(profile))
            instructions += (double)work[i].fp64_flops + (double)work[i].fp32_flops;
        for (int op = 0; op < OP_COUNT; op++)
            instructions += (double)work[i].ops[op] * instructions_of((enum op)op);
        seconds[i] =
            (instructions + routine_instructions[i]) / nominal_instructions_per_second / rank_count(profile);
    }
    return seconds;
}

double *planning_host_seconds(struct arena *arena, const struct profile *profile)
{
    double *seconds = nominal_host_seconds(arena, profile);
    if (!isnan(program_cpu_seconds(profile)))
        for (size_t i = 0; i < profile->nodes.count; i++)
            seconds[i] = profile->nodes.items[i].cpu_seconds + unsampled_share * seconds[i];
    return seconds;
}

double loop_sum(const struct source_loop *loop, const double *of_node)
{
    double sum = 0;
    LIST_EACH (node, loop->nodes)
        sum += of_node[*node];
    return sum;
}

static int heavier_first(const void *a, const void *b, void *context)
{
    const double *weights = context;
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    if (weights[left] != weights[right])
        return weights[left] > weights[right] ? -1 : 1;
    return (left > right) - (left < right);
}

void sort_heaviest_first(index_list indices, const double *weights)
{
    if (indices.count)
        qsort_r(indices.items, indices.count, sizeof *indices.items, heavier_first, (void *)weights);
}
