#include "report/text.h"

#include <math.h>
#include <string.h>

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

size_t utf8_length(const char *text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char first = (unsigned char)text[0];
    if (first < 0x80)
        return 1;
    if (first < 0xc0 || first >= 0xf8)
        return 0;
    size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    uint32_t code = first & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!continues_character(text[i]))
            return 0;
        code = code << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= smallest[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

static bool is_control(const char *character)
{
    unsigned char first = (unsigned char)character[0];
    return first < 0x20 || first == 0x7f || (first == 0xc2 && (unsigned char)character[1] < 0xa0);
}

const char *text_printable(struct arena *arena, const char *text)
{
    char *printable = arena_alloc(arena, strlen(text) + 1, 4), *end = printable;
    while (*text) {
        size_t length = utf8_length(text);
        if (length && !is_control(text)) {
            end = mempcpy(end, text, length);
            text += length;
        } else {
            end += snprintf(end, sizeof "\\xff", "\\x%02x", (unsigned char)*text++);
        }
    }
    return printable;
}

size_t text_width(const char *text)
{
    size_t width = 0;
    for (; *text; text++)
        width += !continues_character(*text);
    return width;
}

static const char *skip_characters(const char *text, size_t count)
{
    for (; *text && count; count--)
        do
            text++;
        while (continues_character(*text));
    return text;
}

const char *text_shortened(struct arena *arena, const char *text, size_t width)
{
    size_t full = text_width(text);
    if (full <= width)
        return text;
    size_t head = (width - 3) / 2, tail = width - 3 - head;
    return arena_format(arena, "%.*s...%s", (int)(skip_characters(text, head) - text), text,
                        skip_characters(text, full - tail));
}

/* Whether the space stands between a figure and its unit. */
static bool binds_unit(const char *space)
{
    static const char *const units[] = {"ns", "us", "ms", "s", "B", "kB", "MB", "GB", "TB"};
    size_t length = strcspn(space + 1, " .,;:)");
    for (size_t i = 0; i < ARRAY_LENGTH(units) && space[-1] >= '0' && space[-1] <= '9'; i++)
        if (length == strlen(units[i]) && strncmp(space + 1, units[i], length) == 0)
            return true;
    return false;
}

/* A word that is wider than the room is broken. */
static const char *line_end(const char *text, size_t room)
{
    const char *limit = skip_characters(text, room);
    if (!*limit)
        return limit;
    for (const char *space = limit; space > text; space--)
        if (*space == ' ' && !binds_unit(space))
            return space;
    return limit;
}

void text_wrap(FILE *stream, const char *text, size_t at, size_t indent)
{
    for (;; at = indent) {
        const char *end = line_end(text, at < TEXT_COLUMNS ? TEXT_COLUMNS - at : 1);
        fprintf(stream, "%.*s\n", (int)(end - text), text);
        text = end + strspn(end, " ");
        if (!*text)
            return;
        fprintf(stream, "%*s", (int)indent, "");
    }
}

void text_paragraph(struct arena *arena, FILE *stream, const char *lead, const char *text)
{
    fputs(lead, stream);
    text_wrap(stream, text_printable(arena, text), text_width(lead), text_width(lead));
}

static const char *three_digits(struct arena *arena, double value)
{
    int decimals = value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
    return arena_format(arena, "%.*f", decimals, value);
}

/* Each unit is a thousand times the one before. */
static const char *scaled(struct arena *arena, double value, const char *const *units)
{
    if (!isfinite(value))
        return "unknown";
    if (value == 0)
        return "0";
    for (; value >= 999.5 && units[1]; units++)
        value /= 1000;
    return arena_format(arena, "%s %s", three_digits(arena, value), *units);
}

const char *text_seconds(struct arena *arena, double seconds)
{
    return scaled(arena, seconds * 1e9, (const char *const[]){"ns", "us", "ms", "s", NULL});
}

const char *text_seconds_range(struct arena *arena, double low_seconds, double high_seconds)
{
    const char *low = text_seconds(arena, low_seconds), *high = text_seconds(arena, high_seconds);
    if (isnan(low_seconds) || strcmp(low, high) == 0)
        return low;
    const char *low_unit = strchrnul(low, ' ');
    int shown = (int)(strcmp(low_unit, strchrnul(high, ' ')) == 0 ? (size_t)(low_unit - low) : strlen(low));
    return arena_format(arena, "%.*s-%s", shown, low, high);
}

const char *text_bytes(struct arena *arena, double bytes)
{
    if (bytes > 0 && bytes < 999.5)
        return arena_format(arena, "%.0f B", bytes);
    return scaled(arena, bytes, (const char *const[]){"B", "kB", "MB", "GB", "TB", "PB", "EB", NULL});
}

const char *text_factor(struct arena *arena, double factor)
{
    if (!isfinite(factor))
        return "unknown";
    return factor < 0.01 ? "<0.01x" : arena_format(arena, "%sx", three_digits(arena, factor));
}

const char *text_percent(struct arena *arena, double share)
{
    if (!isfinite(share))
        return "unknown";
    return share > 0 && share < 0.005 ? "<1%" : arena_format(arena, "%.0f%%", 100 * share);
}

const char *text_count(struct arena *arena, double count)
{
    count = round(count);
    if (count < 1000)
        return arena_format(arena, "%.0f", count);
    if (count < 1e6)
        return arena_format(arena, "%.0f,%03.0f", floor(count / 1000), fmod(count, 1000));
    return scaled(arena, count / 1e6, (const char *const[]){"M", "G", "T", "P", "E", NULL});
}

const char *text_counted(struct arena *arena, double count, const char *one, const char *many)
{
    return arena_format(arena, "%s %s", text_count(arena, count), round(count) == 1 ? one : many);
}

const char *text_join(struct arena *arena, const char *list, const char *separator, const char *item)
{
    return *list ? arena_format(arena, "%s%s%s", list, separator, item) : item;
}
