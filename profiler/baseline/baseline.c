#include "profiler/baseline/baseline.h"

#include "profiler/baseline/processor.h"
#include "profiler/baseline/trust.h"

#include <math.h>

static void analyse(struct arena *arena, const struct profile *profile, struct measurement *measurement)
{
    struct sources sources = sources_open(arena, profile);
    struct stacks *stacks = &measurement->stacks;
    *stacks = stacks_resolve(arena, &measurement->recording, &sources);
    measurement->timeline = timeline_build(arena, &measurement->recording, stacks->activities);
    for (size_t i = 0; i < stacks->list.count; i++) {
        stacks->list.items[i].seconds = measurement->timeline.stack_seconds[i];
        stacks->list.items[i].samples = measurement->timeline.stack_samples[i];
    }
    measurement->attribution =
        attribute_stacks(arena, profile, &sources, stacks->list.items, stacks->list.count);
    sources_close(&sources);
}

static void store_times(struct arena *arena, const struct measurement *measurement, const char *program,
                        struct profile *profile)
{
    profile->cpu = (struct cpu_timing){.source = CPU_BASELINE,
                                       .model = processor_model(arena),
                                       .program = arena_string(arena, program),
                                       .threads = measurement->timeline.threads,
                                       .sample_seconds = measurement->recording.period_seconds};
    for (size_t i = 0; i < profile->nodes.count; i++) {
        profile->nodes.items[i].cpu_seconds = measurement->attribution.nodes[i].seconds;
        profile->nodes.items[i].cpu_samples = measurement->attribution.nodes[i].samples;
    }
    struct node *root = &profile->nodes.items[PROFILE_ROOT];
    root->cpu_seconds = fmax(root->cpu_seconds, measurement->timeline.total_seconds); /* against rounding */
}

static void store_rank(const struct measurement *measurement, struct rank *rank)
{
    rank->cpu_seconds = measurement->timeline.total_seconds;
    if (measurement->stacks.has_mpi)
        rank->mpi_seconds = 0;
    LIST_EACH (stack, measurement->stacks.list)
        rank->mpi_seconds += stack->in_mpi ? stack->seconds : 0;
    rank->mpi_seconds = fmin(rank->mpi_seconds, rank->cpu_seconds);
}

bool baseline_measure(struct arena *arena, const struct baseline_command *command, struct profile *profile,
                      int *status, struct error *error)
{
    struct arena scratch = {0};
    struct measurement measurement = {0};
    bool ran = recording_make(&scratch, command, &measurement.recording, error);
    if (ran) {
        *status = measurement.recording.status;
        analyse(&scratch, profile, &measurement);
        bool usable = trust_judge(arena, &measurement, profile);
        if (usable)
            store_times(arena, &measurement, command->arguments[0], profile);
        if (usable && command->rank < profile->ranks.count)
            store_rank(&measurement, &profile->ranks.items[command->rank]);
    }
    arena_free(&scratch);
    return ran;
}
