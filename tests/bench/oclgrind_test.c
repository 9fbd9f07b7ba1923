/* Builds validate/bench alone, and runs it in Oclgrind: a simulator that finds races and counts instructions.
 * Its counts are an oracle for the profiles of the twins, and for the work that the probes claim. */
#include "profile/summary.h"
#include "tests/bench/results.h"
#include "tests/support/profiles.h"
#include "validate/score/scorecard.h"

#include <stdlib.h>
#include <string.h>

#define SIMULATE(options) "oclgrind " options " alone/bin/offgauge-bench --device oclgrind --quick"

/* A copy, so that nothing else of the project is in reach. */
static int build_programs(void **state)
{
    if (sandbox_without_gpus(state) != 0)
        return -1;
    shell_ok("cp -r \"$SOURCE_DIR/validate/bench\" . && cd bench && "
             "offgauge-cc -O2 -g catalogue.c workload.c twins.c twin_main.c -lm -o ../twin");
    return 0;
}

static void the_bench_builds_alone(void **state)
{
    (void)state;
    const char *version = shell_ok("offgauge-bench --version").out;
    const struct outcome configured = shell("cmake -S bench -B alone -G Ninja -DCMAKE_BUILD_TYPE=None");
    if (strstr(configured.err, "Neither CUDA nor OpenCL"))
        skip();
    shell_ok("cmake --build alone");
    assert_string_equal(shell_ok("alone/bin/offgauge-bench --version").out, version);
}

static void require_oclgrind(void)
{
    if (!strstr(shell("oclgrind alone/bin/offgauge-bench --list").out, "Oclgrind"))
        skip();
}

static void no_kernel_has_a_race_or_a_stray_access(void **state)
{
    (void)state;
    require_oclgrind();
    assert_contains(shell_ok(SIMULATE("--data-races --check-api --log faults")).out, "71 of 79 measured");
    assert_string_equal(read_text("faults"), "");
    /* The threads of this probe store equal values at one place on purpose, which shows that the check works.
     */
    shell_ok(SIMULATE("--data-races --uniform-writes --log faults") " --only write_bandwidth");
    assert_contains(read_text("faults"), "data race");
}

/* The first launch of the workload, as Oclgrind lists it. */
static const char *listing_of(const char *name, json_t **result)
{
    const char *log = shell_ok(SIMULATE("--inst-counts") " --only %s -o counted.json", name).err;
    const char *start = strstr(log, "Instructions executed"), *end = start ? strstr(start, "\n\n") : NULL;
    if (!end)
        fail_test("Oclgrind counted nothing for %s", name);
    *result = entry_named(shell_json("cat counted.json"), name);
    return arena_format(&test_arena, "%.*s\n", (int)(end - start), start);
}

/* Sums lines such as "600 - fadd", or the bytes of "1200 - load global (4800 bytes)". */
static double counted(const char *listing, const char *instruction)
{
    double total = 0;
    for (const char *line = listing, *end; (end = strchr(line, '\n')); line = end + 1) {
        char *rest = NULL;
        const double count = strtod(line, &rest);
        if (strncmp(rest, " - ", 3) == 0 && strncmp(rest + 3, instruction, strlen(instruction)) == 0)
            total += strstr(instruction, " global (") ? strtod(rest + 3 + strlen(instruction), NULL) : count;
    }
    return total;
}

static struct profile twin_profile(const char *name, struct bench_sizes sizes, int launches)
{
    shell_ok("offgauge run -o twin.profile -- ./twin %s %d %d %d %d", name, sizes.n, sizes.m, sizes.table,
             launches);
    return loaded_profile("twin.profile");
}

static int size_in(const json_t *result, const char *key)
{
    return (int)json_integer_value(member(result, key));
}

static void agree(const char *name, const char *what, uint64_t ours, double theirs)
{
    if ((double)ours != theirs)
        fail_test("%s: the twin's profile has %.0f %s, and Oclgrind %.0f", name, (double)ours, what, theirs);
}

#define BOTH(work, op) ((work).ops[OP_FP32_##op] + (work).ops[OP_FP64_##op])

static void compare_counts(const struct bench_workload *workload)
{
    const char *name = workload->name;
    json_t *result = NULL;
    const char *listing = listing_of(name, &result);
    const struct bench_sizes sizes = {size_in(result, "n"), size_in(result, "m"), size_in(result, "table")};
    const struct profile profile = twin_profile(name, sizes, 1);
    const struct work work = profile_work(&test_arena, &profile)[twin_node(&profile, workload)];

    /* An atomic update is one call in OpenCL, and a load and a store in C. A floating-point one is a loop of
     * swaps with an addition in each, and the reduction's tree has 255 additions in each block of 256. */
    const double swaps =
        counted(listing, "call _Z14atomic_cmpxchg") + counted(listing, "call _Z12atom_cmpxchg");
    const double float_updates = counted(listing, "call swap_in_sum_fp32");
    const double update_bytes = 4 * (counted(listing, "call _Z10atomic_add") + float_updates);
    const double tree = workload->reduction ? 255 * counted(listing, "ret") / 256 : 0;
    const double sums = counted(listing, "fadd") + counted(listing, "fsub") - swaps + float_updates - tree;

    agree(name, "additions and multiplications",
          BOTH(work, ADD) + BOTH(work, MULTIPLY) + 2 * BOTH(work, FUSED),
          sums + counted(listing, "fmul") + 2 * counted(listing, "call llvm.fmuladd"));
    agree(name, "divisions", BOTH(work, DIVIDE), counted(listing, "fdiv"));
    agree(name, "square roots", BOTH(work, SQRT), counted(listing, "call _Z4sqrt"));
    agree(name, "exponentials", BOTH(work, EXP), counted(listing, "call _Z3exp"));
    agree(name, "logarithms", BOTH(work, LOG), counted(listing, "call _Z3log"));
    agree(name, "bytes loaded", work.bytes_loaded, counted(listing, "load global (") + update_bytes);
    agree(name, "bytes stored", work.bytes_stored, counted(listing, "store global (") + update_bytes);
    assert_true(work.bytes_loaded + work.bytes_stored > 0);
}

static void the_twins_profiles_have_the_kernels_counts(void **state)
{
    (void)state;
    require_oclgrind();
    int kernels = 0;
    for (const struct bench_workload *workload = bench_workloads; workload->name; workload++)
        if (workload->kind == BENCH_KERNEL) {
            compare_counts(workload);
            kernels++;
        }
    assert_true(kernels >= 20);
}

static void probes_do_the_work_that_they_claim(void **state)
{
    (void)state;
    require_oclgrind();
    static const struct {
        const char *name, *instruction;
        double work; /* of each */
    } cases[] = {
        {"fma_fp32", "call _Z3fma", 2},
        {"fma_fp64", "call _Z3fma", 2},
        {"multiply_int32", "mul", 1},
        {"logic_int32", "xor", 3},
        {"rsqrt_fp32", "call _Z12native_rsqrt", 1},
        {"convert_fp64", "fptrunc", 2},
        {"divide_fp64", "fdiv", 1},
        {"sqrt_fp32", "call _Z4sqrt", 1},
        {"exp_fp32", "call _Z3exp", 1},
        {"log_fp64", "call _Z3log", 1},
        {"fma_fp64_latency", "call _Z3fma", 1},
        {"l1_read_bandwidth", "load global (", 1},
        {"vector_copy", "load global (", 2},
        {"vector_add", "load global (", 1.5},
        {"atomic_int32", "call _Z10atomic_add", 1},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        json_t *result = NULL;
        const double done = cases[i].work * counted(listing_of(cases[i].name, &result), cases[i].instruction);
        if (done != number_at(result, "work"))
            fail_test("%s does %g, and claims %g", cases[i].name, done, number_at(result, "work"));
    }
}

/* Profiles of two sizes stand in for a profiler that does not repeat itself. */
static void estimates_that_vary_fail_the_validation(void **state)
{
    (void)state;
    struct target target;
    struct error error;
    assert_true(target_load(&test_arena, "h100", NULL, 0, &target, &error));
    const struct bench_results results = {.device = bench_device_unknown()};
    struct scorecard card = {&target, .tolerance = 1e9, .repeats = 2, .results = &results};
    struct score_row *row = LIST_PUSH(&test_arena, card.rows);
    *row = (struct score_row){
        "triad", bench_workload_named("triad"), {.hot = {.seconds = 1}}, .state = ROW_MEASURED};
    for (int n = 1000; score_row_wants_profile(&card, row); n *= 100) {
        const struct profile profile = twin_profile("triad", (struct bench_sizes){.n = n}, TWIN_LAUNCHES);
        score_row_add_profile(&test_arena, &card, row, &profile);
    }
    scorecard_finish(&test_arena, &card);
    assert_int_equal(card.verdict, SCORE_NOT_DETERMINISTIC);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bench_builds_alone),
        cmocka_unit_test(no_kernel_has_a_race_or_a_stray_access),
        cmocka_unit_test(the_twins_profiles_have_the_kernels_counts),
        cmocka_unit_test(probes_do_the_work_that_they_claim),
        cmocka_unit_test(estimates_that_vary_fail_the_validation),
    };
    return cmocka_run_group_tests(tests, build_programs, sandbox_leave);
}
