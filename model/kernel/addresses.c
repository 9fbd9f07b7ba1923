/* Offsets are worked out modulo 2^64, so that no stride can overflow. */
#include "model/kernel/addresses.h"

#include "model/kernel/numbers.h"

enum { ARRAY_SHIFT = 44, ARRAY_PLACES = 1 << 18, SHIFT_ALIGNMENT = 256 };

/* What the loops other than the threaded ones add to an offset. */
struct position {
    uint64_t host, serial; /* the regular strides outside the kernel, and inside a thread */
    uint64_t draw;         /* counts through the iterations of irregular loops inside a thread */
};

static struct position position_of(const struct nest *nest, const struct nest_access *access,
                                   const struct execution *execution)
{
    struct position position = {.host = (uint64_t)access->access->pattern.base,
                                .serial = (uint64_t)execution->piece * access->width};
    for (uint32_t level = 0; level < access->levels; level++) {
        const struct stride *stride = &access->access->pattern.strides.items[level];
        uint64_t index = execution->index[level];
        if (level < nest->first_level)
            position.host += (uint64_t)stride->step * index;
        else if (level >= nest->first_level + nest->collapse && !(access->drawn_levels >> level & 1))
            position.serial += (uint64_t)stride->step * index;
        else if (level >= nest->first_level + nest->collapse)
            position.draw = position.draw * 64 + index;
    }
    return position;
}

/* An irregular level sends each of its iterations to a place of its own. */
static uint64_t pattern_offset(const struct nest *nest, const struct nest_access *access,
                               const struct position *position, const uint64_t *iterations, uint64_t extent)
{
    uint64_t offset = position->host + position->serial, seed = position->draw;
    for (uint32_t i = 0; i < nest->collapse && nest->first_level + i < access->levels; i++) {
        const struct stride *stride = &access->access->pattern.strides.items[nest->first_level + i];
        if (!(access->drawn_levels >> (nest->first_level + i) & 1))
            offset += (uint64_t)stride->step * iterations[i];
        else
            seed = scramble(seed + iterations[i] + 1);
    }
    return seed ? (offset + scramble(seed) % extent / access->width * access->width) % extent : offset;
}

static uint32_t fill_from_pattern(const struct nest *nest, const struct execution *execution,
                                  const struct warp *warp, uint64_t extent, uint64_t *offsets)
{
    const struct nest_access *access = &nest->accesses.items[execution->access];
    struct position position = position_of(nest, access, execution);
    for (size_t lane = 0; lane < warp->lanes; lane++)
        offsets[lane] =
            pattern_offset(nest, access, &position, warp->iterations + lane * nest->collapse, extent);
    /* Which lanes are idle is not known, so the active ones are spread evenly. */
    uint32_t active = (uint32_t)clamp(round(warp->lanes / execution->divergence), 1, warp->lanes);
    for (uint32_t i = 0; i < active && active < warp->lanes; i++)
        offsets[i] = offsets[i * warp->lanes / active];
    return active;
}

/* Once the windows or their steps have been used up they are used again, each time moved to another place. */
static uint32_t fill_from_windows(const struct nest *nest, const struct execution *execution,
                                  const struct warp *warp, uint64_t extent, uint64_t *offsets)
{
    const struct scatter *scatter = execution->scatter;
    struct position position = position_of(nest, &nest->accesses.items[execution->access], execution);
    uint32_t count = 0, width = scatter->windows.items[0].lanes;
    for (uint64_t lane = 0; lane < warp->lanes; lane++) {
        uint64_t place = warp->number * nest->target->warp_width + lane, turn = place / width;
        const struct scatter_window *window = &scatter->windows.items[turn % scatter->windows.count];
        uint32_t source = (uint32_t)(place % width % window->lanes), steps = scatter_steps(window, source);
        if (steps == 0)
            continue;
        uint64_t seed = (turn / scatter->windows.count << 32) + position.draw / WINDOW_STEPS;
        uint64_t moved = scramble(seed) % extent / SHIFT_ALIGNMENT * SHIFT_ALIGNMENT;
        uint64_t offset = (uint64_t)window->offsets[(size_t)source * WINDOW_STEPS + position.draw % steps];
        offsets[count++] = (offset + moved + position.serial) % extent;
    }
    return count;
}

static void interleave(const struct nest *nest, const struct nest_array *array, const struct warp *warp,
                       struct request *request)
{
    uint64_t elements = whole(fmax(array->bytes, array->private_bytes)) / request->width + 1;
    for (uint32_t lane = 0; lane < request->lanes; lane++) {
        uint64_t element = warp->number * elements + request->addresses[lane] / request->width % elements;
        request->addresses[lane] = (element * nest->target->warp_width + lane) * request->width;
    }
}

void addresses_fill(const struct nest *nest, const struct execution *execution, const struct warp *warp,
                    struct request *request)
{
    const struct nest_access *access = &nest->accesses.items[execution->access];
    const struct nest_array *array = &nest->arrays.items[access->array];
    uint64_t room = UINT64_C(1) << ARRAY_SHIFT, extent = array->bytes > 0 ? whole(array->bytes) : room;
    request->width = access->width;
    request->lanes = execution->scatter->windows.count
                         ? fill_from_windows(nest, execution, warp, extent, request->addresses)
                         : fill_from_pattern(nest, execution, warp, extent, request->addresses);
    if (array->private_bytes > 0)
        interleave(nest, array, warp, request);
    for (uint32_t lane = 0; lane < request->lanes; lane++)
        request->addresses[lane] = access->array % ARRAY_PLACES * room + request->addresses[lane] % room;
}
