/* Merging the parts that threads and processes leave. */
#include "profile/parts.h"
#include "profile/validate.h"
#include "tests/profile/specimen.h"

static struct error error;
static struct parts_found found;

static struct profile merged(const struct profile *parts, size_t count)
{
    shell_ok("rm -rf parts && mkdir parts");
    for (size_t i = 0; i < count; i++)
        assert_true(file_write(arena_format(&test_arena, "parts/%zu" PARTS_ENDING, i),
                               profile_encode(&test_arena, &parts[i]), &error));
    struct profile sum;
    if (!profile_read_parts(&test_arena, "parts", &sum, &found, &error))
        fail_test("%s", error.message);
    assert_int_equal(found.finished, count);
    assert_null(profile_validate(&test_arena, &sum));
    return sum;
}

/* The same loops, with other counts and its arrays in the other order. */
static struct profile other_thread(void)
{
    struct profile profile = specimen();
    struct array first = profile.arrays.items[0];
    profile.arrays.items[0] = profile.arrays.items[1];
    profile.arrays.items[1] = first;
    profile.arrays.items[0].bytes = 8192;
    struct node *node = &profile.nodes.items[INNER];
    node->calls = node->samples.items[0].weight = 2;
    node->iterations = 16, node->fewest_trips = 3, node->most_trips = 13;
    node->footprint_read = 200, node->footprint_written = 8;
    node->verdict = (struct verdict){PARALLELISM_SEQUENTIAL, EVIDENCE_OBSERVED, CAUSE_SCALAR, .subject = "x"};
    SET_LIST(node->uses, {0, SHARING_PLAIN, 2, {50, 50, 50, 50}, {40, 10, 10, 40}});
    SET_LIST(profile.accesses.items[1].arrays, {0, 680});
    profile.accesses.items[1].conflict_levels = 1;
    profile.accesses.items[1].pattern.strides.items[1] = (struct stride){16, 14, 14};
    profile.segments.items[1].guard_first.base = 2;
    SET_LIST(profile.warnings, "cut short", "another");
    return profile;
}

/* Other loops, on one array of its own and one that is shared. */
static struct profile other_code(void)
{
    struct profile profile = specimen();
    profile.arrays.items[1].key += 1000;
    for (size_t i = OUTER; i < SPECIMEN_NODES; i++)
        profile.nodes.items[i].key += 1000;
    for (size_t i = 0; i < 2; i++) {
        profile.segments.items[i].key += 1000;
        profile.accesses.items[i].key += 1000;
    }
    return profile;
}

static void loops_add_counts_and_keep_extremes(void **state)
{
    (void)state;
    struct profile sum = merged((struct profile[]){specimen(), other_thread()}, 2);
    const struct node *root = sum.nodes.items, *node = &sum.nodes.items[INNER];
    assert_int_equal(sum.nodes.count, SPECIMEN_NODES);
    assert_true(root->calls == 1 && root->iterations == 1);
    assert_true(node->calls == 12 && node->iterations == 111);
    assert_true(node->fewest_trips == 3 && node->most_trips == 14);
    assert_true(node->footprint_read == 200 && node->footprint_written == 56);
    assert_int_equal(node->verdict.parallelism, PARALLELISM_SEQUENTIAL);
    assert_string_equal(node->verdict.subject, "x");
    assert_true(node->outside_calls.count == 1 && node->outside_calls.items[0].count == 12);
    assert_int_equal(sum.nodes.items[OUTER].orders.items[0].iterations, 20);
    assert_int_equal(sum.segments.items[1].count, 170);
    assert_int_equal(sum.warnings.count, 2);
}

static void arrays_are_matched_by_key(void **state)
{
    (void)state;
    struct profile sum = merged((struct profile[]){specimen(), other_thread()}, 2);
    assert_int_equal(sum.nodes.items[INNER].uses.count, 1);
    const struct array_use *use = sum.nodes.items[INNER].uses.items;
    assert_string_equal(sum.arrays.items[use->array].name, "next");
    assert_int_equal(sum.arrays.items[use->array].bytes, 8192);
    assert_true(use->calls == 11 && use->sharing == SHARING_ATOMIC);
    assert_memory_equal(&use->total, (&(struct footprint){360, 370, 380, 390}), sizeof use->total);
    assert_memory_equal(&use->largest, (&(struct footprint){40, 32, 33, 40}), sizeof use->largest);
    assert_int_equal(sum.accesses.items[1].arrays.count, 2);
    LIST_EACH (share, sum.accesses.items[1].arrays)
        assert_int_equal(share->bytes, share->array == use->array ? 1080 : 280);
}

static void patterns_that_disagree_become_less_regular(void **state)
{
    (void)state;
    struct profile sum = merged((struct profile[]){specimen(), other_thread()}, 2);
    const struct access *access = &sum.accesses.items[1];
    const struct stride expected[] = {{-800, 18, 18}, {8, 89, 70}};
    assert_memory_equal(access->pattern.strides.items, expected, sizeof expected);
    assert_true(access->bytes == 1360 && access->conflict_levels == 3);
    assert_false(sum.segments.items[1].has_guard);
    assert_true(merged((struct profile[]){specimen(), specimen()}, 2).segments.items[1].has_guard);
}

static void other_loops_are_added_with_their_references(void **state)
{
    (void)state;
    struct profile sum = merged((struct profile[]){specimen(), other_code()}, 2);
    assert_true(sum.nodes.count == 7 && sum.arrays.count == 3 && sum.segments.count == 4);
    assert_int_equal(sum.nodes.items[PROFILE_ROOT].orders.items[0].children.count, 2);
    for (size_t i = INNER; i < 7; i += 3) {
        const struct node *node = &sum.nodes.items[i];
        const struct access *access = &sum.accesses.items[node->windows.items[0].accesses.items[0].access];
        uint64_t shift = node->key - 202;
        assert_int_equal(sum.nodes.items[node->parent].key, 201 + shift);
        assert_int_equal(sum.segments.items[access->segment].key, 302 + shift);
        assert_int_equal(sum.arrays.items[access->array].key, 102 + shift);
        assert_int_equal(sum.arrays.items[node->uses.items[0].array].key, 102 + shift);
        assert_int_equal(sum.arrays.items[node->samples.items[0].arrays.items[0].array].key, 102 + shift);
    }
}

static void the_order_of_parts_does_not_matter(void **state)
{
    (void)state;
    static const int orders[][3] = {{0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const struct profile parts[] = {specimen(), other_thread(), other_code()};
    struct profile sum = merged(parts, 3);
    struct bytes expected = profile_encode(&test_arena, &sum);
    for (size_t i = 0; i < ARRAY_LENGTH(orders); i++) {
        sum = merged((struct profile[]){parts[orders[i][0]], parts[orders[i][1]], parts[orders[i][2]]}, 3);
        assert_same_bytes(profile_encode(&test_arena, &sum), expected);
    }
}

static void samples_stay_bounded_and_stand_for_every_call(void **state)
{
    (void)state;
    enum { THREADS = 50 };
    struct profile *parts = ARENA_NEW(&test_arena, struct profile, THREADS);
    for (size_t i = 0; i < THREADS; i++)
        parts[i] = specimen();
    const struct node *node = &merged(parts, THREADS).nodes.items[INNER];
    uint64_t weight = 0;
    LIST_EACH (sample, node->samples)
        weight += sample->weight;
    assert_int_equal(weight, 10 * THREADS);
    assert_true(node->samples.count < THREADS && node->windows.count < THREADS);
}

static void unfinished_and_damaged_parts_are_reported(void **state)
{
    (void)state;
    struct profile sum;
    shell_ok("mkdir left && touch left/1" PARTS_RUNNING_ENDING " left/2" PARTS_ENDING ".tmp");
    assert_true(profile_read_parts(&test_arena, "left", &sum, &found, &error));
    assert_true(found.finished == 0 && found.unfinished == 1 && sum.nodes.count == 0);
    write_text("left/3" PARTS_ENDING, "rubbish");
    assert_false(profile_read_parts(&test_arena, "left", &sum, &found, &error));
    assert_contains(error.message, "cannot be read");
    assert_false(profile_read_parts(&test_arena, "missing", &sum, &found, &error));
    assert_string_equal(error.file, "missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_add_counts_and_keep_extremes),
        cmocka_unit_test(arrays_are_matched_by_key),
        cmocka_unit_test(patterns_that_disagree_become_less_regular),
        cmocka_unit_test(other_loops_are_added_with_their_references),
        cmocka_unit_test(the_order_of_parts_does_not_matter),
        cmocka_unit_test(samples_stay_bounded_and_stand_for_every_call),
        cmocka_unit_test(unfinished_and_damaged_parts_are_reported),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
