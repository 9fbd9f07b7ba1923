/* The profiles in stored/ were written by earlier releases, and must go on opening whole. Never write them
 * again. */
#include "profile/schema.h"
#include "profile/store.h"
#include "tests/profile/specimen.h"

#include <string.h>

#define VERSION_1 SOURCE_DIR "/tests/profile/stored/version-1"

/* Enumerations are stored by value, so one that gains a value anywhere but at its end misreads old files. */
_Static_assert(OP_LOAD == 31 && ACCESS_ESCAPE_READ == 4 && UPDATE_POSITION == 8 && EFFECT_BLAS == 5,
               "renumbered");
_Static_assert(STORAGE_FOREIGN == 3 && SHARING_ATOMIC == 3 && PARALLELISM_SEQUENTIAL == 4, "renumbered");
_Static_assert(EVIDENCE_PROVEN == 2 && CAUSE_UNTRACED == 12 && SCALING_DOUBTFUL == 3, "renumbered");
_Static_assert(CPU_MARKED == 3 && COUNTER_DRAM_BYTES == 7 && COUNTING_CHECK == 2, "renumbered");

/* All that its tables had, not counting structs. */
enum { VERSION_1_FIELDS = 139 };

typedef LIST(const struct stored_field *) field_list;

static void note_field(field_list *seen, const struct stored_field *field)
{
    LIST_EACH (known, *seen)
        if (*known == field)
            return;
    *LIST_PUSH(&test_arena, *seen) = field;
}

static void compare_struct(const struct stored_field *fields, const char *old, const char *now,
                           field_list *seen);

/* A field that the old file lacks is zero or empty there. Notes the others. */
static void compare_value(const struct stored_field *field, const char *old, const char *now,
                          field_list *seen)
{
    static const char zeros[sizeof(uint64_t)];
    if (field->type == STORED_STRUCT) {
        compare_struct(field->fields, old, now, seen);
    } else if (field->type == STORED_STRING && **(const char *const *)old) {
        assert_string_equal(*(const char *const *)old, *(const char *const *)now);
        note_field(seen, field);
    } else if (field->type != STORED_STRING && memcmp(old, zeros, field->size) != 0) {
        assert_memory_equal(old, now, field->size);
        note_field(seen, field);
    }
}

static void compare_struct(const struct stored_field *fields, const char *old, const char *now,
                           field_list *seen)
{
    for (const struct stored_field *field = fields; field->size; field++) {
        size_t count = field->shape == SHAPE_OPS ? OP_COUNT : 1;
        LIST(const char) left = {old + field->offset, count, 0}, right = {now + field->offset, count, 0};
        if (field->shape == SHAPE_LIST) {
            memcpy(&left, old + field->offset, sizeof left);
            memcpy(&right, now + field->offset, sizeof right);
        }
        assert_true(!left.count || left.count == right.count);
        for (size_t i = 0; i < left.count; i++)
            compare_value(field, left.items + i * field->size, right.items + i * field->size, seen);
    }
}

static void every_field_of_version_1_keeps_its_value(void **state)
{
    (void)state;
    struct profile old, now = specimen();
    struct error error;
    field_list seen = {0};
    if (!profile_load(&test_arena, VERSION_1 "/specimen.profile", &old, &error))
        fail_test("%s", error.message);
    compare_struct(profile_fields, (const char *)&old, (const char *)&now, &seen);
    assert_int_equal(seen.count, VERSION_1_FIELDS);
}

static void real_profiles_of_version_1_give_the_same_counts(void **state)
{
    (void)state;
    static const char *const names[] = {"sparse", "regions"};
    for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
        const char *path = arena_format(&test_arena, "'" VERSION_1 "'/%s", names[i]), *key = NULL;
        json_t *then = shell_json("cat %s.json", path), *value = NULL;
        json_t *loops = json_object_get(shell_json("offgauge loops %s.profile --format json", path), "loops");
        assert_int_equal(json_array_size(loops), json_array_size(then));
        for (size_t loop = 0; loop < json_array_size(then); loop++)
            json_object_foreach(
                json_array_get(then, loop), key,
                value) if (!json_equal(value, json_object_get(json_array_get(loops, loop), key)))
                fail_test("%s of entry %zu of %s has changed", key, loop, names[i]);
        json_t *projections = json_object_get(
            shell_json("offgauge project %s.profile -t h100 --format json", path), "projections");
        assert_true(json_array_size(json_object_get(json_array_get(projections, 0), "kernels")) > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_version_1_keeps_its_value),
        cmocka_unit_test(real_profiles_of_version_1_give_the_same_counts),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
