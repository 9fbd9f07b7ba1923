#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

void words_add(struct arena *arena, word_list *list, const char *word)
{
    *LIST_PUSH(arena, *list) = word;
}

void words_add_all(struct arena *arena, word_list *list, word_list more)
{
    LIST_EACH (word, more)
        words_add(arena, list, *word);
}

char **words_terminated(struct arena *arena, word_list list)
{
    char **words = ARENA_NEW(arena, char *, list.count + 1);
    for (size_t i = 0; i < list.count; i++)
        words[i] = (char *)list.items[i];
    return words;
}

/* Returns 0 or an errno value. */
static int why_not_runnable(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno;
    if (S_ISDIR(status.st_mode))
        return EISDIR;
    return access(path, X_OK) == 0 ? 0 : errno;
}

static bool cannot_run(const char *path, int cause, struct error *error)
{
    error_in(error, path, "cannot run it: %s", strerror(cause));
    if (cause == EACCES)
        return error_hint(error, "name the compiled program; if this is it, allow it to run with chmod +x");
    if (cause == ENOEXEC)
        return error_hint(error, "name a program linked for this machine, or a script that starts with #!");
    if (cause == ENOENT && access(path, F_OK) == 0)
        return error_hint(error, "the file is there, but the interpreter or loader that it names is not");
    return error_hint(error, "check the path, and that the program has been built");
}

bool process_find(struct arena *arena, const char *program, const char **path, struct error *error)
{
    if (strchr(program, '/')) {
        int cause = why_not_runnable(*path = program);
        return cause == 0 || cannot_run(program, cause, error);
    }
    const char *search = getenv("PATH");
    char *folders = arena_string(arena, search ? search : "/usr/bin:/bin");
    for (const char *folder; (folder = strsep(&folders, ":"));)
        if (why_not_runnable(*path = arena_format(arena, "%s/%s", *folder ? folder : ".", program)) == 0)
            return true;
    error_set(error, "no program called '%s' is in PATH", program);
    if (access(program, F_OK) == 0)
        return error_hint(error, "for the file in this folder, write ./%s", program);
    return error_hint(error, "check the name, or give the program's path");
}

static bool is_changed(const char *entry, word_list changes)
{
    LIST_EACH (change, changes) {
        size_t length = strcspn(*change, "=");
        if (strncmp(entry, *change, length) == 0 && entry[length] == '=')
            return true;
    }
    return false;
}

static char **environment_with(struct arena *arena, word_list changes)
{
    word_list entries = {0};
    for (char **entry = environ; entry && *entry; entry++)
        if (!is_changed(*entry, changes))
            words_add(arena, &entries, *entry);
    LIST_EACH (change, changes)
        if (strchr(*change, '='))
            words_add(arena, &entries, *change);
    return words_terminated(arena, entries);
}

static void redirect(posix_spawn_file_actions_t *actions, int from, int to)
{
    if (from == PROCESS_NULL)
        posix_spawn_file_actions_addopen(actions, to, "/dev/null", O_RDWR, 0);
    else if (from != PROCESS_INHERIT)
        posix_spawn_file_actions_adddup2(actions, from, to);
}

/* Returns 0 or an errno value. */
static int spawn(struct arena *arena, const char *path, const struct process_request *request, pid_t *id)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    redirect(&actions, request->input, STDIN_FILENO);
    redirect(&actions, request->output, STDOUT_FILENO);
    redirect(&actions, request->errors, STDERR_FILENO);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int cause = posix_spawn(id, path, &actions, &attributes, words_terminated(arena, request->command),
                            environment_with(arena, request->environment));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static double now_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool process_start(const struct process_request *request, struct process *process, struct error *error)
{
    struct arena arena = {0};
    const char *program = request->command.items[0], *path = program;
    bool started = process_find(&arena, program, &path, error);
    if (started) {
        signal(SIGCHLD, SIG_DFL); /* if our parent left it ignored, the child's status would be lost */
        process->start_seconds = now_seconds();
        int cause = spawn(&arena, path, request, &process->id);
        started = cause == 0 || cannot_run(path, cause, error);
    }
    arena_free(&arena);
    return started;
}

/* Waits for one of the blocked signals, and returns its number if it is an interrupt. */
static int await_and_forward(const sigset_t *blocked, pid_t child)
{
    const struct timespec patience = {.tv_nsec = 50000000}; /* another thread may take the SIGCHLD */
    siginfo_t about;
    int number = sigtimedwait(blocked, &about, &patience);
    if (number <= 0 || number == SIGCHLD)
        return 0;
    if (about.si_code != SI_KERNEL || number == SIGHUP) /* a terminal's keys reach the child by themselves */
        kill(child, number);
    return number;
}

struct process_outcome process_wait(struct process process)
{
    sigset_t before, awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &awaited, &before);
    for (size_t i = 0; i < ARRAY_LENGTH(interrupts); i++)
        if (sigismember(&before, interrupts[i]))
            sigaddset(&awaited, interrupts[i]);
    int status = W_EXITCODE(EXIT_FAILURE, 0), interrupt = 0;
    while (waitpid(process.id, &status, WNOHANG) == 0) {
        int number = await_and_forward(&awaited, process.id);
        interrupt = number ? number : interrupt;
    }
    double wall_seconds = now_seconds() - process.start_seconds;
    if (interrupt)
        raise(interrupt); /* pending again, until it is released */
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    int ended_by = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return (struct process_outcome){ended_by ? 128 + ended_by : WEXITSTATUS(status), ended_by, wall_seconds};
}

bool process_run(const struct process_request *request, struct process_outcome *outcome, struct error *error)
{
    struct process process = {0};
    if (!process_start(request, &process, error))
        return false;
    *outcome = process_wait(process);
    return true;
}

sigset_t interrupts_hold(void)
{
    sigset_t held, before;
    sigemptyset(&held);
    for (size_t i = 0; i < ARRAY_LENGTH(interrupts); i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&held, interrupts[i]);
    }
    pthread_sigmask(SIG_BLOCK, &held, &before);
    return before;
}

int interrupt_pending(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < ARRAY_LENGTH(interrupts); i++)
        if (sigismember(&pending, interrupts[i]))
            return interrupts[i];
    return 0;
}

void interrupts_release(sigset_t before)
{
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

bool temporary_folder_create(struct arena *arena, const char **path, struct error *error)
{
    const char *chosen = getenv("TMPDIR"), *parent = chosen && *chosen ? chosen : "/tmp";
    char absolute[PATH_MAX];
    if (realpath(parent, absolute) && (*path = mkdtemp(arena_format(arena, "%s/offgauge-XXXXXX", absolute))))
        return true;
    error_in(error, parent, "cannot make a temporary folder in it: %s", strerror(errno));
    return error_hint(error, "set TMPDIR to a folder that exists and is writable");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void temporary_folder_remove(const char *path)
{
    if (path)
        nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool process_own_prefix(struct arena *arena, const char **prefix, struct error *error)
{
    char path[PATH_MAX];
    if (!realpath("/proc/self/exe", path)) {
        error_set(error, "cannot tell where offgauge is installed: /proc/self/exe: %s", strerror(errno));
        return error_hint(error, "offgauge needs /proc to be mounted");
    }
    *prefix = arena_string(arena, dirname(dirname(path)));
    return true;
}
