#include "tests/kernel/fixture.h"

#include <string.h>

struct target load_target(const char *name, const char *settings)
{
    LIST(const char *) list = {0};
    for (char *rest = arena_string(&test_arena, settings); rest;)
        *LIST_PUSH(&test_arena, list) = strsep(&rest, ",");
    struct target target;
    struct error error;
    if (!target_load(&test_arena, name, list.items, list.count, &target, &error))
        fail_test("%s:%d: %s", error.file, error.line, error.message);
    return target;
}

struct target round_gpu(const char *settings)
{
    return load_target(SOURCE_DIR "/tests/kernel/round.yaml", settings);
}

uint32_t add_loop(struct profile *profile, uint32_t parent, uint64_t trips)
{
    uint32_t line = 10 * (uint32_t)profile->nodes.count;
    return sketch_loop(profile, (struct loop_sketch){.parent = parent, .line = line, .trips = trips});
}

struct segment *body_of(struct profile *profile, uint32_t node)
{
    LIST_EACH (segment, profile->segments)
        if (segment->node == node)
            return segment;
    fail_test("node %u has no segment", node);
}

struct access *add_strided(struct profile *profile, struct strided access)
{
    const struct segment *body = body_of(profile, access.node);
    struct access *added = LIST_PUSH(&test_arena, profile->accesses);
    *added = (struct access){.segment = (uint32_t)(body - profile->segments.items),
                             .kind = access.kind,
                             .floating = true,
                             .width = access.width ? access.width : sizeof(double),
                             .array = access.array,
                             .pattern.base = access.base};
    added->bytes = added->width * body->count;
    for (uint32_t level = 0; level < profile->nodes.items[access.node].depth; level++)
        *LIST_PUSH(&test_arena, added->pattern.strides) = (struct stride){access.steps[level], 100, 100};
    return added;
}

void scatter_level(struct access *access, uint32_t level)
{
    access->pattern.strides.items[level].matched = 1;
}

struct array_use *add_use(struct profile *profile, uint32_t node, uint32_t array, uint64_t read,
                          uint64_t written)
{
    struct node *loop = &profile->nodes.items[node];
    uint64_t touched = read > written ? read : written, calls = loop->calls;
    struct array_use *use = LIST_PUSH(&test_arena, loop->uses);
    *use = (struct array_use){.array = array,
                              .calls = calls,
                              .total = {read * calls, written * calls, read * calls, touched * calls},
                              .largest = {read, written, read, touched}};
    return use;
}

struct window *add_window(struct profile *profile, uint32_t node)
{
    struct node *loop = &profile->nodes.items[node];
    struct window *window = LIST_PUSH(&test_arena, loop->windows);
    window->lanes = WINDOW_LANES;
    for (uint32_t level = 0; level < loop->depth; level++)
        *LIST_PUSH(&test_arena, window->index) = 0;
    return window;
}

struct kernel_estimate estimate(struct profile *profile, struct target target, struct kernel_request request)
{
    sketch_finish(profile);
    request.mapping.collapse += request.mapping.collapse == 0;
    request.mapping.block[0] = request.mapping.block[0] ? request.mapping.block[0] : 256;
    struct kernel_estimate result;
    struct error error;
    if (!kernel_estimate(profile, &target, &request, &result, &error))
        fail_test("%s", error.message);
    return result;
}

double cycles(struct profile *profile, uint32_t node, const char *settings, enum bound bound)
{
    return 1e9 *
           estimate(profile, round_gpu(settings), (struct kernel_request){.node = node}).bound_seconds[bound];
}

int release_arena(void **state)
{
    (void)state;
    arena_free(&test_arena);
    return 0;
}
