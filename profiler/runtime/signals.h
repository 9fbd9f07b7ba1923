/* SIGINT, SIGTERM and SIGHUP. Where one would end the process, the counts are written first. Instrumented
 * code sees and sets the actions that it would without us, and its handlers never run inside a hook. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_SIGNALS_H
#define OFFGAUGE_PROFILER_RUNTIME_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

void signals_start(void);

/* Set when one came during a hook, which must call signals_redeliver once it is done. */
extern _Thread_local volatile sig_atomic_t signal_deferred;
void signals_redeliver(void);

/* Whether this thread is in the program's handler for one, or left it by a jump. Its hooks do nothing then.
 */
bool signals_in_handler(void);

/* Around work on shared state outside a hook. Pass what block returned to unblock. */
sigset_t signals_block(void);
void signals_unblock(sigset_t before);

/* Takes the signal's default action. */
void signals_die(int number);

#endif
