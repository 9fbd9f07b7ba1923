#include "report/wording.h"

#include "model/projection/host_time.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t shared_ending(const char *a, const char *b)
{
    size_t left = strlen(a), right = strlen(b), shared = 0;
    while (shared < left && shared < right && a[left - 1 - shared] == b[right - 1 - shared])
        shared++;
    return shared;
}

/* By the path read backwards, which makes neighbours of those with the same ending. */
static int by_ending(const void *a, const void *b)
{
    const char *left = ((const struct file_name *)a)->path, *right = ((const struct file_name *)b)->path;
    size_t shared = shared_ending(left, right);
    size_t left_rest = strlen(left) - shared, right_rest = strlen(right) - shared;
    return (left_rest ? (unsigned char)left[left_rest - 1] : 0) -
           (right_rest ? (unsigned char)right[right_rest - 1] : 0);
}

/* The fewest whole components that, with the slash before them, are longer than `shared`. */
static const char *ending_beyond(const char *path, size_t shared)
{
    const char *slash = memrchr(path, '/', strlen(path) - shared);
    return slash && slash != path ? slash + 1 : path;
}

static void note_file(struct wording *wording, const char *path)
{
    size_t count = wording->files.count;
    if (*path && (!count || strcmp(wording->files.items[count - 1].path, path) != 0))
        LIST_PUSH(wording->arena, wording->files)->path = path;
}

static void sort_distinct_files(struct wording *wording)
{
    struct file_name *files = wording->files.items;
    size_t kept = 0;
    if (files)
        qsort(files, wording->files.count, sizeof *files, by_ending);
    LIST_EACH (file, wording->files)
        if (!kept || by_ending(file, &files[kept - 1]) != 0)
            files[kept++] = *file;
    wording->files.count = kept;
}

struct wording wording_for(struct arena *arena, const struct profile *profile)
{
    struct wording wording = {.arena = arena, .profile = profile};
    LIST_EACH (node, profile->nodes)
        note_file(&wording, node->place.file);
    LIST_EACH (access, profile->accesses)
        note_file(&wording, access->place.file);
    sort_distinct_files(&wording);
    LIST_EACH (file, wording.files) {
        bool first = file == wording.files.items,
             last = file == &wording.files.items[wording.files.count - 1];
        size_t before = first ? 0 : shared_ending(file->path, file[-1].path);
        size_t after = last ? 0 : shared_ending(file->path, file[1].path);
        file->ending = ending_beyond(file->path, before > after ? before : after);
    }
    return wording;
}

const char *wording_file(const struct wording *wording, const char *path)
{
    struct file_name key = {.path = path};
    const struct file_name *found =
        wording->files.count
            ? bsearch(&key, wording->files.items, wording->files.count, sizeof key, by_ending)
            : NULL;
    return found ? found->ending : ending_beyond(path, 0);
}

const char *wording_place(const struct wording *wording, const struct place *place)
{
    const char *file = *place->file ? wording_file(wording, place->file) : "an unknown place";
    return place->line ? arena_format(wording->arena, "%s:%u", file, place->line) : file;
}

const char *wording_array(const struct wording *wording, uint32_t array)
{
    const struct array *named = &wording->profile->arrays.items[array];
    if (*named->name)
        return named->name;
    if (!*named->place.file)
        return "(unnamed)";
    return arena_format(wording->arena, "(from %s)", wording_place(wording, &named->place));
}

/* %s is the subject, and %1 and %2 are the verdict's two places. */
static const char *const cause_templates[CAUSE_COUNT] = {
    [CAUSE_READ_AFTER_WRITE] = "%s is written at %1 and read by a later iteration at %2",
    [CAUSE_WRITE_AFTER_READ] = "%s is read at %1 and overwritten by a later iteration at %2",
    [CAUSE_WRITE_AFTER_WRITE] = "iterations overwrite each other's %s at %1, and %2 uses the result",
    [CAUSE_SCALAR] = "%s is set at %1 and used by the next iteration at %2",
    [CAUSE_EXIT] = "the data decides at %1 when the loop ends",
    [CAUSE_IO] = "it calls %s at %1, which does input or output",
    [CAUSE_STATE] = "it calls %s at %1, which keeps state from one call to the next",
    [CAUSE_OPAQUE] = "it calls %s at %1, which was not built with offgauge and may do anything",
    [CAUSE_UPDATE] = "iterations update %s at %1",
    [CAUSE_ONE_ITERATION] = "no call had two iterations to compare",
    [CAUSE_FOLDED] = "it is recursive or too deeply nested to follow; its work counts in the loop around it",
};

static const char *template_value(const struct wording *wording, const struct verdict *verdict, char code)
{
    if (code != 's')
        return wording_place(wording, code == '1' ? &verdict->first : &verdict->second);
    if (*verdict->subject)
        return arena_format(wording->arena, "'%s'", verdict->subject);
    bool call = verdict->cause == CAUSE_IO || verdict->cause == CAUSE_STATE || verdict->cause == CAUSE_OPAQUE;
    return call ? "a function" : "unnamed data";
}

const char *wording_verdict(const struct wording *wording, const struct verdict *verdict)
{
    static const char *const remedies[PARALLELISM_COUNT] = {
        [PARALLELISM_REDUCTION] = ", which needs a reduction",
        [PARALLELISM_ATOMIC] = ", which needs atomics",
    };
    const char *rest = cause_templates[verdict->cause], *text = "";
    if (verdict->parallelism == PARALLELISM_PARALLEL)
        return NULL;
    if (!rest)
        return "the profile gives no reason";
    for (const char *mark; (mark = strchr(rest, '%')); rest = mark + 2)
        text = arena_format(wording->arena, "%s%.*s%s", text, (int)(mark - rest), rest,
                            template_value(wording, verdict, mark[1]));
    const char *remedy = remedies[verdict->parallelism];
    return arena_format(wording->arena, "%s%s%s", text, rest, remedy ? remedy : "");
}

const char *wording_command(const struct wording *wording)
{
    enum { WORD_LIMIT = 32 };
    const struct profile *profile = wording->profile;
    const char *text = profile->command.count ? basename(profile->command.items[0]) : "the program";
    for (size_t i = 1; i < profile->command.count && i <= WORD_LIMIT; i++)
        text = text_join(wording->arena, text, " ", i < WORD_LIMIT ? profile->command.items[i] : "...");
    return text;
}

const char *wording_cpu_timing(const struct wording *wording)
{
    const struct cpu_timing *cpu = &wording->profile->cpu;
    if (isnan(program_cpu_seconds(wording->profile)))
        return "The profile has no CPU times. To measure them, give 'offgauge run' your usual optimised "
               "build as --baseline.";
    return arena_format(wording->arena, "%s, %s; measured by sampling every %s.",
                        *cpu->model ? cpu->model : "Unnamed processor",
                        text_counted(wording->arena, cpu->threads, "thread", "threads"),
                        text_seconds(wording->arena, cpu->sample_seconds));
}

const char *parallelism_name(enum parallelism parallelism)
{
    static const char *const names[PARALLELISM_COUNT] = {[PARALLELISM_UNKNOWN] = "unknown",
                                                         [PARALLELISM_PARALLEL] = "parallel",
                                                         [PARALLELISM_REDUCTION] = "reduction",
                                                         [PARALLELISM_ATOMIC] = "atomic",
                                                         [PARALLELISM_SEQUENTIAL] = "sequential"};
    return names[parallelism];
}

const char *evidence_name(enum evidence evidence)
{
    static const char *const names[EVIDENCE_COUNT] = {
        [EVIDENCE_SAMPLED] = "sampled", [EVIDENCE_OBSERVED] = "observed", [EVIDENCE_PROVEN] = "proven"};
    return names[evidence];
}

void print_profile_warnings(const struct wording *wording, FILE *stream)
{
    LIST_EACH (warning, wording->profile->warnings)
        text_paragraph(wording->arena, stream, "Warning: ", *warning);
    if (wording->profile->warnings.count)
        fputc('\n', stream);
}
