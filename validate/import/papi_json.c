/* threads -> id -> regions -> id -> {name, parent_region_id, real_time_nsec, EVENT...}, with an entry for
 * each call and every number in a string. */
#include "validate/import/papi_json.h"

#include "profile/regions.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { HEAD_BYTES = 4096, FILE_BYTES_LIMIT = 256 << 20, NAME_LIMIT = 1024, LINE_BYTES = 64 };

/* Of two presets for one counter, the first that the file has is used. */
static const struct preset {
    const char *event;
    enum counter_kind counter;
    uint64_t weight;
} presets[] = {
    {"PAPI_DP_OPS", COUNTER_FP64_FLOPS, 1},
    {"PAPI_SP_OPS", COUNTER_FP32_FLOPS, 1},
    {"PAPI_FP_OPS", COUNTER_FLOPS, 1},
    {"PAPI_LD_INS", COUNTER_LOADS, 1},
    {"PAPI_SR_INS", COUNTER_STORES, 1},
    {"PAPI_L1_DCM", COUNTER_L2_BYTES, LINE_BYTES},
    {"PAPI_L2_TCM", COUNTER_L3_BYTES, LINE_BYTES},
    {"PAPI_L2_DCM", COUNTER_L3_BYTES, LINE_BYTES},
    {"PAPI_L3_TCM", COUNTER_DRAM_BYTES, LINE_BYTES},
};

struct totals {
    uint64_t counts[COUNTER_COUNT];
    bool lacking[COUNTER_COUNT];
    double thread_seconds; /* in the thread that is being read */
};

struct reader {
    struct arena *arena;
    const char *path;
    struct profile *profile;
    const struct preset *chosen[COUNTER_COUNT];
    const char *problems[COUNTER_COUNT];
    struct totals *totals; /* for each node */
    const char *thread, *call;
    json_t *node_of_call; /* for the thread's calls so far */
    struct error *error;
};

static bool head_has(struct bytes text, const char *word)
{
    return text.size &&
           memmem(text.data, text.size < HEAD_BYTES ? text.size : HEAD_BYTES, word, strlen(word));
}

bool papi_json_recognise(struct bytes text)
{
    return head_has(text, "\"papi_version\"") || head_has(text, "\"cpu in mhz\"");
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* A region with PAPI_hl_read calls in it has an object in place of each count. */
static bool read_integer(const json_t *value, int64_t *number)
{
    if (json_is_object(value))
        value = json_object_get(value, "region_value");
    *number = json_integer_value(value);
    const char *text = json_string_value(value);
    if (!text)
        return json_is_integer(value);
    char *end = NULL;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return end != text && !*end && !errno;
}

static bool bad_call(const struct reader *reader, const char *what)
{
    error_in(reader->error, reader->path, "region %.20s of thread %.20s %s", reader->call, reader->thread,
             what);
    return error_hint(reader->error, "import the file as PAPI wrote it, in papi_hl_output/");
}

static void choose_presets(struct reader *reader, const json_t *file)
{
    const json_t *definitions = json_object_get(file, "event_definitions");
    bool power = strstr(text_at(file, "cpu_info"), "POWER");
    for (const struct preset *preset = presets; preset < presets + ARRAY_LENGTH(presets); preset++) {
        const json_t *definition = json_object_get(definitions, preset->event);
        if (!definition || reader->chosen[preset->counter])
            continue;
        reader->chosen[preset->counter] = preset;
        if (strcmp(text_at(definition, "type"), "delta") != 0)
            reader->problems[preset->counter] =
                "it was recorded as an instantaneous value; leave out =instant";
        else if (power && preset->counter != COUNTER_LOADS && preset->counter != COUNTER_STORES)
            reader->problems[preset->counter] = "on POWER, this preset counts instructions or 128-byte lines";
    }
}

static bool add_counts(struct reader *reader, const json_t *call, struct totals *totals)
{
    for (int counter = 0; counter < COUNTER_COUNT; counter++) {
        const struct preset *preset = reader->chosen[counter];
        const json_t *value = preset ? json_object_get(call, preset->event) : NULL;
        int64_t count = 0;
        if (value && !read_integer(value, &count))
            return bad_call(reader,
                            arena_format(reader->arena, "has a %s that is not an integer", preset->event));
        totals->lacking[counter] |= !value;
        if (count < 0)
            reader->problems[counter] = "it ran backwards";
        else if (value && (uint64_t)count > (INT64_MAX - totals->counts[counter]) / preset->weight)
            reader->problems[counter] = "its total is too large to be true";
        else if (value)
            totals->counts[counter] += (uint64_t)count * preset->weight;
    }
    return true;
}

static bool find_node(struct reader *reader, const json_t *call, uint32_t *node)
{
    const char *name = text_at(call, "name");
    int64_t parent_id = 0;
    if (!*name || strlen(name) > NAME_LIMIT)
        return bad_call(reader, "has no name, or one that is too long");
    if (!read_integer(json_object_get(call, "parent_region_id"), &parent_id))
        return bad_call(reader, "has no parent_region_id");
    char key[sizeof "-9223372036854775808"];
    snprintf(key, sizeof key, "%lld", (long long)parent_id);
    const json_t *parent = json_object_get(reader->node_of_call, key);
    if (parent_id >= 0 && !parent)
        return bad_call(reader, "has a parent that does not come before it");
    *node = regions_enter(reader->arena, reader->profile, (uint32_t)json_integer_value(parent), name, "", 0);
    if (*node != PROFILE_ROOT)
        return true;
    error_in(reader->error, reader->path,
             "it has more than %d different regions, or nests them more than %d deep", REGION_LIMIT - 1,
             PROFILE_LEVELS);
    return error_hint(reader->error, "give all calls of one piece of code the same name");
}

static bool read_call(struct reader *reader, const json_t *call)
{
    uint32_t index = PROFILE_ROOT;
    int64_t nanoseconds = 0;
    if (!find_node(reader, call, &index))
        return false;
    if (!read_integer(json_object_get(call, "real_time_nsec"), &nanoseconds) || nanoseconds < 0)
        return bad_call(reader, "has no real_time_nsec of zero or more");
    struct node *node = &reader->profile->nodes.items[index];
    node->cpu_samples = ++node->calls;
    reader->totals[index].thread_seconds += 1e-9 * (double)nanoseconds;
    if (node->parent == PROFILE_ROOT)
        reader->totals[PROFILE_ROOT].thread_seconds += 1e-9 * (double)nanoseconds;
    json_object_set_new(reader->node_of_call, reader->call, json_integer(index));
    return add_counts(reader, call, &reader->totals[index]);
}

/* The file does not say when a call ran, so threads are taken to run side by side. */
static bool read_thread(struct reader *reader, json_t *calls)
{
    json_object_clear(reader->node_of_call);
    for (void *at = json_object_iter(calls); at; at = json_object_iter_next(calls, at)) {
        reader->call = json_object_iter_key(at);
        if (!read_call(reader, json_object_iter_value(at)))
            return false;
    }
    for (size_t i = 0; json_object_size(calls) && i < reader->profile->nodes.count; i++) {
        struct node *node = &reader->profile->nodes.items[i];
        if (reader->totals[i].thread_seconds > node->cpu_seconds)
            node->cpu_seconds = reader->totals[i].thread_seconds;
        reader->totals[i].thread_seconds = 0;
    }
    reader->profile->cpu.threads += json_object_size(calls) > 0;
    return true;
}

static void store_counter(struct reader *reader, enum counter_kind counter)
{
    const struct preset *preset = reader->chosen[counter];
    const char *problem = reader->problems[counter];
    *LIST_PUSH(reader->arena, reader->profile->counting.sources) = (struct counter_source){
        counter,
        preset->weight == 1 ? preset->event
                            : arena_format(reader->arena, "%d x %s", (int)preset->weight, preset->event),
        .proxy = counter == COUNTER_DRAM_BYTES, .problem = problem ? problem : ""};
    if (problem)
        *LIST_PUSH(reader->arena, reader->profile->warnings) =
            arena_format(reader->arena, "%s is unavailable: %s", preset->event, problem);
    for (size_t i = 1; !problem && i < reader->profile->nodes.count; i++)
        if (!reader->totals[i].lacking[counter])
            *LIST_PUSH(reader->arena, reader->profile->nodes.items[i].region.readings) =
                (struct counter_reading){counter, .value = reader->totals[i].counts[counter]};
}

static void describe(struct reader *reader, const json_t *file)
{
    struct arena *arena = reader->arena;
    struct profile *profile = reader->profile;
    profile->producer = arena_format(arena, "PAPI %.32s", text_at(file, "papi_version"));
    profile->cpu.model = arena_format(arena, "%.128s", text_at(file, "cpu_info"));
    profile->counting.table = "PAPI's presets";
    *LIST_PUSH(arena, profile->command) = arena_string(arena, reader->path);
    *LIST_PUSH(arena, profile->warnings) =
        "imported from PAPI: the counters were not tested, only threads with markers were counted, and the "
        "job's time is that of its marked regions alone";
    for (enum counter_kind counter = 0; counter < COUNTER_COUNT; counter++)
        if (reader->chosen[counter])
            store_counter(reader, counter);
    bool flops = reader->chosen[COUNTER_FP64_FLOPS] || reader->chosen[COUNTER_FP32_FLOPS] ||
                 reader->chosen[COUNTER_FLOPS];
    if (!flops || !reader->chosen[COUNTER_DRAM_BYTES])
        *LIST_PUSH(arena, profile->warnings) =
            "a projection needs operations and memory traffic; record them with "
            "PAPI_EVENTS=PAPI_DP_OPS,PAPI_L3_TCM, or with 'offgauge run --counters'";
    regions_finish(arena, profile, UINT64_MAX);
}

static bool read_file(struct reader *reader, const json_t *file)
{
    json_t *threads = json_object_get(file, "threads");
    if (!json_is_object(threads)) {
        error_in(reader->error, reader->path, "it has no \"threads\" object, as PAPI 7 writes one");
        return error_hint(reader->error, "PAPI 6's layout is not read; record it again with PAPI 7 or later");
    }
    choose_presets(reader, file);
    for (void *at = json_object_iter(threads); at; at = json_object_iter_next(threads, at)) {
        reader->thread = json_object_iter_key(at);
        if (!read_thread(reader, json_object_get(json_object_iter_value(at), "regions")))
            return false;
    }
    if (reader->profile->nodes.count == 1) {
        error_in(reader->error, reader->path, "it holds no regions");
        return error_hint(reader->error, "mark some with PAPI_hl_region_begin and PAPI_hl_region_end");
    }
    describe(reader, file);
    return true;
}

bool papi_json_read(struct arena *arena, const char *path, struct bytes text, struct profile *profile,
                    struct error *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t mark = strlen(byte_order_mark);
    if (text.size > FILE_BYTES_LIMIT)
        return error_in(error, path, "it is larger than the limit of %d MiB", FILE_BYTES_LIMIT >> 20);
    if (text.size >= mark && memcmp(text.data, byte_order_mark, mark) == 0)
        text = (struct bytes){text.data + mark, text.size - mark};
    json_error_t problem;
    json_t *file = json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES, &problem);
    if (!file) {
        error_at(error,
                 (struct source_position){path, problem.line > 0 ? problem.line : 0,
                                          problem.column > 0 ? problem.column : 0},
                 "it is not valid JSON: %s", problem.text);
        return error_hint(error,
                          "PAPI writes the file as the program exits; check that the run ended normally");
    }
    *profile = regions_start(arena);
    struct reader reader = {arena,
                            path,
                            profile,
                            .totals = ARENA_NEW(arena, struct totals, REGION_LIMIT),
                            .node_of_call = json_object(),
                            .error = error};
    bool read = read_file(&reader, file);
    json_decref(reader.node_of_call);
    json_decref(file);
    return read;
}
