#include "profiler/counters/counters.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

/* Every instrumented function calls it. */
static const char runtime_symbol[] = "offgauge_enter";

static bool has_symbol(Elf *elf, const char *wanted)
{
    GElf_Shdr header;
    GElf_Sym symbol;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) || (header.sh_type != SHT_DYNSYM && header.sh_type != SHT_SYMTAB))
            continue;
        Elf_Data *symbols = elf_getdata(section, NULL);
        for (int i = 0; gelf_getsym(symbols, i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (name && strcmp(name, wanted) == 0)
                return true;
        }
    }
    return false;
}

static bool is_static(Elf *elf)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_INTERP)
            return false;
    return elf_kind(elf) == ELF_K_ELF;
}

static enum program_kind kind_of(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return PROGRAM_PLAIN;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    enum program_kind kind = is_static(elf) ? PROGRAM_STATIC : PROGRAM_PLAIN;
    if (has_symbol(elf, runtime_symbol))
        kind = kind == PROGRAM_STATIC ? PROGRAM_INSTRUMENTED_STATIC : PROGRAM_INSTRUMENTED;
    elf_end(elf);
    close(file);
    return kind;
}

bool counters_classify(word_list command, enum program_kind *kind, struct error *error)
{
    struct arena arena = {0};
    struct error ignored;
    const char *path = NULL;
    bool found = process_find(&arena, command.items[0], &path, error);
    *kind = found ? kind_of(path) : PROGRAM_PLAIN;
    for (size_t i = 1; i < command.count && *kind == PROGRAM_PLAIN; i++) {
        enum program_kind other =
            process_find(&arena, command.items[i], &path, &ignored) ? kind_of(path) : PROGRAM_PLAIN;
        *kind = other == PROGRAM_STATIC ? PROGRAM_PLAIN : other;
    }
    arena_free(&arena);
    return found;
}
