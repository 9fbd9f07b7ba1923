#include "model/kernel/request.h"

#include <math.h>

enum { BANK_SHIFT = 2, BANK_LIMIT = 64 };

/* Walks the touched bytes in order of address. Sizes are powers of two. */
struct sweep {
    struct request_shape *shape;
    unsigned sector_shift, line_shift;
    uint32_t banks;
    uint64_t sector, next_word;
    uint32_t sector_bytes;
    uint16_t bank_words[BANK_LIMIT];
};

/* By insertion, since they are nearly always in order already. */
static void sort_addresses(struct request *request)
{
    for (uint32_t i = 1; i < request->lanes; i++) {
        uint64_t address = request->addresses[i];
        uint32_t place = i;
        for (; place > 0 && request->addresses[place - 1] > address; place--)
            request->addresses[place] = request->addresses[place - 1];
        request->addresses[place] = address;
    }
}

static void enter_sector(struct sweep *sweep, uint64_t sector)
{
    struct request_shape *shape = sweep->shape;
    unsigned shift = sweep->line_shift - sweep->sector_shift;
    uint64_t line = sector >> shift;
    if (shape->line_count == 0 || shape->lines[shape->line_count - 1].line != line)
        shape->lines[shape->line_count++] = (struct line_use){line, 0};
    shape->lines[shape->line_count - 1].sectors |= 1u << (sector - (line << shift));
    shape->sectors++;
    sweep->sector = sector;
    sweep->sector_bytes = 0;
}

static void cover_sectors(struct sweep *sweep, uint64_t start, uint64_t end)
{
    while (start < end) {
        uint64_t sector = start >> sweep->sector_shift, sector_end = (sector + 1) << sweep->sector_shift;
        uint64_t stop = end < sector_end ? end : sector_end;
        if (sweep->shape->sectors == 0 || sector != sweep->sector)
            enter_sector(sweep, sector);
        sweep->sector_bytes += (uint32_t)(stop - start);
        sweep->shape->whole_sectors += sweep->sector_bytes == 1u << sweep->sector_shift;
        start = stop;
    }
}

static void cover_banks(struct sweep *sweep, uint64_t start, uint64_t end)
{
    uint64_t word = start >> BANK_SHIFT;
    for (word = word > sweep->next_word ? word : sweep->next_word; word << BANK_SHIFT < end; word++) {
        uint32_t words = ++sweep->bank_words[word & (sweep->banks - 1)];
        if (words > sweep->shape->bank_conflict)
            sweep->shape->bank_conflict = words;
    }
    sweep->next_word = word;
}

static uint32_t most_on_one_address(const struct request *request)
{
    uint32_t most = 0;
    for (uint32_t i = 0, run = 0; i < request->lanes; i++) {
        run = i > 0 && request->addresses[i] == request->addresses[i - 1] ? run + 1 : 1;
        most = run > most ? run : most;
    }
    return most;
}

void request_coalesce(const struct target *target, struct request *request, struct request_shape *shape)
{
    struct sweep sweep = {.shape = shape,
                          .sector_shift = (unsigned)__builtin_ctz(target->sector_size),
                          .line_shift = (unsigned)__builtin_ctz(target->line_size),
                          .banks = target->l1_banks};
    sort_addresses(request);
    shape->bytes = shape->sectors = shape->whole_sectors = shape->bank_conflict = shape->line_count = 0;
    shape->same_address = most_on_one_address(request);
    for (uint32_t lane = 0; lane < request->lanes;) {
        uint64_t start = request->addresses[lane], end = start;
        for (; lane < request->lanes && request->addresses[lane] <= end; lane++)
            end = request->addresses[lane] + request->width;
        shape->bytes += (uint32_t)(end - start);
        cover_sectors(&sweep, start, end);
        if (sweep.banks)
            cover_banks(&sweep, start, end);
    }
}

uint32_t request_pages(const struct target *target, const struct request_shape *shape)
{
    uint32_t pages = target->page_size > 0, page_lines = target->page_size / target->line_size;
    for (uint32_t i = 1; i < shape->line_count && pages; i++)
        pages += (shape->lines[i].line ^ shape->lines[i - 1].line) >= page_lines;
    return pages;
}

/* Where tags are in banks that take lines in turn, a power-of-two stride sends every lane to the same one. */
static double tag_cycles(const struct target *target, const struct request_shape *shape)
{
    if (target->l1_tag_banks == 0)
        return shape->line_count / target->l1_tags;
    uint16_t lines[BANK_LIMIT] = {0}, most = 0;
    for (uint32_t i = 0; i < shape->line_count; i++) {
        uint16_t count = ++lines[shape->lines[i].line & (target->l1_tag_banks - 1)];
        most = count > most ? count : most;
    }
    return most * target->l1_tag_banks / target->l1_tags;
}

double request_l1_cycles(const struct target *target, const struct request_shape *shape)
{
    return fmax(fmax(shape->bank_conflict, tag_cycles(target, shape)),
                fmax(shape->bytes / target->l1_width, target->l1_request_cycles));
}
