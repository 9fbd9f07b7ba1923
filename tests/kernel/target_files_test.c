/* Target files as people write them, through the command that shows them. */
#include "tests/support/support.h"

#include <string.h>

static double value_in(const char *target, const char *key)
{
    json_t *values = json_object_get(shell_json("offgauge targets show %s --format json", target), "values");
    return json_number_value(json_object_get(json_object_get(values, key), "value"));
}

static void files_saved_in_any_usual_way_read_alike(void **state)
{
    (void)state;
    static const char *const files[] = {
        "version: 1\nextends: a100\ndram_bandwidth: 1555 GB/s\n",
        "\xef\xbb\xbfversion: 1\r\nextends: a100\r\ndram_bandwidth: 1,555 GB/s\r\n",
        "---\n# mine\nDRAM-Bandwidth: '1.555 tb/s'  # checked\nVersion: \"1\"\nExtends: A100\n...\n---\n",
        "version: 1\nextends: a100\nsources: [&s 'spec: x']\ndram_bandwidth: {value: 1555e9, source: *s}",
        "version: 1\nextends: a100\ndram_bandwidth:\n  source: Spec\n  value: >\n    1555 GB/s\n",
        "{\"version\": 1, \"extends\": \"a100\", \"dram_bandwidth\": 1555000000000}",
    };
    for (size_t i = 0; i < ARRAY_LENGTH(files); i++) {
        write_text("gpu.yaml", files[i]);
        assert_near(value_in("gpu.yaml", "dram_bandwidth"), 1555e9, 0);
        assert_near(value_in("gpu.yaml", "compute_units"), 108, 0);
    }
}

static void a_file_extends_one_beside_it_and_takes_its_own_name(void **state)
{
    (void)state;
    shell_ok("mkdir gpus");
    write_text("gpus/base.yaml", "version: 1\nextends: h100\nname: base\nclock: 1 GHz\ncompute_units: 50\n");
    write_text("gpus/next year.yaml", "version: 1\nextends: base.yaml\ncompute_units: 200\n");
    assert_near(value_in("'gpus/next year.yaml'", "clock"), 1e9, 0);
    assert_near(value_in("'gpus/next year.yaml'", "compute_units"), 200, 0);
    assert_near(
        value_in("'gpus/next year.yaml' --set compute_units=7 --set ' Compute-Units = 9'", "compute_units"),
        9, 0);
    const char *shown = shell_ok("offgauge targets show 'gpus/next year.yaml'").out;
    assert_contains(shown, "name: \"next year\"");
    assert_contains(shown, "board: \"based on NVIDIA H100");
    assert_contains(shown, "\ncompute_units: 200\n"); /* without the source of the value that it replaced */
}

static void assert_refused(const char *arguments, const char *message)
{
    struct outcome outcome = shell("offgauge targets show %s", arguments);
    assert_contains(outcome.err, message);
    assert_int_equal(outcome.status, 1);
    assert_string_equal(outcome.out, "");
}

static void a_wrong_entry_is_pointed_at(void **state)
{
    (void)state;
    static const struct {
        const char *lines, *message;
    } cases[] = {
        {"dram_bandwith: 2 TB/s",
         "gpu.yaml:3:1: error: unknown key 'dram_bandwith'\n  hint: did you mean 'dram_bandwidth'?"},
        {"clock: 1 GHz\nClock: 2 GHz", "gpu.yaml:4:1: error: 'Clock' is given twice, first on line 3"},
        {"extends: h100", "'extends' is given twice"},
        {"l2_size: 2 GB/s",
         "gpu.yaml:3:10: error: l2_size: 'GB/s' is the unit of a bandwidth, but a size is needed"},
        {"dram_bandwidth: 1555", "a bare number is in bytes per second"},
        {"clock: 1,410 GHz", "1,555 is read as 1555"},
        {"compute_units: 0", "outside the range from 1 to"},
        {"launch_gap: -1 us", "outside the range"},
        {"compute_units: 10.5", "not a whole number"},
        {"warp_width: 48", "not a power of two"},
        {"integrated: maybe", "neither true nor false"},
        {"clock:", "clock has no value"},
        {"clock: [1, 2]", "gpu.yaml:3:8: error: expected one value"},
        {"clock: {source: spec}", "'value' is missing"},
        {"clock: {value: 1,410 MHz}", "put quotes round text that holds a comma"},
        {"clock: {value: 1 GHz, source: hearsay}", "a source must begin with spec"},
        {"clock: *nowhere", "gpu.yaml:3:8: error: not valid YAML"},
        {"\tclock: 1 GHz", "not valid YAML"},
        {"clock:\u00a01 GHz", "gpu.yaml:3: error: not valid YAML: a no-break space follows"},
        {"```", "gpu.yaml:3: error: not valid YAML: a Markdown fence"},
        {"name: \"a\\e[31m\"", "control character"},
        {"launch_gap: 2 \xb5s", "gpu.yaml:3: error: not UTF-8"},
        {"---\nclock: 1 GHz", "a second YAML document"},
        {"sector_size: 256 B", "gpu.yaml: error: sector_size is more than line_size"},
        {"llc_size: 64 MiB", "llc_latency and 1 more"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        write_text("gpu.yaml", arena_format(&test_arena, "version: 1\nextends: a100\n%s\n", cases[i].lines));
        assert_refused("gpu.yaml", cases[i].message);
    }
}

static void a_wrong_file_is_refused(void **state)
{
    (void)state;
    static const struct {
        const char *text, *message;
    } cases[] = {
        {"", "not a target"},
        {"- a\n- b\n", "not a target"},
        {"extends: a100\n", "begin the file with 'version: 1'"},
        {"version: 2\nfuture_key: 1\n", "gpu.yaml:1:10: error: version '2' is not known"},
        {"version: 1\nclock: 1 GHz\n", "compute_units and "},
        {"version: 1\nextends: h1000\n", "gpu.yaml:2:10: error: unknown target 'h1000'"},
        {"version: 1\nextends:\n", "gpu.yaml:2:9: error: unknown target ''"},
        {"version: 1\nextends: absent.yaml\n", "gpu.yaml:2:10: error: absent.yaml"},
        {"version: 1\nextends: ./gpu.yaml\n", "cycle"},
        {"version: 1\nextends: other.yaml\n", "other.yaml:2:10: error: 'extends' goes round in a cycle"},
        {"version: 1\nextends: gen9\nintegrated: no\n", "pageable_to_device and 5 more"},
    };
    write_text("other.yaml", "version: 1\nextends: gpu.yaml\n");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        write_text("gpu.yaml", cases[i].text);
        assert_refused("gpu.yaml", cases[i].message);
    }
    assert_refused("h10", "did you mean 'h100'?");
    assert_refused(".", "directory");
}

static void input_past_the_limits_is_refused(void **state)
{
    (void)state;
    shell_ok("head -c 200000 /dev/zero | tr '\\0' '[' > deep.yaml");
    assert_refused("deep.yaml", "nested more than 8 deep");
    shell_ok("seq -f 'k%%g: 1' 6000 > long.yaml");
    assert_refused("long.yaml", "more than 10000 keys and values");
    shell_ok("head -c 300000 /dev/zero | tr '\\0' '#' > large.yaml");
    assert_refused("large.yaml", "large.yaml: error");
    shell_ok("for i in $(seq 20); do printf 'version: 1\\nextends: %%d.yaml\\n' $((i + 1)) > $i.yaml; done");
    assert_refused("1.yaml", "more than 16 files");
}

static void a_wrong_setting_is_refused(void **state)
{
    (void)state;
    assert_refused("h100 --set clock", "expected KEY=VALUE");
    assert_refused("h100 --set clok=1GHz", "did you mean 'clock'?");
    assert_refused("h100 --set clock=2GB", "--set for h100-sxm5: clock: 'GB' is the unit of a size");
    assert_refused("h100 --set warm_share=2", "warm_share is more than cold_share");
    assert_refused("h100 --set name=$(printf '\\377')", "not UTF-8");
    assert_near(value_in("h100 --set warm_share=2 --set cold_share=3", "warm_share"), 2, 0);
    assert_int_equal(shell("offgauge targets h100").status, 2);
}

static void a_setting_can_be_a_factor(void **state)
{
    (void)state;
    assert_near(value_in("a100 --set dram_bandwidth=x2", "dram_bandwidth"), 4078e9, 0);
    assert_near(value_in("a100 --set l2_size=x0.5 --set l2_size=x3", "l2_size"), 60 << 20, 0);
    assert_near(value_in("a100 --set compute_units=x1.1", "compute_units"), 119, 0);
    assert_contains(shell_ok("offgauge targets show a100 --set name=x2").out, "value: \"x2\"");
    assert_refused("a100 --set clock=xx", "'xx' is not a usable factor");
    assert_refused("a100 --set clock=x1000", "outside the range");
    assert_refused("a100 --set llc_size=x2", "llc_size has no value to multiply");
}

static void rates_follow_the_clock_and_may_be_unknown(void **state)
{
    (void)state;
    assert_near(value_in("a100 --set clock=x2 --set compute_units=27", "matrix_fp16"), 156e12, 1e-9);
    assert_near(value_in("a100 --set 'matrix_fp16=300 TFLOPS' --set clock=x2", "matrix_fp16"), 300e12, 0);
    assert_near(value_in("a100 --set fp64_lanes=x2", "peak_fp64"), 19.4e12, 1e-9);
    assert_near(value_in("a100 --set fp64_lanes=x2", "matrix_fp64"), 19.5e12, 0);
    assert_near(value_in("mi250x", "matrix_bf16"), 383e12 / 2, 0.001);
    assert_null(strstr(shell_ok("offgauge targets show a100 --set board_power=unknown").out, "board_power"));
    assert_refused("a100 --set clock=unknown", "is not a frequency");
}

static void names_stay_text_when_shown_and_read_again(void **state)
{
    (void)state;
    const char *name = "=\"a\": <b> \\ # & \u00e9";
    shell_ok("offgauge targets show h100 --set 'name=%s' > copy.yaml", name);
    assert_string_equal(json_string_value(json_object_get(
                            shell_json("offgauge targets show copy.yaml --format json"), "name")),
                        name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_saved_in_any_usual_way_read_alike),
        cmocka_unit_test(a_file_extends_one_beside_it_and_takes_its_own_name),
        cmocka_unit_test(a_wrong_entry_is_pointed_at),
        cmocka_unit_test(a_wrong_file_is_refused),
        cmocka_unit_test(input_past_the_limits_is_refused),
        cmocka_unit_test(a_wrong_setting_is_refused),
        cmocka_unit_test(a_setting_can_be_a_factor),
        cmocka_unit_test(rates_follow_the_clock_and_may_be_unknown),
        cmocka_unit_test(names_stay_text_when_shown_and_read_again),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
