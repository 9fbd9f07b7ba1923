#include "validate/calibrate/scan.h"

#include "model/target/entries.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { NUMBER_BYTES = 64, NAME_BYTES = 120 };
static const char blanks[] = " \t";

static size_t copy_number(const char *text, char number[NUMBER_BYTES])
{
    size_t length = isdigit((unsigned char)*text) ? strspn(text, "0123456789.,") : 0;
    if (length && tolower((unsigned char)text[length]) == 'e' &&
        (text[length + 1] == '+' || text[length + 1] == '-'))
        length += 2 + strspn(text + length + 2, "0123456789");
    while (length && !isdigit((unsigned char)text[length - 1]))
        length--;
    snprintf(number, NUMBER_BYTES, "%.*s", (int)length, text);
    return length;
}

/* Versions keep their points wherever decimals have commas, so any comma that must be a decimal mark decides.
 */
static enum decimal_mark mark_of(const char *text)
{
    while (*text) {
        char number[NUMBER_BYTES];
        size_t length = copy_number(text, number);
        if (length && input_decimal_mark(number) == DECIMAL_COMMA)
            return DECIMAL_COMMA;
        text += length ? length : 1;
    }
    return DECIMAL_POINT;
}

static const char *bare(char *line)
{
    line += strspn(line, " \t>#*`|");
    size_t length = strlen(line);
    while (length && strchr(" \t*`|", line[length - 1]))
        length--;
    line[length] = '\0';
    return line;
}

void scan_prepare(struct scan *scan)
{
    scan->text = input_text(scan->arena, scan->contents);
    scan->mark = mark_of(scan->text);
    for (char *rest = arena_string(scan->arena, scan->text); rest;)
        words_add(scan->arena, &scan->lines, bare(strsep(&rest, "\n")));
}

const char *scan_next_line(struct scan *scan)
{
    return (size_t)scan->line < scan->lines.count ? scan->lines.items[scan->line++] : NULL;
}

static bool names_cpu(const char *name)
{
    static const char *const words[] = {" CPU",     "cpu-", "pthread-",       "Xeon",
                                        "Core(TM)", "EPYC", "Core Processor", "llvmpipe"};
    for (size_t i = 0; i < ARRAY_LENGTH(words); i++)
        if (strstr(name, words[i]))
            return true;
    return false;
}

const char *plain_name(struct arena *arena, const char *name)
{
    char *copy = input_trim(arena_format(arena, "%.*s", NAME_BYTES, name));
    if (!target_text_plain(copy, strlen(copy)))
        for (char *letter = copy; *letter; letter++)
            *letter = (char)(*letter >= ' ' && *letter <= '~' ? *letter : '?');
    return copy;
}

static struct survey survey_of(const struct scan *scan, const char *name)
{
    return (struct survey){.tool = scan->tool,
                           .path = scan->path,
                           .device = name,
                           .backend = "",
                           .architecture = "",
                           .cpu = names_cpu(name)};
}

bool scan_device(struct scan *scan, const char *name, bool join)
{
    name = plain_name(scan->arena, name);
    if (join && scan->devices.count && strcmp(scan_current(scan)->device, name) == 0)
        return true;
    if (scan->devices.count == SURVEY_DEVICE_LIMIT)
        return error_at(scan->error, (struct source_position){scan->path, scan->line, 0},
                        "more than %d devices", SURVEY_DEVICE_LIMIT);
    *LIST_PUSH(scan->arena, scan->devices) = survey_of(scan, name);
    return true;
}

struct survey *scan_current(struct scan *scan)
{
    if (!scan->devices.count)
        *LIST_PUSH(scan->arena, scan->devices) = survey_of(scan, "");
    return &scan->devices.items[scan->devices.count - 1];
}

bool scan_add(struct scan *scan, enum figure figure, double value, double bytes)
{
    bool may_be_zero = figure >= FIGURE_COPY_ENGINES && figure <= FIGURE_COOPERATIVE;
    if (!isfinite(value) || value < 0 || (value == 0 && !may_be_zero))
        return true;
    struct survey *survey = scan_current(scan);
    if (survey->findings.count == SURVEY_FINDING_LIMIT)
        return error_at(scan->error, (struct source_position){scan->path, scan->line, 0},
                        "more than %d figures for one device", SURVEY_FINDING_LIMIT);
    *LIST_PUSH(scan->arena, survey->findings) =
        (struct finding){figure, value, bytes > 0 && isfinite(bytes) ? bytes : NAN};
    return true;
}

const char *text_after(const char *text, const char *start)
{
    for (; *start; start++)
        if (*start == ' ')
            text += strspn(text, blanks);
        else if (tolower((unsigned char)*text) == tolower((unsigned char)*start))
            text++;
        else
            return NULL;
    return text + strspn(text, blanks);
}

const char *text_past(const char *text, const char *part)
{
    const char *rest = NULL;
    while (*text && !(rest = text_after(text, part)))
        text++;
    return rest;
}

double scan_number(const struct scan *scan, const char **text)
{
    char number[NUMBER_BYTES];
    size_t length = copy_number(*text, number);
    double value = (double)input_number(number, scan->mark);
    if (!isnan(value))
        *text += length + strspn(*text + length, blanks);
    return value;
}

double unit_size(const char *text, enum quantity quantity)
{
    static const struct {
        enum quantity quantity;
        const char *name;
    } bases[] = {
        {QUANTITY_BYTES_PER_SECOND, "B/s"},
        {QUANTITY_BYTES_PER_SECOND, "Bytes/s"},
        {QUANTITY_BYTES_PER_SECOND, "BPS"},
        {QUANTITY_BYTES_PER_SECOND, "B_per_sec"},
        {QUANTITY_BYTES_PER_SECOND, "bytes_per_sec"},
        {QUANTITY_BYTES, "B"},
        {QUANTITY_HERTZ, "Hz"},
        {QUANTITY_FLOPS_PER_SECOND, "FLOP"},
        {QUANTITY_NUMBER, "OPS"},
        {QUANTITY_NUMBER, "IOPS"},
        {QUANTITY_SECONDS, "s"},
    };
    static const struct {
        const char *name;
        double size;
    } prefixes[] = {{"", 1},        {"k", 1e3},     {"M", 1e6},     {"G", 1e9},     {"T", 1e12},
                    {"Ki", 0x1p10}, {"Mi", 0x1p20}, {"Gi", 0x1p30}, {"Ti", 0x1p40}, {"u", 1e-6}};
    for (size_t i = 0; i < ARRAY_LENGTH(prefixes); i++) {
        const char *rest = text_after(text, prefixes[i].name);
        /* Letter case does not count, so "ms" would be millions of seconds. */
        if (!rest || (quantity == QUANTITY_SECONDS ? prefixes[i].size > 1 : prefixes[i].size < 1))
            continue;
        for (size_t k = 0; k < ARRAY_LENGTH(bases); k++)
            if (bases[k].quantity == quantity && text_after(rest, bases[k].name))
                return prefixes[i].size;
    }
    return NAN;
}

bool scan_fail(struct scan *scan, const char *expected, const char *found)
{
    error_at(scan->error, (struct source_position){scan->path, scan->line, 0}, "expected %s, not '%s'",
             expected, plain_name(scan->arena, found));
    return error_hint(scan->error, "use the output as %s wrote it, or remove this line", scan->tool);
}

bool scan_quantity(struct scan *scan, const char *text, enum quantity quantity, double *value)
{
    const char *unit = text;
    *value = scan_number(scan, &unit);
    if (quantity == QUANTITY_NUMBER)
        return (!isnan(*value) && !isdigit((unsigned char)*unit)) || scan_fail(scan, "a number", text);
    *value *= unit_size(unit, quantity);
    return !isnan(*value) || scan_fail(scan, "a number and its unit", text);
}
