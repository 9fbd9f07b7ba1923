/* The start and end of a process's record: at load, fork, exit and exec. */
#include "profiler/counters/recorder/recorder.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

_Noreturn void offgauge_exit(int status) REPLACES(_exit);
_Noreturn void offgauge_c_exit(int status) REPLACES(_Exit);
int offgauge_execve(const char *path, char *const *arguments, char *const *environment) REPLACES(execve);
int offgauge_execv(const char *path, char *const *arguments) REPLACES(execv);
int offgauge_execvp(const char *name, char *const *arguments) REPLACES(execvp);

enum { NANOSECONDS = 1000000000, KIBIBYTE = 1024 };

struct recorder recorder = {.lock = PTHREAD_MUTEX_INITIALIZER};

static _Thread_local bool busy, forking;

static struct {
    pthread_once_t once;
    char folder[PATH_MAX];
    pid_t id;
    __typeof__(execve) *execve;
    __typeof__(execvp) *execvp;
} process = {.once = PTHREAD_ONCE_INIT};

uint64_t recorder_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NANOSECONDS + (uint64_t)now.tv_nsec;
}

/* A file that could not be given its size is left, so that the loss is noticed. */
static struct record *map_new_record(void)
{
    char path[sizeof process.folder + sizeof "/XXXXXX"];
    snprintf(path, sizeof path, "%s/XXXXXX", process.folder);
    int file = mkostemp(path, O_CLOEXEC);
    if (file < 0)
        return NULL;
    void *mapped = ftruncate(file, sizeof(struct record)) == 0
                       ? mmap(NULL, sizeof(struct record), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    close(file);
    return mapped == MAP_FAILED ? NULL : mapped;
}

static bool open_record(void)
{
    uint64_t started = recorder_now();
    struct record *record = recorder.record = map_new_record();
    if (!record)
        return false;
    process.id = getpid();
    record->name_count = record->region_count = record->use_count = 1;
    record->started = started;
    sets_start();
    record->tool_nanoseconds = recorder.setup_nanoseconds = recorder_now() - started;
    return true;
}

static void before_fork(void)
{
    forking = !busy;
    if (forking) {
        busy = true;
        pthread_mutex_lock(&recorder.lock);
    }
}

static void after_fork_in_parent(void)
{
    if (forking) {
        pthread_mutex_unlock(&recorder.lock);
        busy = false;
    }
}

static void after_fork_in_child(void)
{
    int saved = errno;
    struct record *old = recorder.record;
    recorder.record = NULL;
    if (!forking)
        return;
    if (old && open_record())
        threads_restart(old);
    if (old)
        munmap(old, sizeof *old);
    after_fork_in_parent();
    errno = saved;
}

/* Another library's constructor may start threads before ours has run. */
static void start(void)
{
    const char *folder = getenv(RECORDS_VARIABLE);
    process.execve = dlsym(RTLD_NEXT, "execve");
    process.execvp = dlsym(RTLD_NEXT, "execvp");
    if (!folder || snprintf(process.folder, sizeof process.folder, "%s", folder) >= PATH_MAX)
        return;
    if (open_record())
        pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

bool recorder_enter(struct visit *visit)
{
    if (busy)
        return false;
    busy = true;
    visit->saved_errno = errno;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &visit->cancel_state);
    pthread_once(&process.once, start);
    if (__atomic_load_n(&recorder.record, __ATOMIC_RELAXED))
        return true;
    recorder_leave(*visit);
    return false;
}

void recorder_leave(struct visit visit)
{
    pthread_setcancelstate(visit.cancel_state, NULL);
    errno = visit.saved_errno;
    busy = false;
}

__attribute__((constructor)) static void load(void)
{
    struct visit visit;
    if (!recorder_enter(&visit))
        return;
    thread_current();
    recorder_leave(visit);
}

static bool any_region_open(const struct record *record)
{
    for (uint32_t region = RECORD_ROOT + 1; region < record->region_count; region++)
        if (record->regions[region].clock.inside)
            return true;
    return false;
}

/* Gives the record if it was this call that ended it. A child of vfork has none of its own. */
static struct record *finish(enum stage stage)
{
    struct visit visit;
    if (!recorder_enter(&visit))
        return NULL;
    pthread_mutex_lock(&recorder.lock);
    struct record *record = getpid() == process.id ? recorder.record : NULL;
    if (record) {
        struct rusage usage = {0};
        getrusage(RUSAGE_SELF, &usage);
        record->memory_bytes = (uint64_t)usage.ru_maxrss * KIBIBYTE;
        if (stage == STAGE_REPLACED || !any_region_open(record))
            recorder.stage = stage;
        threads_finish();
        if (recorder.setup_nanoseconds > record->tool_nanoseconds)
            record->tool_nanoseconds = recorder.setup_nanoseconds;
        record->ended = recorder_now();
        __atomic_store_n(&recorder.record, NULL, __ATOMIC_RELAXED);
    }
    pthread_mutex_unlock(&recorder.lock);
    recorder_leave(visit);
    return record;
}

__attribute__((destructor)) static void unload(void)
{
    finish(STAGE_EXITING);
}

void offgauge_exit(int status)
{
    finish(STAGE_EXITING);
    for (;;)
        syscall(SYS_exit_group, status);
}

void offgauge_c_exit(int status)
{
    offgauge_exit(status);
}

/* What the process does after a failed exec is not counted, and its record says so. */
static int exec_failed(struct record *record, int result)
{
    if (record)
        record->ended = 0;
    return result;
}

int offgauge_execve(const char *path, char *const *arguments, char *const *environment)
{
    struct record *record = finish(STAGE_REPLACED);
    return exec_failed(record, process.execve(path, arguments, environment));
}

int offgauge_execv(const char *path, char *const *arguments)
{
    return offgauge_execve(path, arguments, environ);
}

int offgauge_execvp(const char *name, char *const *arguments)
{
    struct record *record = finish(STAGE_REPLACED);
    return exec_failed(record, process.execvp(name, arguments));
}
