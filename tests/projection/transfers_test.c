/* Copies for hand-built profiles. The array has 1,000 doubles and the job 100 steps. */
#include "model/projection/transfers.h"
#include "tests/projection/sketch.h"

#include <string.h>

enum { TRIPS = 1000, BYTES = 8 * TRIPS, STEPS = 100, KERNEL_LINE = 50 };

static const struct target card = {.pageable_to_device = 1e9,
                                   .pageable_from_device = 2e9,
                                   .pinned_to_device = 4e9,
                                   .pinned_from_device = 8e9,
                                   .copy_latency = 1e-5};

/* Adds code to the body of `node`, a letter for each piece:
 *   R W U  a kernel that reads, writes or updates the array     r w  a host loop that reads or writes it
 *   g s    the host gets or sets one element                    e c  untraced code may change, or reads, it
 * A piece runs `count` times, or in every iteration if that is 0. */
static void add_code(struct profile *profile, uint32_t node, char piece, uint64_t count)
{
    static const struct {
        char piece;
        enum access_kind kind;
    } accesses[] = {{'g', ACCESS_LOAD}, {'s', ACCESS_STORE}, {'e', ACCESS_ESCAPE}, {'c', ACCESS_ESCAPE_READ}};
    for (size_t i = 0; i < ARRAY_LENGTH(accesses); i++) {
        if (accesses[i].piece != piece)
            continue;
        sketch_access(profile, (struct access_sketch){node, 20, 0, accesses[i].kind, count});
        return;
    }
    uint32_t line = strchr("RWU", piece) ? KERNEL_LINE : 30;
    uint32_t loop = sketch_loop(profile, (struct loop_sketch){node, line, TRIPS, .calls = count});
    if (strchr("RUr", piece))
        sketch_sweep(profile, loop, 0, ACCESS_LOAD);
    if (strchr("WUw", piece))
        sketch_sweep(profile, loop, 0, ACCESS_STORE);
}

/* Brackets are a loop of STEPS steps, and a piece that is followed by ? runs in five of them. */
static struct profile job(const char *pieces)
{
    struct profile profile = sketch_start(0);
    sketch_array(&profile, "u", BYTES);
    for (uint32_t node = PROFILE_ROOT; *pieces; pieces++) {
        if (*pieces == '[')
            node = sketch_loop(&profile, (struct loop_sketch){node, 10, STEPS, .sequential = true});
        else if (*pieces == ']')
            node = profile.nodes.items[node].parent;
        else if (*pieces != '?')
            add_code(&profile, node, *pieces, pieces[1] == '?' ? 5 : 0);
    }
    return profile;
}

static copy_list copies_for(struct profile *profile, struct transfer_setting setting)
{
    sketch_finish(profile);
    bool *is_kernel = ARENA_NEW(&test_arena, bool, profile->nodes.count);
    for (size_t i = 0; i < profile->nodes.count; i++)
        is_kernel[i] = profile->nodes.items[i].place.line == KERNEL_LINE;
    setting.profile = profile;
    setting.timelines = array_timelines(&test_arena, profile);
    setting.target = setting.target ? setting.target : &card;
    setting.is_kernel = is_kernel;
    copy_list copies = {0};
    array_copies(&test_arena, &setting, 0, &copies);
    return copies;
}

struct totals {
    double copies_in, bytes_in, copies_out, bytes_out;
};

static void expect(const char *name, copy_list copies, struct totals expected)
{
    struct totals got = {0};
    LIST_EACH (copy, copies) {
        *(copy->direction == TO_DEVICE ? &got.copies_in : &got.copies_out) += copy->count;
        *(copy->direction == TO_DEVICE ? &got.bytes_in : &got.bytes_out) += copy->bytes;
    }
    if (got.copies_in != expected.copies_in || got.bytes_in != expected.bytes_in ||
        got.copies_out != expected.copies_out || got.bytes_out != expected.bytes_out)
        fail_test("%s: %.0f copies of %.0f bytes in, %.0f of %.0f out", name, got.copies_in, got.bytes_in,
                  got.copies_out, got.bytes_out);
}

static void resident_data_moves_only_when_the_other_side_needs_it(void **state)
{
    (void)state;
    static const struct {
        const char *name, *pieces;
        struct totals expected;
    } cases[] = {
        {"no kernel, no copy", "w[r]", {0, 0, 0, 0}},
        {"one launch", "wUr", {1, 8000, 1, 8000}},
        {"a hundred launches cost the same", "w[U]r", {1, 8000, 1, 8000}},
        {"so do ten thousand", "w[[UU]]r", {1, 8000, 1, 8000}},
        {"a result that nothing reads stays", "w[U]", {1, 8000, 0, 0}},
        {"what a kernel only reads never comes back", "w[Rr]r", {1, 8000, 0, 0}},
        {"what a kernel overwrites is not sent", "wW[U]r", {0, 0, 1, 8000}},
        {"what the host overwrites does not come back", "wUwr", {1, 8000, 0, 0}},
        {"contents that no code wrote are still sent", "[R]", {1, 8000, 0, 0}},
        {"the host reads every step", "w[Ur]", {1, 8000, 100, 800000}},
        {"two host loops share one copy", "w[Urr]r", {1, 8000, 100, 800000}},
        {"the host reads before each launch", "w[rU]", {1, 8000, 99, 792000}},
        {"the host writes every step", "[wR]", {100, 800000, 0, 0}},
        {"the host updates every step", "w[Urw]", {100, 800000, 100, 800000}},
        {"the host reads five times", "w[Ur?]", {1, 8000, 5, 40000}},
        {"and once more at the end", "w[Ur?]r", {1, 8000, 6, 48000}},
        {"the kernel runs five times", "[W?r]", {0, 0, 5, 40000}},
        {"a probe copies one element", "w[Ug]", {1, 8000, 100, 800}},
        {"a rare probe", "w[Ug?]", {1, 8000, 5, 40}},
        {"a source term: all once, then an element", "w[Us]", {100, 8000 + 99 * 8, 0, 0}},
        {"inner steps between outputs", "w[[U]r]", {1, 8000, 100, 800000}},
        {"a library reads it", "w[Uc]", {1, 8000, 100, 800000}},
        {"a library may change it", "w[Ue]", {100, 800000, 100, 800000}},
        {"a library call in a host loop", "wU[c]", {1, 8000, 1, 8000}},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct profile profile = job(cases[i].pieces);
        expect(cases[i].name, copies_for(&profile, (struct transfer_setting){0}), cases[i].expected);
    }
}

static void per_launch_data_moves_at_every_launch(void **state)
{
    (void)state;
    const struct transfer_setting per_launch = {.data = DATA_PER_LAUNCH};
    struct profile updates = job("w[U]"), reads = job("w[R]"), writes = job("w[W]");
    expect("update", copies_for(&updates, per_launch), (struct totals){100, 800000, 100, 800000});
    expect("read", copies_for(&reads, per_launch), (struct totals){100, 800000, 0, 0});
    expect("write", copies_for(&writes, per_launch), (struct totals){0, 0, 100, 800000});
}

static void a_copy_costs_a_latency_and_its_bytes(void **state)
{
    (void)state;
    struct profile profile = job("w[Ur]");
    copy_list pageable = copies_for(&profile, (struct transfer_setting){0});
    copy_list pinned = copies_for(&profile, (struct transfer_setting){.memory = MEMORY_PINNED});
    assert_int_equal(pageable.count, 2);
    assert_near(pageable.items[0].seconds, 10e-6 + 8e-6, 1e-9);
    assert_near(pageable.items[1].seconds, 100 * (10e-6 + 4e-6), 1e-9);
    assert_near(pinned.items[0].seconds, 10e-6 + 2e-6, 1e-9);
    assert_near(pinned.items[1].seconds, 100 * (10e-6 + 1e-6), 1e-9);
}

static void a_copy_names_the_host_line_that_forces_it(void **state)
{
    (void)state;
    struct profile profile = job("w[Ug]");
    copy_list copies = copies_for(&profile, (struct transfer_setting){0});
    assert_int_equal(copies.count, 2);
    assert_int_equal(copies.items[0].host->line, 30);
    assert_int_equal(copies.items[1].host->line, 20);
    assert_int_equal(profile.nodes.items[copies.items[1].kernel].place.line, KERNEL_LINE);
}

static void the_recorded_order_of_loops_decides(void **state)
{
    (void)state;
    struct profile profile = job("wUr");
    uint32_t *order = profile.nodes.items[PROFILE_ROOT].orders.items[0].children.items;
    order[1] = 3;
    order[2] = 2;
    expect("read before the launch", copies_for(&profile, (struct transfer_setting){0}),
           (struct totals){1, 8000, 0, 0});
}

static void some_data_is_never_copied(void **state)
{
    (void)state;
    struct target integrated = card;
    integrated.integrated = true;
    struct profile shared = job("w[Ur]"), scratch = job("wUr"), scalar = sketch_start(0);
    expect("integrated", copies_for(&shared, (struct transfer_setting){.target = &integrated}),
           (struct totals){0});

    scratch.nodes.items[2].uses.items[0].sharing = SHARING_PRIVATE;
    expect("scratch", copies_for(&scratch, (struct transfer_setting){0}), (struct totals){0});

    uint32_t step_size = sketch_array(&scalar, "dt", 8);
    uint32_t kernel = sketch_loop(&scalar, (struct loop_sketch){.line = KERNEL_LINE, .trips = TRIPS});
    sketch_access(&scalar, (struct access_sketch){kernel, 51, step_size, .kind = ACCESS_LOAD});
    expect("an argument", copies_for(&scalar, (struct transfer_setting){0}), (struct totals){0});
}

static void a_trillion_steps_are_solved_in_closed_form(void **state)
{
    (void)state;
    struct profile profile = job("w[[[[[[Ug]]]]]]");
    expect("100^6 steps", copies_for(&profile, (struct transfer_setting){0}),
           (struct totals){1, 8000, 1e12, 8e12});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resident_data_moves_only_when_the_other_side_needs_it),
        cmocka_unit_test(per_launch_data_moves_at_every_launch),
        cmocka_unit_test(a_copy_costs_a_latency_and_its_bytes),
        cmocka_unit_test(a_copy_names_the_host_line_that_forces_it),
        cmocka_unit_test(the_recorded_order_of_loops_decides),
        cmocka_unit_test(some_data_is_never_copied),
        cmocka_unit_test(a_trillion_steps_are_solved_in_closed_form),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
