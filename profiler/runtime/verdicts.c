#include "profiler/runtime/verdicts.h"

#include "profile/summary.h"
#include "profiler/runtime/contexts.h"
#include "profiler/runtime/objects.h"
#include "profiler/runtime/process.h"

uint64_t outside_count(const struct call *call)
{
    const struct site_call *site = call->site;
    uint64_t count = call->context->counters[site->segment];
    if (site->indirect)
        return call->callees.count ? call->outside : count;
    return site->kind == CALL_KNOWN || (count && site->target && !process_is_instrumented(site->target))
               ? count
               : 0;
}

static void propose(struct verdict *verdicts, const struct loop *loop, enum parallelism parallelism,
                    enum cause cause, const char *subject, struct place where)
{
    struct verdict found = {parallelism, cause == CAUSE_UNTRACED ? EVIDENCE_SAMPLED : EVIDENCE_OBSERVED,
                            cause,       subject,
                            where,       where};
    verdicts[loop->id] = verdict_combine(verdicts[loop->id], found);
}

static struct verdict first_verdict(const struct loop *loop)
{
    const struct site_region *site = loop->site;
    if (known_sequential(loop))
        return loop->dependence;
    struct verdict verdict = {PARALLELISM_PARALLEL,
                              site->inert && !site->data_exit ? EVIDENCE_PROVEN : EVIDENCE_OBSERVED,
                              CAUSE_NONE,
                              "",
                              {0},
                              {0}};
    if (site->reduction_count) {
        verdict.parallelism = PARALLELISM_REDUCTION;
        verdict.cause = CAUSE_UPDATE;
        verdict.subject = site->reductions[0].variable;
        verdict.first = verdict.second = site->place;
    }
    return verdict;
}

/* Its arrays have no patterns to test, so only iterations that were traced whole say anything. */
static void judge_blas(struct verdict *verdicts, const struct call *call)
{
    for (struct loop *loop = call->owner; loop->parent; loop = loop->parent) {
        loop->partly_tested |= loop->skipped_work;
        if (loop->skipped_work && !(call->outside && loop->compared_whole_iterations))
            propose(verdicts, loop, PARALLELISM_UNKNOWN, CAUSE_UNTRACED, call->site->callee,
                    call->site->place);
    }
}

static void judge_calls(struct verdict *verdicts, const struct context *context)
{
    static const enum cause causes[EFFECT_COUNT] = {[EFFECT_UNKNOWN] = CAUSE_OPAQUE,
                                                    [EFFECT_IO] = CAUSE_IO,
                                                    [EFFECT_STATE] = CAUSE_STATE,
                                                    [EFFECT_MPI] = CAUSE_IO};
    for (uint32_t i = 0; i < context->function->call_count; i++) {
        const struct call *call = &context->calls[i];
        enum cause cause = causes[call->site->effect];
        if (call->site->effect == EFFECT_BLAS && outside_count(call))
            judge_blas(verdicts, call);
        if (cause == CAUSE_NONE || !outside_count(call))
            continue;
        for (const struct loop *loop = call->owner; loop->parent; loop = loop->parent)
            propose(verdicts, loop, cause == CAUSE_OPAQUE ? PARALLELISM_UNKNOWN : PARALLELISM_SEQUENTIAL,
                    cause, call->site->callee, call->site->place);
    }
}

static void judge_exits(struct verdict *verdicts, const struct context *context)
{
    for (uint32_t i = 0; i < context->function->segment_count; i++) {
        const struct piece *piece = &context->pieces[i];
        level_mask ended =
            *piece->count ? levels_of(context, piece->site->region, piece->site->ends_loops) : 0;
        for (const struct loop *loop = piece->owner; ended && loop->parent; loop = loop->parent)
            if (ended >> (loop->depth - 1) & 1)
                propose(verdicts, loop, PARALLELISM_SEQUENTIAL, CAUSE_EXIT, "", piece->site->exit);
    }
}

static bool fixed_address(const struct probe *probe, uint32_t from)
{
    for (uint32_t l = from; l < probe->fit.depth; l++)
        if (probe->fit.levels[l].stride.step)
            return false;
    return !probe->site->indexed && !probe->site->result_used && fit_exact(&probe->fit, from);
}

static void judge_update(struct verdict *verdicts, const struct loop *loop, const struct probe *probe)
{
    bool fixed = fixed_address(probe, loop->depth - 1);
    enum sharing sharing = fixed ? SHARING_REDUCTION : SHARING_ATOMIC;
    propose(verdicts, loop, fixed ? PARALLELISM_REDUCTION : PARALLELISM_ATOMIC, CAUSE_UPDATE,
            probe->site->variable, probe->site->place);
    LIST_EACH (use, loop->uses)
        LIST_EACH (share, probe->shares)
            if ((*use)->key.tally == share->tally && (*use)->value.sharing < sharing)
                (*use)->value.sharing = sharing;
}

static bool stores_to(const struct loop *loop, const struct tally *tally)
{
    LIST_EACH (probe, loop->probes)
        if ((*probe)->site->kind != ACCESS_LOAD && (*probe)->site->kind <= ACCESS_ATOMIC &&
            (!tally || (*probe)->tally == tally))
            return true;
    return false;
}

static bool is_private(const struct loop *loop, const struct tally *tally)
{
    LIST_EACH (use, loop->uses)
        if ((*use)->key.tally == tally)
            return (*use)->value.sharing == SHARING_PRIVATE;
    return false;
}

/* An access that ran only in counting code may be the very one that ties iterations together. */
static void judge_unseen(struct verdict *verdicts, const struct probe *probe)
{
    const struct tally *tally = probe->tally;
    for (const struct loop *loop = probe->owner; loop->parent; loop = loop->parent) {
        bool matters = !(tally && is_private(loop, tally) && tally->array->info.storage == STORAGE_STACK) &&
                       (probe->site->kind != ACCESS_LOAD || stores_to(loop, tally));
        if (matters && probe->tested >> (loop->depth - 1) & 1)
            propose(verdicts, loop, PARALLELISM_UNKNOWN, CAUSE_UNTRACED, probe->site->variable,
                    probe->site->place);
    }
}

static void judge_sampling(struct verdict *verdicts, const struct loop *loop)
{
    struct verdict *verdict = &verdicts[loop->id];
    if (loop->doubted)
        propose(verdicts, loop, PARALLELISM_UNKNOWN, CAUSE_UNTRACED, loop->doubted->site->variable,
                loop->doubted->site->place);
    if ((!loop->traced_calls || !loop->selected) && verdict->evidence != EVIDENCE_PROVEN &&
        verdict->parallelism != PARALLELISM_SEQUENTIAL)
        *verdict = (struct verdict){PARALLELISM_UNKNOWN, EVIDENCE_SAMPLED, CAUSE_UNTRACED, "", {0}, {0}};
    if (verdict->evidence == EVIDENCE_OBSERVED && verdict->parallelism != PARALLELISM_SEQUENTIAL &&
        (loop->partly_tested || loop->traced_calls < *loop->calls))
        verdict->evidence = EVIDENCE_SAMPLED;
}

/* With nothing to compare, the absence of a conflict shows nothing. */
static void judge_untested(struct verdict *verdict, const struct loop *loop)
{
    bool compared = loop->most_trips > 1;
    if (loop->folded && verdict->evidence != EVIDENCE_PROVEN &&
        verdict->parallelism != PARALLELISM_SEQUENTIAL)
        *verdict = (struct verdict){PARALLELISM_UNKNOWN, EVIDENCE_SAMPLED, CAUSE_FOLDED, "", {0}, {0}};
    else if (!compared && verdict->evidence != EVIDENCE_PROVEN &&
             verdict->parallelism != PARALLELISM_SEQUENTIAL && verdict->parallelism != PARALLELISM_UNKNOWN)
        *verdict = (struct verdict){PARALLELISM_UNKNOWN,
                                    verdict->evidence,
                                    *loop->iterations > *loop->calls ? CAUSE_UNTRACED : CAUSE_ONE_ITERATION,
                                    "",
                                    {0},
                                    {0}};
}

struct verdict *verdicts_reach(struct arena *arena, struct thread *thread)
{
    struct verdict *verdicts = ARENA_NEW(arena, struct verdict, thread->loops.count);
    for (size_t i = 1; i < thread->loops.count; i++)
        verdicts[i] = first_verdict(thread->loops.items[i]);
    LIST_EACH (context, thread->contexts) {
        judge_calls(verdicts, *context);
        judge_exits(verdicts, *context);
    }
    for (size_t i = 1; i < thread->probes.count; i++) {
        const struct probe *probe = thread->probes.items[i];
        if (!probe->traced && *probe->piece->count && probe->site->kind <= ACCESS_ATOMIC &&
            !thread->exhaustive)
            judge_unseen(verdicts, probe);
        for (const struct loop *loop = probe->owner; probe->conflicts && loop->parent; loop = loop->parent)
            if (probe->conflicts >> (loop->depth - 1) & 1)
                judge_update(verdicts, loop, probe);
    }
    for (size_t i = 1; i < thread->loops.count; i++) {
        judge_sampling(verdicts, thread->loops.items[i]);
        judge_untested(&verdicts[i], thread->loops.items[i]);
    }
    return verdicts;
}
