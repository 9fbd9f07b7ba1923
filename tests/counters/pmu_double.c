/* A processor's counters, for tests. It is preloaded, with LIBPFM_FORCE_PMU, and never installed. PAPI and
 * libpfm are the real ones; only the kernel's side of perf_event_open is played, as these variables say:
 *
 *   PMU_DOUBLE_WORK      a file of lines "CONFIG COUNT NAME". When the region NAME ends, or the program calls
 *                        pmu_double_work(NAME), the thread's counters whose masks include CONFIG's gain
 * COUNT. CONFIG holds config1 from bit 16 on. The name "migrate" stops them all instead, as a move to another
 * kind of core does. PMU_DOUBLE_COUNTERS  how many events fit a group PMU_DOUBLE_ERRNO     refuse every event
 * with this PMU_DOUBLE_KERNEL    have the real kernel count page faults in place of each event
 *   PMU_DOUBLE_ROOT      a folder whose files stand in for those of /proc and /sys
 *   PMU_DOUBLE_PMUS      ",A,B,": the PMUs that libpfm is to find, with LIBPFM_ENCODE_INACTIVE.
 * LIBPFM_FORCE_PMU takes only one, and so no memory controller */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/perf_event.h>
#include <perfmon/pfmlib.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REPLACES(name) __asm__(#name) __attribute__((visibility("default")))
#define NEXT(name, own) ((__typeof__(own) *)dlsym(RTLD_NEXT, #name))

long double_syscall(long number, long a, long b, long c, long d, long e, long f) REPLACES(syscall);
int double_ioctl(int descriptor, unsigned long request, void *argument) REPLACES(ioctl);
ssize_t double_read(int descriptor, void *buffer, size_t size) REPLACES(read);
int double_close(int descriptor) REPLACES(close);
FILE *double_fopen(const char *path, const char *mode) REPLACES(fopen);
pfm_err_t double_pmu_info(pfm_pmu_t pmu, pfm_pmu_info_t *info) REPLACES(pfm_get_pmu_info);
void double_end_at(const char *name, const char *file, int line) REPLACES(offgauge_end_at);
void double_work(const char *name) REPLACES(pmu_double_work);

enum { DESCRIPTORS = 1024, EVENT_BITS = 0xff, INSTRUCTIONS = 0xc0, ANY_THREAD = -1 };

static struct counter {
    bool open, grouped, stopped;
    int leader;
    unsigned serial; /* a group is read in the order of its opening */
    pid_t thread;
    uint64_t config, count;
} counters[DESCRIPTORS];

static long setting(const char *name, long otherwise)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : otherwise;
}

static struct counter *counter_at(int descriptor)
{
    return descriptor >= 0 && descriptor < DESCRIPTORS && counters[descriptor].open ? &counters[descriptor]
                                                                                    : NULL;
}

static long group_size(int leader)
{
    long size = 0;
    for (int i = 0; i < DESCRIPTORS; i++)
        size += counters[i].open && counters[i].leader == leader &&
                (counters[i].config & EVENT_BITS) != INSTRUCTIONS;
    return size;
}

static long open_counter(const struct perf_event_attr *event, pid_t thread, int leader)
{
    static unsigned serial;
    errno = (int)setting("PMU_DOUBLE_ERRNO", 0);
    if (!errno && leader >= 0 && group_size(leader) >= setting("PMU_DOUBLE_COUNTERS", DESCRIPTORS))
        errno = EINVAL;
    int descriptor = errno ? -1 : open("/dev/zero", O_RDWR | O_CLOEXEC);
    if (descriptor < 0 || descriptor >= DESCRIPTORS)
        return -1;
    counters[descriptor] = (struct counter){
        true,
        event->read_format & PERF_FORMAT_GROUP,
        false,
        leader < 0 ? descriptor : leader,
        __atomic_add_fetch(&serial, 1, __ATOMIC_RELAXED),
        thread ? thread : gettid(),
        .config = event->type == PERF_TYPE_HARDWARE ? INSTRUCTIONS : event->config | event->config1 << 16};
    return descriptor;
}

long double_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    if (number != SYS_perf_event_open)
        return NEXT(syscall, double_syscall)(number, a, b, c, d, e, f);
    struct perf_event_attr event = *(struct perf_event_attr *)a; // NOLINT(performance-no-int-to-ptr)
    if (!getenv("PMU_DOUBLE_KERNEL"))
        return open_counter(&event, (pid_t)b, (int)d);
    event.type = PERF_TYPE_SOFTWARE;
    event.config = PERF_COUNT_SW_PAGE_FAULTS;
    event.config1 = 0;
    return NEXT(syscall, double_syscall)(number, (long)&event, b, c, d, e, f);
}

int double_ioctl(int descriptor, unsigned long request, void *argument)
{
    struct counter *counter = counter_at(descriptor);
    if (counter && request == PERF_EVENT_IOC_RESET)
        counter->count = 0;
    return counter ? 0 : NEXT(ioctl, double_ioctl)(descriptor, request, argument);
}

static struct counter *next_in_group(const struct counter *last)
{
    struct counter *next = NULL;
    for (struct counter *other = counters; other < counters + DESCRIPTORS; other++)
        if (other->open && other->leader == last->leader && other->serial > last->serial &&
            (!next || other->serial < next->serial))
            next = other;
    return next;
}

ssize_t double_read(int descriptor, void *buffer, size_t size)
{
    struct counter *counter = counter_at(descriptor);
    if (!counter)
        return NEXT(read, double_read)(descriptor, buffer, size);
    uint64_t *values = buffer;
    size_t first = counter->grouped, count = first;
    for (; counter && count < size / sizeof *values; counter = first ? next_in_group(counter) : NULL) {
        counter->count += (counter->config & EVENT_BITS) == INSTRUCTIONS && !counter->stopped;
        values[count++] = counter->count;
    }
    if (first)
        values[0] = count - first;
    return (ssize_t)(count * sizeof *values);
}

int double_close(int descriptor)
{
    if (counter_at(descriptor))
        counters[descriptor].open = false;
    return NEXT(close, double_close)(descriptor);
}

FILE *double_fopen(const char *path, const char *mode)
{
    char moved[PATH_MAX];
    const char *root = getenv("PMU_DOUBLE_ROOT");
    snprintf(moved, sizeof moved, "%s%s", root ? root : "", path);
    bool hidden = strncmp(path, "/sys/devices/uncore", strlen("/sys/devices/uncore")) == 0 ||
                  strstr(path, "/cpu_core/");
    return NEXT(fopen, double_fopen)(
        root && *path == '/' && (hidden || access(moved, R_OK) == 0) ? moved : path, mode);
}

pfm_err_t double_pmu_info(pfm_pmu_t pmu, pfm_pmu_info_t *info)
{
    const char *present = getenv("PMU_DOUBLE_PMUS");
    char name[NAME_MAX];
    pfm_err_t code = NEXT(pfm_get_pmu_info, double_pmu_info)(pmu, info);
    if (code == PFM_SUCCESS && present && snprintf(name, sizeof name, ",%s,", info->name) > 0)
        info->is_present = strstr(present, name) != NULL;
    return code;
}

static void add(uint64_t config, long long count, bool stop)
{
    pid_t thread = gettid();
    for (struct counter *counter = counters; counter < counters + DESCRIPTORS; counter++) {
        if (!counter->open || (counter->thread != thread && counter->thread != ANY_THREAD))
            continue;
        counter->stopped |= stop;
        if (!counter->stopped && (counter->config & EVENT_BITS) == (config & EVENT_BITS) &&
            (counter->config & config) == config)
            counter->count += (uint64_t)count;
    }
}

void double_work(const char *name)
{
    const char *path = getenv("PMU_DOUBLE_WORK");
    FILE *script = path ? fopen(path, "re") : NULL;
    char line[LINE_MAX], *rest = NULL;
    add(0, 0, strcmp(name, "migrate") == 0);
    while (script && fgets(line, sizeof line, script)) {
        uint64_t config = strtoull(line, &rest, 16);
        long long count = strtoll(rest, &rest, 10);
        rest[strcspn(rest, "\n")] = '\0';
        if (strcmp(rest + strspn(rest, " "), name) == 0)
            add(config, count, false);
    }
    if (script)
        fclose(script);
}

void double_end_at(const char *name, const char *file, int line)
{
    double_work(name);
    NEXT(offgauge_end_at, double_end_at)(name, file, line);
}
