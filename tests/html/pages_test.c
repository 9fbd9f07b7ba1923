/* What the HTML reports say, read as text. */
#include "tests/projection/jobs.h"

#include <string.h>

static const char *page_of(struct profile *profile, const char *command)
{
    sketch_save(profile);
    return shell_ok("offgauge %s app.profile --format html", command).out;
}

static struct profile finished_job(uint64_t steps)
{
    struct profile profile = streaming_job(steps);
    job_output(&profile, Y);
    return profile;
}

static void assert_lacks(const char *page, const char *part)
{
    const char *found = strstr(page, part);
    if (found)
        fail_test("the page holds \"%.80s\"", found);
}

/* The host keeps 0.2 s, a step takes 10 ms on it, copies take 16 ms, and starting the device 0.2 s. */
static void the_verdict_follows_the_gain(void **state)
{
    (void)state;
    static const struct {
        uint64_t steps;
        const char *command, *verdict;
    } cases[] = {
        {1000, "project " CARD, "good\">Go</span> Port it to h100-sxm5"},
        {30, "project " CARD, ">Go, if longer<"},
        {8, "project " CARD, ">Marginal<"},
        {1, "project " CARD, "bad\">No-go</span> Stay on the CPU"},
        {1000, "project " CARD " --offload app.c:20", ">Not yet<"},
        {1000, "project " CARD " --offload app.c:30 --set memory_size=128MiB", ">Not yet<"},
        {1000, "compare --hourly cpu=1 --hourly h100=2", ">Go<"},
        {1000, "compare --hourly cpu=1 --hourly h100=1000", ">No-go<"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct profile profile = finished_job(cases[i].steps);
        const char *heading = strstr(page_of(&profile, cases[i].command), "<h1>");
        assert_non_null(heading);
        assert_contains(arena_format(&test_arena, "%.100s", heading), cases[i].verdict);
    }
}

static void without_cpu_times_it_gives_no_verdict_and_no_zero(void **state)
{
    (void)state;
    struct profile profile = finished_job(1000);
    profile.cpu.source = CPU_UNKNOWN;
    const char *page = page_of(&profile, "plan");
    assert_contains(page, ">Undecided<");
    assert_contains(page, "<dt>Job today</dt><dd><strong class=\"u\">unknown<");
    assert_lacks(page, "nan%");
    assert_lacks(page, "nan,");
    assert_lacks(page, "\"n m\"");
}

static void a_page_is_whole_and_the_same_every_time(void **state)
{
    (void)state;
    static const char *const commands[] = {"project", "plan", "compare app.profile", "sweep --vary clock"};
    struct profile profile = finished_job(1000);
    for (size_t i = 0; i < ARRAY_LENGTH(commands); i++) {
        const char *page = page_of(&profile, commands[i]);
        assert_string_equal(page, page_of(&profile, commands[i]));
        assert_contains(page, "<svg class=chart");
        assert_contains(page, ">10.2 s<");
        assert_lacks(page, "://");
        assert_lacks(page, " src=");
    }
}

/* The host fills x before the steps, and reads y after them. */
static void the_plan_says_which_way_each_array_is_copied(void **state)
{
    (void)state;
    struct profile profile = finished_job(1000);
    const char *data = strstr(page_of(&profile, "plan " CARD), "<b>Data</b>");
    assert_non_null(data);
    const char *y = strstr(data, "<tr><td>y<");
    assert_contains(y, "back</td>");
    assert_contains(arena_format(&test_arena, "%.*s", (int)(y - data), data), "<td>in</td>");
}

static void the_timeline_has_a_lane_for_each_stream(void **state)
{
    (void)state;
    struct profile profile = finished_job(1);
    const char *page =
        page_of(&profile, "project --target h100 --offload app.c:30 --streams 4 --host-memory pinned");
    assert_contains(page, "<span>stream 4</span><svg aria-hidden=true><rect");
    assert_lacks(page, "stream 5");
}

static void only_source_files_are_quoted(void **state)
{
    (void)state;
    struct profile profile = finished_job(1000);
    shell_ok("seq -f 'line <%%g>' 100 | tee app.c > notes.txt");
    profile.nodes.items[STREAM_NODE].place.file = "app.c";
    profile.nodes.items[STREAM_NODE].end_line = STREAM_LINE + 1;
    profile.nodes.items[INPUT_NODE].place.file = "notes.txt";
    const char *page = page_of(&profile, "project");
    assert_contains(page, "<pre tabindex=0><i>30</i>line &lt;30&gt;\n<i>31</i>line &lt;31&gt;\n</pre>");
    assert_lacks(page, "line &lt;10&gt;");
    assert_contains(page, "could not be read from <code>/src/app.c</code>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_verdict_follows_the_gain),
        cmocka_unit_test(without_cpu_times_it_gives_no_verdict_and_no_zero),
        cmocka_unit_test(a_page_is_whole_and_the_same_every_time),
        cmocka_unit_test(the_plan_says_which_way_each_array_is_copied),
        cmocka_unit_test(the_timeline_has_a_lane_for_each_stream),
        cmocka_unit_test(only_source_files_are_quoted),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
