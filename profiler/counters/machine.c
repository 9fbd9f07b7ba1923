#include "profiler/counters/machine.h"

#include "profiler/counters/events.h"
#include "profiler/counters/record.h"

#include <errno.h>
#include <jansson.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PARANOID_FORBIDS = 3, MOST_CONTROLLERS = 64, LINE_BYTES = 1024 };

static const char performance_cores[] = "/sys/devices/cpu_core/cpus";
static const char newer_papi[] = "build offgauge against PAPI 7.2 or later";

const char *machine_tool(struct arena *arena, const char *name)
{
    const char *prefix = NULL;
    struct error ignored;
    if (!process_own_prefix(arena, &prefix, &ignored))
        return NULL;
    const char *path = arena_format(arena, "%s/lib/offgauge/%s", prefix, name);
    return access(path, R_OK) == 0 ? path : NULL;
}

static const char *text_of(struct arena *arena, const json_t *value, const char *otherwise)
{
    return json_is_string(value) ? arena_string(arena, json_string_value(value)) : otherwise;
}

static void read_answers(struct arena *arena, const json_t *report, size_t count, struct probe *probe)
{
    const json_t *pmus = json_object_get(report, "pmus");
    probe->version = text_of(arena, json_object_get(report, "version"), "");
    probe->disabled = text_of(arena, json_object_get(report, "disabled"), "");
    probe->software = json_is_true(json_object_get(report, "software"));
    for (size_t i = 0; i < json_array_size(pmus); i++)
        words_add(arena, &probe->pmus, text_of(arena, json_array_get(pmus, i), ""));
    for (size_t i = 0; i < count; i++) {
        const json_t *answer = json_array_get(json_object_get(report, "events"), i);
        json_int_t run = answer ? json_integer_value(json_object_get(answer, "run")) : -1;
        probe->events[i] = (struct probed_event){
            run < 0 ? text_of(arena, json_object_get(answer, "error"), "no reason given") : NULL,
            .known = json_is_true(json_object_get(answer, "known")),
            .forbidden = json_is_true(json_object_get(answer, "forbidden")),
            .machine_wide = json_is_true(json_object_get(answer, "machine")), .run = (uint32_t)run};
    }
}

bool machine_probe(struct arena *arena, word_list events, bool heartbeat, struct probe *probe,
                   struct error *error)
{
    const char *tool = machine_tool(arena, "offgauge-probe");
    *probe = (struct probe){.disabled = "", .events = ARENA_NEW(arena, struct probed_event, events.count)};
    if (!tool)
        return true;
    struct process_request request = {.input = PROCESS_NULL, .output = memfd_create("probe", MFD_CLOEXEC)};
    if (request.output < 0)
        return error_set(error, "cannot make a file for PAPI's answers: %s", strerror(errno));
    words_add(arena, &request.command, tool);
    words_add_all(arena, &request.command, events);
    words_add(arena, &request.environment, heartbeat ? HEARTBEAT_VARIABLE "=1" : HEARTBEAT_VARIABLE);
    struct process_outcome outcome;
    bool ran = process_run(&request, &outcome, error);
    json_t *report =
        ran && lseek(request.output, 0, SEEK_SET) == 0 ? json_loadfd(request.output, 0, NULL) : NULL;
    close(request.output);
    if (report)
        read_answers(arena, report, events.count, probe);
    json_decref(report);
    if (report || !ran)
        return ran;
    error_in(error, tool, "asking PAPI about this machine failed with status %d", outcome.status);
    return error_hint(error, "check that the PAPI that offgauge was built with is installed here");
}

static bool read_line(const char *path, char line[LINE_BYTES])
{
    FILE *file = fopen(path, "re");
    bool read = file && fgets(line, LINE_BYTES, file);
    if (file)
        fclose(file);
    return read;
}

/* A list such as "0-3,8". */
static bool read_cpus(const char *path, cpu_set_t *cpus)
{
    char line[LINE_BYTES], *at = line;
    CPU_ZERO(cpus);
    if (!read_line(path, line))
        return false;
    while (*at >= '0' && *at <= '9') {
        unsigned long first = strtoul(at, &at, 10), last = *at == '-' ? strtoul(at + 1, &at, 10) : first;
        for (unsigned cpu = 0; cpu < CPU_SETSIZE; cpu++)
            if (cpu >= first && cpu <= last)
                CPU_SET(cpu, cpus);
        at += *at == ',';
    }
    return true;
}

/* 0 if the kernel lets this process count its own instructions, and otherwise an errno value. */
static int kernel_answer(void)
{
    struct perf_event_attr instructions = {.type = PERF_TYPE_HARDWARE,
                                           .size = sizeof instructions,
                                           .config = PERF_COUNT_HW_INSTRUCTIONS,
                                           .exclude_kernel = 1,
                                           .exclude_hv = 1};
    long counter = syscall(SYS_perf_event_open, &instructions, 0, -1, -1, 0UL);
    if (counter < 0)
        return errno;
    close((int)counter);
    return 0;
}

static bool in_virtual_machine(void)
{
    FILE *file = fopen("/proc/cpuinfo", "re");
    char word[sizeof "hypervisor" + 1];
    bool found = false;
    while (file && !found && fscanf(file, "%11s", word) == 1)
        found = strcmp(word, "hypervisor") == 0;
    if (file)
        fclose(file);
    return found;
}

/* The cause is NULL if the kernel has no objection. */
static struct refusal kernel_refusal(struct arena *arena)
{
    char line[LINE_BYTES];
    long paranoid = read_line("/proc/sys/kernel/perf_event_paranoid", line) ? strtol(line, NULL, 10) : 0;
    int answer = kernel_answer();
    bool forbidden = answer == EACCES || answer == EPERM;
    if (paranoid >= PARANOID_FORBIDS && (forbidden || paranoid == PARANOID_FORBIDS))
        return (struct refusal){
            arena_format(arena, "the kernel forbids counters: perf_event_paranoid is %ld", paranoid),
            "ask an administrator for 'sysctl kernel.perf_event_paranoid=2'"};
    if (forbidden || answer == ENOSYS)
        return (struct refusal){"perf_event_open is blocked, as a container's default rules do",
                                "start the container with --cap-add PERFMON, or run outside it"};
    if (answer && in_virtual_machine())
        return (struct refusal){"this virtual machine has no hardware counters",
                                "use a physical machine, or turn on the hypervisor's virtual PMU"};
    if (answer)
        return (struct refusal){arena_format(arena,
                                             "the kernel has no hardware counters for this processor (%s)",
                                             strerror(answer)),
                                "use a kernel that is newer than the processor"};
    return (struct refusal){0};
}

struct refusal machine_explain(struct arena *arena, const struct probe *probe, const char *event,
                               const struct probed_event *answer)
{
    char line[LINE_BYTES];
    if (!probe->version)
        return (struct refusal){"this offgauge was built without PAPI",
                                "install libpapi-dev and build it again"};
    if (event_is_software(event))
        return (struct refusal){"this PAPI has no software-defined events",
                                "use one built with the sde component"};
    struct refusal kernel = kernel_refusal(arena);
    if (kernel.cause)
        return kernel;
    if (answer->forbidden)
        return (struct refusal){
            arena_format(arena, "the kernel forbids %s", event),
            "events beyond the program's own need perf_event_paranoid of 0, or CAP_PERFMON"};
    if (!answer->known && read_line(performance_cores, line))
        return (struct refusal){
            arena_format(arena, "PAPI %s has no events for this processor's hybrid cores", probe->version),
            newer_papi};
    if (*probe->disabled)
        return (struct refusal){arena_format(arena, "PAPI %s's libpfm is too old for this processor (%s)",
                                             probe->version, probe->disabled),
                                newer_papi};
    if (!answer->known)
        return (struct refusal){
            arena_format(arena, "PAPI %s does not know %s on this processor", probe->version, event),
            "its libpfm may be too old; papi_native_avail lists the names for --events"};
    return (struct refusal){arena_format(arena, "%s cannot be opened (%s)", event, answer->error),
                            "stop any other profiler, or give other events with --events"};
}

word_list machine_expand(struct arena *arena, const char *event)
{
    word_list events = {0};
    const char *star = strstr(event, "*::");
    if (!star)
        words_add(arena, &events, event);
    for (int controller = 0; star && controller < MOST_CONTROLLERS; controller++) {
        cpu_set_t sockets;
        read_cpus(arena_format(arena, "/sys/devices/uncore_imc_%d/cpumask", controller), &sockets);
        for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
            if (CPU_ISSET(cpu, &sockets))
                words_add(arena, &events,
                          arena_format(arena, "%.*s%d%s:cpu=%d", (int)(star - event), event, controller,
                                       star + 1, cpu));
    }
    return events;
}

bool machine_pin_to_counted_cores(void)
{
    cpu_set_t counted, allowed, both;
    if (!read_cpus(performance_cores, &counted) || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return false;
    CPU_AND(&both, &counted, &allowed);
    return !CPU_EQUAL(&both, &allowed) &&
           sched_setaffinity(0, sizeof both, CPU_COUNT(&both) ? &both : &counted) == 0;
}
