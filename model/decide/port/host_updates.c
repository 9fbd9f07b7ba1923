/* Keeps host code inside a data region right. The device's copy is always valid: the host fetches it before
 * touching an array that kernels write, and sends back whatever it writes. */
#include "model/decide/port/residence.h"

#include <stdlib.h>
#include <string.h>

/* An update of a whole array is worth a remark where the host touches less than this share of it. */
static const double narrow_share = 0.25;

enum side { SIDE_BEFORE, SIDE_INSIDE, SIDE_AFTER, SIDE_UNKNOWN };

uint32_t line_before(const struct source *source, struct span statement)
{
    const struct token *first = token_at(source, statement.first);
    return first->leading_line ? first->leading_line : first->line;
}

uint32_t line_after(const struct source *source, struct span statement)
{
    return token_at(source, statement.last)->line;
}

static uint32_t token_of(const struct source *source, const struct place *place)
{
    return token_near(source, place->line, place->column);
}

/* By the innermost of its places in the region's function. A loop around the region tells nothing. */
static enum side side_of_chain(const struct residence *residence, place_list chain)
{
    enum side side = SIDE_UNKNOWN;
    LIST_EACH (place, chain) {
        uint32_t at = token_of(residence->source, *place);
        struct loop_syntax loop;
        if (!same_function(*place, &residence->region.first) || !at)
            continue;
        if (at >= residence->first.first)
            side = at <= residence->last.last ? SIDE_INSIDE : SIDE_AFTER;
        else if (!loop_syntax_at(residence->source, at, &loop) || loop.whole.last < residence->first.first)
            side = SIDE_BEFORE;
    }
    return side;
}

static bool is_loop(const struct source *source, struct span statement)
{
    struct loop_syntax loop;
    return loop_syntax_at(source, statement.first, &loop);
}

/* A profile has no call path for code outside loops, only the loop that came before it. */
static enum side side_of_unplaced(const struct residence *residence, const struct access *access,
                                  uint32_t node)
{
    const struct profile *profile = residence->porting->profile;
    if (!holds_kernel(residence, node))
        return SIDE_UNKNOWN;
    if (residence->first.first == residence->last.first && is_loop(residence->source, residence->first))
        return SIDE_UNKNOWN;
    bool kernel_before = false, kernel_after = false;
    LIST_EACH (holder, residence->holders)
        if (*holder != PROFILE_ROOT && profile->nodes.items[*holder].parent == node)
            *(*holder <= access->after ? &kernel_before : &kernel_after) = true;
    if (!kernel_before && is_loop(residence->source, residence->first))
        return SIDE_BEFORE;
    return !kernel_after && is_loop(residence->source, residence->last) ? SIDE_AFTER : SIDE_INSIDE;
}

/* A statement beside which updates can stand: it has its lines to itself, and runs none of the kernels. */
static bool find_statement(const struct residence *residence, const struct source *source,
                           const struct place *place, struct span *statement)
{
    uint32_t at = token_of(source, place);
    if (!at || !token_at(source, at)->block)
        return false;
    *statement = whole_lines(source, statement_in(source, token_at(source, at)->block, at));
    place_list near = kernel_places_between(residence, source->path, token_at(source, statement->first)->line,
                                            line_after(source, *statement));
    LIST_EACH (kernel, near)
        if (same_function(*kernel, place) && span_holds(*statement, token_of(source, *kernel)))
            return false;
    return starts_line(source, *statement) && ends_line(source, *statement);
}

struct update_site {
    const struct source *source;
    struct span statement;
    const char *section;
    bool whole;
};

/* The section under the name that the access's own function uses. */
static const char *local_section(const struct residence *residence, struct update_site site, const char *name)
{
    uint32_t at = first_mention(site.source, site.statement, name);
    const struct declaration *declared = declaration_of(site.source, name, at);
    if (!at || !declared || span_holds(site.statement, declared->name))
        return NULL;
    if (declared->array && !declared->open_ended)
        return token_at(site.source, at)->text;
    return declared->stars == 1
               ? section_touched(residence->porting->arena, site.source, site.statement, name)
               : NULL;
}

static bool find_site(const struct residence *residence, const struct access *access, place_list chain,
                      struct update_site *site)
{
    bool entered = side_of_chain(residence, chain) != SIDE_INSIDE;
    LIST_EACH (place, chain) {
        bool in_owner = same_function(*place, &residence->region.first);
        bool in_own = same_function(*place, &access->place);
        *site = (struct update_site){.source = source_open(&residence->porting->sources, (*place)->file)};
        entered |= in_owner && token_of(site->source, *place) >= residence->first.first;
        if (!entered || !(in_owner || in_own) ||
            !find_statement(residence, site->source, *place, &site->statement))
            continue;
        site->section = in_own ? local_section(residence, *site, access->variable) : NULL;
        site->whole = site->section ? source_is_fortran(site->source) : in_owner;
        if (!site->section && in_owner)
            site->section = residence->section;
        if (site->section)
            return true;
    }
    return false;
}

static void add_update(struct residence *residence, struct update_site site, enum directive_kind kind)
{
    struct porting *porting = residence->porting;
    bool to_host = kind == DIRECTIVE_UPDATE_HOST;
    uint32_t line = (to_host ? line_before : line_after)(site.source, site.statement);
    directive_add(porting->arena,
                  directive_at(porting->arena, &porting->advice.data_directives, kind, site.source, line),
                  (struct clause){to_host ? CLAUSE_UPDATE_HOST : CLAUSE_UPDATE_DEVICE, site.section, NULL});
}

/* The outermost loop around it that runs none of the kernels, or PROFILE_ROOT. */
static uint32_t host_loop_of(const struct residence *residence, uint32_t node)
{
    uint32_t outermost = PROFILE_ROOT;
    for (; !holds_kernel(residence, node); node = residence->porting->profile->nodes.items[node].parent)
        outermost = node;
    return outermost;
}

static bool touches_little_often(const struct residence *residence, const struct access *access,
                                 uint32_t loop)
{
    const struct profile *profile = residence->porting->profile;
    double most_bytes = narrow_share * residence->region.bytes;
    if (loop == PROFILE_ROOT)
        return access->width && access->width < most_bytes &&
               profile->segments.items[access->segment].count > 1;
    LIST_EACH (use, profile->nodes.items[loop].uses)
        if (use->array == access->array)
            return use->calls > 1 && (double)use->largest.touched < most_bytes;
    return false;
}

static void update_around(struct residence *residence, const struct access *access, place_list chain)
{
    struct porting *porting = residence->porting;
    uint32_t loop = host_loop_of(residence, porting->profile->segments.items[access->segment].node);
    struct place place = loop == PROFILE_ROOT ? access->place : porting->profile->nodes.items[loop].place;
    bool writes = access->kind != ACCESS_LOAD && access->kind != ACCESS_ESCAPE_READ;
    struct update_site site;
    bool found = find_site(residence, access, chain, &site);
    if (residence->device_writes && found)
        add_update(residence, site, DIRECTIVE_UPDATE_HOST);
    else if (residence->device_writes && access->kind != ACCESS_STORE)
        task_add(porting->arena, &porting->advice.data_tasks, TASK_UPDATE_HOST, place,
                 residence->region.name);
    if (writes && found)
        add_update(residence, site, DIRECTIVE_UPDATE_DEVICE);
    else if (writes)
        task_add(porting->arena, &porting->advice.data_tasks, TASK_UPDATE_DEVICE, place,
                 residence->region.name);
    if (found && site.whole && (writes || residence->device_writes) &&
        touches_little_often(residence, access, loop))
        task_add(porting->arena, &porting->advice.data_tasks, TASK_NARROW_UPDATE, place,
                 residence->region.name);
}

struct position {
    place_list chain;
    enum side side;
    bool placed; /* by its chain, and not by the loops beside it */
};

static struct position position_of(const struct residence *residence, const struct access *access)
{
    const struct profile *profile = residence->porting->profile;
    uint32_t node = profile->segments.items[access->segment].node;
    place_list chain = call_chain(residence->porting->arena, profile, node);
    *LIST_PUSH(residence->porting->arena, chain) = &access->place;
    if (!residence->first.first)
        return (struct position){chain, SIDE_UNKNOWN, false};
    enum side side = side_of_chain(residence, chain);
    bool placed = side != SIDE_UNKNOWN;
    return (struct position){chain, placed ? side : side_of_unplaced(residence, access, node), placed};
}

static int by_place(const void *a, const void *b)
{
    return place_compare(((const struct host_use *)a)->place, ((const struct host_use *)b)->place);
}

host_use_list host_uses_of(const struct residence *residence)
{
    host_use_list uses = {0};
    LIST_EACH (index, residence->host_accesses) {
        const struct access *access = &residence->porting->profile->accesses.items[*index];
        struct position position = position_of(residence, access);
        LIST_EACH (place, position.chain)
            *LIST_PUSH(residence->porting->arena, uses) =
                (struct host_use){*place, access->variable, position.side == SIDE_INSIDE};
    }
    if (uses.count)
        qsort(uses.items, uses.count, sizeof *uses.items, by_place);
    return uses;
}

struct host_use host_use_at(host_use_list uses, const struct place *place)
{
    struct host_use sum = {place, "", false};
    const struct host_use *use =
        uses.count ? bsearch(&sum, uses.items, uses.count, sizeof sum, by_place) : NULL;
    if (!use)
        return sum;
    while (use > uses.items && by_place(use - 1, &sum) == 0)
        use--;
    for (; use < uses.items + uses.count && by_place(use, &sum) == 0; use++) {
        sum.name = strcmp(use->name, sum.name) > 0 ? use->name : sum.name; /* any, but always the same */
        sum.inside |= use->inside;
    }
    return sum;
}

struct outside_use plan_host_updates(struct residence *residence)
{
    struct outside_use outside = {0};
    LIST_EACH (index, residence->host_accesses) {
        const struct access *access = &residence->porting->profile->accesses.items[*index];
        struct position position = position_of(residence, access);
        if (position.side == SIDE_INSIDE)
            update_around(residence, access, position.chain);
        outside.before |= position.side == SIDE_BEFORE || (!position.placed && position.side != SIDE_AFTER);
        outside.after |= position.side == SIDE_AFTER || (!position.placed && position.side != SIDE_BEFORE);
    }
    return outside;
}
