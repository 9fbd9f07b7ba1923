/* PAPI's event sets. They are started once, and a region is the difference of two readings. */
#include "base/prefix.h"
#include "profiler/counters/recorder/recorder.h"

#include <dirent.h>
#include <fcntl.h>
#include <papi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CPU_COMPONENT = 0, NO_COMPONENT = -1, SHARED_SET_LIMIT = 8, NOT_REGISTERED = -1 };

static struct {
    char *text; /* holds the names */
    const char *names[RECORD_EVENTS];
    int components[RECORD_EVENTS];
    struct record_event *states;
    bool heartbeat;
    struct event_set shared[SHARED_SET_LIMIT];
    uint32_t shared_count;
} events;

static void fail(uint32_t event, const char *doing, int code)
{
    char *failure = events.states[event].failure;
    const char *words = PAPI_strerror(code);
    if (*failure || recorder.stage == STAGE_REPLACED)
        return;
    snprintf(failure, RECORD_TEXT, "%s (%s)", doing, words ? words : "no reason given");
    events.states[event].failed_late = recorder.stage == STAGE_EXITING;
}

static void fail_set(struct event_set *set, const char *doing, int code)
{
    for (uint32_t i = 0; i < set->count; i++)
        fail(set->events[i], doing, code);
    set->running = false;
}

static void set_start(struct event_set *set, int component)
{
    *set = (struct event_set){.handle = PAPI_NULL};
    for (uint32_t event = 0; event < recorder.event_count; event++) {
        if (events.components[event] != component)
            continue;
        int code = set->handle == PAPI_NULL ? PAPI_create_eventset(&set->handle) : PAPI_OK;
        if (code == PAPI_OK)
            code = PAPI_add_named_event(set->handle, events.names[event]);
        if (code == PAPI_OK)
            set->events[set->count++] = (uint8_t)event;
        else
            fail(event, "could not be opened in one of the program's threads", code);
    }
    int code = set->count ? PAPI_start(set->handle) : PAPI_OK;
    set->running = set->count > 0;
    if (code != PAPI_OK)
        fail_set(set, "could not be started", code);
}

/* A software-defined event reads -1 until the program registers it. */
static void set_read(struct event_set *set, struct counts *counts)
{
    long long values[RECORD_EVENTS];
    int code = set->running ? PAPI_read(set->handle, values) : PAPI_OK;
    if (code != PAPI_OK)
        fail_set(set, "could not be read during the run", code);
    for (uint32_t i = 0; set->running && i < set->count; i++) {
        struct record_event *state = &events.states[set->events[i]];
        bool absent = state->scope == EVENT_OF_SOFTWARE && values[i] == NOT_REGISTERED && !state->counted;
        set->last[i] = absent ? 0 : values[i];
        if (!absent && !state->counted)
            state->counted = true;
    }
    for (uint32_t i = 0; i < set->count; i++)
        counts->of[set->events[i]] = set->last[i];
}

static void read_names(void)
{
    const char *list = getenv(EVENTS_VARIABLE);
    char *rest = NULL;
    events.heartbeat = getenv(HEARTBEAT_VARIABLE);
    events.text = strdup(list ? list : "");
    for (const char *name = events.text ? strtok_r(events.text, "\n", &rest) : NULL;
         name && recorder.event_count < RECORD_EVENTS; name = strtok_r(NULL, "\n", &rest))
        events.names[recorder.event_count++] = name;
    char *weights = getenv(WEIGHTS_VARIABLE);
    for (uint32_t event = 0; weights && event < recorder.event_count; event++)
        recorder.weights[event] = strtod(weights, &weights);
}

/* The fast read takes the registers of the core that it runs on, which is wrong for another thread's set.
 * PAPI 7.0 uses it even for an attached set, and has no call that turns it off. */
static int start_papi(void)
{
    int version = PAPI_library_init(PAPI_VER_CURRENT);
    if (version != PAPI_VER_CURRENT)
        return version < 0 ? version : PAPI_EINVAL;
    PAPI_component_info_t *cpu = (PAPI_component_info_t *)PAPI_get_component_info(CPU_COMPONENT);
    if (cpu)
        cpu->fast_counter_read = 0;
    return PAPI_thread_init(pthread_self);
}

/* A process without the software-defined events, such as a shell that starts the program, has none to count.
 */
static int find_component(uint32_t event, int papi_code)
{
    const char *name = events.names[event];
    bool software = starts_with(name, SOFTWARE_EVENT_PREFIX);
    int number = 0, code = papi_code == PAPI_OK ? PAPI_event_name_to_code(name, &number) : papi_code;
    int component = code == PAPI_OK ? PAPI_get_event_component(number) : code;
    if (component < 0 && !software)
        fail(event, "was not found in one of the program's processes", component);
    events.states[event].scope = software                    ? EVENT_OF_SOFTWARE
                                 : component > CPU_COMPONENT ? EVENT_OF_MACHINE
                                                             : EVENT_OF_THREAD;
    return component < 0 ? NO_COMPONENT : component;
}

static bool first_of_its_component(uint32_t event)
{
    for (uint32_t earlier = 0; earlier < event; earlier++)
        if (events.components[earlier] == events.components[event])
            return false;
    return true;
}

/* Starting a set zeroes its software-defined events for every thread, so there is only one such set. */
void sets_start(void)
{
    if (!events.text)
        read_names();
    events.states = recorder.record->events;
    events.shared_count = 0;
    int code = start_papi();
    for (uint32_t event = 0; event < recorder.event_count; event++)
        events.components[event] = find_component(event, code);
    for (uint32_t event = 0; event < recorder.event_count && events.shared_count < SHARED_SET_LIMIT; event++)
        if (events.components[event] > CPU_COMPONENT && first_of_its_component(event))
            set_start(&events.shared[events.shared_count++], events.components[event]);
}

/* Otherwise they would go on taking the counters from the program that `env` or `numactl` becomes. */
static void close_counters_on_exec(void)
{
    static const char counter_link[] = "anon_inode:[perf_event]";
    DIR *listing = opendir("/proc/self/fd");
    int folder = listing ? dirfd(listing) : -1;
    for (const struct dirent *entry; folder >= 0 && (entry = readdir(listing));) {
        char link[sizeof counter_link] = "";
        if (readlinkat(folder, entry->d_name, link, sizeof link - 1) > 0 && strcmp(link, counter_link) == 0)
            fcntl((int)strtol(entry->d_name, NULL, 10), F_SETFD, FD_CLOEXEC);
    }
    if (listing)
        closedir(listing);
}

void set_start_own(struct thread *thread)
{
    thread->set_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    thread->last_heartbeat = -1;
    set_start(&thread->set, CPU_COMPONENT);
    if (thread->set.running && gettid() == getpid())
        close_counters_on_exec();
}

void set_stop_own(struct thread *thread)
{
    if (thread->set.handle == PAPI_NULL)
        return;
    PAPI_stop(thread->set.handle, (long long[RECORD_EVENTS]){0});
    PAPI_cleanup_eventset(thread->set.handle);
    PAPI_destroy_eventset(&thread->set.handle);
    PAPI_unregister_thread();
    thread->set.running = false;
}

void set_read_other(struct thread *thread, struct counts *counts)
{
    pthread_mutex_lock(&thread->set_lock);
    set_read(&thread->set, counts);
    pthread_mutex_unlock(&thread->set_lock);
}

/* The thread has run instructions since its last reading, if only ours. */
void set_read_own(struct thread *thread, struct counts *counts)
{
    set_read_other(thread, counts);
    if (!events.heartbeat || !thread->set.running || thread->set.events[0] != 0)
        return;
    struct record *record = __atomic_load_n(&recorder.record, __ATOMIC_RELAXED);
    if (record && counts->of[0] == thread->last_heartbeat)
        record->stalled = true;
    thread->last_heartbeat = counts->of[0];
}

void sets_read_shared(struct counts *counts, bool software)
{
    for (struct event_set *set = events.shared; set < events.shared + events.shared_count; set++)
        if (software || events.states[set->events[0]].scope != EVENT_OF_SOFTWARE)
            set_read(set, counts);
}
