#include "profiler/runtime/process.h"

#include "profile/codec.h"
#include "profile/parts.h"
#include "profiler/runtime/contexts.h"
#include "profiler/runtime/export.h"
#include "profiler/runtime/heap.h"
#include "profiler/runtime/levels.h"
#include "profiler/runtime/marks.h"
#include "profiler/runtime/restart.h"
#include "profiler/runtime/signals.h"
#include "profiler/runtime/stretch.h"
#include "profiler/runtime/timing.h"
#include "profiler/runtime/views.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { PAUSE_NANOSECONDS = 1000000, LONGEST_WAIT_PAUSES = 10000 };

_Thread_local struct thread *this_thread;
static _Thread_local bool joining;

static struct {
    pthread_mutex_t lock;
    pthread_mutex_t ending; /* held while the counts are written at the end, by exit or by a signal */
    bool started;
    atomic_bool recording;
    bool exhaustive, lost_counts, cut_short;
    pthread_key_t thread_key;
    struct thread *threads;
    void *functions; /* a tsearch tree of addresses */
    char folder[PATH_MAX], running[PATH_MAX + 32];
    pid_t pid;
    unsigned parts_written;
} process = {.lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP, .ending = PTHREAD_MUTEX_INITIALIZER};

void process_lock(void)
{
    pthread_mutex_lock(&process.lock);
}

void process_unlock(void)
{
    pthread_mutex_unlock(&process.lock);
}

/* The file's unique name also names the process's parts, since process numbers are reused. */
static void mark_running(void)
{
    snprintf(process.running, sizeof process.running, "%s/XXXXXX%s", process.folder, PARTS_RUNNING_ENDING);
    int descriptor = mkostemps(process.running, sizeof PARTS_RUNNING_ENDING - 1, O_CLOEXEC);
    process.pid = getpid();
    process.recording = descriptor >= 0;
    if (descriptor >= 0)
        close(descriptor);
}

static void mark_finished(void)
{
    if (!process.lost_counts)
        unlink(process.running);
}

/* Unlike levels_unwind, it does not hold the early end against the loops. */
static void leave_interrupted_loops(struct thread *thread)
{
    if (thread->stretch.open)
        stretch_close(thread);
    while (thread->level != thread->levels)
        level_pop(thread);
}

static void write_part(struct thread *thread)
{
    struct arena arena = {0};
    struct error error;
    if (process.cut_short)
        leave_interrupted_loops(thread);
    levels_unwind(thread, thread->loops.items[PROFILE_ROOT]);
    struct profile profile = export_thread(&arena, thread);
    profile.partial = process.cut_short;
    marks_export(&arena, thread, profile.partial, &profile);
    if (profile.partial)
        *LIST_PUSH(&arena, profile.warnings) = "a signal cut the run short, and the counts end there";
    const char *path =
        arena_format(&arena, "%s-%u%s", process.running, process.parts_written++, PARTS_ENDING);
    if (!file_write(path, profile_encode(&arena, &profile), &error)) {
        error_print(&error, stderr);
        process.lost_counts = true;
    }
    arena_free(&arena);
}

static void end_thread(void *argument)
{
    struct thread *thread = argument;
    int saved = errno;
    sigset_t before = signals_block();
    thread->busy = true;
    process_lock();
    if (process.recording) {
        write_part(thread);
        struct thread **link = &process.threads;
        while (*link != thread)
            link = &(*link)->next;
        *link = thread->next;
        this_thread = NULL;
        offgauge_caller = &no_caller;
        joining = true;
        views_free(thread);
        restart_free(thread);
        joining = false;
    }
    process_unlock();
    signals_unblock(before);
    errno = saved;
}

/* The child keeps the contexts, which the running code points into, and counts from zero. */
static void after_fork_in_child(void)
{
    int saved = errno;
    heap_after_fork();
    process.lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    process.ending = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    process.threads = this_thread;
    if (this_thread) {
        this_thread->next = NULL;
        restart_counts(this_thread);
        timing_begin(this_thread);
    }
    if (process.recording)
        mark_running();
    errno = saved;
}

static void start(void)
{
    const char *folder = getenv(PARTS_FOLDER_VARIABLE);
    process.started = true;
    process.exhaustive = getenv(EXHAUSTIVE_VARIABLE) != NULL;
    if (!folder || strlen(folder) >= sizeof process.folder ||
        pthread_key_create(&process.thread_key, end_thread) != 0)
        return;
    memcpy(process.folder, folder, strlen(folder) + 1);
    mark_running();
    pthread_atfork(process_lock, process_unlock, after_fork_in_child);
    signals_start();
}

static int by_address(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

void process_add_module(const struct site_module *module)
{
    struct thread *thread = this_thread;
    sigset_t before = signals_block();
    joining = true;
    if (thread)
        thread->busy = true;
    process_lock();
    if (!process.started)
        start();
    for (uint32_t i = 0; process.recording && i < module->global_count; i++)
        objects_add_global(&module->globals[i]);
    for (uint32_t i = 0; process.recording && i < module->function_count; i++)
        tsearch(module->functions[i], &process.functions, by_address);
    process_unlock();
    if (thread)
        thread->busy = false;
    joining = false;
    signals_unblock(before);
}

bool process_is_instrumented(const void *function)
{
    process_lock();
    bool found = tfind(function, &process.functions, by_address);
    process_unlock();
    return found;
}

struct thread *process_join(void)
{
    if (!process.recording || joining)
        return NULL;
    joining = true;
    struct arena arena = {0};
    struct thread *thread = ARENA_NEW(&arena, struct thread, 1);
    thread->views = ARENA_NEW(&arena, struct views, 1);
    thread->arena = arena;
    thread->errno_location = &errno;
    thread->exhaustive = process.exhaustive;
    contexts_start(thread);
    timing_begin(thread);
    pthread_setspecific(process.thread_key, thread);
    process_lock();
    thread->next = process.threads;
    process.threads = thread;
    process_unlock();
    joining = false;
    return this_thread = thread;
}

void process_hand_over(struct thread *thread)
{
    /* A child of vfork shares its parent's memory, and has no counts of its own. */
    if (getpid() != process.pid)
        return;
    process_lock();
    write_part(thread);
    restart_counts(thread);
    if (process.threads == thread && !thread->next)
        mark_finished();
    process_unlock();
}

/* Other threads may still be running. A pause lets each see `stopped`, or us see that it is inside a hook. */
static bool stop_thread(struct thread *thread)
{
    thread->stopped = true;
    for (int pauses = 0; thread != this_thread && pauses < LONGEST_WAIT_PAUSES; pauses++) {
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
        if (!thread->busy)
            break;
    }
    return !thread->busy;
}

static void write_all_parts(bool cut_short)
{
    process_lock();
    bool recording = atomic_exchange(&process.recording, false);
    process.cut_short = cut_short;
    process_unlock();
    for (struct thread *thread = process.threads; recording && thread; thread = thread->next) {
        bool quiet = stop_thread(thread);
        process_lock();
        if (quiet)
            write_part(thread);
        process.lost_counts |= !quiet;
        process_unlock();
    }
    if (recording)
        mark_finished();
}

static void finish(bool cut_short, int signal_number)
{
    int saved = errno;
    sigset_t before = signals_block();
    bool own = getpid() == process.pid;
    if (own) {
        pthread_mutex_lock(&process.ending);
        if (cut_short && this_thread)
            this_thread->busy = false;
        write_all_parts(cut_short);
    }
    if (signal_number)
        signals_die(signal_number);
    if (own)
        pthread_mutex_unlock(&process.ending);
    signals_unblock(before);
    errno = saved;
}

void process_cut_short(int signal_number)
{
    finish(true, signal_number);
}

/* After the program's own destructors and exit handlers. */
__attribute__((destructor(101))) static void end_process(void)
{
    finish(signals_in_handler(), 0);
}
