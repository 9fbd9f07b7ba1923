#include "profiler/baseline/match.h"

#include "profile/summary.h"

#include <string.h>

struct loop {
    struct site start;
    uint32_t end_line;
    site_list path;
    bool final_fill;    /* may have become a jump to memset or memcpy, which leaves no frame of its own */
    uint64_t above_fit; /* the last search in which a loop inside it was as good a candidate */
};

/* How well a node explains a stack. The members are in order of importance. */
struct fit {
    bool enclosed;     /* every loop around it holds a frame too */
    uint32_t matched;  /* calls on the way to it that are on the stack */
    uint32_t frame;    /* that is in it; the innermost wins */
    struct site start; /* the last to start wins */
    uint32_t missed;   /* calls that are not on the stack */
    uint32_t distance; /* between the columns of the calls, for lines with several */
    uint32_t node;
};

struct matcher {
    struct arena *arena;
    const struct profile *profile;
    struct loop *loops;     /* one for each node */
    index_list *file_nodes; /* one for each source file */
    index_list fills;
    LIST(struct fit) fits; /* of the search under way: the best by `enclosed` and `matched` */
    uint64_t search;
};

enum { FAR_COLUMNS = 1000 };

static struct site site_of(struct sources *sources, const struct place *place)
{
    return sources_site(sources, (struct source_position){place->file, (int)place->line, (int)place->column});
}

static bool follows(const struct place *place, const struct node *node)
{
    return place->line > node->end_line && strcmp(place->function, node->place.function) == 0 &&
           strcmp(place->file, node->place.file) == 0;
}

static bool ends_its_function(const struct profile *profile, const struct node *node)
{
    const struct node *parent = &profile->nodes.items[node->parent];
    LIST_EACH (call, parent->outside_calls)
        if (follows(&call->place, node))
            return false;
    LIST_EACH (access, parent->accesses)
        if (follows(&profile->accesses.items[*access].place, node))
            return false;
    LIST_EACH (sibling, parent->children)
        if (follows(&profile->nodes.items[*sibling].place, node))
            return false;
    return true;
}

static bool is_final_fill(const struct matcher *matcher, const struct node *node, const struct work *work)
{
    if (work->fp64_flops || work->fp32_flops || !work->bytes_stored || node->outside_calls.count)
        return false;
    return (node->path.count || matcher->loops[node->parent].final_fill) &&
           ends_its_function(matcher->profile, node);
}

/* A front end may not know where a loop starts, as with Fortran's bare `do`. It holds at least the calls that
 * lead to the loops inside it. */
static void widen_enclosing(struct matcher *matcher, uint32_t index)
{
    const struct node *nodes = matcher->profile->nodes.items;
    if (!nodes[index].path.count)
        return;
    struct site call = matcher->loops[index].path.items[0];
    for (uint32_t at = nodes[index].parent; at != PROFILE_ROOT; at = nodes[at].parent) {
        struct loop *loop = &matcher->loops[at];
        if (call.file != loop->start.file || !call.line ||
            strcmp(nodes[index].path.items[0].function, nodes[at].place.function) != 0)
            return;
        if (call.line < loop->start.line)
            loop->start = (struct site){call.file, call.line, 0};
        if (nodes[at].path.count)
            return;
    }
}

static void add_loop(struct matcher *matcher, struct sources *sources, uint32_t index,
                     const struct work *work)
{
    const struct node *node = &matcher->profile->nodes.items[index];
    struct loop *loop = &matcher->loops[index];
    loop->start = site_of(sources, &node->place);
    loop->end_line = site_of(sources, &(struct place){.file = node->place.file, .line = node->end_line}).line;
    if (loop->end_line < loop->start.line)
        loop->end_line = loop->start.line;
    LIST_EACH (call, node->path)
        *LIST_PUSH(matcher->arena, loop->path) = site_of(sources, call);
    widen_enclosing(matcher, index);
    if (loop->start.file == NO_SOURCE || !loop->start.line)
        return;
    *LIST_PUSH(matcher->arena, matcher->file_nodes[loop->start.file]) = index;
    if ((loop->final_fill = is_final_fill(matcher, node, work)))
        *LIST_PUSH(matcher->arena, matcher->fills) = index;
}

struct matcher *matcher_create(struct arena *arena, const struct profile *profile, struct sources *sources)
{
    struct matcher *matcher = ARENA_NEW(arena, struct matcher, 1);
    *matcher = (struct matcher){arena, profile, .loops = ARENA_NEW(arena, struct loop, profile->nodes.count),
                                .file_nodes = ARENA_NEW(arena, index_list, sources->files.count)};
    const struct work *work = profile_work(arena, profile);
    for (uint32_t i = 1; i < profile->nodes.count; i++)
        add_loop(matcher, sources, i, &work[i]);
    return matcher;
}

static uint32_t parent_of(const struct matcher *matcher, uint32_t node)
{
    return matcher->profile->nodes.items[node].parent;
}

static bool holds(const struct loop *loop, struct site site)
{
    if (site.file != loop->start.file || site.line < loop->start.line || site.line > loop->end_line)
        return false;
    return site.line > loop->start.line || !site.column || site.column >= loop->start.column;
}

static bool may_be_running(const struct loop *loop, const struct stack *stack)
{
    LIST_EACH (frame, stack->frames)
        if (holds(loop, *frame) || (frame->file == loop->start.file && !frame->line))
            return true;
    return loop->final_fill || loop->start.file == NO_SOURCE || !loop->start.line;
}

static bool same_line(struct site a, struct site b)
{
    return a.file == b.file && a.line == b.line;
}

/* Looks for the call among the frames outside `inner`, and returns its frame, or else `inner`. Compilers put
 * a call's column at its start or later. */
static uint32_t match_call(const struct stack *stack, struct site call, uint32_t inner, struct fit *fit)
{
    for (uint32_t i = inner; i-- > 0;) {
        struct site frame = stack->frames.items[i];
        if (same_line(frame, call)) {
            fit->matched++;
            fit->distance += frame.column >= call.column ? frame.column - call.column : FAR_COLUMNS;
            return i;
        }
    }
    fit->missed += !stack->cut && !stack->openmp_worker;
    return inner;
}

static struct fit measure_fit(const struct matcher *matcher, const struct stack *stack, uint32_t node,
                              uint32_t frame)
{
    struct fit fit = {.enclosed = true, .frame = frame, .start = matcher->loops[node].start, .node = node};
    bool shows_all_loops = !stack->cut && !stack->through_openmp;
    for (uint32_t at = node; at != PROFILE_ROOT; at = parent_of(matcher, at)) {
        const struct loop *loop = &matcher->loops[at];
        if (shows_all_loops && !may_be_running(loop, stack))
            fit.enclosed = false;
        for (size_t i = loop->path.count; i-- > 0;)
            frame = match_call(stack, loop->path.items[i], frame, &fit);
    }
    return fit;
}

static int compare(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static void consider(struct matcher *matcher, struct fit fit)
{
    const struct fit *best = matcher->fits.count ? matcher->fits.items : &fit;
    int order = compare(fit.enclosed, best->enclosed);
    order = order ? order : compare(fit.matched, best->matched);
    if (order > 0)
        matcher->fits.count = 0;
    if (order >= 0)
        *LIST_PUSH(matcher->arena, matcher->fits) = fit;
}

/* Whether `site` is the call of the function that holds the loop. */
static bool called_at(const struct matcher *matcher, uint32_t node, struct site site)
{
    while (node != PROFILE_ROOT && !matcher->loops[node].path.count)
        node = parent_of(matcher, node);
    site_list path = matcher->loops[node].path;
    return path.count && same_line(path.items[path.count - 1], site);
}

static void gather_fits(struct matcher *matcher, const struct stack *stack)
{
    uint32_t count = (uint32_t)stack->frames.count;
    matcher->fits.count = 0;
    for (uint32_t frame = 0; frame < count; frame++) {
        struct site site = stack->frames.items[frame];
        LIST_EACH (node, matcher->file_nodes[site.file])
            if (holds(&matcher->loops[*node], site))
                consider(matcher, measure_fit(matcher, stack, *node, frame));
    }
    if (!count || !stack->ends_in_libc)
        return;
    LIST_EACH (node, matcher->fills)
        if (called_at(matcher, *node, stack->frames.items[count - 1]))
            consider(matcher, measure_fit(matcher, stack, *node, count));
}

/* Positive if `a` is better. */
static int break_tie(const struct fit *a, const struct fit *b)
{
    const int orders[] = {compare(a->frame, b->frame), compare(a->start.line, b->start.line),
                          compare(a->start.column, b->start.column), compare(b->missed, a->missed),
                          compare(b->distance, a->distance)};
    for (size_t i = 0; i < ARRAY_LENGTH(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

/* A folded loop's work is counted in its parent, and so its time is too. */
static uint32_t unfolded(const struct matcher *matcher, uint32_t node)
{
    while (node != PROFILE_ROOT && matcher->profile->nodes.items[node].folded)
        node = parent_of(matcher, node);
    return node;
}

struct match matcher_find(struct matcher *matcher, const struct stack *stack)
{
    gather_fits(matcher, stack);
    matcher->search++;
    LIST_EACH (fit, matcher->fits)
        for (uint32_t at = parent_of(matcher, fit->node); at != PROFILE_ROOT; at = parent_of(matcher, at))
            matcher->loops[at].above_fit = matcher->search;
    struct match match = {0};
    const struct fit *best = NULL;
    LIST_EACH (fit, matcher->fits) {
        int order = best ? break_tie(fit, best) : 1;
        if (order < 0 || matcher->loops[fit->node].above_fit == matcher->search)
            continue;
        if (order > 0)
            match.nodes.count = 0;
        best = fit;
        *LIST_PUSH(matcher->arena, match.nodes) = unfolded(matcher, fit->node);
    }
    if (!best)
        *LIST_PUSH(matcher->arena, match.nodes) = PROFILE_ROOT;
    match.doubtful = best ? !best->enclosed : stack->cut;
    return match;
}
