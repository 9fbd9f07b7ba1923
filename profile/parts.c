#include "profile/parts.h"

#include "profile/codec.h"
#include "profile/merge.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct part {
    const char *path;
    struct bytes contents;
    struct profile profile;
};

typedef LIST(struct part) part_list;

static bool ends_with(const char *name, const char *ending)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ending) == 0;
}

static bool read_files(struct arena *arena, const char *folder, part_list *parts, struct parts_found *found,
                       struct error *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return error_in(error, folder, "cannot list the program's counts: %s", strerror(errno));
    bool done = true;
    for (const struct dirent *entry; done && (entry = readdir(listing));) {
        found->unfinished += ends_with(entry->d_name, PARTS_RUNNING_ENDING);
        if (!ends_with(entry->d_name, PARTS_ENDING))
            continue;
        struct part *part = LIST_PUSH(arena, *parts);
        part->path = arena_format(arena, "%s/%s", folder, entry->d_name);
        done = file_read(arena, part->path, PROFILE_BYTES_LIMIT, &part->contents, error);
    }
    closedir(listing);
    found->finished = parts->count;
    return done;
}

/* CPU times differ between runs, so they are left out of what orders the parts. */
static struct bytes fingerprint(struct arena *arena, struct profile profile)
{
    LIST_OWN(arena, profile.nodes);
    LIST_EACH (node, profile.nodes) {
        node->cpu_seconds = node->outside_seconds = 0;
        node->cpu_samples = 0;
        LIST_OWN(arena, node->outside_calls);
        LIST_EACH (call, node->outside_calls)
            call->library.seconds = 0;
    }
    profile.cpu = (struct cpu_timing){0};
    return profile_encode(arena, &profile);
}

/* The largest first, which is usually the main thread's. */
static int by_contents(const void *a, const void *b)
{
    struct bytes left = ((const struct part *)a)->contents, right = ((const struct part *)b)->contents;
    if (left.size != right.size)
        return left.size > right.size ? -1 : 1;
    return memcmp(left.data, right.data, left.size);
}

static bool merge_parts(struct arena *arena, struct arena *scratch, part_list parts, struct profile *profile,
                        struct error *error)
{
    LIST_EACH (part, parts) {
        const char *problem = NULL;
        if (!profile_decode(arena, part->contents, &part->profile, &problem)) {
            error_set(error, "the counts that the program left cannot be read: %s", problem);
            return error_hint(error, "rebuild it with this release's offgauge-cc, and check that it does not "
                                     "write outside its arrays");
        }
        if (parts.count > 1)
            part->contents = fingerprint(scratch, part->profile);
    }
    if (parts.count)
        qsort(parts.items, parts.count, sizeof *parts.items, by_contents);
    LIST_EACH (part, parts)
        profile_merge(arena, profile, &part->profile);
    profile_link(arena, profile);
    return true;
}

bool profile_read_parts(struct arena *arena, const char *folder, struct profile *profile,
                        struct parts_found *found, struct error *error)
{
    struct arena scratch = {0};
    part_list parts = {0};
    *profile = (struct profile){0};
    *found = (struct parts_found){0};
    bool done = read_files(&scratch, folder, &parts, found, error) &&
                merge_parts(arena, &scratch, parts, profile, error);
    arena_free(&scratch);
    return done;
}
