/* Holds ticks back during the calls that a signal would cut short, even with SA_RESTART: see signal(7). The
 * tick arrives as the call returns, and so the wait counts for the code that asked for it.
 *
 * These functions take at most six integers or pointers, in registers, so one signature forwards them all. */
#include "profiler/baseline/sampler/sampler.h"

#include <dlfcn.h>
#include <stddef.h>

enum hazard {
    ALWAYS,
    IF_LARGE,      /* transfers part of a long request, whose size is the argument */
    SETS_MASK,     /* waits with the argument as its signal mask */
    TAKES_SIGNALS, /* consumes a signal from the argument's set */
};

enum { WHOLE_BYTES = 256 }; /* pipes and random devices never split a request of this size */

/* The name, the hazard and the index of the argument that it concerns. */
#define WAITS(X)                     \
    X(sleep, ALWAYS, 0)              \
    X(usleep, ALWAYS, 0)             \
    X(nanosleep, ALWAYS, 0)          \
    X(clock_nanosleep, ALWAYS, 0)    \
    X(thrd_sleep, ALWAYS, 0)         \
    X(pause, ALWAYS, 0)              \
    X(poll, ALWAYS, 0)               \
    X(__poll_chk, ALWAYS, 0)         \
    X(select, ALWAYS, 0)             \
    X(epoll_wait, ALWAYS, 0)         \
    X(sem_timedwait, ALWAYS, 0)      \
    X(sem_clockwait, ALWAYS, 0)      \
    X(semop, ALWAYS, 0)              \
    X(semtimedop, ALWAYS, 0)         \
    X(msgrcv, ALWAYS, 0)             \
    X(msgsnd, ALWAYS, 0)             \
    X(accept, ALWAYS, 0)             \
    X(accept4, ALWAYS, 0)            \
    X(connect, ALWAYS, 0)            \
    X(recv, ALWAYS, 0)               \
    X(__recv_chk, ALWAYS, 0)         \
    X(recvfrom, ALWAYS, 0)           \
    X(recvmsg, ALWAYS, 0)            \
    X(send, ALWAYS, 0)               \
    X(sendto, ALWAYS, 0)             \
    X(sendmsg, ALWAYS, 0)            \
    X(sendfile, ALWAYS, 0)           \
    X(readv, ALWAYS, 0)              \
    X(writev, ALWAYS, 0)             \
    X(read, IF_LARGE, 2)             \
    X(__read_chk, IF_LARGE, 2)       \
    X(write, IF_LARGE, 2)            \
    X(getrandom, IF_LARGE, 1)        \
    X(sigsuspend, SETS_MASK, 0)      \
    X(ppoll, SETS_MASK, 3)           \
    X(__ppoll_chk, SETS_MASK, 3)     \
    X(pselect, SETS_MASK, 5)         \
    X(epoll_pwait, SETS_MASK, 4)     \
    X(epoll_pwait2, SETS_MASK, 4)    \
    X(sigwait, TAKES_SIGNALS, 0)     \
    X(sigwaitinfo, TAKES_SIGNALS, 0) \
    X(sigtimedwait, TAKES_SIGNALS, 0)

#define PARAMETERS void *a, void *b, void *c, void *d, void *e, void *f

struct wait {
    const char *name;
    enum hazard hazard;
    int argument;
    long (*function)(PARAMETERS);
};

#define INDEX(name, hazard, argument) WAIT_##name,
#define ROW(name, hazard, argument) {#name, hazard, argument, NULL},
enum { WAITS(INDEX) WAIT_COUNT };
static struct wait waits[] = {WAITS(ROW)};

void waits_prepare(void)
{
    for (int i = 0; i < WAIT_COUNT; i++)
        waits[i].function = dlsym(RTLD_NEXT, waits[i].name);
    dlerror(); /* the C library may lack one, and the program must not find our error */
}

/* Points the argument at a copy of its signal set that keeps the ticks out of the wait. */
static void exclude_ticks(const struct wait *wait, void **argument, sigset_t *copy)
{
    if (!*argument || (wait->hazard != SETS_MASK && wait->hazard != TAKES_SIGNALS))
        return;
    *copy = *(const sigset_t *)*argument;
    (wait->hazard == SETS_MASK ? sigaddset : sigdelset)(copy, SAMPLER_SIGNAL);
    *argument = copy;
}

static long call_undisturbed(struct wait *wait, void **arguments)
{
    if (!wait->function)
        wait->function = dlsym(RTLD_NEXT, wait->name);
    bool hold = wait->hazard != IF_LARGE || (uintptr_t)arguments[wait->argument] > WHOLE_BYTES;
    sigset_t copy;
    exclude_ticks(wait, &arguments[wait->argument], &copy);
    bool release = hold && !signals_block_ticks(true);
    long result =
        wait->function(arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]);
    if (release)
        signals_block_ticks(false);
    return result;
}

#define DEFINE(name, hazard, argument)                                              \
    long offgauge_##name(PARAMETERS) REPLACES(name);                                \
    long offgauge_##name(PARAMETERS)                                                \
    {                                                                               \
        return call_undisturbed(&waits[WAIT_##name], (void *[]){a, b, c, d, e, f}); \
    }
WAITS(DEFINE)
