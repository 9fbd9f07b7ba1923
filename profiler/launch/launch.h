/* Runs an instrumented program, and optionally its native build, and makes a profile of the two. */
#ifndef OFFGAUGE_PROFILER_LAUNCH_LAUNCH_H
#define OFFGAUGE_PROFILER_LAUNCH_LAUNCH_H

#include "base/process.h"
#include "profile/profile.h"

struct launch_request {
    word_list command;  /* the instrumented program, or something that starts it, and its arguments */
    const char *native; /* is given the same arguments and input; NULL if there is none to time */
    const char *name;   /* for the program in messages and in the profile; NULL to use the command's */
    bool exhaustive;
    word_list only;        /* see only.h */
    word_list environment; /* more changes for the instrumented program, as in a process_request */
    int input;             /* likewise; only without `native` */
    int output;            /* for the instrumented program, as in a process_request */
    void (*before_native)(void *context); /* optional: tell the user of the second run */
    void *context;
};

struct launch_result {
    int status;  /* the instrumented program's, as a shell gives it; 0 if it never started */
    bool failed; /* the profile is partial, or we were interrupted; the profile's warnings say so too */
    double wall_seconds; /* of the profiled run; 0 for a job */
    struct profile profile;
};

/* Succeeds if there are counts. Trouble with the native run only adds a warning to the profile. To have
 * temporary files removed on Ctrl-C, hold interrupts around the call. */
bool launch_profile(struct arena *arena, const struct launch_request *request, struct launch_result *result,
                    struct error *error);

/* Saves at `path`, unless the run failed and anything but a partial profile is there: then beside it. Gives
 * the path that it used. */
bool launch_save(struct arena *arena, const struct launch_result *result, const char *path,
                 const char **saved_path, struct error *error);

#endif
