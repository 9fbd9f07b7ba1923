#include "profiler/launch/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16 };

static void close_own(int *descriptor)
{
    if (*descriptor > STDIN_FILENO)
        close(*descriptor);
    *descriptor = STDIN_FILENO;
}

/* False once the relay is told to stop. */
static bool await(const struct shared_input *input, int descriptor, short events)
{
    struct pollfd watched[] = {{.fd = input->stop[0], .events = POLLIN},
                               {.fd = descriptor, .events = events}};
    while (poll(watched, 2, -1) < 0)
        if (errno != EINTR)
            return false;
    return !watched[0].revents;
}

static void record(struct shared_input *input, const char *data, size_t size)
{
    for (size_t done = 0; done < size && !input->failure;) {
        ssize_t written = write(input->second, data + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            input->failure = errno;
    }
}

/* The pipe's reading end stays open here too, so a write never raises SIGPIPE. */
static bool pass_on(const struct shared_input *input, const char *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        if (!await(input, input->relay, POLLOUT))
            return false;
        ssize_t written = write(input->relay, data + done, size - done);
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

static void *relay(void *argument)
{
    struct shared_input *input = argument;
    char chunk[CHUNK_BYTES];
    while (await(input, STDIN_FILENO, POLLIN)) {
        ssize_t size = read(STDIN_FILENO, chunk, sizeof chunk);
        if (size < 0 && (errno == EINTR || errno == EAGAIN))
            continue;
        if (size <= 0)
            break;
        record(input, chunk, (size_t)size);
        if (!pass_on(input, chunk, (size_t)size))
            break;
    }
    close_own(&input->relay);
    return NULL;
}

/* Returns 0 or an errno value. */
static int start_relay(struct shared_input *input, const char *recording_path)
{
    int ends[2];
    input->start = 0;
    input->second = open(recording_path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (input->second < 0 || pipe2(input->stop, O_CLOEXEC) != 0 || pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    input->first = ends[0];
    input->relay = ends[1];
    fcntl(input->relay, F_SETFL, O_NONBLOCK);
    int cause = pthread_create(&input->thread, NULL, relay, input);
    input->relaying = cause == 0;
    return cause;
}

static void stop_relay(struct shared_input *input)
{
    close_own(&input->stop[1]);
    if (input->relaying)
        pthread_join(input->thread, NULL);
    input->relaying = false;
}

static bool cannot_replay(int cause, struct error *error)
{
    error_set(error, "cannot keep standard input for the native program: %s", strerror(cause));
    return error_hint(error, "redirect it from a file, or set TMPDIR to a folder with room");
}

bool shared_input_open(struct shared_input *input, const char *recording_path, struct error *error)
{
    *input = (struct shared_input){.first = STDIN_FILENO, .second = STDIN_FILENO, .start = -1};
    struct stat status;
    int cause = 0;
    if (fstat(STDIN_FILENO, &status) != 0 || isatty(STDIN_FILENO))
        cause = (input->second = open("/dev/null", O_RDONLY | O_CLOEXEC)) < 0 ? errno : 0;
    else if (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode))
        cause = start_relay(input, recording_path);
    else
        input->start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    return cause == 0 || cannot_replay(cause, error);
}

bool shared_input_replay(struct shared_input *input, int *descriptor, struct error *error)
{
    stop_relay(input);
    if (input->failure)
        return cannot_replay(input->failure, error);
    *descriptor = input->second;
    return input->start < 0 || lseek(input->second, input->start, SEEK_SET) >= 0 ||
           cannot_replay(errno, error);
}

void shared_input_close(struct shared_input *input)
{
    stop_relay(input);
    close_own(&input->stop[0]);
    close_own(&input->relay);
    close_own(&input->first);
    close_own(&input->second);
}
