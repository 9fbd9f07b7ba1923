#include "report/csv.h"
#include "tests/support/support.h"

#include <math.h>

static FILE *open_scratch(void)
{
    FILE *stream = fopen("out.csv", "w");
    if (!stream)
        fail_test("cannot create out.csv");
    return stream;
}

static void text_stays_text(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"plain", "plain\n"},
        {NULL, "\n"},
        {"f<int, 2>", "\"f<int, 2>\"\n"},
        {"say \"hi\"", "\"say \"\"hi\"\"\"\n"},
        {"=1+1", "'=1+1\n"},
        {" +cmd", "' +cmd\n"},
        {"-2,3", "\"'-2,3\"\n"},
        {"@SUM(A1)", "'@SUM(A1)\n"},
        {"a;=1", "\"a;=1\"\n"},
        {"\t=1\r\n\xff\u00e9", "\\x09=1\\x0d\\x0a\\xff\u00e9\n"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct csv csv = {.stream = open_scratch()};
        csv_text(&csv, cases[i][0]);
        csv_end_row(&csv);
        fclose(csv.stream);
        assert_string_equal(read_text("out.csv"), cases[i][1]);
    }
}

static void numbers_stay_numbers_and_unknown_is_empty(void **state)
{
    (void)state;
    struct csv csv = {.stream = open_scratch()};
    csv_figure(&csv, NAN);
    csv_figure(&csv, -0.25);
    csv_count(&csv, UINT64_MAX);
    csv_figure(&csv, INFINITY);
    csv_end_row(&csv);
    fclose(csv.stream);
    assert_string_equal(read_text("out.csv"), ",-0.25,18446744073709551615,\n");
}

static void objects_become_rows(void **state)
{
    (void)state;
    json_t *report = json_loads(
        "{\"target\": \"t\", \"rows\": [{\"n\": -3, \"range\": {\"low\": 0.5}, \"notes\": [\"a\", \"b\"]},"
        "{\"n\": null, \"target\": true}]}",
        0, NULL);
    FILE *stream = open_scratch();
    csv_print_objects(json_object_get(report, "rows"), report,
                      (const char *const[]){"target", "n", "range.low", "notes", NULL}, stream);
    fclose(stream);
    json_decref(report);
    assert_string_equal(read_text("out.csv"), "target,n,range_low,notes\nt,-3,0.5,\"a; b\"\ntrue,,,\n");
}

static void targets_are_listed_and_shown(void **state)
{
    (void)state;
    assert_contains(shell_ok("offgauge targets --format csv").out,
                    "\na100-sxm4-80gb,a100,NVIDIA A100 SXM4 80 GB,");
    assert_contains(shell_ok("offgauge targets show a100 --set name==x --set clock=1GHz --format csv").out,
                    "\n'=x,clock,1000000000,hertz,assumed,'--set\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(numbers_stay_numbers_and_unknown_is_empty),
        cmocka_unit_test(objects_become_rows),
        cmocka_unit_test(targets_are_listed_and_shown),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
