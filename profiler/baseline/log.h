/* The shared memory that the sampler fills, in every process of the program, and offgauge then reads. */
#ifndef OFFGAUGE_PROFILER_BASELINE_LOG_H
#define OFFGAUGE_PROFILER_BASELINE_LOG_H

#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Holds two open descriptors: "LOG,SAMPLER". The second is also the first entry of LD_PRELOAD. */
#define LOG_VARIABLE "OFFGAUGE_BASELINE"

enum {
    LOG_PERIOD_NS = 251003, /* about 4 kHz, and out of step with whatever repeats at a round rate */
    /* The period doubles each time that a stage fills, so that a fixed log holds a run of any length. */
    LOG_STAGES = 28,
    LOG_STAGE_WORDS = 1 << 19,
    LOG_WORDS = LOG_STAGES * LOG_STAGE_WORDS,
    LOG_MODULES = 255,
    LOG_FRAMES = 200,
    /* A frame is a module's index above this many bits of address, as that module's ELF file gives it. */
    LOG_ADDRESS_BITS = 56,
    LOG_NO_MODULE = LOG_MODULES,
};

enum sample_flags {
    SAMPLE_WRITTEN = 1, /* unset where the process ended in the middle of it */
    SAMPLE_MAIN = 2,    /* the first thread of the first process */
    SAMPLE_BLOCKED = 4, /* the thread slept for most of the interval */
    SAMPLE_WHOLE = 8,   /* the walk reached the thread's first frame */
};

/* One thread's stack, standing for the interval since its last sample. Times are on CLOCK_MONOTONIC. */
struct log_sample {
    uint32_t words; /* of the whole record */
    _Atomic uint32_t flags;
    uint64_t begin_ns, end_ns;
    uint64_t overhead_ns; /* of the interval, spent on taking the sample before */
    uint64_t queued_ns;   /* of the interval, spent waiting for a processor */
    uint64_t frames[];    /* innermost first */
};

enum { LOG_SAMPLE_WORDS = sizeof(struct log_sample) / sizeof(uint64_t) };

/* The program or a shared library. */
struct log_module {
    atomic_bool written;
    char name[PATH_MAX];   /* as the loader knows it: empty for the program */
    char folder[PATH_MAX]; /* that a relative name starts from */
};

struct log {
    atomic_bool started;
    _Atomic uint32_t threads_missed; /* for which the system had no timer */
    _Atomic uint32_t module_count;   /* these two count what was asked for, and can pass the capacity */
    _Atomic uint64_t word_count;
    struct log_module modules[LOG_MODULES];
    uint64_t words[LOG_WORDS];
};

#endif
