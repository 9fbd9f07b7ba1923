/* A damaged profile is refused, or else is safe to use. */
#include "profile/merge.h"
#include "profile/store.h"
#include "profile/summary.h"
#include "tests/profile/specimen.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static struct bytes specimen_bytes(void)
{
    struct profile profile = specimen();
    return profile_encode(&test_arena, &profile);
}

static struct bytes specimen_file(void)
{
    struct profile profile = specimen();
    struct bytes contents = {0};
    struct error error;
    if (!profile_save(&profile, "whole", &error) ||
        !file_read(&test_arena, "whole", 1 << 20, &contents, &error))
        fail_test("%s", error.message);
    return contents;
}

/* Not through file_write, which would wait for the disk each time. */
static bool loads(struct bytes contents, struct profile *profile)
{
    remove("damaged");
    FILE *stream = fopen("damaged", "w");
    if (!stream)
        fail_test("cannot write in the sandbox");
    fwrite(contents.data, 1, contents.size, stream);
    fclose(stream);
    struct error error;
    return profile_load(&test_arena, "damaged", profile, &error);
}

static void every_truncation_is_refused(void **state)
{
    (void)state;
    struct bytes file = specimen_file(), encoded = specimen_bytes();
    struct profile profile;
    const char *problem = NULL;
    assert_true(loads(file, &profile));
    while (file.size--)
        assert_false(loads(file, &profile));
    assert_true(profile_decode(&test_arena, encoded, &profile, &problem));
    while (encoded.size--)
        assert_false(profile_decode(&test_arena, encoded, &profile, &problem));
}

static void a_flipped_bit_never_changes_what_is_loaded(void **state)
{
    (void)state;
    struct bytes file = specimen_file(), expected = specimen_bytes();
    unsigned char *bytes = arena_copy(&test_arena, file.data, file.size, 1);
    for (size_t bit = 0; bit < 8 * file.size; bit += 3) {
        struct profile profile;
        bytes[bit / 8] ^= 1U << bit % 8;
        if (loads((struct bytes){(const char *)bytes, file.size}, &profile))
            assert_same_bytes(profile_encode(&test_arena, &profile), expected);
        bytes[bit / 8] ^= 1U << bit % 8;
    }
}

/* Summing and merging follow every index, so that the sanitizers see one that is wrong. */
static bool decodes_and_is_usable(struct bytes bytes)
{
    struct arena arena = {0};
    struct profile profile, sum = {0};
    const char *problem = NULL;
    bool decoded = profile_decode(&arena, bytes, &profile, &problem);
    assert_true(decoded == !problem);
    if (decoded) {
        assert_true(profile_source_loops(&arena, &profile).count < profile.nodes.count);
        profile_merge(&arena, &sum, &profile);
        assert_true(profile_decode(&arena, profile_encode(&arena, &sum), &profile, &problem));
    }
    arena_free(&arena);
    return decoded;
}

/* As in the parts that a program leaves, which have no checksum. */
static void changed_bytes_are_refused_or_harmless(void **state)
{
    (void)state;
    static const unsigned char values[] = {0, 1, 2, 3, 4, 0x11, 0x7f, 0x80, 0xff};
    struct bytes original = specimen_bytes();
    unsigned char *bytes = arena_copy(&test_arena, original.data, original.size, 1);
    size_t refused = 0;
    for (size_t at = 0; at < original.size; at++) {
        for (size_t i = 0; i < ARRAY_LENGTH(values); i++) {
            bytes[at] = values[i];
            refused += !decodes_and_is_usable((struct bytes){(const char *)bytes, original.size});
        }
        bytes[at] = (unsigned char)original.data[at];
    }
    assert_in_range(refused, original.size, original.size * (ARRAY_LENGTH(values) - 1));
}

static void assert_refused(const struct profile *profile, const char *change)
{
    if (decodes_and_is_usable(profile_encode(&test_arena, profile)))
        fail_test("accepted after %s", change);
}

#define REFUSED_AFTER(change) (profile = specimen(), profile.change, assert_refused(&profile, #change))

static void every_index_and_length_is_checked(void **state)
{
    (void)state;
    struct profile profile;
    REFUSED_AFTER(nodes.count = 0);
    REFUSED_AFTER(nodes.items[PROFILE_ROOT].parent = OUTER);
    REFUSED_AFTER(nodes.items[OUTER].parent = OUTER);
    REFUSED_AFTER(nodes.items[OUTER].orders.items[0].children.items[0] = OUTER);
    REFUSED_AFTER(nodes.items[OUTER].orders.items[0].children.items[0] = SPECIMEN_NODES);
    REFUSED_AFTER(nodes.items[INNER].trips.strides.count = 0);
    REFUSED_AFTER(nodes.items[INNER].uses.items[0].array = 2);
    REFUSED_AFTER(nodes.items[INNER].verdict.parallelism = PARALLELISM_COUNT);
    REFUSED_AFTER(nodes.items[INNER].cpu_seconds = -1);
    REFUSED_AFTER(nodes.items[INNER].cpu_seconds = INFINITY);
    REFUSED_AFTER(nodes.items[INNER].samples.items[0].index.count = 0);
    REFUSED_AFTER(nodes.items[INNER].samples.items[0].nodes.items[0].node = FOLDED);
    REFUSED_AFTER(nodes.items[INNER].samples.items[0].segments.items[0].segment = 0);
    REFUSED_AFTER(nodes.items[INNER].samples.items[0].arrays.items[0].array = 2);
    REFUSED_AFTER(nodes.items[INNER].windows.items[0].index.count = 1);
    REFUSED_AFTER(nodes.items[INNER].windows.items[0].lanes = 3);
    REFUSED_AFTER(nodes.items[INNER].windows.items[0].segments.items[0].segment = 2);
    REFUSED_AFTER(nodes.items[INNER].windows.items[0].segments.items[0].counts.count = 0);
    REFUSED_AFTER(nodes.items[INNER].windows.items[0].accesses.items[0].access = 0);
    REFUSED_AFTER(nodes.items[INNER].windows.items[0].accesses.items[0].offsets.count = 7);
    REFUSED_AFTER(segments.items[0].node = SPECIMEN_NODES);
    REFUSED_AFTER(segments.items[1].guard_last.strides.count = 0);
    REFUSED_AFTER(accesses.items[0].segment = 2);
    REFUSED_AFTER(accesses.items[0].after = OUTER);
    REFUSED_AFTER(accesses.items[1].array = 2);
    REFUSED_AFTER(accesses.items[1].arrays.items[0].array = 2);
    REFUSED_AFTER(accesses.items[1].pattern.strides.count = 1);
    REFUSED_AFTER(parameters.items[0].value = NAN);
}

static bool chain_decodes(uint32_t depth, bool last_folded)
{
    struct profile profile = {0};
    LIST_PUSH(&test_arena, profile.nodes)->calls = 1;
    for (uint32_t parent = 0; parent < depth; parent++) {
        struct node *node = LIST_PUSH(&test_arena, profile.nodes);
        *node = (struct node){.parent = parent, .folded = last_folded && parent + 1 == depth};
        node->trips.strides.items = ARENA_NEW(&test_arena, struct stride, parent);
        node->trips.strides.count = parent;
    }
    return decodes_and_is_usable(profile_encode(&test_arena, &profile));
}

static void depth_is_limited(void **state)
{
    (void)state;
    assert_true(chain_decodes(PROFILE_LEVELS, false));
    assert_true(chain_decodes(PROFILE_LEVELS + 1, true));
    assert_false(chain_decodes(PROFILE_LEVELS + 1, false));
    assert_false(chain_decodes(PROFILE_LEVELS + 2, true));
}

static void few_bytes_cannot_claim_much_memory(void **state)
{
    (void)state;
    enum { NODES = 1 << 20 };
    /* Field 7, the nodes; their count; and each as the zero that ends a struct. */
    char *bytes = memcpy(arena_alloc(&test_arena, NODES + 5, 1), (const char[]){7, '\x80', '\x80', 0x40}, 4);
    assert_false(decodes_and_is_usable((struct bytes){bytes, NODES + 5}));
    assert_true(decodes_and_is_usable((struct bytes){"\x07\x02\0\0\0", 5}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(a_flipped_bit_never_changes_what_is_loaded),
        cmocka_unit_test(changed_bytes_are_refused_or_harmless),
        cmocka_unit_test(every_index_and_length_is_checked),
        cmocka_unit_test(depth_is_limited),
        cmocka_unit_test(few_bytes_cannot_claim_much_memory),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
