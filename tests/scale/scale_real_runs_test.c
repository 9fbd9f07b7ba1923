/* Scaled profiles, against real runs at the size that they were scaled to. */
#include "profile/summary.h"
#include "tests/scale/runs.h"
#include "tests/support/profiles.h"

#include <math.h>
#include <string.h>

struct comparison {
    const char *program, *sizes, *target_size, *options;
    double count_tolerance, footprint_tolerance, time_tolerance;
    const char *kernels[8]; /* a mark, and perhaps a mapping */
};

static unsigned differences;

static void expect(const struct place *place, const char *what, double scaled, double real, double tolerance)
{
    if (fabs(scaled - real) <= tolerance * fabs(real))
        return;
    print_error("%s:%u: %s: scaled %.15g, real %.15g\n", basename(place->file), place->line, what, scaled,
                real);
    differences++;
}

static void compare_loops(const struct comparison *comparison, const struct profile *scaled,
                          const struct profile *real)
{
    source_loop_list ours = profile_source_loops(&test_arena, scaled),
                     theirs = profile_source_loops(&test_arena, real);
    assert_int_equal(ours.count, theirs.count);
    for (size_t i = 0; i < ours.count; i++) {
        const struct source_loop *loop = &ours.items[i], *other = &theirs.items[i];
#define EXPECT(member, tolerance) \
    expect(&loop->place, #member, (double)loop->member, (double)other->member, tolerance)
        EXPECT(calls, comparison->count_tolerance);
        EXPECT(iterations, comparison->count_tolerance);
        EXPECT(work.fp64_flops, comparison->count_tolerance);
        EXPECT(work.bytes_loaded, comparison->count_tolerance);
        EXPECT(work.bytes_stored, comparison->count_tolerance);
        EXPECT(footprint_read, comparison->footprint_tolerance);
        EXPECT(footprint_written, comparison->footprint_tolerance);
        EXPECT(verdict.parallelism, 0);
#undef EXPECT
    }
}

static void compare_extents(const struct profile *scaled, const struct profile *real)
{
    size_t compared = 0;
    LIST_EACH (array, scaled->arrays)
        LIST_EACH (other, real->arrays)
            if (array->key == other->key && array->storage == STORAGE_HEAP) {
                expect(&array->place, "extent", (double)array->bytes, (double)other->bytes, 0);
                compared++;
            }
    assert_true(compared > 0);
}

static void compare_pattern(const struct access *access, const struct access *other)
{
    for (size_t level = 0; level < access->pattern.strides.count; level++) {
        const struct stride *stride = &other->pattern.strides.items[level];
        if (stride->seen && stride_regular(stride))
            expect(&access->place, "stride", (double)access->pattern.strides.items[level].step,
                   (double)stride->step, 0);
    }
    /* Outside loops, it may be that of an argument on the stack. */
    if (other->pattern.strides.count && pattern_exact(&other->pattern))
        expect(&access->place, "base", (double)access->pattern.base, (double)other->pattern.base, 0);
}

static void compare_patterns(const struct profile *scaled, const struct profile *real)
{
    size_t compared = 0;
    LIST_EACH (access, scaled->accesses)
        LIST_EACH (other, real->accesses)
            if (access->key == other->key) {
                compare_pattern(access, other);
                compared++;
            }
    assert_int_equal(compared, real->accesses.count);
}

static double kernel_seconds(const char *profile, const struct place *loop, const char *mapping,
                             const char *target)
{
    json_t *report = shell_json("offgauge project %s --target %s --offload %s:%u%s --format json", profile,
                                target, loop->file, loop->line, mapping);
    return number_at(report, "projections.0.kernels.0.kernel_seconds");
}

static void compare_kernels(const struct comparison *comparison, const char *real)
{
    /* At these sizes the data fit in the first one's cache, and not in the second's. */
    static const char *const targets[] = {"h100", "gen9"};
    for (const char *const *kernel = comparison->kernels; *kernel; kernel++) {
        const char *mapping = strchrnul(*kernel, ',');
        const char *mark = arena_format(&test_arena, "%.*s", (int)(mapping - *kernel), *kernel);
        struct place loop = {.file = arena_format(&test_arena, "%s.c", comparison->program),
                             .line = marked_line(comparison->program, mark)};
        for (size_t i = 0; i < ARRAY_LENGTH(targets); i++)
            expect(&loop, targets[i], kernel_seconds("scaled.profile", &loop, mapping, targets[i]),
                   kernel_seconds(real, &loop, mapping, targets[i]), comparison->time_tolerance);
    }
}

static void scaled_profile_matches_the_real_run(void **state)
{
    const struct comparison *comparison = *state;
    const char *real_path = profile_sizes(comparison->program, comparison->target_size);
    shell_ok("offgauge scale %s %s -o scaled.profile", profile_sizes(comparison->program, comparison->sizes),
             comparison->options);
    struct profile scaled = loaded_profile("scaled.profile"), real = loaded_profile(real_path);
    differences = 0;
    compare_loops(comparison, &scaled, &real);
    compare_extents(&scaled, &real);
    compare_patterns(&scaled, &real);
    compare_kernels(comparison, real_path);
    assert_int_equal(differences, 0);
}

int main(void)
{
    static struct comparison comparisons[] = {
        {"shapes",
         "n=50 n=77 n=100 n=131 n=190",
         "n=1000",
         "--to n=1000",
         0,
         0.01,
         0.05,
         {"triangle", "guarded", "stencil,collapse=2", "periodic,collapse=2"}},
        {"box",
         "nx=16,ny=10,steps=3 nx=24,ny=10,steps=3 nx=40,ny=10,steps=3 nx=16,ny=20,steps=3 "
         "nx=16,ny=35,steps=3 "
         "nx=16,ny=10,steps=4 nx=16,ny=10,steps=7 nx=24,ny=20,steps=4",
         "nx=1000,ny=700,steps=11",
         "--to nx=1000 --to ny=700 --to steps=11",
         0,
         0.01,
         0.02,
         {"relax,collapse=2", "damp"}},
        {"levels",
         "n=8 n=16 n=32 n=64 n=128",
         "n=512",
         "--to n=512",
         0,
         0.01,
         0.25,
         {"butterflies", "smooth,collapse=2"}},
        {"scattered",
         "n=10000 n=20000 n=40000 n=80000",
         "n=1000000",
         "--to n=1e6",
         0.02,
         0.05,
         0.2,
         {"anywhere", "banded", "records", "ragged", "branching"}},
    };
    struct CMUnitTest tests[ARRAY_LENGTH(comparisons)];
    for (size_t i = 0; i < ARRAY_LENGTH(comparisons); i++)
        tests[i] = (struct CMUnitTest){comparisons[i].program, scaled_profile_matches_the_real_run,
                                       .initial_state = &comparisons[i]};
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
