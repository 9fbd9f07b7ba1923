/* Command lines, parsed from tables. */
#ifndef OFFGAUGE_CLI_OPTIONS_H
#define OFFGAUGE_CLI_OPTIONS_H

#include "base/process.h"
#include "base/units.h"

#include <stdint.h>

/* What an option stores, at its offset in the group's settings. Defaults are what is there beforehand. */
enum option_kind {
    OPTION_FLAG,   /* bool */
    OPTION_TEXT,   /* const char *; the last one given wins */
    OPTION_LIST,   /* word_list; may be repeated */
    OPTION_CHOICE, /* int or enum: the index of the value among `choices` */
};

/* Given as `--name VALUE`, `--name=VALUE`, `-l VALUE` or `-lVALUE`. A table ends with a zeroed row. */
struct option_row {
    const char *name, *alias; /* without dashes; the alias is optional */
    char letter;              /* optional */
    enum option_kind kind;
    size_t offset;
    const char *value_name;     /* for the help text of a text or list: "FILE" */
    const char *const *choices; /* ends with NULL */
    const char *help;
};

/* One table and the struct that it fills. A list of groups ends with a zeroed one. */
struct option_group {
    const struct option_row *rows;
    void *settings;
};

/* What a command takes besides its own options. */
enum trailing {
    TRAILING_OPERANDS,  /* words after `--` are operands */
    TRAILING_COMMAND,   /* the first operand ends the options, so that a program can have its own */
    TRAILING_ARGUMENTS, /* words after `--` are kept apart, and so are single-dash options for a compiler */
};

struct syntax {
    const char *synopsis;    /* after the command's name: "PROFILE [OPTION]..." */
    const char *description; /* a paragraph; it is wrapped when printed */
    const char *example;     /* one whole command on each line */
    const char *operand_name;
    size_t fewest_operands, most_operands; /* SIZE_MAX for no limit */
    enum trailing trailing;
};

struct command_line {
    bool help; /* -h or --help was given, and the words after it were not read */
    word_list operands;
    word_list compiler_options, arguments; /* only with TRAILING_ARGUMENTS */
};

/* `words` are those after the command's name. What is stored points into them. */
bool options_parse(struct arena *arena, const struct syntax *syntax, const struct option_group *groups,
                   word_list words, struct command_line *line, struct error *error);

struct number_range {
    enum quantity quantity;
    double least, most;
    bool whole;
};

/* Reads the text of the option --`name`, which may carry a unit. NULL text leaves `value` as it was. */
bool option_number(const char *name, const char *text, struct number_range range, double *value,
                   struct error *error);

/* What stands for the value in help: "FILE", or "text|json". */
const char *option_value_name(struct arena *arena, const struct option_row *row);

#endif
