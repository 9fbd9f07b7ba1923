/* A profile's places, verdicts and arrays in words, as every report spells them. Results are users' text. */
#ifndef OFFGAUGE_REPORT_WORDING_H
#define OFFGAUGE_REPORT_WORDING_H

#include "profile/summary.h"
#include "report/text.h"

struct file_name {
    const char *path, *ending; /* the shortest ending that no other file of the profile shares */
};

struct wording {
    struct arena *arena;
    const struct profile *profile;
    LIST(struct file_name) files;
    const char **array_names; /* for each array; empty where it has none */
};

struct wording wording_for(struct arena *arena, const struct profile *profile);

const char *wording_file(const struct wording *wording, const char *path);
/* "heat.c:12" */
const char *wording_place(const struct wording *wording, const struct place *place);
/* Its name in the source, or else where it comes from. */
const char *wording_array(const struct wording *wording, uint32_t array);
/* Why a loop is not plainly parallel; NULL for one that is. */
const char *wording_verdict(const struct wording *wording, const struct verdict *verdict);
/* The profiled command line. */
const char *wording_command(const struct wording *wording);
/* Its time, "too short" if the sampler never met it, or "unknown". */
const char *wording_cpu_time(const struct wording *wording, const struct source_loop *loop);
/* How CPU times were taken, or why there are none, as sentences. */
const char *wording_cpu_timing(const struct wording *wording);

const char *parallelism_name(enum parallelism parallelism);
const char *evidence_name(enum evidence evidence);

/* For a scaled profile, a line that says what is extrapolated. */
void print_scaled_size(const struct wording *wording, FILE *stream);

/* A clause without a full stop. */
extern const char partial_profile_text[];

/* Prints the profile's warnings and then an empty line, or nothing. */
void print_profile_warnings(const struct wording *wording, FILE *stream);

#endif
