#include "report/run.h"
#include "report/table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_CALL_LIMIT = 12 };

/* One call in the source, over all its contexts. */
struct library_site {
    struct outside_call call;
    index_list arrays; /* as far as its calls were traced */
};

typedef LIST(struct library_site) site_list;

static void add_array(struct arena *arena, index_list *arrays, uint32_t array)
{
    LIST_EACH (known, *arrays)
        if (*known == array)
            return;
    *LIST_PUSH(arena, *arrays) = array;
}

static void add_call(const struct wording *wording, struct library_site *site, const struct node *node,
                     const struct outside_call *call)
{
    site->call.count += call->count;
    library_work_add(&site->call.library, &call->library);
    LIST_EACH (index, node->accesses) {
        const struct access *access = &wording->profile->accesses.items[*index];
        if (access->kind >= ACCESS_ESCAPE && place_compare(&access->place, &call->place) == 0)
            LIST_EACH (share, access->arrays)
                add_array(wording->arena, &site->arrays, share->array);
    }
}

static struct library_site *site_of(struct arena *arena, site_list *sites, const struct outside_call *call)
{
    LIST_EACH (site, *sites)
        if (place_compare(&site->call.place, &call->place) == 0 &&
            strcmp(site->call.callee, call->callee) == 0)
            return site;
    struct library_site *site = LIST_PUSH(arena, *sites);
    site->call = (struct outside_call){call->place, call->callee, .effect = call->effect};
    return site;
}

static int longest_first(const void *a, const void *b)
{
    const struct outside_call *left = a, *right = b;
    if (left->library.seconds != right->library.seconds)
        return left->library.seconds > right->library.seconds ? -1 : 1;
    return place_compare(&left->place, &right->place);
}

static site_list library_sites(const struct wording *wording)
{
    site_list sites = {0};
    LIST_EACH (node, wording->profile->nodes)
        LIST_EACH (call, node->outside_calls)
            if (call->effect == EFFECT_MPI || call->effect == EFFECT_BLAS)
                add_call(wording, site_of(wording->arena, &sites, call), node, call);
    if (sites.count)
        qsort(sites.items, sites.count, sizeof *sites.items, longest_first);
    return sites;
}

static const char *work_text(struct arena *arena, const struct outside_call *call)
{
    const struct library_work *work = &call->library;
    if (call->effect == EFFECT_MPI)
        return work->sends ? arena_format(arena, "%s sent", text_bytes(arena, (double)work->bytes_sent)) : "";
    const uint64_t sizes[] = {work->m, work->n, work->k};
    const char *text = arena_format(arena, "%s FLOP", text_count(arena, (double)work->flops));
    for (size_t i = 0; i < ARRAY_LENGTH(sizes); i++)
        if (sizes[i])
            text = arena_format(arena, "%s, %c=%" PRIu64, text, "mnk"[i], sizes[i]);
    return text;
}

static struct table_row site_row(const struct wording *wording, const struct library_site *site)
{
    struct arena *arena = wording->arena;
    const struct outside_call *call = &site->call;
    const char *arrays = "";
    LIST_EACH (array, site->arrays)
        arrays = text_join(arena, arrays, ", ", wording_array(wording, *array));
    return (struct table_row){
        .cells = {arena_format(arena, "%s %s", wording_place(wording, &call->place), call->callee),
                  text_seconds(arena, call->library.seconds), text_count(arena, (double)call->count),
                  work_text(arena, call), arrays}};
}

void print_library_calls(const struct wording *wording, bool all, FILE *stream)
{
    static const struct column columns[] = {{"Library call", ALIGN_LEFT}, {"Time", ALIGN_RIGHT},
                                            {"Calls", ALIGN_RIGHT},       {"Work, largest shape", ALIGN_LEFT},
                                            {"Arrays", ALIGN_WRAPPED},    {0}};
    site_list sites = library_sites(wording);
    if (!sites.count)
        return;
    struct table table = {.arena = wording->arena, .columns = columns};
    for (size_t i = 0; i < sites.count && (all || i < USUAL_CALL_LIMIT); i++)
        table_add(&table, site_row(wording, &sites.items[i]));
    fputc('\n', stream);
    table_print(&table, stream);
    if (table.rows.count < sites.count)
        fprintf(stream, "... and %zu more; --all shows them.\n", sites.count - table.rows.count);
}

static json_t *json_size(uint64_t size)
{
    return size ? json_count(size) : json_null();
}

static json_t *json_site(const struct wording *wording, const struct library_site *site)
{
    const struct library_work *work = &site->call.library;
    bool blas = site->call.effect == EFFECT_BLAS;
    json_t *object = json_at(wording, &site->call.place), *arrays = json_array();
    LIST_EACH (array, site->arrays)
        json_array_append_new(arrays, json_text(wording->arena, wording_array(wording, *array)));
    json_put(object, "library", json_string(blas ? "blas" : "mpi"));
    json_put(object, "callee", json_text(wording->arena, site->call.callee));
    json_put(object, "calls", json_count(site->call.count));
    json_put(object, "seconds", json_figure(work->seconds));
    json_put(object, "bytes_sent", work->sends ? json_count(work->bytes_sent) : json_null());
    json_put(object, "flops", blas ? json_count(work->flops) : json_null());
    json_put(object, "m", json_size(work->m));
    json_put(object, "n", json_size(work->n));
    json_put(object, "k", json_size(work->k));
    json_put(object, "arrays", arrays);
    return object;
}

json_t *json_library_calls(const struct wording *wording)
{
    site_list sites = library_sites(wording);
    json_t *calls = json_array();
    LIST_EACH (site, sites)
        json_array_append_new(calls, json_site(wording, site));
    return calls;
}
