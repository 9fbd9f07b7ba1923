/* Gives each thread its counters. A thread is a helper of the one that started it, whose regions include its
 * work: so markers round an OpenMP loop count the whole team. */
#include "profile/parts.h"
#include "profiler/counters/recorder/recorder.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <threads.h>

int offgauge_pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*routine)(void *),
                            void *argument) REPLACES(pthread_create);
int offgauge_thrd_create(thrd_t *id, thrd_start_t routine, void *argument) REPLACES(thrd_create);

static _Thread_local struct thread *this_thread;
static _Thread_local bool ended;

static struct {
    pthread_key_t key;
    bool has_key;
    uint32_t numbered, alive;
} threads;

static void adopt(struct thread *starter, struct thread *helper)
{
    helper->starter = starter;
    helper->next_helper = starter->first_helper;
    starter->first_helper = helper;
    starter->had_helpers = true;
}

static void add_own(struct counts *sum, const struct thread *thread, const struct counts *now)
{
    for (uint32_t i = 0; i < recorder.event_count; i++)
        if (recorder.record->events[i].scope == EVENT_OF_THREAD)
            sum->of[i] += now->of[i] - thread->frames[0].start.of[i];
}

static void add_retired(struct counts *sum, const struct thread *thread)
{
    for (uint32_t i = 0; i < recorder.event_count; i++)
        sum->of[i] += thread->retired.of[i];
}

void thread_read_helpers(const struct thread *thread, struct counts *sum)
{
    add_retired(sum, thread);
    for (struct thread *helper = thread->first_helper; helper; helper = helper->next_helper) {
        struct counts now = helper->frames[0].start;
        if (helper->number)
            set_read_other(helper, &now);
        add_own(sum, helper, &now);
        thread_read_helpers(helper, sum);
    }
}

static void retire(struct thread *thread)
{
    struct thread *starter = thread->starter, **link = &starter->first_helper;
    while (*link != thread)
        link = &(*link)->next_helper;
    *link = thread->next_helper;
    add_retired(&starter->retired, thread);
    for (struct thread *helper = thread->first_helper, *next; helper; helper = next) {
        next = helper->next_helper;
        adopt(starter, helper);
    }
    free(thread);
}

/* Two readings show whether the counters still run. By now the program may have freed what its
 * software-defined events point at, so those are read only if they are needed. */
static struct counts finish_own(struct thread *thread)
{
    struct counts counts = {0};
    bool software =
        recorder.record->region_count == 1 || thread->frames[1].inherited || getenv(PARTS_FOLDER_VARIABLE);
    set_read_own(thread, &counts);
    set_read_own(thread, &counts);
    sets_read_shared(&counts, software);
    frames_finish(thread, &counts, software);
    return counts;
}

static void end_thread(void *argument)
{
    struct thread *thread = argument;
    struct visit visit;
    if (!recorder_enter(&visit))
        return;
    pthread_mutex_lock(&recorder.lock);
    if (recorder.record) {
        uint64_t arrived = recorder_now();
        struct counts counts = finish_own(thread);
        add_own(&thread->starter->retired, thread, &counts);
        set_stop_own(thread);
        retire(thread);
        threads.alive--;
        this_thread = NULL;
        ended = true;
        recorder.setup_nanoseconds += recorder_now() - arrived;
    }
    pthread_mutex_unlock(&recorder.lock);
    recorder_leave(visit);
}

static struct counts start_counting(struct thread *thread)
{
    struct counts counts = {0};
    if (!threads.has_key)
        threads.has_key = pthread_key_create(&threads.key, end_thread) == 0;
    if (threads.has_key)
        pthread_setspecific(threads.key, thread);
    this_thread = thread;
    thread->number = ++threads.numbered;
    if (++threads.alive > recorder.record->most_threads)
        recorder.record->most_threads = threads.alive;
    set_start_own(thread);
    set_read_own(thread, &counts);
    sets_read_shared(&counts, true);
    return counts;
}

static void join(struct thread *thread)
{
    pthread_mutex_lock(&recorder.lock);
    if (recorder.record) {
        uint64_t arrived = recorder_now();
        struct counts counts = start_counting(thread);
        frame_open(thread, &counts);
        if (thread->number > 1)
            recorder.setup_nanoseconds += recorder_now() - arrived;
    }
    pthread_mutex_unlock(&recorder.lock);
}

/* It has no number until it runs. */
static struct thread *new_helper(struct thread *starter)
{
    struct thread *thread = calloc(1, sizeof *thread);
    if (!thread)
        return NULL;
    pthread_mutex_lock(&recorder.lock);
    thread->home = starter->depth ? starter->frames[starter->depth].region : starter->home;
    adopt(starter, thread);
    pthread_mutex_unlock(&recorder.lock);
    return thread;
}

struct thread *thread_current(void)
{
    struct thread *thread = this_thread || ended ? NULL : new_helper(&recorder.all);
    if (thread)
        join(thread);
    return this_thread;
}

static void finish_helpers(const struct thread *starter)
{
    for (struct thread *thread = starter->first_helper; thread; thread = thread->next_helper) {
        finish_helpers(thread);
        if (thread == this_thread || !thread->number)
            continue;
        struct counts counts = {0};
        set_read_other(thread, &counts);
        sets_read_shared(&counts, false);
        frames_finish(thread, &counts, false);
    }
}

void threads_finish(void)
{
    finish_helpers(&recorder.all);
    if (this_thread)
        finish_own(this_thread);
}

/* The parent's sets are left untouched: stopping one would freeze the parent's counts. */
void threads_restart(const struct record *old)
{
    struct thread *thread = this_thread;
    recorder.all.first_helper = NULL;
    threads.numbered = threads.alive = 0;
    if (!thread)
        return;
    adopt(&recorder.all, thread);
    thread->first_helper = NULL;
    thread->had_helpers = false;
    thread->retired = (struct counts){0};
    thread->tool_nanoseconds = 0;
    thread->home = region_inherit(old, thread->home);
    struct counts counts = start_counting(thread);
    for (uint32_t depth = 0, deepest = thread->depth; depth <= deepest; depth++) {
        struct frame *frame = &thread->frames[depth];
        frame->region = region_inherit(old, frame->region);
        frame->inherited = depth > 0;
        thread->depth = depth;
        frame_open(thread, &counts);
    }
}

struct start {
    void *(*posix_routine)(void *);
    thrd_start_t c11_routine;
    void *argument;
    struct thread *thread;
};

/* NULL if the thread is not to be counted, or there is no memory. */
static struct start *prepare(struct start start)
{
    struct visit visit;
    if (!recorder_enter(&visit))
        return NULL;
    struct thread *starter = thread_current();
    struct start *copy = malloc(sizeof *copy);
    if (copy) {
        *copy = start;
        copy->thread = new_helper(starter ? starter : &recorder.all);
    }
    recorder_leave(visit);
    return copy;
}

static void abandon(struct start *start)
{
    pthread_mutex_lock(&recorder.lock);
    if (start->thread)
        retire(start->thread);
    pthread_mutex_unlock(&recorder.lock);
    free(start);
}

static struct start begin_thread(struct start *owned)
{
    struct start start = *owned;
    struct visit visit;
    free(owned);
    if (start.thread && recorder_enter(&visit)) {
        join(start.thread);
        recorder_leave(visit);
    }
    return start;
}

static void *run_posix_thread(void *owned)
{
    struct start start = begin_thread(owned);
    return start.posix_routine(start.argument);
}

static int run_c11_thread(void *owned)
{
    struct start start = begin_thread(owned);
    return start.c11_routine(start.argument);
}

int offgauge_pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*routine)(void *),
                            void *argument)
{
    __typeof__(pthread_create) *create = dlsym(RTLD_NEXT, "pthread_create");
    struct start *start = prepare((struct start){.posix_routine = routine, .argument = argument});
    int cause =
        start ? create(id, attributes, run_posix_thread, start) : create(id, attributes, routine, argument);
    if (cause && start)
        abandon(start);
    return cause;
}

int offgauge_thrd_create(thrd_t *id, thrd_start_t routine, void *argument)
{
    __typeof__(thrd_create) *create = dlsym(RTLD_NEXT, "thrd_create");
    struct start *start = prepare((struct start){.c11_routine = routine, .argument = argument});
    int result = start ? create(id, run_c11_thread, start) : create(id, routine, argument);
    if (result != thrd_success && start)
        abandon(start);
    return result;
}
