/* One target file, read into a list of entries. It knows the file's shape and no field. */
#ifndef OFFGAUGE_MODEL_TARGET_ENTRIES_H
#define OFFGAUGE_MODEL_TARGET_ENTRIES_H

#include "base/file.h"
#include "model/target.h"

enum { TARGET_FILE_BYTES = 256 << 10, TARGET_FILE_DEPTH = 8, TARGET_FILE_ITEMS = 10000 };

struct target_entry {
    const char *key;
    struct value_source value;
    struct source_position key_position, value_position;
};

typedef LIST(struct target_entry) target_entry_list;

/* In the file's order. `path` is only for positions, which keep the pointer. */
bool target_read_entries(struct arena *arena, const char *path, struct bytes text, target_entry_list *entries,
                         struct error *error);

/* Whether `text` is UTF-8 without control characters, and so safe in a terminal, JSON and YAML. */
bool target_text_plain(const char *text, size_t length);

#endif
