#include "model/kernel/lattice.h"

#include "model/kernel/numbers.h"

enum {
    PAGE_BYTES = 4096, /* runs that are this far apart are separate streams */
    MOST_STREAMS = 64, /* that one piece has open at a time */
};

/* `copies` runs of bytes, each a multiple of `pitch` from the first, and `extent` from end to end. */
struct piece {
    double start, run, copies, pitch, extent;
    double halo;        /* steps along the dimension at hand by which merged pieces reach further */
    uint64_t alignment; /* what all distances between its runs are multiples of, up to a granule */
};

void lattice_add_member(struct lattice *lattice, struct lattice_member member)
{
    uint32_t place = lattice->member_count++;
    for (; place > 0 && lattice->members[place - 1].start > member.start; place--)
        lattice->members[place] = lattice->members[place - 1];
    lattice->members[place] = member;
}

void lattice_add_dimension(struct lattice *lattice, struct lattice_dimension dimension)
{
    uint32_t place = lattice->dimension_count++;
    for (; place > 0 && lattice->dimensions[place - 1].step > dimension.step; place--)
        lattice->dimensions[place] = lattice->dimensions[place - 1];
    lattice->dimensions[place] = dimension;
}

/* Takes in a piece that lies `offset` bytes further on, if no whole granule separates their runs. */
static bool absorb(struct piece *kept, const struct piece *other, double offset, uint32_t granule)
{
    double sideways = kept->copies > 1 ? remainder(offset, kept->pitch) : offset;
    if (offset >= kept->extent + granule || -offset >= other->extent + granule ||
        sideways >= kept->run + granule || -sideways >= other->run + granule)
        return false;
    kept->run = fmax(kept->run, sideways + other->run) - fmin(0, sideways);
    kept->extent = fmax(kept->extent, offset + other->extent) - fmin(0, offset);
    kept->start += fmin(0, offset);
    kept->copies = fmax(kept->copies, other->copies);
    return true;
}

/* Merges pieces that `count` steps along a dimension bring onto each other. With a step of 0, those that
 * touch. */
static uint32_t merge_pieces(struct piece *pieces, uint32_t total, double step, double count,
                             uint32_t granule)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < total; i++) {
        bool merged = false;
        for (uint32_t k = kept; k-- > 0 && !merged;) {
            double distance = pieces[i].start - pieces[k].start,
                   steps = fmax(0, round(ratio(distance, step)));
            merged = steps <= pieces[k].halo + count &&
                     absorb(&pieces[k], &pieces[i], distance - steps * step, granule);
            pieces[k].halo = merged ? fmax(pieces[k].halo, steps) : pieces[k].halo;
        }
        if (!merged)
            pieces[kept++] = pieces[i];
    }
    return kept;
}

static void repeat_piece(struct piece *piece, uint64_t step, double count, uint32_t granule)
{
    double distance = (double)step, added = (count + piece->halo - 1) * distance;
    if (piece->copies == 1 && distance < piece->run + granule) {
        piece->run += added;
    } else {
        piece->pitch = piece->copies == 1 ? distance : piece->pitch;
        double interleaved = (piece->extent + added) / fmin(piece->pitch, piece->run + granule);
        bool aligned = fmod(distance, piece->pitch) == 0;
        double places =
            aligned ? floor((piece->extent + added - piece->run) / piece->pitch) + 1 : interleaved;
        piece->copies = clamp(places, piece->copies, piece->copies * (count + piece->halo));
        piece->alignment = lowest_bit(step | piece->alignment);
    }
    piece->extent += added;
    piece->halo = 0;
}

/* The mean over the places in a granule where its runs can start. */
static double piece_bytes(const struct piece *piece, uint32_t granule)
{
    double alignment = (double)piece->alignment;
    double lead = piece->start - floor(piece->start / alignment) * alignment;
    double run = ceil((lead + piece->run) / alignment) * alignment + granule - alignment;
    return fmin(piece->copies * run, fmax(run, piece->extent + 2.0 * granule));
}

struct coverage lattice_cover(const struct lattice *lattice, const double *iterations, uint32_t granule)
{
    struct piece pieces[LATTICE_MEMBERS];
    uint64_t alignment = lattice->alignment && lattice->alignment < granule ? lattice->alignment : granule;
    for (uint32_t i = 0; i < lattice->member_count; i++) {
        const struct lattice_member *member = &lattice->members[i];
        pieces[i] = (struct piece){.start = member->start,
                                   .run = member->bytes,
                                   .copies = 1,
                                   .extent = member->bytes,
                                   .alignment = alignment};
    }
    uint32_t piece_count = merge_pieces(pieces, lattice->member_count, 0, 0, granule);
    for (uint32_t d = 0; d < lattice->dimension_count; d++) {
        const struct lattice_dimension *dimension = &lattice->dimensions[d];
        double count = iterations[dimension->level];
        if (count <= 1)
            continue;
        piece_count = merge_pieces(pieces, piece_count, (double)dimension->step, count, granule);
        for (uint32_t i = 0; i < piece_count; i++)
            repeat_piece(&pieces[i], dimension->step, count, granule);
    }
    struct coverage coverage = {0};
    for (uint32_t i = 0; i < piece_count; i++) {
        coverage.bytes += piece_bytes(&pieces[i], granule);
        coverage.streams +=
            pieces[i].pitch - pieces[i].run >= PAGE_BYTES ? fmin(pieces[i].copies, MOST_STREAMS) : 1;
    }
    return coverage;
}
