#include "model/target/fields.h"
#include "tests/kernel/fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void the_main_targets_match_their_data_sheets(void **state)
{
    (void)state;
    static const struct {
        const char *short_name, *name;
        double fp64_flops, dram_bandwidth;
        bool integrated;
    } cases[] = {
        {"gen9", "gen9-gt2", 96 * 1.15e9, 38.4e9, true},
        {"a100", "a100-sxm4-80gb", 9.7e12, 2039e9, false},
        {"H100", "h100-sxm5", 33.5e12, 3352e9, false},
        {"7900xtx", "rx7900xtx", 0.96e12, 960e9, false},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct target target = load_target(cases[i].short_name, NULL);
        assert_string_equal(target.name, cases[i].name);
        assert_near(2 * target.fp64_lanes * target.compute_units * target.clock, cases[i].fp64_flops, 0.01);
        assert_near(target.dram_bandwidth, cases[i].dram_bandwidth, 0);
        assert_int_equal(target.integrated, cases[i].integrated);
    }
}

static void no_sustained_rate_is_above_its_peak(void **state)
{
    (void)state;
    for (const struct builtin_target *builtin = builtin_targets; builtin->name; builtin++) {
        struct target target = load_target(builtin->name, NULL);
        double cycles = target.compute_units * target.clock;
        assert_near(2 * target.fp64_lanes * cycles, target.peak_fp64, 0.01);
        assert_true(2 * target.fp32_lanes * cycles <= 1.01 * target.peak_fp32);
        assert_true(target.gemm_fp64 <= fmax(target.peak_fp64, target.matrix_fp64));
        assert_true(target.gemm_fp32 <= target.peak_fp32);
        assert_false(target.gemm_tf32 > target.matrix_tf32 || target.gemm_fp16 > target.matrix_fp16 ||
                     target.gemm_bf16 > target.matrix_bf16);
        assert_true(target.board_power > 0);
    }
}

static void each_is_listed_and_gives_a_source_for_every_value(void **state)
{
    (void)state;
    json_t *listed = json_object_get(shell_json("offgauge targets --format json"), "targets");
    const char *text = shell_ok("offgauge targets").out;
    assert_int_equal(json_array_size(listed),
                     strtoul(shell_ok("ls \"$SOURCE_DIR\"/targets | wc -l").out, NULL, 10));
    for (size_t i = 0; builtin_targets[i].name; i++) {
        struct target target = load_target(builtin_targets[i].name, NULL);
        assert_string_equal(json_string_value(json_object_get(json_array_get(listed, i), "name")),
                            builtin_targets[i].name);
        assert_contains(text, target.board);
        assert_null(strstr(target.board, "based on"));
        for (size_t k = 0; k < target_field_count; k++) {
            const struct value_source *source = &target.sources[k];
            if (source->text && target_fields[k].type != FIELD_TEXT &&
                (!source->kind || !source->reference[0]))
                fail_test("%s: %s has no source", target.name, target_fields[k].key);
        }
    }
}

static void what_show_prints_loads_as_the_same_target(void **state)
{
    (void)state;
    for (const struct builtin_target *builtin = builtin_targets; builtin->name; builtin++) {
        shell_ok("offgauge targets show %s > copy.yaml", builtin->name);
        assert_null(strstr(read_text("copy.yaml"), "\nextends:"));
        struct target original = load_target(builtin->name, NULL), copy = load_target("copy.yaml", NULL);
        assert_string_equal(copy.name, original.name);
        assert_string_equal(copy.board, original.board);
        for (size_t k = 0; k < target_field_count; k++) {
            if (target_fields[k].type != FIELD_TEXT && original.sources[k].text)
                assert_true(target_number(&copy, &target_fields[k]) ==
                            target_number(&original, &target_fields[k]));
            assert_int_equal(copy.sources[k].kind, original.sources[k].kind);
            if (original.sources[k].text)
                assert_string_equal(copy.sources[k].reference, original.sources[k].reference);
        }
    }
}

static void the_manual_lists_every_field_as_the_table_has_it(void **state)
{
    (void)state;
    const char *page = read_text(SOURCE_DIR "/docs/targets.md");
    const char *rows = strstr(page, "## Fields");
    assert_non_null(rows);
    size_t documented = 0;
    for (const char *row = rows; (row = strstr(row + 1, "\n| `"));)
        documented++;
    assert_int_equal(documented, target_field_count);
    for (const struct target_field *field = target_fields; field < target_fields + target_field_count;
         field++) {
        const char *range = field->type == FIELD_TEXT ? "text" : "true or false";
        if (field->least)
            range = arena_format(&test_arena, "%s to %s%s", field->least, field->most,
                                 field->power_of_two ? ", a power of two" : "");
        assert_contains(rows,
                        arena_format(&test_arena, "\n| `%s` | %s | %s |\n", field->key, range, field->doc));
    }
    for (const struct builtin_target *builtin = builtin_targets; builtin->name; builtin++)
        assert_contains(page, arena_format(&test_arena, "`%s`", builtin->name));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_main_targets_match_their_data_sheets),
        cmocka_unit_test(no_sustained_rate_is_above_its_peak),
        cmocka_unit_test(each_is_listed_and_gives_a_source_for_every_value),
        cmocka_unit_test(what_show_prints_loads_as_the_same_target),
        cmocka_unit_test(the_manual_lists_every_field_as_the_table_has_it),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
