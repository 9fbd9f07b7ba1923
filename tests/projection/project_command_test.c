/* The options and output of `offgauge project`, on hand-built profiles. */
#include "tests/projection/jobs.h"

#include <string.h>

static struct profile saved_job(void)
{
    struct profile profile = streaming_job(1000);
    job_output(&profile, 1);
    sketch_save(&profile);
    return profile;
}

static void named_loops_are_kernels_whatever_their_gain(void **state)
{
    (void)state;
    struct profile profile = saved_job();
    json_t *projection = projected(&profile, CARD " --offload src/app.c:30,block=128 --data per-launch");
    assert_int_equal(json_array_size(member(projection, "kernels")), 1);
    assert_int_equal(integer_at(projection, "kernels.0.block.0"), 128);
    assert_true(json_is_true(member(projection, "kernels.0.valid")));
    assert_near(number_at(projection, "kernels.0.transfer_seconds"), 2000 * 8.01e-3, 1e-9);
    assert_int_equal(integer_at(projection, "transfers.0.bytes"), 1000LL * ARRAY_BYTES);
    assert_contains(
        unwrapped(shell_ok("offgauge project app.profile " CARD " --offload app.c:30 --data per-launch").out),
        "x slower");
}

static void a_forced_sequential_loop_is_priced_and_flagged(void **state)
{
    (void)state;
    struct profile profile = saved_job();
    json_t *projection = projected(&profile, CARD " --offload app.c:10");
    assert_true(number_at(projection, "kernels.0.kernel_seconds") > 0);
    assert_true(json_is_false(member(projection, "kernels.0.valid")));
    assert_contains(string_at(projection, "warnings.0"), "'u' is written at app.c:11");
    assert_string_equal(string_at(entry_at_line(projection, "other_loops", STREAM_LINE), "decision"),
                        "not-named");
    const char *text = shell_ok("offgauge project app.profile --offload app.c:10").out;
    assert_contains(text, "Warning: app.c:10");
    assert_contains(text, "NOT VALID");
}

static void all_contexts_of_a_loop_are_one_kernel(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    uint32_t again =
        sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, STREAM_LINE, CELLS, .cpu_seconds = 0.01});
    sketch_sweep(&profile, again, 1, ACCESS_STORE);
    job_output(&profile, 1);
    json_t *projection = projected(&profile, CARD " --offload app.c:30");
    assert_int_equal(json_array_size(member(projection, "kernels")), 1);
    assert_int_equal(integer_at(projection, "kernels.0.launches"), 1001);
    assert_near(number_at(projection, "program.host_seconds"), 0.2, 1e-9);
}

static void a_line_with_a_whole_nest_names_its_outer_loop(void **state)
{
    (void)state;
    struct profile profile = saved_job();
    profile.nodes.items[STREAM_NODE].place.line = STEP_LINE;
    profile.nodes.items[STREAM_NODE].place.column = 40;
    assert_int_equal(integer_at(projected(&profile, CARD " --offload app.c:20"), "kernels.0.launches"), 1);
    assert_string_equal(string_at(projected(&profile, CARD), "kernels.0.offload"), "app.c:20:40");
    assert_int_equal(integer_at(projected(&profile, CARD " --offload app.c:20:40"), "kernels.0.launches"),
                     1000);
}

static void a_whole_path_is_never_ambiguous(void **state)
{
    (void)state;
    struct profile profile = saved_job();
    profile.nodes.items[INPUT_NODE].place.file = "/old/src/app.c";
    assert_int_equal(integer_at(projected(&profile, CARD " --offload /src/app.c:30"), "kernels.0.launches"),
                     1000);
}

static void a_reduction_is_copied_back_after_each_launch(void **state)
{
    (void)state;
    struct profile profile = saved_job();
    *LIST_PUSH(&test_arena, profile.nodes.items[STREAM_NODE].reductions) =
        (struct reduction){"sum", UPDATE_ADD, 8, true};
    assert_near(number_at(projected(&profile, CARD), "kernels.0.transfer_seconds"),
                2 * 8.01e-3 + 1000 * 10e-6, 1e-9);
}

static void bad_options_say_what_is_wrong(void **state)
{
    (void)state;
    static const struct {
        const char *options;
        int status;
        const char *message;
    } cases[] = {
        {"--offload app.c", 2, "does not start with FILE:LINE"},
        {"--offload app.c:99999999999", 2, "does not start with FILE:LINE"},
        {"--offload app.c:30,collapse=0", 2, "collapse must be"},
        {"--offload app.c:30,collapse=1,collapse=1", 2, "given twice"},
        {"--offload app.c:30,block=8x8x8x8", 2, "block must be"},
        {"--offload app.c:30,tile=4", 2, "only collapse=, block= and teams"},
        {"--offload app.c:25", 1, "line 20 in main and at line 30"},
        {"--offload app.c:500", 1, "the nearest is at line 30"},
        {"--offload pp.c:30", 1, "did you mean /src/app.c?"},
        {"--offload io.c:10", 1, "could be /a/io.c or /b/io.c"},
        {"--offload app.c:30,collapse=2", 1, "at most collapse=1"},
        {"--offload app.c:30,block=4096", 1, "app.c:30"},
        {"--offload app.c:30 --offload src/app.c:30", 1, "name the same loop"},
        {"--offload app.c:30 --offload app.c:20", 1, "'app.c:30' runs inside 'app.c:20'"},
        {"--target h1000", 1, "h1000"},
        {"--data sometimes", 2, "per-launch"},
        {"--streams 0", 2, "--streams"},
        {"--streams 2.5", 2, "--streams"},
        {"--streams 4 --host-memory pageable", 2, "only copies of pinned memory overlap"},
        {"--streams 4 --launch synced", 2, "--streams contradicts --launch synced"},
        {"--streams 4 --hide-transfers", 2, "--streams contradicts --hide-transfers"},
        {"--batch-launches 8 --launch synced", 2, "--batch-launches contradicts"},
        {"--cpu-speedup 0", 2, "--cpu-speedup"},
        {"--cpu-loop-speedup nan", 2, "--cpu-loop-speedup"},
        {"--steps -3", 2, "--steps"},
        {"--steps 1e15", 1, "more operations than can be counted"},
        {"--ranks-per-gpu 2", 1, "is for MPI jobs"},
        {"--exclude app.c:30,collapse=2", 2, "--exclude"},
        {"--exclude app.c:31", 1, "no loop that ran starts there"},
        {"--assume-parallel app.c:30 --assume-dependent app.c:30", 1, "contradicts --assume-parallel"},
        {"--offload app.c:30 --exclude app.c:20", 1, "contradicts --exclude"},
        {"--offload app.c:30 --assume-dependent app.c:30", 1, "contradicts --assume-dependent"},
        {"--offload app.c:30,teams", 1, "no loop to share out"},
        {"-o app.profile", 1, "would replace"},
        {"-o missing/report.txt", 1, "missing"},
    };
    struct profile profile = saved_job();
    profile.nodes.items[INPUT_NODE].place.file = "/a/io.c";
    profile.nodes.items[profile.nodes.count - 1].place.file = "/b/io.c";
    sketch_save(&profile);
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct outcome outcome = shell("offgauge project app.profile %s", cases[i].options);
        if (outcome.status != cases[i].status || *outcome.out || !strstr(outcome.err, cases[i].message))
            fail_test("%s: status %d, %s", cases[i].options, outcome.status, outcome.err);
    }
}

static void a_job_that_does_not_fit_says_so(void **state)
{
    (void)state;
    struct profile profile = saved_job();
    assert_true(json_is_true(member(projected(&profile, CARD " --set memory_size=160MB"), "program.fits")));
    json_t *projection = projected(&profile, CARD " --set memory_size=159MB");
    assert_true(json_is_false(member(projection, "program.fits")));
    assert_contains(string_at(projection, "warnings.0"), "need 160 MB and the device has 159 MB");
    assert_int_equal(integer_at(projection, "program.cards_needed"), 2);
    assert_contains(unwrapped(shell_ok("offgauge project app.profile -t h100 --set memory_size=70MB").out),
                    "does not fit the device's memory: it needs at least 3 cards");
}

static void the_text_leads_with_the_answer_and_states_its_basis(void **state)
{
    (void)state;
    struct profile profile = saved_job();
    *LIST_PUSH(&test_arena, profile.warnings) = "the run was cut short";
    profile.nodes.items[STREAM_NODE].place.function = arena_format(&test_arena, "\x1b%0200d", 0);
    sketch_save(&profile);
    const char *text =
        shell_ok("offgauge project app.profile --config gen9 --target h100 --set copy_latency=5us").out;
    assert_fits_terminal(text);
    static const char *const parts[] = {"app: an estimated",
                                        "x faster with 1 loop on h100-sxm5",
                                        "Starting the device adds",
                                        "against 10.2 s measured on 4 CPU threads",
                                        "Warning: the run was cut short",
                                        "NVIDIA H100 SXM5",
                                        "GPU: Intel",
                                        "direct port",
                                        "queued launches, resident data",
                                        "--set copy_latency=5us"};
    for (size_t i = 0; i < ARRAY_LENGTH(parts); i++)
        assert_contains(unwrapped(text), parts[i]);
}

/* 60 kernels, and 60 host loops that each force copies. */
static void a_large_job_on_four_targets_fits_one_screen(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    for (uint32_t i = 0; i < 120; i++) {
        uint32_t node =
            sketch_loop(&profile, (struct loop_sketch){STEP_NODE, 100 + 3 * i, CELLS, .sequential = i % 2,
                                                       .cpu_seconds = i % 2 ? (i < 20 ? 1000 : 1) : 100});
        profile.nodes.items[node].place.file = "/src/a_file_with_a_rather_long_name.c";
        sketch_sweep(&profile, node, Y, i % 2 ? ACCESS_LOAD : ACCESS_STORE);
    }
    job_output(&profile, Y);
    sketch_save(&profile);
    const char *text = shell_ok("offgauge project app.profile").out;
    size_t lines = 0;
    for (const char *byte = text; *byte; byte++)
        lines += *byte == '\n';
    assert_in_range(lines, 30, 45);
    assert_fits_terminal(text);
    assert_contains(text, "more; --all shows them");
    text = shell_ok("offgauge project app.profile --all").out;
    assert_fits_terminal(text);
    assert_contains(text, "a_file_with_a_rather_long_name.c:454 in main");
    assert_null(strstr(text, "--all shows"));
}

static void csv_has_a_row_for_the_job_and_for_each_loop(void **state)
{
    (void)state;
    struct profile profile = saved_job();
    profile.nodes.items[STREAM_NODE].place.function = "=cmd";
    sketch_save(&profile);
    assert_string_equal(shell_ok("offgauge project app.profile -t h100 --format csv | cut -d, -f1-6").out,
                        "target,row,file,line,function,decision\n"
                        "h100-sxm5,job,,,,\n"
                        "h100-sxm5,kernel,app.c,30,'=cmd,kernel\n"
                        "h100-sxm5,loop,app.c,20,main,not-parallel\n"
                        "h100-sxm5,loop,app.c,10,main,not-parallel\n"
                        "h100-sxm5,loop,app.c,90,main,not-parallel\n");
}

static void three_stages_of_a_port_are_estimated_apart(void **state)
{
    (void)state;
    static const char *const stages[][2] = {{"program.per_launch_seconds", "--data per-launch"},
                                            {"program.resident_seconds", ""},
                                            {"program.ideal_seconds", "--port ideal"}};
    struct profile profile = saved_job();
    json_t *projection = projected(&profile, CARD);
    for (size_t i = 0; i < ARRAY_LENGTH(stages); i++) {
        json_t *asked =
            projected(&profile, arena_format(&test_arena, CARD " --offload app.c:30 %s", stages[i][1]));
        assert_near(number_at(projection, stages[i][0]), number_at(asked, "program.projected_seconds"), 1e-9);
    }
    assert_near(number_at(projection, stages[0][0]) - number_at(projection, stages[1][0]), 1998 * 8.01e-3,
                1e-9);
}

static void a_report_is_the_same_every_time_and_in_a_file(void **state)
{
    (void)state;
    saved_job();
    static const char *const formats[] = {"text", "json", "csv"};
    for (size_t i = 0; i < ARRAY_LENGTH(formats); i++) {
        const char *printed = shell_ok("offgauge project app.profile --format %s", formats[i]).out;
        assert_string_equal(shell_ok("offgauge project app.profile --format %s -o report", formats[i]).out,
                            "");
        assert_int_equal(shell("offgauge project app.profile --offload app.c:1 -o report").status, 1);
        assert_string_equal(read_text("report"), printed);
    }
}

static void a_program_without_loops_has_nothing_to_offload(void **state)
{
    (void)state;
    struct profile profile = sketch_start(1);
    assert_near(number_at(projected(&profile, ""), "program.speedup"), 1, 1e-9);
    assert_contains(shell_ok("offgauge project app.profile").out, "no loop is worth offloading");
    assert_contains(shell_ok("offgauge loops app.profile").out, "0 loops ran");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_loops_are_kernels_whatever_their_gain),
        cmocka_unit_test(a_forced_sequential_loop_is_priced_and_flagged),
        cmocka_unit_test(all_contexts_of_a_loop_are_one_kernel),
        cmocka_unit_test(a_line_with_a_whole_nest_names_its_outer_loop),
        cmocka_unit_test(a_whole_path_is_never_ambiguous),
        cmocka_unit_test(a_reduction_is_copied_back_after_each_launch),
        cmocka_unit_test(bad_options_say_what_is_wrong),
        cmocka_unit_test(a_job_that_does_not_fit_says_so),
        cmocka_unit_test(the_text_leads_with_the_answer_and_states_its_basis),
        cmocka_unit_test(a_large_job_on_four_targets_fits_one_screen),
        cmocka_unit_test(csv_has_a_row_for_the_job_and_for_each_loop),
        cmocka_unit_test(three_stages_of_a_port_are_estimated_apart),
        cmocka_unit_test(a_report_is_the_same_every_time_and_in_a_file),
        cmocka_unit_test(a_program_without_loops_has_nothing_to_offload),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
