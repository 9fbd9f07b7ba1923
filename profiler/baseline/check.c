/* What can be known about a native program before it runs. */
#include "profiler/baseline/baseline.h"

#include "profiler/baseline/module.h"
#include "profiler/baseline/recording.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

/* A program that needs one of these libraries is not a native build. */
static const struct {
    const char *pattern, *message, *hint;
} refused_libraries[] = {
    {"*liboffgauge-runtime.so*",
     "the baseline was built with offgauge-cc, so its times would be those of tracing",
     "build the same source again with your usual compiler, as in 'cc -O2 -g', and give that to --baseline"},
    {"lib[at]san.so*", "the baseline was built with a sanitizer, which slows it and allows no sampler",
     "build it without -fsanitize"},
};

static bool has_interpreter(Elf *elf)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_INTERP)
            return true;
    return false;
}

static bool needs_library(Elf *elf, const char *pattern)
{
    GElf_Shdr header;
    GElf_Dyn entry;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_DYNAMIC)
            continue;
        for (int i = 0; gelf_getdyn(elf_getdata(section, NULL), i, &entry); i++) {
            const char *name =
                entry.d_tag == DT_NEEDED ? elf_strptr(elf, header.sh_link, entry.d_un.d_val) : NULL;
            if (name && fnmatch(pattern, name, 0) == 0)
                return true;
        }
    }
    return false;
}

static bool refuse(struct error *error, const char *path, const char *message, const char *hint)
{
    error_in(error, path, "%s", message);
    return error_hint(error, "%s", hint);
}

static bool check_linking(Elf *elf, const char *path, struct error *error)
{
    if (elf_kind(elf) != ELF_K_ELF)
        return refuse(error, path, "the baseline is not a compiled program",
                      "give --baseline the program itself, not a script that starts it");
    if (!has_interpreter(elf))
        return refuse(error, path,
                      "the baseline is not a dynamically linked program, so no sampler can be loaded",
                      "link it as a program, without -static");
    for (size_t i = 0; i < ARRAY_LENGTH(refused_libraries); i++)
        if (needs_library(elf, refused_libraries[i].pattern))
            return refuse(error, path, refused_libraries[i].message, refused_libraries[i].hint);
    return true;
}

static bool check_file(const char *path, struct error *error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        error_in(error, path, "cannot read the baseline: %s", strerror(errno));
        return error_hint(error, "its line information is needed, so allow reading it with chmod +r");
    }
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ, NULL);
    bool usable = check_linking(elf, path, error);
    elf_end(elf);
    close(file);
    return usable;
}

static bool check_lines(struct arena *arena, const char *path, struct error *error)
{
    struct module *module = module_open(arena, path);
    module_close(module);
    return module ||
           refuse(error, path, "the baseline has no line information, so its time cannot be given to loops",
                  "add -g to its usual options, which does not slow it, and do not strip it");
}

bool baseline_check(const char *program, struct error *error)
{
    struct arena arena = {0};
    const char *path = NULL, *sampler = NULL;
    bool usable = process_find(&arena, program, &path, error) && check_file(path, error) &&
                  check_lines(&arena, path, error) && recording_find_sampler(&arena, &sampler, error);
    arena_free(&arena);
    return usable;
}
