/* The kinds of file that offgauge reads, and the commands that read them. */
#ifndef OFFGAUGE_TESTS_FUZZ_READERS_H
#define OFFGAUGE_TESTS_FUZZ_READERS_H

#include <stdbool.h>

enum { READER_COMMAND_LIMIT = 16 };

struct reader {
    const char *name; /* also that of its folder in seeds/ */
    const char *file; /* the name under which the commands find the input */
    bool is_profile;
    /* Words between single spaces. The first command reads the input, and the others use what it accepts.
     * They find seeds/profile/heat as heat.profile. */
    const char *commands[READER_COMMAND_LIMIT];
};

/* Ends with a zeroed one. */
extern const struct reader readers[];

#endif
