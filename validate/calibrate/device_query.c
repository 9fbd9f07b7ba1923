/* The CUDA sample deviceQuery. */
#include "validate/calibrate/scan.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *label;
    enum figure figure;
} values[] =
    {
        {"GPU Max Clock rate:", FIGURE_TOP_CLOCK},
        {"GPU Clock rate:", FIGURE_TOP_CLOCK},
        {"Memory Clock rate:", FIGURE_MEMORY_CLOCK},
        {"Memory Bus Width:", FIGURE_BUS_BITS},
        {"L2 Cache Size:", FIGURE_L2_SIZE},
        {"Total shared memory per multiprocessor:", FIGURE_UNIT_SHARED},
        {"Warp size:", FIGURE_WARP_WIDTH},
        {"Maximum number of threads per multiprocessor:", FIGURE_UNIT_THREADS},
        {"Maximum number of threads per block:", FIGURE_BLOCK_THREADS},
},
  flags[] = {
      {"Integrated GPU sharing Host Memory:", FIGURE_INTEGRATED},
      {"Supports Cooperative Kernel Launch:", FIGURE_COOPERATIVE},
};

static bool add_value(struct scan *scan, enum figure figure, const char *text)
{
    double value = NAN;
    return scan_quantity(scan, text, figure_kinds[figure].quantity, &value) &&
           scan_add(scan, figure, value, NAN);
}

/* "(108) Multiprocessors, (064) CUDA Cores/MP". A build that is older than the card gives -1 for its cores.
 */
static bool read_units(struct scan *scan, const char *line, const char *rest)
{
    const char *lanes = text_past(rest, "(");
    return add_value(scan, FIGURE_UNITS, text_after(line, "(")) &&
           (!lanes || scan_add(scan, FIGURE_FP32_LANES, scan_number(scan, &lanes), NAN));
}

static bool read_capability(struct scan *scan, const char *text)
{
    size_t major = strspn(text, "0123456789");
    if (!major || !text[major] || strspn(text + major + 1, "0123456789") != 1)
        return scan_fail(scan, "a version such as 8.6", text);
    scan_current(scan)->architecture =
        arena_format(scan->arena, "sm_%.*s%c", (int)major, text, text[major + 1]);
    return true;
}

static bool read_line(struct scan *scan, const char *line)
{
    const char *rest = NULL;
    for (size_t i = 0; i < ARRAY_LENGTH(values); i++)
        if ((rest = text_after(line, values[i].label)))
            return add_value(scan, values[i].figure, rest);
    for (size_t i = 0; i < ARRAY_LENGTH(flags); i++)
        if ((rest = text_after(line, flags[i].label)) && (text_after(rest, "Yes") || text_after(rest, "No")))
            return scan_add(scan, flags[i].figure, text_after(rest, "Yes") != NULL, NAN);
    if (*line == '(' && (rest = text_past(line, ") Multiprocessors")))
        return read_units(scan, line, rest);
    if ((rest = text_after(line, "CUDA Capability Major/Minor version number:")))
        return read_capability(scan, rest);
    /* Its "MBytes" are rounded, and are MiB. */
    if ((rest = text_after(line, "Total amount of global memory:")))
        return text_past(rest, "(") ? add_value(scan, FIGURE_MEMORY_SIZE, text_past(rest, "("))
                                    : scan_fail(scan, "a count of bytes in brackets", rest);
    if ((rest = text_after(line, "Concurrent copy and kernel execution:")) &&
        (rest = text_past(rest, "with")))
        return add_value(scan, FIGURE_COPY_ENGINES, rest);
    return true;
}

bool scan_device_query(struct scan *scan)
{
    for (const char *line; (line = scan_next_line(scan));) {
        const char *rest = text_after(line, "Device");
        if (rest && !isnan(scan_number(scan, &rest)) && (rest = text_after(rest, ": \""))) {
            if (!scan_device(scan, arena_format(scan->arena, "%.*s", (int)strcspn(rest, "\""), rest), false))
                return false;
        } else if (scan->devices.count && !read_line(scan, line)) {
            return false;
        }
    }
    if (!scan->devices.count && strstr(scan->text, "CUDA Device Query"))
        scan_current(scan);
    return true;
}
