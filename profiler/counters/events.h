/* Event tables: which of a processor's events, with which weights, make up each counter. docs/counters.md
 * gives the file's format. */
#ifndef OFFGAUGE_PROFILER_COUNTERS_EVENTS_H
#define OFFGAUGE_PROFILER_COUNTERS_EVENTS_H

#include "base/file.h"
#include "base/process.h"
#include "profile/counted.h"

enum { EVENTS_FORMAT_VERSION = 1, EVENTS_FILE_BYTES = 64 << 10, EVENTS_TERM_LIMIT = 256 };

struct term {
    const char *event; /* "PMU*::EVENT" stands for that event on every memory controller */
    double weight;
};

struct formula {
    enum counter_kind counter;
    bool proxy; /* used only if the counter's other formula cannot be */
    LIST(struct term) terms;
};

struct event_table {
    const char *name;
    bool builtin;
    word_list pmus;        /* libpfm's names for the processors that it is for */
    const char *heartbeat; /* NULL if there is none */
    LIST(struct formula) formulas;
};

/* Accepts any bytes. Keeps the pointer to `name`, which errors give as the file. */
bool events_parse(struct arena *arena, const char *name, struct bytes text, struct event_table *table,
                  struct error *error);

struct builtin_events {
    const char *name, *yaml;
};

/* Ends with a zeroed row. */
extern const struct builtin_events builtin_events[];

/* The built-in table for a machine with these PMUs, or else the one of PAPI's presets. */
bool events_for_pmus(struct arena *arena, word_list pmus, struct event_table *table, struct error *error);

bool event_is_software(const char *event);

/* "2 x EVENT + OTHER" */
const char *formula_text(struct arena *arena, const struct formula *formula);

#endif
