/* The entry points that read Fortran's array descriptors. */
#include "profiler/runtime/abi.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* CFI_cdesc_t of ISO_Fortran_binding.h, as flang lays it out. */
struct descriptor {
    void *base;
    size_t element_bytes;
    int version;
    unsigned char rank;
    signed char type;
    unsigned char attribute, extra;
    struct {
        ptrdiff_t lower_bound, extent, stride;
    } dimensions[];
};

enum { ALLOCATABLE = 2 };   /* CFI_attribute_allocatable */
enum { DERIVED_TYPE = 42 }; /* CFI_type_struct; types that C lacks are negative */

static uint64_t bytes_of(const struct descriptor *array)
{
    uint64_t bytes = array->element_bytes;
    for (int i = 0; i < array->rank; i++)
        bytes *= array->dimensions[i].extent > 0 ? (uint64_t)array->dimensions[i].extent : 0;
    return bytes;
}

void offgauge_allocated_descriptor(uint64_t *counters, uint32_t call, const void *descriptor)
{
    const struct descriptor *array = descriptor;
    offgauge_allocated(counters, call, (uintptr_t)array->base, bytes_of(array));
}

static const struct descriptor *descriptor_at(uintptr_t address)
{
    return (const void *)address; // NOLINT(performance-no-int-to-ptr): see pass/assignments.cpp
}

/* Of an intrinsic type, with no addendum and no allocator of its own. */
static bool is_plain(const struct descriptor *array)
{
    return array && array->base && array->rank && array->type > 0 && array->type != DERIVED_TYPE &&
           !array->extra;
}

static bool are_alike(const struct descriptor *to, const struct descriptor *from)
{
    bool alike = is_plain(to) && is_plain(from) && to->rank == from->rank && to->type == from->type &&
                 to->element_bytes == from->element_bytes;
    for (int i = 0; alike && i < to->rank; i++)
        alike = to->dimensions[i].extent == from->dimensions[i].extent;
    return alike;
}

/* In bytes; 0 unless the elements are evenly spaced. */
static int64_t element_step(const struct descriptor *array)
{
    int64_t step = (int64_t)array->element_bytes, elements = 1;
    for (int i = 0; i < array->rank; elements *= array->dimensions[i++].extent) {
        if (array->dimensions[i].extent > 1 && elements == 1)
            step = array->dimensions[i].stride;
        else if (array->dimensions[i].extent > 1 && array->dimensions[i].stride != step * elements)
            return 0;
    }
    return step;
}

int64_t offgauge_word_step(uintptr_t descriptor, int64_t width)
{
    const struct descriptor *array = descriptor_at(descriptor);
    int64_t step = element_step(array), bytes = (int64_t)array->element_bytes;
    if (bytes % width || step % width)
        return 0;
    return step == bytes ? 1 : bytes == width ? step / width : 0;
}

int64_t offgauge_plain_words(uintptr_t to_descriptor, uintptr_t from_descriptor, int64_t width)
{
    const struct descriptor *to = descriptor_at(to_descriptor), *from = descriptor_at(from_descriptor);
    if (!are_alike(to, from))
        return 0;
    int64_t to_step = offgauge_word_step(to_descriptor, width) * width;
    int64_t from_step = offgauge_word_step(from_descriptor, width) * width;
    int64_t words = (int64_t)bytes_of(to) / width, gap = (intptr_t)to->base - (intptr_t)from->base;
    if (!to_step || !from_step || !words)
        return 0;
    /* The least and the most by which a word of the left side lies above one of the right. */
    int64_t to_reach = to_step * (words - 1), from_reach = from_step * (words - 1);
    int64_t least = gap + (to_reach < 0 ? to_reach : 0) - (from_reach > 0 ? from_reach : 0);
    int64_t most = gap + (to_reach > 0 ? to_reach : 0) - (from_reach < 0 ? from_reach : 0);
    if (least >= width || most <= -width)
        return words;
    if (to_step != from_step || gap % width)
        return 0;
    return gap % to_step == 0 && gap / to_step > 0 ? -words : words;
}

void offgauge_describe_copy(void *copy_descriptor, const void *section_descriptor)
{
    const struct descriptor *section = section_descriptor;
    struct descriptor *copy =
        memcpy(copy_descriptor, section, sizeof *section + section->rank * sizeof *section->dimensions);
    copy->attribute = ALLOCATABLE;
    ptrdiff_t stride = (ptrdiff_t)copy->element_bytes;
    for (int i = 0; i < copy->rank; stride *= copy->dimensions[i++].extent)
        copy->dimensions[i].stride = stride;
}
