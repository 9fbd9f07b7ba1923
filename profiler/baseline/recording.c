#include "profiler/baseline/recording.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uthash.h>

/* The program inherits both descriptors, and the sampler closes them. The log is in memory, so that a full
 * disk cannot fault the program and nothing is left behind. */
struct channel {
    int log_file, sampler_file;
    struct log *log;
};

struct known_stack {
    uint32_t index;
    UT_hash_handle hh;
};

struct reader {
    struct arena *arena;
    struct recording *recording;
    uint64_t start_ns;
    struct known_stack *known;
};

bool recording_find_sampler(struct arena *arena, const char **path, struct error *error)
{
    const char *prefix = NULL;
    if (!process_own_prefix(arena, &prefix, error))
        return false;
    *path = arena_format(arena, "%s/lib/offgauge/%s", prefix, SAMPLER_LIBRARY);
    if (access(*path, R_OK) == 0)
        return true;
    error_in(error, *path, "cannot read offgauge's sampler: %s", strerror(errno));
    return error_hint(error, "build or install offgauge again, and keep its bin and lib folders together");
}

static bool channel_open(struct channel *channel, const char *sampler, struct error *error)
{
    channel->sampler_file = open(sampler, O_RDONLY);
    channel->log_file = channel->sampler_file < 0 ? -1 : memfd_create("offgauge-samples", 0);
    if (channel->log_file >= 0 && ftruncate(channel->log_file, sizeof(struct log)) == 0) {
        void *memory = mmap(NULL, sizeof(struct log), PROT_READ, MAP_SHARED, channel->log_file, 0);
        channel->log = memory == MAP_FAILED ? NULL : memory;
    }
    if (channel->log)
        return true;
    error_set(error, "cannot set up %zu MiB of shared memory for samples: %s", sizeof(struct log) >> 20,
              strerror(errno));
    error_hint(error, "check the limits on memory, file size and open files that ulimit -a shows");
    return false;
}

static void channel_close(const struct channel *channel)
{
    if (channel->log)
        munmap(channel->log, sizeof(struct log));
    if (channel->log_file >= 0)
        close(channel->log_file);
    if (channel->sampler_file >= 0)
        close(channel->sampler_file);
}

static struct process_request sampled_request(struct arena *arena, const struct baseline_command *command,
                                              const struct channel *channel)
{
    struct process_request request = {
        .input = command->input, .output = command->output, .errors = command->errors};
    for (const char *const *argument = command->arguments; *argument; argument++)
        words_add(arena, &request.command, *argument);
    /* By descriptor, as LD_PRELOAD cannot hold a path with a space or a colon. */
    const char *others = getenv("LD_PRELOAD");
    words_add(arena, &request.environment,
              arena_format(arena, "LD_PRELOAD=/proc/self/fd/%d%s%s", channel->sampler_file, others ? ":" : "",
                           others ? others : ""));
    words_add(arena, &request.environment,
              arena_format(arena, LOG_VARIABLE "=%d,%d", channel->log_file, channel->sampler_file));
    return request;
}

static const char *module_path(struct arena *arena, const struct log_module *module, const char *program)
{
    if (!module->written)
        return "";
    if (!module->name[0])
        return program;
    return arena_format(arena, "%.*s%s%.*s", PATH_MAX, module->folder, module->folder[0] ? "/" : "", PATH_MAX,
                        module->name);
}

static uint32_t intern_stack(struct reader *reader, struct raw_stack stack)
{
    struct known_stack *known = NULL;
    size_t bytes = stack.count * sizeof *stack.frames;
    HASH_FIND(hh, reader->known, stack.frames, bytes, known);
    if (known)
        return known->index;
    stack.frames = arena_copy(reader->arena, stack.frames, stack.count, sizeof *stack.frames);
    known = ARENA_NEW(reader->arena, struct known_stack, 1);
    known->index = (uint32_t)reader->recording->stacks.count;
    *LIST_PUSH(reader->arena, reader->recording->stacks) = stack;
    HASH_ADD_KEYPTR(hh, reader->known, stack.frames, bytes, known);
    return known->index;
}

/* A forked child can outlive the program. */
static uint64_t within_run(const struct reader *reader, uint64_t time_ns)
{
    uint64_t since_start = time_ns > reader->start_ns ? time_ns - reader->start_ns : 0;
    return since_start < reader->recording->wall_ns ? since_start : reader->recording->wall_ns;
}

static void read_sample(struct reader *reader, const struct log_sample *record, uint32_t words)
{
    uint32_t flags = record->flags;
    struct sample sample = {.is_main = flags & SAMPLE_MAIN,
                            .blocked = flags & SAMPLE_BLOCKED,
                            .begin_ns = within_run(reader, record->begin_ns),
                            .end_ns = within_run(reader, record->end_ns),
                            .overhead_ns = record->overhead_ns,
                            .queued_ns = record->queued_ns};
    if (!(flags & SAMPLE_WRITTEN) || sample.end_ns <= sample.begin_ns)
        return;
    struct raw_stack stack = {record->frames, words - LOG_SAMPLE_WORDS, flags & SAMPLE_WHOLE};
    sample.stack = intern_stack(reader, stack);
    *LIST_PUSH(reader->arena, reader->recording->samples) = sample;
}

/* Each stage that was used stands for twice the time of the one before, at twice its period. */
static double mean_period_seconds(uint64_t words)
{
    double stages = (double)words / LOG_STAGE_WORDS, time = 0, weighted = 0;
    for (int stage = 0; stage < stages; stage++) {
        double share = ldexp(fmin(stages - stage, 1), stage);
        time += share;
        weighted += ldexp(share, stage);
    }
    return 1e-9 * LOG_PERIOD_NS * (time > 0 ? weighted / time : 1);
}

/* The program could write to the log, so no length in it is trusted. */
static void read_log(struct reader *reader, const struct log *log, const char *program)
{
    struct recording *recording = reader->recording;
    uint64_t used = log->word_count, end = used < LOG_WORDS ? used : LOG_WORDS;
    for (uint64_t at = 0; at < end;) {
        const struct log_sample *record = (const struct log_sample *)&log->words[at];
        uint32_t words = record->words;
        bool valid = words >= LOG_SAMPLE_WORDS && words <= LOG_SAMPLE_WORDS + LOG_FRAMES && at + words <= end;
        if (valid)
            read_sample(reader, record, words);
        at += valid ? words : 1;
    }
    HASH_CLEAR(hh, reader->known);
    for (uint32_t i = 0; i < log->module_count && i < LOG_MODULES; i++)
        words_add(reader->arena, &recording->modules, module_path(reader->arena, &log->modules[i], program));
    words_add(reader->arena, &recording->modules, program); /* in case no sample met it */
    recording->started = log->started;
    recording->threads_missed = log->threads_missed;
    recording->period_seconds = mean_period_seconds(end);
}

static uint64_t children_cpu_ns(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    return 1000 * (uint64_t)(1000000 * (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                             usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

/* Starting and ending are not sampled. What they take beyond the whole run's CPU time is queueing on a busy
 * machine, unless it is so long that the program must have been doing something else. */
static void leave_out_queued_ends(struct recording *recording, uint64_t cpu_ns)
{
    static const uint64_t longest_ns = 2000000000;
    uint64_t first_ns = recording->wall_ns, last_ns = 0;
    LIST_EACH (sample, recording->samples) {
        first_ns = sample->begin_ns < first_ns ? sample->begin_ns : first_ns;
        last_ns = sample->end_ns > last_ns ? sample->end_ns : last_ns;
    }
    uint64_t ends_ns = recording->wall_ns - last_ns + first_ns;
    if (recording->samples.count && ends_ns > cpu_ns && ends_ns < longest_ns)
        recording->wall_ns -= ends_ns - cpu_ns;
}

static bool run_and_read(struct arena *arena, const struct baseline_command *command,
                         const struct channel *channel, struct recording *recording, struct error *error)
{
    struct process_request request = sampled_request(arena, command, channel);
    struct process process = {0};
    const char *program = NULL;
    uint64_t cpu_before_ns = children_cpu_ns();
    if (!process_find(arena, command->arguments[0], &program, error) ||
        !process_start(&request, &process, error))
        return false;
    struct process_outcome outcome = process_wait(process);
    *recording =
        (struct recording){.status = outcome.status, .wall_ns = (uint64_t)(1e9 * outcome.wall_seconds)};
    struct reader reader = {arena, recording, .start_ns = (uint64_t)(1e9 * process.start_seconds)};
    read_log(&reader, channel->log, program);
    leave_out_queued_ends(recording, children_cpu_ns() - cpu_before_ns);
    return true;
}

bool recording_make(struct arena *arena, const struct baseline_command *command, struct recording *recording,
                    struct error *error)
{
    struct channel channel = {.log_file = -1, .sampler_file = -1};
    const char *sampler = NULL;
    bool done = recording_find_sampler(arena, &sampler, error) && channel_open(&channel, sampler, error) &&
                run_and_read(arena, command, &channel, recording, error);
    channel_close(&channel);
    return done;
}
