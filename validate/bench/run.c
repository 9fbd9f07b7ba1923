#include "run.h"

#include "choosing.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* What a measurement may take of the device's free memory, and of the host's, where it has two copies. */
static const double device_share = 0.6, host_share = 0.25;
static const double opening_seconds = 120; /* on top of the timeout: the driver may compile the kernels */
static const double closing_seconds = 10;

struct worker {
    pid_t id;
    int pipe; /* carries the device's facts, and then one result after another */
};

static bool send_all(int pipe, const void *data, size_t size)
{
    for (size_t sent = 0; sent < size;) {
        const ssize_t count = write(pipe, (const char *)data + sent, size - sent);
        if (count < 0 && errno != EINTR)
            return false;
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static double memory_allowed(const struct run *run, const struct device *device)
{
    const double host_bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return fmin(run->memory_bytes, fmin(device_share * device->free_bytes, host_share * host_bytes));
}

/* The child's life. It ends at the first failure, and then leaves the device as it is. */
static int work(const struct run *run, int pipe)
{
    struct device device;
    const int status = device_open(run->wanted_device, &device);
    if (status != STATUS_DONE)
        return status;
    const struct bench bench = {&device, run->quick, memory_allowed(run, &device)};
    bool sound = send_all(pipe, &device.facts, sizeof device.facts);
    for (int i = run->finished; sound && i < run->plan.count; i++) {
        const struct bench_result result = task_perform(&bench, &run->plan.tasks[i]);
        sound = send_all(pipe, &result, sizeof result) && result.status != BENCH_FAILED;
    }
    if (sound)
        device.backend->close(&device);
    return STATUS_DONE;
}

static bool worker_start(const struct run *run, struct worker *worker)
{
    int ends[2];
    fflush(NULL);
    if (pipe(ends) != 0)
        return false;
    *worker = (struct worker){fork(), ends[0]};
    if (worker->id == 0) {
        close(ends[0]);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(STDERR_FILENO, STDOUT_FILENO); /* what a driver prints is no part of our report */
        const int status = work(run, ends[1]);
        fflush(NULL);
        _exit(status);
    }
    close(ends[1]);
    if (worker->id < 0)
        close(ends[0]);
    return worker->id > 0;
}

enum arrival { ARRIVED, ENDED, LATE };

static enum arrival receive(const struct worker *worker, void *data, size_t size, double seconds)
{
    const double deadline = host_seconds() + seconds;
    for (size_t got = 0; got < size;) {
        struct pollfd ready = {worker->pipe, POLLIN, 0};
        const int events = poll(&ready, 1, (int)fmax(1e3 * (deadline - host_seconds()), 0));
        if (events == 0)
            return LATE;
        const ssize_t count = events > 0 ? read(worker->pipe, (char *)data + got, size - got) : -1;
        if (count == 0 || (count < 0 && errno != EINTR))
            return ENDED;
        got += count > 0 ? (size_t)count : 0;
    }
    return ARRIVED;
}

static bool reap(pid_t id, int *status)
{
    static const struct timespec pause = {.tv_nsec = 2000000};
    for (const double deadline = host_seconds() + closing_seconds; host_seconds() < deadline;) {
        if (waitpid(id, status, WNOHANG) != 0)
            return true;
        nanosleep(&pause, NULL);
    }
    return false;
}

/* Gives its wait status. One that is stuck in the driver may not even die, and is left behind. */
static int worker_end(const struct worker *worker, bool at_once)
{
    int status = SIGKILL;
    close(worker->pipe);
    if (at_once || !reap(worker->id, &status)) {
        kill(worker->id, SIGKILL);
        reap(worker->id, &status);
    }
    return status;
}

static void explain_loss(enum arrival arrival, int status, double seconds, char *note)
{
    if (arrival == LATE)
        snprintf(note, BENCH_NOTE_SIZE, "it was stopped after %g s; --timeout allows more", seconds);
    else if (WIFSIGNALED(status))
        snprintf(note, BENCH_NOTE_SIZE, "its process ended with signal %d (%s)%s", WTERMSIG(status),
                 strsignal(WTERMSIG(status)),
                 WTERMSIG(status) == SIGKILL ? "; if the job's memory is limited, try --memory" : "");
    else
        snprintf(note, BENCH_NOTE_SIZE, "its process exited with status %d", WEXITSTATUS(status));
}

static int await_device(struct run *run, const struct worker *worker, const struct observer *observer)
{
    struct bench_device facts;
    const double seconds = opening_seconds + run->timeout_seconds;
    const enum arrival arrival = receive(worker, &facts, sizeof facts, seconds);
    if (arrival == ARRIVED && !run->opened) {
        run->device = facts;
        run->opened = true;
        observer->opened(run);
    }
    if (arrival == ARRIVED && strcmp(facts.name, run->device.name) == 0 &&
        strcmp(facts.backend, run->device.backend) == 0)
        return STATUS_DONE;
    char note[BENCH_NOTE_SIZE] = "another one has taken its place";
    const int status = worker_end(worker, arrival != ENDED);
    if (arrival == ENDED && WIFEXITED(status)) /* the child has said why */
        return WEXITSTATUS(status) == STATUS_NO_HARDWARE && !run->opened ? STATUS_NO_HARDWARE : STATUS_FAILED;
    if (arrival != ARRIVED)
        explain_loss(arrival, status, seconds, note);
    fprintf(stderr, "offgauge-bench: error: cannot open the device: %s\n", note);
    return STATUS_FAILED;
}

/* Takes results for as long as this worker lasts. False if the observer stops the run. */
static bool collect(struct run *run, const struct worker *worker, const struct observer *observer)
{
    for (;;) {
        struct bench_result *result = &run->plan.tasks[run->finished++].result, received;
        const enum arrival arrival = receive(worker, &received, sizeof received, run->timeout_seconds);
        if (arrival != ARRIVED) {
            result->status = BENCH_FAILED;
            explain_loss(arrival, worker_end(worker, arrival == LATE), run->timeout_seconds, result->note);
            return observer->finished(run, observer->context);
        }
        *result = received;
        const bool go_on = observer->finished(run, observer->context);
        if (!go_on || result->status == BENCH_FAILED || run->finished == run->plan.count) {
            worker_end(worker, !go_on);
            return go_on;
        }
    }
}

int run_plan(struct run *run, const struct observer *observer)
{
    while (run->finished < run->plan.count) {
        struct worker worker;
        if (!worker_start(run, &worker)) {
            fprintf(stderr, "offgauge-bench: error: cannot start a process: %s\n", strerror(errno));
            return STATUS_FAILED;
        }
        const int status = await_device(run, &worker, observer);
        if (status != STATUS_DONE)
            return status;
        if (!collect(run, &worker, observer))
            return STATUS_FAILED;
    }
    return STATUS_DONE;
}
