#include "profiler/runtime/contexts.h"

#include "profile/parts.h"
#include "profiler/runtime/selection.h"
#include "profiler/runtime/views.h"

#include <stdlib.h>

/* These keep the tree's size in proportion to the program's. Past the first, calls are told apart by their
 * function alone; past the second, further loops are folded. */
enum { CALLS_TOLD_APART = 12, LOOP_LIMIT = 1 << 20 };

static const uint64_t never = 0;

void contexts_start(struct thread *thread)
{
    struct loop *root = ARENA_NEW(&thread->arena, struct loop, 1);
    *LIST_PUSH(&thread->arena, thread->loops) = root;
    *LIST_PUSH(&thread->arena, thread->probes) = NULL;
    thread->start.owner = root;
    thread->call = thread->host = &thread->start;
    thread->level = &thread->levels[0];
    thread->level->loop = root;
    thread->now.clock = 1;
    thread->only = arena_string(&thread->arena, getenv(ONLY_VARIABLE));
}

static bool must_fold(struct thread *thread, const struct loop *parent, const struct site_region *site)
{
    thread->out_of_loops |= thread->loops.count >= LOOP_LIMIT;
    for (const struct loop *above = parent; above; above = above->parent)
        if (above->site == site)
            return true;
    return parent->depth == PROFILE_LEVELS || thread->out_of_loops;
}

static void add_loop(struct thread *thread, struct context *context, uint32_t region)
{
    const struct site_region *site = &context->function->regions[region];
    struct loop *parent = context->owners[site->parent], *loop = ARENA_NEW(&thread->arena, struct loop, 1);
    *loop = (struct loop){
        .site = site,
        .context = context,
        .parent = parent,
        .key = mix(context->key, region),
        .id = (uint32_t)thread->loops.count,
        .depth = parent->depth + 1,
        .folded = must_fold(thread, parent, site),
        .calls = &context->counters[site->call_segment],
        .iterations =
            site->iteration_segment == SITE_NONE ? &never : &context->counters[site->iteration_segment],
    };
    if (site->scalar)
        loop->dependence = (struct verdict){PARALLELISM_SEQUENTIAL, EVIDENCE_PROVEN,  CAUSE_SCALAR,
                                            site->scalar,           site->scalar_set, site->scalar_used};
    if (!loop->folded)
        fit_start(&thread->arena, &loop->trips, parent->depth);
    loop->selected = selection_includes(thread->only, loop);

    context->loops[region] = loop;
    context->owners[region] = loop->folded ? parent : loop;
    *LIST_PUSH(&thread->arena, thread->loops) = loop;
}

static void add_pieces(struct thread *thread, struct context *context)
{
    const struct site_function *function = context->function;
    for (uint32_t i = 0; i < function->segment_count; i++) {
        struct piece *piece = &context->pieces[i];
        *piece = (struct piece){.site = &function->segments[i],
                                .context = context,
                                .owner = context->owners[function->segments[i].region],
                                .count = &context->counters[i],
                                .id = thread->piece_count++};
        for (struct loop *above = piece->owner; above; above = above->parent) {
            *LIST_PUSH(&thread->arena, above->pieces) = piece;
            above->branches |= piece->site->conditional && piece->site->cycles;
        }
    }
    for (uint32_t i = 0; i < function->access_count; i++) {
        struct piece *piece = &context->pieces[function->accesses[i].segment];
        if (!piece->access_count++)
            piece->first_access = i;
    }
}

static void add_calls(struct context *context)
{
    for (uint32_t i = 0; i < context->function->call_count; i++) {
        const struct site_call *site = &context->function->calls[i];
        struct call *call = &context->calls[i];
        *call =
            (struct call){.site = site, .context = context, .owner = context->pieces[site->segment].owner};
        slot_of(call)->call = call;
    }
}

static bool directly_in_loop(const struct call *call)
{
    return !call->context || call->owner != call->context->owners[0];
}

static struct context *create(struct thread *thread, struct call *call, const struct site_function *function)
{
    struct arena *arena = &thread->arena;
    struct context *context = arena_alloc(arena, 1,
                                          sizeof *context + function->counter_count * sizeof(uint64_t) +
                                              function->call_count * sizeof(struct call_slot));
    context->function = function;
    context->caller = call;
    context->thread = thread;
    context->key = mix(call->context ? mix(call->context->key, (uint64_t)(call - call->context->calls)) : 0,
                       function->key);
    context->calls_since_loop = directly_in_loop(call) ? 1 : call->context->calls_since_loop + 1;
    context->loops = ARENA_NEW(arena, struct loop *, function->region_count);
    context->owners = ARENA_NEW(arena, struct loop *, function->region_count);
    context->pieces = ARENA_NEW(arena, struct piece, function->segment_count);
    context->probes = ARENA_NEW(arena, struct probe *, function->access_count);
    context->calls = ARENA_NEW(arena, struct call, function->call_count);
    context->locals = ARENA_NEW(arena, struct local, function->variable_count);
    context->owners[0] = call->owner;
    for (uint32_t region = 1; region < function->region_count; region++)
        add_loop(thread, context, region);
    add_pieces(thread, context);
    add_calls(context);
    *LIST_PUSH(arena, thread->contexts) = context;
    return context;
}

static struct context *among_callees(const struct call *call, const struct site_function *function)
{
    LIST_EACH (callee, call->callees)
        if ((*callee)->function == function)
            return *callee;
    return NULL;
}

struct context *context_called(struct thread *thread, struct call *call, const struct site_function *function)
{
    struct context *context = among_callees(call, function);
    if (context)
        return context;
    struct call *anchor = call;
    for (struct call *above = call; !context && !directly_in_loop(above); above = above->context->caller) {
        if (above->context->function == function)
            context = above->context;
        else if (above->context->calls_since_loop >= CALLS_TOLD_APART)
            anchor = above->context->caller;
    }
    if (!context)
        context = among_callees(anchor, function);
    if (context) {
        context->shared = true;
    } else {
        context = create(thread, anchor, function);
        if (anchor != call)
            *LIST_PUSH(&thread->arena, anchor->callees) = context;
    }
    *LIST_PUSH(&thread->arena, call->callees) = context;
    return context;
}

level_mask levels_of(const struct context *context, uint32_t region, uint32_t enclosing)
{
    level_mask levels = 0;
    for (; region && enclosing; region = context->function->regions[region].parent, enclosing >>= 1)
        if (enclosing & 1 && !context->loops[region]->folded)
            levels |= 1U << (context->loops[region]->depth - 1);
    return levels;
}

static level_mask innermost_levels(const struct context *context, uint32_t region, uint8_t loops)
{
    if (loops == SITE_ALL_LOOPS)
        return first_levels(context->owners[region]->depth);
    return levels_of(context, region, loops < 32 ? (1U << loops) - 1 : UINT32_MAX);
}

/* An address that is affine in a function's arguments is so in its caller's loops if they are. */
static level_mask affine_levels(const struct context *context, uint32_t region, uint8_t loops)
{
    const struct call *call = context->caller;
    level_mask own = levels_of(context, region, loops < 32 ? (1U << loops) - 1 : UINT32_MAX);
    if (loops != SITE_ALL_LOOPS || !call->site || context->shared)
        return own;
    return own | affine_levels(call->context, call->context->function->segments[call->site->segment].region,
                               call->site->affine_loops);
}

struct probe *probe_create(struct thread *thread, struct context *context, uint32_t access)
{
    const struct site_access *site = &context->function->accesses[access];
    struct piece *piece = &context->pieces[site->segment];
    uint32_t region = piece->site->region;
    struct probe *probe = ARENA_NEW(&thread->arena, struct probe, 1);
    *probe = (struct probe){
        .view = views_none(),
        .site = site,
        .piece = piece,
        .owner = piece->owner,
        .tested = first_levels(piece->owner->depth) & ~levels_of(context, region, piece->site->per_call),
        .updates = site->update ? innermost_levels(context, region, site->update_loops) : 0,
        .steers = levels_of(context, region, site->ends_loops),
        .affine = affine_levels(context, region, site->affine_loops),
        .id = (uint32_t)thread->probes.count,
        .length = site->width,
    };
    fit_start(&thread->arena, &probe->fit, piece->owner->depth);
    *LIST_PUSH(&thread->arena, thread->probes) = probe;
    for (struct loop *above = piece->owner; above->parent; above = above->parent)
        *LIST_PUSH(&thread->arena, above->probes) = probe;
    return context->probes[access] = probe;
}
