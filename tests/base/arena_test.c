#include "tests/support/support.h"

#include <fcntl.h>
#include <stdalign.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool all_equal(const char *bytes, size_t count, char value)
{
    for (size_t i = 0; i < count; i++)
        if (bytes[i] != value)
            return false;
    return true;
}

static void allocations_are_zeroed_aligned_and_apart(void **state)
{
    (void)state;
    static const size_t sizes[] = {0, 1,       15, 16, 17, 255, 256, 257, 3, 70000, 5, (1 << 20) + 1,
                                   9, 1 << 20, 1};
    struct arena arena = {0};
    for (int round = 0; round < 2; round++) {
        char *blocks[ARRAY_LENGTH(sizes)];
        for (size_t i = 0; i < ARRAY_LENGTH(sizes); i++) {
            blocks[i] = arena_alloc(&arena, sizes[i], 1);
            assert_int_equal((uintptr_t)blocks[i] % alignof(max_align_t), 0);
            assert_true(all_equal(blocks[i], sizes[i], 0));
            memset(blocks[i], (int)i + 1, sizes[i]);
        }
        for (size_t i = 0; i < ARRAY_LENGTH(sizes); i++)
            assert_true(all_equal(blocks[i], sizes[i], (char)(i + 1)));
        arena_free(&arena);
        assert_null(arena.blocks);
    }
}

static void a_size_that_overflows_ends_the_process(void **state)
{
    (void)state;
    pid_t child = fork();
    if (child == 0) {
        int messages = open("messages", O_WRONLY | O_CREAT, 0600);
        if (messages >= 0)
            dup2(messages, STDERR_FILENO);
        arena_alloc(&test_arena, SIZE_MAX / 8 + 2, 8); /* 8 bytes, if it wrapped */
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    assert_contains(read_text("messages"), "out of memory");
}

static void copies_are_independent(void **state)
{
    (void)state;
    char original[] = "loop";
    const char *string = arena_string(&test_arena, original), *copy = arena_copy(&test_arena, original, 2, 2);
    original[0] = 'h';
    assert_string_equal(string, "loop");
    assert_memory_equal(copy, "loop", 4);
    assert_null(arena_string(&test_arena, NULL));
    assert_non_null(arena_copy(&test_arena, NULL, 0, 8));
}

static void formatted_text_has_no_length_limit(void **state)
{
    (void)state;
    assert_string_equal(arena_format(&test_arena, "%s:%d", "heat.c", 12), "heat.c:12");
    const char *wide = arena_format(&test_arena, "%100000d", 7);
    assert_int_equal(strlen(wide), 100000);
    assert_string_equal(wide + 99998, " 7");
}

static void lists_keep_their_items_as_they_grow(void **state)
{
    (void)state;
    LIST(int) list = {0};
    LIST_EACH (item, list)
        fail_test("an empty list has the item %d", *item);
    for (int i = 1; i <= 1000; i++) {
        int *item = LIST_PUSH(&test_arena, list);
        assert_int_equal(*item, 0);
        *item = i;
    }
    int visited = 0;
    LIST_EACH (item, list)
        assert_int_equal(*item, ++visited);
    assert_int_equal(visited, 1000);
    list.count = 1;
    assert_int_equal(*LIST_PUSH(&test_arena, list), 0);
}

static void an_owned_copy_leaves_the_original_alone(void **state)
{
    (void)state;
    LIST(int) original = {0}, copy;
    *LIST_PUSH(&test_arena, original) = 1;
    copy = original;
    LIST_OWN(&test_arena, copy);
    copy.items[0] += 10;
    *LIST_PUSH(&test_arena, copy) = 12;
    *LIST_PUSH(&test_arena, original) = 2;
    assert_memory_equal(original.items, ((int[]){1, 2}), 2 * sizeof(int));
    assert_memory_equal(copy.items, ((int[]){11, 12}), 2 * sizeof(int));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(allocations_are_zeroed_aligned_and_apart),
        cmocka_unit_test(a_size_that_overflows_ends_the_process),
        cmocka_unit_test(copies_are_independent),
        cmocka_unit_test(formatted_text_has_no_length_limit),
        cmocka_unit_test(lists_keep_their_items_as_they_grow),
        cmocka_unit_test(an_owned_copy_leaves_the_original_alone),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
