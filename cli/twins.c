#include "cli/twins.h"

#include "profiler/launch/launch.h"
#include "validate/bench/sources.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Adds the C files to `command`. */
static bool unpack(struct arena *arena, const char *folder, const struct bench_source *sources,
                   word_list *command, struct error *error)
{
    for (const struct bench_source *source = sources; source->path; source++) {
        const char *path = arena_format(arena, "%s/%s", folder, source->path);
        if (!file_write(path, (struct bytes){source->text, strlen(source->text)}, error))
            return false;
        if (strcmp(path + strlen(path) - strlen(".c"), ".c") == 0)
            words_add(arena, command, path);
    }
    return true;
}

/* See validate/bench/twins.c. */
static const char *list_option(struct arena *arena, const struct scorecard *card)
{
    const char *option = "-DTWIN_LIST(X)=";
    bool listed[KERNEL_COUNT] = {0};
    LIST_EACH (row, card->rows) {
        const enum bench_kernel kernel = row->workload->kernel;
        if (score_row_wants_profile(card, row) && !listed[kernel]) {
            listed[kernel] = true;
            option = arena_format(arena, "%s X(%s, %d)", option,
                                  bench_kernel_functions[kernel] + strlen("k_"), bench_kernel_arrays[kernel]);
        }
    }
    return option;
}

static bool build_twins(struct arena *arena, const char *folder, const char *program,
                        const struct scorecard *card, struct error *error)
{
    const char *prefix = NULL, *kernels = arena_format(arena, "%s/kernels", folder);
    if (mkdir(kernels, S_IRWXU) != 0)
        return error_in(error, kernels, "cannot make this temporary folder: %s", strerror(errno));
    if (!process_own_prefix(arena, &prefix, error))
        return false;
    struct process_request request = {.input = PROCESS_NULL, .output = STDERR_FILENO};
    const char *start[] = {arena_format(arena, "%s/bin/offgauge-cc", prefix),
                           "-O2",
                           "-g",
                           list_option(arena, card),
                           "-o",
                           program};
    words_add_all(arena, &request.command, (word_list){.items = start, .count = ARRAY_LENGTH(start)});
    words_add(arena, &request.environment, arena_format(arena, "TMPDIR=%s", folder));
    if (!unpack(arena, folder, bench_kernel_sources, &request.command, error) ||
        !unpack(arena, folder, bench_twin_sources, &request.command, error))
        return false;
    words_add(arena, &request.command, "-lm");
    struct process_outcome outcome;
    if (!process_run(&request, &outcome, error))
        return false;
    if (outcome.status == 0 || interrupt_pending())
        return true;
    error_set(error, "offgauge-cc cannot build the kernels' twins");
    return error_hint(error, "see the messages above, and 'offgauge doctor'");
}

/* A profile is large, and is needed only for its estimate. */
static void profile_once(struct arena *arena, const char *program, const struct scorecard *card,
                         struct score_row *row)
{
    struct arena scratch = {0};
    const struct bench_sizes sizes = twin_sizes(&row->result);
    const int numbers[] = {sizes.n, sizes.m, sizes.table, TWIN_LAUNCHES};
    struct launch_request request = {.name = "twin", .output = STDERR_FILENO};
    words_add(&scratch, &request.command, program);
    words_add(&scratch, &request.command, row->workload->name);
    for (size_t i = 0; i < ARRAY_LENGTH(numbers); i++)
        words_add(&scratch, &request.command, arena_format(&scratch, "%d", numbers[i]));
    struct launch_result result;
    struct error error;
    if (launch_profile(&scratch, &request, &result, &error) &&
        (!result.failed || error_set(&error, "its twin exited with status %d", result.status)))
        score_row_add_profile(arena, card, row, &result.profile);
    else
        score_row_give_up(arena, row, &error);
    arena_free(&scratch);
}

bool twins_profile(struct arena *arena, const char *folder, struct scorecard *card, struct error *error)
{
    const char *program = arena_format(arena, "%s/twin", folder);
    size_t wanted = 0, begun = 0;
    LIST_EACH (row, card->rows)
        wanted += score_row_wants_profile(card, row);
    if (wanted == 0)
        return true;
    fputs("offgauge: building the kernels' C twins\n", stderr);
    if (!build_twins(arena, folder, program, card, error))
        return false;
    LIST_EACH (row, card->rows) {
        if (score_row_wants_profile(card, row) && !interrupt_pending())
            fprintf(stderr, "offgauge: profiling twin %zu of %zu: %s\n", ++begun, wanted, row->label);
        while (score_row_wants_profile(card, row) && !interrupt_pending())
            profile_once(arena, program, card, row);
    }
    return !interrupt_pending() || error_set(error, "the validation was interrupted");
}
