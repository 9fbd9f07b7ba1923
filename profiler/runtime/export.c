#include "profiler/runtime/export.h"

#include "profile/renumber.h"
#include "profiler/runtime/footprints.h"
#include "profiler/runtime/guards.h"
#include "profiler/runtime/libraries.h"
#include "profiler/runtime/objects.h"
#include "profiler/runtime/samples.h"
#include "profiler/runtime/timing.h"
#include "profiler/runtime/verdicts.h"
#include "profiler/runtime/windows.h"

/* Records are written with the runtime's ids for indices, and renumbered at the end. */
struct exporter {
    struct arena *arena;
    struct thread *thread;
    struct profile profile;
    struct numbering numbering;
    bool *ran; /* for each loop */
};

static void widen_ops(uint32_t *wide, const uint16_t *narrow)
{
    for (int op = 0; op < OP_COUNT; op++)
        wide[op] = narrow[op];
}

/* The calls that lead from the parent's function to a region of a context, appended outermost first. */
static void add_path(struct arena *arena, struct node *node, const struct loop *parent,
                     const struct context *context, uint32_t region)
{
    if (context->loops[region] == parent)
        return;
    const struct site_region *site = &context->function->regions[region];
    const struct place *path = site->path;
    uint32_t count = site->path_count;
    if (region) {
        add_path(arena, node, parent, context, site->parent);
    } else if (context->caller->site) {
        const struct call *call = context->caller;
        add_path(arena, node, parent, call->context,
                 call->context->function->segments[call->site->segment].region);
        path = call->site->path;
        count = call->site->path_count;
    }
    for (uint32_t i = 0; i < count; i++)
        *LIST_PUSH(arena, node->path) = path[i];
}

static void describe_loop(struct arena *arena, const struct loop *loop, struct node *node)
{
    const struct site_region *site = loop->site;
    node->parent = loop->parent->id;
    node->place = site->place;
    node->end_line = site->end_line;
    node->folded = loop->folded;
    node->marked_by = loop->marked_by;
    node->calls = *loop->calls;
    node->iterations = *loop->iterations;
    node->constant_trips = site->constant_trips;
    node->data_exit = site->data_exit;
    node->aliasing = site->aliasing;
    node->live_words = site->live_words;
    widen_ops(node->carried, site->carried);
    add_path(arena, node, loop->parent, loop->context, (uint32_t)(site - loop->context->function->regions));
    for (uint32_t i = 0; i < site->reduction_count; i++) {
        const struct site_reduction *each = &site->reductions[i];
        *LIST_PUSH(arena, node->reductions) =
            (struct reduction){each->variable, each->update, each->width, each->floating};
    }
}

/* A loop in a standard header is put at the user's call that led to it. Within another such loop there is
 * none, and it shares that one's. */
static void move_to_user_line(struct node *node, const struct loop *loop, const struct node *parent)
{
    if (!is_system_header(node->place.file))
        return;
    size_t calls = node->path.count;
    while (calls && (is_system_header(node->path.items[calls - 1].file) || !node->path.items[calls - 1].line))
        calls--;
    if (!calls && !(loop->parent->site && is_system_header(loop->parent->site->place.file)))
        return;
    node->place = calls ? node->path.items[calls - 1] : parent->place;
    node->end_line = node->place.line;
    node->path.count = calls ? calls - 1 : 0;
}

static void add_order(struct arena *arena, struct node *node, struct child_order order)
{
    LIST_OWN(arena, order.children);
    if (order.iterations)
        *LIST_PUSH(arena, node->orders) = order;
}

/* The iterations that were traced stand for all. */
static void add_orders(struct arena *arena, const struct loop *loop, struct node *node)
{
    uint64_t seen = loop->childless_iterations, given = 0;
    LIST_EACH (order, loop->orders) {
        add_order(arena, node, *order);
        seen += order->iterations;
    }
    add_order(arena, node, (struct child_order){.iterations = loop->childless_iterations});
    if (loop->orders_incomplete || seen >= node->iterations || !seen)
        return;
    LIST_EACH (order, node->orders)
        given += order->iterations = scale(order->iterations, node->iterations, seen);
    node->orders.items[0].iterations += node->iterations - given;
}

static void add_observations(struct exporter *exporter, const struct loop *loop, struct node *node)
{
    struct arena *arena = exporter->arena;
    uint64_t mean_trips = node->calls ? node->iterations / node->calls : 0;
    bool seen = loop->traced_calls > 0;
    node->fewest_trips = seen && loop->fewest_trips < mean_trips ? loop->fewest_trips : mean_trips;
    node->most_trips = loop->most_trips > mean_trips ? loop->most_trips : mean_trips;
    node->trips = fit_pattern(arena, &loop->trips);
    if (!seen)
        node->trips.base = (int64_t)mean_trips;
    node->untraced = !seen && !loop->folded;
    exporter->profile.nodes.items[exporter->numbering.nodes[loop->parent->id]].orders_incomplete |=
        node->untraced;
    footprints_export(arena, loop, node);
    add_orders(arena, loop, node);
    samples_export(arena, loop, node);
    if (node->verdict.parallelism != PARALLELISM_SEQUENTIAL)
        windows_export(arena, exporter->thread, loop, node);
}

static void add_nodes(struct exporter *exporter)
{
    struct thread *thread = exporter->thread;
    const struct verdict *verdicts = verdicts_reach(exporter->arena, thread);
    LIST_EACH (each, thread->loops) {
        const struct loop *loop = *each;
        if (!exporter->ran[loop->id])
            continue;
        exporter->numbering.nodes[loop->id] = (uint32_t)exporter->profile.nodes.count;
        struct node *node = LIST_PUSH(exporter->arena, exporter->profile.nodes);
        node->key = loop->key;
        node->verdict = verdicts[loop->id];
        node->orders_incomplete = loop->orders_incomplete;
        if (loop->parent) {
            describe_loop(exporter->arena, loop, node);
            move_to_user_line(node, loop,
                              &exporter->profile.nodes.items[exporter->numbering.nodes[loop->parent->id]]);
            add_observations(exporter, loop, node);
        } else {
            node->calls = node->iterations = node->fewest_trips = node->most_trips = 1;
            add_order(exporter->arena, node, (struct child_order){1, thread->levels[0].children});
        }
    }
}

/* For accesses that ran only in counting code, and left no address. */
static uint32_t unknown_array(struct exporter *exporter)
{
    uint32_t id = (uint32_t)exporter->thread->tallies.count;
    if (exporter->profile.arrays.count == id)
        *LIST_PUSH(exporter->arena, exporter->profile.arrays) =
            (struct array){.key = 2, .name = "memory that was not traced", .storage = STORAGE_FOREIGN};
    return exporter->numbering.arrays[id] = id;
}

static uint64_t bytes_moved(const struct probe *probe, uint64_t shared)
{
    const struct site_access *site = probe->site;
    if (site->bytes_counter != SITE_NONE)
        return probe->piece->context->counters[site->bytes_counter];
    return site->width ? *probe->piece->count * site->width : shared;
}

static void add_shares(struct exporter *exporter, const struct probe *probe, struct access *access)
{
    uint64_t shared = 0;
    LIST_EACH (share, probe->shares)
        shared += share->bytes;
    access->bytes = bytes_moved(probe, shared);
    LIST_EACH (share, probe->shares)
        *LIST_PUSH(exporter->arena, access->arrays) = (struct array_share){
            share->tally->id, shared ? scale(share->bytes, access->bytes, shared) : access->bytes};
    if (!probe->tally)
        *LIST_PUSH(exporter->arena, access->arrays) = (struct array_share){access->array, access->bytes};
    if (!probe->traced)
        LIST_EACH (stride, access->pattern.strides)
            stride->seen = 1;
}

static void add_access(struct exporter *exporter, const struct probe *probe)
{
    const struct site_access *site = probe->site;
    const struct context *context = probe->piece->context;
    exporter->numbering.accesses[probe->id] = (uint32_t)exporter->profile.accesses.count;
    struct access *access = LIST_PUSH(exporter->arena, exporter->profile.accesses);
    *access = (struct access){
        .key = mix(context->key, (uint64_t)(site - context->function->accesses)),
        .segment = probe->piece->id,
        .place = site->place,
        .variable = site->variable,
        .kind = site->kind,
        .update = site->update,
        .floating = site->floating,
        .result_used = site->result_used,
        .width = site->width,
        .stage = site->stage,
        .conflict_levels = probe->conflicts,
        .array = probe->tally ? probe->tally->id : unknown_array(exporter),
        .pattern = fit_pattern(exporter->arena, &probe->fit),
        .after = probe->after && exporter->ran[probe->after->id] ? probe->after->id : PROFILE_ROOT,
    };
    add_shares(exporter, probe, access);
    struct array *array = &exporter->profile.arrays.items[access->array];
    if (!array->name[0])
        array->name = site->variable;
}

static void add_segment(struct exporter *exporter, const struct piece *piece)
{
    const struct site_segment *site = piece->site;
    const struct context *context = piece->context;
    exporter->numbering.segments[piece->id] = (uint32_t)exporter->profile.segments.count;
    struct segment *segment = LIST_PUSH(exporter->arena, exporter->profile.segments);
    *segment = (struct segment){.key = mix(context->key, (uint64_t)(piece - context->pieces)),
                                .node = piece->owner->id,
                                .count = *piece->count,
                                .per_call = site->per_call && context->loops[site->region] == piece->owner,
                                .fp64_flops = site->fp64_flops,
                                .fp32_flops = site->fp32_flops,
                                .three_register_ops = site->three_register_ops,
                                .stages = site->stages};
    widen_ops(segment->ops, site->ops);
    widen_ops(segment->chain, site->chain);
    exporter->profile.nodes.items[exporter->numbering.nodes[piece->owner->id]].outside_seconds +=
        1e-9 * (double)piece->outside_nanoseconds;
    guard_export(exporter->arena, piece->guard, segment);
    for (uint32_t i = 0; i < piece->access_count; i++) {
        const struct probe *probe = context->probes[piece->first_access + i];
        if (probe && (probe->tally || probe->site->width || probe->site->bytes_counter != SITE_NONE))
            add_access(exporter, probe);
    }
}

static void add_context(struct exporter *exporter, const struct context *context)
{
    for (uint32_t i = 0; i < context->function->segment_count; i++)
        if (context->counters[i])
            add_segment(exporter, &context->pieces[i]);
    for (uint32_t i = 0; i < context->function->call_count; i++) {
        const struct call *call = &context->calls[i];
        uint64_t count = outside_count(call);
        struct node *node = &exporter->profile.nodes.items[exporter->numbering.nodes[call->owner->id]];
        if (count)
            *LIST_PUSH(exporter->arena, node->outside_calls) = (struct outside_call){
                call->site->place, call->site->callee, call->site->effect, count, library_export(call)};
    }
}

/* A forked child may have run part of a loop without entering it. */
static bool *loops_that_ran(struct arena *arena, const struct thread *thread)
{
    bool *ran = ARENA_NEW(arena, bool, thread->loops.count);
    LIST_EACH (piece, thread->loops.items[PROFILE_ROOT]->pieces)
        ran[(*piece)->owner->id] |= *(*piece)->count != 0;
    for (size_t i = thread->loops.count; i-- > 1;) {
        const struct loop *loop = thread->loops.items[i];
        ran[i] |= *loop->calls || *loop->iterations;
        ran[loop->parent->id] |= ran[i];
    }
    ran[PROFILE_ROOT] = true;
    return ran;
}

struct profile export_thread(struct arena *arena, struct thread *thread)
{
    struct exporter exporter = {
        .arena = arena,
        .thread = thread,
        .profile.producer = "offgauge " OFFGAUGE_VERSION ", LLVM " OFFGAUGE_LLVM_MAJOR,
        .numbering = {ARENA_NEW(arena, uint32_t, thread->tallies.count + 1),
                      ARENA_NEW(arena, uint32_t, thread->loops.count),
                      ARENA_NEW(arena, uint32_t, thread->piece_count),
                      ARENA_NEW(arena, uint32_t, thread->probes.count)},
        .ran = loops_that_ran(arena, thread),
    };
    LIST_EACH (tally, thread->tallies) {
        exporter.numbering.arrays[(*tally)->id] = (*tally)->id;
        *LIST_PUSH(arena, exporter.profile.arrays) = (*tally)->array->info;
    }
    add_nodes(&exporter);
    LIST_EACH (context, thread->contexts)
        add_context(&exporter, *context);
    if (thread->out_of_loops)
        *LIST_PUSH(arena, exporter.profile.warnings) = "the program's loops ran in more than a million call "
                                                       "contexts; the later ones have counts and no verdicts";
    timing_export(arena, thread, exporter.numbering.nodes, &exporter.profile);
    profile_renumber(&exporter.profile, &exporter.numbering);
    return exporter.profile;
}
