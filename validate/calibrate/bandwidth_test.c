/* The CUDA sample bandwidthTest: its tables, and the lines that it prints for --csv. */
#include "validate/calibrate/scan.h"

#include <math.h>
#include <string.h>

enum way { TO_DEVICE, FROM_DEVICE, WITHIN_DEVICE, WAY_COUNT };

static const char *const titles[WAY_COUNT] = {"Host to Device Bandwidth", "Device to Host Bandwidth",
                                              "Device to Device Bandwidth"};
static const char *const tags[WAY_COUNT] = {"bandwidthTest-H2D", "bandwidthTest-D2H", "bandwidthTest-D2D"};

struct section {
    const char *device;
    enum way way; /* WAY_COUNT outside a section */
    bool pageable;
    double unit; /* NAN outside a table */
};

static bool add_copy(struct scan *scan, const struct section *section, double bytes, double rate)
{
    static const enum figure figures[WAY_COUNT][2] = {{FIGURE_PINNED_IN, FIGURE_PAGEABLE_IN},
                                                      {FIGURE_PINNED_OUT, FIGURE_PAGEABLE_OUT},
                                                      {FIGURE_DRIVER_COPY, FIGURE_DRIVER_COPY}};
    return scan_device(scan, section->device, true) &&
           scan_add(scan, figures[section->way][section->pageable], rate,
                    section->way == WITHIN_DEVICE ? 2 * bytes : bytes);
}

static bool check_one_device(struct scan *scan, const char *count)
{
    if (!count || !(scan_number(scan, &count) > 1))
        return true;
    error_at(scan->error, (struct source_position){scan->path, scan->line, 0},
             "these rates are the sum of several devices'");
    return error_hint(scan->error, "run bandwidthTest with --device=0");
}

static bool read_csv_line(struct scan *scan, const char *line, struct section section)
{
    const char *rate_text = text_past(line, "Bandwidth ="), *size_text = text_past(line, "Size =");
    double rate = NAN, bytes = NAN;
    section.pageable = text_past(line, "-Page");
    if (!rate_text || !size_text)
        return scan_fail(scan, "a bandwidth and a size", line);
    return check_one_device(scan, text_past(line, "NumDevsUsed =")) &&
           scan_quantity(scan, rate_text, QUANTITY_BYTES_PER_SECOND, &rate) &&
           scan_quantity(scan, size_text, QUANTITY_BYTES, &bytes) &&
           add_copy(scan, &section, bytes, text_past(rate_text, "MB/s") ? rate * (0x1p20 / 1e6) : rate);
}

static bool read_table_line(struct scan *scan, const char *line, struct section *section)
{
    const char *unit = text_past(line, "Bandwidth (");
    if (unit) {
        /* Builds that print MB/s count in units of 2^20. */
        section->unit = text_after(unit, "MB/s") ? 0x1p20 : unit_size(unit, QUANTITY_BYTES_PER_SECOND);
        return !isnan(section->unit) || scan_fail(scan, "a unit such as GB/s", unit);
    }
    section->pageable = section->pageable || text_after(line, "PAGEABLE");
    const char *rest = line;
    double bytes = scan_number(scan, &rest), rate = scan_number(scan, &rest);
    if (!isnan(rate) && !*rest)
        return add_copy(scan, section, bytes, rate * section->unit);
    if (*line && !isnan(section->unit))
        section->way = WAY_COUNT;
    return true;
}

static bool read_line(struct scan *scan, const char *line, struct section *section)
{
    const char *rest = text_after(line, "Device");
    if (rest && !isnan(scan_number(scan, &rest)) && (rest = text_after(rest, ":")) && *rest != '"') {
        section->device = arena_format(scan->arena, "%.*s", (int)strcspn(rest, ",;\t\""), rest);
        return true;
    }
    for (enum way way = 0; way < WAY_COUNT; way++) {
        struct section next = {section->device, way, false, NAN};
        if (text_after(line + (*line == '"'), tags[way]))
            return read_csv_line(scan, line, next);
        if ((rest = text_after(line, titles[way]))) {
            *section = next;
            return check_one_device(scan, text_after(rest, ","));
        }
    }
    return section->way == WAY_COUNT || read_table_line(scan, line, section);
}

bool scan_bandwidth_test(struct scan *scan)
{
    struct section section = {"", WAY_COUNT, false, NAN};
    for (const char *line; (line = scan_next_line(scan));)
        if (!read_line(scan, line, &section))
            return false;
    if (strstr(scan->text, "CUDA Bandwidth Test"))
        scan_current(scan);
    return true;
}
