#include "profiler/counters/records.h"

#include "profile/warnings.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS = 1000000000 };

struct record_file {
    const char *path;
    uint64_t started;
};

typedef LIST(struct record_file) record_file_list;

/* LD_PRELOAD cannot hold a path with a space or a colon, so such a one is reached through a link. */
static bool find_recorder(struct arena *arena, const char *folder, const char **path, struct error *error)
{
    static const char separators[] = " :";
    const char *link = arena_format(arena, "%s/.recorder.so", folder);
    *path = machine_tool(arena, RECORDER_LIBRARY);
    if (!*path)
        return error_set(error, "the installation lacks lib/offgauge/" RECORDER_LIBRARY);
    if (strpbrk(*path, separators) && symlink(*path, link) == 0)
        *path = link;
    if (!strpbrk(*path, separators))
        return true;
    error_in(error, *path, "a library whose path has a space or a colon cannot be preloaded");
    return error_hint(error, "set TMPDIR to a folder without one");
}

/* Each event takes a descriptor in each thread. */
static void allow_many_descriptors(void)
{
    static const rlim_t plenty = 1 << 16;
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= plenty)
        return;
    limit.rlim_cur = limit.rlim_max < plenty ? limit.rlim_max : plenty;
    setrlimit(RLIMIT_NOFILE, &limit);
}

/* Of the same counters that the cross-check compares. */
static double flops_per_event(const struct plan *plan, const char *event)
{
    double weight = 0;
    for (enum counter_kind counter = COUNTER_FP64_FLOPS; counter <= COUNTER_FLOPS; counter++)
        if (plan->chosen[counter] && (counter == COUNTER_FLOPS || !plan->chosen[COUNTER_FLOPS]))
            LIST_EACH (term, plan->chosen[counter]->expanded.terms)
                weight += strcmp(term->event, event) == 0 ? term->weight : 0;
    return weight;
}

bool records_open(struct arena *arena, const struct plan *plan, uint32_t run, struct records *records,
                  struct error *error)
{
    const char *recorder = NULL, *others = getenv("LD_PRELOAD"), *events = EVENTS_VARIABLE "=";
    const char *weights = WEIGHTS_VARIABLE "=";
    *records = (struct records){.events = plan_run_events(arena, plan, run)};
    if (!temporary_folder_create(arena, &records->folder, error) ||
        !find_recorder(arena, records->folder, &recorder, error))
        return false;
    LIST_EACH (event, records->events) {
        events = arena_format(arena, "%s%s\n", events, *event);
        weights = arena_format(arena, "%s %.17g", weights, flops_per_event(plan, *event));
    }
    word_list *environment = &records->environment;
    words_add(arena, environment, events);
    words_add(arena, environment, weights);
    words_add(arena, environment, arena_format(arena, RECORDS_VARIABLE "=%s", records->folder));
    words_add(arena, environment, plan->heartbeat ? HEARTBEAT_VARIABLE "=1" : HEARTBEAT_VARIABLE);
    words_add(arena, environment,
              arena_format(arena, "LD_PRELOAD=%s%s%s", others ? others : "", others ? ":" : "", recorder));
    allow_many_descriptors();
    return true;
}

static int by_start(const void *a, const void *b)
{
    uint64_t left = ((const struct record_file *)a)->started,
             right = ((const struct record_file *)b)->started;
    return (left > right) - (left < right);
}

static record_file_list list_records(struct arena *arena, const char *folder, DIR *listing)
{
    record_file_list files = {0};
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] == '.')
            continue;
        struct record_file *file = LIST_PUSH(arena, files);
        file->path = arena_format(arena, "%s/%s", folder, entry->d_name);
        int descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
        if (descriptor < 0)
            continue;
        if (pread(descriptor, &file->started, sizeof file->started, offsetof(struct record, started)) < 0)
            file->started = 0;
        close(descriptor);
    }
    if (files.count)
        qsort(files.items, files.count, sizeof *files.items, by_start);
    return files;
}

static bool add_file(struct arena *arena, struct tally *tally, const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct stat status;
    bool whole = fstat(descriptor, &status) == 0 && status.st_size == sizeof(struct record);
    void *record =
        whole ? mmap(NULL, sizeof(struct record), PROT_READ, MAP_SHARED, descriptor, 0) : MAP_FAILED;
    close(descriptor);
    if (record == MAP_FAILED)
        return false;
    bool added = tally_add(arena, tally, record);
    munmap(record, sizeof(struct record));
    return added;
}

static int by_first(const void *a, const void *b)
{
    uint64_t left = ((const struct span *)a)->first, right = ((const struct span *)b)->first;
    return (left > right) - (left < right);
}

/* Processes whose spans overlap are taken to have been inside at the same moments. */
static double side_by_side_seconds(struct region_tally *region)
{
    double sum = 0, longest = 0;
    uint64_t reach = 0;
    if (region->spans.count)
        qsort(region->spans.items, region->spans.count, sizeof *region->spans.items, by_first);
    LIST_EACH (span, region->spans) {
        if (span->first >= reach) {
            sum += longest;
            longest = 0;
        }
        longest = fmax(longest, span->seconds);
        reach = span->last > reach ? span->last : reach;
    }
    return sum + longest;
}

static void settle_times(struct tally *tally, struct timespec now)
{
    uint64_t ended =
        tally->unfinished ? (uint64_t)now.tv_sec * NANOSECONDS + (uint64_t)now.tv_nsec : tally->ended;
    double seconds = ((double)ended - (double)tally->started - (double)tally->tool_nanoseconds) / NANOSECONDS;
    for (size_t i = 0; i < tally->profile->nodes.count; i++) {
        tally->regions[i].seconds = side_by_side_seconds(&tally->regions[i]);
        seconds = fmax(seconds, tally->regions[i].seconds);
    }
    tally->seconds = seconds;
}

struct tally *records_read(struct arena *arena, const struct records *records, struct profile *profile,
                           bool first, struct error *error)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    DIR *listing = opendir(records->folder);
    if (!listing) {
        error_in(error, records->folder, "cannot list the program's counts: %s", strerror(errno));
        return NULL;
    }
    struct tally *tally = tally_new(arena, profile, records->events.count, first);
    record_file_list files = list_records(arena, records->folder, listing);
    LIST_EACH (file, files)
        if (!add_file(arena, tally, file->path))
            profile_warn_once(arena, profile,
                              "a process left no readable counts; check that TMPDIR has room");
    closedir(listing);
    settle_times(tally, now);
    return tally;
}

struct tally *records_make(struct arena *arena, const struct plan *plan, uint32_t run,
                           struct process_request request, struct profile *profile, bool first,
                           struct process_outcome *outcome, struct error *error)
{
    struct records records;
    struct tally *tally = NULL;
    if (records_open(arena, plan, run, &records, error)) {
        request.environment = records.environment;
        if (process_run(&request, outcome, error))
            tally = records_read(arena, &records, profile, first, error);
    }
    temporary_folder_remove(records.folder);
    return tally;
}
