/* Other programs, started without a shell, and the places on disk that running them needs. */
#ifndef OFFGAUGE_BASE_PROCESS_H
#define OFFGAUGE_BASE_PROCESS_H

#include "base/arena.h"
#include "base/error.h"

#include <signal.h>
#include <sys/types.h>

typedef LIST(const char *) word_list;

void words_add(struct arena *arena, word_list *list, const char *word);
void words_add_all(struct arena *arena, word_list *list, word_list more);
/* A copy that ends in NULL, as exec wants it. */
char **words_terminated(struct arena *arena, word_list list);

/* For a stream of a process_request, in place of a descriptor. */
enum { PROCESS_INHERIT = 0, PROCESS_NULL = -1 };

struct process_request {
    word_list command;         /* the program, looked up in PATH unless it has a slash, and its arguments */
    word_list environment;     /* changes to our own: NAME=VALUE sets, and NAME alone unsets */
    int input, output, errors; /* descriptors of ours; they stay open */
};

struct process_outcome {
    int status; /* as a shell gives it: 128 + the signal's number if one ended it */
    int signal; /* 0 if it exited */
    double wall_seconds;
};

struct process {
    pid_t id;
    double start_seconds; /* on CLOCK_MONOTONIC */
};

/* The path that running `program` would use, or an error that says why it cannot run. */
bool process_find(struct arena *arena, const char *program, const char **path, struct error *error);
bool process_start(const struct process_request *request, struct process *process, struct error *error);
/* Passes on to the child any interrupt that arrives while they are held. */
struct process_outcome process_wait(struct process process);
/* Starts and waits. Fails only if it could not start. */
bool process_run(const struct process_request *request, struct process_outcome *outcome, struct error *error);

/* Between hold and release, SIGINT, SIGTERM, SIGHUP and SIGQUIT wait, so that temporary files can be removed
 * first. Children get them as usual. Pass what hold returned to release, where one that came takes effect. */
sigset_t interrupts_hold(void);
/* The number of a held signal that came, or 0. */
int interrupt_pending(void);
void interrupts_release(sigset_t before);

/* A new folder that only this user can enter, under $TMPDIR or /tmp. The path is absolute. */
bool temporary_folder_create(struct arena *arena, const char **path, struct error *error);
/* With all that is in it. Accepts NULL. */
void temporary_folder_remove(const char *path);

/* The folder above the one that holds the running program: it has bin/ and lib/offgauge/ in it. */
bool process_own_prefix(struct arena *arena, const char **prefix, struct error *error);

#endif
