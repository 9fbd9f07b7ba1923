#include "profiler/runtime/timing.h"

#include "profiler/runtime/samples.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    FRACTION_BITS = 16, /* of a nanosecond, in piece.time */
    MOST_SCALING = 200, /* a time is not scaled to more than this many times the work */
};

/* What untimed work costs when the run gives no rate of its own: about 3 GHz, and two operations a cycle. */
static const double FALLBACK_SECONDS_PER_CYCLE = 1.7e-10;

uint64_t timing_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* 0 where the kernel does not tell. */
static uint64_t queued_nanoseconds(pid_t task)
{
    char text[96], *rest;
    snprintf(text, sizeof text, "/proc/self/task/%d/schedstat", (int)task);
    int descriptor = open(text, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return 0;
    ssize_t length = read(descriptor, text, sizeof text - 1);
    close(descriptor);
    text[length > 0 ? length : 0] = '\0';
    strtoull(text, &rest, 10); /* its time on a processor comes first */
    return strtoull(rest, NULL, 10);
}

void timing_begin(struct thread *thread)
{
    int saved = errno;
    thread->task.id = gettid();
    thread->task.queued = queued_nanoseconds(thread->task.id);
    thread->task.began = timing_now();
    errno = saved;
}

void timing_share(const struct loop *loop, const count_list *before, uint64_t nanoseconds, uint64_t cycles)
{
    uint64_t rate = cycles ? (nanoseconds << FRACTION_BITS) / cycles : 0;
    for (size_t i = 0; i < loop->pieces.count; i++) {
        struct piece *piece = loop->pieces.items[i];
        uint64_t count = count_since(loop, before, i);
        piece->timed_count += count;
        piece->time += rate * count * piece->site->cycles;
        piece->stretches += count > 0;
    }
}

struct rate {
    double timed_seconds, timed_cycles, cycles;
    double guessed_seconds;
};

static double seconds_of(uint64_t fractions)
{
    return 1e-9 * (double)fractions / (1 << FRACTION_BITS);
}

static bool is_timed(const struct rate *rate)
{
    return rate->timed_cycles > 0 && rate->timed_cycles * MOST_SCALING >= rate->cycles;
}

static void add_piece(struct rate *rate, struct node *node, const struct piece *piece)
{
    rate->timed_seconds += seconds_of(piece->time);
    rate->timed_cycles += (double)piece->timed_count * piece->site->cycles;
    rate->cycles += (double)*piece->count * piece->site->cycles;
    node->cpu_seconds += 1e-9 * (double)piece->outside_nanoseconds;
    if (piece->stretches + piece->outside_calls > node->cpu_samples)
        node->cpu_samples = piece->stretches + piece->outside_calls;
}

static void leave_out_queueing(const struct thread *thread, struct profile *profile)
{
    uint64_t queued = queued_nanoseconds(thread->task.id), lived = timing_now() - thread->task.began;
    if (queued <= thread->task.queued || queued - thread->task.queued >= lived)
        return;
    double kept = 1 - (double)(queued - thread->task.queued) / (double)lived;
    LIST_EACH (node, profile->nodes) {
        node->cpu_seconds *= kept;
        node->outside_seconds *= kept;
        LIST_EACH (call, node->outside_calls)
            call->library.seconds *= kept;
    }
}

void timing_export(struct arena *arena, const struct thread *thread, const uint32_t *nodes,
                   struct profile *profile)
{
    if (thread->exhaustive)
        return;
    struct rate *rates = ARENA_NEW(arena, struct rate, profile->nodes.count), whole = {0};
    LIST_EACH (piece, thread->loops.items[PROFILE_ROOT]->pieces) {
        uint32_t node = nodes[(*piece)->owner->id];
        add_piece(&rates[node], &profile->nodes.items[node], *piece);
        whole.timed_seconds += seconds_of((*piece)->time);
        whole.timed_cycles += (double)(*piece)->timed_count * (*piece)->site->cycles;
    }
    double usual =
        whole.timed_cycles > 0 ? whole.timed_seconds / whole.timed_cycles : FALLBACK_SECONDS_PER_CYCLE;
    for (size_t i = profile->nodes.count; i-- > 0;) {
        struct node *node = &profile->nodes.items[i];
        struct rate *rate = &rates[i];
        double own = rate->cycles * (is_timed(rate) ? rate->timed_seconds / rate->timed_cycles : usual);
        node->cpu_seconds += own;
        rate->guessed_seconds += is_timed(rate) ? 0 : own;
        if (i != PROFILE_ROOT) {
            struct node *parent = &profile->nodes.items[nodes[node->parent]];
            parent->cpu_seconds += node->cpu_seconds;
            parent->cpu_samples += node->cpu_samples;
            rates[nodes[node->parent]].guessed_seconds += rate->guessed_seconds;
        }
        if (2 * rate->guessed_seconds > node->cpu_seconds)
            node->cpu_samples = 0;
    }
    leave_out_queueing(thread, profile);
    if (whole.timed_cycles > 0 && profile->nodes.items[PROFILE_ROOT].cpu_samples)
        profile->cpu = (struct cpu_timing){.source = CPU_UNTRACED, .threads = 1};
}
