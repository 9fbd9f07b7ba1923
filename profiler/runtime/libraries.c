#include "profiler/runtime/libraries.h"

#pragma GCC visibility push(default)
#include "profiler/regions/marker.h"
#pragma GCC visibility pop
#include "profiler/runtime/timing.h"

#pragma weak offgauge_counted_flops

/* At each site. A reading costs microseconds. */
enum { MOST_COUNTED_CALLS = 4096 };

/* The program's own MPI supplies these. A C handle is a pointer or an integer, and is passed alike. */
extern int MPI_Type_size(uintptr_t type, int *bytes) __attribute__((weak));
extern void mpi_type_size_(const int *type, int *bytes, int *status) __attribute__((weak));

static struct library_use *use_of(struct thread *thread, struct call *call)
{
    if (!call->library)
        call->library = ARENA_NEW(&thread->arena, struct library_use, 1);
    return call->library;
}

/* Negative if it is not known. */
static int type_bytes(uintptr_t type, bool fortran)
{
    int bytes = -1, status = 0;
    if (fortran && mpi_type_size_)
        mpi_type_size_(&(int){(int)type}, &bytes, &status);
    else if (!fortran && MPI_Type_size)
        status = MPI_Type_size(type, &bytes);
    return status ? -1 : bytes;
}

void library_begin_mpi(struct thread *thread, struct call *call, int64_t count, uintptr_t type, bool fortran)
{
    struct library_use *use = use_of(thread, call);
    int64_t bytes = count > 0 ? count * type_bytes(type, fortran) : count;
    use->work.sends |= bytes >= 0;
    use->work.bytes_sent += bytes > 0 ? (uint64_t)bytes : 0;
    use->started = timing_now();
}

void library_begin_blas(struct thread *thread, struct call *call, int64_t m, int64_t n, int64_t k)
{
    struct library_use *use = use_of(thread, call);
    uint64_t flops = n > 0 ? 2 * (uint64_t)n * (uint64_t)(m < 0 ? 1 : m) * (uint64_t)(k < 0 ? 1 : k) : 0;
    use->work.flops += flops;
    if (flops > use->largest_flops) {
        use->largest_flops = flops;
        use->work.m = m < 0 ? 0 : (uint64_t)m;
        use->work.n = (uint64_t)n;
        use->work.k = k < 0 ? 0 : (uint64_t)k;
    }
    use->started = timing_now();
}

void library_end(struct thread *thread, struct call *call)
{
    struct library_use *use = call->library;
    if (!use || !use->started)
        return;
    uint64_t elapsed = timing_now() - use->started;
    use->started = 0;
    use->nanoseconds += elapsed;
    if (!thread->stretch.open)
        return;
    /* As for a traced call: the time is this site's, not to be shared among the loops of the stretch. */
    struct piece *piece = &call->context->pieces[call->site->segment];
    thread->stretch.started += elapsed;
    piece->outside_nanoseconds += elapsed;
    piece->outside_calls++;
}

void library_count_begin(struct thread *thread, struct call *call)
{
    thread->counted_call = NULL;
    if (!offgauge_counted_flops || !thread->outside || call->site->effect != EFFECT_UNKNOWN)
        return;
    struct library_use *use = use_of(thread, call);
    if (use->work.counted_calls < MOST_COUNTED_CALLS && offgauge_counted_flops(&use->counted_before))
        thread->counted_call = call;
}

void library_count_end(struct thread *thread, struct call *call)
{
    struct library_use *use = thread->counted_call == call ? call->library : NULL;
    double now = 0;
    thread->counted_call = NULL;
    if (!use || !offgauge_counted_flops(&now) || now < use->counted_before || now >= (double)INT64_MAX)
        return;
    use->work.flops += (uint64_t)(now - use->counted_before);
    use->work.counted_calls++;
}

struct library_work library_export(const struct call *call)
{
    if (!call->library)
        return (struct library_work){0};
    struct library_work work = call->library->work;
    work.seconds = 1e-9 * (double)call->library->nanoseconds;
    return work;
}
