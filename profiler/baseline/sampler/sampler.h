/* The library that is preloaded into the native program. It has a timer for each thread, and at each tick
 * appends that thread's stack to the log. */
#ifndef OFFGAUGE_PROFILER_BASELINE_SAMPLER_SAMPLER_H
#define OFFGAUGE_PROFILER_BASELINE_SAMPLER_SAMPLER_H

#include "profiler/baseline/log.h"

#include <signal.h>

/* Few programs use it, and it is ignored by default, so a stray tick ends no process. */
#define SAMPLER_SIGNAL SIGURG

/* Declares offgauge_NAME as what the program gets when it calls the C library's NAME. */
#define REPLACES(name) __asm__(#name) __attribute__((visibility("default")))

/* timer.c */
bool sampler_active(void);
void sampler_start_thread(void);

/* walk.c */
struct walk {
    uint32_t count;
    bool whole;
    uint64_t frames[LOG_FRAMES];
};

void walk_prepare(void);
/* For a signal handler: the stack that the signal interrupted. */
void walk_stack(struct log *log, struct walk *walk);
/* For the handler of a fault: ends this thread's walk, and returns only if there is none. */
void walk_abandon(void);

/* signals.c */
/* `take_tick` returns false for a SAMPLER_SIGNAL that is not a tick, which then goes to the program. */
bool signals_install(bool (*take_tick)(const siginfo_t *));
/* Blocks or unblocks ticks in this thread, and returns whether they were blocked. Keeps errno. */
bool signals_block_ticks(bool blocked);

/* waits.c */
void waits_prepare(void);

#endif
