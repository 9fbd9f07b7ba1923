#include "profiler/launch/build.h"

#include "profiler/wrapper/toolchain.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char linker_options[] = "-l* -L* -Wl,* -Xlinker -fuse-ld=* -static* -rdynamic -pie -no-pie";

/* One of the two builds. */
struct builder {
    struct arena *arena;
    const struct build_request *request;
    bool profiled;
    const char *prefix; /* ours */
    const char *folder;
    enum language link_language;
    bool has_cxx;
};

static bool is_source(const char *path)
{
    return input_kind_of(path, NULL) < INPUT_HEADER;
}

static enum language language_of(const char *source)
{
    return (enum language)input_kind_of(source, NULL);
}

static bool check_options(word_list options, struct error *error)
{
    for (size_t i = 0; i < options.count; i += 1 + compiler_option_takes_value(options.items[i]))
        if (matches_any(options.items[i], "-[cSEMr] -MM -shared -fsyntax-only")) {
            error_set(error, "with %s the compiler makes no program to run", options.items[i]);
            return error_hint(error, "leave it out; if it is meant for the program, put it after --");
        }
    return true;
}

bool build_check(const struct build_request *request, struct error *error)
{
    bool has_source = false;
    LIST_EACH (input, request->inputs) {
        if (access(*input, R_OK) != 0) {
            error_in(error, *input, "cannot read it: %s", strerror(errno));
            return error_hint(error, is_source(*input) ? "check the path"
                                                       : "the program's own arguments go after --");
        }
        has_source |= is_source(*input);
    }
    if (has_source)
        return check_options(request->options, error);
    error_in(error, request->inputs.items[0], "this is not a C, C++ or Fortran source");
    return error_hint(error, "name the sources; for a built program use 'offgauge run', and for a profile "
                             "'offgauge project'");
}

/* As in Make, the variable may hold options too. One that still names our wrapper is passed over. */
static word_list native_compiler(struct arena *arena, const struct language_tools *tools)
{
    word_list command = {0};
    char *chosen = arena_string(arena, getenv(tools->variable));
    for (const char *word; (word = strsep(&chosen, " \t"));)
        if (*word)
            words_add(arena, &command, word);
    if (command.count && !matches_any(basename(command.items[0]), "offgauge-*"))
        return command;
    const char *path = NULL;
    struct error absent;
    command = (word_list){0};
    words_add(arena, &command,
              process_find(arena, tools->usual, &path, &absent) ? tools->usual : tools->compiler);
    return command;
}

static enum language language_of_standard(const char *option)
{
    if (strstr(option, "++"))
        return LANGUAGE_CXX;
    return matches_any(option, "-std=f* -std=legacy -std=gnu") ? LANGUAGE_FORTRAN : LANGUAGE_C;
}

static void add_user_options(const struct builder *builder, enum language language, bool linking,
                             word_list *command)
{
    word_list options = builder->request->options;
    for (size_t i = 0; i < options.count;) {
        const char *option = options.items[i];
        size_t length = compiler_option_takes_value(option) && i + 1 < options.count ? 2 : 1;
        bool applies = matches_any(option, "-std=*") ? language_of_standard(option) == language
                                                     : linking || !matches_any(option, linker_options);
        if (applies)
            words_add_all(builder->arena, command, (word_list){.items = options.items + i, .count = length});
        i += length;
    }
}

static word_list begin_command(const struct builder *builder, enum language language)
{
    struct arena *arena = builder->arena;
    word_list command = {0};
    if (builder->profiled)
        words_add(arena, &command,
                  arena_format(arena, "%s/bin/%s", builder->prefix, language_tools[language].wrapper));
    else
        command = native_compiler(arena, &language_tools[language]);
    words_add(arena, &command, "-O2");
    return command;
}

static bool explain_failure(const struct builder *builder, enum language language, const char *source,
                            struct error *error)
{
    const struct language_tools *tools = &language_tools[language];
    error_in(error, source, "%s failed for the %s build", source ? "compiling" : "linking",
             builder->profiled ? "profiled" : "native");
    if (!builder->profiled)
        return error_hint(error, "LLVM accepts the program; to time a build by that compiler, set %s=%s",
                          tools->variable, tools->compiler);
    return error_hint(error,
                      source ? "see the messages above; options such as -I and -D are passed to the compiler"
                             : "see the messages above; name every source, and libraries with -L and -l");
}

/* `source` is NULL when linking. */
static bool run_compiler(const struct builder *builder, enum language language, word_list command,
                         const char *source, const char *output, struct error *error)
{
    const char *ending[] = {"-g", builder->profiled ? "-Qunused-arguments" : "-w", "-o",
                            output}; /* warn once */
    words_add_all(builder->arena, &command, (word_list){.items = ending, .count = ARRAY_LENGTH(ending)});
    struct process_request request = {command, .input = PROCESS_NULL, .output = STDERR_FILENO};
    words_add(builder->arena, &request.environment,
              arena_format(builder->arena, "TMPDIR=%s", builder->folder));
    struct process_outcome outcome;
    if (!process_run(&request, &outcome, error))
        return error_hint(error, "set %s to the compiler for the native build",
                          language_tools[language].variable);
    if (interrupt_pending())
        return error_set(error, "the build was interrupted");
    return outcome.status == 0 || explain_failure(builder, language, source, error);
}

static bool compile(const struct builder *builder, const char *source, const char *object,
                    struct error *error)
{
    enum language language = language_of(source);
    word_list command = begin_command(builder, language);
    add_user_options(builder, language, false, &command);
    if (!builder->profiled) /* for the markers, as the wrappers do */
        words_add(builder->arena, &command, arena_format(builder->arena, "-I%s/include", builder->prefix));
    if (language == LANGUAGE_FORTRAN) /* module files go there too */
        words_add(builder->arena, &command, arena_format(builder->arena, "-J%s", builder->folder));
    words_add(builder->arena, &command, "-c");
    words_add(builder->arena, &command, source);
    return run_compiler(builder, language, command, source, object, error);
}

static void add_marker_library(const struct builder *builder, word_list *link)
{
    LIST_EACH (option, builder->request->options)
        if (matches_any(*option, "-static -static-pie"))
            return;
    const char *folder = arena_format(builder->arena, "%s/lib", builder->prefix);
    const char *words[] = {"-L",
                           folder,
                           "-Xlinker",
                           "-rpath",
                           "-Xlinker",
                           folder,
                           "-Wl,--push-state,--as-needed",
                           "-loffgauge",
                           "-Wl,--pop-state"};
    words_add_all(builder->arena, link, (word_list){.items = words, .count = ARRAY_LENGTH(words)});
}

static bool build(const struct builder *builder, const char *program, struct error *error)
{
    struct arena *arena = builder->arena;
    if (mkdir(builder->folder, 0700) != 0)
        return error_in(error, builder->folder, "cannot make this temporary folder: %s", strerror(errno));
    word_list link = begin_command(builder, builder->link_language);
    LIST_EACH (input, builder->request->inputs) {
        const char *object =
            is_source(*input) ? arena_format(arena, "%s/%zu.o", builder->folder, link.count) : *input;
        if (is_source(*input) && !compile(builder, *input, object, error))
            return false;
        if (input_kind_of(*input, NULL) != INPUT_HEADER)
            words_add(arena, &link, object);
    }
    add_user_options(builder, builder->link_language, true, &link);
    if (!builder->profiled)
        add_marker_library(builder, &link);
    if (builder->has_cxx && builder->link_language != LANGUAGE_CXX)
        words_add(arena, &link, "-lstdc++");
    words_add(arena, &link, "-lm");
    return run_compiler(builder, builder->link_language, link, NULL, program, error);
}

static const char *recipe(const struct builder *builder, const char *source)
{
    word_list command = begin_command(builder, language_of(source));
    add_user_options(builder, language_of(source), false, &command);
    const char *text = "";
    LIST_EACH (word, command)
        text = arena_format(builder->arena, "%s%s ", text, *word);
    return arena_format(builder->arena, "%s%s", text, source);
}

/* Chooses the language that links, and returns the first source. */
static const char *survey_sources(struct builder *builder)
{
    const char *first = "";
    LIST_EACH (input, builder->request->inputs) {
        if (!is_source(*input))
            continue;
        enum language language = language_of(*input);
        first = *first ? first : *input;
        builder->has_cxx |= language == LANGUAGE_CXX;
        builder->link_language = language > builder->link_language ? language : builder->link_language;
    }
    return first;
}

bool build_programs(struct arena *arena, const struct build_request *request, const char *folder,
                    struct built_programs *programs, struct error *error)
{
    struct builder native = {arena, request, .folder = arena_format(arena, "%s/native", folder)};
    const char *source = survey_sources(&native), *file = basename(source);
    if (!process_own_prefix(arena, &native.prefix, error))
        return false;
    struct builder profiled = native;
    profiled.profiled = true;
    profiled.folder = arena_format(arena, "%s/profiled", folder);
    const char *ending = strrchr(file, '.');
    programs->name =
        ending && ending != file ? arena_format(arena, "%.*s", (int)(ending - file), file) : "program";
    programs->instrumented = arena_format(arena, "%s/%s", profiled.folder, programs->name);
    programs->native = arena_format(arena, "%s/%s", native.folder, programs->name);
    programs->native_recipe = recipe(&native, source);
    return build(&profiled, programs->instrumented, error) && build(&native, programs->native, error);
}
