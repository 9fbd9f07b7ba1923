/* The kinds of file that offgauge reads, and the commands that read them. */
#ifndef OFFGAUGE_TESTS_FUZZ_READERS_H
#define OFFGAUGE_TESTS_FUZZ_READERS_H

#include "base/file.h"

enum { READER_COMMAND_LIMIT = 16 };

struct reader {
    const char *name; /* also that of its folder in seeds/ */
    const char *file; /* the name under which the commands find the input */
    bool is_profile;
    /* Set where the command that reads such a file would also start a program. */
    bool (*parse)(struct arena *arena, struct bytes input, struct error *error);
    /* Words between single spaces. `parse` or else the first command reads the input, and the others use what
     * it accepts. They find seeds/profile/heat as heat.profile. */
    const char *commands[READER_COMMAND_LIMIT];
};

/* Ends with a zeroed one. */
extern const struct reader readers[];

#endif
