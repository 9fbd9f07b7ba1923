/* Finds each record of the nearest run in the other runs. */
#include "profile/keys.h"
#include "profile/scale/scaler.h"

#include <string.h>

_Static_assert(NO_RECORD == KEY_ABSENT, "keys_find gives the counterparts");

static bool same_loop(const struct node *one, const struct node *other)
{
    return one->depth == other->depth && one->place.line == other->place.line &&
           strcmp(one->place.function, other->place.function) == 0 &&
           strcmp(basename(one->place.file), basename(other->place.file)) == 0;
}

static bool same_program(const struct profile *nearest, const struct profile *run, const uint32_t *nodes)
{
    size_t shared = 0;
    for (size_t i = 1; i < nearest->nodes.count; i++) {
        if (nodes[i] != NO_RECORD && !same_loop(&nearest->nodes.items[i], &run->nodes.items[nodes[i]]))
            return false;
        shared += nodes[i] != NO_RECORD;
    }
    return shared > 0 || nearest->nodes.count == 1;
}

/* Where the size is a macro, each run has a build of its own, and the compiler may have laid it out anew. */
static void drop_mismatches(const struct profile *nearest, const struct profile *run, struct numbering *found)
{
    for (size_t i = 0; i < nearest->segments.count; i++) {
        uint32_t *other = &found->segments[i];
        if (*other != NO_RECORD &&
            run->segments.items[*other].node != found->nodes[nearest->segments.items[i].node])
            *other = NO_RECORD;
    }
    for (size_t i = 0; i < nearest->accesses.count; i++) {
        const struct access *access = &nearest->accesses.items[i];
        uint32_t *other = &found->accesses[i];
        if (*other != NO_RECORD && (run->accesses.items[*other].segment != found->segments[access->segment] ||
                                    run->accesses.items[*other].kind != access->kind))
            *other = NO_RECORD;
    }
}

#define FIND(list)                                                                                         \
    keys_find(scaler->scratch, nearest->list.items, nearest->list.count, run->list.items, run->list.count, \
              sizeof *run->list.items)

bool scaler_match(struct scaler *scaler, struct error *error)
{
    const struct profile *nearest = scaler->nearest;
    for (size_t i = 0; i < scaler->ladder->run_count; i++) {
        const struct profile *run = scaler->ladder->runs[i].profile;
        struct numbering *found = &scaler->counterparts[i];
        *found = (struct numbering){FIND(arrays), FIND(nodes), FIND(segments), FIND(accesses)};
        found->nodes[PROFILE_ROOT] = PROFILE_ROOT;
        if (!same_program(nearest, run, found->nodes)) {
            error_in(error, scaler->ladder->runs[i].file,
                     "this is not a run of the same program as %s: their loops differ",
                     scaler->ladder->runs->file);
            return error_hint(error, "profile one build of one source at every size");
        }
        drop_mismatches(nearest, run, found);
    }
    return true;
}

#define RECORDS_FUNCTION(name, list)                                                     \
    struct records name(const struct scaler *scaler, uint32_t index)                     \
    {                                                                                    \
        struct records records = {0};                                                    \
        for (size_t run = 0; run < scaler->ladder->run_count; run++) {                   \
            uint32_t found = scaler->counterparts[run].list[index];                      \
            if (found != NO_RECORD)                                                      \
                records.in[run] = &scaler->ladder->runs[run].profile->list.items[found]; \
        }                                                                                \
        return records;                                                                  \
    }

RECORDS_FUNCTION(node_records, nodes)
RECORDS_FUNCTION(segment_records, segments)
RECORDS_FUNCTION(access_records, accesses)
RECORDS_FUNCTION(array_records, arrays)
