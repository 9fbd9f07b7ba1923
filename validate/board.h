/* From the name that a driver gives a GPU to the built-in target for it. */
#ifndef OFFGAUGE_VALIDATE_BOARD_H
#define OFFGAUGE_VALIDATE_BOARD_H

#include "model/target.h"

enum board_likeness {
    BOARD_OTHER,
    BOARD_FAMILY, /* the model is the same, but the name has a word that the board lacks */
    BOARD_FITS,   /* every telling word of the name, such as "A100", "SXM4" and "40", is in the board's */
};

enum board_likeness board_likeness(struct arena *arena, const struct target *target, const char *device_name);

/* How many of the name's telling words the board has. */
int board_shared_words(struct arena *arena, const struct target *target, const char *device_name);

/* Whether one name has every telling word of the other. */
bool board_names_agree(struct arena *arena, const char *one, const char *other);

/* The built-in target that the name fits, where it fits only one. */
bool board_find(struct arena *arena, const char *device_name, struct target *target);

#endif
