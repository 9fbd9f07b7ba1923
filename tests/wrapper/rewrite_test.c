#include "profiler/wrapper/rewrite.h"
#include "tests/support/support.h"

#include <string.h>

#define PASS "-O2 -g -fpass-plugin=/L/offgauge-pass.so"
#define CLANG(more)                                                                                   \
    " --start-no-unused-arguments " PASS " -gcolumn-info -fstandalone-debug -isystem /L/include" more \
    " --end-no-unused-arguments"
#define COMPILE CLANG("")
#define COMPILE_OPENMP                                                                            \
    CLANG(" -D_OPENMP=201511 -Wno-source-uses-openmp -Wno-unused-variable -Wno-unused-parameter " \
          "-Wno-unused-but-set-variable")
#define LINK                                                                             \
    " -Xlinker -rpath -Xlinker /L -Wl,--push-state,--no-as-needed,-Bdynamic -Xlinker "   \
    "/L/liboffgauge-runtime.so -Xlinker -rpath -Xlinker /L/.. -Wl,--as-needed -Xlinker " \
    "/L/../liboffgauge.so -Wl,--pop-state"
#define LINK_STATIC " -Wl,--push-state,--whole-archive -Xlinker /L/liboffgauge-runtime.a -Wl,--pop-state"
#define OPENMP " -Xlinker /L/liboffgauge-openmp.a"

struct example {
    const char *name, *given, *expected;
};

static word_list split(const char *text)
{
    word_list words = {0};
    char *rest = *text ? arena_string(&test_arena, text) : NULL;
    for (const char *word; (word = strsep(&rest, " "));)
        words_add(&test_arena, &words, word);
    return words;
}

static const char *join(word_list words, size_t first, const char *separator)
{
    const char *text = "";
    for (size_t i = first; i < words.count; i++)
        text = arena_format(&test_arena, "%s%s%s", text, i > first ? separator : "", words.items[i]);
    return text;
}

static void check(enum language language, const struct example *examples, size_t count)
{
    const struct toolchain toolchain = {language, "compiler", "/L"};
    for (size_t i = 0; i < count; i++) {
        word_list command = wrapper_rewrite(&test_arena, &toolchain, split(examples[i].given)).command;
        assert_string_equal(command.items[0], "compiler");
        if (strcmp(join(command, 1, " "), examples[i].expected) != 0)
            fail_test("%s:\n     got %s\nexpected %s", examples[i].name, join(command, 1, " "),
                      examples[i].expected);
    }
}

static void each_stage_gets_only_what_it_uses(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"nothing", "", ""},
        {"a question", "--version", "--version"},
        {"verbose with no input does not link", "-v", "-v"},
        {"a value is not an input", "-v -I a.c -o b.o", "-v -I a.c -o b.o"},
        {"compile", "-c a.c -o a.o", "-c a.c -o a.o" COMPILE},
        {"preprocess standard input", "-E -", "-E -" COMPILE},
        {"list headers", "-MM a.c", "-MM a.c" COMPILE},
        {"list headers on the side", "-MD -MF a.d a.c", "-MD -MF a.d a.c" COMPILE LINK},
        {"link", "a.o b.a", "a.o b.a" LINK},
        {"link a library alone", "-l main", "-l main" LINK},
        {"partial link", "-r a.o", "-r a.o"},
        {"static link", "-static a.o", "-static a.o" LINK_STATIC},
        {"shared library", "-shared a.o", "-shared a.o" OPENMP LINK},
        {"assembly", "-c a.s", "-c a.s"},
        {"precompiled header", "a.h", "a.h" COMPILE},
        {"forced language", "-x c a.txt", "-x c a.txt" COMPILE LINK},
        {"forced language ends", "-xc -x none a.o", "-xc -x none a.o" LINK},
        {"the linker's -E and -O1 are not ours", "a.o -Xlinker -E -Xlinker -O1",
         "a.o -Xlinker -E -Xlinker -O1" LINK},
        {"a missing value stays missing", "a.c -o", "a.c -o"},
    };
    check(LANGUAGE_C, examples, ARRAY_LENGTH(examples));
}

static void optimisation_and_debug_levels_are_pinned(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"levels", "-O -O0 -O3 -Os -Og -c a.c", "-c a.c" COMPILE},
        {"less debug information", "-g0 -gline-tables-only -gno-column-info -c a.c", "-c a.c" COMPILE},
        {"link-time optimisation", "-flto -flto=thin -ffat-lto-objects a.o", "a.o" LINK},
        {"fast math keeps its place", "-Wall -Ofast -fno-finite-math-only -c a.c",
         "-Wall -ffast-math -fno-finite-math-only -c a.c" COMPILE},
        {"a later level ends fast math", "-Ofast -O2 -c a.c", "-c a.c" COMPILE},
        {"a file may be called -O3", "-c a.c -o -O3", "-c a.c -o -O3" COMPILE},
    };
    check(LANGUAGE_C, examples, ARRAY_LENGTH(examples));
}

static void openmp_becomes_serial(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"compile", "-fopenmp=libomp -c a.c", "-c a.c" COMPILE_OPENMP},
        {"turned off again", "-fopenmp -fno-openmp -c a.c", "-c a.c" COMPILE},
        {"offloading", "-fopenmp -fopenmp-targets=nvptx64 -c a.c", "-c a.c" COMPILE_OPENMP},
        {"link by flag", "-fopenmp a.o", "a.o" OPENMP LINK},
        {"link by name", "-l gomp a.o -lomp", "a.o" OPENMP LINK},
        {"link by path", "a.o /usr/lib/libomp.so.5", "a.o" OPENMP LINK},
        {"a similar name", "a.o -lompl libompl.so", "a.o -lompl libompl.so" LINK},
    };
    check(LANGUAGE_C, examples, ARRAY_LENGTH(examples));
    static const struct example fortran[] = {
        {"plain", "-O0 -c a.f90 -J mod", "-I/L/include -c a.f90 -J mod " PASS},
        {"conditional lines stay", "-fopenmp a.F", "-I/L/include a.F " PASS " -fopenmp-simd" OPENMP LINK},
    };
    check(LANGUAGE_FORTRAN, fortran, ARRAY_LENGTH(fortran));
}

static const char *expanded(const char *given)
{
    word_list words = {0};
    struct error error;
    if (!response_files_expand(&test_arena, split(given), &words, &error))
        return arena_string(&test_arena, error.message);
    return join(words, 0, "|");
}

static void response_files_are_read_as_compilers_read_them(void **state)
{
    (void)state;
    write_text("outer", "\xef\xbb\xbf-O0\r\n  'two words' @inner\n");
    write_text("inner", "-DA=\\\"x\\\" \"it's\"\\ one");
    assert_string_equal(expanded("first @outer @absent"), "first|-O0|two words|-DA=\"x\"|it's one|@absent");
    write_text("cycle", "@cycle @cycle");
    assert_contains(expanded("@cycle"), "nested");
}

static void a_written_response_file_gives_its_words_back(void **state)
{
    (void)state;
    word_list words = split("a\\b \"q\" it's");
    words_add(&test_arena, &words, "two\nlines here");
    write_text("written", response_file_text(&test_arena, words));
    assert_string_equal(expanded("@written"), "a\\b|\"q\"|it's|two\nlines here");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stage_gets_only_what_it_uses),
        cmocka_unit_test(optimisation_and_debug_levels_are_pinned),
        cmocka_unit_test(openmp_becomes_serial),
        cmocka_unit_test(response_files_are_read_as_compilers_read_them),
        cmocka_unit_test(a_written_response_file_gives_its_words_back),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
