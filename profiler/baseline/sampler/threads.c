/* Gives each new thread its timer. */
#include "profiler/baseline/sampler/sampler.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <threads.h>

int offgauge_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*routine)(void *),
                            void *argument) REPLACES(pthread_create);
int offgauge_thrd_create(thrd_t *thread, thrd_start_t routine, void *argument) REPLACES(thrd_create);

struct start {
    void *(*posix_routine)(void *);
    thrd_start_t c11_routine;
    void *argument;
};

static struct start *new_start(struct start start)
{
    struct start *copy = malloc(sizeof *copy);
    if (copy)
        *copy = start;
    return copy;
}

static struct start begin_thread(struct start *owned)
{
    struct start start = *owned;
    free(owned);
    sampler_start_thread();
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

int offgauge_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*routine)(void *),
                            void *argument)
{
    __typeof__(pthread_create) *create = dlsym(RTLD_NEXT, "pthread_create");
    if (!sampler_active())
        return create(thread, attributes, routine, argument);
    struct start *start = new_start((struct start){.posix_routine = routine, .argument = argument});
    int cause = start ? create(thread, attributes, run_posix_thread, start) : EAGAIN;
    if (cause)
        free(start);
    return cause;
}

int offgauge_thrd_create(thrd_t *thread, thrd_start_t routine, void *argument)
{
    __typeof__(thrd_create) *create = dlsym(RTLD_NEXT, "thrd_create");
    if (!sampler_active())
        return create(thread, routine, argument);
    struct start *start = new_start((struct start){.c11_routine = routine, .argument = argument});
    int result = start ? create(thread, run_c11_thread, start) : thrd_nomem;
    if (result != thrd_success)
        free(start);
    return result;
}
