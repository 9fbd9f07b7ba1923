#include "tests/projection/sketch.h"

#include "base/integers.h"
#include "profile/store.h"
#include "profile/validate.h"

static const double sample_seconds = 1e-3;

struct place sketch_place(uint32_t line)
{
    return (struct place){.file = "/src/app.c", .function = "main", .line = line, .column = 5};
}

static struct node *add_node(struct profile *profile, uint32_t line, double cpu_seconds)
{
    const struct place nowhere = {.file = "", .function = ""};
    struct node *node = LIST_PUSH(&test_arena, profile->nodes);
    *node = (struct node){.key = profile->nodes.count,
                          .place = line ? sketch_place(line) : nowhere,
                          .calls = 1,
                          .iterations = 1,
                          .verdict = {.subject = "", .first = nowhere, .second = nowhere},
                          .cpu_seconds = cpu_seconds,
                          .cpu_samples = (uint64_t)(cpu_seconds / sample_seconds)};
    return node;
}

struct profile sketch_start(double cpu_seconds)
{
    struct profile profile = {.producer = "a test",
                              .cpu = {.source = cpu_seconds > 0 ? CPU_BASELINE : CPU_UNKNOWN,
                                      .model = "Test CPU",
                                      .program = "app-native",
                                      .threads = 4,
                                      .sample_seconds = sample_seconds}};
    *LIST_PUSH(&test_arena, profile.command) = "./app";
    add_node(&profile, 0, cpu_seconds);
    return profile;
}

uint32_t sketch_array(struct profile *profile, const char *name, uint64_t bytes)
{
    struct array array = {
        .key = profile->arrays.count, .name = name, .place = sketch_place(1), .bytes = bytes};
    *LIST_PUSH(&test_arena, profile->arrays) = array;
    return (uint32_t)profile->arrays.count - 1;
}

static struct segment *add_segment(struct profile *profile, uint32_t node, uint64_t count)
{
    struct segment *segment = LIST_PUSH(&test_arena, profile->segments);
    *segment = (struct segment){.key = profile->segments.count, .node = node, .count = count};
    return segment;
}

static struct pattern constant_pattern(int64_t base, uint32_t levels)
{
    struct pattern pattern = {.base = base};
    for (uint32_t i = 0; i < levels; i++)
        *LIST_PUSH(&test_arena, pattern.strides) = (struct stride){.seen = 1, .matched = 1};
    return pattern;
}

uint32_t sketch_loop(struct profile *profile, struct loop_sketch loop)
{
    uint32_t index = (uint32_t)profile->nodes.count;
    struct node *node = add_node(profile, loop.line, loop.cpu_seconds),
                *parent = &profile->nodes.items[loop.parent];
    node->parent = loop.parent;
    node->depth = parent->depth + 1;
    node->calls = loop.calls ? loop.calls : parent->iterations;
    node->iterations = node->calls * loop.trips;
    node->fewest_trips = node->most_trips = loop.trips;
    node->trips = constant_pattern((int64_t)loop.trips, parent->depth);
    node->verdict.parallelism = PARALLELISM_PARALLEL;
    node->verdict.evidence = EVIDENCE_OBSERVED;
    if (loop.sequential)
        node->verdict = (struct verdict){PARALLELISM_SEQUENTIAL,      EVIDENCE_OBSERVED,
                                         CAUSE_READ_AFTER_WRITE,      "u",
                                         sketch_place(loop.line + 1), sketch_place(loop.line + 2)};
    if (!parent->orders.count)
        LIST_PUSH(&test_arena, parent->orders)->iterations = parent->iterations;
    *LIST_PUSH(&test_arena, parent->orders.items[0].children) = index;
    struct segment *body = add_segment(profile, index, node->iterations);
    body->ops[OP_FP64_FUSED] = loop.fused;
    body->fp64_flops = 2 * loop.fused;
    return index;
}

static struct array_use *use_of(struct node *node, uint32_t array)
{
    LIST_EACH (use, node->uses)
        if (use->array == array)
            return use;
    struct array_use *use = LIST_PUSH(&test_arena, node->uses);
    *use = (struct array_use){.array = array, .calls = node->calls};
    return use;
}

/* All accesses start at the array's start, so the distinct bytes are those of the longest. */
static void add_footprint(struct node *node, uint32_t array, enum access_kind kind, uint64_t bytes)
{
    struct array_use *use = use_of(node, array);
    struct footprint *call = &use->largest;
    if (kind == ACCESS_LOAD) {
        node->footprint_read += larger(call->read, bytes) - call->read;
        call->read = larger(call->read, bytes);
        call->exposed = larger(call->exposed, bytes > call->written ? bytes - call->written : 0);
    } else {
        node->footprint_written += larger(call->written, bytes) - call->written;
        call->written = larger(call->written, bytes);
    }
    call->touched = larger(call->read, call->written);
    use->total = (struct footprint){call->read * node->calls, call->written * node->calls,
                                    call->exposed * node->calls, call->touched * node->calls};
}

static struct access *add_access(struct profile *profile, struct access_sketch sketch, uint64_t call_bytes)
{
    const struct node *node = &profile->nodes.items[sketch.node];
    bool traced = sketch.kind == ACCESS_LOAD || sketch.kind == ACCESS_STORE;
    uint64_t count = add_segment(profile, sketch.node, sketch.count ? sketch.count : node->iterations)->count;
    index_list children = node->orders.count ? node->orders.items[0].children : (index_list){0};
    struct access *access = LIST_PUSH(&test_arena, profile->accesses);
    *access = (struct access){.key = profile->accesses.count,
                              .segment = (uint32_t)profile->segments.count - 1,
                              .place = sketch_place(sketch.line),
                              .variable = profile->arrays.items[sketch.array].name,
                              .kind = sketch.kind,
                              .floating = true,
                              .width = traced ? sizeof(double) : 0,
                              .bytes = traced ? count * sizeof(double) : 0,
                              .array = sketch.array,
                              .pattern = constant_pattern(0, node->depth),
                              .after = children.count ? children.items[children.count - 1] : PROFILE_ROOT};
    *LIST_PUSH(&test_arena, access->arrays) = (struct array_share){sketch.array, access->bytes};
    for (uint32_t i = sketch.node; traced && i != PROFILE_ROOT; i = profile->nodes.items[i].parent)
        add_footprint(&profile->nodes.items[i], sketch.array, sketch.kind, call_bytes);
    return access;
}

void sketch_access(struct profile *profile, struct access_sketch access)
{
    add_access(profile, access, sizeof(double));
}

void sketch_sweep(struct profile *profile, uint32_t node, uint32_t array, enum access_kind kind)
{
    const struct node *loop = &profile->nodes.items[node];
    struct access *access =
        add_access(profile, (struct access_sketch){node, loop->place.line + 1, array, kind, 0},
                   loop->most_trips * sizeof(double));
    access->pattern.strides.items[loop->depth - 1].step = sizeof(double);
}

void sketch_finish(struct profile *profile)
{
    const char *fault = profile_validate(&test_arena, profile);
    if (fault)
        fail_test("the sketch is not a valid profile: %s", fault);
}

void sketch_save(struct profile *profile)
{
    struct error error;
    sketch_finish(profile);
    if (!profile_save(profile, "app.profile", &error))
        fail_test("%s", error.message);
}
