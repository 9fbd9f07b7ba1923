/* The automatic choice against every possible choice, on generated jobs. */
#include "model/projection/mapping.h"
#include "model/projection/projection.h"
#include "tests/projection/sketch.h"

#include <math.h>

enum { JOBS = 300, ARRAYS = 5, LOOPS = 10, CELLS = 1000000 };

static uint32_t draw(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % bound;
}

/* It reads one array and writes another. One in five is sequential. */
static void add_sweep(struct profile *profile, uint32_t parent, uint64_t *seed)
{
    static const double call_seconds[] = {1e-5, 2e-4, 1e-3, 3e-3};
    struct loop_sketch sketch = {parent, 10 * (uint32_t)profile->nodes.count, CELLS,
                                 .sequential = draw(seed, 5) == 0};
    sketch.cpu_seconds = (double)profile->nodes.items[parent].iterations *
                         call_seconds[draw(seed, ARRAY_LENGTH(call_seconds))];
    uint32_t loop = sketch_loop(profile, sketch);
    sketch_sweep(profile, loop, draw(seed, ARRAYS), ACCESS_LOAD);
    sketch_sweep(profile, loop, draw(seed, ARRAYS), ACCESS_STORE);
    while (loop != PROFILE_ROOT) {
        loop = profile->nodes.items[loop].parent;
        profile->nodes.items[loop].cpu_seconds += sketch.cpu_seconds;
    }
}

/* Set-up, then time steps with plain loops and nests of two levels, then a readout. */
static struct profile generated_job(uint64_t seed)
{
    struct profile profile = sketch_start(1e-3);
    for (int i = 0; i < ARRAYS; i++)
        sketch_array(&profile, "a", sizeof(double) * CELLS);
    add_sweep(&profile, PROFILE_ROOT, &seed);
    uint32_t steps =
        sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, 1, 1 + 30 * (uint64_t)draw(&seed, 3),
                                                   .sequential = true});
    while (profile.nodes.count < LOOPS) {
        uint32_t parent = steps;
        if (profile.nodes.count + 1 < LOOPS && draw(&seed, 3) == 0)
            parent = sketch_loop(&profile,
                                 (struct loop_sketch){steps, 10 * (uint32_t)profile.nodes.count, .trips = 4});
        add_sweep(&profile, parent, &seed);
    }
    add_sweep(&profile, PROFILE_ROOT, &seed);
    sketch_finish(&profile);
    return profile;
}

/* As docs/projection.md has it: estimates count 20 % more. `choice` has a bit for each loop. */
static double cautious_seconds(const struct scenario *scenario, const struct price *prices, uint32_t choice)
{
    struct arena scratch = {0};
    kernel_list kernels = {0};
    for (uint32_t loop = 0; loop < LOOPS; loop++)
        if (choice >> loop & 1)
            *LIST_PUSH(&scratch, kernels) = (struct priced_kernel){loop, prices[loop]};
    struct job_estimate job = job_estimate_of(&scratch, scenario, kernels);
    arena_free(&scratch);
    return job.host_seconds + 1.2 * job.offloaded_seconds;
}

static bool possible(const struct program *program, uint32_t choice)
{
    for (uint32_t index = 0; index < LOOPS; index++) {
        const struct program_loop *loop = &program->loops.items[index];
        if (choice >> index & 1 &&
            (!loop_portable(loop) || (loop->parent != NO_LOOP && choice >> loop->parent & 1)))
            return false;
    }
    return true;
}

static uint32_t automatic_choice(const struct scenario *scenario)
{
    struct projection projection;
    struct error error;
    if (!project(&test_arena, scenario, (offload_list){0}, &projection, &error))
        fail_test("%s", error.message);
    uint32_t choice = 0;
    LIST_EACH (kernel, projection.kernels)
        choice |= 1U << *kernel;
    return choice;
}

/* Each kernel must gain 0.5 % of the job, so a choice with more kernels may be faster by that much for each.
 */
static void no_choice_beats_the_automatic_one(void **state)
{
    (void)state;
    struct target target;
    struct error error;
    assert_true(target_load(&test_arena, "h100", NULL, 0, &target, &error));
    target.startup_time = 0;
    for (uint64_t seed = 1; seed <= JOBS; seed++) {
        struct profile profile = generated_job(seed);
        struct program program = program_from(&test_arena, &profile);
        struct scenario scenario = {.program = &program, .target = &target};
        struct price prices[LOOPS];
        for (uint32_t loop = 0; loop < LOOPS; loop++)
            assert_true(price_best(&scenario, loop, &prices[loop]));
        uint32_t chosen = automatic_choice(&scenario);
        assert_true(possible(&program, chosen));
        double seconds = cautious_seconds(&scenario, prices, chosen);
        for (uint32_t other = 0; other < 1U << LOOPS; other++) {
            double allowed = 1 + 1e-6 + 0.005 * __builtin_popcount(other & ~chosen);
            if (possible(&program, other) && seconds > allowed * cautious_seconds(&scenario, prices, other))
                fail_test("seed %d: loops %#x take %g s, and loops %#x %g s", (int)seed, chosen, seconds,
                          other, cautious_seconds(&scenario, prices, other));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_choice_beats_the_automatic_one),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
