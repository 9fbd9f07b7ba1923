/* `offgauge compare`: its costs against the formulae of docs/compare.md, its verdicts and its formats. */
#include "tests/decide/refusals.h"
#include "tests/projection/jobs.h"

#define BOUGHT "--price cpu=3000 --price h100=28000 --price 7900xtx=1000"

static void save_as(struct profile *profile, const char *name)
{
    sketch_save(profile);
    shell_ok("mv app.profile %s.profile", name);
}

/* 1,000 s of nothing but fused operations, in one precision. */
static void save_arithmetic(const char *name, enum op fused)
{
    enum { OPERATIONS = 1000 };
    struct profile profile = sketch_start(1000);
    sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, 10, CELLS, .calls = 1000, .cpu_seconds = 1000});
    struct segment *body = profile.segments.items;
    body->ops[fused] = OPERATIONS;
    *(fused == OP_FP64_FUSED ? &body->fp64_flops : &body->fp32_flops) = 2 * OPERATIONS;
    save_as(&profile, name);
}

/* stream.profile takes 10.2 s on the CPU, and needs 160 MB. */
static int save_jobs(void **state)
{
    if (sandbox_enter(state))
        return -1;
    struct profile profile = streaming_job(1000);
    job_output(&profile, 1);
    save_as(&profile, "stream");
    profile.cpu.source = CPU_UNKNOWN;
    save_as(&profile, "untimed");
    save_arithmetic("fp64", OP_FP64_FUSED);
    save_arithmetic("fp32", OP_FP32_FUSED);
    return 0;
}

static json_t *compared(const char *arguments)
{
    return shell_json("offgauge compare --format json %s", arguments);
}

static json_t *streamed(void)
{
    return member(shell_json("offgauge project stream.profile --format json " CARD), "projections.0.program");
}

static void an_hourly_price_is_paid_for_the_whole_job(void **state)
{
    (void)state;
    json_t *report = compared("stream.profile " CARD " --hourly cpu=3.6 --hourly h100=36");
    double seconds = number_at(streamed(), "projected_seconds");
    assert_near(number_at(report, "contenders.0.cost.estimate"), 0.0102, 1e-9);
    assert_near(number_at(report, "contenders.1.cost.estimate"), 0.01 * seconds, 1e-9);
    assert_near(number_at(report, "contenders.1.speedup"), 10.2 / seconds, 1e-9);
    assert_string_equal(string_at(report, "winner"), "h100-sxm5");
    assert_string_equal(
        string_at(compared("stream.profile " CARD " --hourly cpu=3.6 --hourly h100=3600"), "winner"), "cpu");
}

static void a_purchase_is_written_off_and_its_energy_is_added(void **state)
{
    (void)state;
    json_t *report =
        compared("stream.profile " CARD " --set board_power=500 --price cpu=1000 --price h100=9000 --years 2 "
                 "--utilization 50% --cpu-power 100 --energy-price 0.36");
    const double year = 31557600, seconds = number_at(streamed(), "projected_seconds");
    const double joules = 100 * seconds + 500 * (seconds - 0.2);
    assert_near(number_at(report, "contenders.0.cost.estimate"), 1000 * 10.2 / year + 1020 * 1e-7, 1e-9);
    assert_near(number_at(report, "contenders.1.joules.estimate"), joules, 1e-9);
    assert_near(number_at(report, "contenders.1.cost.estimate"), 10000 * seconds / year + joules * 1e-7,
                1e-9);
}

static void what_the_user_did_not_give_is_unknown(void **state)
{
    (void)state;
    json_t *report = compared("stream.profile " CARD);
    assert_string_equal(string_at(report, "by"), "time");
    assert_true(json_is_null(member(report, "contenders.1.cost.estimate")));
    assert_true(json_is_null(member(report, "contenders.0.joules.estimate")));
}

static void an_fp64_job_and_an_fp32_job_pick_different_cards(void **state)
{
    (void)state;
    json_t *report = compared("fp64.profile fp32.profile " BOUGHT);
    assert_string_equal(string_at(report, "jobs.0.winner"), "h100-sxm5");
    assert_string_equal(string_at(report, "jobs.1.winner"), "rx7900xtx");
    report = compared("fp64.profile " BOUGHT);
    assert_string_equal(string_at(report, "sensitivities.0.option"), "--fp64-as-fp32");
    assert_string_equal(string_at(report, "sensitivities.0.winner"), "rx7900xtx");
}

static void a_mix_is_the_weighted_mean(void **state)
{
    (void)state;
    json_t *report = compared("stream.profile fp64.profile --weight 3 --weight 1 --target h100");
    assert_near(number_at(report, "contenders.0.seconds.estimate"), 0.75 * 10.2 + 0.25 * 1000, 1e-9);
}

static void assert_level(const char *arguments)
{
    json_t *report = compared(arguments);
    assert_near(number_at(report, "contenders.1.cost.estimate"),
                number_at(report, "contenders.2.cost.estimate"), 1e-6);
    assert_true(json_is_true(member(report, "tie")));
}

static void at_a_tipping_point_two_cards_draw_level(void **state)
{
    (void)state;
    json_t *points = member(compared("fp64.profile fp32.profile " BOUGHT), "tipping_points");
    assert_string_equal(string_at(points, "0.of"), "h100-sxm5");
    assert_level(arena_format(
        &test_arena, "fp64.profile fp32.profile --price cpu=3000 --price h100=%.9g --price 7900xtx=1000",
        number_at(points, "0.value")));
    json_t *last = json_array_get(points, json_array_size(points) - 1);
    assert_string_equal(string_at(last, "of"), "fp32.profile");
    assert_level(arena_format(&test_arena, "fp64.profile fp32.profile --weight %.9g --weight %.9g " BOUGHT,
                              1 - number_at(last, "value"), number_at(last, "value")));
}

/* The H200 has the H100's arithmetic, and the 7900 XTX about a thirtieth of it in fp64. */
static void overlapping_ranges_are_a_tie(void **state)
{
    (void)state;
    json_t *report = compared("fp64.profile --target h100 --target h200 --target 7900xtx");
    assert_true(json_is_true(member(report, "tie")));
    assert_contains(string_at(report, "answer"), "A tie");
    assert_true(json_is_false(member(report, "contenders.3.tied")));
    assert_true(json_is_false(member(compared("fp64.profile --target h100 --target 7900xtx"), "tie")));
}

static void a_card_that_is_too_small_cannot_win(void **state)
{
    (void)state;
    json_t *report = compared("stream.profile " CARD " --set memory_size=100MB");
    assert_string_equal(string_at(report, "winner"), "cpu");
    assert_int_equal(integer_at(report, "contenders.1.cards_needed"), 2);
    assert_true(json_is_false(member(report, "contenders.1.ranked")));
}

/* An hour costs 3.6, so the CPU's 10.2 s cost 0.0102, and the card's 0.3 s far less. */
static void small_costs_are_shown_for_a_thousand_jobs(void **state)
{
    (void)state;
    const char *text = unwrapped(
        shell_ok("offgauge compare stream.profile " CARD " --hourly cpu=3.6 --hourly h100=3.6").out);
    assert_contains(text, "for 1,000 jobs, against 10.2 for staying on the CPU");
}

static void a_change_of_the_speed_up_alone_counts_as_influence(void **state)
{
    (void)state;
    json_t *all = member(compared("fp64.profile --target h100 --target h200"), "sensitivities"), *each;
    size_t i, found = 0;
    json_array_foreach(all, i, each) if (strcmp(string_at(each, "option"), "--cpu-speedup 2") == 0)
    {
        assert_near(number_at(each, "influence"), 2, 1e-6);
        found++;
    }
    assert_int_equal(found, 1);
}

static void text_and_csv_give_the_same_verdict(void **state)
{
    (void)state;
    const char *text =
        shell_ok("offgauge compare fp64.profile fp32.profile --all --cpu-power 200 " BOUGHT).out;
    assert_fits_terminal(text);
    assert_contains(text, "* h100-sxm5");
    assert_contains(unwrapped(text), "measured on 4 threads");
    assert_contains(unwrapped(text), "rx7900xtx leads if fp32.profile is over");
    assert_string_equal(shell_ok("offgauge compare fp64.profile " BOUGHT " --format csv | cut -d, -f1,2").out,
                        "name,winner\ncpu,false\nh100-sxm5,true\nrx7900xtx,false\n");
}

static void a_card_of_unknown_power_is_no_reason_to_stay_on_the_cpu(void **state)
{
    (void)state;
    json_t *report =
        compared("stream.profile " CARD " --set board_power=unknown --by energy --cpu-power 100");
    assert_contains(string_at(report, "answer"), "No GPU can be ranked");
}

static void a_partial_or_undecided_job_is_said_to_be_so(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    profile.partial = true;
    profile.nodes.items[STREAM_NODE].verdict.parallelism = PARALLELISM_UNKNOWN;
    save_as(&profile, "partial");
    json_t *report = compared("partial.profile " CARD);
    assert_contains(string_at(report, "answer"), "Undecided");
    assert_contains(string_at(report, "warnings.0"), "only part of the job");
}

static void bad_options_are_refused(void **state)
{
    (void)state;
    static const struct refusal cases[] = {
        {"untimed.profile", 1, "no CPU times"},
        {"fp64.profile fp32.profile --weight 1", 2, "2 profiles but 1 weight"},
        {"fp64.profile --weight -1", 2, "--weight"},
        {"fp64.profile --by cost", 2, "needs prices"},
        {"fp64.profile --by energy", 2, "--cpu-power"},
        {"fp64.profile --price h100", 2, "NAME=AMOUNT"},
        {"fp64.profile --price h100=1", 2, "--price cpu="},
        {"fp64.profile --price cpu=1 --price h100=-5", 2, "--price"},
        {"fp64.profile --price cpu=1 --price h100=dear", 2, "--price"},
        {"fp64.profile --price cpu=1 --price h100=1 --hourly h100=1", 2, "two prices"},
        {"fp64.profile --hourly cpu=1 --hourly h100=1 -t h100 -t a100", 2, "a100-sxm4-80gb has no price"},
        {"fp64.profile --hourly cpu=1 --hourly h100=1 -t a100", 2, "not among the targets"},
        {"fp64.profile --hourly cpu=1 --hourly h100=1 --years 3", 2, "bought"},
        {"fp64.profile " BOUGHT " --utilization 150%", 2, "--utilization"},
        {"fp64.profile " BOUGHT " --energy-price 0.3", 2, "--cpu-power"},
        {"fp64.profile fp32.profile --exclude app.c:10", 2, "one profile"},
        {"fp64.profile fp32.profile -o fp32.profile", 1, "fp32.profile"},
    };
    assert_refused("compare", cases, ARRAY_LENGTH(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hourly_price_is_paid_for_the_whole_job),
        cmocka_unit_test(a_purchase_is_written_off_and_its_energy_is_added),
        cmocka_unit_test(what_the_user_did_not_give_is_unknown),
        cmocka_unit_test(an_fp64_job_and_an_fp32_job_pick_different_cards),
        cmocka_unit_test(a_mix_is_the_weighted_mean),
        cmocka_unit_test(at_a_tipping_point_two_cards_draw_level),
        cmocka_unit_test(overlapping_ranges_are_a_tie),
        cmocka_unit_test(a_card_that_is_too_small_cannot_win),
        cmocka_unit_test(small_costs_are_shown_for_a_thousand_jobs),
        cmocka_unit_test(a_change_of_the_speed_up_alone_counts_as_influence),
        cmocka_unit_test(text_and_csv_give_the_same_verdict),
        cmocka_unit_test(a_card_of_unknown_power_is_no_reason_to_stay_on_the_cpu),
        cmocka_unit_test(a_partial_or_undecided_job_is_said_to_be_so),
        cmocka_unit_test(bad_options_are_refused),
    };
    return cmocka_run_group_tests(tests, save_jobs, sandbox_leave);
}
