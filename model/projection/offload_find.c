#include "base/suggest.h"
#include "model/projection/offload.h"
#include "model/projection/teams.h"

#include <string.h>

struct search {
    struct arena *arena;
    const struct program *program;
    const struct offload_request *request;
    const char *path;                        /* of the file that it names */
    const struct offload_request **named_by; /* for each loop */
    struct error *error;
};

static const struct place *place_of(const struct search *search, uint32_t loop)
{
    return &search->program->loops.items[loop].source.place;
}

static const char *last_component(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void explain_no_file(const struct search *search)
{
    struct suggestion nearest = {.typed = last_component(search->request->file)};
    const char *path = NULL;
    for (uint32_t i = 0; i < search->program->loops.count; i++) {
        const char *file = place_of(search, i)->file, *name = last_component(file);
        suggestion_offer(&nearest, name);
        path = nearest.best == name ? file : path;
    }
    error_set(search->error, "%s '%s': no loop of the profile is in a file whose path ends in '%s'",
              search->request->option, search->request->text, search->request->file);
    if (path)
        error_hint(search->error, "did you mean %s?", path);
    else
        error_hint(search->error, "'offgauge loops' lists the loops that ran");
}

/* A whole path names its own file, even if another path ends in it. */
static bool find_file(struct search *search)
{
    const char *wanted = search->request->file, *other = NULL;
    search->path = NULL;
    for (uint32_t i = 0; i < search->program->loops.count; i++) {
        const char *path = place_of(search, i)->file;
        if (!path_ends_with(path, wanted))
            continue;
        if (search->path && strcmp(search->path, path) != 0)
            other = search->path;
        search->path = path;
        if (strcmp(path, wanted) == 0)
            return true;
    }
    if (!search->path) {
        explain_no_file(search);
        return false;
    }
    if (!other)
        return true;
    error_set(search->error, "%s '%s': '%s' could be %s or %s", search->request->option,
              search->request->text, wanted, other, search->path);
    error_hint(search->error, "give more of its path");
    return false;
}

static const char *describe_line(const struct search *search, const struct place *place)
{
    const char *column = search->request->column ? arena_format(search->arena, ":%u", place->column) : "";
    return arena_format(search->arena, "line %u%s in %s", place->line, column, place->function);
}

static bool no_such_line(const struct search *search)
{
    const char *before = NULL, *after = NULL;
    for (uint32_t i = 0; i < search->program->loops.count; i++) {
        const struct place *place = place_of(search, i);
        if (strcmp(place->file, search->path) != 0)
            continue;
        if (place->line < search->request->line)
            before = describe_line(search, place);
        else if (!after)
            after = describe_line(search, place);
    }
    error_set(search->error, "%s '%s': no loop that ran starts there", search->request->option,
              search->request->text);
    if (before && after)
        return error_hint(search->error, "the nearest are at %s and at %s", before, after);
    return error_hint(search->error, "the nearest is at %s", before ? before : after);
}

static bool is_named(const struct search *search, uint32_t loop)
{
    const struct place *place = place_of(search, loop);
    const struct offload_request *request = search->request;
    return place->line == request->line && (!request->column || place->column == request->column) &&
           strcmp(place->file, search->path) == 0;
}

static bool is_claimed(const struct search *search, uint32_t loop)
{
    return search->named_by[loop] != NULL;
}

/* A loop that passes the test and encloses this one in some context, or NO_LOOP. */
static uint32_t enclosing(const struct search *search, uint32_t loop,
                          bool (*test)(const struct search *search, uint32_t loop))
{
    const struct node *nodes = search->program->profile->nodes.items;
    LIST_EACH (node, search->program->loops.items[loop].source.nodes)
        for (uint32_t above = nodes[*node].parent; above != PROFILE_ROOT; above = nodes[above].parent)
            if (test(search, search->program->loop_of[above]))
                return search->program->loop_of[above];
    return NO_LOOP;
}

bool loop_can_be_priced(const struct program_loop *loop, const struct offload_request *request,
                        struct error *error)
{
    if (loop->region_unpriceable)
        return error_set(error, "%s '%s': %s", request->option, request->text, loop->region_unpriceable);
    if (!loop->source.measured) {
        error_set(error, "%s '%s': the loop is too deep in a nest or recursion for its work to be known",
                  request->option, request->text);
        return error_hint(error, "name a loop around it");
    }
    if (loop->traced)
        return true;
    error_set(error, "%s '%s': calls of the loop were not traced, so the data that it needs is unknown",
              request->option, request->text);
    return error_hint(error, "profile again, naming it with --only or with --exhaustive");
}

static bool check_assumptions(const struct search *search, const struct program_loop *loop)
{
    if (!loop->held_back && loop->assumption != ASSUME_DEPENDENT)
        return true;
    error_set(search->error, "--offload '%s' contradicts %s", search->request->text,
              loop->held_back ? "--exclude, which keeps the loop or one inside it on the CPU"
                              : "--assume-dependent");
    return error_hint(search->error, "keep one of them");
}

static bool check_teams(const struct search *search, uint32_t loop)
{
    const struct offload_request *request = search->request;
    if (!request->teams || team_loops(search->arena, search->program, loop, request->mapping.collapse).count)
        return true;
    error_set(search->error, "--offload '%s': a team's threads would have no loop to share out",
              request->text);
    return error_hint(search->error,
                      "teams needs a parallel loop of at least 16 iterations inside the collapsed "
                      "ones, in the same function");
}

static bool check_loop(const struct search *search, uint32_t index)
{
    const struct source_loop *loop = &search->program->loops.items[index].source;
    const struct offload_request *request = search->request;
    if (search->named_by[index]) {
        error_set(search->error, "--offload '%s' and '%s' name the same loop", search->named_by[index]->text,
                  request->text);
        return error_hint(search->error, "keep one of them");
    }
    if (!loop_can_be_priced(&search->program->loops.items[index], request, search->error) ||
        !check_assumptions(search, &search->program->loops.items[index]))
        return false;
    uint32_t limit = 1;
    LIST_EACH (node, loop->nodes) {
        uint32_t here = kernel_collapse_limit(search->program->profile, *node);
        limit = here > limit ? here : limit;
    }
    if (search->program->loops.items[index].region &&
        (request->mapping.collapse > 1 || request->mapping.block[0]))
        return error_set(search->error, "--offload '%s': a counted region has no loops to map to threads",
                         request->text);
    if (request->mapping.collapse <= limit)
        return check_teams(search, index);
    error_set(search->error, "--offload '%s': this nest allows at most collapse=%u", request->text, limit);
    return error_hint(search->error,
                      "each collapsed loop must be the only loop directly inside the one before");
}

static bool find_regions(const struct search *search, index_list *loops)
{
    const struct offload_request *request = search->request;
    struct suggestion nearest = {.typed = request->region};
    for (uint32_t loop = 0; loop < search->program->loops.count; loop++) {
        const char *name = search->program->loops.items[loop].region;
        if (name && strcmp(name, request->region) == 0)
            *LIST_PUSH(search->arena, *loops) = loop;
        else if (name)
            suggestion_offer(&nearest, name);
    }
    if (loops->count)
        return true;
    error_set(search->error, "%s '%s': the profile has no counted region of that name", request->option,
              request->text);
    if (nearest.best)
        return error_hint(search->error, "did you mean region=%s?", nearest.best);
    return error_hint(search->error, "'offgauge loops' lists what ran");
}

bool loops_named(struct arena *arena, const struct program *program, const struct offload_request *request,
                 index_list *loops, struct error *error)
{
    struct search search = {.arena = arena, .program = program, .request = request, .error = error};
    *loops = (index_list){0};
    if (request->region)
        return find_regions(&search, loops);
    if (!find_file(&search))
        return false;
    for (uint32_t loop = 0; loop < program->loops.count; loop++)
        if (is_named(&search, loop) && enclosing(&search, loop, is_named) == NO_LOOP)
            *LIST_PUSH(arena, *loops) = loop;
    return loops->count || no_such_line(&search);
}

static bool find_request(struct search *search, offload_list *offloads)
{
    index_list loops;
    if (!loops_named(search->arena, search->program, search->request, &loops, search->error))
        return false;
    LIST_EACH (loop, loops) {
        if (!check_loop(search, *loop))
            return false;
        search->named_by[*loop] = search->request;
        *LIST_PUSH(search->arena, *offloads) =
            (struct offload){*loop, search->request->mapping, search->request->teams};
    }
    return true;
}

bool offloads_find(struct arena *arena, const struct program *program, offload_request_list requests,
                   offload_list *offloads, struct error *error)
{
    struct search search = {.arena = arena,
                            .program = program,
                            .named_by =
                                ARENA_NEW(arena, const struct offload_request *, program->loops.count),
                            .error = error};
    *offloads = (offload_list){0};
    LIST_EACH (request, requests) {
        search.request = request;
        if (!find_request(&search, offloads))
            return false;
    }
    LIST_EACH (offload, *offloads) {
        uint32_t outer = enclosing(&search, offload->loop, is_claimed);
        if (outer == NO_LOOP)
            continue;
        error_set(error, "--offload '%s' runs inside '%s', and a kernel cannot hold another",
                  search.named_by[offload->loop]->text, search.named_by[outer]->text);
        return error_hint(error, "keep one of them; collapse=N gives threads to the inner loops of a nest");
    }
    return true;
}
