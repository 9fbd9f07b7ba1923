#include "validate/published/estimate.h"

#include "base/file.h"
#include "base/prefix.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { TEXT_BYTES_LIMIT = 1 << 20 };

struct attempt {
    struct arena *arena;
    const struct published_setup *setup;
    struct published_case *item;
    const char *source, *program;
    struct error error;
};

/* `first` ends with NULL. */
static word_list command_of(const struct attempt *attempt, const char *const *first)
{
    word_list command = {0};
    words_add(attempt->arena, &command,
              arena_format(attempt->arena, "%s/%s", attempt->setup->commands, *first));
    while (*++first)
        words_add(attempt->arena, &command, *first);
    return command;
}

static void add_each(struct arena *arena, word_list *command, const char *option, word_list values)
{
    LIST_EACH (value, values) {
        words_add(arena, command, option);
        words_add(arena, command, *value);
    }
}

/* The same words give the same file, so that it is made once. */
static const char *file_for(const struct attempt *attempt, const char *ending, word_list words)
{
    uint64_t hash = XXH64(attempt->item->flags, strlen(attempt->item->flags), 0);
    LIST_EACH (word, words)
        hash = XXH64(*word, strlen(*word), hash);
    return arena_format(attempt->arena, "%s/%s-%016" PRIx64 "%s", attempt->setup->work,
                        attempt->item->workload, hash, ending);
}

static bool describe_failure(struct attempt *attempt, word_list command, int status, const char *log)
{
    struct bytes said = {"", 0};
    file_read(attempt->arena, log, TEXT_BYTES_LIMIT, &said, &attempt->error);
    const char *line = strstr(said.data, "error: ");
    line = line ? line : said.data;
    return error_set(&attempt->error, "%s %s exited with status %d: %.*s", basename(command.items[0]),
                     command.items[1], status, (int)strcspn(line, "\n"), line);
}

static bool perform(struct attempt *attempt, word_list command)
{
    const char *log = arena_format(attempt->arena, "%s/log", attempt->setup->work);
    int errors = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (errors < 0)
        return error_set(&attempt->error, "cannot write %s: %s", log, strerror(errno));
    struct process_request request = {
        .command = command, .input = PROCESS_NULL, .output = PROCESS_NULL, .errors = errors};
    struct process_outcome outcome;
    bool started = process_run(&request, &outcome, &attempt->error);
    close(errors);
    return started && (outcome.status == 0 || describe_failure(attempt, command, outcome.status, log));
}

/* A run that fails leaves a partial profile, which a later case must not take for a whole one. */
static bool make_once(struct attempt *attempt, const char *path, word_list command)
{
    if (access(path, F_OK) == 0 || perform(attempt, command))
        return true;
    unlink(path);
    return false;
}

static bool build(struct attempt *attempt)
{
    attempt->program = file_for(attempt, "", (word_list){0});
    word_list command = command_of(attempt, (const char *[]){"offgauge-cc", "-O2", attempt->source, "-lm",
                                                             "-o", attempt->program, NULL});
    words_add_all(attempt->arena, &command, published_words(attempt->arena, attempt->item->flags, " "));
    return make_once(attempt, attempt->program, command);
}

/* The word that sets the same name; `word` itself if there is none. */
static const char *replacement(const char *word, word_list others)
{
    LIST_EACH (other, others)
        if (strncmp(word, *other, strcspn(word, "=") + 1) == 0)
            return *other;
    return word;
}

static word_list replaced(struct arena *arena, word_list words, word_list others)
{
    word_list result = {0};
    LIST_EACH (word, words)
        words_add(arena, &result, replacement(*word, others));
    return result;
}

static bool record(struct attempt *attempt, word_list arguments, word_list size, const char **profile)
{
    struct arena *arena = attempt->arena;
    word_list tail = {0};
    add_each(arena, &tail, "--param", size);
    words_add(arena, &tail, "--");
    words_add(arena, &tail, attempt->program);
    words_add_all(arena, &tail, replaced(arena, arguments, size));
    *profile = file_for(attempt, ".profile", tail);
    word_list command = command_of(attempt, (const char *[]){"offgauge", "run", "-o", *profile, NULL});
    words_add_all(arena, &command, tail);
    return make_once(attempt, *profile, command);
}

static bool make_profile(struct attempt *attempt, const char **profile)
{
    struct arena *arena = attempt->arena;
    const struct published_case *item = attempt->item;
    word_list arguments = published_words(arena, item->arguments, " "), tail = {0};
    words_add(arena, &arguments, arena_format(arena, "repeats=%.0f", item->repeats));
    if (!*item->ladder)
        return record(attempt, arguments, (word_list){0}, profile);
    size_list sizes = published_sizes(arena, item->ladder);
    LIST_EACH (size, sizes)
        if (!record(attempt, arguments, *size, LIST_PUSH(arena, tail)))
            return false;
    add_each(arena, &tail, "--to", replaced(arena, sizes.items[0], arguments));
    *profile = file_for(attempt, ".profile", tail);
    word_list command = command_of(attempt, (const char *[]){"offgauge", "scale", "-o", *profile, NULL});
    words_add_all(arena, &command, tail);
    return make_once(attempt, *profile, command);
}

/* Of the comment "LOOP:name"; 0 if there is none. */
static unsigned marked_line(const char *source, const char *name, size_t length)
{
    static const char MARK[] = "LOOP:";
    unsigned line = 1;
    for (const char *at = source; *at; line += *at++ == '\n') {
        if (!starts_with(at, MARK) || strncmp(at + strlen(MARK), name, length) != 0)
            continue;
        unsigned char next = at[strlen(MARK) + length];
        if (!isalnum(next) && next != '_')
            return line;
    }
    return 0;
}

static bool add_offloads(struct attempt *attempt, word_list *command)
{
    struct arena *arena = attempt->arena;
    struct bytes source;
    if (!file_read(arena, attempt->source, TEXT_BYTES_LIMIT, &source, &attempt->error))
        return false;
    word_list kernels = published_words(arena, attempt->item->kernels, " ");
    LIST_EACH (kernel, kernels) {
        size_t length = strcspn(*kernel, ",");
        unsigned line = marked_line(source.data, *kernel, length);
        if (!line)
            return error_set(&attempt->error, "no loop is marked LOOP:%.*s", (int)length, *kernel);
        *kernel = arena_format(arena, "%s:%u%s", basename(attempt->source), line, *kernel + length);
    }
    add_each(arena, command, "--offload", kernels);
    return true;
}

static double figure(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static bool read_answer(struct attempt *attempt, const char *path, struct arena *result_arena)
{
    struct published_case *item = attempt->item;
    json_t *answer = json_load_file(path, 0, NULL), *kernel = NULL;
    json_t *kernels = json_object_get(json_array_get(json_object_get(answer, "projections"), 0), "kernels");
    double total = 0, longest = 0, low = 0, high = 0;
    size_t index = 0;
    json_array_foreach(kernels, index, kernel)
    {
        double seconds = figure(kernel, "kernel_seconds"),
               with_launches = seconds + figure(kernel, "launch_seconds");
        if (seconds > longest) {
            longest = seconds;
            item->bound = arena_string(result_arena, json_string_value(json_object_get(kernel, "bound")));
        }
        seconds = strcmp(item->timed, "device") == 0 ? seconds : with_launches;
        total += seconds;
        low += figure(kernel, "low_seconds") * seconds / with_launches;
        high += figure(kernel, "high_seconds") * seconds / with_launches;
    }
    json_decref(answer);
    if (!(total > 0))
        return error_set(&attempt->error, "the projection gives no time");
    item->seconds = total / item->repeats;
    item->low_seconds = low / item->repeats;
    item->high_seconds = high / item->repeats;
    return true;
}

static bool project_profile(struct attempt *attempt, const char *profile, struct arena *result_arena)
{
    const struct published_case *item = attempt->item;
    const char *answer = arena_format(attempt->arena, "%s/projection.json", attempt->setup->work);
    const char *launch = strcmp(item->timed, "synced") == 0 ? "synced" : "queued";
    word_list command = command_of(
        attempt, (const char *[]){"offgauge", "project", profile, "--target", item->target_source, "--launch",
                                  launch, "--data", "resident", "--format", "json", "-o", answer, NULL});
    add_each(attempt->arena, &command, "--set", attempt->setup->changes);
    return add_offloads(attempt, &command) && perform(attempt, command) &&
           read_answer(attempt, answer, result_arena);
}

void published_estimate(struct arena *arena, const struct published_setup *setup, struct published_case *item)
{
    struct arena scratch = {0};
    struct attempt attempt = {.arena = &scratch,
                              .setup = setup,
                              .item = item,
                              .source =
                                  arena_format(&scratch, "%s/programs/%s.c", setup->tables, item->workload)};
    const char *profile = NULL;
    if (!build(&attempt) || !make_profile(&attempt, &profile) || !project_profile(&attempt, profile, arena))
        item->failure = arena_string(arena, attempt.error.message);
    arena_free(&scratch);
}
