#include "profile/schema.h"
#include "tests/profile/specimen.h"
#include "tests/support/profiles.h"

#include <string.h>

static struct error error;

static void assert_same_struct(const struct stored_field *fields, const char *got, const char *expected);

static void assert_same_value(const struct stored_field *field, const char *got, const char *expected)
{
    if (field->type == STORED_STRUCT) {
        assert_same_struct(field->fields, got, expected);
    } else if (field->type == STORED_STRING) {
        const char *text = *(const char *const *)expected;
        assert_string_equal(*(const char *const *)got, text ? text : "");
    } else {
        assert_memory_equal(got, expected, field->size);
    }
}

static void assert_same_struct(const struct stored_field *fields, const char *got, const char *expected)
{
    for (const struct stored_field *field = fields; field->size; field++) {
        size_t count = field->shape == SHAPE_OPS ? OP_COUNT : 1;
        LIST(const char) left = {got + field->offset, count, 0}, right = {expected + field->offset, count, 0};
        if (field->shape == SHAPE_LIST) {
            memcpy(&left, got + field->offset, sizeof left);
            memcpy(&right, expected + field->offset, sizeof right);
        }
        assert_int_equal(left.count, right.count);
        for (size_t i = 0; i < left.count; i++)
            assert_same_value(field, left.items + i * field->size, right.items + i * field->size);
    }
}

static size_t member_bytes(const struct stored_field *field)
{
    if (field->shape == SHAPE_LIST)
        return sizeof(index_list);
    return field->shape == SHAPE_OPS ? OP_COUNT * field->size : field->size;
}

/* A member that the tables leave out shows as a gap that alignment does not explain. */
static void assert_no_gaps(const struct stored_field *fields, size_t size)
{
    size_t covered = 0, widest = 1;
    for (const struct stored_field *field = fields; field->size; field++)
        covered += member_bytes(field);
    for (const struct stored_field *field = fields; field->size; field++) {
        size_t alignment = field->shape == SHAPE_LIST || field->size > 8 ? 8 : field->size, end = 0;
        for (const struct stored_field *other = fields; other->size; other++)
            if (other->offset < field->offset && other->offset + member_bytes(other) > end)
                end = other->offset + member_bytes(other);
        assert_in_range(field->offset - end, 0, alignment - 1);
        covered += field->offset - end;
        widest = alignment > widest ? alignment : widest;
        if (field->fields)
            assert_no_gaps(field->fields, field->size);
    }
    assert_in_range((size == sizeof(struct node) ? offsetof(struct node, depth) : size) - covered, 0,
                    widest - 1);
}

static void the_tables_cover_every_struct(void **state)
{
    (void)state;
    assert_no_gaps(profile_fields, sizeof(struct profile));
}

static void every_field_comes_back(void **state)
{
    (void)state;
    struct profile saved = specimen();
    assert_true(profile_save(&saved, "saved", &error));
    struct profile profile = loaded_profile("saved");
    assert_same_struct(profile_fields, (const char *)&profile, (const char *)&saved);
    assert_true(profile_save(&profile, "again", &error));
    shell_ok("cmp saved again");
}

static void a_loaded_profile_is_linked(void **state)
{
    (void)state;
    struct profile saved = specimen();
    assert_true(profile_save(&saved, "saved", &error));
    const struct node *nodes = loaded_profile("saved").nodes.items;
    assert_int_equal(nodes[INNER].depth, 2);
    assert_int_equal(nodes[OUTER].children.count, 2);
    assert_int_equal(nodes[OUTER].children.items[1], FOLDED);
    assert_true(nodes[INNER].segments.count == 1 && nodes[INNER].segments.items[0] == 1);
    assert_true(nodes[INNER].accesses.count == 1 && nodes[INNER].accesses.items[0] == 1);
}

static void what_is_not_a_profile_is_refused_with_a_hint(void **state)
{
    (void)state;
    static const struct {
        const char *making, *message;
    } cases[] = {
        {"rm -f file", "No such file"},
        {": >file", "empty"},
        {"echo 'int main(void) { return 0; }' >file", "not an offgauge profile"},
        {"echo '{\"format\": \"offgauge-gpu-run\"}' >file", "measured on a GPU"},
        {"(echo offgauge profile 99; tail -n +2 saved) >file", "format version 99"},
        {"(echo offgauge profile 0; tail -n +2 saved) >file", "damaged"},
        {"(echo offgauge profile 4294967297; tail -n +2 saved) >file", "damaged"},
        {"cat saved saved >file", "damaged"},
        {"truncate -s 2G file", "limit"},
    };
    struct profile profile = specimen();
    assert_true(profile_save(&profile, "saved", &error));
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        shell_ok("%s", cases[i].making);
        assert_false(profile_load(&test_arena, "file", &profile, &error));
        assert_string_equal(error.file, "file");
        assert_contains(error.message, cases[i].message);
        assert_string_not_equal(error.hint, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tables_cover_every_struct),
        cmocka_unit_test(every_field_comes_back),
        cmocka_unit_test(a_loaded_profile_is_linked),
        cmocka_unit_test(what_is_not_a_profile_is_refused_with_a_hint),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
