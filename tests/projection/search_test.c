/* The automatic choice against every possible choice, on generated jobs. */
#include "model/projection/projection.h"
#include "tests/projection/sketch.h"

#include <math.h>

enum { JOBS = 40, ARRAYS = 4, LOOPS = 6, CELLS = 1000000 };

static uint32_t draw(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % bound;
}

/* Time steps of loops that each read one array and write another; one in five is sequential. */
static struct profile generated_job(uint64_t seed)
{
    static const double call_seconds[] = {1e-5, 2e-4, 1e-3, 3e-3};
    struct profile profile = sketch_start(1);
    for (int i = 0; i < ARRAYS; i++)
        sketch_array(&profile, "a", sizeof(double) * CELLS);
    uint64_t steps = 1 + 100 * (uint64_t)draw(&seed, 3);
    uint32_t outer = sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, 1, steps, .sequential = true});
    for (uint32_t i = 0; i < LOOPS; i++) {
        struct loop_sketch sketch = {outer, 10 * (i + 1), CELLS, .sequential = draw(&seed, 5) == 0};
        sketch.cpu_seconds = (double)steps * call_seconds[draw(&seed, ARRAY_LENGTH(call_seconds))];
        uint32_t loop = sketch_loop(&profile, sketch);
        sketch_sweep(&profile, loop, draw(&seed, ARRAYS), ACCESS_LOAD);
        sketch_sweep(&profile, loop, draw(&seed, ARRAYS), ACCESS_STORE);
        profile.nodes.items[outer].cpu_seconds += sketch.cpu_seconds;
    }
    profile.nodes.items[PROFILE_ROOT].cpu_seconds = profile.nodes.items[outer].cpu_seconds;
    sketch_finish(&profile);
    return profile;
}

static double job_seconds(const struct scenario *scenario, offload_list offloads)
{
    struct projection projection;
    struct error error;
    if (!project(&test_arena, scenario, offloads, &projection, &error))
        fail_test("%s", error.message);
    return projection.job.projected_seconds;
}

static double fastest_of_all_choices(const struct scenario *scenario)
{
    const struct program *program = scenario->program;
    double fastest = program->profile->nodes.items[PROFILE_ROOT].cpu_seconds;
    for (uint32_t choice = 1; choice < 1U << LOOPS; choice++) {
        offload_list offloads = {0};
        for (uint32_t i = 0; i < LOOPS; i++)
            if (choice >> i & 1 && loop_portable(&program->loops.items[i + 1]))
                *LIST_PUSH(&test_arena, offloads) = (struct offload){i + 1, .mapping = {.collapse = 1}};
        if (offloads.count == (size_t)__builtin_popcount(choice))
            fastest = fmin(fastest, job_seconds(scenario, offloads));
    }
    return fastest;
}

/* It counts estimates 20 % high and asks 0.5 % of each kernel, so it may fall short by that much. */
static void the_choice_is_near_the_best(void **state)
{
    (void)state;
    struct target target;
    struct error error;
    assert_true(target_load(&test_arena, "h100", NULL, 0, &target, &error));
    for (uint64_t seed = 1; seed <= JOBS; seed++) {
        struct profile profile = generated_job(seed);
        struct program program = program_from(&test_arena, &profile);
        struct scenario scenario = {.program = &program, .target = &target};
        double chosen = job_seconds(&scenario, (offload_list){0}),
               fastest = fastest_of_all_choices(&scenario);
        if (chosen > (1.2 + 0.005 * LOOPS) * fastest)
            fail_test("seed %d: the choice takes %g s, the best %g s", (int)seed, chosen, fastest);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_choice_is_near_the_best)};
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
