#include "profiler/baseline/executable.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

bool executable_open(const char *path, struct executable *program)
{
    *program = (struct executable){.file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    if (program->file < 0)
        return false;
    elf_version(EV_CURRENT);
    program->elf = elf_begin(program->file, ELF_C_READ, NULL);
    return true;
}

void executable_close(struct executable program)
{
    elf_end(program.elf);
    close(program.file);
}

bool executable_is_compiled(struct executable program)
{
    return elf_kind(program.elf) == ELF_K_ELF;
}

bool executable_is_dynamic(struct executable program)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(program.elf, i, &segment); i++)
        if (segment.p_type == PT_INTERP)
            return true;
    return false;
}

bool executable_needs_library(struct executable program, const char *pattern)
{
    GElf_Shdr header;
    GElf_Dyn entry;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(program.elf, section));) {
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_DYNAMIC)
            continue;
        for (int i = 0; gelf_getdyn(elf_getdata(section, NULL), i, &entry); i++) {
            const char *name =
                entry.d_tag == DT_NEEDED ? elf_strptr(program.elf, header.sh_link, entry.d_un.d_val) : NULL;
            if (name && fnmatch(pattern, name, 0) == 0)
                return true;
        }
    }
    return false;
}

bool executable_has_symbol(struct executable program, const char *wanted)
{
    GElf_Shdr header;
    GElf_Sym symbol;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(program.elf, section));) {
        if (!gelf_getshdr(section, &header) || (header.sh_type != SHT_DYNSYM && header.sh_type != SHT_SYMTAB))
            continue;
        Elf_Data *symbols = elf_getdata(section, NULL);
        for (int i = 0; gelf_getsym(symbols, i, &symbol); i++) {
            const char *name = elf_strptr(program.elf, header.sh_link, symbol.st_name);
            if (name && strcmp(name, wanted) == 0)
                return true;
        }
    }
    return false;
}
