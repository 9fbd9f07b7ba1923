#include "model/projection/libraries.h"

#include <math.h>
#include <string.h>

/* The keys of a profile's own nodes are hashes. */
enum { ROUTINE_KEY = 0 };

const struct outside_call *routine_of(const struct node *node)
{
    const struct outside_call *call = node->outside_calls.items;
    bool is_routine = node->outside_calls.count == 1 && call->effect == EFFECT_BLAS && node->depth &&
                      node->key == ROUTINE_KEY && place_compare(&call->place, &node->place) == 0;
    return is_routine ? call : NULL;
}

struct routine_shape routine_shape(const struct outside_call *call)
{
    const struct library_work *work = &call->library;
    double m = fmax((double)work->m, 1), n = fmax((double)work->n, 1), k = fmax((double)work->k, 1);
    bool single =
        strstr(call->callee, "sgem") || strstr(call->callee, "saxpy") || strstr(call->callee, "sdot");
    struct routine_shape shape = {.element_bytes = single ? sizeof(float) : sizeof(double),
                                  .flops = 2 * m * n * k,
                                  .results = m * n,
                                  .matrix_product = strstr(call->callee, "gemm") != NULL,
                                  .returns_a_number = strstr(call->callee, "dot") != NULL};
    double elements = shape.returns_a_number ? 2 * n : 3 * n;
    if (shape.matrix_product)
        elements = m * k + k * n + 2 * m * n;
    else if (strstr(call->callee, "gemv"))
        elements = m * n + n + 2 * m;
    shape.bytes = elements * shape.element_bytes;
    shape.operand_bytes = fmax(m * n, k * fmax(m, n)) * shape.element_bytes;
    return shape;
}

static const struct outside_call *call_at(const struct node *node, const struct place *place)
{
    LIST_EACH (call, node->outside_calls)
        if (place_compare(&call->place, place) == 0)
            return call;
    return NULL;
}

double mean_message_bytes(const struct profile *profile)
{
    double bytes = 0, messages = 0;
    LIST_EACH (node, profile->nodes)
        LIST_EACH (call, node->outside_calls)
            if (call->effect == EFFECT_MPI && call->library.sends && strcasestr(call->callee, "send")) {
                bytes += (double)call->library.bytes_sent;
                messages += (double)call->count;
            }
    return bytes > 0 && messages > 0 ? bytes / messages : INFINITY;
}

/* A gather receives from every rank, and a buffer that is replaced or reduced in place is read as well. */
static struct escape message_escape(const struct outside_call *call, enum access_kind kind,
                                    double message_bytes)
{
    bool receives = kind == ACCESS_ESCAPE && strcasestr(call->callee, "recv");
    double bytes = receives ? message_bytes : INFINITY;
    if (call->library.sends && call->count && !(kind == ACCESS_ESCAPE && strcasestr(call->callee, "gather")))
        bytes = (double)call->library.bytes_sent / (double)call->count;
    return (struct escape){receives && !strcasestr(call->callee, "replace") ? ACCESS_STORE : kind, bytes};
}

struct escape escape_of(const struct profile *profile, const struct access *access, double message_bytes)
{
    const struct outside_call *call =
        call_at(&profile->nodes.items[profile->segments.items[access->segment].node], &access->place);
    if (call && call->effect == EFFECT_MPI)
        return message_escape(call, access->kind, message_bytes);
    return (struct escape){
        access->kind, call && call->effect == EFFECT_BLAS ? routine_shape(call).operand_bytes : INFINITY};
}

static struct pattern with_inner_level(struct arena *arena, struct pattern pattern)
{
    LIST_OWN(arena, pattern.strides);
    (void)LIST_PUSH(arena, pattern.strides);
    return pattern;
}

/* A call of BLAS takes its time from what its loop spends outside its other children. */
static uint32_t add_routine_node(struct arena *arena, struct profile *profile, uint32_t parent,
                                 const struct outside_call *call, double *own_seconds)
{
    const struct place nowhere = {.file = "", .function = ""};
    struct node node = {.key = ROUTINE_KEY,
                        .parent = parent,
                        .place = call->place,
                        .end_line = call->place.line,
                        .untraced = true,
                        .calls = call->count,
                        .iterations = call->count,
                        .fewest_trips = 1,
                        .most_trips = 1,
                        .trips = {.base = 1},
                        .verdict = {PARALLELISM_PARALLEL, EVIDENCE_PROVEN, CAUSE_NONE, "", nowhere, nowhere},
                        .cpu_seconds = fmin(call->library.seconds, *own_seconds),
                        .cpu_samples = call->count};
    *own_seconds -= node.cpu_seconds;
    for (uint32_t level = 0; level < profile->nodes.items[parent].depth; level++)
        (void)LIST_PUSH(arena, node.trips.strides);
    *LIST_PUSH(arena, node.outside_calls) = *call;
    *LIST_PUSH(arena, profile->nodes) = node;
    return (uint32_t)profile->nodes.count - 1;
}

static void add_use(struct arena *arena, struct node *node, const struct array_use *more)
{
    LIST_EACH (use, node->uses)
        if (use->array == more->array) {
            array_use_add(use, more);
            use->calls = use->calls < node->calls ? use->calls : node->calls;
            return;
        }
    *LIST_PUSH(arena, node->uses) = *more;
}

static void move_escape(struct arena *arena, struct profile *profile, struct access *access, uint32_t index)
{
    struct node *node = &profile->nodes.items[index];
    struct segment segment = {.node = index, .count = profile->segments.items[access->segment].count};
    *LIST_PUSH(arena, profile->segments) = segment;
    access->segment = (uint32_t)profile->segments.count - 1;
    access->after = PROFILE_ROOT;
    access->pattern = with_inner_level(arena, access->pattern);
    LIST_EACH (share, access->arrays) {
        const struct array *array = &profile->arrays.items[share->array];
        double size = array->storage == STORAGE_FOREIGN ? INFINITY : (double)array->bytes;
        uint64_t read =
            (uint64_t)fmin(fmin(size, routine_shape(node->outside_calls.items).operand_bytes), 0x1p62);
        uint64_t written = access->kind == ACCESS_ESCAPE ? read : 0;
        uint64_t calls = (segment.count + access->arrays.count - 1) / access->arrays.count;
        add_use(arena, node,
                &(struct array_use){.array = share->array,
                                    .calls = calls,
                                    .total = {read * calls, written * calls, read * calls, read * calls},
                                    .largest = {read, written, read, read}});
        node->untraced = false;
    }
}

static void insert_after(struct arena *arena, index_list *children, uint32_t before, uint32_t child)
{
    size_t place = 0;
    for (bool passed = before == PROFILE_ROOT; !passed && place < children->count; place++)
        passed = children->items[place] == before;
    LIST_OWN(arena, *children);
    (void)LIST_PUSH(arena, *children);
    memmove(&children->items[place + 1], &children->items[place],
            (children->count - 1 - place) * sizeof *children->items);
    children->items[place] = child;
}

static void place_in_orders(struct arena *arena, struct node *parent, uint32_t before, uint32_t child)
{
    LIST_OWN(arena, parent->orders);
    if (!parent->orders.count)
        LIST_PUSH(arena, parent->orders)->iterations = parent->iterations;
    LIST_EACH (order, parent->orders)
        insert_after(arena, &order->children, before, child);
}

/* The accesses that follow its first argument, up to the next loop, follow the routine. */
static void adopt_accesses(struct arena *arena, struct profile *profile, uint32_t routine)
{
    struct node *parent = &profile->nodes.items[profile->nodes.items[routine].parent];
    const struct place *place = &profile->nodes.items[routine].place;
    bool placed = false;
    uint32_t before = PROFILE_ROOT;
    LIST_EACH (index, parent->accesses) {
        struct access *access = &profile->accesses.items[*index];
        if (&profile->nodes.items[profile->segments.items[access->segment].node] != parent)
            continue;
        bool escapes = access->kind == ACCESS_ESCAPE || access->kind == ACCESS_ESCAPE_READ;
        if (escapes && place_compare(&access->place, place) == 0) {
            before = placed ? before : access->after;
            placed = true;
            move_escape(arena, profile, access, routine);
        } else if (placed && access->after == before) {
            access->after = routine;
        }
    }
    place_in_orders(arena, parent, before, routine);
}

static void split_node(struct arena *arena, struct profile *profile, uint32_t index)
{
    struct node node = profile->nodes.items[index];
    double own_seconds = node.cpu_seconds;
    LIST_EACH (child, node.children)
        own_seconds = fmax(0, own_seconds - profile->nodes.items[*child].cpu_seconds);
    LIST_EACH (call, node.outside_calls)
        if (call->effect == EFFECT_BLAS && call->count && call->library.flops && node.depth < PROFILE_LEVELS)
            adopt_accesses(arena, profile, add_routine_node(arena, profile, index, call, &own_seconds));
}

void give_routines_nodes(struct arena *arena, struct profile *profile)
{
    for (uint32_t i = 0, loops = (uint32_t)profile->nodes.count; i < loops; i++)
        if (profile->nodes.items[i].outside_calls.count)
            split_node(arena, profile, i);
    profile_link(arena, profile);
}
