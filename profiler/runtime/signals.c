#include "profiler/runtime/signals.h"

#include "profiler/runtime/process.h"

#include <errno.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_WRITE_SECONDS = 60 };

static const int watched[] = {SIGINT, SIGTERM, SIGHUP};

static bool started;
static struct sigaction wanted[SIGTERM + 1]; /* by the program, where our handler stands in */

_Thread_local volatile sig_atomic_t signal_deferred;
static _Thread_local siginfo_t deferred;
static _Thread_local bool in_handler;

static void on_signal(int number, siginfo_t *about, void *context);

static sigset_t watched_set(void)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < ARRAY_LENGTH(watched); i++)
        sigaddset(&set, watched[i]);
    return set;
}

sigset_t signals_block(void)
{
    sigset_t set = watched_set(), before;
    pthread_sigmask(SIG_BLOCK, &set, &before);
    return before;
}

void signals_unblock(sigset_t before)
{
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

bool signals_in_handler(void)
{
    return in_handler;
}

void signals_die(int number)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    signal(number, SIG_DFL);
    raise(number);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

void signals_redeliver(void)
{
    int saved = errno;
    siginfo_t about = deferred;
    signal_deferred = false;
    if (syscall(SYS_rt_tgsigqueueinfo, getpid(), gettid(), about.si_signo, &about) != 0)
        raise(about.si_signo);
    errno = saved;
}

static int install(int number, struct sigaction action)
{
    if (action.sa_handler == SIG_IGN || action.sa_sigaction == on_signal)
        return sigaction(number, &action, NULL);
    wanted[number] = action;
    if (action.sa_handler == SIG_DFL)
        action = (struct sigaction){.sa_mask = watched_set(), .sa_flags = SA_RESTART};
    action.sa_sigaction = on_signal;
    action.sa_flags = (int)((action.sa_flags | SA_SIGINFO) & ~SA_RESETHAND);
    return sigaction(number, &action, NULL);
}

static void run_handler(int number, siginfo_t *about, void *context)
{
    struct sigaction action = wanted[number];
    struct thread *thread = this_thread;
    struct call_slot *caller = offgauge_caller;
    bool nested = in_handler, busy = thread && atomic_exchange(&thread->busy, true);
    if (action.sa_flags & SA_RESETHAND)
        install(number, (struct sigaction){.sa_handler = SIG_DFL});
    in_handler = true;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(number, about, context);
    else
        action.sa_handler(number);
    in_handler = nested;
    offgauge_caller = caller;
    if (thread)
        thread->busy = busy;
}

/* Another thread may be stuck behind a lock that the interrupted code holds. The process ends all the same.
 */
static void limit_waiting(void)
{
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
    timer_t timer;
    if (timer_create(CLOCK_MONOTONIC, &event, &timer) == 0)
        timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = LONGEST_WRITE_SECONDS}, NULL);
}

/* A library that we do not see may have replaced this handler, and call it from its own. */
static void on_signal(int number, siginfo_t *about, void *context)
{
    struct sigaction current;
    bool direct = sigaction(number, NULL, &current) == 0 && current.sa_sigaction == on_signal;
    if (direct && this_thread && this_thread->busy && !in_handler) {
        deferred = *about;
        signal_deferred = true;
    } else if (wanted[number].sa_handler != SIG_DFL) {
        run_handler(number, about, context);
    } else if (direct) {
        limit_waiting();
        process_cut_short(number);
    }
}

void signals_start(void)
{
    started = true;
    for (size_t i = 0; i < ARRAY_LENGTH(watched); i++) {
        struct sigaction action;
        if (sigaction(watched[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            install(watched[i], action);
    }
}

static bool is_watched(int number)
{
    for (size_t i = 0; i < ARRAY_LENGTH(watched); i++)
        if (watched[i] == number)
            return started;
    return false;
}

int offgauge_sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    if (!is_watched(number))
        return sigaction(number, action, old);
    sigset_t before = signals_block();
    struct sigaction previous;
    sigaction(number, NULL, &previous);
    if (previous.sa_sigaction == on_signal)
        previous = wanted[number];
    int result = action ? install(number, *action) : 0;
    if (old)
        *old = previous;
    signals_unblock(before);
    return result;
}

static signal_handler *set_handler(int number, signal_handler *handler, unsigned flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)flags}, old;
    return offgauge_sigaction(number, &action, &old) == 0 ? old.sa_handler : SIG_ERR;
}

signal_handler *offgauge_signal(int number, signal_handler *handler)
{
    return is_watched(number) ? set_handler(number, handler, SA_RESTART) : signal(number, handler);
}

signal_handler *offgauge_sysv_signal(int number, signal_handler *handler)
{
    return is_watched(number) ? set_handler(number, handler, SA_RESETHAND | SA_NODEFER)
                              : sysv_signal(number, handler);
}
