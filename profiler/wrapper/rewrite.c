#include "profiler/wrapper/rewrite.h"

#include <string.h>

/* What the user's arguments ask for. */
enum trait {
    TRAIT_SOURCE = 1 << 0,
    TRAIT_LINKER_INPUT = 1 << 1,
    TRAIT_NO_LINK = 1 << 2,
    TRAIT_SHARED = 1 << 3,
    TRAIT_STATIC = 1 << 4,
    TRAIT_OPENMP = 1 << 5,
    TRAIT_OPENMP_LIBRARY = 1 << 6,
    TRAIT_FAST = 1 << 7,
};

/* The first row that matches an option applies. */
static const struct rule {
    const char *patterns;
    bool drop;
    unsigned sets, clears;
} rules[] = {
    {"-[cSEMr] -MM -fsyntax-only -emit-ast --analyze --precompile --compile --assemble --preprocess",
     .sets = TRAIT_NO_LINK},
    {"-shared --shared", .sets = TRAIT_SHARED},
    {"-static --static -static-pie", .sets = TRAIT_STATIC},
    /* Counts must not depend on the level, and -O0 would keep the pass from inlining. */
    {"-Ofast", .drop = true, .sets = TRAIT_FAST},
    {"-O -O[0-9sgz] --optimize --optimize=*", .drop = true, .clears = TRAIT_FAST},
    {"-g[01] -ggdb[01] -gmlt -gline-tables-only -gline-directives-only -gno-column-info", .drop = true},
    {"-flto -flto[=-]* -ffat-lto-objects -fno-fat-lto-objects -fuse-linker-plugin -fwhole-program-vtables "
     "-fvirtual-function-elimination -fthinlto-* -fsplit-lto-unit",
     .drop = true},
    /* Outlining a parallel region would replace the source's loops with the OpenMP runtime's. */
    {"-fopenmp -fopenmp=*", .drop = true, .sets = TRAIT_OPENMP},
    {"-fno-openmp", .drop = true, .clears = TRAIT_OPENMP},
    {"-fopenmp-* -fno-openmp-* -foffload=* --offload-arch=* -static-openmp", .drop = true},
    {"-lomp -lomp5 -lgomp -liomp5 -l:libomp.* -l:libgomp.* -l:libiomp5.*", .drop = true,
     .sets = TRAIT_OPENMP_LIBRARY},
    {"-l?* -Wl,* -Xlinker", .sets = TRAIT_LINKER_INPUT},
};

static const char openmp_libraries[] = "libomp.so* libomp.a libomp5.so* libgomp.so* libgomp.a libiomp5.so* "
                                       "libiomp5.a liboffgauge-openmp.a";

struct rewriter {
    struct arena *arena;
    const struct toolchain *toolchain;
    struct rewritten result;
    unsigned traits;
    const char *forced_language;
    size_t fast_position; /* where -Ofast stood in the command */
};

static void add(struct rewriter *rewriter, const char *word)
{
    words_add(rewriter->arena, &rewriter->result.command, word);
}

/* `words` are separated by single spaces. */
static void add_each(struct rewriter *rewriter, const char *words)
{
    char *rest = arena_string(rewriter->arena, words);
    for (const char *word; (word = strsep(&rest, " "));)
        add(rewriter, word);
}

static const char *our_file(struct rewriter *rewriter, const char *name)
{
    const char *path = arena_format(rewriter->arena, "%s/%s", rewriter->toolchain->library_folder, name);
    words_add(rewriter->arena, &rewriter->result.needs, path);
    return path;
}

static void take_input(struct rewriter *rewriter, const char *path)
{
    if (matches_any(basename(path), openmp_libraries)) {
        rewriter->traits |= TRAIT_OPENMP_LIBRARY;
        return;
    }
    enum input_kind kind = input_kind_of(path, rewriter->forced_language);
    rewriter->traits |=
        (kind != INPUT_OTHER ? TRAIT_SOURCE : 0) | (kind != INPUT_HEADER ? TRAIT_LINKER_INPUT : 0);
    add(rewriter, path);
}

/* `value` is the next word, if it belongs to the option. */
static void take_option(struct rewriter *rewriter, const char *option, const char *value)
{
    bool short_form = value && strlen(option) == 2;
    const char *joined = short_form ? arena_format(rewriter->arena, "%s%s", option, value) : option;
    if (strncmp(joined, "-x", 2) == 0)
        rewriter->forced_language = joined + 2;
    for (const struct rule *rule = rules; rule != rules + ARRAY_LENGTH(rules); rule++) {
        if (!matches_any(joined, rule->patterns))
            continue;
        rewriter->traits = (rewriter->traits | rule->sets) & ~rule->clears;
        if (rule->sets & TRAIT_FAST)
            rewriter->fast_position = rewriter->result.command.count;
        if (rule->drop)
            return;
        break;
    }
    add(rewriter, option);
    if (value)
        add(rewriter, value);
}

static void insert(struct rewriter *rewriter, size_t position, const char *word)
{
    word_list *command = &rewriter->result.command;
    add(rewriter, "");
    const char **place = command->items + position;
    memmove(place + 1, place, (command->count - 1 - position) * sizeof *place);
    *place = word;
}

static void add_clang_options(struct rewriter *rewriter)
{
    add_each(rewriter, "-gcolumn-info -fstandalone-debug -isystem");
    add(rewriter, our_file(rewriter, "include"));
    /* Variables that only pragmas mention now look unused. */
    if (rewriter->traits & TRAIT_OPENMP)
        add_each(rewriter, "-D_OPENMP=201511 -Wno-source-uses-openmp -Wno-unused-variable "
                           "-Wno-unused-parameter -Wno-unused-but-set-variable");
}

static void add_compile_options(struct rewriter *rewriter)
{
    bool clang = rewriter->toolchain->language != LANGUAGE_FORTRAN;
    if (clang)
        add(rewriter, "--start-no-unused-arguments");
    add_each(rewriter, "-O2 -g");
    add(rewriter, arena_format(rewriter->arena, "-fpass-plugin=%s", our_file(rewriter, "offgauge-pass.so")));
    if (clang) {
        add_clang_options(rewriter);
        add(rewriter, "--end-no-unused-arguments");
        return;
    }
    /* First, since the user's folders may hold the markers' module as another compiler built it. */
    insert(rewriter, 1, arena_format(rewriter->arena, "-I%s", our_file(rewriter, "include")));
    if (rewriter->traits & TRAIT_OPENMP)
        add(rewriter, "-fopenmp-simd"); /* defines _OPENMP and keeps !$ lines, but starts no threads */
}

/* Unlike -Wl, this lets a path hold commas; unlike a plain input, it is safe from an earlier -x. */
static void add_for_linker(struct rewriter *rewriter, const char *word)
{
    add(rewriter, "-Xlinker");
    add(rewriter, word);
}

static void add_link_options(struct rewriter *rewriter)
{
    /* A shared library may leave OpenMP to the program's link line, but our copy there is hidden from it. */
    if (rewriter->traits & (TRAIT_OPENMP | TRAIT_OPENMP_LIBRARY | TRAIT_SHARED))
        add_for_linker(rewriter, our_file(rewriter, "liboffgauge-openmp.a"));
    if ((rewriter->traits & (TRAIT_STATIC | TRAIT_SHARED)) == TRAIT_STATIC) {
        add(rewriter, "-Wl,--push-state,--whole-archive");
        add_for_linker(rewriter, our_file(rewriter, "liboffgauge-runtime.a"));
    } else {
        add_for_linker(rewriter, "-rpath");
        add_for_linker(rewriter, rewriter->toolchain->library_folder);
        add(rewriter, "-Wl,--push-state,--no-as-needed,-Bdynamic");
        add_for_linker(rewriter, our_file(rewriter, "liboffgauge-runtime.so"));
        add_for_linker(rewriter, "-rpath");
        add_for_linker(rewriter, arena_format(rewriter->arena, "%s/..", rewriter->toolchain->library_folder));
        add(rewriter, "-Wl,--as-needed");
        add_for_linker(rewriter, our_file(rewriter, "../liboffgauge.so"));
    }
    add(rewriter, "-Wl,--pop-state");
}

struct rewritten wrapper_rewrite(struct arena *arena, const struct toolchain *toolchain, word_list words)
{
    struct rewriter rewriter = {.arena = arena, .toolchain = toolchain};
    add(&rewriter, toolchain->compiler);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (word[0] != '-' || !word[1]) {
            take_input(&rewriter, word);
        } else if (!compiler_option_takes_value(word)) {
            take_option(&rewriter, word, NULL);
        } else if (i + 1 < words.count) {
            take_option(&rewriter, word, words.items[++i]);
        } else { /* the compiler must report the missing value, and not find one of ours */
            add(&rewriter, word);
            return rewriter.result;
        }
    }
    /* In the place of -Ofast, so that a later -fno-finite-math-only still has its effect. */
    if (rewriter.traits & TRAIT_FAST)
        insert(&rewriter, rewriter.fast_position, "-ffast-math");
    if (rewriter.traits & TRAIT_SOURCE)
        add_compile_options(&rewriter);
    if ((rewriter.traits & (TRAIT_LINKER_INPUT | TRAIT_NO_LINK)) == TRAIT_LINKER_INPUT)
        add_link_options(&rewriter);
    return rewriter.result;
}
