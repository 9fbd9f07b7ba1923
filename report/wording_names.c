/* The names of files, places and arrays. */
#include "report/wording.h"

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

static int by_name(const void *a, const void *b, void *context)
{
    const struct array *arrays = context;
    return strcmp(arrays[*(const uint32_t *)a].name, arrays[*(const uint32_t *)b].name);
}

/* For each array, the name that its busiest access uses, or NULL. */
static const char **names_in_use(struct arena *arena, const struct profile *profile)
{
    const char **names = ARENA_NEW(arena, const char *, profile->arrays.count);
    uint64_t *most_bytes = ARENA_NEW(arena, uint64_t, profile->arrays.count);
    LIST_EACH (access, profile->accesses)
        LIST_EACH (share, access->arrays)
            if (*access->variable && share->bytes > most_bytes[share->array]) {
                most_bytes[share->array] = share->bytes;
                names[share->array] = access->variable;
            }
    return names;
}

/* Arrays from one allocating function share the name of its local pointer, which tells a reader nothing. */
static const char **name_arrays(struct arena *arena, const struct profile *profile)
{
    struct array *arrays = profile->arrays.items;
    size_t count = profile->arrays.count;
    const char **names = names_in_use(arena, profile);
    uint32_t *order = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    qsort_r(order, count, sizeof *order, by_name, arrays);
    for (size_t i = 0; i < count; i++) {
        bool shared = (i > 0 && by_name(&order[i], &order[i - 1], arrays) == 0) ||
                      (i + 1 < count && by_name(&order[i], &order[i + 1], arrays) == 0);
        if (!names[order[i]] || (!shared && *arrays[order[i]].name))
            names[order[i]] = arrays[order[i]].name;
    }
    return names;
}

struct wording wording_for(struct arena *arena, const struct profile *profile)
{
    struct wording wording = {.arena = arena, .profile = profile, .array_names = name_arrays(arena, profile)};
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
    if (*wording->array_names[array])
        return wording->array_names[array];
    if (!*named->place.file)
        return "(unnamed)";
    return arena_format(wording->arena, "(from %s)", wording_place(wording, &named->place));
}
