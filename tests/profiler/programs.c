#include "tests/profiler/programs.h"

#include "profile/store.h"

#include <string.h>
#include <unistd.h>

const char *const mode_names[MODE_COUNT] = {"exhaustive", "default"};

static void build_c(const char *source, const char *extra)
{
#ifdef SANITIZED_RUNTIME
    shell_ok("offgauge-cc -c '%s' -o program.o %s", source, extra);
    shell_ok("'%s' %s program.o %s -Wl,--whole-archive '%s' -Wl,--no-whole-archive "
             "'%s/lib/offgauge/liboffgauge-openmp.a' -fno-openmp -lm -o program",
             PLAIN_CC, SANITIZER_FLAGS, extra, SANITIZED_RUNTIME, BUILD_DIR);
#else
    shell_ok("offgauge-cc '%s' %s -lm -o program", source, extra);
#endif
}

void require_flang(void)
{
    if (access(LLVM_BIN "/flang", X_OK) != 0) {
        print_message("%s/flang is not installed\n", LLVM_BIN);
        skip();
    }
}

void program_build(const char *source, const char *extra)
{
    const char *ending = strrchr(source, '.');
    if (strcmp(ending, ".c") == 0) {
        build_c(source, extra);
    } else if (strcmp(ending, ".cpp") == 0) {
        shell_ok("offgauge-c++ '%s' %s -o program", source, extra);
    } else {
        require_flang();
        shell_ok("offgauge-fc '%s' %s -o program", source, extra);
    }
}

void plain_compile(const char *source, const char *object)
{
    shell_ok("'%s' -fPIC -c '%s' -o '%s'", PLAIN_CC, source, object);
}

struct run program_run(enum mode mode)
{
    shell_ok("offgauge run %s -o program.profile -- ./program",
             mode == MODE_EXHAUSTIVE ? "--exhaustive" : "");
    struct run run;
    struct error error;
    if (!profile_load(&test_arena, "program.profile", &run.profile, &error))
        fail_test("%s", error.message);
    if (run.profile.warnings.count)
        fail_test("the %s profile warns: %s", mode_names[mode], run.profile.warnings.items[0]);
    run.loops = profile_source_loops(&test_arena, &run.profile);
    return run;
}

const struct source_loop *run_loop_at(const struct run *run, const char *source, uint32_t line)
{
    LIST_EACH (loop, run->loops)
        if (loop->place.line == line && strcmp(basename(loop->place.file), basename(source)) == 0)
            return loop;
    return NULL;
}
