/* The life of the runtime in a process: its threads, fork and exit, and handing the counts over. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_PROCESS_H
#define OFFGAUGE_PROFILER_RUNTIME_PROCESS_H

#include "profiler/runtime/state.h"

/* NULL until the thread has entered an instrumented function, and when nothing is being recorded. */
extern _Thread_local struct thread *this_thread;

/* What offgauge_caller points at outside counting code. No function finds itself there. */
extern struct call_slot no_caller;

/* Creates this_thread if the process is recording. */
struct thread *process_join(void);
void process_add_module(const struct site_module *module);

/* Writes out what the calling thread has counted and starts again from zero, since the process may be about
 * to end without running its exit handlers. */
void process_hand_over(struct thread *thread);

/* Writes out all threads' counts, marked partial, and records no more. Safe in a signal handler that did not
 * interrupt a hook. Then the process dies by `signal_number`, unless that is 0. */
void process_cut_short(int signal_number);

/* Guards what threads share. A thread may take it again while it holds it. */
void process_lock(void);
void process_unlock(void);

bool process_is_instrumented(const void *function);

#endif
