/* Places one data region: in the function that allocates the array, around all its kernels. */
#include "model/decide/port/residence.h"

#include <string.h>

static bool is_loop_place(const struct profile *profile, uint32_t node, const struct place *place)
{
    for (; node != PROFILE_ROOT; node = profile->nodes.items[node].parent)
        if (place == &profile->nodes.items[node].place)
            return true;
    return false;
}

static void widen(struct data_region *region, const struct profile *profile, uint32_t node,
                  const struct place *place)
{
    struct place end = *place;
    for (; node != PROFILE_ROOT; node = profile->nodes.items[node].parent)
        if (place == &profile->nodes.items[node].place && profile->nodes.items[node].end_line > end.line)
            end = (struct place){end.file, end.function, profile->nodes.items[node].end_line, 1};
    if (!region->first.line || place_compare(place, &region->first) < 0)
        region->first = *place;
    if (!region->last.line || place_compare(&end, &region->last) > 0)
        region->last = end;
}

/* The first place of a kernel's chain that is in the function and after `start`, or NULL. */
static const struct place *anchor_of(struct porting *porting, uint32_t node, const struct place *start,
                                     bool outside_loops)
{
    place_list chain = call_chain(porting->arena, porting->profile, node);
    LIST_EACH (place, chain) {
        if (same_function(*place, start) && (*place)->line >= start->line)
            return *place;
        if (outside_loops && is_loop_place(porting->profile, node, *place))
            break;
    }
    return NULL;
}

/* Spans every kernel's anchor; false if a kernel has none. */
static bool span_in(struct residence *residence, const struct place *start, bool outside_loops)
{
    struct porting *porting = residence->porting;
    struct data_region region = residence->region;
    region.first = region.last = (struct place){"", "", 0, 0};
    LIST_EACH (node, residence->kernels) {
        const struct place *anchor = anchor_of(porting, *node, start, outside_loops);
        if (!anchor)
            return false;
        widen(&region, porting->profile, *node, anchor);
    }
    residence->region = region;
    return true;
}

/* The innermost function that calls all the kernels and is itself in no loop; with a file, one of that file.
 */
static bool span_in_caller(struct residence *residence, const char *file)
{
    const struct profile *profile = residence->porting->profile;
    uint32_t node = residence->kernels.items[0];
    place_list chain = call_chain(residence->porting->arena, profile, node);
    bool found = false;
    LIST_EACH (place, chain) {
        struct place start = {(*place)->file, (*place)->function, 0, 0};
        if (!file || strcmp(file, start.file) == 0)
            found |= span_in(residence, &start, true);
    }
    return found;
}

/* Widens the region to whole statements of one block. */
static bool find_statements(struct residence *residence)
{
    const struct source *source = residence->source;
    struct data_region *region = &residence->region;
    uint32_t first = token_near(source, region->first.line, region->first.column), last = first;
    LIST_EACH (place, residence->kernel_places) {
        uint32_t at = same_function(*place, &region->first)
                          ? token_near(source, (*place)->line, (*place)->column)
                          : first;
        last = at > last ? at : last;
    }
    uint32_t block = block_around(source, first, last);
    if (!first || (!block && !source_is_fortran(source)))
        return false;
    struct span lines = whole_lines(source, (struct span){statement_in(source, block, first).first,
                                                          statement_in(source, block, last).last});
    residence->first = statement_in(source, block, lines.first);
    residence->last = statement_in(source, block, lines.last);
    region->first.line = token_at(source, residence->first.first)->line;
    region->last.line = line_after(source, residence->last);
    region->first.column = region->last.column = 0;
    return starts_line(source, residence->first) && ends_line(source, residence->last) &&
           !token_is(source, residence->last.first, "return");
}

static bool is_identifier(const char *name)
{
    return *name && !name[strcspn(name, ".->%:[( ")];
}

static enum map_obstacle name_fortran_array(struct residence *residence, const struct declaration *declared)
{
    const struct source *source = residence->source;
    const struct place *place = &residence->array->place;
    struct span region = {residence->first.first, residence->last.last};
    uint32_t at = first_mention(source, function_around(source, region.first), residence->array->name);
    if (!at)
        return MAP_ELSEWHERE;
    if (declared ? token_among(source, declared->type, "type class") && !declared->array
                 : token_is(source, at + 1, "%"))
        return MAP_MEMBER;
    if (residence->array->storage == STORAGE_HEAP) {
        uint32_t allocation = token_near(source, place->line, place->column);
        struct span statement = statement_around(source, allocation);
        for (uint32_t each = statement.first; allocation && each <= statement.last; each++)
            if (token_is(source, each, "%") && token_is(source, each + 1, residence->array->name))
                return MAP_MEMBER;
        for (uint32_t each = region.first; each <= region.last; each++)
            if (token_is(source, each, residence->array->name) &&
                (token_is(source, each + 1, "=>") ||
                 token_is(source, statement_around(source, each).first + 1, "move_alloc")))
                return MAP_REPOINTED;
    }
    residence->section = token_at(source, at)->text;
    return MAP_WRITTEN;
}

static enum map_obstacle name_c_array(struct residence *residence, const struct declaration *declared)
{
    const struct source *source = residence->source;
    const struct array *array = residence->array;
    if (!declared)
        return source->language == LANGUAGE_C ? MAP_SIZE : MAP_MEMBER;
    if (declared->stars > 1 || (declared->stars && declared->array))
        return MAP_ROWS;
    if (array->storage != STORAGE_HEAP) {
        residence->section = array->name;
        return declared->array ? MAP_WRITTEN : MAP_MEMBER;
    }
    if (!declared->stars || !(declared->local || declared->parameter || declared->global))
        return MAP_MEMBER;
    uint32_t at = token_near(source, array->place.line, array->place.column);
    struct allocation allocation = allocation_at(residence->porting->arena, source, at, array->name);
    struct span later = {statement_around(source, at).last, residence->last.last};
    if (!at || !allocation.section || !keeps_value(source, allocation.size, later))
        return MAP_SIZE;
    residence->section = allocation.section;
    residence->zeroed = allocation.zeroed;
    residence->swapped = first_assignment(source, later, array->name);
    return MAP_WRITTEN;
}

static enum map_obstacle find_obstacle(struct residence *residence)
{
    const struct array *array = residence->array;
    bool owned = *array->place.function && span_in(residence, &array->place, false);
    if (!owned && array->storage == STORAGE_STATIC)
        owned = span_in_caller(residence, array->place.file);
    if (!owned)
        span_in_caller(residence, NULL);
    residence->source = source_open(&residence->porting->sources, residence->region.first.file);
    bool placed = residence->source->tokens.count && find_statements(residence);
    if (profile_has_regions(residence->porting->profile))
        return MAP_NO_KERNEL;
    if (array->pooled && array->storage != STORAGE_FOREIGN)
        return MAP_ROWS;
    if (*array->name && !is_identifier(array->name) && array->storage != STORAGE_FOREIGN)
        return MAP_MEMBER;
    if (!owned)
        return MAP_ELSEWHERE;
    if (!residence->source->tokens.count)
        return MAP_NO_SOURCE;
    if (residence->hand_ported || !placed)
        return residence->hand_ported ? MAP_NO_KERNEL : MAP_NO_LINE;
    const struct declaration *declared =
        declaration_of(residence->source, array->name, residence->first.first);
    return (source_is_fortran(residence->source) ? name_fortran_array : name_c_array)(residence, declared);
}

void place_region(struct residence *residence)
{
    residence->zeroed = true;
    residence->region.first = residence->region.last = (struct place){"", "", 0, 0};
    residence->region.obstacle = find_obstacle(residence);
}

static void add_data_clause(struct residence *residence, enum directive_kind kind, uint32_t line,
                            enum clause_kind clause)
{
    struct porting *porting = residence->porting;
    directive_add(
        porting->arena,
        directive_at(porting->arena, &porting->advice.data_directives, kind, residence->source, line),
        (struct clause){clause, residence->section, NULL});
}

void write_region(struct residence *residence)
{
    struct porting *porting = residence->porting;
    const struct source *source = residence->source;
    struct outside_use outside = plan_host_updates(residence);
    /* A variable that lives on past the function may be read at its next call. */
    bool lasting = residence->array->storage == STORAGE_STATIC;
    bool has_contents = outside.before || residence->zeroed || residence->swapped || lasting;
    bool wanted = residence->swapped || (residence->device_writes && (outside.after || lasting));
    residence->region.copied_in = has_contents;
    residence->region.copied_back = wanted;
    add_data_clause(residence, DIRECTIVE_ENTER_DATA, line_before(source, residence->first),
                    has_contents ? CLAUSE_TO : CLAUSE_ALLOCATE);
    add_data_clause(residence, DIRECTIVE_EXIT_DATA, line_after(source, residence->last),
                    wanted ? CLAUSE_FROM : CLAUSE_RELEASE);
    for (uint32_t at = residence->first.first; at <= residence->last.last; at++) {
        struct place place = residence->region.first;
        place.line = token_at(source, at)->line;
        if (token_is(source, at, "return") && names_variable(source, at))
            task_add(porting->arena, &porting->advice.data_tasks, TASK_EARLY_EXIT, place, NULL);
    }
    LIST_EACH (array, residence->arrays)
        porting->has_region[*array] = true;
}
