/* What must hold for any kernel, over nests generated from fixed seeds. */
#include "model/kernel/numbers.h"
#include "tests/kernel/fixture.h"

enum { KERNELS = 120, ABSURD_KERNELS = 400, DEPTH = 3 };

static const char *const targets[] = {"gen9", "a100", "h100", "7900xtx", "mi300x"};

struct generated {
    uint64_t seed, draws;
    struct profile profile;
    struct kernel_request request;
    double fp64_flops, distinct_bytes;
};

static uint64_t below(struct generated *kernel, uint64_t limit)
{
    return scramble(kernel->seed * 1000003 + ++kernel->draws) % limit;
}

#define PICK(kernel, ...) \
    ((const uint64_t[]){__VA_ARGS__})[below(kernel, ARRAY_LENGTH(((const uint64_t[]){__VA_ARGS__})))]

/* An array with a dimension for some of the loops, in either order, and a few neighbouring accesses to it. */
static void add_array(struct generated *kernel, uint32_t inner)
{
    struct profile *profile = &kernel->profile;
    uint32_t depth = profile->nodes.items[inner].depth, width = (uint32_t)PICK(kernel, 4, 8);
    struct strided access = {
        .node = inner, .kind = PICK(kernel, ACCESS_LOAD, ACCESS_LOAD, ACCESS_STORE), .width = width};
    uint64_t extent = width * PICK(kernel, 1, 1, 1, 3, 16), exact = width;
    bool transposed = below(kernel, 4) == 0;
    for (uint32_t i = 1; i < depth; i++) {
        uint32_t level = transposed ? i : depth - i;
        uint64_t trips = below(kernel, 4) ? profile->nodes.items[level + 1].most_trips : 1;
        access.steps[level] = trips > 1 ? (int64_t)extent : 0;
        extent *= trips;
        exact *= trips;
    }
    access.array = sketch_array(profile, "a", extent);
    for (uint64_t copies = PICK(kernel, 1, 1, 3); copies > 0; copies--) {
        struct access *added = add_strided(profile, access);
        added->stage = (uint32_t)below(kernel, 2);
        if (access.steps[depth - 1] && below(kernel, 6) == 0)
            scatter_level(added, depth - 1);
    }
    add_use(profile, kernel->request.node, access.array, access.kind == ACCESS_LOAD ? exact : 0,
            access.kind == ACCESS_LOAD ? 0 : exact);
    kernel->distinct_bytes += (double)exact;
}

static struct generated generate(uint64_t seed)
{
    struct generated kernel = {.seed = seed, .profile = sketch_start(0)};
    uint32_t depth = 1 + (uint32_t)below(&kernel, DEPTH),
             inner = add_loop(&kernel.profile, PROFILE_ROOT, PICK(&kernel, 1, 5));
    kernel.request = (struct kernel_request){
        .node = inner + 1,
        .mapping = {1 + (uint32_t)below(&kernel, depth), .block = {(uint32_t)PICK(&kernel, 32, 64, 256)}},
        .launch = below(&kernel, LAUNCH_MODE_COUNT)};
    if (kernel.request.mapping.collapse > 1 && below(&kernel, 2))
        kernel.request.mapping.block[1] = 256 / kernel.request.mapping.block[0];
    for (uint32_t i = 0; i < depth; i++) {
        inner =
            add_loop(&kernel.profile, inner,
                     depth == 1 ? PICK(&kernel, 100, 300000, 50000000) : PICK(&kernel, 3, 100, 1001, 4096));
        kernel.profile.nodes.items[inner].aliasing = below(&kernel, 2);
        kernel.profile.nodes.items[inner].constant_trips = below(&kernel, 4) == 0;
    }
    struct segment *body = body_of(&kernel.profile, inner);
    body->ops[OP_FP64_FUSED] = body->chain[OP_FP64_FUSED] = (uint32_t)PICK(&kernel, 0, 1, 8, 300);
    kernel.fp64_flops = 2.0 * body->ops[OP_FP64_FUSED] * (double)body->count;
    for (uint64_t arrays = below(&kernel, 4); arrays > 0; arrays--)
        add_array(&kernel, inner);
    return kernel;
}

static double seconds_on(struct generated *kernel, struct target target)
{
    struct kernel_estimate result = estimate(&kernel->profile, target, kernel->request);
    return result.kernel_seconds + result.launch_seconds;
}

static void a_better_device_is_never_slower(void **state)
{
    (void)state;
    static const size_t improved[] = {
        offsetof(struct target, clock),           offsetof(struct target, dram_bandwidth),
        offsetof(struct target, l1_size),         offsetof(struct target, l2_size),
        offsetof(struct target, llc_size),        offsetof(struct target, llc_bandwidth),
        offsetof(struct target, l2_read_width),   offsetof(struct target, l2_write_width),
        offsetof(struct target, fp64_lanes),      offsetof(struct target, l1_width),
        offsetof(struct target, port_read_width),
    };
    for (uint64_t seed = 0; seed < KERNELS; seed++) {
        struct generated kernel = generate(seed);
        struct target target = load_target(targets[seed % ARRAY_LENGTH(targets)], NULL);
        double seconds = seconds_on(&kernel, target);
        for (size_t i = 0; i < ARRAY_LENGTH(improved); i++) {
            struct target better = target;
            void *member = (char *)&better + improved[i];
            *(double *)member *= seed % 2 ? 1.25 : 4;
            if (seconds_on(&kernel, better) > seconds * (1 + 1e-9))
                fail_test("seed %d, change %zu: %g s became %g s", (int)seed, i, seconds,
                          seconds_on(&kernel, better));
        }
    }
}

static void ideal_lies_between_the_data_sheet_and_direct(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < KERNELS; seed++) {
        struct generated kernel = generate(seed);
        struct target target = load_target(targets[seed % ARRAY_LENGTH(targets)], NULL);
        kernel.request.reuse.cycle_bytes = INFINITY;
        struct kernel_estimate direct = estimate(&kernel.profile, target, kernel.request);
        kernel.request.port = PORT_IDEAL;
        struct kernel_estimate ideal = estimate(&kernel.profile, target, kernel.request);
        double sheet = fmax(kernel.fp64_flops / target.peak_fp64,
                            (double)ideal.launches * kernel.distinct_bytes / target.dram_bandwidth);
        if (ideal.kernel_seconds < sheet || ideal.kernel_seconds > direct.kernel_seconds)
            fail_test("seed %d: data sheet %g s, ideal %g s, direct %g s", (int)seed, sheet,
                      ideal.kernel_seconds, direct.kernel_seconds);
    }
}

static uint64_t absurd(struct generated *kernel, uint64_t usual)
{
    return below(kernel, 3) ? usual
                            : PICK(kernel, 0, 1, 2, UINT32_MAX, INT64_MAX, (uint64_t)INT64_MAX + 1,
                                   UINT64_MAX - 7, UINT64_MAX);
}

static void garble_pattern(struct generated *kernel, struct pattern *pattern)
{
    pattern->base = (int64_t)absurd(kernel, (uint64_t)pattern->base);
    LIST_EACH (stride, pattern->strides)
        *stride = (struct stride){(int64_t)absurd(kernel, (uint64_t)stride->step),
                                  absurd(kernel, stride->seen), absurd(kernel, stride->matched)};
}

static void garble_window(struct generated *kernel, uint32_t node)
{
    struct window *window = add_window(&kernel->profile, node);
    window->lanes = (uint32_t)PICK(kernel, 1, 7, WINDOW_LANES);
    struct lane_counts *counts = LIST_PUSH(&test_arena, window->segments);
    counts->segment = (uint32_t)kernel->profile.segments.count - 1;
    for (uint32_t i = 0; i < window->lanes; i++)
        *LIST_PUSH(&test_arena, counts->counts) = absurd(kernel, 0);
    for (uint32_t access = 0; access < kernel->profile.accesses.count; access++) {
        struct lane_offsets *offsets = LIST_PUSH(&test_arena, window->accesses);
        offsets->access = access;
        for (uint32_t i = 0; i < window->lanes * WINDOW_STEPS; i++)
            *LIST_PUSH(&test_arena, offsets->offsets) = (int64_t)absurd(kernel, i);
    }
}

static void garble_node(struct generated *kernel, struct node *node)
{
    node->calls = absurd(kernel, node->calls);
    node->iterations = absurd(kernel, node->iterations);
    node->most_trips = absurd(kernel, node->most_trips);
    node->live_words = (uint32_t)absurd(kernel, 0);
    garble_pattern(kernel, &node->trips);
    LIST_EACH (use, node->uses) {
        use->sharing = below(kernel, SHARING_COUNT);
        use->calls = absurd(kernel, use->calls);
        use->total = use->largest =
            (struct footprint){absurd(kernel, 9), absurd(kernel, 9), absurd(kernel, 9), absurd(kernel, 9)};
    }
}

static void garble(struct generated *kernel)
{
    LIST_EACH (node, kernel->profile.nodes)
        garble_node(kernel, node);
    LIST_EACH (segment, kernel->profile.segments) {
        segment->count = absurd(kernel, segment->count);
        segment->per_call = below(kernel, 4) == 0;
        segment->ops[below(kernel, OP_COUNT)] = segment->chain[below(kernel, OP_COUNT)] =
            (uint32_t)absurd(kernel, 1);
    }
    LIST_EACH (access, kernel->profile.accesses) {
        access->kind = below(kernel, ACCESS_KIND_COUNT);
        access->update = below(kernel, 2);
        access->width = (uint32_t)absurd(kernel, access->width);
        access->bytes = absurd(kernel, access->bytes);
        access->stage = access->conflict_levels = (uint32_t)absurd(kernel, 0);
        garble_pattern(kernel, &access->pattern);
    }
    LIST_EACH (array, kernel->profile.arrays)
        array->bytes = absurd(kernel, array->bytes);
    if (below(kernel, 2))
        garble_window(kernel, kernel->request.node + kernel->request.mapping.collapse - 1);
}

static void absurd_counts_and_strides_still_give_finite_times(void **state)
{
    (void)state;
    static const char *const odd_devices[] = {
        NULL,
        "warp_width=1,compute_units=1,l1_size=0,max_blocks_per_unit=1,loads_in_flight=1,cold_share=0.5",
        "warp_width=64,line_size=16,sector_size=16,merged_access_size=32,l1_banks=64,l1_tag_banks=64",
        "compute_units=65536,line_size=256,sector_size=16,dram_granule=1024,dram_fill_size=4096",
    };
    for (uint64_t seed = 0; seed < ABSURD_KERNELS; seed++) {
        struct generated kernel = generate(seed);
        garble(&kernel);
        sketch_finish(&kernel.profile);
        kernel.request.port = seed % PORT_COUNT;
        kernel.request.reuse =
            reuse_among(&test_arena, &kernel.profile, kernel.request.node, &kernel.request.node, 1);
        struct kernel_estimate result = estimate(
            &kernel.profile, round_gpu(odd_devices[seed / 2 % ARRAY_LENGTH(odd_devices)]), kernel.request);
        double sum = result.kernel_seconds + result.launch_seconds + result.cold_seconds + result.threads;
        for (int bound = 0; bound < BOUND_COUNT; bound++)
            sum += result.bound_seconds[bound] >= 0 ? result.bound_seconds[bound] : NAN;
        if (!isfinite(sum) || result.kernel_seconds < 0 || result.launch_seconds < 0)
            fail_test("seed %d: %g s in the kernel, and %g in all", (int)seed, result.kernel_seconds, sum);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_better_device_is_never_slower),
        cmocka_unit_test(ideal_lies_between_the_data_sheet_and_direct),
        cmocka_unit_test(absurd_counts_and_strides_still_give_finite_times),
    };
    return cmocka_run_group_tests(tests, NULL, release_arena);
}
