#include "tests/cluster/reading.h"

#include <string.h>

json_t *report_field(const char *profile, const char *key)
{
    return json_object_get(shell_json("offgauge loops %s --format json", profile), key);
}

static json_t *entry_with(const json_t *entries, const char *key, const char *value)
{
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (strcmp(text_of(json_array_get(entries, i), key), value) == 0)
            return json_array_get(entries, i);
    fail_test("no entry's %s is %s", key, value);
}

json_t *library_call(const char *profile, const char *callee)
{
    return entry_with(report_field(profile, "library_calls"), "callee", callee);
}

json_t *loop_in(const char *profile, const char *function)
{
    return entry_with(report_field(profile, "loops"), "function", function);
}

json_int_t count_of(const json_t *object, const char *key)
{
    if (!json_is_integer(json_object_get(object, key)))
        fail_test("%s is not a count", key);
    return json_integer_value(json_object_get(object, key));
}

const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
