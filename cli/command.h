/* What every command is given, and what it gives back. */
#ifndef OFFGAUGE_CLI_COMMAND_H
#define OFFGAUGE_CLI_COMMAND_H

#include "cli/options.h"

enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_USAGE = 2, STATUS_NO_HARDWARE = 77 };

/* How a command is used: what its help, the reference and completion are made from. */
struct usage {
    const char *name;
    struct syntax syntax;
    LIST(struct option_row) options;
};

/* A command returns its exit status. If that is not 0, main prints `error`, provided that it has a message.
 * main also frees the arena, and checks that standard output was written. */
struct invocation {
    struct arena *arena;
    const char *name;
    word_list words;          /* after the command's name */
    struct command_line line; /* filled by command_parse */
    int status;               /* what to return when command_parse gives false */
    struct usage *usage;      /* if set, command_parse only fills this */
    struct error error;
};

/* Every command calls this first. False when it has nothing more to do: help was printed, or the usage is
 * wrong. */
bool command_parse(struct invocation *call, const struct syntax *syntax, const struct option_group *groups);

enum topic { TOPIC_PROFILING, TOPIC_ESTIMATING, TOPIC_DEVICES, TOPIC_CHECKING, TOPIC_HELP, TOPIC_COUNT };

/* Each file cli/commands/NAME.c defines one, as NAME_command. */
struct command {
    const char *name;
    enum topic topic;
    int (*perform)(struct invocation *call);
    const char *summary;
};

/* In order of name, and ending with NULL. The build makes it from that folder's files. */
extern const struct command *const commands[];

/* Performs the command that `call` names. */
int command_dispatch(struct invocation *call);

struct usage command_usage(struct arena *arena, const struct command *command);

#endif
