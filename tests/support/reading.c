#include "tests/support/reading.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static json_t *item_of(const json_t *array, const char *word)
{
    if (isdigit((unsigned char)*word))
        return json_array_get(array, strtoul(word, NULL, 10));
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *item = json_array_get(array, i), *key = json_object_get(item, "key");
        const char *name = json_string_value(key ? key : json_object_get(item, "name"));
        if (name && strcmp(name, word) == 0)
            return item;
    }
    return NULL;
}

json_t *member_if_any(const json_t *json, const char *path)
{
    char *rest = arena_string(&test_arena, path);
    json_t *found = NULL;
    for (const char *word; (word = strsep(&rest, ".")); json = found)
        found = json_is_array(json) ? item_of(json, word) : json_object_get(json, word);
    return found;
}

json_t *member(const json_t *json, const char *path)
{
    json_t *found = member_if_any(json, path);
    if (!found)
        fail_test("the report has no %s", path);
    return found;
}

double number_at(const json_t *json, const char *path)
{
    if (!json_is_number(member(json, path)))
        fail_test("%s is not a number", path);
    return json_number_value(member(json, path));
}

json_int_t integer_at(const json_t *json, const char *path)
{
    if (!json_is_integer(member(json, path)))
        fail_test("%s is not an integer", path);
    return json_integer_value(member(json, path));
}

const char *string_at(const json_t *json, const char *path)
{
    const char *text = json_string_value(member(json, path));
    if (!text)
        fail_test("%s is not text", path);
    return text;
}

json_t *entry_with(const json_t *entries, const char *key, const char *value)
{
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *text = json_string_value(member_if_any(json_array_get(entries, i), key));
        if (text && strcmp(text, value) == 0)
            return json_array_get(entries, i);
    }
    fail_test("no entry's %s is %s", key, value);
}

json_t *entry_at_line(const json_t *json, const char *path, json_int_t line)
{
    json_t *entries = member(json, path);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (integer_at(json_array_get(entries, i), "line") == line)
            return json_array_get(entries, i);
    fail_test("%s has nothing at line %lld", path, line);
}

void assert_fits_terminal(const char *text)
{
    size_t width = 0;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        width = *byte == '\n' ? 0 : width + ((*byte & 0xc0) != 0x80);
        if (width > 100 || (*byte < ' ' && *byte != '\n'))
            fail_test("a line is too wide or holds a control character:\n%s", text);
    }
}

const char *unwrapped(const char *text)
{
    char *joined = arena_string(&test_arena, text), *end = joined;
    while (*text) {
        size_t spaces = strspn(text, " \n");
        *end++ = (char)(spaces ? ' ' : *text);
        text += spaces ? spaces : 1;
    }
    *end = '\0';
    return joined;
}
