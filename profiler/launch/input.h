/* Gives a second program the standard input that a first one had.
 *
 * A file is rewound. A pipe is relayed to the first program and recorded on the way, as far as that program
 * takes it, so one that never ends or never speaks holds nothing up. A terminal is not replayed. */
#ifndef OFFGAUGE_PROFILER_LAUNCH_INPUT_H
#define OFFGAUGE_PROFILER_LAUNCH_INPUT_H

#include "base/error.h"

#include <pthread.h>
#include <sys/types.h>

struct shared_input {
    int first; /* the first program's standard input */
    /* The rest is private. */
    int second;
    off_t start; /* of what the second program reads; -1 if there is no going back */
    int relay, stop[2];
    int failure; /* an errno value, if the recording is incomplete */
    bool relaying;
    pthread_t thread;
};

/* Makes a file at `recording_path` if it needs one. Close it whatever this returns. */
bool shared_input_open(struct shared_input *input, const char *recording_path, struct error *error);
/* Call once the first program has ended. The descriptor is borrowed. */
bool shared_input_replay(struct shared_input *input, int *descriptor, struct error *error);
void shared_input_close(struct shared_input *input);

#endif
