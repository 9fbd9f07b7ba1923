/* Does what a sampler could disturb, chosen by its argument, and exits with 0 if all went as it does alone.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <threads.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

static volatile sig_atomic_t signals_seen;

static void count_signal(int number)
{
    (void)number;
    signals_seen++;
}

/* For 20 ms of this thread's own time, which is many ticks. */
static void work(void)
{
    struct timespec start, now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    do
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while ((now.tv_sec - start.tv_sec) * 1000000000 + now.tv_nsec - start.tv_nsec < 20000000);
}

static bool sleeps(void)
{
    const struct timespec length = {.tv_nsec = 5000000};
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    return nanosleep(&length, NULL) == 0 && usleep(5000) == 0 && poll(NULL, 0, 5) == 0 &&
           clock_nanosleep(CLOCK_MONOTONIC, 0, &length, NULL) == 0 && ppoll(NULL, 0, &length, &none) == 0 &&
           select(0, NULL, NULL, NULL, &(struct timeval){.tv_usec = 5000}) == 0 &&
           pselect(0, NULL, NULL, NULL, &length, &none) == 0 && thrd_sleep(&length, NULL) == 0 &&
           sigtimedwait(&all, NULL, &length) == -1 && errno == EAGAIN;
}

static bool long_write(void)
{
    static char data[1 << 20];
    int ends[2], status = 1;
    if (pipe(ends) != 0)
        return false;
    if (fork() == 0) {
        close(ends[1]);
        work();
        while (read(ends[0], data, sizeof data) > 0)
            continue;
        _exit(0);
    }
    bool whole = write(ends[1], data, sizeof data) == sizeof data;
    close(ends[1]);
    return wait(&status) > 0 && status == 0 && whole;
}

static bool state(void)
{
    bool clean_start = errno == 0 && !dlerror();
    errno = EDOM;
    fesetround(FE_UPWARD);
    work();
    return clean_start && errno == EDOM && fegetround() == FE_UPWARD;
}

static bool own_handlers(void)
{
    struct sigaction before;
    bool was_default = sigaction(SIGURG, NULL, &before) == 0 && before.sa_handler == SIG_DFL;
    for (int number = 1; number < NSIG; number++)
        signal(number, count_signal);
    work();
    bool quiet = signals_seen == 0;
    raise(SIGURG);
    return was_default && quiet && signals_seen == 1;
}

static bool own_timer(void)
{
    signal(SIGALRM, count_signal);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 5000, .it_interval.tv_usec = 5000}, NULL);
    return pause() == -1 && errno == EINTR && signals_seen > 0;
}

static bool environment(void)
{
    for (int descriptor = 3; descriptor < 64; descriptor++)
        if (lseek(descriptor, 0, SEEK_END) > 100 << 20)
            return false;
    const char *preload = getenv("LD_PRELOAD");
    return preload && strcmp(preload, "libm.so.6") == 0 && !getenv("OFFGAUGE_BASELINE");
}

static bool blocked_signals(void)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    work();
    return true;
}

static void *posix_worker(void *result)
{
    work();
    pthread_exit(result);
}

static int c11_worker(void *unused)
{
    (void)unused;
    work();
    return 7;
}

static bool threads(void)
{
    pthread_t posix;
    thrd_t c11;
    void *pointer = NULL;
    int number = 0;
    return pthread_create(&posix, NULL, posix_worker, &number) == 0 && pthread_join(posix, &pointer) == 0 &&
           thrd_create(&c11, c11_worker, NULL) == thrd_success && thrd_join(c11, &number) == thrd_success &&
           pointer == &number && number == 7;
}

static int descend(int depth)
{
    volatile int kept = depth;
    if (depth)
        descend(depth - 1);
    else
        work();
    return kept;
}

static bool deep_stack(void)
{
    return descend(1000) == 1000;
}

static ucontext_t caller, coroutine;

static void yield_for_ever(void)
{
    for (;;)
        swapcontext(&coroutine, &caller);
}

/* The unwind tables are wrong in the middle of a switch. */
static bool coroutines(void)
{
    static char stack[1 << 16];
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&coroutine, yield_for_ever, 0);
    for (int i = 0; i < 1000000; i++)
        swapcontext(&caller, &coroutine);
    return true;
}

static char *volatile guarded;

static void allow_writing(int number, siginfo_t *about, void *context)
{
    (void)context;
    signals_seen += number == SIGSEGV && about->si_addr == guarded;
    mprotect(guarded, 1, PROT_READ | PROT_WRITE);
}

static bool fault(void)
{
    work();
    guarded = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *(volatile char *)guarded = 1;
    return signals_seen == 1;
}

static bool caught_fault(void)
{
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = allow_writing, .sa_flags = SA_SIGINFO}, NULL);
    return fault();
}

/* As a Fortran runtime does, after it has printed a backtrace. */
static void raise_again(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static bool reported_fault(void)
{
    signal(SIGSEGV, raise_again);
    return fault();
}

static bool replaced(void)
{
    work();
    execlp("true", "true", (char *)NULL);
    return false;
}

static bool killed(void)
{
    work();
    return raise(SIGKILL) == 0;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        bool (*run)(void);
    } cases[] = {{"sleeps", sleeps},
                 {"long_write", long_write},
                 {"state", state},
                 {"own_handlers", own_handlers},
                 {"own_timer", own_timer},
                 {"blocked_signals", blocked_signals},
                 {"environment", environment},
                 {"threads", threads},
                 {"deep_stack", deep_stack},
                 {"replaced", replaced},
                 {"killed", killed},
                 {"coroutines", coroutines},
                 {"fault", fault},
                 {"caught_fault", caught_fault},
                 {"reported_fault", reported_fault}};
    for (size_t i = 0; argc == 2 && i < sizeof cases / sizeof *cases; i++)
        if (strcmp(argv[1], cases[i].name) == 0)
            return cases[i].run() ? 0 : 1;
    return 2;
}
