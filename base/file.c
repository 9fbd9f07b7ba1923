#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool too_large(const char *path, size_t limit, struct error *error)
{
    error_in(error, path, "the file is larger than the limit of %zu bytes", limit);
    return error_hint(error, "check that this is the file you meant");
}

static bool read_all(struct arena *arena, int descriptor, const char *path, size_t limit,
                     struct bytes *contents, struct error *error)
{
    struct stat status;
    size_t expected = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (expected > limit)
        return too_large(path, limit, error);
    size_t size = 0, capacity = expected + 4096;
    char *data = arena_alloc(arena, capacity + 1, 1);
    for (ssize_t got; (got = read(descriptor, data + size, capacity - size)) != 0;) {
        if (got < 0 && errno != EINTR)
            return error_in(error, path, "cannot read it: %s", strerror(errno));
        size += got > 0 ? (size_t)got : 0;
        if (size > limit)
            return too_large(path, limit, error);
        if (size == capacity) {
            capacity *= 2;
            data = memcpy(arena_alloc(arena, capacity + 1, 1), data, size);
        }
    }
    *contents = (struct bytes){data, size};
    return true;
}

bool file_read(struct arena *arena, const char *path, size_t limit, struct bytes *contents,
               struct error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_in(error, path, "cannot open it: %s", strerror(errno));
    bool done = read_all(arena, descriptor, path, limit, contents, error);
    close(descriptor);
    return done;
}

static bool cannot_write(const char *path, int cause, struct error *error)
{
    error_in(error, path, "cannot write it: %s", strerror(cause));
    return error_hint(error, "name a file in a folder that exists, is writable and has room");
}

/* Closes the descriptor. Returns 0 or an errno value. */
static int write_and_close(int descriptor, struct bytes contents, bool sync)
{
    int cause = 0;
    for (size_t done = 0; done < contents.size && !cause;) {
        ssize_t written = write(descriptor, contents.data + done, contents.size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            cause = errno;
    }
    if (!cause && sync && fsync(descriptor) != 0 && errno != EINVAL)
        cause = errno;
    if (close(descriptor) != 0 && !cause)
        cause = errno;
    return cause;
}

/* Returns 0 or an errno value. `old` describes the file being replaced, or is NULL. */
static int write_and_rename(const char *path, const struct stat *old, struct bytes contents)
{
    char temporary[PATH_MAX + 32];
    int descriptor = -1;
    for (unsigned attempt = 0; descriptor < 0; attempt++) {
        snprintf(temporary, sizeof temporary, "%s.%d-%u.tmp", path, (int)getpid(), attempt);
        descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && errno != EEXIST)
            return errno;
    }
    if (old)
        fchmod(descriptor, old->st_mode & 0777);
    int cause = write_and_close(descriptor, contents, true);
    if (!cause && rename(temporary, path) != 0)
        cause = errno;
    if (cause)
        unlink(temporary);
    return cause;
}

/* A signal that would end the process waits, so that no temporary file is left behind. */
static int replace(const char *path, const struct stat *old, struct bytes contents)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    sigset_t held, before;
    sigemptyset(&held);
    for (size_t i = 0; i < ARRAY_LENGTH(endings); i++)
        sigaddset(&held, endings[i]);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    int cause = write_and_rename(path, old, contents);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

/* A rename would replace a read-only file, which its owner has asked to keep. */
static bool check_unprotected(const char *path, struct error *error)
{
    if (access(path, W_OK) == 0 || errno != EACCES || access(path, F_OK) != 0)
        return true;
    error_in(error, path, "cannot write it: it is read-only");
    return error_hint(error, "name another file, or remove this one");
}

bool file_write(const char *path, struct bytes contents, struct error *error)
{
    struct stat status;
    char resolved[PATH_MAX];
    int cause = 0;
    if (!check_unprotected(path, error))
        return false;
    if (stat(path, &status) != 0) {
        cause = replace(path, NULL, contents);
    } else if (S_ISREG(status.st_mode)) {
        cause = replace(realpath(path, resolved) ? resolved : path, &status, contents);
    } else {
        int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        cause = descriptor < 0 ? errno : write_and_close(descriptor, contents, false);
    }
    return cause == 0 || cannot_write(path, cause, error);
}

bool file_check_writable(const char *path, struct error *error)
{
    struct stat status;
    char copy[PATH_MAX];
    if (!check_unprotected(path, error))
        return false;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return !S_ISDIR(status.st_mode) || cannot_write(path, EISDIR, error);
    size_t length = strlen(path);
    if (length == 0 || path[length - 1] == '/')
        return cannot_write(path, ENOENT, error);
    if (length >= sizeof copy)
        return cannot_write(path, ENAMETOOLONG, error);
    memcpy(copy, path, length + 1);
    return access(dirname(copy), W_OK | X_OK) == 0 || cannot_write(path, errno, error);
}

bool file_same(const char *one, const char *other)
{
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}
