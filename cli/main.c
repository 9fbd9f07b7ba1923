/* offgauge: finds the command, runs it, and reports its error. */
#include "base/suggest.h"
#include "cli/command.h"

#include <errno.h>
#include <string.h>

static const char *const topic_titles[TOPIC_COUNT] = {
    [TOPIC_PROFILING] = "Profile a program",
    [TOPIC_ESTIMATING] = "Estimate and decide",
    [TOPIC_DEVICES] = "Look at GPUs",
    [TOPIC_CHECKING] = "Check the estimates",
};

static void print_topic(enum topic topic, FILE *stream)
{
    bool titled = false;
    for (const struct command *const *command = commands; *command; command++) {
        if ((*command)->topic != topic)
            continue;
        if (!titled)
            fprintf(stream, "\n%s:\n", topic_titles[topic]);
        titled = true;
        fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    }
}

static void print_overview(FILE *stream)
{
    fputs("offgauge estimates which loops of a CPU program are worth moving to which GPU.\n\n"
          "Usage: offgauge COMMAND [OPTION]...\n"
          "       offgauge help [COMMAND]\n"
          "       offgauge --version\n",
          stream);
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        print_topic(topic, stream);
    fputs("\nExample, for a program of a few files:\n"
          "  offgauge analyze examples/heat.c --target h100\n\n"
          "Example, for a project with its own build:\n"
          "  make CC=offgauge-cc CXX=offgauge-c++ FC=offgauge-fc\n"
          "  offgauge run -o app.profile --baseline ./app-native -- ./app input.dat\n"
          "  offgauge project app.profile --target h100\n",
          stream);
}

static int dispatch(struct invocation *call)
{
    struct suggestion nearest = {.typed = call->name};
    for (const struct command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, call->name) == 0)
            return (*command)->perform(call);
        suggestion_offer(&nearest, (*command)->name);
    }
    suggestion_offer(&nearest, "help");
    error_set(&call->error, "unknown command '%s'", call->name);
    if (nearest.best)
        error_hint(&call->error, "did you mean 'offgauge %s'?", nearest.best);
    else
        error_hint(&call->error, "'offgauge --help' lists the commands");
    return STATUS_USAGE;
}

static int command_help(struct invocation *call)
{
    if (call->words.count == 0 || call->words.items[0][0] == '-' ||
        strcmp(call->words.items[0], "help") == 0) {
        print_overview(stdout);
        return STATUS_DONE;
    }
    call->name = call->words.items[0];
    call->words = (word_list){0};
    words_add(call->arena, &call->words, "--help");
    return dispatch(call);
}

static int respond(struct invocation *call)
{
    if (strcmp(call->name, "--version") == 0) {
        puts("offgauge " OFFGAUGE_VERSION);
        return STATUS_DONE;
    }
    if (strcmp(call->name, "help") == 0 || strcmp(call->name, "--help") == 0 || strcmp(call->name, "-h") == 0)
        return command_help(call);
    return dispatch(call);
}

static bool flush_output(struct error *error)
{
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    error_set(error, "cannot write to standard output: %s", strerror(errno ? errno : EIO));
    return error_hint(error,
                      "what was written is incomplete; check that its destination is open and has room");
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_USAGE;
    }
    struct arena arena = {0};
    struct invocation call = {.arena = &arena, .name = argv[1]};
    for (int i = 2; i < argc; i++)
        words_add(&arena, &call.words, argv[i]);
    int status = respond(&call);
    if (status == STATUS_DONE && !flush_output(&call.error))
        status = STATUS_FAILED;
    if (status != STATUS_DONE && call.error.message[0])
        error_print(&call.error, stderr);
    arena_free(&arena);
    return status;
}
