/* The record's tables of names, regions, arrays and faults. */
#include "profiler/counters/recorder/recorder.h"

#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static size_t kept_length(const struct marker *marker)
{
    return marker->name_length < RECORD_TEXT ? marker->name_length : RECORD_TEXT - 1;
}

static void copy_name(char text[RECORD_TEXT], const struct marker *marker)
{
    if (marker->name_length)
        memcpy(text, marker->name, kept_length(marker));
}

static bool has_name(const char text[RECORD_TEXT], const struct marker *marker)
{
    size_t length = kept_length(marker);
    return !text[length] && (!length || memcmp(text, marker->name, length) == 0);
}

static int locate_in_module(struct dl_phdr_info *module, size_t size, void *argument)
{
    (void)size;
    struct record_site *site = argument;
    uint64_t address = site->address - module->dlpi_addr;
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
        if (part->p_type != PT_LOAD || address - part->p_vaddr >= part->p_memsz)
            continue;
        site->address = address;
        snprintf(site->path, sizeof site->path, "%s", module->dlpi_name);
        return *site->path || readlink("/proc/self/exe", site->path, sizeof site->path - 1) > 0;
    }
    return 0;
}

/* The file's name lies in the caller's module, which may have been unloaded since a region began. */
static void locate(struct record_site *site, const struct marker *marker)
{
    site->address = (uintptr_t)marker->return_address - 1;
    if (!dl_iterate_phdr(locate_in_module, site) || !marker->file || marker->line <= 0)
        return;
    size_t length = strlen(marker->file);
    snprintf(site->path, sizeof site->path, "%s",
             marker->file + (length < sizeof site->path ? 0 : length - sizeof site->path + 1));
    site->line = (uint32_t)marker->line;
}

void fault_add(enum fault kind, const struct marker *marker)
{
    struct record *record = recorder.record;
    for (uint32_t i = 0; i < record->fault_count; i++)
        if (record->faults[i].kind == kind &&
            (kind == FAULT_NO_ROOM || has_name(record->faults[i].name, marker)))
            return;
    if (record->fault_count == RECORD_FAULTS)
        return;
    struct record_fault *fault = &record->faults[record->fault_count];
    fault->kind = kind;
    copy_name(fault->name, marker);
    locate(&fault->site, marker);
    record->fault_count++;
}

bool region_is_named(uint32_t region, const struct marker *marker)
{
    const struct record *record = recorder.record;
    return region != RECORD_ROOT && has_name(record->names[record->regions[region].name].text, marker);
}

/* There are never more names than regions. */
static uint32_t find_name(const struct marker *marker)
{
    struct record *record = recorder.record;
    for (uint32_t i = RECORD_ROOT + 1; i < record->name_count; i++)
        if (has_name(record->names[i].text, marker))
            return i;
    struct record_name *name = &record->names[record->name_count];
    copy_name(name->text, marker);
    locate(&name->site, marker);
    return record->name_count++;
}

uint32_t region_find(uint32_t parent, const struct marker *marker)
{
    struct record *record = recorder.record;
    uint32_t *link = &record->regions[parent].first_child;
    for (; *link; link = &record->regions[*link].next_sibling)
        if (region_is_named(*link, marker))
            return *link;
    if (record->region_count == RECORD_REGIONS || record->regions[parent].depth == RECORD_DEPTH)
        return RECORD_ROOT;
    struct record_region *region = &record->regions[record->region_count];
    region->parent = parent;
    region->depth = record->regions[parent].depth + 1;
    region->name = find_name(marker);
    return *link = record->region_count++;
}

uint32_t region_inherit(const struct record *old, uint32_t region)
{
    if (region == RECORD_ROOT)
        return RECORD_ROOT;
    const struct record_name *name = &old->names[old->regions[region].name];
    uint32_t found = region_find(region_inherit(old, old->regions[region].parent),
                                 &(struct marker){.name = name->text, .name_length = strlen(name->text)});
    recorder.record->names[recorder.record->regions[found].name].site = name->site;
    return found;
}

/* Once the table is half full, a new address under an old name is taken for that name's last array: it is
 * probably a buffer that is allocated at every step. RECORD_ARRAYS if there is no room. */
static uint32_t find_array(const struct marker *marker)
{
    struct record *record = recorder.record;
    for (uint32_t i = 0; i < record->array_count; i++)
        if (record->arrays[i].address == (uintptr_t)marker->data &&
            (marker->data || has_name(record->arrays[i].name, marker)))
            return i;
    for (uint32_t i = record->array_count; record->array_count >= RECORD_ARRAYS / 2 && i-- > 0;)
        if (has_name(record->arrays[i].name, marker))
            return i;
    if (record->array_count == RECORD_ARRAYS)
        return RECORD_ARRAYS;
    copy_name(record->arrays[record->array_count].name, marker);
    record->arrays[record->array_count].address = (uintptr_t)marker->data;
    return record->array_count++;
}

static struct record_use *find_use(uint32_t region, uint32_t array)
{
    struct record *record = recorder.record;
    uint32_t *link = &record->regions[region].first_use;
    for (; *link; link = &record->uses[*link].next)
        if (record->uses[*link].array == array)
            return &record->uses[*link];
    if (array == RECORD_ARRAYS || record->use_count == RECORD_USES)
        return NULL;
    record->uses[record->use_count] = (struct record_use){.region = region, .array = array};
    *link = record->use_count++;
    return &record->uses[*link];
}

void region_add_array(uint32_t region, const struct marker *marker)
{
    struct record_use *use = find_use(region, find_array(marker));
    if (!use) {
        fault_add(FAULT_NO_ROOM, marker);
        return;
    }
    struct record_flow *flow = marker->kind == MARKER_READS ? &use->read : &use->written;
    flow->calls++;
    flow->bytes += marker->amount;
    flow->largest = marker->amount > flow->largest ? marker->amount : flow->largest;
}
