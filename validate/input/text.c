#include "validate/input/text.h"

#include <ctype.h>
#include <iconv.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_LIMIT = 48, GROUP_DIGITS = 3 };
static const char digits[] = "0123456789";

static bool begins_with(struct bytes contents, const char *start)
{
    return contents.size >= strlen(start) && memcmp(contents.data, start, strlen(start)) == 0;
}

struct bytes input_utf8(struct arena *arena, struct bytes contents)
{
    if (!begins_with(contents, "\xff\xfe") && !begins_with(contents, "\xfe\xff"))
        return contents;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return contents;
    size_t left = contents.size, room = 2 * contents.size;
    char *from = (char *)contents.data, *text = arena_alloc(arena, room, 1), *to = text;
    bool whole = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    iconv_close(converter);
    return whole ? (struct bytes){text, (size_t)(to - text)} : contents;
}

/* The length of a terminal's colour code at the start; 0 if there is none. */
static size_t colour_length(struct bytes contents)
{
    size_t length = strlen("\x1b[");
    if (!begins_with(contents, "\x1b["))
        return 0;
    while (length < contents.size &&
           (isdigit((unsigned char)contents.data[length]) || contents.data[length] == ';'))
        length++;
    return length < contents.size && contents.data[length] == 'm' ? length + 1 : 0;
}

char *input_text(struct arena *arena, struct bytes contents)
{
    static const char *const replacements[][2] = {
        {"\r\n", "\n"}, {"\r", "\n"}, {"\xef\xbb\xbf", ""}, {"\u00a0", " "}, {"\u202f", " "}};
    contents = input_utf8(arena, contents);
    char *text = arena_alloc(arena, contents.size + 1, 1), *end = text;
    while (contents.size) {
        size_t length = 1, i = isprint((unsigned char)*contents.data) ? ARRAY_LENGTH(replacements) : 0;
        while (i < ARRAY_LENGTH(replacements) && !begins_with(contents, replacements[i][0]))
            i++;
        if (i < ARRAY_LENGTH(replacements)) {
            end = stpcpy(end, replacements[i][1]);
            length = strlen(replacements[i][0]);
        } else if (*contents.data == '\x1b' && colour_length(contents)) {
            length = colour_length(contents);
        } else {
            *end++ = (char)(*contents.data ? *contents.data : '?');
        }
        contents = (struct bytes){contents.data + length, contents.size - length};
    }
    return text;
}

char *input_trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    text[length] = '\0';
    return text;
}

bool input_label_is(const char *text, const char *label)
{
    for (;; text++, label++) {
        while (*text && *text != '(' && !isalnum((unsigned char)*text))
            text++;
        while (*label && !isalnum((unsigned char)*label))
            label++;
        if (!*text || *text == '(')
            return !*label;
        if (tolower((unsigned char)*text) != tolower((unsigned char)*label))
            return false;
    }
}

static size_t copy_digits(const char **from, char **to)
{
    size_t count = strspn(*from, digits);
    *to = mempcpy(*to, *from, count);
    *from += count;
    return count;
}

/* Rewrites the text as strtold reads it, given its decimal mark. */
static bool make_plain(const char *text, char decimal, char plain[NUMBER_LIMIT + 1])
{
    if (strnlen(text, NUMBER_LIMIT + 1) > NUMBER_LIMIT)
        return false;
    if (*text == '-' || *text == '+')
        *plain++ = *text++;
    bool zero = *text == '0';
    size_t count = copy_digits(&text, &plain);
    while (count && count <= GROUP_DIGITS && !zero && *text && *text != decimal && strchr(",. '", *text)) {
        text++;
        if (copy_digits(&text, &plain) != GROUP_DIGITS)
            return false;
    }
    if (*text == decimal) {
        *plain++ = '.';
        text++;
        count += copy_digits(&text, &plain);
    }
    if (*text == 'e' || *text == 'E') {
        *plain++ = *text++;
        if (*text == '-' || *text == '+')
            *plain++ = *text++;
        if (!copy_digits(&text, &plain))
            return false;
    }
    *plain = '\0';
    return count && !*text;
}

enum decimal_mark input_decimal_mark(const char *text)
{
    char plain[NUMBER_LIMIT + 1];
    bool point = make_plain(text, '.', plain), comma = make_plain(text, ',', plain);
    return point == comma ? DECIMAL_UNSURE : point ? DECIMAL_POINT : DECIMAL_COMMA;
}

long double input_number(const char *text, enum decimal_mark mark)
{
    char plain[NUMBER_LIMIT + 1];
    enum decimal_mark own = input_decimal_mark(text);
    mark = own == DECIMAL_UNSURE ? mark : own;
    if ((mark == DECIMAL_UNSURE && strchr(text, ',')) ||
        !make_plain(text, mark == DECIMAL_COMMA ? ',' : '.', plain))
        return NAN;
    long double value = strtold(plain, NULL);
    return isfinite((double)value) ? value : NAN;
}
