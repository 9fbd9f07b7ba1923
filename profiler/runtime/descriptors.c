/* The entry points that read Fortran's array descriptors. */
#include "profiler/runtime/abi.h"

#include <stdbool.h>
#include <stddef.h>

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

static bool alike_and_contiguous(const struct descriptor *to, const struct descriptor *from)
{
    if (!to->base || !from->base || !to->rank || to->rank != from->rank || to->type != from->type ||
        to->type <= 0 || to->type == DERIVED_TYPE || to->element_bytes != from->element_bytes)
        return false;
    ptrdiff_t stride = (ptrdiff_t)to->element_bytes;
    for (int i = 0; i < to->rank; stride *= to->dimensions[i++].extent)
        if (to->dimensions[i].extent != from->dimensions[i].extent ||
            (to->dimensions[i].extent > 1 &&
             (to->dimensions[i].stride != stride || from->dimensions[i].stride != stride)))
            return false;
    return true;
}

uint64_t offgauge_plain_words(uintptr_t to_descriptor, uintptr_t from_descriptor, uint64_t width)
{
    // NOLINTBEGIN(performance-no-int-to-ptr): as pointers, the pass would take them for results
    const struct descriptor *to = (const void *)to_descriptor, *from = (const void *)from_descriptor;
    // NOLINTEND(performance-no-int-to-ptr)
    if (!alike_and_contiguous(to, from) || to->element_bytes % width)
        return 0;
    uintptr_t a = (uintptr_t)to->base, b = (uintptr_t)from->base;
    uint64_t bytes = bytes_of(to);
    return (a > b ? a - b : b - a) >= bytes ? bytes / width : 0;
}
