/* OpenMP's routines for a program whose directives were ignored.
 *
 * Nothing here depends on the machine or the environment, so that a program which divides its work by the
 * number of threads gives the same counts everywhere. flang's omp_lib calls the C names; Fortran that
 * declares a routine itself calls the name with an underscore, and passes arguments by address. */
#include "profiler/wrapper/openmp/omp.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types, names and parameter lists
#define FORTRAN_ALIAS(name) extern __typeof__(name) name##_ __attribute__((alias(#name)))

#define FORTRAN_FUNCTION(type, name, parameters) \
    type name##_ parameters;                     \
    type name##_ parameters

#define CONSTANT(type, name, value) \
    type name(void)                 \
    {                               \
        return value;               \
    }                               \
    FORTRAN_ALIAS(name)

#define IGNORED(name, ...) \
    void name(__VA_ARGS__) \
    {                      \
    }                      \
    FORTRAN_ALIAS(name)
// NOLINTEND(bugprone-macro-parentheses)

#define UNUSED __attribute__((unused))

IGNORED(omp_set_num_threads, int value UNUSED);
IGNORED(omp_set_dynamic, int value UNUSED);
IGNORED(omp_set_nested, int value UNUSED);
IGNORED(omp_set_max_active_levels, int value UNUSED);
IGNORED(omp_set_default_device, int value UNUSED);
IGNORED(omp_set_schedule, omp_sched_t kind UNUSED, int chunk UNUSED);
IGNORED(omp_get_place_proc_ids, int place UNUSED, int *ids UNUSED);
IGNORED(omp_get_partition_place_nums, int *places UNUSED);
IGNORED(omp_destroy_lock, omp_lock_t *lock UNUSED);
IGNORED(omp_destroy_nest_lock, omp_nest_lock_t *lock UNUSED);

CONSTANT(int, omp_get_num_threads, 1);
CONSTANT(int, omp_get_max_threads, 1);
CONSTANT(int, omp_get_thread_num, 0);
CONSTANT(int, omp_get_thread_limit, 1);
CONSTANT(int, omp_get_num_procs, 1);
CONSTANT(int, omp_in_parallel, 0);
CONSTANT(int, omp_in_final, 1);
CONSTANT(int, omp_get_dynamic, 0);
CONSTANT(int, omp_get_nested, 0);
CONSTANT(int, omp_get_cancellation, 0);
CONSTANT(int, omp_get_max_task_priority, 0);
CONSTANT(int, omp_get_max_active_levels, 0);
CONSTANT(int, omp_get_level, 0);
CONSTANT(int, omp_get_active_level, 0);
CONSTANT(int, omp_get_num_teams, 1);
CONSTANT(int, omp_get_team_num, 0);
CONSTANT(omp_proc_bind_t, omp_get_proc_bind, omp_proc_bind_false);
CONSTANT(int, omp_get_num_places, 0);
CONSTANT(int, omp_get_place_num, -1);
CONSTANT(int, omp_get_partition_num_places, 0);
CONSTANT(int, omp_get_num_devices, 0);
CONSTANT(int, omp_get_default_device, 0);
CONSTANT(int, omp_get_initial_device, 0);
CONSTANT(int, omp_get_device_num, 0);
CONSTANT(int, omp_is_initial_device, 1);
CONSTANT(double, omp_get_wtick, 1e-9);

void omp_get_schedule(omp_sched_t *kind, int *chunk)
{
    *kind = omp_sched_static;
    *chunk = 0;
}

int omp_get_place_num_procs(int place UNUSED)
{
    return 0;
}

int omp_get_ancestor_thread_num(int level)
{
    return level == 0 ? 0 : -1;
}

FORTRAN_FUNCTION(int, omp_get_ancestor_thread_num, (const int *level))
{
    return omp_get_ancestor_thread_num(*level);
}

int omp_get_team_size(int level)
{
    return level == 0 ? 1 : -1;
}

FORTRAN_FUNCTION(int, omp_get_team_size, (const int *level))
{
    return omp_get_team_size(*level);
}

double omp_get_wtime(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void omp_init_lock(omp_lock_t *lock)
{
    lock->depth = 0;
}

void omp_init_lock_with_hint(omp_lock_t *lock, omp_lock_hint_t hint UNUSED)
{
    omp_init_lock(lock);
}

/* Simple locks really exclude, since a program may use them between threads that it starts itself. */
int omp_test_lock(omp_lock_t *lock)
{
    return !__atomic_exchange_n(&lock->depth, 1, __ATOMIC_ACQUIRE);
}

void omp_set_lock(omp_lock_t *lock)
{
    while (!omp_test_lock(lock))
        sched_yield();
}

void omp_unset_lock(omp_lock_t *lock)
{
    __atomic_store_n(&lock->depth, 0, __ATOMIC_RELEASE);
}

void omp_init_nest_lock(omp_nest_lock_t *lock)
{
    lock->depth = 0;
}

void omp_init_nest_lock_with_hint(omp_nest_lock_t *lock, omp_lock_hint_t hint UNUSED)
{
    omp_init_nest_lock(lock);
}

int omp_test_nest_lock(omp_nest_lock_t *lock)
{
    return ++lock->depth;
}

void omp_set_nest_lock(omp_nest_lock_t *lock)
{
    lock->depth++;
}

void omp_unset_nest_lock(omp_nest_lock_t *lock)
{
    lock->depth--;
}

/* The host is the only device. */
void *omp_target_alloc(size_t size, int device UNUSED)
{
    return malloc(size);
}

void omp_target_free(void *block, int device UNUSED)
{
    free(block);
}

int omp_target_is_present(const void *block UNUSED, int device UNUSED)
{
    return 1;
}

int omp_target_memcpy(void *to, const void *from, size_t size, size_t to_offset, size_t from_offset,
                      int to_device UNUSED, int from_device UNUSED)
{
    memmove((char *)to + to_offset, (const char *)from + from_offset, size);
    return 0;
}

FORTRAN_ALIAS(omp_get_schedule);
FORTRAN_ALIAS(omp_get_place_num_procs);
FORTRAN_ALIAS(omp_get_wtime);
FORTRAN_ALIAS(omp_init_lock);
FORTRAN_ALIAS(omp_init_lock_with_hint);
FORTRAN_ALIAS(omp_test_lock);
FORTRAN_ALIAS(omp_set_lock);
FORTRAN_ALIAS(omp_unset_lock);
FORTRAN_ALIAS(omp_init_nest_lock);
FORTRAN_ALIAS(omp_init_nest_lock_with_hint);
FORTRAN_ALIAS(omp_test_nest_lock);
FORTRAN_ALIAS(omp_set_nest_lock);
FORTRAN_ALIAS(omp_unset_nest_lock);
