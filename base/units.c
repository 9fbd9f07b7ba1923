#include "base/units.h"

#include "base/prefix.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_LIMIT = 64, EXPONENT_LIMIT = 9999 };

static const struct {
    const char *kind, *base, *units;
} quantities[QUANTITY_COUNT] = {
    [QUANTITY_NUMBER] = {"a plain number", "", "no unit"},
    [QUANTITY_RATIO] = {"a ratio", "", "no unit, or %"},
    [QUANTITY_SECONDS] = {"a time", "seconds", "s, ms, us or ns"},
    [QUANTITY_HERTZ] = {"a frequency", "hertz", "Hz, kHz, MHz or GHz"},
    [QUANTITY_BYTES] = {"a size", "bytes", "B, kB, MB, GB, TB, KiB, MiB, GiB or TiB"},
    [QUANTITY_BYTES_PER_SECOND] = {"a bandwidth", "bytes per second", "a size per second, such as GB/s"},
    [QUANTITY_CYCLES] = {"a number of cycles", "cycles", "cycles"},
    [QUANTITY_PER_CYCLE] = {"a number per cycle", "operations per cycle", "/cycle"},
    [QUANTITY_BYTES_PER_CYCLE] = {"a size per cycle", "bytes per cycle", "B/cycle"},
    [QUANTITY_FLOPS] = {"a number of operations", "operations", "no unit, or MFLOP, GFLOP, TFLOP or PFLOP"},
    [QUANTITY_FLOPS_PER_SECOND] = {"an arithmetic rate", "operations per second", "GFLOP/s or TFLOP/s"},
    [QUANTITY_WATTS] = {"a power", "watts", "W or kW"},
};

/* One unit is 10^decimal x 2^binary base units. */
struct unit {
    const char *name; /* in lower case */
    enum quantity quantity;
    int decimal, binary;
};

static const struct unit units[] = {
    {"%", QUANTITY_RATIO, -2, 0},
    {"s", QUANTITY_SECONDS, 0, 0},
    {"sec", QUANTITY_SECONDS, 0, 0},
    {"ms", QUANTITY_SECONDS, -3, 0},
    {"us", QUANTITY_SECONDS, -6, 0},
    {"usec", QUANTITY_SECONDS, -6, 0},
    {"\u00b5s", QUANTITY_SECONDS, -6, 0},
    {"\u03bcs", QUANTITY_SECONDS, -6, 0},
    {"ns", QUANTITY_SECONDS, -9, 0},
    {"hz", QUANTITY_HERTZ, 0, 0},
    {"khz", QUANTITY_HERTZ, 3, 0},
    {"mhz", QUANTITY_HERTZ, 6, 0},
    {"ghz", QUANTITY_HERTZ, 9, 0},
    {"b", QUANTITY_BYTES, 0, 0},
    {"byte", QUANTITY_BYTES, 0, 0},
    {"bytes", QUANTITY_BYTES, 0, 0},
    {"kb", QUANTITY_BYTES, 3, 0},
    {"mb", QUANTITY_BYTES, 6, 0},
    {"gb", QUANTITY_BYTES, 9, 0},
    {"tb", QUANTITY_BYTES, 12, 0},
    {"kib", QUANTITY_BYTES, 0, 10},
    {"mib", QUANTITY_BYTES, 0, 20},
    {"gib", QUANTITY_BYTES, 0, 30},
    {"tib", QUANTITY_BYTES, 0, 40},
    {"cycle", QUANTITY_CYCLES, 0, 0},
    {"cycles", QUANTITY_CYCLES, 0, 0},
    {"clk", QUANTITY_CYCLES, 0, 0},
    {"", QUANTITY_NUMBER, 0, 0},
    {"flop", QUANTITY_FLOPS, 0, 0},
    {"mflop", QUANTITY_FLOPS, 6, 0},
    {"gflop", QUANTITY_FLOPS, 9, 0},
    {"tflop", QUANTITY_FLOPS, 12, 0},
    {"pflop", QUANTITY_FLOPS, 15, 0},
    {"gflops", QUANTITY_FLOPS_PER_SECOND, 9, 0},
    {"tflops", QUANTITY_FLOPS_PER_SECOND, 12, 0},
    {"w", QUANTITY_WATTS, 0, 0},
    {"kw", QUANTITY_WATTS, 3, 0},
};

/* digits x 10^exponent. With no decimal mark in it, strtod reads it alike in every locale. */
struct number {
    char digits[TEXT_LIMIT + 1];
    size_t length;
    int exponent;
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* The length of a blank at `text`, the no-break ones of spreadsheets and web pages included. */
static size_t blank_length(const char *text)
{
    static const char *const blanks[] = {" ", "\t", "\u00a0", "\u2009", "\u202f"};
    for (size_t i = 0; i < ARRAY_LENGTH(blanks); i++)
        if (starts_with(text, blanks[i]))
            return strlen(blanks[i]);
    return 0;
}

static size_t take_digits(const char **text, struct number *number)
{
    size_t count = strspn(*text, "0123456789");
    memcpy(number->digits + number->length, *text, count);
    number->length += count;
    *text += count;
    return count;
}

/* The length of a thousands separator at `text`: a mark that exactly three digits follow. */
static size_t separator_length(const char *text)
{
    size_t length = *text == ',' || *text == '_' || *text == '\'' ? 1 : blank_length(text);
    return length && strspn(text + length, "0123456789") == 3 ? length : 0;
}

static void take_exponent(const char **text, struct number *number)
{
    const char *at = *text;
    if ((*at != 'e' && *at != 'E') || !is_digit(at[1 + (at[1] == '-' || at[1] == '+')]))
        return;
    char *end = NULL;
    long exponent = strtol(at + 1, &end, 10);
    number->exponent += (int)fmax(-EXPONENT_LIMIT, fmin(EXPONENT_LIMIT, (double)exponent));
    *text = end;
}

/* A comma groups thousands where it can, and is a decimal mark where it cannot, as in 1,5 and 0,975. */
static bool take_number(const char **text, struct number *number)
{
    if (**text == '-' || **text == '+')
        number->digits[number->length++] = *(*text)++;
    bool zero = **text == '0';
    size_t count = take_digits(text, number);
    bool groups = count >= 1 && count <= 3 && !zero, grouped_by_comma = false;
    while (groups && separator_length(*text)) {
        grouped_by_comma = grouped_by_comma || **text == ',';
        *text += separator_length(*text);
        take_digits(text, number);
    }
    if (**text == '.' || (**text == ',' && !grouped_by_comma && is_digit((*text)[1]))) {
        ++*text;
        size_t decimals = take_digits(text, number);
        number->exponent = -(int)decimals;
        count += decimals;
    }
    take_exponent(text, number);
    return count > 0;
}

static void copy_without_blanks(const char *text, char *copy)
{
    while (*text)
        if (blank_length(text))
            text += blank_length(text);
        else
            *copy++ = *text++;
    *copy = '\0';
}

static const struct unit *find_simple_unit(const char *name, size_t length)
{
    char lower[TEXT_LIMIT + 1] = {0};
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]);
    for (size_t i = 0; i < ARRAY_LENGTH(units); i++)
        if (strcmp(units[i].name, lower) == 0)
            return &units[i];
    return NULL;
}

/* QUANTITY_COUNT where no value is given in such a unit. */
static enum quantity quotient(enum quantity above, const struct unit *below)
{
    if (below->quantity == QUANTITY_SECONDS && below->decimal == 0 && above == QUANTITY_BYTES)
        return QUANTITY_BYTES_PER_SECOND;
    if (below->quantity == QUANTITY_SECONDS && below->decimal == 0 && above == QUANTITY_FLOPS)
        return QUANTITY_FLOPS_PER_SECOND;
    if (below->quantity == QUANTITY_CYCLES && above == QUANTITY_BYTES)
        return QUANTITY_BYTES_PER_CYCLE;
    return below->quantity == QUANTITY_CYCLES && above == QUANTITY_NUMBER ? QUANTITY_PER_CYCLE
                                                                          : QUANTITY_COUNT;
}

static bool find_unit(const char *name, struct unit *unit)
{
    size_t length = strcspn(name, "/");
    const struct unit *above = find_simple_unit(name, length);
    if (!above)
        return false;
    *unit = *above;
    if (!name[length])
        return true;
    const struct unit *below = find_simple_unit(name + length + 1, strlen(name + length + 1));
    unit->quantity = below ? quotient(above->quantity, below) : QUANTITY_COUNT;
    return unit->quantity != QUANTITY_COUNT;
}

/* "Gb/s" is gigabits to some and a slip to others. "gb/s" is only lower case. */
static bool may_mean_bits(const char *name)
{
    size_t length = strcspn(name, "/");
    return length >= 2 && name[0] >= 'A' && name[0] <= 'Z' && name[length - 1] == 'b';
}

static bool read_unit(const char *text, enum quantity quantity, struct unit *unit, struct error *error)
{
    char name[TEXT_LIMIT + 1] = {0};
    copy_without_blanks(text, name);
    if (!find_unit(name, unit))
        error_set(error, "unknown unit '%s'", name);
    else if (name[0] && unit->quantity != quantity)
        error_set(error, "'%s' is the unit of %s, but %s is needed", name, quantities[unit->quantity].kind,
                  quantities[quantity].kind);
    else if (may_mean_bits(name))
        error_set(error, "'%s' could mean bits or bytes", name);
    else
        return true;
    return error_hint(error, "%s takes %s", quantities[quantity].kind, quantities[quantity].units);
}

bool units_parse(const char *text, enum quantity quantity, double *value, struct error *error)
{
    if (strlen(text) > TEXT_LIMIT)
        return error_set(error, "the value is longer than %d characters", TEXT_LIMIT);
    const char *rest = text;
    while (blank_length(rest))
        rest += blank_length(rest);
    struct number number = {0};
    if (!take_number(&rest, &number) || strpbrk(rest, "0123456789.,")) {
        error_set(error, "'%s' is not %s", text, quantities[quantity].kind);
        return error_hint(error, "write a number such as 1555, 1,555 or 1.555e3, then %s",
                          quantities[quantity].units);
    }
    struct unit unit = {0};
    if (!read_unit(rest, quantity, &unit, error))
        return false;
    char plain[2 * TEXT_LIMIT];
    snprintf(plain, sizeof plain, "%se%d", number.digits, number.exponent + unit.decimal);
    double result = ldexp(strtod(plain, NULL), unit.binary);
    if (!isfinite(result))
        return error_set(error, "'%s' is too large", text);
    *value = result;
    return true;
}

const char *units_format(struct arena *arena, double value, enum quantity quantity, int digits)
{
    static const struct {
        const char *name;
        double size;
    } usual[QUANTITY_COUNT] = {
        [QUANTITY_NUMBER] = {"", 1},
        [QUANTITY_RATIO] = {"", 1},
        [QUANTITY_SECONDS] = {" us", 1e-6},
        [QUANTITY_HERTZ] = {" MHz", 1e6},
        [QUANTITY_BYTES] = {" B", 1},
        [QUANTITY_BYTES_PER_SECOND] = {" GB/s", 1e9},
        [QUANTITY_CYCLES] = {" cycles", 1},
        [QUANTITY_PER_CYCLE] = {" /cycle", 1},
        [QUANTITY_BYTES_PER_CYCLE] = {" B/cycle", 1},
        [QUANTITY_FLOPS] = {" FLOP", 1},
        [QUANTITY_FLOPS_PER_SECOND] = {" TFLOP/s", 1e12},
        [QUANTITY_WATTS] = {" W", 1},
    };
    static const char *const binary[] = {"B", "KiB", "MiB", "GiB"};
    enum { BINARY_STEP = 1024 };
    if (quantity != QUANTITY_BYTES)
        return arena_format(arena, "%.*g%s", digits, value / usual[quantity].size, usual[quantity].name);
    size_t unit = 0;
    for (; value > 0 && fmod(value, BINARY_STEP) == 0 && unit + 1 < ARRAY_LENGTH(binary); unit++)
        value /= BINARY_STEP;
    return arena_format(arena, "%.*g %s", DBL_DIG, value, binary[unit]);
}

const char *units_base_name(enum quantity quantity)
{
    return quantities[quantity].base;
}
