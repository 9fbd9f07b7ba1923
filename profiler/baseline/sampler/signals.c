/* Shares SAMPLER_SIGNAL with the program, which can set its own action for it and block every signal without
 * either getting our ticks or stopping them. */
#include "profiler/baseline/sampler/sampler.h"

#include <dlfcn.h>
#include <errno.h>
#include <stddef.h>

int offgauge_sigaction(int number, const struct sigaction *action, struct sigaction *old) REPLACES(sigaction);
sighandler_t offgauge_signal(int number, sighandler_t handler) REPLACES(signal);
/* What signal() is under -std=c11. */
sighandler_t offgauge_sysv_signal(int number, sighandler_t handler) REPLACES(__sysv_signal);
int offgauge_pthread_sigmask(int how, const sigset_t *set, sigset_t *old) REPLACES(pthread_sigmask);
int offgauge_sigprocmask(int how, const sigset_t *set, sigset_t *old) REPLACES(sigprocmask);

static struct {
    int (*sigaction)(int, const struct sigaction *, struct sigaction *);
    sighandler_t (*signal)(int, sighandler_t), (*sysv_signal)(int, sighandler_t);
    int (*pthread_sigmask)(int, const sigset_t *, sigset_t *);
} libc;

static bool installed;
static struct sigaction programs_action;

/* The constructor is the latest that this happens: dlsym must not run in a signal handler. */
__attribute__((constructor)) static void find_libc(void)
{
    if (libc.pthread_sigmask)
        return;
    libc.sigaction = dlsym(RTLD_NEXT, "sigaction");
    libc.signal = dlsym(RTLD_NEXT, "signal");
    libc.sysv_signal = dlsym(RTLD_NEXT, "__sysv_signal");
    libc.pthread_sigmask = dlsym(RTLD_NEXT, "pthread_sigmask");
}

bool signals_install(void (*handler)(int, siginfo_t *, void *))
{
    find_libc();
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigfillset(&action.sa_mask); /* a handler that jumped out of ours would leave the timer unset */
    installed = libc.sigaction(SAMPLER_SIGNAL, &action, &programs_action) == 0;
    return installed;
}

void signals_forward(siginfo_t *about, void *context)
{
    struct sigaction action = programs_action;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
        return;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(SAMPLER_SIGNAL, about, context);
    else
        action.sa_handler(SAMPLER_SIGNAL);
}

bool signals_block_ticks(bool blocked)
{
    find_libc();
    sigset_t ticks, before;
    sigemptyset(&ticks);
    sigaddset(&ticks, SAMPLER_SIGNAL);
    libc.pthread_sigmask(blocked ? SIG_BLOCK : SIG_UNBLOCK, &ticks, &before);
    return sigismember(&before, SAMPLER_SIGNAL);
}

int offgauge_sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    find_libc();
    if (!installed || number != SAMPLER_SIGNAL)
        return libc.sigaction(number, action, old);
    struct sigaction before = programs_action;
    if (action)
        programs_action = *action;
    if (old)
        *old = before;
    return 0;
}

static sighandler_t swap_programs_handler(sighandler_t handler)
{
    sighandler_t before = programs_action.sa_handler;
    programs_action = (struct sigaction){.sa_handler = handler};
    return before;
}

sighandler_t offgauge_signal(int number, sighandler_t handler)
{
    find_libc();
    bool ours = installed && number == SAMPLER_SIGNAL;
    return ours ? swap_programs_handler(handler) : libc.signal(number, handler);
}

sighandler_t offgauge_sysv_signal(int number, sighandler_t handler)
{
    find_libc();
    bool ours = installed && number == SAMPLER_SIGNAL;
    return ours ? swap_programs_handler(handler) : libc.sysv_signal(number, handler);
}

int offgauge_pthread_sigmask(int how, const sigset_t *set, sigset_t *old)
{
    find_libc();
    if (!installed || !set || how == SIG_UNBLOCK)
        return libc.pthread_sigmask(how, set, old);
    sigset_t without_ticks = *set;
    sigdelset(&without_ticks, SAMPLER_SIGNAL);
    return libc.pthread_sigmask(how, &without_ticks, old);
}

int offgauge_sigprocmask(int how, const sigset_t *set, sigset_t *old)
{
    int cause = offgauge_pthread_sigmask(how, set, old);
    if (cause)
        errno = cause;
    return cause ? -1 : 0;
}
