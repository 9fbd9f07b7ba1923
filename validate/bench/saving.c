#include "saving.h"

#include "printing.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SUFFIX_SIZE = 32 };

struct draft {
    char final[PATH_MAX], path[PATH_MAX + SUFFIX_SIZE];
    FILE *stream;
};

static bool complain(const char *path, const char *why)
{
    fprintf(stderr, "%s: error: cannot write the results: %s\n  hint: name another file with -o\n", path,
            why);
    return false;
}

/* Beside the file itself, if `path` is a link. */
static bool draft_open(const char *path, struct draft *draft)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return complain(path, "it is not a regular file (--format json prints them)");
    if (access(path, W_OK) != 0 && errno != ENOENT)
        return complain(path, strerror(errno));
    if (!realpath(path, draft->final))
        snprintf(draft->final, sizeof draft->final, "%s", path);
    snprintf(draft->path, sizeof draft->path, "%s.%ld.part", draft->final, (long)getpid());
    draft->stream = fopen(draft->path, "wx");
    return draft->stream || complain(path, strerror(errno));
}

bool results_can_save(const char *path)
{
    struct draft draft;
    if (!draft_open(path, &draft))
        return false;
    fclose(draft.stream);
    remove(draft.path);
    return true;
}

static bool replace(const struct run *run, const char *path)
{
    struct draft draft;
    if (!draft_open(path, &draft))
        return false;
    print_json(run, draft.stream);
    const bool written = !ferror(draft.stream);
    if (fclose(draft.stream) == 0 && written && rename(draft.path, draft.final) == 0)
        return true;
    complain(path, strerror(errno));
    remove(draft.path);
    return false;
}

/* An interrupt waits, so that it leaves no draft behind. */
bool results_save(const struct run *run, const char *path)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const bool saved = replace(run, path);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return saved;
}
