/* offgauge-cc, offgauge-c++ and offgauge-fc: rewrite the arguments, then become the compiler. */
#include "profiler/wrapper/rewrite.h"
#include "profiler/wrapper/toolchain.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static bool check_installed(const struct language_tools *tools, word_list needs, struct error *error)
{
    if (access(tools->compiler, X_OK) != 0) {
        error_set(error, "%s needs %s, which is not installed", tools->wrapper, tools->compiler);
        return error_hint(error, "on Debian, install the package %s", tools->package);
    }
    LIST_EACH (path, needs)
        if (access(*path, R_OK) != 0) {
            error_in(error, *path, "%s cannot read this part of offgauge: %s", tools->wrapper,
                     strerror(errno));
            return error_hint(
                error, "run scripts/setup; to use the wrapper elsewhere, link to it rather than copy it");
        }
    return true;
}

/* For a command too long for exec. The file lives in memory, so nothing is left to remove. */
static void exec_with_response_file(struct arena *arena, word_list command)
{
    int descriptor = memfd_create("arguments", 0);
    word_list arguments = {.items = command.items + 1, .count = command.count - 1};
    if (descriptor >= 0 && dprintf(descriptor, "%s", response_file_text(arena, arguments)) >= 0)
        execl(command.items[0], command.items[0], arena_format(arena, "@/proc/self/fd/%d", descriptor), NULL);
}

/* Returns only on failure. */
static void compile(struct arena *arena, word_list given, struct error *error)
{
    const struct language_tools *tools = &language_tools[WRAPPER_LANGUAGE];
    const char *prefix = NULL;
    word_list words = {0};
    if (!process_own_prefix(arena, &prefix, error) || !response_files_expand(arena, given, &words, error))
        return;
    struct toolchain toolchain = {WRAPPER_LANGUAGE, tools->compiler,
                                  arena_format(arena, "%s/lib/offgauge", prefix)};
    struct rewritten rewritten = wrapper_rewrite(arena, &toolchain, words);
    if (!check_installed(tools, rewritten.needs, error))
        return;
    execv(tools->compiler, words_terminated(arena, rewritten.command));
    if (errno == E2BIG)
        exec_with_response_file(arena, rewritten.command);
    error_in(error, tools->compiler, "cannot run it: %s", strerror(errno));
}

int main(int argc, char **argv)
{
    struct arena arena = {0};
    struct error error;
    word_list given = {0};
    for (int i = 1; i < argc; i++)
        words_add(&arena, &given, argv[i]);
    compile(&arena, given, &error);
    error_print(&error, stderr);
    arena_free(&arena);
    return EXIT_FAILURE;
}
