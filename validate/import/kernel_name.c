#include "validate/import/kernel_name.h"

#include "base/prefix.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_OUTLINED_NAME = 2048, DECIMAL = 10 };

/* The names that compilers give an offloaded region. The first group is its function, and the second its
 * line. */
static const struct {
    const char *mark, *pattern;
} outlined[] = {
    {"nvkernel_", "^nvkernel_(.+)_F[0-9]+L([0-9]{1,8})_"}, /* NVIDIA, OpenMP */
    {"__omp_offloading_", "^__omp_offloading_[0-9a-f]+_[0-9a-f]+_(.+)_l([0-9]{1,8})([_.]|$)"}, /* LLVM */
    {"_gpu", "^([A-Za-z0-9_]+)_([0-9]{1,8})_gpu(__red)?(\\(|$)"}, /* NVIDIA, OpenACC */
    {"$ck_L", "^([A-Za-z0-9_]+)[$].*ck_L([0-9]{1,8})_"},          /* Cray */
    {"_omp_fn", "^([A-Za-z0-9_]+)[$.]_omp_fn()"},                 /* GCC */
};

static bool parse_outlined(struct arena *arena, const char *pattern, struct kernel_name *name)
{
    regex_t expression;
    regmatch_t groups[3];
    if (regcomp(&expression, pattern, REG_EXTENDED) != 0)
        return false;
    bool found = regexec(&expression, name->function, ARRAY_LENGTH(groups), groups, 0) == 0;
    regfree(&expression);
    if (found)
        *name = (struct kernel_name){arena_format(arena, "%.*s", (int)(groups[1].rm_eo - groups[1].rm_so),
                                                  name->function + groups[1].rm_so),
                                     (uint32_t)strtoul(name->function + groups[2].rm_so, NULL, DECIMAL)};
    return found;
}

/* The last part of the qualified name at the start of a C++ symbol, each part of which follows its length. */
static const char *function_in_symbol(struct arena *arena, const char *symbol)
{
    const char *at = symbol + strlen("_Z"), *function = symbol, *end = symbol + strlen(symbol);
    bool nested = *at == 'N';
    at += strspn(at, "NKL");
    do {
        char *part = NULL;
        unsigned long length = isdigit((unsigned char)*at) ? strtoul(at, &part, DECIMAL) : 0;
        if (!length || length > (size_t)(end - part))
            break;
        function = arena_format(arena, "%.*s", (int)length, part);
        at = part + length;
    } while (nested);
    return function;
}

static bool in_identifier(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || (unsigned char)letter > 0x7f;
}

/* The last identifier outside all brackets and before the arguments. */
static const char *function_in_declaration(struct arena *arena, const char *text)
{
    const char *start = NULL, *end = NULL;
    long depth = 0;
    for (const char *at = text; *at; at++) {
        if (depth == 0 && start &&
            (*at == '[' || *at == '.' || (*at == '(' && at[-1] != ' ' && at[-1] != ':')))
            break;
        depth += (strchr("<({", *at) != NULL) - (strchr(">)}", *at) != NULL);
        if (depth == 0 && in_identifier(*at)) {
            start = end == at ? start : at;
            end = at + 1;
        }
    }
    return start ? arena_format(arena, "%.*s", (int)(end - start), start) : text;
}

struct kernel_name kernel_name_parse(struct arena *arena, const char *full_name)
{
    struct kernel_name name = {full_name, 0};
    for (size_t i = 0; i < ARRAY_LENGTH(outlined) && strlen(full_name) <= LONGEST_OUTLINED_NAME; i++)
        if (strstr(full_name, outlined[i].mark) && parse_outlined(arena, outlined[i].pattern, &name))
            break;
    bool mangled = starts_with(name.function, "_Z");
    name.function =
        mangled ? function_in_symbol(arena, name.function) : function_in_declaration(arena, name.function);
    return name;
}
