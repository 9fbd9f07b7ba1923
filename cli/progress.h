/* Shows how long a phase has run, when standard error is a terminal and we are in its foreground. */
#ifndef OFFGAUGE_CLI_PROGRESS_H
#define OFFGAUGE_CLI_PROGRESS_H

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>

/* The title is for a phase in which the program may be writing to the same terminal. */
enum progress_place { PROGRESS_TITLE, PROGRESS_LINE };

/* A zeroed one shows nothing. */
struct progress {
    const char *phase;
    enum progress_place place;
    bool running;
    sem_t stop;
    pthread_t thread;
};

/* Keeps the pointer to `phase`, which is printed as it is. */
void progress_start(struct progress *progress, const char *phase, enum progress_place place);
/* Leaves the terminal as it was. */
void progress_stop(struct progress *progress);

#endif
