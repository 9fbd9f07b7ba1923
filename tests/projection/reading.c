#include "tests/projection/reading.h"

#include <stdlib.h>
#include <string.h>

json_t *member(json_t *json, const char *path)
{
    char *rest = arena_string(&test_arena, path);
    for (const char *key; json && (key = strsep(&rest, "."));)
        json =
            json_is_array(json) ? json_array_get(json, strtoul(key, NULL, 10)) : json_object_get(json, key);
    if (!json)
        fail_test("the report has no %s", path);
    return json;
}

double number_at(json_t *json, const char *path)
{
    assert_true(json_is_number(member(json, path)));
    return json_number_value(member(json, path));
}

json_int_t integer_at(json_t *json, const char *path)
{
    assert_true(json_is_integer(member(json, path)));
    return json_integer_value(member(json, path));
}

const char *string_at(json_t *json, const char *path)
{
    assert_true(json_is_string(member(json, path)));
    return json_string_value(member(json, path));
}

json_t *entry_at_line(json_t *json, const char *path, json_int_t line)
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
