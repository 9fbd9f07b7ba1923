/* What the calls of MPI and BLAS at one site have done. All of them are measured, traced or not. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_LIBRARIES_H
#define OFFGAUGE_PROFILER_RUNTIME_LIBRARIES_H

#include "profiler/runtime/state.h"

struct library_use {
    uint64_t started, nanoseconds;
    uint64_t largest_flops;
    double counted_before;
    struct library_work work;
};

/* The arguments are those of the hooks. */
void library_begin_mpi(struct thread *thread, struct call *call, int64_t count, uintptr_t type, bool fortran);
void library_begin_blas(struct thread *thread, struct call *call, int64_t m, int64_t n, int64_t k);
void library_end(struct thread *thread, struct call *call);

/* Round a traced call of other code. Under `run --counters`, they read its floating-point operations. */
void library_count_begin(struct thread *thread, struct call *call);
void library_count_end(struct thread *thread, struct call *call);

struct library_work library_export(const struct call *call);

#endif
