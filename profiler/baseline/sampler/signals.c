/* Shares three signals with the program: the one that carries our ticks, and the two faults that a stack walk
 * can cause. The program sets and reads its own actions for them, and gets whatever is not ours. */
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

static struct shared_signal {
    int number;
    struct sigaction programs_action;
} shared[] = {{.number = SAMPLER_SIGNAL}, {.number = SIGSEGV}, {.number = SIGBUS}};
enum { SHARED_COUNT = sizeof shared / sizeof *shared };

static bool (*tick_handler)(const siginfo_t *); /* NULL until we are installed */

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

static struct shared_signal *find_shared(int number)
{
    for (int i = 0; tick_handler && i < SHARED_COUNT; i++)
        if (shared[i].number == number)
            return &shared[i];
    return NULL;
}

static void forward(int number, siginfo_t *about, void *context)
{
    struct shared_signal *signal = find_shared(number);
    struct sigaction action = signal->programs_action;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
        if (number == SAMPLER_SIGNAL)
            return;
        libc.sigaction(number, &action, NULL);
        if (about->si_code <= SI_USER) /* a true fault comes again by itself */
            raise(number);
        return;
    }
    if (action.sa_flags & SA_RESETHAND)
        signal->programs_action.sa_handler = SIG_DFL;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(number, about, context);
    else
        action.sa_handler(number);
}

static void on_fault(int number, siginfo_t *about, void *context)
{
    if (about->si_code > SI_USER)
        walk_abandon();
    forward(number, about, context);
}

/* Returning from the handler restores the program's mask. */
static void on_tick(int number, siginfo_t *about, void *context)
{
    sigset_t faults;
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    sigaddset(&faults, SIGBUS);
    libc.pthread_sigmask(SIG_UNBLOCK, &faults, NULL);
    if (!tick_handler(about))
        forward(number, about, context);
}

/* A fault arrives with the stack and the mask that the program asked for. A tick blocks all else, since a
 * handler that jumped out of ours would leave the timer unset. */
static int install_handler(const struct shared_signal *signal)
{
    struct sigaction action = signal->programs_action;
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | (action.sa_flags & (SA_ONSTACK | SA_NODEFER | SA_RESTART));
    if (signal->number == SAMPLER_SIGNAL) {
        action = (struct sigaction){.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
        sigfillset(&action.sa_mask);
    }
    return libc.sigaction(signal->number, &action, NULL);
}

bool signals_install(bool (*take_tick)(const siginfo_t *))
{
    find_libc();
    tick_handler = take_tick;
    for (int i = 0; i < SHARED_COUNT; i++)
        if (libc.sigaction(shared[i].number, NULL, &shared[i].programs_action) != 0 ||
            install_handler(&shared[i]) != 0)
            return false;
    return true;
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
    struct shared_signal *signal = find_shared(number);
    if (!signal)
        return libc.sigaction(number, action, old);
    struct sigaction before = signal->programs_action;
    if (action)
        signal->programs_action = *action;
    if (old)
        *old = before;
    return install_handler(signal);
}

static sighandler_t swap_handler(int number, sighandler_t handler, unsigned flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)flags}, before;
    return offgauge_sigaction(number, &action, &before) == 0 ? before.sa_handler : SIG_ERR;
}

sighandler_t offgauge_signal(int number, sighandler_t handler)
{
    find_libc();
    return find_shared(number) ? swap_handler(number, handler, SA_RESTART) : libc.signal(number, handler);
}

sighandler_t offgauge_sysv_signal(int number, sighandler_t handler)
{
    find_libc();
    return find_shared(number) ? swap_handler(number, handler, SA_RESETHAND | SA_NODEFER)
                               : libc.sysv_signal(number, handler);
}

/* A program that blocks every signal in a thread is still sampled. */
int offgauge_pthread_sigmask(int how, const sigset_t *set, sigset_t *old)
{
    find_libc();
    if (!tick_handler || !set || how == SIG_UNBLOCK)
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
