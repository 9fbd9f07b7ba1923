/* The HTML report in headless Chromium. */
#include "tests/projection/jobs.h"

/* It resolves no name, so it can reach nothing but the file. */
#define CHROMIUM                                                                                \
    "HOME=$PWD chromium --headless --no-sandbox --disable-gpu --disable-background-networking " \
    "--no-first-run "                                                                           \
    "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=\"$PWD/browser\" "

enum { SMALL_LOOPS = 1000, FIRST_SMALL_LINE = 1000 };

/* Besides the streaming job's four loops, a thousand that are too short to time, and so sort last. */
static int make_page(void **state)
{
    sandbox_enter(state);
    struct profile profile = streaming_job(1000);
    for (uint32_t i = 0; i < SMALL_LOOPS; i++)
        sketch_loop(&profile, (struct loop_sketch){.line = FIRST_SMALL_LINE + i,
                                                   .trips = 2,
                                                   .sequential = true,
                                                   .cpu_seconds = 1e-8 * (i + 1)});
    job_output(&profile, Y);
    profile.arrays.items[X].name = "</td><script>intruded=1</script>";
    profile.nodes.items[STREAM_NODE].place.function = "\"><img src=x onerror=\"intruded=1\">";
    sketch_save(&profile);
    shell_ok("offgauge plan app.profile --format html -o page.html");
    shell_ok("{ cat page.html; echo '<script>'; cat \"$SOURCE_DIR/tests/html/probe.js\"; echo '</script>'; } "
             "> probed.html");
    return 0;
}

static json_t *probed(const char *options)
{
    if (shell("command -v chromium").status != 0)
        skip();
    return shell_json(CHROMIUM "%s --dump-dom \"file://$PWD/probed.html\" | grep -o '{\"intruded.*}'",
                      options);
}

static void the_tree_sorts_and_filters_and_leads_to_the_cards(void **state)
{
    (void)state;
    json_t *seen = probed("--window-size=1280,800 --blink-settings=preferredColorScheme=1");
    assert_true(json_is_false(member(seen, "intruded")));
    assert_string_equal(string_at(seen, "at_first"), "app.c:20 app.c:30 app.c:10 app.c:90");
    assert_string_equal(string_at(seen, "count"), "1004 of 1004 loops");
    assert_int_equal(integer_at(seen, "first_rows"), 300);
    assert_int_equal(integer_at(seen, "more_rows"), 600);
    assert_string_equal(string_at(seen, "falling"),
                        "app.c:20 app.c:30 app.c:10 app.c:90 app.c:1999 app.c:1998");
    assert_string_equal(string_at(seen, "rising"),
                        "app.c:10 app.c:90 app.c:20 app.c:30 app.c:1999 app.c:1998");
    assert_string_equal(string_at(seen, "kernels"), "app.c:20 app.c:30");
    assert_string_equal(string_at(seen, "found"), "app.c:90");
    assert_string_equal(string_at(seen, "opened"), "app.c:90");
    assert_string_equal(string_at(seen, "focused"), "SUMMARY");
    assert_int_equal(integer_at(seen, "broken_links"), 0);
    assert_int_equal(integer_at(seen, "unfocusable"), 0);
    assert_string_equal(string_at(seen, "measured"), "normal");
    assert_string_equal(string_at(seen, "estimated"), "italic");
    assert_true(number_at(seen, "summary_bottom") < 800);
    assert_true(number_at(seen, "background") > 0.9);
    assert_true(number_at(seen, "contrast") >= 4.5);
}

static void it_is_legible_in_the_dark_on_a_narrow_screen(void **state)
{
    (void)state;
    json_t *seen = probed("--window-size=500,900 --blink-settings=preferredColorScheme=0");
    assert_true(number_at(seen, "background") < 0.1);
    assert_true(number_at(seen, "contrast") >= 4.5);
    assert_int_equal(integer_at(seen, "overflow"), 0);
}

static void the_summary_prints_on_one_sheet(void **state)
{
    (void)state;
    if (shell("command -v chromium").status != 0)
        skip();
    shell_ok("offgauge project app.profile --format html -o sheet.html --offload app.c:30 --offload app.c:10 "
             "--offload app.c:90 $(offgauge targets --format csv | sed -n '2,$s/^\"*\\([^\",]*\\).*/--target "
             "\\1/p')");
    shell_ok("echo '<style>section:not(#summary),footer{display:none}</style>' >> sheet.html");
    shell_ok(CHROMIUM "--print-to-pdf=sheet.pdf \"file://$PWD/sheet.html\"");
    assert_string_equal(shell_ok("grep -ac '/Type /Page$' sheet.pdf").out, "1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_sorts_and_filters_and_leads_to_the_cards),
        cmocka_unit_test(it_is_legible_in_the_dark_on_a_narrow_screen),
        cmocka_unit_test(the_summary_prints_on_one_sheet),
    };
    return cmocka_run_group_tests(tests, make_page, sandbox_leave);
}
