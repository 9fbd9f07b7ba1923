/* A CMake project in three languages, whose build files know nothing of the profiler. */
#include "tests/profiler/expectations.h"

#define PROJECT_DIR PROGRAMS_DIR "/mixed"

static void loops_nest_across_languages_and_libraries(void **state)
{
    (void)state;
    require_flang();
    shell_ok("CC=offgauge-cc CXX=offgauge-c++ FC=offgauge-fc '%s' -S '%s' -B . -G '%s' && '%s' --build .",
             CMAKE, PROJECT_DIR, CMAKE_GENERATOR, CMAKE);
    static const char *const sources[] = {PROJECT_DIR "/main.c", PROJECT_DIR "/field.cpp",
                                          PROJECT_DIR "/relax.f90"};
    for (enum mode mode = 0; mode < MODE_COUNT; mode++) {
        struct run run = program_run(mode);
        for (size_t i = 0; i < ARRAY_LENGTH(sources); i++)
            assert_int_equal(expectations_missed(&run, sources[i], mode), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(loops_nest_across_languages_and_libraries)};
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
