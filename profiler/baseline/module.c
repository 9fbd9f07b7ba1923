#include "profiler/baseline/module.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { NEIGHBOUR_ROWS = 16 }; /* how far to look for a line, from code that has none */

struct range {
    Dwarf_Addr begin, end;
    size_t owner;
};

typedef LIST(struct range) range_list;
typedef LIST(Dwarf_Die) die_list;

struct unit {
    Dwarf_Die lines, tree; /* these differ under -gsplit-dwarf */
    bool indexed;
    die_list functions;
    range_list ranges; /* of the functions */
};

/* libdw's own look-ups need .debug_aranges, which clang leaves out, and miss functions that are declared
 * inside others, as OpenMP regions and Fortran's procedures are. So the ranges are indexed here. */
struct module {
    struct arena *arena;
    int file;
    Dwarf *dwarf;
    LIST(struct unit) units;
    range_list ranges; /* of the units */
};

static bool add_ranges(struct arena *arena, range_list *ranges, Dwarf_Die *die, size_t owner)
{
    size_t before = ranges->count;
    Dwarf_Addr base = 0, begin = 0, end = 0;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &begin, &end)) > 0;)
        if (begin && begin < end) /* the linker moves discarded code to 0 */
            *LIST_PUSH(arena, *ranges) = (struct range){begin, end, owner};
    return ranges->count > before;
}

static int by_begin(const void *a, const void *b)
{
    const struct range *left = a, *right = b;
    return (left->begin > right->begin) - (left->begin < right->begin);
}

static void sort_ranges(range_list ranges)
{
    if (ranges.count)
        qsort(ranges.items, ranges.count, sizeof *ranges.items, by_begin);
}

static int address_against_range(const void *key, const void *item)
{
    Dwarf_Addr address = *(const Dwarf_Addr *)key;
    const struct range *range = item;
    return (address >= range->end) - (address < range->begin);
}

static const struct range *find_range(range_list ranges, Dwarf_Addr address)
{
    if (!ranges.count)
        return NULL;
    return bsearch(&address, ranges.items, ranges.count, sizeof *ranges.items, address_against_range);
}

static void index_units(struct module *module)
{
    Dwarf_Die die, split;
    uint8_t type = 0;
    for (Dwarf_CU *at = NULL; dwarf_get_units(module->dwarf, at, &at, NULL, &type, &die, &split) == 0;) {
        if (!dwarf_hasattr(&die, DW_AT_stmt_list) ||
            !add_ranges(module->arena, &module->ranges, &die, module->units.count))
            continue;
        bool is_split = type == DW_UT_skeleton && split.addr;
        *LIST_PUSH(module->arena, module->units) =
            (struct unit){.lines = die, .tree = is_split ? split : die};
    }
    sort_ranges(module->ranges);
}

struct module *module_open(struct arena *arena, const char *path)
{
    struct module *module = ARENA_NEW(arena, struct module, 1);
    module->arena = arena;
    if ((module->file = open(path, O_RDONLY | O_CLOEXEC)) < 0)
        return NULL;
    if ((module->dwarf = dwarf_begin(module->file, DWARF_C_READ)))
        index_units(module);
    if (module->units.count)
        return module;
    module_close(module);
    return NULL;
}

void module_close(struct module *module)
{
    if (module) {
        dwarf_end(module->dwarf);
        close(module->file);
    }
}

static const char *full_path(struct module *module, struct unit *unit, const char *name)
{
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(&unit->lines, DW_AT_comp_dir, &attribute));
    if (!name)
        return "";
    return *name == '/' || !folder ? arena_string(module->arena, name)
                                   : arena_format(module->arena, "%s/%s", folder, name);
}

word_list module_sources(struct module *module)
{
    word_list sources = {0};
    LIST_EACH (unit, module->units)
        words_add(module->arena, &sources, full_path(module, unit, dwarf_diename(&unit->tree)));
    return sources;
}

static void index_functions(struct arena *arena, struct unit *unit, Dwarf_Die *parent)
{
    Dwarf_Die die;
    for (int end = dwarf_child(parent, &die); !end; end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_subprogram && add_ranges(arena, &unit->ranges, &die, unit->functions.count))
            *LIST_PUSH(arena, unit->functions) = die;
        if (tag != DW_TAG_inlined_subroutine)
            index_functions(arena, unit, &die);
    }
}

/* Appends the inlined calls below `scope` that hold the address, and returns whether any scope there does. */
static bool find_inlined(struct arena *arena, Dwarf_Die *scope, Dwarf_Addr address, die_list *calls)
{
    Dwarf_Die die;
    for (int end = dwarf_child(scope, &die); !end; end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_inlined_subroutine && dwarf_haspc(&die, address) > 0) {
            *LIST_PUSH(arena, *calls) = die;
            find_inlined(arena, &die, address, calls);
            return true;
        }
        /* A block's own ranges may be missing, or smaller than those of the calls in it. */
        if (tag == DW_TAG_lexical_block && find_inlined(arena, &die, address, calls))
            return true;
    }
    return false;
}

static die_list inlined_calls(struct arena *arena, struct unit *unit, const struct range *function,
                              Dwarf_Addr address)
{
    die_list calls = {0};
    if (function)
        find_inlined(arena, &unit->functions.items[function->owner], address, &calls);
    return calls;
}

static int number_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    return dwarf_formudata(dwarf_attr(die, name, &attribute), &number) == 0 ? (int)number : 0;
}

static struct source_position call_position(struct module *module, struct unit *unit, Dwarf_Die *call)
{
    Dwarf_Files *files = NULL;
    const char *name = NULL;
    if (dwarf_getsrcfiles(&unit->lines, &files, NULL) == 0)
        name = dwarf_filesrc(files, (size_t)number_of(call, DW_AT_call_file), NULL, NULL);
    return (struct source_position){full_path(module, unit, name), number_of(call, DW_AT_call_line),
                                    number_of(call, DW_AT_call_column)};
}

static int line_of(Dwarf_Line *row)
{
    int line = 0;
    return dwarf_lineno(row, &line) == 0 ? line : 0;
}

static Dwarf_Addr address_of(Dwarf_Line *row)
{
    Dwarf_Addr address = 0;
    return dwarf_lineaddr(row, &address) == 0 ? address : 0;
}

static size_t rows_up_to(Dwarf_Lines *rows, size_t count, Dwarf_Addr address)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (address_of(dwarf_onesrcline(rows, middle)) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Code with line 0 mostly feeds the code after it, so that stands in for it. The code before would not do:
 * clang starts many loops with line 0, and the branch that ends one has a line. */
static Dwarf_Addr nearest_with_line(struct unit *unit, const struct range *function, Dwarf_Addr address)
{
    Dwarf_Lines *rows = NULL;
    size_t count = 0;
    if (line_of(dwarf_getsrc_die(&unit->lines, address)) ||
        dwarf_getsrclines(&unit->lines, &rows, &count) != 0)
        return address;
    size_t first = rows_up_to(rows, count, address);
    for (size_t i = first; i < count && i < first + NEIGHBOUR_ROWS; i++) {
        Dwarf_Line *row = dwarf_onesrcline(rows, i);
        bool ends_sequence = false;
        dwarf_lineendsequence(row, &ends_sequence);
        if (ends_sequence || (function && address_of(row) >= function->end))
            break;
        if (line_of(row))
            return address_of(row);
    }
    return address;
}

position_list module_locate(struct module *module, uint64_t address)
{
    position_list positions = {0};
    const struct range *range = find_range(module->ranges, address);
    if (!range)
        return positions;
    struct unit *unit = &module->units.items[range->owner];
    if (!unit->indexed) {
        index_functions(module->arena, unit, &unit->tree);
        sort_ranges(unit->ranges);
        unit->indexed = true;
    }
    const struct range *function = find_range(unit->ranges, address);
    address = nearest_with_line(unit, function, address);
    die_list calls = inlined_calls(module->arena, unit, function, address);
    LIST_EACH (call, calls)
        *LIST_PUSH(module->arena, positions) = call_position(module, unit, call);
    Dwarf_Line *row = dwarf_getsrc_die(&unit->lines, address);
    if (row) {
        struct source_position *own = LIST_PUSH(module->arena, positions);
        own->file = full_path(module, unit, dwarf_linesrc(row, NULL, NULL));
        own->line = line_of(row);
        dwarf_linecol(row, &own->column);
    }
    return positions;
}
