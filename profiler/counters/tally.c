#include "profiler/counters/tally.h"

#include "base/integers.h"
#include "profile/warnings.h"
#include "profiler/baseline/module.h"

#include <math.h>
#include <string.h>

static const double nanosecond = 1e-9;

struct reader {
    struct arena *arena;
    struct tally *tally;
    const struct record *record;
    uint32_t nodes[RECORD_REGIONS];      /* for each of its regions; the root for one that is left out */
    double name_seconds[RECORD_REGIONS]; /* summed over each name's regions */
};

struct tally *tally_new(struct arena *arena, struct profile *profile, size_t event_count, bool first)
{
    struct tally *tally = ARENA_NEW(arena, struct tally, 1);
    tally->profile = profile;
    tally->first = first;
    tally->event_count = event_count;
    tally->started = UINT64_MAX;
    return tally;
}

static const char *text_of(struct arena *arena, const char text[RECORD_TEXT])
{
    return *text ? arena_format(arena, "%.*s", RECORD_TEXT, text) : "(no name)";
}

/* The file is empty where there is no line information. */
static struct source_position locate(struct arena *arena, const struct record_site *site)
{
    const char *path = arena_format(arena, "%.*s", RECORD_PATH, site->path);
    if (site->line)
        return (struct source_position){path, .line = (int)(site->line & INT_MAX)};
    struct arena scratch = {0};
    struct source_position found = {.file = ""};
    struct module *module = *path ? module_open(&scratch, path) : NULL;
    position_list positions = module ? module_locate(module, site->address) : (position_list){0};
    LIST_EACH (position, positions)
        if (position->line)
            found = (struct source_position){arena_string(arena, position->file), .line = position->line};
    module_close(module);
    arena_free(&scratch);
    return found;
}

static const char *site_text(struct arena *arena, const struct record_site *site)
{
    struct source_position position = locate(arena, site);
    if (position.line)
        return arena_format(arena, "%s:%d", position.file, position.line);
    return arena_format(arena, "%.*s+0x%llx (build with -g for the line)", RECORD_PATH, site->path,
                        (unsigned long long)site->address);
}

static const char *fault_text(struct arena *arena, const struct record_fault *fault)
{
    const char *name = text_of(arena, fault->name), *site = site_text(arena, &fault->site);
    switch (fault->kind) {
    case FAULT_STRAY_END:
        return arena_format(arena,
                            "%s: unmatched offgauge_end of '%s': its thread has no such region open, so it "
                            "was ignored",
                            site, name);
    case FAULT_MISSING_END:
        return arena_format(arena,
                            "%s: unmatched offgauge_begin of '%s': a call never reached its offgauge_end, "
                            "so the region's counts and time are unknown",
                            site, name);
    case FAULT_STRAY_HINT:
        return arena_format(arena, "%s: a hint outside all regions was ignored", site);
    default:
        return arena_format(arena,
                            "%s: '%s' and maybe others were ignored: a process may have %d regions, nested "
                            "%d deep, and %d arrays",
                            site, name, RECORD_REGIONS - 1, RECORD_DEPTH, RECORD_ARRAYS);
    }
}

/* Finding a line takes a while, so it is done only for a name that is new. */
static uint32_t enter(const struct reader *reader, uint32_t parent, const struct record_name *name)
{
    struct profile *profile = reader->tally->profile;
    const char *text = text_of(reader->arena, name->text);
    struct source_position position = {.file = ""};
    bool known = false;
    LIST_EACH (node, profile->nodes)
        known = known || strcmp(node->region.name, text) == 0;
    if (!known)
        position = locate(reader->arena, &name->site);
    uint32_t node =
        regions_enter(reader->arena, profile, parent, text, position.file, (uint32_t)position.line);
    if (node == PROFILE_ROOT)
        profile_warn_once(reader->arena, profile,
                          "the processes have too many different regions, so some were left out");
    return node;
}

static int64_t wrapping_sum(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

/* Threads may be inside one name under different parents at once, and its time must count only once. */
static double own_seconds(const struct reader *reader, const struct record_region *region, uint32_t name)
{
    double seconds = nanosecond * (double)region->clock.nanoseconds, sum = reader->name_seconds[name];
    return sum > 0
               ? seconds * fmin(1, nanosecond * (double)reader->record->names[name].clock.nanoseconds / sum)
               : 0;
}

static void add_region(const struct reader *reader, const struct record_region *region, uint32_t name,
                       struct region_tally *sum)
{
    const struct tally *tally = reader->tally;
    bool helped = name != RECORD_ROOT && !reader->record->names[name].several_threads && region->had_helpers;
    if (!sum->counts)
        sum->counts = ARENA_NEW(reader->arena, int64_t, tally->event_count);
    for (size_t i = 0; i < tally->event_count; i++)
        sum->counts[i] = wrapping_sum(sum->counts[i],
                                      wrapping_sum(region->counts[i], helped ? region->helper_counts[i] : 0));
    double thread_seconds = nanosecond * (double)region->thread_nanoseconds;
    sum->calls += region->calls;
    sum->hinted_calls += region->hinted_calls;
    sum->iterations += region->iterations;
    sum->unmatched |= region->unmatched != 0;
    sum->had_helpers |= helped || (name == RECORD_ROOT && region->had_helpers);
    sum->counted_seconds += nanosecond * (double)region->clock.nanoseconds;
    sum->thread_seconds += thread_seconds;
    sum->busy_seconds += thread_seconds * (helped ? reader->record->most_threads : 1);
    sum->tool_seconds += nanosecond * (double)region->tool_nanoseconds;
    *LIST_PUSH(reader->arena, sum->spans) =
        (struct span){region->clock.first, region->clock.last, own_seconds(reader, region, name)};
}

static void add_regions(struct reader *reader, uint32_t count)
{
    const struct record *record = reader->record;
    for (uint32_t i = 0; i < count; i++)
        reader->name_seconds[record->regions[i].name % RECORD_REGIONS] +=
            nanosecond * (double)record->regions[i].clock.nanoseconds;
    add_region(reader, &record->regions[RECORD_ROOT], RECORD_ROOT, &reader->tally->regions[PROFILE_ROOT]);
    for (uint32_t i = RECORD_ROOT + 1; i < count; i++) {
        const struct record_region *region = &record->regions[i];
        uint32_t parent = region->parent % i, name = region->name % RECORD_REGIONS;
        if (parent == RECORD_ROOT || reader->nodes[parent] != PROFILE_ROOT)
            reader->nodes[i] = enter(reader, reader->nodes[parent], &record->names[name]);
        if (reader->nodes[i] == PROFILE_ROOT)
            continue;
        add_region(reader, region, name, &reader->tally->regions[reader->nodes[i]]);
        if (region->clock.inside > region->inherited)
            profile_warn_once(reader->arena, reader->tally->profile,
                              arena_format(reader->arena,
                                           "%s: a process ended inside '%s', and that call is not counted",
                                           site_text(reader->arena, &record->names[name].site),
                                           text_of(reader->arena, record->names[name].text)));
    }
}

static void add_use(const struct reader *reader, const struct record_use *use)
{
    uint32_t node = reader->nodes[use->region % RECORD_REGIONS], index = use->array % RECORD_ARRAYS,
             ordinal = 0;
    const struct record_array *arrays = reader->record->arrays;
    for (uint32_t i = 0; i < index; i++)
        ordinal += strncmp(arrays[i].name, arrays[index].name, RECORD_TEXT) == 0;
    struct record_flow read = use->read, written = use->written;
    if (node != PROFILE_ROOT)
        regions_declare(reader->arena, reader->tally->profile, node,
                        text_of(reader->arena, arrays[index].name), ordinal,
                        (struct array_use){.calls = larger(read.calls, written.calls),
                                           .total = {read.bytes, written.bytes, read.bytes,
                                                     larger(read.bytes, written.bytes)},
                                           .largest = {read.largest, written.largest, read.largest,
                                                       larger(read.largest, written.largest)}});
}

static void add_process(struct arena *arena, struct tally *tally, const struct record *record)
{
    for (size_t i = 0; i < tally->event_count; i++) {
        const struct record_event *event = &record->events[i];
        tally->events[i].scope = event->scope <= EVENT_OF_MACHINE ? event->scope : EVENT_OF_THREAD;
        tally->events[i].counted |= event->counted != 0;
        tally->events[i].backwards |= event->backwards != 0;
        if (*event->failure && event->failed_late)
            tally->events[i].late_failure = text_of(arena, event->failure);
        else if (*event->failure)
            tally->events[i].failure = text_of(arena, event->failure);
    }
    bool marked = record->region_count > 1;
    tally->marked |= marked;
    tally->stalled |= record->stalled != 0;
    tally->processes++;
    tally->unfinished += !record->ended;
    tally->threads = (uint32_t)larger(tally->threads, record->most_threads);
    tally->memory_bytes = marked ? tally->memory_bytes + record->memory_bytes
                                 : larger(tally->memory_bytes, record->memory_bytes);
    tally->started = record->started < tally->started ? record->started : tally->started;
    tally->ended = larger(tally->ended, record->ended);
    tally->tool_nanoseconds = larger(tally->tool_nanoseconds, record->tool_nanoseconds);
}

/* A process may still be writing its record, so each index is checked where it is used. */
bool tally_add(struct arena *arena, struct tally *tally, const struct record *record)
{
    uint32_t regions = record->region_count, uses = record->use_count, faults = record->fault_count;
    if (!record->started || regions < 1 || regions > RECORD_REGIONS || uses > RECORD_USES ||
        faults > RECORD_FAULTS)
        return false;
    struct reader reader = {arena, tally, .record = record};
    add_process(arena, tally, record);
    add_regions(&reader, regions);
    for (uint32_t i = 1; tally->first && i < uses; i++)
        add_use(&reader, &record->uses[i]);
    for (uint32_t i = 0; i < faults; i++)
        profile_warn_once(arena, tally->profile, fault_text(arena, &record->faults[i]));
    return true;
}
