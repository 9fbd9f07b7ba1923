/* Starts sampling, and takes each sample.
 *
 * The timers run on CLOCK_MONOTONIC: those on CPU time fire only at the kernel's tick, and miss waiting. All
 * threads tick on one grid, so that they are interrupted together and do not hold each other up in turn. */
#include "profiler/baseline/sampler/sampler.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    BILLION = 1000000000,
    IDLE_SAMPLES = 32, /* after so many blocked samples in a row, a worker is woken less often: */
    IDLE_DOUBLINGS = 3,
    LONGEST_DELIVERY_NS = 50000,
    REST_PER_OVERHEAD = 3, /* a thread gets at least this many times a sample's cost before the next */
};

struct reading {
    uint64_t wall_ns, cpu_ns;
    long sleeps, preemptions;
};

struct thread {
    timer_t timer;
    bool running, is_main;
    uint32_t blocked_samples;
    uint64_t begin_ns, overhead_ns; /* of the interval under way */
    uint64_t due_ns, delivery_ns;
    struct reading last;
};

static struct log *shared_log;
static pthread_key_t thread_end;
static _Thread_local struct thread self __attribute__((tls_model("initial-exec")));

static uint64_t clock_ns(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * BILLION + (uint64_t)now.tv_nsec;
}

static uint64_t last_tick(uint64_t time_ns)
{
    return time_ns - time_ns % LOG_PERIOD_NS;
}

static struct reading read_clocks(void)
{
    struct reading reading = {.wall_ns = clock_ns(CLOCK_MONOTONIC)};
    struct rusage usage = {0};
    reading.cpu_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    getrusage(RUSAGE_THREAD, &usage);
    reading.sleeps = usage.ru_nvcsw;
    reading.preemptions = usage.ru_nivcsw;
    return reading;
}

static void set_next_tick(void)
{
    uint64_t stage = shared_log->word_count / LOG_STAGE_WORDS;
    if (stage >= LOG_STAGES)
        return;
    bool idle = !self.is_main && self.blocked_samples >= IDLE_SAMPLES;
    uint64_t period_ns = (uint64_t)LOG_PERIOD_NS << (stage + (idle ? IDLE_DOUBLINGS : 0));
    uint64_t rest_ns = REST_PER_OVERHEAD * self.overhead_ns;
    self.due_ns = ((clock_ns(CLOCK_MONOTONIC) + rest_ns) / period_ns + 1) * period_ns;
    struct itimerspec due = {.it_value = {(time_t)(self.due_ns / BILLION), (long)(self.due_ns % BILLION)}};
    timer_settime(self.timer, TIMER_ABSTIME, &due, NULL);
}

/* Whether a thread that did not sleep was kept off the processor. A virtual machine's host does that with no
 * context switch; the gap is believed only from a CPU clock that was fine enough to time the last sample. */
static bool was_queued(struct reading now, uint64_t wall_ns, uint64_t cpu_ns)
{
    if (now.preemptions != self.last.preemptions)
        return wall_ns > cpu_ns;
    bool fine_clock = self.overhead_ns > self.delivery_ns && self.overhead_ns < LOG_PERIOD_NS;
    return fine_clock && wall_ns > cpu_ns + LOG_PERIOD_NS;
}

/* What the thread did since the last reading. */
static void describe_interval(struct reading now, struct log_sample *sample)
{
    uint64_t wall_ns = now.wall_ns - self.last.wall_ns, cpu_ns = now.cpu_ns - self.last.cpu_ns;
    bool slept = now.sleeps != self.last.sleeps;
    bool queued = !slept && was_queued(now, wall_ns, cpu_ns);
    bool blocked = slept && cpu_ns < wall_ns / 2;
    sample->flags = (blocked ? SAMPLE_BLOCKED : 0) | (self.is_main ? SAMPLE_MAIN : 0);
    sample->begin_ns = self.begin_ns;
    /* Whole ticks, so that a tick that was held back takes no time from the code that runs next. */
    sample->end_ns = queued ? now.wall_ns : last_tick(now.wall_ns);
    sample->overhead_ns = self.overhead_ns;
    sample->queued_ns = queued ? wall_ns - cpu_ns : 0;
}

static void append(const struct log_sample *sample, const struct walk *walk)
{
    uint32_t words = LOG_SAMPLE_WORDS + walk->count;
    uint64_t first = atomic_fetch_add(&shared_log->word_count, words);
    if (first + words > LOG_WORDS)
        return;
    struct log_sample *record = (struct log_sample *)&shared_log->words[first];
    record->words = words;
    atomic_thread_fence(memory_order_release); /* a reader needs the length to step over the rest */
    record->begin_ns = sample->begin_ns;
    record->end_ns = sample->end_ns;
    record->overhead_ns = sample->overhead_ns;
    record->queued_ns = sample->queued_ns;
    memcpy(record->frames, walk->frames, walk->count * sizeof *walk->frames);
    record->flags = sample->flags | SAMPLE_WRITTEN | (walk->whole ? SAMPLE_WHOLE : 0);
}

/* What the interrupt and the signal cost, which in a virtual machine is more than the handler does. A tick is
 * also late by the rest of any system call or page fault, so this follows the least of the recent delays. */
static uint64_t estimate_delivery(uint64_t delay_ns)
{
    uint64_t most_ns = self.delivery_ns + self.delivery_ns / 16 + 500;
    most_ns = most_ns < LONGEST_DELIVERY_NS ? most_ns : LONGEST_DELIVERY_NS;
    return delay_ns < most_ns ? delay_ns : most_ns;
}

static void take_sample(void)
{
    struct reading now = read_clocks();
    struct log_sample sample;
    struct walk walk;
    describe_interval(now, &sample);
    walk_stack(shared_log, &walk);
    append(&sample, &walk);
    self.blocked_samples = sample.flags & SAMPLE_BLOCKED ? self.blocked_samples + 1 : 0;
    self.begin_ns = sample.end_ns;
    self.last = now;
    self.delivery_ns = estimate_delivery(now.wall_ns - self.due_ns);
    set_next_tick();
    self.overhead_ns = self.delivery_ns + clock_ns(CLOCK_THREAD_CPUTIME_ID) - now.cpu_ns;
}

static bool take_tick(const siginfo_t *about)
{
    if (about->si_code != SI_TIMER || about->si_value.sival_ptr != &self)
        return false;
    int saved = errno;
    if (self.running)
        take_sample();
    errno = saved;
    return true;
}

static void stop_thread(void *unused)
{
    (void)unused;
    if (self.running) {
        self.running = false;
        timer_delete(self.timer);
    }
}

static void start_timer(bool is_main)
{
    int saved = errno;
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SAMPLER_SIGNAL, .sigev_value.sival_ptr = &self};
    event._sigev_un._tid = gettid();
    self = (struct thread){.is_main = is_main, .last = read_clocks()};
    self.begin_ns = last_tick(self.last.wall_ns);
    self.running = timer_create(CLOCK_MONOTONIC, &event, &self.timer) == 0;
    if (self.running) {
        pthread_setspecific(thread_end, &self);
        signals_block_ticks(false);
        set_next_tick();
    } else {
        shared_log->threads_missed++;
    }
    errno = saved;
}

void sampler_start_thread(void)
{
    start_timer(false);
}

/* Programs that this one runs are not sampled: their time is that of the call that waits for them. */
static void restore_environment(void)
{
    char *preload = getenv("LD_PRELOAD"), *others = preload ? strchr(preload, ':') : NULL;
    if (others)
        memmove(preload, others + 1, strlen(others + 1) + 1);
    else
        unsetenv("LD_PRELOAD");
    unsetenv(LOG_VARIABLE);
}

static struct log *open_log(const char *descriptors)
{
    char *comma = NULL;
    int file = (int)strtol(descriptors, &comma, 10);
    struct stat status;
    if (*comma != ',' || fstat(file, &status) != 0 || status.st_size != sizeof(struct log))
        return NULL;
    void *memory = mmap(NULL, sizeof(struct log), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    close((int)strtol(comma + 1, NULL, 10));
    restore_environment();
    return memory == MAP_FAILED ? NULL : memory;
}

static void start(void)
{
    waits_prepare();
    const char *descriptors = getenv(LOG_VARIABLE);
    struct log *log = descriptors ? open_log(descriptors) : NULL;
    if (!log || pthread_key_create(&thread_end, stop_thread) != 0 || !signals_install(take_tick))
        return;
    walk_prepare();
    shared_log = log;
    pthread_atfork(NULL, NULL, sampler_start_thread);
    log->started = true;
    start_timer(true);
}

/* Another library's constructor may start threads before ours has run. */
bool sampler_active(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int saved = errno;
    pthread_once(&once, start);
    errno = saved;
    return shared_log != NULL;
}

__attribute__((constructor)) static void on_load(void)
{
    sampler_active();
}
