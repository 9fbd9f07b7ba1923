#include "profiler/launch/relaunch.h"

#include "base/file.h"
#include "profiler/wrapper/arguments.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_LIST_BYTES = 1 << 24 };

static const char *process_file(struct arena *arena, pid_t process, const char *name)
{
    return arena_format(arena, "/proc/%d/%s", (int)process, name);
}

/* Empty if it cannot be read. */
static word_list read_words(struct arena *arena, pid_t process, const char *name)
{
    word_list words = {0};
    struct bytes contents;
    struct error ignored;
    if (file_read(arena, process_file(arena, process, name), LONGEST_LIST_BYTES, &contents, &ignored))
        for (size_t at = 0; at < contents.size; at += strlen(contents.data + at) + 1)
            words_add(arena, &words, contents.data + at);
    return words;
}

static bool all_ranks_are_here(void)
{
    const char *here = getenv("OMPI_COMM_WORLD_LOCAL_SIZE"), *all = getenv("OMPI_COMM_WORLD_SIZE");
    return here && all && strcmp(here, all) == 0;
}

static bool shares_our_folder(struct arena *arena, pid_t process)
{
    struct stat ours, theirs;
    return stat(".", &ours) == 0 && stat(process_file(arena, process, "cwd"), &theirs) == 0 &&
           ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

/* A colon would separate the commands of different ranks. */
static bool starts_only(word_list launcher, word_list own)
{
    if (!own.count || launcher.count <= own.count ||
        !matches_any(basename(launcher.items[0]), "mpirun* mpiexec* orterun prterun"))
        return false;
    size_t options = launcher.count - own.count;
    for (size_t i = 0; i < launcher.count; i++)
        if (i < options ? strcmp(launcher.items[i], ":") == 0
                        : strcmp(launcher.items[i], own.items[i - options]) != 0)
            return false;
    return true;
}

bool relaunch_prepare(struct arena *arena, struct process_request *request)
{
    pid_t parent = getppid();
    word_list launcher = read_words(arena, parent, "cmdline"), own = read_words(arena, getpid(), "cmdline");
    word_list settings = read_words(arena, parent, "environ");
    if (!all_ranks_are_here() || !starts_only(launcher, own) || !settings.count ||
        !shares_our_folder(arena, parent))
        return false;
    launcher.count -= own.count;
    *request = (struct process_request){launcher, .output = PROCESS_NULL};
    for (char **setting = environ; *setting; setting++)
        words_add(arena, &request->environment,
                  arena_format(arena, "%.*s", (int)strcspn(*setting, "="), *setting));
    words_add_all(arena, &request->environment, settings);
    return true;
}

void relaunch_unbind(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(getppid(), sizeof cores, &cores) == 0)
        sched_setaffinity(0, sizeof cores, &cores);
}
