/* From addresses to source positions. */
#include "profiler/baseline/module.h"
#include "tests/support/support.h"

#include <stdlib.h>

static int line_at(struct module *module, const char *label)
{
    uint64_t address = strtoull(shell_ok("nm library.so | grep ' %s$'", label).out, NULL, 16);
    position_list positions = module_locate(module, address);
    return positions.count == 1 ? positions.items[0].line : -1;
}

/* The line table that clang writes for many a loop: here on lines 5 and 6, after a statement on line 3. */
static void line_0_takes_the_line_of_the_code_that_follows(void **state)
{
    (void)state;
    write_text("loop.c",
               "void f(void) { __asm__ volatile(\".loc 1 3\\n before: nop\\n .loc 1 0\\n top: nop\\n\"\n"
               "\".loc 1 6\\n nop\\n .loc 1 5\\n bottom: nop\"); }\n");
    shell_ok(CLANG " -O2 -gdwarf-4 -shared loop.c -o library.so");
    struct module *module = module_open(&test_arena, "library.so");
    assert_non_null(module);
    assert_int_equal(line_at(module, "before"), 3);
    assert_int_equal(line_at(module, "top"), 6);
    assert_int_equal(line_at(module, "bottom"), 5);
    assert_int_equal(module_locate(module, 1).count, 0);
    module_close(module);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(line_0_takes_the_line_of_the_code_that_follows)};
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
