/* A dependence that any run met may come back at any size. */
#include "profile/scale/scaler.h"
#include "profile/summary.h"

static struct place own_place(struct arena *arena, struct place place)
{
    return (struct place){arena_string(arena, place.file), arena_string(arena, place.function), place.line,
                          place.column};
}

/* A small run can lack the evidence that a larger one has, which is no reason to doubt the larger. */
static bool adds_evidence(const struct verdict *verdict)
{
    return verdict->parallelism != PARALLELISM_UNKNOWN || verdict->cause == CAUSE_OPAQUE;
}

static void combine_verdicts(struct scaler *scaler, uint32_t index)
{
    struct verdict *verdict = &scaler->scaled->nodes.items[index].verdict;
    struct records nodes = node_records(scaler, index);
    for (size_t run = 1; run < scaler->ladder->run_count; run++) {
        const struct node *other = nodes.in[run];
        if (other && adds_evidence(&other->verdict))
            *verdict = verdict_combine(*verdict, other->verdict);
    }
    verdict->subject = arena_string(scaler->arena, verdict->subject);
    verdict->first = own_place(scaler->arena, verdict->first);
    verdict->second = own_place(scaler->arena, verdict->second);
    /* No call of this size was watched. */
    if (verdict->evidence == EVIDENCE_OBSERVED && verdict->parallelism != PARALLELISM_SEQUENTIAL)
        verdict->evidence = EVIDENCE_SAMPLED;
}

static void combine_conflicts(struct scaler *scaler, uint32_t index)
{
    struct records accesses = access_records(scaler, index);
    for (size_t run = 1; run < scaler->ladder->run_count; run++) {
        const struct access *other = accesses.in[run];
        if (other)
            scaler->scaled->accesses.items[index].conflict_levels |= other->conflict_levels;
    }
}

void scale_verdicts(struct scaler *scaler)
{
    for (uint32_t i = 1; i < scaler->scaled->nodes.count; i++)
        combine_verdicts(scaler, i);
    for (uint32_t i = 0; i < scaler->scaled->accesses.count; i++)
        combine_conflicts(scaler, i);
}
