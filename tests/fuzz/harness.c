/* libFuzzer's entry points: each input is saved as a file, and offgauge's commands run on it in this process.
 *
 *     fuzz_readers --reader=NAME --seeds=FOLDER [--must-accept] [libFuzzer's arguments]
 *
 * It writes in the current folder. Beyond what the sanitizers find, it fails when a refusal has no message,
 * when output holds a control character or is not UTF-8, and when JSON does not parse. */
#include "cli/command.h"
#include "tests/fuzz/mutate_profile.h"
#include "tests/fuzz/readers.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const char *data, size_t size);
size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(char *data, size_t size, size_t room);

static const struct reader *reader;
static bool must_accept, mutating;

/* The linker puts these in the place of file_read and fsync. An input can name other files, and only those
 * of the current folder are read. */
__typeof__(file_read) real_read __asm__("__real_file_read"), confined_read __asm__("__wrap_file_read");
int skipped_sync(int descriptor) __asm__("__wrap_fsync");

bool confined_read(struct arena *arena, const char *path, size_t limit, struct bytes *contents,
                   struct error *error)
{
    const char *name = strncmp(path, "./", 2) == 0 ? path + 2 : path;
    if (strchr(name, '/'))
        return error_in(error, path, "it is in another folder");
    return real_read(arena, path, limit, contents, error);
}

int skipped_sync(int descriptor)
{
    (void)descriptor;
    return 0;
}

static void require(bool holds, const char *subject, const char *fault)
{
    if (holds)
        return;
    fprintf(stderr, "fuzz_readers: %s: %s\n", subject, fault);
    abort();
}

static void save(const char *path, struct bytes contents)
{
    struct error error;
    require(file_write(path, contents, &error), path, "cannot write it");
}

static const char *argument(char **arguments, const char *prefix)
{
    for (; *arguments; arguments++)
        if (strncmp(*arguments, prefix, strlen(prefix)) == 0)
            return *arguments + strlen(prefix);
    return NULL;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    const char *name = argument(*argv, "--reader="), *seeds = argument(*argv, "--seeds=");
    require(name && seeds, "usage", "give --reader=NAME and --seeds=FOLDER");
    must_accept = argument(*argv, "--must-accept") != NULL;
    for (reader = readers; reader->name && strcmp(reader->name, name) != 0;)
        reader++;
    require(reader->name, name, "there is no such reader");
    struct arena arena = {0};
    struct bytes profile = {0};
    struct error error;
    const char *path = arena_format(&arena, "%s/profile/heat", seeds);
    require(real_read(&arena, path, 1 << 20, &profile, &error), path, "cannot read it");
    save("heat.profile", profile);
    arena_free(&arena);
    return 0;
}

static void check_output(const char *line, struct bytes output)
{
    for (size_t i = 0; i < output.size; i++)
        require((unsigned char)output.data[i] >= ' ' || output.data[i] == '\n' || output.data[i] == '\t',
                line, "the output holds a control character");
    bool is_json = strstr(line, "--format json") != NULL;
    json_t *parsed = is_json ? json_loadb(output.data, output.size, JSON_REJECT_DUPLICATES, NULL)
                             : json_stringn(output.data, output.size);
    require(parsed, line, is_json ? "the output is not JSON" : "the output is not UTF-8");
    json_decref(parsed);
}

static bool succeeds(const char *line, bool may_fail)
{
    struct arena arena = {0};
    char *rest = arena_string(&arena, line), *output = NULL;
    struct invocation call = {.arena = &arena, .name = strsep(&rest, " ")};
    while (rest)
        words_add(&arena, &call.words, strsep(&rest, " "));
    size_t size = 0;
    FILE *usual = stdout;
    stdout = open_memstream(&output, &size);
    int status = command_dispatch(&call);
    fclose(stdout);
    stdout = usual;
    if (status == STATUS_DONE)
        check_output(line, (struct bytes){output, size});
    else
        require(call.error.message[0], line, "it failed without a message");
    require(status == STATUS_DONE || (status == STATUS_FAILED && may_fail), line, call.error.message);
    free(output);
    arena_free(&arena);
    return status == STATUS_DONE;
}

static bool parses(struct arena *arena)
{
    struct bytes contents = {0};
    struct error error = {0};
    if (real_read(arena, reader->file, SIZE_MAX, &contents, &error) && reader->parse(arena, contents, &error))
        return true;
    require(error.message[0], reader->name, "it was refused without a message");
    require(!must_accept, reader->name, error.message);
    return false;
}

/* A given input goes through every command, and a mutated one through one that its bytes pick. */
static void use_input(struct bytes input, const char *const *lines)
{
    size_t count = 0, sum = 0;
    while (lines[count])
        count++;
    for (size_t i = 0; i < input.size; i++)
        sum += (unsigned char)input.data[i];
    for (size_t i = 0; i < count; i++)
        if (!mutating || i == sum % count)
            succeeds(lines[i], true);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    struct arena arena = {0};
    struct bytes input = {data, size};
    save(reader->file, reader->is_profile ? profile_input_as_file(&arena, input) : input);
    if (reader->parse ? parses(&arena) : succeeds(reader->commands[0], !must_accept))
        use_input(input, reader->commands + !reader->parse);
    arena_free(&arena);
    return 0;
}

size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t room, unsigned seed)
{
    struct arena arena = {0};
    struct bytes changed = {0};
    mutating = true;
    if (reader->is_profile && seed % 4 != 0)
        changed = profile_input_mutated(&arena, (struct bytes){data, size}, seed);
    bool usable = changed.data && changed.size <= room;
    if (usable)
        memcpy(data, changed.data, changed.size);
    arena_free(&arena);
    return usable ? changed.size : LLVMFuzzerMutate(data, size, room);
}
