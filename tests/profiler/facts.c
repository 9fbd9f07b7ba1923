#include "tests/profiler/facts.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *const parallelism_words[PARALLELISM_COUNT] = {"unknown", "parallel", "reduction", "atomic",
                                                          "sequential"};
static const char *const evidence_words[EVIDENCE_COUNT] = {"sampled", "observed", "proven"};
static const char *const cause_words[CAUSE_COUNT] = {"no_cause",      "raw",   "war",   "waw",    "scalar",
                                                     "exit",          "io",    "state", "opaque", "update",
                                                     "one_iteration", "folded"};
static const char *const sharing_words[SHARING_COUNT] = {"plain", "private", "reduction", "atomic"};
static const char *const storage_words[STORAGE_COUNT] = {"heap", "static", "stack", "foreign"};
static const char *const kind_words[ACCESS_KIND_COUNT] = {"load", "store", "atomic", "escape", "escape_read"};
static const char *const update_words[UPDATE_COUNT] = {"none", "add", "multiply", "min",     "max",
                                                       "and",  "or",  "xor",      "position"};
static const char *const op_words[OP_COUNT] = {
    "add",          "multiply",  "fused",     "divide", "sqrt",         "compare",        "exp",
    "log",          "trig",      "pow",       "math",   "add32",        "multiply32",     "fused32",
    "divide32",     "sqrt32",    "compare32", "exp32",  "log32",        "trig32",         "pow32",
    "math32",       "convert64", "convert32", "int",    "int_multiply", "int64_multiply", "int_divide",
    "int64_divide", "index",     "branch",    "load"};

struct describer {
    const struct profile *profile;
    const struct source_loop *loop;
    word_list lines, facts;
};

#define FORMAT(...) arena_format(&test_arena, __VA_ARGS__)
#define STATE(describer, ...) words_add(&test_arena, &(describer)->facts, FORMAT(__VA_ARGS__))

static void state_count(struct describer *describer, const char *owner, const char *key, uint64_t count)
{
    STATE(describer, "%s%s%s=%" PRIu64, owner, owner[0] ? "." : "", key, count);
}

static const char *yes_or_no(bool value)
{
    return value ? "yes" : "no";
}

static const char *joined(const char *list, const char *item)
{
    return FORMAT("%s%s%s", list, list[0] ? "," : "", item);
}

static const char *line_word(const struct describer *describer, const char *file, uint32_t line)
{
    if (!line || strcmp(file, describer->loop->place.file) != 0 || line > describer->lines.count)
        return FORMAT("%s:%u", basename(file), line);
    const char *marker = strstr(describer->lines.items[line - 1], "AT:");
    if (marker)
        return FORMAT("%.*s", (int)strcspn(marker + 3, " "), marker + 3);
    return FORMAT("%+d", (int)line - (int)describer->loop->place.line);
}

static const char *place_word(const struct describer *describer, struct place place)
{
    return line_word(describer, place.file, place.line);
}

static const char *node_word(const struct describer *describer, uint32_t node)
{
    return node == PROFILE_ROOT ? "none" : place_word(describer, describer->profile->nodes.items[node].place);
}

static const char *array_word(const struct describer *describer, uint32_t index)
{
    const struct array *array = &describer->profile->arrays.items[index];
    return array->ordinal ? FORMAT("%s#%u", array->name, array->ordinal) : array->name;
}

static const char *pattern_word(const struct pattern *pattern)
{
    const char *steps = "";
    LIST_EACH (stride, pattern->strides) {
        const char *step = FORMAT("%s%" PRId64, stride->matched == stride->seen ? "" : "~", stride->step);
        steps = joined(steps, stride_regular(stride) ? step : "x");
    }
    return FORMAT("%" PRId64 "(%s)", pattern->base, steps);
}

static void describe_totals(struct describer *describer)
{
    const struct source_loop *loop = describer->loop;
    STATE(describer, "%s", parallelism_words[loop->verdict.parallelism]);
    STATE(describer, "%s", evidence_words[loop->verdict.evidence]);
    STATE(describer, "%s", cause_words[loop->verdict.cause]);
    STATE(describer, "subject=%s", loop->verdict.subject);
    STATE(describer, "lines=%s,%s", place_word(describer, loop->verdict.first),
          place_word(describer, loop->verdict.second));
    STATE(describer, "function=%s", loop->place.function);
    state_count(describer, "", "calls", loop->calls);
    state_count(describer, "", "iterations", loop->iterations);
    state_count(describer, "", "fp64", loop->work.fp64_flops);
    state_count(describer, "", "fp32", loop->work.fp32_flops);
    state_count(describer, "", "loaded", loop->work.bytes_loaded);
    state_count(describer, "", "stored", loop->work.bytes_stored);
    state_count(describer, "", "read", loop->footprint_read);
    state_count(describer, "", "written", loop->footprint_written);
    state_count(describer, "", "contexts", loop->nodes.count);
    state_count(describer, "", "depth", loop->depth);
    for (int op = 0; op < OP_COUNT; op++)
        state_count(describer, "ops", op_words[op], loop->work.ops[op]);
}

static void describe_use(struct describer *describer, const struct array_use *use)
{
    const struct array *array = &describer->profile->arrays.items[use->array];
    const char *name = array_word(describer, use->array);
    state_count(describer, name, "read", use->largest.read);
    state_count(describer, name, "written", use->largest.written);
    state_count(describer, name, "exposed", use->largest.exposed);
    state_count(describer, name, "touched", use->largest.touched);
    state_count(describer, name, "total_read", use->total.read);
    state_count(describer, name, "total_written", use->total.written);
    state_count(describer, name, "calls", use->calls);
    state_count(describer, name, "bytes", array->bytes);
    STATE(describer, "%s.%s", name, sharing_words[use->sharing]);
    STATE(describer, "%s.%s", name, storage_words[array->storage]);
    STATE(describer, "%s.line=%s", name, place_word(describer, array->place));
    if (array->pooled)
        STATE(describer, "%s.pooled", name);
}

static void describe_access(struct describer *describer, const struct access *access)
{
    const char *name = FORMAT("%s:%s", kind_words[access->kind], access->variable);
    STATE(describer, "%s=%s", name, pattern_word(&access->pattern));
    state_count(describer, name, "width", access->width);
    state_count(describer, name, "stage", access->stage);
    state_count(describer, name, "conflicts", access->conflict_levels);
    STATE(describer, "%s.update=%s", name, update_words[access->update]);
    STATE(describer, "%s.after=%s", name, node_word(describer, access->after));
    if (access->kind == ACCESS_ATOMIC)
        STATE(describer, "%s.result_used=%s", name, yes_or_no(access->result_used));
    LIST_EACH (share, access->arrays)
        STATE(describer, "%s>%s=%" PRIu64, name, array_word(describer, share->array), share->bytes);
}

static void describe_segments(struct describer *describer, const struct node *node)
{
    uint64_t chain[OP_COUNT] = {0}, stages = 0, guards = 0, three_register_ops = 0;
    LIST_EACH (index, node->segments) {
        const struct segment *segment = &describer->profile->segments.items[*index];
        if (segment->per_call)
            continue;
        for (int op = 0; op < OP_COUNT; op++)
            chain[op] += segment->chain[op];
        stages += segment->stages;
        three_register_ops += segment->three_register_ops;
        guards += segment->has_guard;
        if (segment->has_guard)
            STATE(describer, "guard=%s..%s", pattern_word(&segment->guard_first),
                  pattern_word(&segment->guard_last));
    }
    for (int op = 0; op < OP_COUNT; op++) {
        state_count(describer, "chain", op_words[op], chain[op]);
        state_count(describer, "carried", op_words[op], node->carried[op]);
    }
    state_count(describer, "", "stages", stages);
    state_count(describer, "", "guards", guards);
    state_count(describer, "", "three_register_ops", three_register_ops);
}

static void describe_structure(struct describer *describer, const struct node *node)
{
    const char *path = "";
    LIST_EACH (call, node->path)
        path = joined(path, place_word(describer, *call));
    STATE(describer, "path=%s", path);
    STATE(describer, "end=%s", line_word(describer, node->place.file, node->end_line));
    STATE(describer, "trips=%" PRIu64 "..%" PRIu64, node->fewest_trips, node->most_trips);
    STATE(describer, "trips=%s", pattern_word(&node->trips));
    LIST_EACH (order, node->orders) {
        const char *children = "";
        LIST_EACH (child, order->children)
            children = joined(children, node_word(describer, *child));
        STATE(describer, "order:%s=%" PRIu64, children, order->iterations);
    }
}

static void describe_context(struct describer *describer, const struct node *node)
{
    describe_structure(describer, node);
    describe_segments(describer, node);
    STATE(describer, "aliasing=%s", yes_or_no(node->aliasing));
    STATE(describer, "constant_trips=%s", yes_or_no(node->constant_trips));
    STATE(describer, "data_exit=%s", yes_or_no(node->data_exit));
    state_count(describer, "", "windows", node->windows.count);
    LIST_EACH (reduction, node->reductions)
        STATE(describer, "reduction:%s=%s", reduction->variable, update_words[reduction->update]);
    LIST_EACH (call, node->outside_calls)
        STATE(describer, "call:%s=%" PRIu64, call->callee, call->count);
    LIST_EACH (use, node->uses)
        describe_use(describer, use);
    LIST_EACH (index, node->accesses)
        describe_access(describer, &describer->profile->accesses.items[*index]);
}

word_list loop_facts(const struct profile *profile, const struct source_loop *loop, word_list lines)
{
    struct describer describer = {.profile = profile, .loop = loop, .lines = lines};
    describe_totals(&describer);
    LIST_EACH (index, loop->nodes)
        describe_context(&describer, &profile->nodes.items[*index]);
    return describer.facts;
}
